"""The graphs of a build in the store: words, their edges, and the documents that use them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from ..database.connection import Connection
from . import builds, documents
from .batches import batches
from .builds import Build
from .documents import Document
from .queries import query
from .wordgraph import Kind, WordGraph, grouped

# Nodes and edges.
WRITES_A_TRANSACTION = 20_000

# What a query takes for one graph or part of it, and how many writes that makes.
Row = tuple[dict[str, Any], int]


class Member(NamedTuple):
    """A graph, and the documents whose texts it was derived from."""

    name: str
    documents: Sequence[Document]
    graph: WordGraph


def write(connection: Connection, build: Build, members: Sequence[Member]) -> None:
    """Store a build whole, or not at all."""
    builds.begin(connection, build)
    try:
        for name, rows in (("graphs_write", _graph_rows), ("edges_write", _edge_rows), ("uses_write", _use_rows)):
            listed = tqdm(members, unit="graph", desc="Storing", disable=None, leave=False, delay=1)
            _run(
                connection,
                name,
                build,
                (row for index, member in enumerate(listed) for row in rows(build, index, member)),
            )
    except BaseException:
        builds.discard(connection, build)
        raise
    builds.finish(connection, build)


def annotate_graphs(connection: Connection, build: Build, values: Mapping[int, Mapping[str, Any]]) -> None:
    """Set properties of the graphs at these places in a build."""
    rows = (({"key": _key(build, index), "properties": own}, len(own)) for index, own in values.items())
    _run(connection, "graphs_annotate", build, rows)


def annotate_words(connection: Connection, build: Build, values: Mapping[int, Sequence[Mapping[str, Any]]]) -> None:
    """Set properties of each word of the graphs at these places in a build."""
    rows = (({"key": _key(build, index), "properties": own}, len(own)) for index, own in values.items())
    _run(connection, "words_annotate", build, rows)


def predicted(connection: Connection, build: Build) -> dict[int, list[tuple[int, int, Kind]]]:
    """The predicted edges of each graph that has any."""
    found: dict[int, list[tuple[int, int, Kind]]] = {}
    for index, source, target, kind, *labels in connection.run(query("edges_predicted"), id=build.id):
        labelled = tuple(zip(("method", "round", "score"), labels, strict=True))
        found.setdefault(index, []).append((source, target, Kind(kind, labelled)))
    return found


def _run(connection: Connection, name: str, build: Build, rows: Iterable[Row]) -> None:
    for batch in batches(rows, lambda row: row[1] + 1, WRITES_A_TRANSACTION):
        connection.run(query(name), id=build.id, rows=[row for row, _ in batch])


def _key(build: Build, index: int) -> str:
    return f"{build.id}/{index}"


def _graph_rows(build: Build, index: int, member: Member) -> Iterator[Row]:
    graph = member.graph
    properties = {"key": _key(build, index), "index": index, "name": member.name, "directed": graph.directed}
    sizes = {"vertices": len(graph), "edges": len(graph.links().source), "documents": len(member.documents)}
    row = {"properties": properties | sizes, "words": graph.words, "pos": graph.pos, "counts": graph.counts().tolist()}
    yield row, 2 * len(graph)


def _edge_rows(build: Build, index: int, member: Member) -> Iterator[Row]:
    edges = member.graph.edges
    for start in range(0, len(edges.source), WRITES_A_TRANSACTION):
        source, target, label, times = (column[start : start + WRITES_A_TRANSACTION] for column in edges)
        used, own = np.unique(label, return_inverse=True)
        kinds = [(kind, dict(labels)) for kind, labels in map(member.graph.kinds.__getitem__, used)]
        listed = np.column_stack([source, target, own, times]).tolist()
        yield {"key": _key(build, index), "edges": listed, "kinds": kinds}, len(listed)


def _use_rows(build: Build, index: int, member: Member) -> Iterator[Row]:
    word, text, _, times = member.graph.uses()
    uses = grouped(text, np.column_stack([word, times]), len(member.documents))
    keyed = zip((documents.key(build.corpus, document) for document in member.documents), uses, strict=True)
    for batch in batches(keyed, lambda use: len(use[1]) + 1, WRITES_A_TRANSACTION):
        yield {"key": _key(build, index), "uses": batch}, sum(len(own) + 1 for _, own in batch)
