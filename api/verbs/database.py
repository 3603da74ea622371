"""Starting, stopping, checking and destroying the database."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..database import server, settings

if TYPE_CHECKING:
    import pandas as pd

IN_HOME = ("neo4j", "demo", "token")
IN_CACHE = ("neo4j-" + "[0-9a-f]" * 12, "spacy", "encoders", "lexicons", "wordnet")


def start_database() -> dict[str, object]:
    """Start the local Neo4j unless it runs, and return its status."""
    server.start()
    return database_status()


def stop_database() -> bool:
    """Stop the local Neo4j, and say whether it was running."""
    return server.stop()


def database_status() -> dict[str, object]:
    """Whether the local Neo4j runs, where its data lies and, if it runs, how to reach it."""
    running = server.status()
    if running is None:
        return {"status": "stopped", "folder": str(server.folder())}
    return {
        "status": "running",
        "folder": str(server.folder()),
        "pid": running.pid,
        "uri": running.uri,
        "browser": running.browser,
        "username": server.USERNAME,
        "password_file": str(running.password_file),
    }


def check_database(uri: str | None = None) -> "pd.DataFrame":
    """A row for the server's version, its Graph Data Science, each right that is needed, and the stored format."""
    import pandas as pd

    from ..cypher import inspection
    from ..database.connection import connect

    with connect(uri) as connection:
        return pd.DataFrame(inspection.facts(connection), columns=["check", "found", "ok"])


def destroy_database(*, downloads: bool = False, uri: str | None = None) -> None:
    """Delete the local database with all that is in it or, on another server, all of wordweft's nodes and constraints.

    `downloads` empties the cache too, which other homes share.
    """
    if settings.uri(uri):
        from ..cypher import schema, snapshots
        from .workspace import workspace

        with workspace({"uri": uri}) as space:
            snapshots.clear(space.connection)
            schema.drop(space.connection)
    else:
        server.stop(at_once=True)
        _remove(settings.home(), IN_HOME)
    if downloads:
        _remove(settings.cache(), IN_CACHE)


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    """The folder may be one that holds the user's own files too."""
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    with suppress(OSError):
        folder.rmdir()
