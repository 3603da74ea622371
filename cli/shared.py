"""The options that commands share, declared once, and the printing of a command's result."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from ..verbs.options import check_files

if TYPE_CHECKING:
    import pandas as pd

Verb = Callable[..., "pd.DataFrame"]
Format = Literal["table", "csv", "json"]
SUFFIXES = {".csv": "csv", ".json": "json"}


def server(
    uri: Annotated[str | None, Option("--uri", metavar="URI", help="Use this Neo4j instead of the local one.")] = None,
) -> None:
    """Which database."""


def reading(
    text_column: Annotated[str | None, Option(metavar="COLUMN", help="A table's texts. Default: text.")] = None,
    label_column: Annotated[str | None, Option(metavar="COLUMN", help="The labels. Default: author or label.")] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="Such as en or es. Default: detected.")] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="For files that are not UTF-8, UTF-16 or Windows-1252.")
    ] = None,
) -> None:
    """How sources are read."""


def selecting(
    where: Annotated[
        list[str] | None, Option(metavar="COLUMN=VALUE", help="Only documents with this value. Can be repeated.")
    ] = None,
) -> None:
    """Which documents."""


def seeded(seed: Annotated[int, Option(min=0, metavar="N", help="Seed of whatever is random.")] = 0) -> None:
    """Repeatable runs."""


def modelling(
    graph: Annotated[str | None, Option(metavar="MODEL", help="cooccurrence (the default), star or enriched.")] = None,
    window: Annotated[int | None, Option(metavar="N", help="Join words within a run of N. Default: 2.")] = None,
    directed: Annotated[bool | None, Option("--directed", help="Edges lead from the earlier word.")] = None,
    weighted: Annotated[bool | None, Option("--weighted", help="Measures heed how often an edge occurs.")] = None,
    pos: Annotated[str | None, Option(metavar="TAGS", help="Only these parts of speech, such as noun,adj.")] = None,
    stop_words: Annotated[bool | None, Option(help="Keep stop words. Default: all models but star do.")] = None,
    stems: Annotated[bool | None, Option("--stems", help="Merge the words that have one stem.")] = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="A graph for each value, or for each `document`.")] = None,
    segment: Annotated[int | None, Option(metavar="N", help="A graph for each run of N words.")] = None,
) -> None:
    """Which word graphs."""


def controls(
    mfw: Annotated[
        str | None, Option(metavar="N", help="For Delta: most frequent words, or FROM:TO:STEP. Default: 500.")
    ] = None,
    culling: Annotated[float | None, Option(metavar="PERCENT", help="For Delta: only words in so many texts.")] = None,
    ngrams: Annotated[int | None, Option(metavar="N", help="For Delta: count runs of N words.")] = None,
    characters: Annotated[bool, Option("--characters", help="For Delta: count characters, not words.")] = False,
    samples: Annotated[int | None, Option(metavar="N", help="For Delta: cut known texts into N words.")] = None,
    word_list: Annotated[Path | None, Option(metavar="FILE", help="For Delta: count these, one to a line.")] = None,
    word_classes: Annotated[
        Path | None, Option(metavar="FILE", help="For decision-table: lines of NAME: WORDS.")
    ] = None,
) -> None:
    """The settings of particular methods."""


LexiconFile = Annotated[Path | None, Option(metavar="FILE", help="Your own words' polarities: a word and a number.")]


def members(
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="minilm, spacy, none, or a sentence-transformers model.")
    ] = None,
    lexicon: LexiconFile = None,
    budget: Annotated[float | None, Option(metavar="SECONDS", help="For evolved: its search. Default: 60.")] = None,
) -> None:
    """What a classifier stacks."""


def delta_tables(
    frequencies: Annotated[Path | None, Option(metavar="FILE", help="For Delta: write the frequencies as CSV.")] = None,
    distances: Annotated[Path | None, Option(metavar="FILE", help="For Delta: write the distances as CSV.")] = None,
) -> None:
    """What stylo's users export."""


def saving(
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the model, to use in place of its texts.")] = None,
) -> None:
    """Keeping what was learnt."""


def _printing(
    format: Annotated[
        Format | None, Option(metavar="NAME", help="table, csv or json. Default: as --output ends, or table.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", dir_okay=False, help="Write the result here.")
    ] = None,
) -> None:
    """Where the result goes."""


def publishing(
    report: Annotated[Path | None, Option(metavar="FILE", dir_okay=False, help="Write an HTML report.")] = None,
    write: Annotated[bool, Option("--write", help="Store the answers in the graph, for Browser and Bloom.")] = False,
) -> None:
    """Where else the result goes."""


def confidential(
    temporary: Annotated[bool, Option("--temporary", help="Use a database that is deleted afterwards.")] = False,
) -> None:
    """Leaving nothing on disk."""


SELECTING = (selecting, reading, seeded, confidential, server)
ANALYSIS = (publishing, *SELECTING)
GRAPHING = (modelling, *SELECTING)
MEASURING = (modelling, *ANALYSIS)

GraphSource = Annotated[str, Argument(help="A file, a folder, a table, a corpus or a stored graph.")]
Method = Annotated[str | None, Option(metavar="NAME", help="One of the manual's methods. Default: graph.")]
Metric = Annotated[str | None, Option(metavar="NAME", help="Label for macro-f1 (the default), accuracy or f1-pn.")]
Period = Annotated[str | None, Option(metavar="UNIT", help="With dates in --by: day, week, month, quarter or year.")]
OpenSet = Annotated[bool, Option("--open-set", help="The author may be none of the candidates.")]
Clusters = Annotated[int | None, Option(metavar="N", help="How many clusters. Default: as many as fit best.")]
Topics = Annotated[int | None, Option(metavar="N", help="How many topics. Default: as many as are found.")]
Traits = Annotated[str | None, Option(metavar="COLUMNS", help="Such as gender,age. Default: all that are labelled.")]
Exact = Annotated[bool, Option("--exact", help="Wait, however long it takes.")]
Write = Annotated[bool, Option("--write", help="Store the graphs with these values, for Browser and Bloom.")]


def prints_table(
    *groups: Callable[..., None], afterwards: Callable[["pd.DataFrame"], None] | None = None
) -> Callable[[Verb], Callable[..., None]]:
    """Make a command of a function that returns a DataFrame and takes these groups' options as `**options`."""

    def decorate(verb: Verb) -> Callable[..., None]:
        @wraps(verb)
        def command(*, format: str | None, output: Path | None, **arguments: Any) -> None:
            check_files(output)
            frame = verb(**arguments)
            _show(frame, format, output)
            if afterwards:
                sys.stdout.flush()
                afterwards(frame)

        return with_options(command, verb, _printing, *groups)

    return decorate


def with_options(command: Callable[..., None], *functions: Callable[..., object]) -> Callable[..., None]:
    """Show Typer the named parameters of these functions as the command's own."""
    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for function in functions
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind != parameter.VAR_KEYWORD
    ]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _show(frame: "pd.DataFrame", format: str | None, output: Path | None) -> None:
    from ..report.tables import FORMATS

    text = FORMATS[format or SUFFIXES.get(output.suffix.lower() if output else "", "table")](frame)
    if output:
        output.write_text(text, encoding="utf-8")
    else:
        sys.stdout.write(text)
