"""DOCX and EPUB, which are zip archives of XML."""

import io
import posixpath
from functools import partial
from urllib.parse import unquote
from zipfile import ZipFile

from ...database.errors import WordweftError
from ..decoding import TEXT_BYTES
from ..files import MEGABYTE, File, check_unpacked
from .markup import HTML_UNREAD, from_html, html_text, xml_root

PACKAGE_BYTES = 500 * MEGABYTE
MARKUP = (".xml", ".rels", ".opf", ".html", ".htm", ".xhtml")
NOTE_MARKS = 'a[href^="#footnote-"], a[href^="#endnote-"]'


def from_docx(file: File, encoding: str | None) -> str:
    """As it reads with all tracked changes accepted. Footnotes come last; comments and headers are left out."""
    import mammoth

    _package(file)
    converted = mammoth.convert_to_html(
        io.BytesIO(file.content()), convert_image=lambda image: [], include_embedded_style_map=False
    )
    return html_text(converted.value, f"{HTML_UNREAD}, {NOTE_MARKS}")


def from_epub(file: File, encoding: str | None) -> str:
    """The chapters in reading order, without the table of contents."""
    book = _package(file)
    described = xml_root(book.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = xml_root(book.read(described))
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    read = (items[own.get("idref")] for own in package.iterfind(".//{*}itemref") if own.get("linear") != "no")
    chapters = [
        book.getinfo(posixpath.normpath(posixpath.join(posixpath.dirname(described), unquote(item.get("href")))))
        for item in read
        if "nav" not in item.get("properties", "").split()
    ]
    check_unpacked(file.title, sum(own.file_size for own in chapters), TEXT_BYTES)
    locked = book.read("META-INF/encryption.xml") if "META-INF/encryption.xml" in book.namelist() else b""
    if any(own.filename.encode() in locked for own in chapters):
        raise WordweftError(f"{file} is locked by DRM.")
    return "\n\n".join(from_html(File(file.title, own.file_size, partial(book.read, own)), None) for own in chapters)


def _package(file: File) -> ZipFile:
    archive = file.archive(PACKAGE_BYTES)
    check_unpacked(file.title, sum(own.file_size for own in archive.filelist), 2 * PACKAGE_BYTES)
    check_unpacked(
        file.title, sum(own.file_size for own in archive.filelist if own.filename.endswith(MARKUP)), TEXT_BYTES
    )
    return archive
