import networkx as nx
import pytest

from wordweft.cypher import links
from wordweft.cypher.graphmodels import GraphModel
from wordweft.cypher.links import Prediction, best_pairs
from wordweft.ingest.annotator import graphs_of
from wordweft.report.networks import to_networkx

PEERS = {
    "common-neighbours": lambda g: ((a, b, len(nx.common_neighbors(g, a, b))) for a, b in nx.non_edges(g)),
    "jaccard": nx.jaccard_coefficient,
    "adamic-adar": nx.adamic_adar_index,
    "resource-allocation": nx.resource_allocation_index,
    "preferential-attachment": nx.preferential_attachment,
}


@pytest.mark.parametrize("method", links.METHODS)
@pytest.mark.parametrize("count", [3, 1000])
def test_the_best_pairs_are_those_of_networkx(connection, random_texts, addresses, monkeypatch, method, count):
    monkeypatch.setattr(links, "FIRST_CANDIDATES", 4)
    for text in [*random_texts[:12], *graphs_of([addresses("Obama")[0][:1500]], "en")]:
        graph = GraphModel.of({"directed": True}).derive([text])
        scores = {frozenset(pair): score for *pair, score in PEERS[method](nx.Graph(to_networkx(graph))) if score}
        found = best_pairs(connection, graph, method, count)
        assert [score for *_, score in found] == pytest.approx(sorted(scores.values(), reverse=True)[:count])
        assert [score for *_, score in found] == pytest.approx(
            [scores.pop(frozenset((graph.words[a], graph.words[b]))) for a, b, _ in found]
        )


def test_each_round_sees_the_edges_of_the_last(connection):
    chain = GraphModel().derive(graphs_of(["ant bee cow dog"], "en"))
    linked = to_networkx(Prediction("common-neighbours", count=2, rounds=5).apply(connection, chain))
    predicted = {(a, b): (own["round"], own["score"]) for a, b, own in linked.edges(data=True) if own["type"] != "NEAR"}
    assert predicted == {("ant", "cow"): (1, 1), ("bee", "dog"): (1, 1), ("ant", "dog"): (2, 2)}
    assert len(chain.edges.source) == 3
