"""The truth files of the PAN shared tasks, which give texts their columns."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from ..database.errors import WordweftError
from .decoding import read_text
from .files import File

DESCRIPTIONS = {
    "contents.json",
    "info.json",
    "meta-file.json",
    "problem-info.json",
    "collection-info.json",
    "truth.json",
    "ranking.json",
}
TRUTHS = {"truth.txt", "ground-truth.json", "clustering.json"}
TRAITS = ("gender", "age", "extraverted", "stable", "agreeable", "conscientious", "open")
VERDICT = re.compile(r"(\S+)\s+([YN])")
PROFILE = re.compile(r"[^:]+(:::[^:]*)+")

# A file or folder below the source, and the columns of the texts that are or lie in it.
Entry = tuple[PurePosixPath, dict[str, str]]


def read_truths(files: Mapping[str, File]) -> tuple[dict[PurePosixPath, dict[str, str]], set[str]]:
    """The columns that truth files give to files and folders, and which files are PAN's own and no texts."""
    columns: dict[PurePosixPath, dict[str, str]] = {}
    used = {name for name, path in files.items() if path.name in DESCRIPTIONS}
    for name, path in files.items():
        if path.name in TRUTHS:
            try:
                entries = list(_entries(PurePosixPath(name), read_text(path, None)))
            except (json.JSONDecodeError, AttributeError, KeyError, TypeError) as error:
                raise WordweftError(f"{path} is not a truth file as PAN writes them: {error!r}.") from error
            columns.update(entries)
            used.update([name] if entries else [])
    return columns, used


def _entries(name: PurePosixPath, content: str) -> Iterator[Entry]:
    folder = name.parent
    if name.name == "ground-truth.json":
        truth = json.loads(content)
        for row in truth.get("ground_truth") or truth["ground-truth"]:
            yield folder / "unknown" / row["unknown-text"], {"truth": row["true-author"]}
    elif name.name == "clustering.json":
        problem = folder.parent.parent / folder.name if folder.parent.name == "truth" else folder
        for number, cluster in enumerate(json.loads(content), 1):
            yield from ((problem / row["document"], {"truth": str(number)}) for row in cluster)
    else:
        yield from _lines(folder, [line.strip() for line in content.splitlines() if line.strip()])


def _lines(folder: PurePosixPath, lines: list[str]) -> Iterator[Entry]:
    """Nothing, if the file is a text that happens to be called truth.txt."""
    if all(map(PROFILE.fullmatch, lines)):
        for author, *values in (line.split(":::") for line in lines):
            yield (
                folder / f"{author}.xml",
                {trait: value for trait, value in zip(TRAITS, values, strict=False) if value},
            )
    elif all(map(VERDICT.fullmatch, lines)):
        for problem, verdict in map(str.split, lines):
            yield folder / problem, {"truth": verdict}
