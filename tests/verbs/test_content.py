from random import Random

import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.analytics.content import overlap
from wordweft.analytics.content.centrality import METHODS

ABSTRACT = (
    "Tidal turbines for low-speed currents. We describe tidal turbines that work in low-speed currents. "
    "A flexible blade raises the power output. The weather was mild. Tidal turbines with a flexible blade last longer."
)
SUBJECTS = {
    "sea": "ship harbour sailor anchor cargo captain",
    "farm": "wheat tractor barn harvest cattle farmer",
    "music": "violin orchestra concert melody piano singer",
}


def frame(*texts, **columns):
    return pd.DataFrame({"text": texts, **columns})


@pytest.fixture(scope="module")
def themed(tmp_path_factory):
    """Sixty texts on three subjects. The farm has the second month to itself."""
    random, rows = Random(0), []
    for subject in [*SUBJECTS] * 20:
        a, b, c, d = random.sample(SUBJECTS[subject].split(), 4)
        rows.append(
            (f"The {a} and the {b} were near the {c} of a {d}.", subject, f"2024-0{1 + (subject == 'farm')}-15")
        )
    path = tmp_path_factory.mktemp("themed") / "themed.csv"
    pd.DataFrame(rows, columns=["text", "label", "date"]).to_csv(path, index=False)
    return path


@pytest.mark.parametrize("method", METHODS)
def test_keywords_are_phrases_as_the_text_spells_them(method):
    found = wordweft.keywords(frame(ABSTRACT), top=3, method=method, language="en")
    assert {"Tidal turbines", "low-speed currents"} <= set(found["keyword"])
    assert found["score"].is_monotonic_decreasing


def test_wrapping_and_company_change_no_keyword():
    wrapped = ABSTRACT.replace("low-", "low-\r\n").replace(" turbines", "\r\nturbines")
    alone = wordweft.keywords(frame(ABSTRACT), language="en")
    among = wordweft.keywords(frame(wrapped, "A quite different text about tidal pools.", "!!!"), language="en")
    pd.testing.assert_frame_equal(among[among["document"] == "1"], alone)


def test_a_long_text_gets_what_it_repeats_and_not_its_longest_phrases(addresses):
    (address,) = [text for text in addresses("Truman") if "atomic energy" in text][:1]
    found = wordweft.keywords(frame(address), language="en")["keyword"]
    assert min(address.lower().count(phrase.lower()) for phrase in found) >= 3


@pytest.mark.parametrize(
    ("language", "text", "keyword"),
    [
        ("es", "La energía solar crece. La energía solar es barata en el sur.", "energía solar"),
        ("tr", "Güneş enerjisi ve rüzgar. Güneş enerjisi çok ucuz.", "Güneş enerjisi"),
    ],
)
def test_other_languages_have_keywords_with_or_without_tags(language, text, keyword):
    assert wordweft.keywords(frame(text), top=1, language=language)["keyword"][0] == keyword


def test_keywords_answer_for_a_selection_month_by_month(themed):
    found = wordweft.keywords(themed, where=["label=farm", "label=sea"], by="date", period="month", top=4)
    by_month = found.groupby("document")["keyword"].agg(set)
    assert by_month["2024-01"] <= set(SUBJECTS["sea"].split())
    assert by_month["2024-02"] <= set(SUBJECTS["farm"].split())


def test_a_summary_is_central_and_does_not_repeat_itself():
    said = ["The battery life is very short.", "Battery life is short.", "The battery life is short, sadly."]
    said += ["My aunt lives in a yellow house.", "The screen is bright and sharp.", "It has a bright, sharp screen."]
    found = wordweft.summarize(frame(*said), sentences=2, merged=True, language="en")
    assert ["attery" in found["sentence"][0], "screen" in found["sentence"][1]] == [True, True]
    assert found["sentence"].tolist() == [said[int(name) - 1] for name in found["document"]]


def test_a_summary_keeps_its_texts_order_and_numbers_its_sentences():
    found = wordweft.summarize(frame(ABSTRACT, "One word", "..."), sentences=2, language="en")
    first = found[found["document"] == "1"]
    assert first["position"].is_monotonic_increasing
    assert first["sentence"].tolist() == [ABSTRACT.split(". ")[at - 1].rstrip(".") + "." for at in first["position"]]
    assert found["sentence"][2] == "One word"


def test_topics_are_the_planted_subjects(themed):
    found = wordweft.topics(themed)
    assert {frozenset(own.split(", ")) for own in found["words"]} == {
        frozenset(own.split()) for own in SUBJECTS.values()
    }
    assert found["share"].tolist() == pytest.approx([1 / 3] * 3)
    assert all(words.split(", ")[0] in passage for words, passage in found[["words", "passage"]].to_numpy())
    mixes = wordweft.topics(themed, documents=True)
    assert (len(mixes), mixes["share"].min()) == (60, 1)
    by_month = wordweft.topics(themed, by="date", period="month")
    assert sorted(by_month["share"]) == pytest.approx([0, 0, 0, 0.5, 0.5, 1])


def test_the_number_of_topics_can_be_chosen(addresses):
    found = wordweft.topics(frame(*(text[:12_000] for text in addresses("Obama"))), topics=4, language="en")
    assert found["topic"].tolist() == [1, 2, 3, 4]


def test_too_little_text_has_no_topics():
    with pytest.raises(WordweftError, match="Too few words"):
        wordweft.topics(frame("A dog.", "!", "The cat."), language="en")


def test_clusters_on_topic_are_the_subjects(themed):
    found = wordweft.cluster(themed, on="topic").assign(truth=pd.read_csv(themed)["label"])
    assert len(found[["cluster", "truth"]].drop_duplicates()) == found["cluster"].nunique() == 3
    assert all(words.split(", ")[0] in SUBJECTS[truth] for words, truth in found[["words", "truth"]].to_numpy())


def test_rouge_and_coherence_are_as_defined():
    assert overlap.rouge("The cats sat", ["the cat ran away", "no"], 1, "en") == pytest.approx(2 / 7)
    assert overlap.rouge("The cats sat", ["the cat ran away"], 2, "en") == pytest.approx(2 / 5)
    found = overlap.coherence([["a", "b"], ["a", "c"], ["a", "d"]], ["a b d", "a b", "c d", "c"])
    assert found == pytest.approx([1, -1, 0])


def test_evaluation_covers_all_three(themed):
    table = frame(ABSTRACT, keywords=["tidal turbine; steel"], summary=[ABSTRACT])
    assert wordweft.evaluate("keywords", table, top=2, language="en")["value"].tolist() == [0.5, 0.5, 0.5]
    assert 0.3 < wordweft.evaluate("summarize", table, sentences=2, language="en")["value"][0] < 0.8
    assert wordweft.evaluate("topics", themed)["value"][0] > 0.3
