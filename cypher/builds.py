"""Builds: word graphs that are stored, with the recipe that derives them from a corpus.

A build is `building`, then `current`. It becomes `outdated` and loses its graphs before its corpus changes,
and is `discarded` when it is replaced or dropped.
"""

import logging
from dataclasses import dataclass
from typing import Any

from ..database import owners
from ..database.connection import Connection
from ..database.wording import some
from .queries import query

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Build:
    """`recipe` is JSON. `digest` is that of the documents which it was made from."""

    id: str
    name: str
    corpus: str
    recipe: str
    digest: str
    status: str = "current"


def find(connection: Connection, name: str | None = None) -> list[Build]:
    """The build of this name if there is one, or without a name all of them."""
    return [Build(**stored) for (stored,) in connection.run(query("build_find"), name=name)]


def begin(connection: Connection, build: Build) -> None:
    """Create a build, which has no name until it is whole."""
    connection.run(query("build_begin"), id=build.id, corpus=build.corpus, recipe=build.recipe, digest=build.digest)


def finish(connection: Connection, build: Build) -> None:
    """Give a build its name, which another may have had."""
    connection.run(query("build_finish"), id=build.id, name=build.name)
    sweep(connection)


def graphs(connection: Connection, build: Build) -> list[dict[str, Any]]:
    """The name and size of each of a build's graphs."""
    return [row.data() for row in connection.run(query("build_graphs"), id=build.id)]


def discard(connection: Connection, build: Build) -> None:
    connection.run(query("build_discard"), id=build.id, corpus=None)
    sweep(connection)


def discard_all(connection: Connection, corpus: str) -> None:
    if names := connection.run(query("build_discard"), id=None, corpus=corpus)[0]["names"]:
        log.warning("Dropped the graphs that were built from %s: %s", corpus, some(names))
    sweep(connection)


def outdate(connection: Connection, corpus: str) -> None:
    """Delete the graphs of a corpus that is about to change, and keep their recipes."""
    if names := connection.run(query("build_outdate"), corpus=corpus)[0]["names"]:
        log.warning("The texts have changed, so these graphs are empty until they are next used: %s", some(names))
        sweep(connection)


def sweep(connection: Connection) -> None:
    """Delete the graphs of builds that are not current, unless their maker is still at work."""
    for identifier, status in connection.run(query("build_leftovers")):
        if status != "building" or owners.is_gone(identifier):
            while connection.run(query("build_shrink"), id=identifier)[0]["graphs"]:
                pass
            connection.run(query("build_delete"), id=identifier)
