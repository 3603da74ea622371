from itertools import combinations, islice
from random import Random

import networkx as nx
import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.analytics import communities, subdue
from wordweft.cypher.graphmodels import GraphModel
from wordweft.ingest.annotator import graphs_of
from wordweft.report.networks import to_networkx

NOISE = [f"{a}{b}{c}" for a in "bdfgklmn" for b in "aeiou" for c in "xzv"]
TWO_CIRCLES = ["cat dog pig cat cow dog", "pig cow", "oak elm fir oak yew elm", "fir yew", "cow oak"]


def test_subdue_finds_a_planted_pattern_in_an_authors_star_graphs():
    random, planted = Random(0), "Purple elephants eat green apples."
    noise = [[" ".join(random.sample(NOISE, 12)) + "." for _ in range(2)] for _ in range(20)]
    texts = [f"{before} {planted if n < 6 else ''} {after}" for n, (before, after) in enumerate(noise)]
    found = wordweft.find_patterns(pd.DataFrame({"text": texts, "author": ["Ann"] * 10 + ["Bob"] * 10}), by="author")
    best = found.iloc[0]
    assert (best["graph"], best["occurrences"]) == ("Ann", 6)
    assert best["words"] == "apples, eat, elephants, green, purple"
    assert set(best["edges"].split(", ")) == {"purple → elephants", "elephants → eat", "eat → green", "green → apples"}
    assert best["compression"] > found[found["graph"] == "Bob"]["compression"].max()


def test_subdues_best_pattern_is_that_of_an_exhaustive_search():
    texts = ["a b c d x", "y a b c d", "a b c z", "q r s a b", "q r s t"]
    graphs = [GraphModel.of({"directed": True}).derive([text]) for text in graphs_of(texts, "en")]
    held = [set(to_networkx(graph).edges) for graph in graphs]
    size = sum(len(graph) + len(edges) for graph, edges in zip(graphs, held, strict=True))

    def compression(edges):
        own = len(nx.Graph(edges)) + len(edges)
        return size / (own + size - sum(set(edges) <= one for one in held) * (own - 1))

    subsets = [list(edges) for one in held for n in range(1, 5) for edges in combinations(one, n)]
    best = max(compression(edges) for edges in subsets if nx.is_connected(nx.Graph(edges)))
    found = list(subdue.patterns(graphs))
    assert found[0].compression == pytest.approx(best) == compression([edge[:2] for edge in found[0].edges])
    assert ["q", "r", "s"] in [pattern.words for pattern in found]


@pytest.mark.parametrize("options", [{}, {"method": "betweenness"}, {"method": "betweenness", "parts": 2}])
def test_two_circles_of_words_are_told_apart(options):
    found = wordweft.find_communities(pd.DataFrame({"text": TWO_CIRCLES}), language="en", **options)
    assert found.groupby("community")["word"].agg(set).tolist() == [
        {"cat", "cow", "dog", "pig"},
        {"elm", "fir", "oak", "yew"},
    ]


def test_splitting_is_girvan_and_newmans(random_texts):
    def first_of_the_most_central(g):
        betweenness = nx.edge_betweenness_centrality(g, normalized=False)
        return min(betweenness, key=lambda edge: (-round(betweenness[edge], 9), sorted(edge)))

    for text in random_texts[4:10]:
        graph = GraphModel().derive([text])
        for parts in islice(nx.community.girvan_newman(to_networkx(graph), first_of_the_most_central), 3):
            split = dict(zip(graph.words, communities.split_by_betweenness(graph, len(parts)), strict=True))
            assert set(map(frozenset, nx.utils.groups(split).values())) == set(map(frozenset, parts))


def test_leiden_gives_the_same_communities_again_and_splitting_a_large_graph_is_refused(addresses):
    frame = pd.DataFrame({"text": addresses("Obama")[:2]})
    pd.testing.assert_frame_equal(wordweft.find_communities(frame), wordweft.find_communities(frame))
    with pytest.raises(WordweftError, match="--method leiden takes seconds"):
        wordweft.find_communities(frame, method="betweenness")
