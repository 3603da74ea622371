"""From a file's bytes to its text."""

from pathlib import Path

import charset_normalizer
from charset_normalizer.utils import any_specified_encoding

from ..database.errors import WordweftError
from .files import MEGABYTE, File

TEXT_BYTES, TABLE_BYTES = 80 * MEGABYTE, 1000 * MEGABYTE


def read_text(file: File | Path, encoding: str | None, most: int = TEXT_BYTES, *, declares: bool = False) -> str:
    """A file that `declares` its encoding is believed, unless it is UTF-8 or claims to be ASCII or Latin-1."""
    content = (file if isinstance(file, File) else File.of(file)).read(most)
    declared = {any_specified_encoding(content)} - {None, "ascii", "latin_1", "utf_8", "utf_16"} if declares else ()
    # A sample of one byte leaves nothing to judge by its looks, which misleads on emoji and short texts:
    # the first of the encodings that fits the whole file is taken.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", next(iter(declared), None) or "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise WordweftError(f"{file} is not text in {tried}. Name its encoding with --encoding.")
    if "\x00" in str(match):
        raise WordweftError(f"{file} holds NUL bytes. Save it as plain text, or name its encoding with --encoding.")
    return str(match)
