"""Counts, lists and times in notices."""

import logging
from collections.abc import Sequence

# For notices about this machine and not about the texts, which reports leave out.
machine = logging.getLogger("wordweft.machine")

# Work that would take longer is not begun without a word.
PATIENCE_SECONDS = 180


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return f"about {counted(round(seconds / size), unit)}"
    return "a minute or less"


def some(names: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
