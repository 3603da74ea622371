"""The graph work that a user would otherwise write, from each text's list of words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import igraph
import networkx as nx
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union

Walk = Sequence[str]


def centralities_by_networkx(walks: Iterable[Walk]) -> None:
    for walk in walks:
        graph = nx.Graph((a, b) for a, b in pairwise(walk) if a != b)
        for centrality in (nx.degree_centrality, nx.closeness_centrality, nx.betweenness_centrality, nx.pagerank):
            centrality(graph)


def centralities_by_igraph(walks: Iterable[Walk]) -> None:
    for walk in walks:
        graph = igraph.Graph.TupleList(pairwise(walk)).simplify()
        for centrality in (graph.degree, graph.closeness, graph.betweenness, graph.pagerank):
            centrality()


def dice_by_sets(labelled: Iterable[tuple[str, Walk]], walks: Iterable[Walk]) -> list[list[float]]:
    classes = list(map(_neighbours, by_label(labelled)))
    return [[_dice(text, merged) for merged in classes] for text in (_neighbours([walk]) for walk in walks)]


def by_label(labelled: Iterable[tuple[str, Walk]]) -> list[list[Walk]]:
    groups = defaultdict(list)
    for label, walk in labelled:
        groups[label].append(walk)
    return list(groups.values())


def _neighbours(walks: Iterable[Walk]) -> dict[str, set[str]]:
    around = defaultdict(set)
    for walk in walks:
        for a, b in pairwise(walk):
            if a != b:
                around[a].add(b)
                around[b].add(a)
    return around


def _dice(one: dict[str, set[str]], other: dict[str, set[str]]) -> float:
    shared = one.keys() & other.keys()
    return sum(2 * len(one[w] & other[w]) / (len(one[w]) + len(other[w])) for w in shared) / max(len(shared), 1)


def ngram_pipeline() -> Pipeline:
    """Logistic regression on tf-idf of word 1- and 2-grams and character 2- to 4-grams."""
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=2, sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LogisticRegression(class_weight="balanced", max_iter=300))
