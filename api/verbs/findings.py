"""What every analysis shares: its workspace, its report, and the storing of its answers."""

import inspect
import json
import logging
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, cast

import pandas as pd

from ..cypher import answers
from ..database.errors import WordweftError
from ..database.wording import counted, machine
from ..report.html import Page, Run, as_html
from .options import check_files, flags
from .selection import Selection, conditions
from .workspace import Workspace, workspace

log = logging.getLogger(__name__)

Given = ParamSpec("Given")
ARGUMENTS = ("task", "known", "unknown", "train", "source", "test", "other")
MOST_NOTICES = 1000


@dataclass(frozen=True)
class Finding:
    """`write` stores the rows of `stored`, or else of the `table`, as answers about a selection.

    Each is named by its column `answer`, and belongs to the document in the column `owner`, or else to the corpus.
    Without an `answer`, the verb has stored them itself.
    """

    table: pd.DataFrame
    page: Callable[[], Page]
    about: Selection
    answer: str | None
    owner: str | None = "document"
    stored: pd.DataFrame | None = None


def analysis(
    allowed: type,
) -> Callable[[Callable[Concatenate[Workspace, Given], Finding]], Callable[Given, pd.DataFrame]]:
    """Make a public verb, which takes the `allowed` options, of a function from a workspace to a finding."""

    def decorate(verb: Callable[Concatenate[Workspace, Given], Finding]) -> Callable[Given, pd.DataFrame]:
        _, *parameters = inspect.signature(verb).parameters.values()
        signature = inspect.Signature(parameters, return_annotation=pd.DataFrame)

        @wraps(verb)
        def run(*arguments: Given.args, **keywords: Given.kwargs) -> pd.DataFrame:
            given = signature.bind(*arguments, **keywords).arguments
            options = given.pop("options", {})
            _check_report(report := options.get("report"))
            with workspace(options, allowed) as space, _notices() as notices:
                finding = verb(space, *arguments, **keywords)
                if report:
                    changed = {
                        name: own
                        for name, own in given.items()
                        if repr(own) != repr(signature.parameters[name].default)
                    }
                    facts = Run(_command(verb.__name__, changed | options), _sources(space), notices())
                    Path(report).write_text(as_html(finding.page(), finding.table, facts), encoding="utf-8")
                    log.info("Wrote the report %s. It quotes the texts.", report)
                if options.get("write") and finding.answer:
                    _write(verb.__name__, finding, finding.answer)
            return finding.table

        cast(Any, run).__signature__ = signature
        return run

    return decorate


def places_of(selection: Selection) -> dict[str, str]:
    """Each document's key by its name, for a selection that answers can be stored with."""
    if selection.corpus.owner:
        raise WordweftError("A DataFrame is not kept, so neither are its answers. First store(frame, corpus='NAME').")
    name, times = Counter(selection.names).most_common(1)[0] if selection.documents else ("", 0)
    if times > 1:
        raise WordweftError(f"Answers are stored by name, and {times} documents are called {name!r}. Give each its id.")
    return dict(zip(selection.names, selection.keys(), strict=True))


def _write(task: str, finding: Finding, answer: str) -> None:
    table, places = finding.table if finding.stored is None else finding.stored, places_of(finding.about)
    rows = [
        answers.Answer(places.get(row.get(finding.owner)), "none of them" if name is None else str(name), row)
        for row in json.loads(table.to_json(orient="records", double_precision=15))
        for name in [row.pop(answer)]
    ]
    answers.write(finding.about.connection, finding.about.corpus.name, task, rows)
    log.info("Stored %s. `wordweft browse %s` shows them.", counted(len(rows), "answer"), finding.about.title)


def _check_report(path: Any) -> None:
    check_files(path)
    if path and Path(path).suffix.lower() not in (".html", ".htm"):
        raise WordweftError(f"The name of a report ends in .html, unlike {path}.")


@contextmanager
def _notices() -> Iterator[Callable[[], list[str]]]:
    """The warnings of a run, which its report must not lose."""
    kept, logger = BufferingHandler(MOST_NOTICES), logging.getLogger("wordweft")
    kept.setLevel(logging.WARNING)
    # Python prints a warning by itself only while no handler at all is set.
    handlers = [kept, *([] if logger.hasHandlers() or not logging.lastResort else [logging.lastResort])]
    for handler in handlers:
        logger.addHandler(handler)
    try:
        yield lambda: [record.getMessage() for record in kept.buffer if record.name != machine.name]
    finally:
        for handler in handlers:
            logger.removeHandler(handler)


def _command(verb: str, given: Mapping[str, Any]) -> str:
    typed = {name: "DATAFRAME" if isinstance(own, pd.DataFrame) else own for name, own in given.items()}
    where = [
        f"{column}={value}" for column, own in conditions(typed.pop("where", None)).items() for value in sorted(own)
    ]
    words = [str(typed[name]) for name in typed if name in ARGUMENTS and typed[name] is not None]
    words += [word for name, own in typed.items() if name not in ARGUMENTS for word in flags(name, own)]
    return shlex.join(["wordweft", verb, *words, *(word for own in where for word in ("--where", own))])


def _sources(space: Workspace) -> pd.DataFrame:
    rows = [
        (own.title, len(own.documents), sum(d.tokens for d in own.documents), own.annotators(), own.digest()[:16])
        for own in space.selected
    ]
    return pd.DataFrame(rows, columns=["source", "texts", "tokens", "tagged by", "digest"])
