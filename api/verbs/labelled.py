"""What the verbs about classes share: labelled texts, groups and periods, and sources read a part at a time."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
from pandas.tseries.api import guess_datetime_format
from tqdm import tqdm

from ..analytics.labelling.classifier import GraphClassifier
from ..analytics.labelling.members import described
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.wording import counted, some
from .options import one_of
from .selection import Selection

log = logging.getLogger(__name__)

LABEL_COLUMNS = ("label", "author")
PERIODS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "quarter": "%Y-Q", "year": "%Y"}
TEXTS_A_PART = 5000
NO_GROUP = "(blank)"


def labelled(selection: Selection) -> tuple[Selection, list[str]]:
    selection, labels = selection.labelled(*LABEL_COLUMNS)
    selection.announce(labels)
    if 2 * len(set(labels)) > len(labels) > 10:
        raise WordweftError(
            f"{selection.title} has {len(set(labels)):,} labels for {len(labels):,} texts, which cannot be classes.\n"
            "Name the column that has them with --label-column."
        )
    return selection, labels


def known_and_asked(selections: list[Selection]) -> list[Selection]:
    """Two sources as they are, or one table's rows with and without a label."""
    if len(selections) > 1:
        return selections
    labels = selections[0].labels(*LABEL_COLUMNS)
    return [selections[0].keep(labels) if any(labels) else selections[0], selections[0].keep(not own for own in labels)]


def classifier(method: Any, metric: str | None, options: Mapping[str, Any]) -> GraphClassifier:
    model = method if isinstance(method, GraphClassifier) else GraphClassifier([method], seed=options.get("seed", 0))
    model.metric = (metric or model.metric).lower()
    return model


def check_model(model: GraphClassifier, asked: Selection) -> None:
    log.info("The model stacks %s.", described(model.members_))
    if asked.documents and asked.language != model.language_:
        raise WordweftError(
            f"The labels were learnt in {model.language_}, but {asked.title} is in {asked.language}.\n"
            f"Label some of its texts or, if that is not its language, give --language {model.language_}."
        )


def in_parts(selection: Selection) -> Iterator[tuple[slice, list[TextGraph]]]:
    """The graphs of a few thousand documents at a time, so that memory stays flat."""
    with tqdm(total=len(selection.documents), unit=" texts", leave=False, disable=None, delay=2) as progress:
        for start in range(0, len(selection.documents), TEXTS_A_PART):
            part = slice(start, start + TEXTS_A_PART)
            yield part, (graphs := replace(selection, documents=selection.documents[part]).graphs())
            progress.update(len(graphs))


def with_columns(answers: pd.DataFrame, selection: Selection, texts: list[str]) -> pd.DataFrame:
    """The answers, then the documents' own columns. One that an answer's column would hide is called `given_...`."""
    own = pd.DataFrame([document.columns for document in selection.documents]).assign(text=texts)
    return pd.concat([answers, own.rename(columns=lambda name: f"given_{name}" if name in answers else name)], axis=1)


def groups_of(selection: Selection, by: str, period: str | None) -> list[str]:
    values = selection.required_column(by)
    if blank := values.count(None):
        log.warning("%s of %s with no %s: grouped as %s.", counted(blank, "text"), selection.title, by, NO_GROUP)
    if period:
        distinct, spelling = sorted(set(filter(None, values))), PERIODS[one_of(period, PERIODS, "period")]
        dates = _dates(distinct, f"{selection.title}, column {by}")
        names = [date.strftime(spelling) + (str(date.quarter) if spelling.endswith("Q") else "") for date in dates]
        values = list(map(dict(zip(distinct, names, strict=True)).get, values))  # type: ignore[arg-type]
    return [value or NO_GROUP for value in values]


def _dates(values: list[str], where: str) -> pd.DatetimeIndex:
    """All in one format, which must be the only one that fits. Times with a zone are taken in UTC."""
    with warnings.catch_warnings(action="ignore"):
        guessed = {guess_datetime_format(values[0], dayfirst=first) for first in (False, True)}
    # No one writes the day between the year and the month.
    formats = ["ISO8601", *(own for own in guessed if own and not own.startswith("%Y") and "%y" not in own)]
    if values[0][:4].isdigit():
        formats += [own for own in guessed if own and own.find("%m") < own.find("%d")]
    readings = [pd.to_datetime(values, format=own, errors="coerce", utc=True) for own in formats]
    whole = [dates for dates in readings if dates.notna().all()]
    if not whole:
        unread = min((pd.Index(values)[dates.isna()] for dates in readings), key=len)
        raise WordweftError(f"{where}: cannot read {some(list(unread), 3)} as dates. Write them like 2024-02-01.")
    if not all(dates.equals(whole[0]) for dates in whole):
        raise WordweftError(f"{where}: {values[0]} can be read day first or month first. Write dates like 2024-02-01.")
    return whole[0]
