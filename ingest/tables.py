"""CSV and TSV files as people save them: any usual delimiter, a title above the header, empty rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from ..database.errors import WordweftError
from .decoding import MAX_BYTES, read_text
from .records import clean, find_column

DELIMITERS = {".csv": ",;\t|", ".tsv": "\t,;|"}
ROWS_ABOVE_HEADER = 20
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')

csv.field_size_limit(MAX_BYTES)


class Table:
    """A table whose header is the first row that has one of the `wanted` columns.

    A wanted column that is a number means that there is no header: columns are then numbered from 1.
    `header` is empty if no row has a wanted column.
    """

    def __init__(self, path: Path, encoding: str | None, wanted: Sequence[str]) -> None:
        self.path = path
        self.content = read_text(path, encoding)
        self.delimiter = DELIMITERS[path.suffix.lower()][0]
        self.header: list[str] = []
        self.lines_above = 0
        found = [hit for d in DELIMITERS[path.suffix.lower()] for hit in islice(self._headers(d, wanted), 1)]
        if found:
            self.header, self.lines_above, self.delimiter = max(found, key=lambda hit: len(hit[0]))

    def first_line(self) -> str:
        return self.content[:1000].strip().partition("\n")[0].strip()[:70]

    def rows(self) -> Iterator[dict[str, str]]:
        """Each row that is not empty, without its blank cells."""
        twice = [name for name, times in Counter(self.header).items() if times > 1]
        if twice:
            raise WordweftError(f"{self.path} has two columns called {twice[0]!r}. Rename one.")
        for line, cells in self._cells():
            if any(map(str.strip, cells[len(self.header) :])):
                raise WordweftError(
                    f"{self.path}, line {line}: {len(cells)} cells under {len(self.header)} column names. "
                    f"Put quotes around a cell that holds {self.delimiter!r}."
                )
            where = f"{self.path}, line {line},"
            row = {name: clean(cell, where) for name, cell in zip(self.header, cells, strict=False) if cell.strip()}
            if row and list(row.values()) != self.header:
                yield row

    def _lines(self) -> Iterator[str]:
        return (line.group() for line in islice(LINE.finditer(self.content), self.lines_above, None))

    def _headers(self, delimiter: str, wanted: Sequence[str]) -> Iterator[tuple[list[str], int, str]]:
        for above, line in enumerate(islice(self._lines(), ROWS_ABOVE_HEADER)):
            cells = [clean(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
            if find_column(cells, *wanted):
                yield [cell or str(number) for number, cell in enumerate(cells, 1)], above + 1, delimiter
            elif wanted[0].isdecimal() and 0 < int(wanted[0]) <= len(cells):
                yield [str(number) for number in range(1, len(cells) + 1)], above, delimiter

    def _cells(self) -> Iterator[tuple[int, list[str]]]:
        if self._is_unquoted():
            for number, line in enumerate(self._lines(), self.lines_above + 1):
                yield number, [_unquoted(cell) for cell in line.rstrip("\r\n").split("\t")]
            return
        reader = csv.reader(self._lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        start = self.lines_above + 1
        try:
            for cells in reader:
                yield start, cells
                start = self.lines_above + reader.line_num + 1
        except csv.Error as error:
            raise WordweftError(
                f'{self.path}, line {start}: a quotation mark is out of place. In a quoted cell, write " as "".'
            ) from error

    def _is_unquoted(self) -> bool:
        """Whether each line is a whole row of a TSV, so that a stray quote cannot be meant to join lines."""
        if self.delimiter != "\t":
            return False
        tabs = len(self.header) - 1
        return all(line.rstrip().count("\t") <= tabs <= line.count("\t") for line in self._lines() if line.strip())


def _unquoted(cell: str) -> str:
    quoted = QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
