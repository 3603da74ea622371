"""Sources as people have them, and what is the user's own staying theirs."""

import io
import threading

import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError

ODD = {
    "Ελένη/ποίημα.txt": "Η θάλασσα ήταν ήρεμη το πρωί, και τα καράβια έφευγαν από το λιμάνι ένα ένα. " * 4,
    "李/诗.TXT": "今天早上大海很平静，船一艘一艘地离开了港口。" * 6,
    "Ann/it's #1 [draft] 100%.txt": "😍😍 🎉",
    "Ann/list.md": "- one thing\n- another thing\n",
    "Bob/one.txt": "Word",
    "Bob/token.txt": "x" * 12_000,
}
TRAP = "a'b\"c `d` {e} $f \\ OR g:* AND (h~) //"
THEIRS = "MATCH (n:Document|Word) OPTIONAL MATCH (n)-[r]-(m) RETURN properties(n), type(r), m.name ORDER BY n.name"


@pytest.mark.parametrize("verb", ["keywords", "summarize", "measure", "sentiment", "cluster"])
def test_odd_texts_in_mixed_languages_are_stored_and_analysed(verb, folder):
    texts = folder(ODD | {f"Cy/{n}.txt": f"Five small good words {n}" for n in range(6)})
    assert wordweft.show_corpus(texts).set_index("document")["language"][list(ODD)[:2]].tolist() == ["el", "zh"]
    found = getattr(wordweft, verb)(texts, **({"lexicon": {"good": 1}} if verb == "sentiment" else {}))
    assert {"Ελένη/ποίημα.txt", "李/诗.TXT", "Cy/0.txt"} <= set(found["document"])


def test_thousands_of_tiny_files_are_all_stored(folder):
    texts = folder({f"{n}.txt": f"These are five words {n}" for n in range(2000)})
    assert wordweft.store(texts)["stored"][0] == 2000
    wordweft.drop_corpus(texts)


def test_an_export_is_read_back_whole(folder, tmp_path):
    table = f'id,body,text,who,name\n007,"{TRAP.replace(chr(34), 2 * chr(34))}",other,Ann,=1+1\n2,Hola,,Bob,\n'
    wordweft.store(
        folder({"t.csv": table, "a/b.txt": ODD["李/诗.TXT"]}), corpus=TRAP, text_column="body", label_column="who"
    )
    wordweft.export_corpus(TRAP, tmp_path / "all.jsonl")
    wordweft.store(tmp_path / "all.jsonl", corpus="again")
    pd.testing.assert_frame_equal(wordweft.show_corpus("again"), wordweft.show_corpus(TRAP))
    wordweft.export_corpus("again", second := io.StringIO())
    assert second.getvalue() == (tmp_path / "all.jsonl").read_text()


def test_syntax_in_texts_labels_and_names_stays_text(cli):
    rows = pd.DataFrame({"id": ["=1+1", "@b"], "text": [f"A red fox {TRAP}", "A blue whale"], "label": [TRAP, "=cmd"]})
    wordweft.store(rows, corpus=f"{TRAP}2", language="en")
    assert wordweft.show_corpus(f"{TRAP}2", where={"label": TRAP})["label"].tolist() == [TRAP]
    assert (
        cli("keywords", f"{TRAP}2", "--by", "label", "--write", "--format", "csv")
        .out.splitlines()[1]
        .startswith("'=cmd,")
    )
    assert cli("corpus", "show", f"{TRAP}2", "--format", "csv").out.splitlines()[1].startswith("'=1+1,")
    assert wordweft.drop_corpus(f"{TRAP}2")["dropped"].tolist() == [f"{TRAP}2"]


@pytest.fixture
def theirs(connection):
    connection.run(
        "CREATE (:Document {name: 'a', body: 'The red fox ran far.', stars: 5})-[:CONTAINS]->(:Word {name: 'fox'}), "
        "(:Document {name: 'b', body: 'A blue whale swam far.', stars: 1})"
    )
    yield connection.run(THEIRS)
    connection.run("MATCH (n:Document|Word) DETACH DELETE n")


def test_a_query_reads_a_users_nodes_and_no_command_changes_them(theirs, cli, connection):
    query = "MATCH (d:Document) RETURN d.name AS id, d.body AS text, d.stars AS label ORDER BY id"
    assert cli("ingest", "--query", query, "--corpus", "own").code == 0
    assert wordweft.show_corpus("own")[["document", "label"]].to_numpy().tolist() == [["a", "5"], ["b", "1"]]
    commands = "graph build own;graph links own;measure own --words --write;similar own --write;keywords own --write"
    for command in [*commands.split(";"), "graph communities own --write", "db check", "corpus drop own"]:
        assert cli(*command.split()).code == 0
    with pytest.raises(WordweftError, match="read access mode"):
        wordweft.store(query="MATCH (d:Document) SET d.body = 'x' RETURN d.body AS text", corpus="own")
    assert connection.run(THEIRS) == theirs


def test_a_watched_folder_stays_in_step_and_outlasts_a_bad_file(folder, caplog):
    texts, stop = folder({"a.txt": "First text."}), threading.Event()
    timer = threading.Timer(60, stop.set)
    timer.start()
    steps = wordweft.watch(texts, corpus="watched", stop=stop, language="en")
    assert next(steps)["stored"][0] == 1
    folder({"b.docx": "half written", "c.txt": "Third text."})
    (texts / "a.txt").unlink()
    threading.Timer(2, (texts / "b.docx").unlink).start()
    assert next(steps).loc[0, ["stored", "removed"]].tolist() == [1, 1]
    assert "b.docx" in caplog.text
    assert wordweft.show_corpus("watched")["document"].tolist() == ["c.txt"]
    timer.cancel()
    steps.close()
