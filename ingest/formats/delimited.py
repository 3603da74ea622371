"""CSV and TSV files as people save them: any usual delimiter, a title above the header, stray quotes."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ...database.errors import WordweftError
from ..decoding import TABLE_BYTES, read_text
from ..files import File
from .table import Table, header_among, named_cells

DELIMITERS = {".csv": ",;\t|", ".tsv": "\t,;|"}
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')

csv.field_size_limit(TABLE_BYTES)


def tables(file: File, encoding: str | None, wanted: Sequence[str]) -> list[Table]:
    """The delimiter is the one that gives the header most columns."""
    content = read_text(file, encoding, TABLE_BYTES)

    def tried(delimiter: str) -> _Lines:
        rows = (
            next(csv.reader([line[0]], delimiter=delimiter, skipinitialspace=True)) for line in LINE.finditer(content)
        )
        return _Lines(file.title, content, delimiter, *header_among(rows, wanted))

    lines = max(map(tried, DELIMITERS[file.suffix]), key=lambda own: len(own.header))
    beginning = content[:1000].strip().partition("\n")[0].strip()
    return [Table(file.title, lines.header, beginning, lambda: named_cells(file.title, lines.header, lines.cells()))]


@dataclass(frozen=True)
class _Lines:
    title: str
    content: str
    delimiter: str
    header: list[str]
    above: int

    def cells(self) -> Iterator[tuple[int, list[str]]]:
        for line, cells in self._split() if self._is_unquoted() else self._parsed():
            if any(map(str.strip, cells[len(self.header) :])):
                raise WordweftError(
                    f"{self.title}, line {line}: {len(cells)} cells under {len(self.header)} column names. "
                    f"Put quotes around a cell that holds {self.delimiter!r}."
                )
            yield line, cells

    def _lines(self) -> Iterator[str]:
        return (line.group() for line in islice(LINE.finditer(self.content), self.above, None))

    def _split(self) -> Iterator[tuple[int, list[str]]]:
        for number, line in enumerate(self._lines(), self.above + 1):
            yield number, [_unquoted(cell) for cell in line.rstrip("\r\n").split("\t")]

    def _parsed(self) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(self._lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        start = self.above + 1
        try:
            for cells in reader:
                yield start, cells
                start = self.above + reader.line_num + 1
        except csv.Error as error:
            raise WordweftError(
                f'{self.title}, line {start}: a quotation mark is out of place. In a quoted cell, write " as "".'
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
