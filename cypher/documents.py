"""Documents in the store: a place in a source, the user's columns, and the text found there."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..database.connection import Connection
from . import texts
from .batches import batches
from .queries import query
from .textgraph import CHUNK_TAGS, IOB_TAGS, TextGraph

OURS = ("name", "source", "file", "row", "stamp")
ESCAPE = "column_"
DOCUMENTS_A_DELETE = 2_000


@dataclass(frozen=True, slots=True)
class Document:
    """`stamp` changes whenever the document would be stored differently; `hash` is that of its text."""

    name: str
    source: str
    file: str
    row: int
    stamp: str
    columns: Mapping[str, str]
    hash: str
    language: str
    annotator: str
    tokens: int = 0


def write(connection: Connection, corpus: str, documents: Sequence[Document], graphs: Mapping[str, TextGraph]) -> int:
    """Store documents, and the graphs that are new, in one transaction. Returns how many found their text."""
    # Writers that meet on equal texts take their locks in one order.
    linked: int = connection.run(
        query("documents_write"),
        corpus=corpus,
        texts=[texts.as_row(digest, graphs[digest]) for digest in sorted(graphs)],
        documents=[_as_row(corpus, document) for document in sorted(documents, key=lambda d: d.hash)],
        iob=IOB_TAGS,
        chunk_tags=CHUNK_TAGS,
    )[0]["linked"]
    return linked


def read(connection: Connection, corpus: str, source: str | None = None, name: str | None = None) -> list[Document]:
    """The documents of a corpus, or those of them that came from one source or have one name."""
    rows = connection.run(query("documents_read"), corpus=corpus, source=source, name=name)
    return [_document(*row) for row in rows]


def delete(connection: Connection, corpus: str, documents: Iterable[Document]) -> None:
    """Delete documents, and the texts that no other document reads."""
    for batch in batches(documents, lambda _: 1, DOCUMENTS_A_DELETE):
        connection.run(query("documents_delete"), keys=[key(corpus, document) for document in batch])
    texts.sweep(connection)


def key(corpus: str, document: Document) -> str:
    return key_of(corpus, document.source, document.file, document.row)


def key_of(*parts: str | int) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _as_row(corpus: str, document: Document) -> dict[str, Any]:
    columns = {
        ESCAPE + name if name in (*OURS, "key") or name.startswith(ESCAPE) else name: value
        for name, value in document.columns.items()
    }
    ours = {name: getattr(document, name) for name in OURS}
    return {"hash": document.hash, "properties": {**columns, **ours, "key": key(corpus, document)}}


def _document(stored: dict[str, Any], digest: str, language: str, annotator: str, tokens: int) -> Document:
    del stored["key"]
    ours = {name: stored.pop(name) for name in OURS}
    columns = {name.removeprefix(ESCAPE): value for name, value in sorted(stored.items())}
    return Document(**ours, columns=columns, hash=digest, language=language, annotator=annotator, tokens=tokens)
