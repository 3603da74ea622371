"""Answers that analyses have stored with a corpus, for Browser and Bloom. They last until its texts change."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..database.connection import Connection
from .batches import batches
from .documents import key_of
from .queries import query

ROWS_A_TRANSACTION = 5000
SIMILAR = "similar"


class Answer(NamedTuple):
    """`document` is a key, or None for an answer about the corpus."""

    document: str | None
    name: str
    properties: Mapping[str, Any]


def write(connection: Connection, corpus: str, task: str, answers: Sequence[Answer]) -> None:
    """In place of the task's earlier answers."""
    _delete(connection, corpus, task)
    for batch in batches(answers, lambda _: 1, ROWS_A_TRANSACTION):
        rows = [{**answer._asdict(), "key": key_of(corpus, task, answer.name)} for answer in batch]
        connection.run(query("answers_write"), corpus=corpus, task=task, rows=rows)


def write_similar(connection: Connection, corpus: str, pairs: Sequence[tuple[str, str, float]]) -> None:
    """Each pair has two documents' keys and their similarity."""
    _delete(connection, corpus, SIMILAR)
    for batch in batches(pairs, lambda _: 1, ROWS_A_TRANSACTION):
        connection.run(query("similar_write"), pairs=batch)


def discard(connection: Connection, corpus: str) -> bool:
    """Delete all answers that rest on a corpus, and say whether there were any."""
    return _delete(connection, corpus, None)


def _delete(connection: Connection, corpus: str, task: str | None) -> bool:
    rounds = 0
    while connection.run(query("answers_delete"), corpus=corpus, task=task, most=ROWS_A_TRANSACTION)[0]["deleted"]:
        rounds += 1
    return rounds > 0
