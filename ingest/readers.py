"""Files, folders, archives, DataFrames and other rows as streams of records."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from ..database.errors import WordweftError
from . import exports, formats, pan
from .files import File, files_in
from .formats import DOCUMENTS, TABLES
from .formats.objects import cells_of
from .formats.table import Row, Table
from .layout import columns_from_names
from .records import ReadOptions, Record, clean, find_column

if TYPE_CHECKING:
    import pandas as pd

FILE_COLUMNS = ("file", "filename", "file_name", "file name", "path", "document", "name", "id")
OTHER_FORMAT = f"of another format ({formats.READ})"

# Told of each file or row that gives no document: why, and which.
Skipped = Callable[[str, str], None]


def read_path(path: Path, options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    """The records of a file, or of every file in a folder or an archive."""
    try:
        name, suffix = clean(path.name), path.suffix.lower()
        if path.is_dir() or suffix == ".zip":
            yield from _read_files(files_in(path), options, skipped)
        elif suffix in TABLES:
            yield from _read_tables(File.of(path), _tables(File.of(path), options), name, "", options, skipped)
        elif suffix in (*DOCUMENTS, ""):
            yield from _read_document(File.of(path), name, columns_from_names([name])[0], options, skipped)
        else:
            raise WordweftError(f"Cannot read {path}: {formats.READ}.")
    except OSError as error:
        raise WordweftError(f"Cannot read {error.filename or path}: {error.strerror or error}.") from error


def read_frame(frame: "pd.DataFrame", options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    """The records of a DataFrame, whose cells are taken as text."""
    header = [str(name).strip() for name in frame.columns]
    # Whole numbers beside a missing value have become floats, and would otherwise read "1.0".
    cells = frame.convert_dtypes().astype("string").fillna("").itertuples(index=False)
    rows = ({name: clean(cell) for name, cell in zip(header, row, strict=True) if cell.strip()} for row in cells)
    return _records(rows, _text_column(header, "The DataFrame", options), "", "", skipped)


def read_rows(rows: Sequence[Mapping[str, Any]], options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    """The records of a query's rows."""
    cells = [cells_of(row, "The query") for row in rows]
    header = list({name: None for row in cells for name in row})
    return _records(cells, _text_column(header, "The query", options) if cells else "", "", "", skipped)


def _text_column(header: list[str], title: str, options: ReadOptions) -> str:
    if column := find_column(header, options.text_column or "text"):
        return column
    raise WordweftError(f"{title} has no text column among {header}. Name it with --text-column.")


def _read_files(files: dict[str, File], options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    truths, described = pan.read_truths(files)
    files = {name: file for name, file in files.items() if name not in described}
    texts = [name for name, file in files.items() if file.suffix in DOCUMENTS]
    tabular = [name for name, file in files.items() if file.suffix in TABLES]
    for name in sorted(files.keys() - {*texts, *tabular}):
        skipped(OTHER_FORMAT, name)
    columns = dict(zip(texts, columns_from_names(texts), strict=True))
    for name in texts if truths else ():
        place = PurePosixPath(name)
        columns[name].update(truths.get(place) or truths.get(place.parent, {}))
    for name in tabular:
        tables = _tables(files[name], options)
        if texts and not any(table.header for table in tables):
            _add_metadata(files[name], PurePosixPath(name), columns, options, skipped)
        else:
            prefix = f"{name}:" if len(tabular) + len(texts) > 1 else ""
            yield from _read_tables(files[name], tables, name, prefix, options, skipped)
    for name in texts:
        yield from _read_document(files[name], name, columns[name], options, skipped)


def _add_metadata(
    file: File, name: PurePosixPath, columns: dict[str, dict[str, str]], options: ReadOptions, skipped: Skipped
) -> None:
    """Give the text files the columns of a table that lists them, by path, by name or by stem."""
    table = next((own for own in _tables(file, options, FILE_COLUMNS) if own.header), None)
    if table is None:
        if name.stem.lower() == "metadata":
            raise WordweftError(f"{file} has no column that names the files. Call that column 'file'.")
        skipped("with no column called text or file", str(name))
        return
    known_as: dict[str, list[str]] = {}
    for text in map(PurePosixPath, columns):
        if text.is_relative_to(name.parent):
            below = text.relative_to(name.parent)
            for spelling in {str(below), str(below.with_suffix("")), text.name, text.stem}:
                known_as.setdefault(spelling, []).append(str(text))
    for row in _rows(file, table):
        listed = row.pop(find_column(table.header, *FILE_COLUMNS) or "", "").replace("\\", "/").removeprefix("./")
        matches = [exact] if (exact := str(name.parent / listed)) in columns else known_as.get(listed, [])
        if len(matches) > 1:
            raise WordweftError(f"In {file}, {listed!r} could be {matches[0]} or {matches[1]}. Give its path.")
        if not matches:
            skipped(f"listed in {name} but not found", listed)
            continue
        # What the table says of a file, even by a blank, counts for more than the file's name.
        for guessed in ("label", "work"):
            if find_column(table.header, guessed):
                columns[matches[0]].pop(guessed, None)
        columns[matches[0]].update(row)


def _read_document(
    file: File, name: str, columns: Mapping[str, str], options: ReadOptions, skipped: Skipped
) -> Iterator[Record]:
    if text := clean(formats.text_of(file, options.encoding) if file.size else "", file.title):
        yield Record(name, name, 0, text, columns)
    else:
        skipped("with no text (a scan needs OCR)" if file.suffix == ".pdf" and file.size else "with no text", name)


def _tables(file: File, options: ReadOptions, wanted: Sequence[str] = ()) -> list[Table]:
    with formats.faults_of(file):
        tables = (
            TABLES[file.suffix](file, options.encoding, wanted or [options.text_column or "text"]) if file.size else []
        )
    return [table for table in tables if table.beginning or table.header]


def _rows(file: File, table: Table) -> Iterator[Row]:
    with formats.faults_of(file):
        yield from table.rows()


def _read_tables(
    file: File, tables: list[Table], name: str, prefix: str, options: ReadOptions, skipped: Skipped
) -> Iterator[Record]:
    wanted, read = options.text_column or "text", [table for table in tables if table.header]
    if not tables:
        skipped("with no text", name)
    elif not read:
        raise WordweftError(
            f"{tables[0].title} has no column called {wanted!r}; it begins {tables[0].beginning[:70]!r}.\n"
            "Give --text-column that column's name or, if there is no header, its number."
        )
    for table in tables:
        part = f"{table.part}:" if len(read) > 1 else ""
        if column := find_column(table.header, wanted):
            yield from _records(_rows(file, table), column, f"{name}:{part}" if part else name, prefix + part, skipped)
        else:
            skipped(f"with no column called {wanted}", f"{name}, sheet {table.part}")


def _records(rows: Iterable[Row], text_column: str, file: str, prefix: str, skipped: Skipped) -> Iterator[Record]:
    for number, row in enumerate(rows, 1):
        if exports.is_exported(row):
            yield exports.as_record(row, file, number)
            continue
        text = row.pop(text_column if text_column in row else find_column(row, text_column) or "", "")
        identifier = find_column(row, "id")
        name = prefix + (row[identifier] if identifier else str(number))
        if text:
            yield Record(name, file, number, text, row)
        else:
            skipped("with no text", f"row {name}")
