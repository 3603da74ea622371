"""The keyword arguments that verbs share."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from ..database.errors import WordweftError

File = str | os.PathLike[str]


class Reading(TypedDict, total=False):
    """How sources are read, and into which Neo4j."""

    text_column: str | None
    label_column: str | None
    encoding: str | None
    language: str | None
    uri: str | None


class Selecting(Reading, total=False):
    """`where` keeps the documents whose columns have these values: `{"year": 1790}` or `["year=1790"]`.

    `temporary` uses a database of its own, which is deleted afterwards.
    """

    where: Mapping[str, object] | Sequence[str] | None
    seed: int
    temporary: bool


class Analysis(Selecting, total=False):
    """`report` names an HTML file to write. `write` stores the answers in the graph, for Browser and Bloom."""

    report: str | os.PathLike[str] | None
    write: bool


class Graphing(Selecting, total=False):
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


class Measuring(Graphing, Analysis, total=False):
    """What the analyses of graphs take."""


class Controls(TypedDict, total=False):
    """The settings of particular methods. A word list, word classes or a lexicon can be a file."""

    open_set: bool
    mfw: int | str | None
    culling: float | None
    ngrams: int | None
    characters: bool
    samples: int | None
    word_list: Sequence[str] | os.PathLike[str] | None
    word_classes: Mapping[str, Sequence[str]] | str | os.PathLike[str] | None
    encoder: str | None
    lexicon: Mapping[str, float] | str | os.PathLike[str] | None
    budget: float | None


class Learning(Analysis, Controls, total=False):
    """What the verbs that have methods take."""


class Evaluating(Measuring, Controls, total=False):
    """What the evaluated tasks take."""


def listed(typed: str | Sequence[str] | None) -> list[str]:
    """Names that were given in a list, or with commas."""
    names = ",".join([typed] if isinstance(typed, str) else typed or ()).split(",")
    return [name.strip() for name in names if name.strip()]


def flags(name: str, value: object) -> list[str]:
    """A keyword argument as it is typed on the command line."""
    option = name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [f"--{option}"] if value else [f"--no-{option}"] if value is False and name == "stop_words" else []
    return [f"--{option}", ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)]


def check_files(*paths: str | os.PathLike[str] | None) -> None:
    """Whether files can be written is asked before the work, not after it."""
    for path in map(Path, filter(None, paths)):
        if not path.absolute().parent.is_dir():
            raise WordweftError(f"Cannot write {path}: there is no folder {path.parent}.")


def one_of(typed: str, choices: Collection[str], kind: str) -> str:
    if typed.lower() not in choices:
        raise WordweftError(f"There is no {kind} {typed!r}. There are: {', '.join(choices)}.")
    return typed.lower()


def at_least_one(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise WordweftError(f"--{name.replace('_', '-')} takes a number of 1 or more.")
