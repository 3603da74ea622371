from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.cypher import corpora, documents, schema, texts
from wordweft.ingest.annotator import graphs_of

EDGES = """
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->()-[:READS]->()-[:CONTAINS]->(a)-[edge WHERE type(edge) = $type]->(b)
RETURN a.name, b.name, properties(edge) ORDER BY a.index, b.index
"""
TERMS = """
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->()-[:READS]->()-[:CONTAINS]->(term)
RETURN term.name, term.pos, term.tag, term.count ORDER BY term.index
"""


def store(corpus, *strings, **columns):
    return wordweft.store(pd.DataFrame({"text": strings, **columns}), corpus=corpus, language="en")


def rows(connection, query, **parameters):
    return [tuple(row) for row in connection.run(query, **parameters)]


def test_the_stored_graph_is_the_enriched_graph_of_castillo_et_al(connection):
    store("elephant", "I shot an elephant in my pajamas")
    assert rows(connection, TERMS, corpus="elephant") == [
        ("I", "PRON", "PRP", 1),
        ("shot", "VERB", "VBD", 1),
        ("an", "DET", "DT", 1),
        ("elephant", "NOUN", "NN", 1),
        ("in", "ADP", "IN", 1),
        ("my", "PRON", "PRP$", 1),
        ("pajamas", "NOUN", "NNS", 1),
    ]
    assert rows(connection, EDGES, corpus="elephant", type="NEXT") == [
        ("I", "shot", {"count": 1, "pos": "VERB", "iob": "B-VP"}),
        ("shot", "an", {"count": 1, "pos": "DET", "iob": "B-NP"}),
        ("an", "elephant", {"count": 1, "pos": "NOUN", "iob": "I-NP"}),
        ("elephant", "in", {"count": 1, "pos": "ADP", "iob": "B-PP"}),
        ("in", "my", {"count": 1, "pos": "PRON", "iob": "B-NP"}),
        ("my", "pajamas", {"count": 1, "pos": "NOUN", "iob": "I-NP"}),
    ]
    assert rows(connection, EDGES, corpus="elephant", type="CHUNK") == [
        ("an", "elephant", {"count": 1, "tag": "NP"}),
        ("my", "pajamas", {"count": 1, "tag": "NP"}),
    ]
    assert rows(connection, EDGES, corpus="elephant", type="SENTENCE") == [("I", "pajamas", {"count": 1})]


def test_texts_come_in_order_however_they_are_batched(connection, monkeypatch):
    strings = ["One.", "A longer text than a batch may be. " * 20, "Two of them.", "One.", "And the last."]
    store("batched", *strings)
    monkeypatch.setattr(texts, "TOKENS_A_READ", 120)
    read = texts.read(connection, documents.read(connection, "batched"))
    assert [own.fingerprint() for own in read] == [own.fingerprint() for own in graphs_of(strings, "en")]


def test_a_graph_is_read_as_it_was_written(connection):
    text = "“Well,” she said.\n\nIt's {a: 1} `odd` \\ and 😀 isn't it? ') DETACH DELETE n //"
    store("round trip", text)
    (read,) = texts.read(connection, documents.read(connection, "round trip"))
    (made,) = graphs_of([text], "en")
    assert read.text == text
    for field in fields(made):
        assert np.array_equal(getattr(read, field.name), getattr(made, field.name))


def test_a_text_is_stored_once_and_lasts_as_long_as_a_reader(connection):
    stored = "MATCH (text:WeftText {text: $text}) RETURN count { (text)-[:CONTAINS]->() }"
    store("first", "Shared by both", "Shared by both")
    store("second", "Shared by both")
    assert rows(connection, stored, text="Shared by both") == [(3,)]
    wordweft.drop_corpus("first")
    assert rows(connection, stored, text="Shared by both") == [(3,)]
    wordweft.drop_corpus("second")
    assert rows(connection, stored, text="Shared by both") == []
    assert rows(connection, "MATCH (term:WeftTerm) WHERE NOT ()-[:CONTAINS]->(term) RETURN count(*)") == [(0,)]


def test_writers_that_race_for_the_same_texts_lose_nothing(connection):
    strings = [f"Race number {number} is on" for number in range(300)]

    def churn(name):
        store(name, *strings)
        wordweft.drop_corpus(name)
        store(name, *strings)

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(churn, ["race a", "race b", "race c"]))
    for name in ("race a", "race b", "race c"):
        assert len(rows(connection, TERMS, corpus=name)) == 5 * len(strings)


def test_a_users_columns_do_not_collide_with_ours():
    store("columns", "Some text", name=["Ann"], key=["k"], column_name=["other"], source=["web"])
    (shown,) = wordweft.show_corpus("columns").to_dict("records")
    assert (
        shown.items() >= {"document": "1", "name": "Ann", "key": "k", "column_name": "other", "source": "web"}.items()
    )


def test_the_scratch_corpus_of_a_dead_process_is_swept(connection, spawn):
    from wordweft.database import owners

    dead = spawn("--version")
    dead.communicate()
    machine, _, *rest = owners.mark().split("-")
    corpora.merge(connection, corpora.Corpus("scratch-dead", owner="-".join([machine, str(dead.pid), *rest])))
    corpora.merge(connection, corpora.Corpus("scratch-live", owner=owners.mark()))
    assert not wordweft.list_corpora()["corpus"].str.startswith("scratch").any()
    assert not corpora.find(connection, "scratch-dead")
    assert corpora.find(connection, "scratch-live")
    corpora.drop(connection, "scratch-live")


def test_a_database_of_a_later_format_is_refused(connection):
    connection.run("CREATE (:WeftSchema {version: $version})", version=schema.VERSION + 1)
    try:
        with pytest.raises(WordweftError, match="Upgrade wordweft"):
            wordweft.list_corpora()
    finally:
        connection.run("MATCH (s:WeftSchema {version: $version}) DELETE s", version=schema.VERSION + 1)
