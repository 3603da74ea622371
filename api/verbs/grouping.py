"""Documents grouped by a column, or by the periods of a column of dates."""

import logging
import warnings

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from ..database.errors import WordweftError
from ..database.wording import counted, some
from .options import one_of
from .selection import AUTHOR_OR_LABEL, Selection

log = logging.getLogger(__name__)

PERIODS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "quarter": "%Y-Q", "year": "%Y"}
NO_GROUP = "(blank)"


def check_period(by: str | None, period: str | None) -> None:
    if period and not by:
        raise WordweftError("--period needs --by, with the column of dates.")


def groups_of(selection: Selection, by: str, period: str | None) -> list[str]:
    values = selection.column(*AUTHOR_OR_LABEL.get(by.casefold(), [by]))
    values = values if any(values) else selection.required_column(by)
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
