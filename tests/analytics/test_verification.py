import numpy as np
import pytest
from sklearn.base import clone

import wordweft
from wordweft import GraphVerifier, WordweftError
from wordweft.analytics.scoring import cost_of_ratios
from wordweft.analytics.verification import ratios
from wordweft.analytics.verification.pairing import Pairing
from wordweft.ingest.annotator import graphs_of

SUSPECTS = ["Coolidge", "Obama"]


@pytest.fixture(scope="module")
def pairs(presidents):
    others = [own for name, own in presidents.items() if name not in SUSPECTS]
    graphs = [graph for own in others for graph in own]
    authors = np.repeat(np.arange(len(others)), list(map(len, others)))
    return Pairing(graphs, authors, np.arange(len(graphs)), 0).pairs(1500, 700)


@pytest.fixture(scope="module")
def model(pairs):
    return GraphVerifier().fit(pairs.cases, pairs.same, pairs.authors)


def test_built_pairs_have_the_lengths_that_were_asked(pairs):
    known, unknown = np.array([(sum(map(words, side)), words(text)) for side, text in pairs.cases]).T
    assert np.allclose(known, 1500, atol=5)
    assert np.allclose(unknown, 700, atol=5)
    assert all(text.text not in {own.text for own in side} for side, text in pairs.cases)
    assert np.mean(pairs.same) == 0.5


def words(graph):
    return len(graph.word_positions())


def test_people_outside_the_reference_are_told_apart(model, presidents):
    cases = [(presidents[one][:2], text) for one in SUSPECTS for other in SUSPECTS for text in presidents[other][2:]]
    same = np.array([one == other for one in SUSPECTS for other in SUSPECTS for _ in presidents[other][2:]])
    answers = model.explain(cases)
    assert set(answers["verdict"][~same]) == {"different author"}
    assert answers["likelihood_ratio"][same].min() > answers["likelihood_ratio"][~same].max()
    assert np.allclose(answers["probability"], answers["likelihood_ratio"] / (1 + answers["likelihood_ratio"]))
    assert model.cllr_ < 0.9


def test_no_ratio_is_stronger_than_the_reference_has_authors(model, pairs):
    bound = len(set(pairs.authors)) + 1
    assert np.abs(model.held_out_).max() == pytest.approx(np.log(bound))


def test_a_borrowed_subject_does_not_pass_for_the_author(model, presidents):
    known, frame = presidents["Obama"][:2], presidents["Obama"][3]
    nouns = [known[0].names[term] for term in known[0].walk if known[0].pos[term] == "NOUN"]
    other = presidents["Coolidge"][3]
    supply = iter(nouns * 9)
    disguised = " ".join(next(supply) if other.pos[term] == "NOUN" else other.names[term] for term in other.walk)
    quoting = known[0].text[:1500] + "\n\n" + other.text[:2500]
    assert "same author" not in model.explain([(known, disguised), (known, quoting)])["verdict"].tolist()
    assert model.explain([(known, frame)])["verdict"][0] != "different author"


def test_cases_outside_the_calibration_get_no_verdict_and_the_reason(model, presidents):
    known, unknown = presidents["Obama"][:3], presidents["Obama"][3]
    (spanish,) = graphs_of(["La casa de mi abuela está cerca del mar y tiene un jardín. " * 60], "xx")
    cases = {
        "too short: 2 unknown words": (known, "Thank you."),
        "known words": (known[0].part(0, 200), unknown),
        "one of the known": (known, known[1]),
        "but the reference is in en": (known, spanish),
        "known text 4 seems not to be": ([*known, presidents["Washington"][0]], unknown),
    }
    answers = model.explain(cases.values())
    assert set(answers["verdict"]) == {"cannot tell"}
    assert set(answers["probability"]) == {0.5}
    assert [reason for reason, note in zip(cases, answers["note"], strict=True) if reason not in note] == []


def test_an_answer_does_not_depend_on_the_other_cases(model, pairs):
    assert model.decision_function(pairs.cases[:6])[:2] == pytest.approx(
        model.decision_function(pairs.cases[:2]), abs=1e-3
    )


def test_shuffled_answers_give_chance_and_no_strong_ratio(pairs):
    same = np.random.default_rng(0).permutation(pairs.same)
    model = GraphVerifier().fit(pairs.cases[:200], same[:200], pairs.authors[:200])
    assert model.cllr_ > 0.95
    assert np.abs(model.predict_proba(pairs.cases[200:]) - 0.5).max() < 0.2


@pytest.mark.parametrize(
    "name", ["SignalVerifier", "CentralVerifier", "DiceVerifier", "SubgraphDiceVerifier", "MergedDiceVerifier"]
)
def test_each_method_calibrates_and_survives_saving(name, presidents, tmp_path):
    excerpts = [[graph.part(0, 150) for graph in own[:2]] for own in presidents.values()]
    cases = [(own[0], other[1]) for at, own in enumerate(excerpts) for other in (own, excerpts[at - 5])]
    # A text that repeats much of the known one is a case that every method must find.
    cases[::2] = [(own[0], presidents[who][0].part(50, 200)) for own, who in zip(excerpts, presidents, strict=True)]
    model = clone(getattr(wordweft, name)()).fit(cases, [True, False] * len(excerpts))
    logs = model.decision_function(cases[:4])
    assert logs[::2].min() > logs[1::2].max()
    wordweft.save_model(model, tmp_path / "model")
    assert wordweft.load_model(tmp_path / "model").decision_function(cases[:4]) == pytest.approx(logs, abs=1e-3)


def test_too_few_cases_are_refused(pairs):
    with pytest.raises(WordweftError, match="at least 5 independent cases"):
        GraphVerifier().fit(pairs.cases[:6], pairs.same[:6])


def test_ratios_agree_with_those_of_two_known_distributions():
    random = np.random.default_rng(0)
    same = random.random(3000) < 0.3
    scores = random.normal(size=3000) + np.where(same, 1, -1)
    fitted, held_out = ratios.fit_ratios(scores[:, None], same, np.arange(3000))
    assert fitted.apply(np.array([[-1.0], [0], [1]])) == pytest.approx([-2, 0, 2], abs=0.2)
    assert cost_of_ratios(held_out, same) == pytest.approx(cost_of_ratios(2 * scores, same), abs=0.01)
    assert cost_of_ratios(0 * scores, same) == pytest.approx(1)
