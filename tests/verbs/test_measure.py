import pickle

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline

import wordweft
from wordweft import GraphMeasures, WordweftError
from wordweft.analytics.measures import tables

TEXTS = pd.DataFrame({"text": ["one two three one four five six seven", "Hello", "..."]})


def test_a_row_for_each_document_or_word():
    by_document = wordweft.measure(TEXTS, language="en")
    assert by_document[["document", "vertices", "edges"]].to_numpy().tolist() == [["1", 7, 7], ["2", 1, 0], ["3", 0, 0]]
    by_word = wordweft.measure(TEXTS, words=True, language="en")
    assert by_word.iloc[0][["document", "word", "degree"]].tolist() == ["1", "one", 3]
    assert by_word.iloc[-1][["document", "word", "pagerank"]].tolist() == ["2", "hello", 1]


def test_segments_are_averaged_and_a_short_text_is_left_blank(caplog):
    table = wordweft.measure(TEXTS, "vertices", segment=4, language="en")
    assert table["segments"].tolist() == [2, 0, 0]
    assert table["vertices"].fillna(-1).tolist() == [3.5, -1, -1]
    assert "2 texts too short" in caplog.text
    by_word = wordweft.measure(TEXTS, "degree", words=True, segment=2, language="en")
    assert by_word["word"].is_unique


@pytest.mark.parametrize("options", [{}, {"measures": "all", "directed": True, "segment": 4}])
def test_the_transformer_gives_the_same_table(options):
    transformer = pickle.loads(pickle.dumps(clone(GraphMeasures(language="en", **options))))
    table = wordweft.measure(TEXTS, language="en", **options)[transformer.get_feature_names_out()]
    pd.testing.assert_frame_equal(transformer.fit_transform(TEXTS["text"]), table)


def test_the_transformer_serves_a_pipeline():
    texts, kinds = ["a b c d e f", "g h i j k", "a b c a c b", "x y z x z y"], ["chain", "chain", "ring", "ring"]
    pipeline = make_pipeline(GraphMeasures("density,clustering", language="en"), RidgeClassifier())
    assert pipeline.fit(texts, kinds).predict(["p q r p", "p q r s t u v"]).tolist() == ["ring", "chain"]


def test_written_values_are_on_the_stored_words_and_add_up(connection):
    wordweft.store(TEXTS, corpus="written", language="en")
    wordweft.measure("written", "degree", words=True, write=True)
    wordweft.measure("written", "edges,density", write=True)
    wordweft.find_communities("written-by-document/1", write=True)
    stored = """
    MATCH (:WeftBuild {name: 'written-by-document'})-->(graph)-->(word:WeftWord {name: $word})
    RETURN [(graph)-[:FROM]->(document) | document.name], graph.density, word.degree, word.community IS NOT NULL
    """
    assert list(connection.run(stored, word="one")[0]) == [["1"], pytest.approx(1 / 3), 3, True]
    assert list(connection.run(stored, word="hello")[0]) == [["2"], 0, 0, False]


def test_a_slow_measure_is_refused_with_an_offer(addresses, monkeypatch):
    monkeypatch.setattr(tables, "PATIENCE_SECONDS", 0.01)
    long = pd.DataFrame({"text": [addresses("Obama")[0][:9000]]})
    with pytest.raises(WordweftError, match=r"Exact betweenness would take .* --sample \d+ estimates"):
        wordweft.measure(long, "betweenness")
    exact, sampled = (wordweft.measure(long, "betweenness", **how) for how in ({"exact": True}, {"sample": 200}))
    assert sampled["betweenness"][0] == pytest.approx(exact["betweenness"][0], rel=0.2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"measures": "betweeness"}, "Did you mean betweenness"),
        ({"measures": "density", "words": True}, "Leave out --words"),
        ({"segment": 100}, "Lower --segment"),
        ({"by": "year"}, "no column 'year'"),
    ],
)
def test_a_mistake_names_its_cause(options, cause):
    with pytest.raises(WordweftError, match=cause):
        wordweft.measure(TEXTS, **options)
