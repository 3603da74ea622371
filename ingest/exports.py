"""A corpus as JSON Lines, from which it can be stored again with its names, columns and languages."""

import json
from collections.abc import Mapping

from ..cypher.documents import Document
from ..database.errors import WordweftError
from .records import Record

MARK, FORMAT = "wordweft", 1
COLUMNS = "columns."


def as_line(document: Document, text: str, label_column: str | None) -> str:
    facts = {"format": FORMAT, "language": document.language, "is_row": document.row > 0, "label_column": label_column}
    row = {"document": document.name, "text": text, "columns": dict(document.columns), MARK: facts}
    return json.dumps(row, ensure_ascii=False) + "\n"


def is_exported(row: Mapping[str, str]) -> bool:
    return f"{MARK}.format" in row


def as_record(row: Mapping[str, str], file: str, number: int) -> Record:
    """From a line's cells."""
    if row[f"{MARK}.format"] != str(FORMAT):
        raise WordweftError(f"{file} was exported by a later wordweft. Upgrade this one.")
    columns = {name.removeprefix(COLUMNS): cell for name, cell in row.items() if name.startswith(COLUMNS)}
    place = f"{file}:{number:010}", int(row.get(f"{MARK}.is_row") == "true")
    facts = row.get(f"{MARK}.language"), row.get(f"{MARK}.label_column")
    return Record(row["document"], *place, row["text"], columns, *facts)
