"""Word graphs for other tools: networkx, py2neo, and files for Gephi."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import networkx as nx
import pandas as pd

from ..cypher.wordgraph import WordGraph
from ..database.errors import WordweftError
from .tables import as_csv

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_networkx(graph: WordGraph) -> "nx.Graph[str]":
    """Edges have a `type` and a `count`, and a `weight` only if the graph is weighted, since networkx heeds it."""
    labelled = graph.kinds[0].type != "NEAR"
    network: nx.Graph[str] = nx.MultiDiGraph() if labelled else nx.DiGraph() if graph.directed else nx.Graph()
    names = graph.names()
    network.add_nodes_from(zip(names, _vertices(graph), strict=True))
    network.add_edges_from((names[source], names[target], own) for source, target, own in _edges(graph, graph.weighted))
    return network


def to_subgraph(network: "nx.Graph[str]") -> Any:
    """A graph from `read_graphs` as a py2neo Subgraph. py2neo holds one edge of a type between two words."""
    try:
        from py2neo import Node, Relationship, Subgraph
    except ImportError as error:
        raise WordweftError("This needs py2neo: pip install 'wordweft[py2neo]'") from error
    nodes = {name: Node("Word", name=name, **own) for name, own in network.nodes(data=True)}
    edges: dict[tuple[str, str, str], Any] = {}
    for source, target, own in sorted(network.edges(data=True), key=lambda edge: -edge[2]["count"]):
        labels = {name: value for name, value in own.items() if name not in ("type", "weight")}
        edge = Relationship(nodes[source], own["type"], nodes[target], **{**labels, "count": 0})
        edges.setdefault((source, own["type"], target), edge)["count"] += own["count"]
    return Subgraph(nodes.values(), edges.values())


def _vertices(graph: WordGraph) -> Iterator[dict[str, Any]]:
    for index, count in enumerate(graph.counts().tolist()):
        yield {"word": graph.words[index], "count": count} | ({"pos": graph.pos[index]} if graph.pos else {})


def _edges(graph: WordGraph, weighted: bool) -> Iterator[tuple[int, int, dict[str, Any]]]:
    for source, target, label, count in zip(*(column.tolist() for column in graph.edges), strict=True):
        kind = graph.kinds[label]
        yield (
            source,
            target,
            {"type": kind.type, "count": count, **dict(kind.labels)} | ({"weight": count} if weighted else {}),
        )


def _side_by_side(graphs: list[tuple[str, WordGraph]]) -> "nx.Graph[int]":
    """The graphs as one with numbered vertices. Gephi takes an edge's `type` for its direction, so that is `kind`."""
    network: nx.Graph[int] = nx.MultiDiGraph() if graphs[0][1].directed else nx.MultiGraph()
    for name, graph in graphs:
        first = len(network)
        for index, own in enumerate(_vertices(graph), first):
            network.add_node(
                index, label=NOT_XML.sub("\ufffd", own.pop("word")), graph=NOT_XML.sub("\ufffd", name), **own
            )
        for number, (source, target, own) in enumerate(_edges(graph, weighted=True), network.number_of_edges()):
            own["kind"] = own.pop("type")
            network.add_edge(first + source, first + target, key=number, **own)
    return network


def _as_xml(write: Callable[..., None]) -> Callable[[list[tuple[str, WordGraph]]], str]:
    def written(graphs: list[tuple[str, WordGraph]]) -> str:
        file = io.BytesIO()
        write(_side_by_side(graphs), file)
        return file.getvalue().decode()

    return written


def _as_edge_list(graphs: list[tuple[str, WordGraph]]) -> str:
    rows = []
    for name, graph in graphs:
        names, direction = graph.names(), "Directed" if graph.directed else "Undirected"
        for source, target, own in _edges(graph, weighted=False):
            gephi = {"Source": names[source], "Target": names[target], "Type": direction, "Weight": own.pop("count")}
            rows.append({**gephi, "graph": name, "kind": own.pop("type"), **own})
    return as_csv(pd.DataFrame(rows, columns=None if rows else ["Source", "Target", "Type", "Weight"]).convert_dtypes())


EXPORTS: Mapping[str, Callable[[list[tuple[str, WordGraph]]], str]] = {
    "graphml": _as_xml(nx.write_graphml),
    "gexf": _as_xml(nx.write_gexf),
    "csv": _as_edge_list,
}
