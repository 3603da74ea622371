"""The examples are those of Castillo, Cervantes and Vilariño (2017), and are read back from the store."""

from collections import Counter
from itertools import pairwise

import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.cypher import graphmodels
from wordweft.cypher.graphmodels import GraphModel
from wordweft.ingest.annotator import graphs_of

STORED = """
MATCH (:WeftBuild {name: 'example'})-[:MADE]->()-[:CONTAINS]->(a)-[edge]->(b:WeftWord)
RETURN a.name, type(edge), b.name, properties(edge)
"""


@pytest.fixture
def stored(connection):
    def build(*texts, **options):
        wordweft.store(pd.DataFrame({"text": texts}), corpus="examples", language="en")
        wordweft.build_graph("examples", "example", **options)
        return [tuple(row) for row in connection.run(STORED)]

    return build


def counts(edges, directed=True):
    return {(a, b) if directed else frozenset((a, b)): own["count"] for a, _, b, own in edges}


def test_the_star_graph_of_section_3_1_1(stored):
    edges = stored("It may be only the second qualifier on the long road leading to the 1998 World Cup", graph="star")
    words = ["second", "qualifier", "long", "road", "leading", "1998", "world", "cup"]
    tags = ["NOUN", "ADJ", "NOUN", "VERB", "NUM", "PROPN", "PROPN"]
    expected = [("(init)", "WORD", word, {"count": 1}) for word in words]
    expected += [(a, "NEXT", b, {"count": 1, "pos": tag}) for (a, b), tag in zip(pairwise(words), tags, strict=True)]
    assert sorted(edges) == sorted(expected)


def test_the_sentiment_graph_of_section_3_1_2(stored):
    text = (
        "They may have a SuperBowl in Dallas, but Dallas ain’t winning a SuperBowl. "
        "Not with that quarterback and owner, they are really bad."
    )
    edges = stored(text, window=3, pos="noun,propn,verb,aux,adj")
    # spaCy cuts "ain't" into a verb and a particle.
    words = "may have superbowl dallas dallas ai winning superbowl quarterback owner are bad".split()  # noqa: SIM905
    pairs = [frozenset(pair) for step in (1, 2) for pair in zip(words, words[step:], strict=False)]
    assert counts(edges, directed=False) == Counter(pair for pair in pairs if len(pair) == 2)
    assert counts(edges, directed=False)[frozenset(("superbowl", "dallas"))] == 2


def test_the_enriched_graph_of_section_3_1_3(stored):
    edges = stored("I shot an Elephant in my pajamas.", graph="enriched")
    words = ["i", "shot", "an", "elephant", "in", "my", "pajamas"]
    assert {(a, b): own["iob"] for a, kind, b, own in edges if kind == "NEXT"} == dict(
        zip(pairwise(words), ["B-VP", "B-NP", "I-NP", "B-PP", "B-NP", "I-NP"], strict=True)
    )
    assert sorted(edge for edge in edges if edge[1] != "NEXT") == [
        ("an", "CHUNK", "elephant", {"count": 1, "tag": "NP"}),
        ("i", "SENTENCE", "pajamas", {"count": 1}),
        ("my", "CHUNK", "pajamas", {"count": 1, "tag": "NP"}),
    ]
    assert ("i", "NEXT", "shot", {"count": 1, "pos": "VERB", "iob": "B-VP"}) in edges


def test_the_verification_graph_of_section_3_2_1(stored):
    text = "The violence on the TV. The article discussed the idea of the amount of violence on the news."
    words = "the violence on the tv the article discussed the idea of the amount of violence on the news"
    assert counts(stored(text, directed=True, weighted=True)) == Counter(pairwise(words.split()))


def test_the_quantification_and_profiling_graph_of_sections_3_2_2_and_3_2_3(stored):
    edges = stored("Axel Rose needs to just give up. Now. Not later, not soon, not tomorrow.")
    words = "axel rose needs to just give up now not later not soon not tomorrow"
    assert len(edges) == 11
    assert counts(edges, directed=False).keys() == set(map(frozenset, pairwise(words.split())))


def test_merging_adds_up_labelled_edges_and_joins_no_text_to_the_next(stored):
    edges = stored("The old dog barked.", "The old dog slept.", graph="enriched")
    assert ("the", "CHUNK", "dog", {"count": 2, "tag": "NP"}) in edges
    assert not [edge for edge in edges if edge[0] == "barked"]


def test_stems_and_stop_words():
    graph = GraphModel.of({"stems": True, "stop_words": False}).derive(
        graphs_of(["The runners were running runs"], "en")
    )
    assert (graph.words, graph.counts().tolist()) == (["run", "runner"], [2, 1])


def test_segments_have_equally_many_of_the_kept_words(addresses):
    model, (text,) = GraphModel.of({"stop_words": False}), graphs_of([addresses("Obama")[0][:5000]], "en")
    whole, parts = model.derive([text]), [model.derive([part]) for part in model.segments(text, 50)]
    assert [len(part.walk) for part in parts] == [50] * (len(whole.walk) // 50)
    assert [part.words[v] for part in parts for v in part.walk] == [
        whole.words[v] for v in whole.walk[: 50 * len(parts)]
    ]


def test_tallying_on_the_way_changes_nothing(random_texts, monkeypatch):
    model = GraphModel.of({"window": 4})
    at_once = model.derive(random_texts).edges
    monkeypatch.setattr(graphmodels, "EDGES_A_TALLY", 10)
    monkeypatch.setattr(graphmodels, "TOKENS_A_PASSAGE", 10)
    assert [column.tolist() for column in model.derive(random_texts).edges] == [column.tolist() for column in at_once]


@pytest.mark.parametrize("options", [{"window": 4, "stems": True}, {"graph": "star"}, {"graph": "enriched"}])
def test_graphs_that_are_derived_together_are_those_of_each_alone(random_texts, options):
    def spelled_out(graph):
        return graph.words, graph.pos, [column.tolist() for column in (graph.walk, graph.bounds, *graph.edges)]

    model, wordless = GraphModel.of(options), graphs_of(["...", ""], "en")
    groups = [wordless[:1], *([text] for text in random_texts), [*wordless, *random_texts[:3]], wordless[1:]]
    assert list(map(spelled_out, model.derive_each(groups))) == [spelled_out(model.derive(own)) for own in groups]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"graph": "tree"}, "no graph model"),
        ({"window": 1}, "2 to 100 words"),
        ({"graph": "star", "window": 3}, "window of 2"),
        ({"pos": "nouns"}, "NOUNS is no part of speech"),
    ],
)
def test_an_impossible_model_is_refused(options, cause):
    with pytest.raises(WordweftError, match=cause):
        GraphModel.of(options)
