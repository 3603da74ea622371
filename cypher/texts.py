"""Texts in the store. Each is keyed by its content and its annotator, and owns its terms."""

import hashlib
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain
from typing import Any, Protocol

import numpy as np

from ..database.connection import Connection
from ..database.errors import WordweftError
from . import jobs
from .batches import batches
from .queries import query
from .textgraph import Integers, TextGraph, cut_like

TOKENS_A_TRANSACTION = 20_000
TOKENS_A_READ = 100_000
# What a text costs to read besides its tokens.
TEXT_TOKENS = 50
ARRAYS = [field.name for field in fields(TextGraph) if field.type == Integers]
FIELDS = [field.name for field in fields(TextGraph)]
STORED = {"tokens", *FIELDS}


class Entry(Protocol):
    """What a document knows of its text."""

    @property
    def hash(self) -> str: ...

    @property
    def tokens(self) -> int: ...


def text_hash(text: str, annotator: str) -> str:
    return hashlib.sha256(f"{annotator}\n{text}".encode()).hexdigest()[:32]


def present(connection: Connection, hashes: Iterable[str]) -> set[str]:
    """Those of the hashes whose text is stored."""
    return {row["hash"] for row in connection.run(query("texts_present"), hashes=list(hashes))}


def size(text: Entry) -> int:
    """The work of reading it, in tokens."""
    return text.tokens + TEXT_TOKENS


def read(connection: Connection, texts: Sequence[Entry]) -> list[TextGraph]:
    """The graph of each of these texts, in order."""

    def part(job: Connection, batch: list[str]) -> dict[str, TextGraph]:
        found, rows = job.run(query("texts_read"), hashes=batch, fields=FIELDS)[0]
        return dict(zip(found, as_graphs(rows), strict=True))

    sizes = {text.hash: size(text) for text in texts}
    listed = list(batches(sizes, sizes.__getitem__, TOKENS_A_READ))
    # In a job of its own, the server packs one batch while Python unpacks another.
    parts = (
        [part(connection, own) for own in listed]
        if connection.job or len(listed) < 2
        else jobs.each(connection, part, listed)
    )
    graphs = {key: graph for own in parts for key, graph in own.items()}
    if graphs.keys() != sizes.keys():
        raise WordweftError("Another command changed the corpus while it was being read. Run this one again.")
    return [graphs[text.hash] for text in texts]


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


def as_graphs(rows: Sequence[Sequence[Any]]) -> list[TextGraph]:
    """Each row has the stored values of FIELDS."""
    columns: dict[str, Any] = {name: [row[at] for row in rows] for at, name in enumerate(FIELDS)}
    for name in ARRAYS:
        numbers = np.fromiter(chain.from_iterable(columns[name]), np.int32)
        columns[name] = cut_like(numbers, columns[name])
    # A corpus repeats the same few thousand strings millions of times.
    for name in ("names", "pos", "tags"):
        columns[name] = [list(map(sys.intern, own)) for own in columns[name]]
    return list(map(TextGraph, *columns.values()))
