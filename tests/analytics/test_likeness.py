from math import sqrt

import networkx as nx
import pandas as pd
import pytest

import wordweft
from wordweft.analytics.likeness import likeness
from wordweft.cypher import similarity
from wordweft.cypher.graphmodels import GraphModel
from wordweft.cypher.similarity import alike_words
from wordweft.report.networks import to_networkx

FORMULAS = {
    "dice": lambda a, b: 2 * len(a & b) / (len(a) + len(b)),
    "jaccard": lambda a, b: len(a & b) / len(a | b),
    "overlap": lambda a, b: len(a & b) / min(len(a), len(b)),
    "cosine": lambda a, b: len(a & b) / sqrt(len(a) * len(b)),
}


def neighbours(graph):
    return {word: set(around) for word, around in nx.Graph(to_networkx(graph)).adjacency()}


def by_word(method, one, other):
    return {w: FORMULAS[method](one[w], other[w]) if one[w] & other[w] else 0 for w in one.keys() & other.keys()}


@pytest.mark.parametrize("method", similarity.METHODS)
@pytest.mark.parametrize("options", [{}, {"graph": "enriched"}])
def test_graphs_are_as_alike_as_their_shared_words(connection, random_texts, monkeypatch, method, options):
    monkeypatch.setattr(similarity, "MATCHES_A_QUERY", 200)
    model = GraphModel.of(options)
    left = [model.derive([text]) for text in random_texts]
    right = [*left[:6], model.derive(random_texts[8:])]
    means, sums = (likeness(connection, left, right, method, summed=summed) for summed in (False, True))
    assert len(means) == len(left) * len(right)
    for pair in means.merge(sums, on=["left", "right"], suffixes=("", "_summed")).itertuples():
        words = by_word(method, neighbours(left[pair.left]), neighbours(right[pair.right]))
        assert pair.shared_words == len(words)
        assert pair.similarity_summed == pytest.approx(sum(words.values()))
        assert pair.similarity == pytest.approx(sum(words.values()) / max(len(words), 1))
        named = [words[word] for word in pair.words.split(", ") if word]
        assert named == pytest.approx(sorted(filter(None, words.values()), reverse=True)[:5])


@pytest.mark.parametrize("method", similarity.METHODS)
def test_the_most_alike_words_are_those_of_the_formula(connection, random_texts, method):
    for text in random_texts[:8]:
        graph = GraphModel().derive([text])
        around = {word: own for word, own in neighbours(graph).items() if len(own) >= 2}
        scores = {(a, b): FORMULAS[method](around[a], around[b]) for a in around for b in around if a < b}
        found = alike_words(connection, graph, method, 7, 2, None)
        assert [s for *_, s in found] == pytest.approx(sorted(filter(None, scores.values()), reverse=True)[:7])
        assert [s for *_, s in found] == pytest.approx([scores[graph.words[a], graph.words[b]] for a, b, _ in found])


def test_one_source_lists_each_pair_once_or_each_texts_nearest():
    frame = pd.DataFrame({"text": ["the cat sat down", "The cat sat up.", "a dog sat down"]})
    assert wordweft.similar(frame)[["document", "other"]].sum(axis=1).tolist() == ["12", "13", "23"]
    assert wordweft.similar(frame, top=1)["other"].tolist() == ["2", "1", "1"]
    alike = wordweft.similar(frame.assign(all="x"), by="all", word="Down", min_degree=1)
    assert alike.iloc[0].tolist() == ["x", "down", "up", 1]
