"""Excel workbooks. Each sheet that has anything in it is a table."""

import io
import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import Any

from ...database.errors import WordweftError
from ..decoding import TABLE_BYTES
from ..files import File, check_unpacked
from ..records import find_column
from .packaged import PACKAGE_BYTES
from .table import Row, Table, header_among, named_cells

# Excel keeps fifteen digits of a number, and shows more than that with an exponent.
ROUNDED = "e+"


def tables(file: File, encoding: str | None, wanted: Sequence[str]) -> list[Table]:
    from openpyxl import load_workbook

    check_unpacked(file.title, sum(own.file_size for own in file.archive(PACKAGE_BYTES).filelist), TABLE_BYTES)
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(file.content()), read_only=True, data_only=True)
    for sheet in book.worksheets:
        # Some programs state a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
    filled = [(sheet, first) for sheet in book.worksheets if (first := next(filter(any, _cells(sheet)), None))]
    return [_table(file, sheet, ", ".join(filter(None, first)), wanted, len(filled) > 1) for sheet, first in filled]


def _table(file: File, sheet: Any, beginning: str, wanted: Sequence[str], named: bool) -> Table:
    title, (header, above) = f"{file}, sheet {sheet.title}", header_among(_cells(sheet), wanted)

    def rows() -> Iterator[Row]:
        for row in named_cells(title, header, islice(enumerate(_cells(sheet), 1), above, None)):
            if ROUNDED in (typed := row.get(find_column(row, "id") or "", "")) and typed[1:2] == ".":
                raise WordweftError(f"{title}: Excel has rounded the id {typed}. Import that column as text.")
            yield row

    return Table(title, header, beginning, rows, sheet.title if named else "")


def _cells(sheet: Any) -> Iterator[list[str]]:
    return (list(map(_typed, row)) for row in sheet.iter_rows(values_only=True))


def _typed(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(unescape(str(value)))
