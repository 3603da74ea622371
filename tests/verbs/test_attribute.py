import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.cypher import corpora


@pytest.fixture(scope="module")
def speeches(addresses):
    rows = [(name, n, text[2000:7000]) for name in ("Reagan", "Obama") for n, text in enumerate(addresses(name)[-4:])]
    return pd.DataFrame(rows, columns=["author", "number", "text"])


@pytest.fixture(scope="module")
def known(speeches):
    return speeches[speeches["number"] < 3]


@pytest.fixture(scope="module")
def unknown(speeches):
    return speeches[speeches["number"] == 3][["text"]]


def test_folders_tables_corpora_and_the_estimator_agree(known, unknown, folder):
    answers = wordweft.attribute(known, unknown)
    assert answers["author"].tolist() == ["Reagan", "Obama"]
    wordweft.store(known, corpus="two presidents")
    sources = [
        folder({f"{row.author}/{row.number}.txt": row.text for row in known.itertuples()}, "nested"),
        folder({f"{row.author}_{row.number}.txt": row.text for row in known.itertuples()}, "flat"),
        folder({"t.csv": known.to_csv(index=False)}) / "t.csv",
        "two presidents",
    ]
    for source in sources:
        pd.testing.assert_frame_equal(wordweft.attribute(source, unknown), answers, atol=1e-4)
    estimated = wordweft.GraphAttributor().fit(known["text"], known["author"]).predict_proba(unknown["text"])
    assert estimated.max(axis=1) == pytest.approx(answers["probability"], abs=1e-4)


def test_a_dataframe_is_not_kept(connection, known):
    wordweft.attribute(known, pd.DataFrame({"text": ["A confidential letter."]}))
    assert not connection.run("MATCH (text:WeftText {text: 'A confidential letter.'}) RETURN text")
    assert not [corpus for corpus in corpora.find(connection) if corpus.owner]


def test_the_answer_names_its_doubts(known):
    russian = "Сегодня на улице очень холодно, поэтому мы остались дома и читали старые книги. " * 20
    notes = wordweft.attribute(known, pd.DataFrame({"text": [known["text"].iloc[0], "Thank you.", russian]}))["note"]
    assert "the same text as the known 1" in notes[0]
    assert "very short (2 words)" in notes[1]
    assert "in ru, which no known text is; unlike every candidate" in notes[2]


def test_copies_and_spellings_of_a_label_change_nothing(known, unknown, speeches):
    contested = pd.DataFrame({"author": ["Reagan", "Obama"], "text": "God bless America."})
    untidy = pd.concat([known, known.head(1).assign(author="reagan. "), contested])
    pd.testing.assert_frame_equal(wordweft.attribute(untidy, unknown), wordweft.attribute(known, unknown))


def test_where_narrows_the_sources_that_have_the_column(known, unknown):
    narrowed = wordweft.attribute(known, unknown, where={"number": [1, 2]})
    pd.testing.assert_frame_equal(narrowed, wordweft.attribute(known[known["number"] > 0], unknown))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"where": ["author=Obama"]}, "at least one other candidate"),
        ({"where": ["author=Nobody"]}, "Its values are: Obama, Reagan"),
        ({"where": ["year=1"]}, "no column 'year'"),
        ({"where": ["year"]}, "COLUMN=VALUE"),
        ({"label_column": "writer"}, "no column 'writer'"),
        ({"language": "English"}, "not a language code"),
    ],
)
def test_a_mistake_names_its_cause(known, unknown, options, cause):
    with pytest.raises(WordweftError, match=cause):
        wordweft.attribute(known, unknown, **options)


def test_numbered_files_have_no_authors(folder, unknown):
    with pytest.raises(WordweftError, match="Found no authors"):
        wordweft.attribute(folder({"email_001.txt": "One.", "letter_002.txt": "Two."}), unknown)


def test_a_name_that_is_a_path_and_a_corpus_is_refused(folder, monkeypatch):
    path = folder({"a.txt": "On disk."}, "twofold")
    wordweft.store(pd.DataFrame({"text": ["Stored.", "Also stored."]}), corpus="twofold")
    monkeypatch.chdir(path.parent)
    with pytest.raises(WordweftError, match="both a path and a stored corpus"):
        wordweft.show_corpus("twofold")
    assert (len(wordweft.show_corpus("./twofold")), len(wordweft.show_corpus("corpus:twofold"))) == (1, 2)
