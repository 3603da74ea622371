import signal
import time

import pytest

import wordweft
from wordweft import WordweftError
from wordweft.cypher import documents, texts
from wordweft.ingest import mirror, models

WHOLE = """
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->()-[:READS]->(text)
RETURN count { (text)-[:CONTAINS]->() } = size(text.names) AS whole
"""


def changes(*sources, **options):
    return wordweft.store(*sources, **options)[["stored", "unchanged", "removed"]].to_numpy().tolist()


def stored_texts(connection, corpus):
    return [graph.text for graph in texts.read(connection, documents.read(connection, corpus))]


def test_a_corpus_mirrors_its_folder(connection, folder):
    path = folder({"a.txt": "The first one.", "b.txt": "The second one.", "c.txt": "The deleted one."})
    assert changes(path) == [[3, 0, 0]]
    assert changes(path) == [[0, 3, 0]]
    (path / "b.txt").write_text("The edited one.")
    (path / "c.txt").unlink()
    assert changes(path) == [[1, 1, 1]]
    assert stored_texts(connection, str(path)) == ["The first one.", "The edited one."]
    assert not connection.run("MATCH (t:WeftText) WHERE t.text IN ['The second one.', 'The deleted one.'] RETURN t")


def test_mirroring_removes_only_what_came_from_that_path(connection, folder):
    one, other = folder({"a.txt": "From one.", "b.txt": "Gone soon."}, "one"), folder({"b.txt": "From two."}, "two")
    wordweft.store(one, other, corpus="two sources")
    (one / "b.txt").unlink()
    wordweft.store(one, corpus="two sources")
    assert stored_texts(connection, "two sources") == ["From one.", "From two."]


def test_a_faulty_source_changes_nothing(connection, folder):
    path = folder({"t.csv": "text,author\nKept as it is,Ann\n"})
    wordweft.store(path)
    (path / "t.csv").write_text("text,author\nNew,Ann\nToo,many,cells\n")
    with pytest.raises(WordweftError):
        wordweft.store(path)
    assert stored_texts(connection, str(path)) == ["Kept as it is"]


def test_texts_of_an_older_annotator_are_tagged_again(connection, folder, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(models, "RULES", 0)
        wordweft.store(folder({"a.txt": "Tagged by older rules."}), corpus="older")
    assert not mirror._is_current(documents.read(connection, "older")[0])
    wordweft.show_corpus("older")
    assert documents.read(connection, "older")[0].annotator == models.model_for("en").annotator


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_ingest_leaves_whole_texts_and_goes_on(connection, folder, spawn, addresses, stop):
    speeches = [*addresses("Clinton"), *addresses("Obama"), *addresses("Reagan")]
    path = folder({f"{number}.txt": f"{stop} {text[:12_000]}" for number, text in enumerate(speeches)})
    process = spawn("ingest", path)
    while not documents.read(connection, str(path)):
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert {row["whole"] for row in connection.run(WHOLE, corpus=str(path))} == {True}
    ((stored, unchanged, _),) = changes(path)
    assert stored > 0 < unchanged
    assert stored + unchanged == len(speeches)
