"""Corpora in the store."""

from dataclasses import asdict, dataclass
from typing import Any

from ..database import owners
from ..database.connection import Connection
from . import answers, builds, documents, texts
from .queries import query


@dataclass(frozen=True)
class Corpus:
    """One that the user named, the mirror of a `path`, or a scratch corpus that dies with its `owner`."""

    name: str
    path: str | None = None
    owner: str | None = None
    label_column: str | None = None


def merge(connection: Connection, corpus: Corpus) -> None:
    properties = {name: value for name, value in asdict(corpus).items() if value is not None}
    connection.run(query("corpus_merge"), name=corpus.name, properties=properties)


def find(connection: Connection, name: str | None = None) -> list[Corpus]:
    """The corpus of this name if there is one, or without a name all of them."""
    return [
        Corpus(*map(stored.get, Corpus.__dataclass_fields__))
        for (stored,) in connection.run(query("corpus_find"), name=name)
    ]


def sizes(connection: Connection) -> list[dict[str, Any]]:
    return [row.data() for row in connection.run(query("corpus_list"))]


def language(connection: Connection, name: str) -> str | None:
    """The commonest in a sample of a corpus's texts."""
    return next((row["language"] for row in connection.run(query("corpus_language"), name=name)), None)


def drop(connection: Connection, name: str) -> None:
    """Delete a corpus, its documents and graphs, and the texts that no other corpus reads."""
    while find(connection, name):
        builds.discard_all(connection, name)
        answers.discard(connection, name)
        documents.delete(connection, name, documents.read(connection, name))
        connection.run(query("corpus_delete"), name=name)


def sweep(connection: Connection) -> None:
    """Delete what killed commands left behind."""
    for corpus in find(connection):
        if corpus.owner and owners.is_gone(corpus.owner):
            drop(connection, corpus.name)
    texts.sweep(connection)
    builds.sweep(connection)
