"""What every format of table shares: finding the header, and rows as cells by their columns' names."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...database.errors import WordweftError
from ..records import clean, find_column

ROWS_ABOVE_HEADER = 20

Row = dict[str, str]


@dataclass(frozen=True)
class Table:
    """`header` is empty if the table has none of the wanted columns. `part` names a sheet among several."""

    title: str
    header: list[str]
    beginning: str
    rows: Callable[[], Iterator[Row]]
    part: str = ""


def header_among(rows: Iterable[list[str]], wanted: Sequence[str]) -> tuple[list[str], int]:
    """The first row with a wanted column, and how many rows come before the data.

    A wanted column that is a number means that there is no header: columns are then numbered from 1.
    """
    for above, cells in zip(range(ROWS_ABOVE_HEADER), rows, strict=False):
        if find_column(cells := list(map(clean, cells)), *wanted):
            return [cell or str(number) for number, cell in enumerate(cells, 1)], above + 1
        if wanted[0].isdecimal() and 0 < int(wanted[0]) <= len(cells):
            return [str(number) for number in range(1, len(cells) + 1)], above
    return [], 0


def named_cells(title: str, header: list[str], lines: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    """Each row that is not empty, without its blank cells."""
    if twice := [name for name, times in Counter(header).items() if times > 1]:
        raise WordweftError(f"{title} has two columns called {twice[0]!r}. Rename one.")
    for line, cells in lines:
        names = header + [str(number + 1) for number in range(len(header), len(cells))]
        where = f"{title}, line {line},"
        row = {name: clean(cell, where) for name, cell in zip(names, cells, strict=False) if cell.strip()}
        if row and list(row.values()) != header:
            yield row
