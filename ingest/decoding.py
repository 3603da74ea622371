"""From a file's bytes to its text."""

from pathlib import Path

import charset_normalizer

from ..database.errors import WordweftError

MAX_BYTES = 1_000_000_000


def read_text(path: Path, encoding: str | None) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise WordweftError(f"{path} is larger than {MAX_BYTES:,} bytes. Split it into several files.")
    # A sample of one byte leaves nothing to judge by its looks, which misleads on emoji and short texts:
    # the first of the encodings that fits the whole file is taken.
    match = charset_normalizer.from_bytes(
        path.read_bytes(),
        cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise WordweftError(f"{path} is not text in {tried}. Name its encoding with --encoding.")
    if "\x00" in str(match):
        raise WordweftError(f"{path} holds NUL bytes. Save it as plain text, or name its encoding with --encoding.")
    return str(match)
