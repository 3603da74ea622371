"""Files, folders and DataFrames as streams of records."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from ..database.errors import WordweftError
from . import pan
from .decoding import read_text
from .layout import columns_from_names
from .records import ReadOptions, Record, clean, find_column
from .tables import DELIMITERS, Table

if TYPE_CHECKING:
    import pandas as pd

TEXT_SUFFIXES = (".txt", ".text", ".xml")
FILE_COLUMNS = ("file", "filename", "file_name", "file name", "path", "document")
FORMATS = "wordweft reads .txt, .csv and .tsv files, and PAN's XML"
OTHER_FORMAT = f"of another format ({FORMATS})"

# Told of each file or row that gives no document: why, and which.
Skipped = Callable[[str, str], None]


def read_path(path: Path, options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    """The records of a file, or of every file under a folder."""
    try:
        if path.is_dir():
            yield from _read_folder(path, options, skipped)
        elif path.suffix.lower() in DELIMITERS:
            yield from _read_table(_text_table(path, options), clean(path.name), "", options, skipped)
        elif path.suffix.lower() in (*TEXT_SUFFIXES, ""):
            name = clean(path.name)
            yield from _read_text(path, name, columns_from_names([name])[0], options, skipped)
        else:
            raise WordweftError(f"Cannot read {path}: {FORMATS}.")
    except OSError as error:
        raise WordweftError(f"Cannot read {error.filename}: {error.strerror}.") from error


def read_frame(frame: "pd.DataFrame", options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    """The records of a DataFrame, whose cells are taken as text."""
    header = [str(name).strip() for name in frame.columns]
    column = find_column(header, options.text_column or "text")
    if column is None:
        raise WordweftError(f"The DataFrame has no text column among {header}. Name it with text_column.")
    # Whole numbers beside a missing value have become floats, and would otherwise read "1.0".
    cells = frame.convert_dtypes().astype("string").fillna("").itertuples(index=False)
    rows = ({name: clean(cell) for name, cell in zip(header, row, strict=True) if cell.strip()} for row in cells)
    return _records(rows, column, "", "", skipped)


def _read_folder(folder: Path, options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    files = {clean(path.relative_to(folder).as_posix()): path for path in _files(folder)}
    truths, described = pan.read_truths(files)
    files = {name: path for name, path in files.items() if name not in described}
    texts = [name for name, path in files.items() if path.suffix.lower() in TEXT_SUFFIXES]
    tables = [name for name, path in files.items() if path.suffix.lower() in DELIMITERS]
    for name in sorted(files.keys() - {*texts, *tables}):
        skipped(OTHER_FORMAT, name)
    columns = dict(zip(texts, columns_from_names(texts), strict=True))
    for name in texts if truths else ():
        place = PurePosixPath(name)
        columns[name].update(truths.get(place) or truths.get(place.parent, {}))
    for name in tables:
        table = _text_table(files[name], options)
        if texts and not table.header:
            _add_metadata(files[name], PurePosixPath(name), columns, options, skipped)
        else:
            prefix = f"{name}:" if len(tables) + len(texts) > 1 else ""
            yield from _read_table(table, name, prefix, options, skipped)
    for name in texts:
        yield from _read_text(files[name], name, columns[name], options, skipped)


def _files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        seen.add(Path(parent).resolve())
        folders[:] = [f for f in sorted(folders) if not _hidden(f) and Path(parent, f).resolve() not in seen]
        yield from (Path(parent, name) for name in sorted(files) if not _hidden(name))


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def _add_metadata(
    path: Path, name: PurePosixPath, columns: dict[str, dict[str, str]], options: ReadOptions, skipped: Skipped
) -> None:
    """Give the text files the columns of a table that lists them, by path, by name or by stem."""
    table = Table(path, options.encoding, (*FILE_COLUMNS, "name", "id"))
    column = find_column(table.header, *FILE_COLUMNS, "name", "id")
    if column is None:
        if name.stem.lower() == "metadata":
            raise WordweftError(f"{path} has no column that names the files. Call that column 'file'.")
        skipped("with no column called text or file", str(name))
        return
    known_as: dict[str, list[str]] = {}
    for file in map(PurePosixPath, columns):
        if file.is_relative_to(name.parent):
            below = file.relative_to(name.parent)
            for spelling in {str(below), str(below.with_suffix("")), file.name, file.stem}:
                known_as.setdefault(spelling, []).append(str(file))
    for row in table.rows():
        listed = row.pop(column, "").replace("\\", "/").removeprefix("./")
        matches = [exact] if (exact := str(name.parent / listed)) in columns else known_as.get(listed, [])
        if len(matches) > 1:
            raise WordweftError(f"In {path}, {listed!r} could be {matches[0]} or {matches[1]}. Give its path.")
        if not matches:
            skipped(f"listed in {name} but not found", listed)
            continue
        # What the table says of a file, even by a blank, counts for more than the file's name.
        for guessed in ("label", "work"):
            if find_column(table.header, guessed):
                columns[matches[0]].pop(guessed, None)
        columns[matches[0]].update(row)


def _read_text(
    path: Path, name: str, columns: Mapping[str, str], options: ReadOptions, skipped: Skipped
) -> Iterator[Record]:
    content = pan.author_text(path) if path.suffix.lower() == ".xml" else read_text(path, options.encoding)
    if content is None:
        skipped(OTHER_FORMAT, name)
    elif text := clean(content, str(path)):
        yield Record(name, name, 0, text, columns)
    else:
        skipped("with no text", name)


def _text_table(path: Path, options: ReadOptions) -> Table:
    return Table(path, options.encoding, [options.text_column or "text"])


def _read_table(table: Table, file: str, prefix: str, options: ReadOptions, skipped: Skipped) -> Iterator[Record]:
    wanted = options.text_column or "text"
    column = find_column(table.header, wanted)
    if column is None:
        raise WordweftError(
            f"{table.path} has no column called {wanted!r}; it begins {table.first_line()!r}.\n"
            "Give --text-column that column's name or, if there is no header, its number."
        )
    return _records(table.rows(), column, file, prefix, skipped)


def _records(
    rows: Iterable[dict[str, str]], text_column: str, file: str, prefix: str, skipped: Skipped
) -> Iterator[Record]:
    for number, row in enumerate(rows, 1):
        text = row.pop(text_column, "")
        identifier = find_column(row, "id")
        name = prefix + (row[identifier] if identifier else str(number))
        if text:
            yield Record(name, file, number, text, row)
        else:
            skipped("with no text", f"row {name}")
