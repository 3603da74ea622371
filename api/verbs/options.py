"""The keyword arguments that verbs share."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypedDict

from ..database.errors import WordweftError


class Reading(TypedDict, total=False):
    """How sources are read, and into which Neo4j."""

    text_column: str | None
    label_column: str | None
    encoding: str | None
    language: str | None
    uri: str | None


class Analysis(Reading, total=False):
    """`where` keeps the documents whose columns have these values: `{"year": 1790}` or `["year=1790"]`."""

    where: Mapping[str, object] | Sequence[str] | None
    seed: int


class Graphing(Analysis, total=False):
    """The graph model, the column that texts are merged `by`, and the words in a `segment`."""

    graph: str | None
    window: int | None
    directed: bool | None
    weighted: bool | None
    pos: str | Sequence[str] | None
    stop_words: bool | None
    stems: bool | None
    by: str | None
    segment: int | None


def one_of(typed: str, choices: Collection[str], kind: str) -> str:
    if typed.lower() not in choices:
        raise WordweftError(f"There is no {kind} {typed!r}. There are: {', '.join(choices)}.")
    return typed.lower()


def at_least_one(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise WordweftError(f"--{name.replace('_', '-')} takes a number of 1 or more.")
