"""Backing up, restoring and compacting. All three copy only what is live, so deleted text stays behind."""

import gzip
import json
import logging
import os
import zlib
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from ..cypher import corpora, schema, snapshots
from ..database import server, settings
from ..database.connection import opened
from ..database.errors import WordweftError
from ..database.storage import whole_file
from ..database.wording import some
from .options import Reading, check_files
from .workspace import existing_path, workspace

log = logging.getLogger(__name__)

MARK = "wordweft backup"
ANNOTATED = "Some terms have labels, properties or edges of your own"


class OccupiedError(WordweftError):
    """A restore would replace what is stored."""


def backup_database(file: str | os.PathLike[str], uri: str | None = None) -> None:
    """Write all corpora, with their stored graphs and answers, into a new file."""
    check_files(file)
    if Path(file).exists():
        raise WordweftError(f"{file} exists already. Give the backup another name.")
    with workspace(Reading(uri=uri)) as space, whole_file(Path(file)) as whole:
        if snapshots.has_annotated_terms(space.connection):
            log.warning("%s, which a backup does not hold.", ANNOTATED)
        with gzip.GzipFile("", "wb", 3, whole.buffer) as packed:
            packed.write(json.dumps({MARK: schema.VERSION}).encode() + b"\n")
            for part in _shown(snapshots.read(space.connection, others=False)):
                packed.write(json.dumps(part, default=str).encode() + b"\n")


def restore_database(file: str | os.PathLike[str], *, replace: bool = False, uri: str | None = None) -> None:
    """Fill the database from a backup. If it holds any corpus, `replace` must allow deleting them all."""
    path = existing_path(file, "file")
    for _ in _parts(path):
        pass
    with workspace(Reading(uri=uri)) as space:
        if not replace and (names := [corpus.name for corpus in corpora.find(space.connection)]):
            raise OccupiedError(f"Restoring would delete what is stored now: {some(names)}.")
        snapshots.clear(space.connection)
        snapshots.write(space.connection, _shown(_parts(path)))


def compact_database() -> tuple[int, int]:
    """Rebuild the local store from what is live in it, your own nodes too. Returns its bytes before and after."""
    if settings.uri():
        raise WordweftError("Only the local database can be compacted, and WORDWEFT_URI selects another.")
    with workspace({}) as space:
        if snapshots.has_annotated_terms(space.connection):
            raise WordweftError(f"{ANNOTATED}, which compacting would lose. Remove them first.")
    before = _bytes()
    with server.replacement() as servers:
        old, new = (opened(own.uri, (server.USERNAME, own.password), "neo4j", server.folder()) for own in servers)
        with old as source, new as target:
            schema.ensure(target)
            for statement in snapshots.definitions(source):
                target.run(statement)
            snapshots.write(target, _shown(snapshots.read(source, others=True)))
    return before, _bytes()


def _parts(path: Path) -> Iterator[snapshots.Part]:
    try:
        with gzip.open(path) as lines:
            if (version := json.loads(lines.readline(100))[MARK]) > schema.VERSION:
                raise WordweftError(f"{path} has format {version}, and this wordweft reads up to {schema.VERSION}.")
            yield from map(json.loads, lines)
    except WordweftError:
        raise
    except (gzip.BadGzipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise WordweftError(f"{path} is not a backup, or only part of one.") from error


def _shown(parts: Iterator[snapshots.Part]) -> Iterator[snapshots.Part]:
    yield from tqdm(parts, unit=" parts", desc="Copying", disable=None, leave=False, delay=1)


def _bytes() -> int:
    return sum(file.stat().st_size for file in (server.folder() / "data").rglob("*") if file.is_file())
