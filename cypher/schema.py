"""The stored format's version and constraints."""

from ..database.connection import Connection
from ..database.errors import WordweftError
from .queries import query

VERSION = 1


def ensure(connection: Connection) -> None:
    """Prepare a database that wordweft has not used, and refuse one that a later release has."""
    version = connection.run(query("schema_version"))[0]["version"]
    if version is None:
        for statement in query("schema_create").split(";"):
            connection.run(statement, version=VERSION)
    elif version > VERSION:
        raise WordweftError(
            f"This database has format {version}, and this wordweft reads up to {VERSION}. Upgrade wordweft."
        )
