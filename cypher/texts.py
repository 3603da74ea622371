"""Texts in the store. Each is keyed by its content and its annotator, and owns its terms."""

import hashlib
import sys
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from ..database.connection import Connection
from ..database.errors import WordweftError
from . import jobs
from .batches import batches
from .queries import query
from .textgraph import Integers, TextGraph

TOKENS_A_TRANSACTION = 20_000
TEXTS_A_READ = 200
ARRAYS = [field.name for field in fields(TextGraph) if field.type == Integers]
FIELDS = [field.name for field in fields(TextGraph)]
STORED = {"tokens", *FIELDS}


def text_hash(text: str, annotator: str) -> str:
    return hashlib.sha256(f"{annotator}\n{text}".encode()).hexdigest()[:32]


def present(connection: Connection, hashes: Iterable[str]) -> set[str]:
    """Those of the hashes whose text is stored."""
    return {row["hash"] for row in connection.run(query("texts_present"), hashes=list(hashes))}


def read(connection: Connection, hashes: Sequence[str]) -> list[TextGraph]:
    """The graph of each of these texts, in order."""

    def part(job: Connection, batch: list[str]) -> dict[str, TextGraph]:
        return {stored["hash"]: as_graph(stored) for (stored,) in job.run(query("texts_read"), hashes=batch)}

    listed = list(batches(dict.fromkeys(hashes), lambda _: 1, TEXTS_A_READ))
    # In a job of its own, the server packs one batch while Python unpacks another.
    parts = (
        [part(connection, own) for own in listed]
        if connection.job or len(listed) < 2
        else jobs.each(connection, part, listed)
    )
    graphs = {key: graph for own in parts for key, graph in own.items()}
    if graphs.keys() != set(hashes):
        raise WordweftError("Another command changed the corpus while it was being read. Run this one again.")
    return [graphs[key] for key in hashes]


def sweep(connection: Connection) -> None:
    """Delete the texts that have lost their last reader."""
    unread = connection.run(query("texts_unread"))
    for batch in batches(unread, lambda row: row["tokens"], TOKENS_A_TRANSACTION):
        connection.run(query("texts_sweep"), hashes=[row["hash"] for row in batch])


def as_row(key: str, graph: TextGraph) -> dict[str, Any]:
    """A text as documents_write.cypher takes it."""
    lists = {name: getattr(graph, name).tolist() for name in ARRAYS}
    return {
        "hash": key,
        "properties": {**vars(graph), **lists, "tokens": len(graph.walk)},
        "counts": graph.counts().tolist(),
        "next": [column.tolist() for column in graph.next_edges()],
        "chunk": [column.tolist() for column in graph.chunk_edges()],
        "sentence": [column.tolist() for column in graph.sentence_edges()],
    }


def as_graph(stored: dict[str, Any]) -> TextGraph:
    arrays = {name: np.frombuffer(array("i", stored[name]), dtype=np.int32) for name in ARRAYS}
    # A corpus repeats the same few thousand strings millions of times.
    strings = {name: list(map(sys.intern, stored[name])) for name in ("names", "pos", "tags")}
    stored.update(arrays, **strings)
    return TextGraph(*map(stored.__getitem__, FIELDS))
