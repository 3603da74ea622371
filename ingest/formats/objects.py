"""JSON and JSON Lines. Each object is a row, and the keys of objects within it are joined by dots."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...database.errors import WordweftError
from ..decoding import TABLE_BYTES, read_text
from ..files import File
from ..records import clean, find_column
from .table import Row, Table

MOST_NESTED = 50
SPACE = re.compile(r"[\s\ufeff]*")
# Numbers stay as they were typed.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def tables(file: File, encoding: str | None, wanted: Sequence[str]) -> list[Table]:
    content = read_text(file, encoding, TABLE_BYTES)

    def rows() -> Iterator[Row]:
        return filter(None, (cells_of(item, file.title) for item in _items(content, wanted, file)))

    header = next((list(row) for row in rows() if find_column(row, *wanted)), [])
    return [Table(file.title, header, ", ".join(next(rows(), {})), rows)]


def cells_of(item: Any, title: str) -> Row:
    """A value that is no object is the row's `text`."""
    flat = _flattened(item if isinstance(item, Mapping) else {"text": item}, title, "", 1)
    return {name: clean(cell, title) for name, cell in flat if cell.strip()}


def _flattened(item: Mapping[str, Any], title: str, prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > MOST_NESTED:
        raise WordweftError(f"{title} is nested more than {MOST_NESTED} deep.")
    for key, value in item.items():
        name = prefix + (clean(key) or "_")
        if isinstance(value, Mapping):
            yield from _flattened(value, title, f"{name}.", depth + 1)
        elif value is not None:
            yield name, "; ".join(map(_spelled, value)) if isinstance(value, list) else _spelled(value)


def _spelled(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, bool | list | dict) else str(value)


def _items(content: str, wanted: Sequence[str], file: File) -> Iterator[Any]:
    """The values one after another, the items of a list, or those of an object's only list of objects."""
    place = 0
    while (place := SPACE.match(content, place).end()) < len(content):  # type: ignore[union-attr]
        try:
            value, place = DECODER.raw_decode(content, place)
        except json.JSONDecodeError as error:
            raise WordweftError(f"{file}, line {error.lineno}, is not JSON: {error.msg}.") from error
        if isinstance(value, dict) and not find_column(value, *(name.partition(".")[0] for name in wanted)):
            lists = [own for own in value.values() if isinstance(own, list) and own and isinstance(own[0], dict)]
            value = lists[0] if len(lists) == 1 else value
        yield from value if isinstance(value, list) else [value]
