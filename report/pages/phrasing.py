"""Numbers and lists in a report's sentences."""

from typing import Any

import pandas as pd

from ...analytics.scoring import SURE
from ...database.wording import counted, some


def percent(share: float) -> str:
    """Rounding must not make a certainty."""
    return "over 99%" if 0.99 < share < 1 else "under 1%" if 0 < share < 0.01 else f"{share:.0%}"


def document(name: str) -> str:
    return f"Text {name}" if name.isdecimal() else name


def tallied(values: "pd.Series[Any]", form: str = "{count:,} {name}") -> str:
    return some([form.format(name=name, count=count) for name, count in values.value_counts().items()], 4)


def confidence(probabilities: "pd.Series[float]") -> str:
    return (
        f"{(probabilities >= SURE).sum():,} of {counted(len(probabilities), 'answer')} reach a probability of 90%. "
        f"By their probabilities, about {percent(probabilities.mean())} of them all are right."
    )


def doubts(table: pd.DataFrame) -> list[str]:
    noted = table["note"][table["note"] != ""]
    if len(table) == 1:
        return [f"Note: {note}." for note in noted]
    kinds = noted.str.split("; ").explode().str.replace(r"(?<=point to ).*", "someone else", regex=True)
    return [f"Notes, with the answers that have each: {tallied(kinds, '{name} ({count:,})')}."] if len(noted) else []
