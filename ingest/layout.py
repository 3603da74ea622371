"""What the names of a folder's files and subfolders say about its texts."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

# Names that sort texts or number them, and are nobody's name.
NO_LABEL = re.compile(
    r"(un)?known|disputed|questioned|anon(ymous)?|unlabell?ed|train(ing)?|test(ing)?|__macosx", re.IGNORECASE
)
KIND_OF_TEXT = re.compile(
    r"(e-?mail|mail|message|msg|letter|doc|document|text|txt|file|chapter|ch|part|page|sample|essay|paper|post|tweet"
    r"|review|article|note|book|story|poem|speech|item|report|scan|transcript|interview|draft|copy|readme)s?\d*|[\W\d]*",
    re.IGNORECASE,
)


def columns_from_names(files: Sequence[str]) -> list[dict[str, str]]:
    """A `label` from each file's subfolder or, in a flat folder, from `Author_Title`; a `work` from below it."""
    paths = [PurePosixPath(file) for file in files]
    by_folder = [_from_folders(path) for path in paths]
    return by_folder if any(by_folder) else [_from_stem(path) for path in paths]


def _from_folders(path: PurePosixPath) -> dict[str, str]:
    folders = [
        folder
        for folder in (re.sub(r"(?i)\.zip$", "", own) for own in path.parent.parts)
        if not NO_LABEL.fullmatch(folder)
    ]
    return dict(zip(("label", "work"), folders, strict=False))


def _from_stem(path: PurePosixPath) -> dict[str, str]:
    separator = next((mark for mark in ("_-_", " - ") if mark in path.stem), "_")
    author, found, _ = path.stem.partition(separator)
    meant = found and not NO_LABEL.fullmatch(author) and not KIND_OF_TEXT.fullmatch(author)
    return {"label": author.strip()} if meant else {}
