"""The formats by their suffixes. Those of DOCUMENTS give one text a file, and those of TABLES one a row."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ...database.errors import WordweftError
from ..decoding import read_text
from ..files import File
from . import delimited, markup, objects, packaged, pdf, sheets
from .table import Table

DOCUMENTS: dict[str, Callable[[File, str | None], str]] = {
    **dict.fromkeys((".txt", ".text"), read_text),
    **dict.fromkeys((".md", ".markdown"), markup.from_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.from_html),
    **dict.fromkeys((".xml", ".tei"), markup.from_xml),
    ".docx": packaged.from_docx,
    ".epub": packaged.from_epub,
    ".pdf": pdf.from_pdf,
}
TABLES: dict[str, Callable[[File, str | None, Sequence[str]], list[Table]]] = {
    **dict.fromkeys(delimited.DELIMITERS, delimited.tables),
    **dict.fromkeys((".xlsx", ".xlsm"), sheets.tables),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), objects.tables),
}
READ = "wordweft reads text, Markdown, HTML, XML, DOCX, PDF, EPUB, CSV, TSV, XLSX, JSON and zip"

GUTENBERG_START = re.compile(
    r"(?:\*{3} ?START OF TH(?:E|IS) PROJECT\s+GUTENBERG[^*]{0,500}\*{3}|\*END\*[ A-Z]*SMALL PRINT!.*)\s*"
    r"(?:(?:Produced|E-?text prepared|Transcribed) (?:by|from) .*(?:\n.*\S.*){0,5})?"
)
GUTENBERG_END = re.compile(
    r"\*{3} ?END OF TH(?:E|IS) PROJECT\s+GUTENBERG|^End of (?:the |this )?Project Gutenberg", re.M
)


def text_of(file: File, encoding: str | None) -> str:
    """The author's text, without Project Gutenberg's header and licence."""
    with faults_of(file):
        text = DOCUMENTS.get(file.suffix, read_text)(file, encoding)
    if "GUTENBERG" not in text.upper():
        return text
    start, end = GUTENBERG_START.search(text), GUTENBERG_END.search(text)
    return text[start.end() if start else 0 : end.start() if end else None]


@contextmanager
def faults_of(file: File) -> Iterator[None]:
    try:
        yield
    except (WordweftError, OSError):
        raise
    except RecursionError as error:
        raise WordweftError(f"{file} is nested too deeply.") from error
    except Exception as error:  # On a damaged file, each library fails in ways of its own.
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise WordweftError(f"Cannot read {file} as {file.suffix[1:].upper()}: {cause}") from error
