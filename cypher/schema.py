"""The stored format's version and constraints."""

from ..database.connection import Connection
from ..database.errors import WordweftError
from .queries import query

VERSION = 1


def stored_version(connection: Connection) -> int | None:
    version: int | None = connection.run(query("schema_version"))[0]["version"]
    return version


def drop(connection: Connection) -> None:
    for statement in query("schema_drop").split(";"):
        connection.run(statement)


def ensure(connection: Connection) -> None:
    """Prepare a database that wordweft has not used, and refuse one that a later release has."""
    version = stored_version(connection)
    if version is None:
        for statement in query("schema_create").split(";"):
            connection.run(statement, version=VERSION)
    elif version > VERSION:
        raise WordweftError(
            f"This database has format {version}, and this wordweft reads up to {VERSION}. Upgrade wordweft."
        )
