"""What readers take and give."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..database.errors import WordweftError

MAX_CHARACTERS = 20_000_000
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    encoding: str | None = None
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """A document as it was read: `file` is relative to the source, and `row` is 0 for a whole file."""

    name: str
    file: str
    row: int
    text: str
    columns: Mapping[str, str]
    # What an export knows of its documents and their corpus.
    language: str | None = None
    label_column: str | None = None


def clean(text: str, where: str = "A text") -> str:
    """The text as it is stored: accents composed, one kind of line end, no blank margin."""
    if len(text) > MAX_CHARACTERS:
        raise WordweftError(f"{where} has more than {MAX_CHARACTERS:,} characters. Split it into parts.")
    lines = UNSTORABLE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", lines).lstrip("\ufeff").strip()


def find_column(columns: Iterable[str], *wanted: str) -> str | None:
    """The column that goes by the first of the wanted names that any does, whatever its case."""
    spelled = list(columns)
    for name in wanted:
        alike = [column for column in spelled if column.casefold() == name.strip().casefold()]
        if alike:
            return name if name in alike else alike[0]
    return None
