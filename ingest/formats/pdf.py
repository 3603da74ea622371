"""The text of a PDF, without what pagination has added to it."""

import re
import unicodedata
from collections import Counter

from ...database.errors import WordweftError
from ..files import File
from ..records import MAX_CHARACTERS
from .packaged import PACKAGE_BYTES

# PDFium gives a hyphen at a line's end as one of the first two, without the line end.
BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)(?:[\x02\ufffe]\n?|-\n)([^\W\d_]+)")
PAGE_NUMBER = re.compile(r"\W*(?:page )?0(?: of 0|/0)?\W*", re.IGNORECASE)
LEAST_REPEATS = 3
# A line that is shorter than this share of the full ones ends its paragraph.
SHORT_LINE = 0.6


def from_pdf(file: File, encoding: str | None) -> str:
    from pypdfium2 import PdfDocument

    pages, characters = [], 0
    document = PdfDocument(file.read(PACKAGE_BYTES))
    try:
        for page in document:
            text = unicodedata.normalize("NFC", page.get_textpage().get_text_range())
            pages.append([line.strip() for line in text.splitlines() if line.strip()])
            page.close()
            if (characters := characters + len(text)) > MAX_CHARACTERS:
                break
    finally:
        document.close()
    if characters and 2 * (scans := pages.count([])) > len(pages):
        raise WordweftError(
            f"{file} has no text on {scans} of its {len(pages)} pages. If they are scans, run OCR on it."
        )
    return _mended(_paragraphs(_without_margins(pages)))


def _without_margins(pages: list[list[str]]) -> list[str]:
    """A page's first or last line goes if it is a number, or if a third of the pages have it there."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    repeats = Counter(shape(line) for lines in pages for line in {*lines[:1], *lines[-1:]})
    least = max(LEAST_REPEATS, len(pages) / 3)
    return [
        line
        for lines in pages
        for at, line in enumerate(lines)
        if 0 < at < len(lines) - 1 or not (PAGE_NUMBER.fullmatch(shape(line)) or repeats[shape(line)] >= least)
    ]


def _paragraphs(lines: list[str]) -> str:
    full = sorted(map(len, lines))[len(lines) // 2] if lines else 0
    ends = (
        "\n\n" if len(line) < SHORT_LINE * full and after[:1].isupper() else "\n"
        for line, after in zip(lines, [*lines[1:], ""], strict=False)
    )
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _mended(text: str) -> str:
    """A word that a line's end broke is joined, unless the rest of the text says that its hyphen is its own."""
    words = set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", BROKEN.sub(" ", text).lower()))

    def mend(broken: re.Match[str]) -> str:
        first, second = (part.lower() for part in broken.groups())
        apart = f"{first}-{second}" in words or broken[2][0].isupper() > broken[1][-1].isupper()
        apart |= {first, second} <= words and min(len(first), len(second)) > 2
        return "-".join(broken.groups()) if apart and first + second not in words else "".join(broken.groups())

    return re.sub("[\x02\ufffe]", "-", BROKEN.sub(mend, text))
