"""A DataFrame as a table for the terminal, as CSV or as JSON."""

import json
import re
import shutil
from collections.abc import Callable

import pandas as pd
from rich.cells import cell_len

# A spreadsheet runs a cell that begins like this, unless it is just a number.
FORMULA = re.compile(r"(?![-+]?[\d.]+$)[=+\-@\t\r]")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_csv(frame: pd.DataFrame) -> str:
    safe = frame.apply(lambda column: column if pd.api.types.is_numeric_dtype(column) else _inert_column(column))
    # Python spells a float as NumPy does, and sooner.
    safe = safe.astype(dict.fromkeys(safe.select_dtypes("float64"), object))
    return str(safe.rename(columns=_inert).to_csv(index=False, lineterminator="\n"))


def as_json(frame: pd.DataFrame) -> str:
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return "[" + ",".join(f"\n{json.dumps(row, ensure_ascii=False)}" for row in rows) + "\n]\n"


def as_table(frame: pd.DataFrame) -> str:
    """Aligned columns. What is too wide for the terminal goes on lines of its own under its row."""
    header = [as_cell(column) for column in frame.columns]
    columns = [[as_cell(value, str(name)) for value in frame[name]] for name in frame.columns]
    widths = [max(map(_width, [name, *cells])) for name, cells in zip(header, columns, strict=True)]
    numeric = [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]
    room = shutil.get_terminal_size((120, 24)).columns
    inline = len(header)
    while inline > 3 and not numeric[inline - 1] and sum(widths[:inline]) + 2 * (inline - 1) > room:
        inline -= 1

    def line(cells: list[str]) -> str:
        padded = (
            " " * (width - _width(cell)) + cell if right else cell + " " * (width - _width(cell))
            for cell, width, right in zip(cells[:inline], widths, numeric, strict=False)
        )
        return "  ".join(padded).rstrip()

    lines = [line(header), line(["-" * width for width in widths])]
    for row in map(list, zip(*columns, strict=True)):
        lines.append(line(row))
        lines += [f"    {name}: {cell}" for name, cell in zip(header[inline:], row[inline:], strict=True) if cell]
    return "\n".join(lines) + "\n"


FORMATS: dict[str, Callable[[pd.DataFrame], str]] = {"table": as_table, "csv": as_csv, "json": as_json}


def _inert_column(column: pd.Series) -> pd.Series:
    return column.map(_inert) if any(_inert(value) is not value for value in column.unique()) else column


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def as_cell(value: object, column: str = "") -> str:
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, float):
        # Rounding must not turn a probability into a certainty.
        if column.endswith("probability"):
            return ">0.99" if value > 0.99 else "<0.01" if value < 0.01 else f"{value:.2f}"
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
    return CONTROL.sub(" ", str(value))


def _width(cell: str) -> int:
    return len(cell) if cell.isascii() else cell_len(cell)
