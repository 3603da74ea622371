"""All that is live in a store, as a stream of parts from which another store is filled.

A part has `texts`, `nodes` or `edges`. Terms are in none, since their text's lists give them again.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ..database.connection import Connection
from ..database.errors import WordweftError
from . import corpora, documents, texts
from .batches import batches
from .queries import query

Part = dict[str, list[Any]]
ROWS_A_PART = 10_000
NODES_A_READ = 500


def read(connection: Connection, *, others: bool) -> Iterator[Part]:
    """`others` adds the nodes that are not wordweft's."""
    before = _state(connection)
    listed = connection.run(query("snapshot_texts"))
    for batch in batches(listed, lambda row: row["tokens"] + 20, texts.TOKENS_A_TRANSACTION):
        yield {"texts": _nodes(connection, [row["id"] for row in batch])}
    nodes = [row["id"] for row in connection.run(query("snapshot_nodes"), others=others)]
    for ids in batches(nodes, lambda _: 1, ROWS_A_PART):
        yield {"nodes": _nodes(connection, ids)}
    kept = {*nodes, *(row["id"] for row in listed)}
    for ids in batches([*nodes, *(row["id"] for row in listed)], lambda _: 1, NODES_A_READ):
        edges = (list(row) for row in connection.run(query("snapshot_edges"), ids=ids) if row["target"] in kept)
        yield from ({"edges": part} for part in batches(edges, lambda _: 1, ROWS_A_PART))
    if _state(connection) != before:
        raise WordweftError("Another command changed the database while it was being copied. Run this one again.")


def write(connection: Connection, parts: Iterable[Part]) -> None:
    places: dict[str, str] = {}
    for part in parts:
        if stored := part.get("texts"):
            graphs = texts.as_graphs([[own[name] for name in texts.FIELDS] for _, _, own in stored])
            documents.write(connection, "", [], dict(zip((own["hash"] for _, _, own in stored), graphs, strict=True)))
            places.update(
                map(tuple, connection.run(query("snapshot_write_texts"), rows=[_bare(*row) for row in stored]))
            )
        if "nodes" in part:
            places.update(map(tuple, connection.run(query("snapshot_write_nodes"), rows=part["nodes"])))
        if "edges" in part:
            rows = [[places[source], kind, places[target], own] for source, kind, target, own in part["edges"]]
            connection.run(query("snapshot_write_edges"), rows=rows)


def clear(connection: Connection) -> None:
    """Delete all that is ours, also what an interrupted restore has left."""
    for corpus in corpora.find(connection):
        corpora.drop(connection, corpus.name)
    while connection.run(query("snapshot_clear"))[0]["deleted"]:
        pass
    texts.sweep(connection)


def has_annotated_terms(connection: Connection) -> bool:
    """Whether users have given terms something that a snapshot would lose."""
    return bool(connection.run(query("snapshot_annotated")))


def definitions(connection: Connection) -> list[str]:
    """The statements that make the store's constraints and indexes, other than ours."""
    return [row[0] for name in ("constraints", "indexes") for row in connection.run(query(f"snapshot_{name}"))]


def _nodes(connection: Connection, ids: list[str]) -> list[Any]:
    return [list(row) for row in connection.run(query("snapshot_read"), ids=ids)]


def _bare(identifier: str, labels: list[str], properties: dict[str, Any]) -> list[Any]:
    return [identifier, labels, {name: value for name, value in properties.items() if name not in texts.STORED}]


def _state(connection: Connection) -> list[Any]:
    return [list(row) for row in connection.run(query("snapshot_state"))]
