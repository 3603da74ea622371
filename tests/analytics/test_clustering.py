import numpy as np
import pytest
from scipy.cluster import hierarchy

from wordweft import Delta, LexicalSyntactic, StemSubdue, StyleClusterer
from wordweft.analytics import clustering, scoring, trees
from wordweft.analytics.rolling import windows
from wordweft.analytics.zeta import zeta
from wordweft.ingest.annotator import graphs_of

TRUTH = np.repeat(np.arange(3), 4)


@pytest.fixture(scope="module")
def graphs(presidents):
    return [graph for name in ("Washington", "Coolidge", "Obama") for graph in presidents[name]]


def agreement(labels):
    return min(part.mean() for part in scoring.bcubed(TRUTH, labels).values())


def test_the_number_of_authors_is_found(graphs):
    model = StyleClusterer().fit(graphs)
    assert agreement(model.labels_) == 1
    assert model.is_clear()
    authors = {frozenset(range(first, first + 4)) for first in (0, 4, 8)}
    assert authors <= set(model.tree().clades())
    assert authors <= set(model.consensus_tree().clades())


@pytest.mark.parametrize("method", [Delta(), LexicalSyntactic()], ids=str)
def test_other_methods_give_the_number_that_is_asked(graphs, method):
    labels = StyleClusterer(3, method).fit(graphs).labels_
    assert set(labels) == {0, 1, 2}
    assert agreement(labels) > 0.6


def test_texts_beyond_the_sample_join_the_nearest_cluster(graphs, monkeypatch):
    monkeypatch.setattr(clustering, "MOST_TEXTS", 9)
    assert agreement(StyleClusterer(3).fit(graphs).labels_) == 1


def test_texts_outside_the_sample_are_measured_as_those_in_it(graphs):
    model = StyleClusterer(3).fit(graphs)
    vectors, products = model._vectors(graphs)
    (found,) = products([model.sample_], vectors[:3])
    assert found == pytest.approx((vectors @ vectors[:3].T).toarray(), abs=1e-5)


@pytest.mark.parametrize("count", [6, 12, 40])
def test_shuffled_words_make_no_clear_groups(graphs, count):
    words = np.random.default_rng(0).permutation(" ".join(graph.text for graph in graphs).split())
    assert not StyleClusterer(language="en").fit(list(map(" ".join, np.array_split(words, count)))).is_clear()


def test_a_consensus_keeps_what_most_trees_have():
    points = [[0, 1, 5, 20], [0, 1, 19, 20], [0, 1, 5, 20], [0, 10, 11, 30]]
    agreed = trees.consensus([trees.tree_of(hierarchy.linkage(np.c_[own])) for own in points])
    support = {tuple(sorted(clade)): share for clade, share in zip(agreed.clades(), agreed.support, strict=True)}
    assert {clade: share for clade, share in support.items() if len(clade) > 1} == {
        (0, 1): 0.75,
        (0, 1, 2): 0.75,
        (0, 1, 2, 3): 1,
    }


def test_zeta_is_the_difference_of_the_shares_of_segments():
    one, other = graphs_of(["Sea sea, ship sea. Wind sea ship sun", "sun hill sun hill ship hill hill hill"], "en")
    table, _ = zeta([one], [other], 2)
    assert dict(zip(table["word"], table["score"], strict=True)) == {
        "sea": 0.75,
        "ship": 0.25,
        "wind": 0.25,
        "sun": -0.25,
        "hill": -1,
    }


def test_windows_overlap_by_half_and_reach_the_end(graphs):
    found = windows(graphs[0].part(0, graphs[0].word_positions()[230]), 100)
    assert [(window.start, window.end) for window in found] == [(1, 100), (51, 150), (101, 200), (131, 230)]
    assert {len(window.graph.word_positions()) for window in found} == {100}


@pytest.mark.filterwarnings("error")
def test_texts_in_which_a_method_finds_nothing_are_one_cluster():
    model = StyleClusterer(method=StemSubdue(), language="en").fit(["Red.", "Green.", "Blue.", "Grey."])
    assert model.labels_.tolist() == [0] * 4
    assert not model.is_clear()
