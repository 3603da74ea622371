"""Every measure beside networkx's or a plain statement of its formula, on random texts."""

import warnings
from collections import Counter
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy import linalg, stats

from wordweft.analytics.measures import network, tables
from wordweft.analytics.measures.catalogue import MEASURES, chosen
from wordweft.analytics.measures.triads import MOTIFS
from wordweft.cypher.graphmodels import GraphModel
from wordweft.cypher.scores import Settings, scores_of
from wordweft.ingest.annotator import graphs_of

MODELS = {
    "plain": {},
    "directed": {"directed": True},
    "weighted": {"weighted": True, "window": 3},
    "directed and weighted": {"directed": True, "weighted": True},
    "enriched": {"graph": "enriched"},
}


def as_networkx(graph):
    """`weight` and `length` are 1 unless the graph is weighted. Fractions keep equal paths equal."""
    g = nx.DiGraph() if graph.directed else nx.Graph()
    g.add_nodes_from(range(len(graph)))
    g.graph["walk"] = graph.walk.tolist()
    for a, b, _, times in zip(*(column.tolist() for column in graph.edges), strict=True):
        count = times + g.get_edge_data(a, b, {"count": 0})["count"]
        weight = count if graph.weighted else 1
        g.add_edge(a, b, count=count, weight=weight, length=Fraction(1, weight))
    return g


def plain(g):
    return nx.Graph(g)


def each(function):
    return lambda g: [function(g, v) for v in g]


def share(above, below):
    return above / below if below else 0


def way(g, direction, weight=None):
    return getattr(g, f"{direction}_degree" if g.is_directed() and direction else "degree")(weight=weight)


def selectivity(g, v, direction):
    return share(way(g, direction, "count")[v], way(g, direction)[v])


def distances(g):
    return [d for a, row in nx.shortest_path_length(g, weight="length") for b, d in row.items() if a != b]


def path_length(g):
    return share(sum(found := distances(g)), len(found))


def eccentricities(g):
    return [max(nx.shortest_path_length(g, v, weight="length").values()) for v in g]


def without(g, v):
    return g.subgraph(set(g) - {v}).copy()


def mean_clustering(g):
    return nx.average_clustering(plain(g)) if len(g) else 0


def eigenvector(g):
    if g.is_directed() and g.size() and nx.is_directed_acyclic_graph(g):
        return [np.nan] * len(g)
    return nx.eigenvector_centrality(g, weight="weight", max_iter=20_000, tol=1e-13)


def load(g):
    if all(weight == 1 for _, _, weight in g.edges(data="weight")):
        return nx.load_centrality(g)
    # networkx drops the traffic of a word that is as near to the start by an edge as by a longer path.
    total = dict.fromkeys(g, 0)
    for start in g:
        before, distance = nx.dijkstra_predecessor_and_distance(g, start, weight="length")
        carried = dict.fromkeys(distance, 0)
        for v in sorted(distance, key=distance.get, reverse=True):
            for u in before[v]:
                carried[u] += (carried[v] + 1) / len(before[v])
            total[v] += share(carried[v], (len(g) - 1) * (len(g) - 2)) * (v != start)
    return total


def steps(g):
    weights = nx.to_numpy_array(g)
    weights += np.diag(weights.sum(axis=1) == 0)
    return weights / weights.sum(axis=1, keepdims=True)


def diversity(chances):
    return np.exp(stats.entropy(np.maximum(chances, 0), axis=-1))


def symmetry(g, v, h):
    level, chances = nx.shortest_path_length(g, v), Counter({v: 1.0})
    for depth in range(h):
        for u in [u for u in chances if level[u] == depth]:
            if outward := [w for w in g[u] if level[w] > depth]:
                chances.update(dict.fromkeys(outward, chances.pop(u) / len(outward)))
    dead_ends = [u for u in level if level[u] < h and all(level[w] <= level[u] for w in g[u])]
    return diversity(list(chances.values())) / (list(level.values()).count(h) + len(dead_ends))


def intermittency(g, v):
    places = [place for place, word in enumerate(g.graph["walk"]) if word == v]
    return stats.variation(np.diff([*places, places[0] + len(g.graph["walk"])])) if len(places) > 1 else np.nan


def matching(g, v):
    shares = [share(len(set(g[v]) & set(g[u])), len(g[v]) + len(g[u]) - 2) for u in g[v]]
    return share(sum(shares), len(shares))


def locality(g, v):
    inside = g.subgraph([v, *g[v]]).size()
    return share(inside, inside + nx.cut_size(g, [v, *g[v]]))


def census(g, words=None):
    counted = nx.triadic_census(nx.DiGraph(g), words)
    return np.array([counted[motif] for motif in MOTIFS])


def cliques(g):
    grown, maximal = {frozenset([v]) for v in g}, set()
    while grown:
        larger = {clique: {clique | {v} for v in g if clique <= set(g[v])} for clique in grown}
        maximal |= {clique for clique in grown if not larger[clique]}
        grown = set().union(*larger.values())
    return [len(maximal), max(map(len, maximal))]


def distribution(values, first):
    return [share(sum(min(value, 10) == k for value in values), len(values)) for k in range(first, 11)]


def assortativity(g):
    with warnings.catch_warnings(action="ignore"):
        return nx.degree_pearson_correlation_coefficient(g) if g.size() > 1 else np.nan


def comprehensive(g):
    return sum(expected(name, g) for name in ("path_variation", "clustering_variation", "betweenness")) / 3


ORACLES = {
    **{f"{d}_degree".strip("_"): each(lambda g, v, d=d: way(g, d)[v]) for d in ("", "in", "out")},
    **{f"{d}_strength".strip("_"): each(lambda g, v, d=d: way(g, d, "count")[v]) for d in ("", "in", "out")},
    **{f"{d}_selectivity".strip("_"): each(lambda g, v, d=d: selectivity(g, v, d)) for d in ("", "in", "out")},
    "generalized_selectivity": each(lambda g, v: [way(g, d)[v] * selectivity(g, v, d) ** 0.5 for d in ("in", "out")]),
    "degree_centrality": nx.degree_centrality,
    "closeness": lambda g: nx.closeness_centrality(g, distance="length"),
    "harmonic": lambda g: nx.harmonic_centrality(g, distance="length"),
    "shortest_path": each(lambda g, v: sum(nx.shortest_path_length(g, target=v, weight="length").values())),
    "betweenness": lambda g: nx.betweenness_centrality(g, weight="length"),
    "pagerank": lambda g: nx.pagerank(g, max_iter=1000, tol=1e-13),
    "eigenvector": eigenvector,
    "coreness": lambda g: nx.core_number(plain(g)),
    "triangles": lambda g: nx.triangles(plain(g)),
    "clustering": lambda g: nx.clustering(plain(g)),
    "vertices": len,
    "edges": lambda g: g.size(),
    "edges_per_vertex": lambda g: g.size() / len(g),
    "density": nx.density,
    "components": lambda g: nx.number_connected_components(plain(g)),
    "degree_distribution": lambda g: distribution([degree for _, degree in g.degree], 0),
    "weight_distribution": lambda g: distribution([count for _, _, count in g.edges(data="count")], 1),
    "assortativity": assortativity,
    "reciprocity": lambda g: nx.overall_reciprocity(nx.DiGraph(g)) if g.size() else np.nan,
    "transitivity": lambda g: nx.transitivity(plain(g)),
    "path_length": path_length,
    "efficiency": lambda g: share(sum(1 / d for d in distances(g)), len(g) * (len(g) - 1)),
    "eccentricity": eccentricities,
    "diameter": lambda g: max(eccentricities(g)),
    "radius": lambda g: min(filter(None, eccentricities(g)), default=0),
    "load": load,
    "local_efficiency": each(lambda g, v: nx.global_efficiency(plain(g).subgraph(plain(g)[v]))),
    "path_variation": each(lambda g, v: abs(path_length(g) - path_length(without(g, v)))),
    "comprehensive_eigenvalue": comprehensive,
    "accessibility": lambda g: np.transpose([diversity(np.linalg.matrix_power(steps(g), h)) for h in (2, 3)]),
    "generalized_accessibility": lambda g: diversity(linalg.expm(steps(g))),
    "neighborhood": each(lambda g, v: [len(nx.descendants_at_distance(plain(g), v, h)) for h in (2, 3)]),
    "symmetry": each(lambda g, v: [symmetry(plain(g), v, h) for h in (2, 3)]),
    "intermittency": each(intermittency),
    "matching_index": each(lambda g, v: matching(plain(g), v)),
    "locality_index": each(lambda g, v: locality(plain(g), v)),
    "clustering_variation": each(lambda g, v: abs(mean_clustering(g) - mean_clustering(without(g, v)))),
    "motifs": census,
    "motif_share": each(lambda g, v: census(g, [v]) / np.maximum(census(g), 1)),
    "cliques": lambda g: cliques(plain(g)),
}


def expected(name, g):
    if name not in g.graph:
        values = ORACLES[name](g)
        g.graph[name] = np.array([values[v] for v in g] if isinstance(values, dict) else values, dtype=float)
    return g.graph[name]


@pytest.fixture(scope="module", params=MODELS)
def graphs(request, random_texts):
    """Graphs of one text each and, in the end, merged ones that fall into parts."""
    model = GraphModel.of(MODELS[request.param])
    texts = random_texts[:10] + random_texts[-2:]
    return [model.derive(own) for own in [*([text] for text in texts), [texts[0], texts[-1]], [texts[6], texts[-1]]]]


@pytest.fixture(scope="module")
def measured(connection, graphs):
    by_word = tables.word_table(connection, graphs, chosen("all", words=True), Settings())
    return by_word, tables.graph_table(connection, graphs, chosen("all", words=False), Settings())


@pytest.fixture(scope="module")
def peers(graphs):
    return [as_networkx(graph) for graph in graphs if len(graph)]


def test_every_measure_has_an_oracle():
    assert MEASURES.keys() == {*ORACLES, "modularity"}


@pytest.mark.parametrize("name", ORACLES)
def test_a_measure_equals_its_oracle(name, graphs, measured, peers):
    by_word, by_graph = (table.reindex(columns=MEASURES[name].columns).to_numpy(float) for table in measured)
    wanted = [expected(name, g).reshape(-1, by_graph.shape[1]) for g in peers]
    if MEASURES[name].of == "word":
        np.testing.assert_allclose(by_word, np.concatenate(wanted), atol=1e-7)
    with warnings.catch_warnings(action="ignore"):
        means = [np.nanmean(own, axis=0) for own in wanted]
    np.testing.assert_allclose(by_graph[[len(graph) > 0 for graph in graphs]], means, atol=1e-7)


def test_modularity_is_that_of_the_communities(connection, graphs, measured):
    for graph, modularity in zip(graphs[4:], measured[1]["modularity"][4:], strict=True):
        (scores,) = scores_of(connection, [graph], ["community"], Settings())
        g = nx.Graph()
        g.add_nodes_from(range(len(graph)))
        for a, b, own in as_networkx(graph).edges(data=True):
            g.add_edge(a, b, weight=own["weight"] + graph.weighted * g.get_edge_data(a, b, {"weight": 0})["weight"])
        parts = nx.utils.groups(dict(enumerate(scores["community"]))).values()
        assert modularity == pytest.approx(nx.community.modularity(g, parts))


def test_a_graph_without_words_has_no_values(graphs, measured):
    row = measured[1].iloc[list(map(len, graphs)).index(0)]
    assert row.dropna().to_dict() == {"vertices": 0, "edges": 0}


def test_a_text_measures_the_same_alone_and_in_small_blocks(connection, graphs, measured, monkeypatch):
    monkeypatch.setattr(network, "CELLS_A_BLOCK", 300)
    for index in (0, 5, len(graphs) - 1):
        alone = tables.graph_table(connection, [graphs[index]], chosen("all", words=False), Settings())
        np.testing.assert_allclose(alone.iloc[0], measured[1].iloc[index], atol=1e-7)


def test_a_sample_estimates_the_exact_values(connection, addresses):
    graph = GraphModel().derive(graphs_of([addresses("Obama")[0][:12000]], "en"))
    wanted = chosen("betweenness,load,accessibility", words=True)
    exact, sampled, again = (tables.word_table(connection, [graph], wanted, Settings(0, n)) for n in (None, 150, 150))
    assert sampled.equals(again)
    assert not sampled["betweenness"].equals(exact["betweenness"])
    central = exact["betweenness"].nlargest(5).index
    np.testing.assert_allclose(sampled.iloc[central, :2], exact.iloc[central, :2], rtol=0.25)
    assert sampled["accessibility_2"].count() == 150
    np.testing.assert_allclose(
        sampled["accessibility_2"].dropna(), exact["accessibility_2"][sampled["accessibility_2"].notna()]
    )
