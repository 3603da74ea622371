"""What a server is, and what it allows. Nothing in it is changed."""

from neo4j import exceptions

from ..database.connection import Connection
from . import schema
from .queries import query

OLDEST = (5, 26)
TRIALS = {
    "write": "CREATE (:WeftCorpus {name: randomUUID()})",
    "create constraints": "CREATE CONSTRAINT weft_trial FOR (trial:WeftTrial) REQUIRE trial.key IS UNIQUE",
}


def facts(connection: Connection) -> list[tuple[str, str, bool]]:
    """What was checked, what was found, and whether that will do."""
    version, edition = connection.run(query("server_version"))[0]
    recent = tuple(int(part) for part in version.partition("-")[0].split(".")[:2]) >= OLDEST
    stored = schema.stored_version(connection)
    return [
        ("address", connection.address, True),
        ("Neo4j", f"{version} {edition}" + "; 5.26 or later is needed" * (not recent), recent),
        ("Graph Data Science", *_gds(connection)),
        *((f"may {right}", *_tried(connection, statement)) for right, statement in TRIALS.items()),
        (
            "stored format",
            f"{stored or 'none yet'}; this wordweft has {schema.VERSION}",
            (stored or 0) <= schema.VERSION,
        ),
    ]


def _gds(connection: Connection) -> tuple[str, bool]:
    try:
        return connection.run(query("gds_version"))[0]["version"], True
    except exceptions.ClientError:
        return "missing, so measures, keywords, summaries and topics are refused", False


def _tried(connection: Connection, statement: str) -> tuple[str, bool]:
    try:
        connection.rehearse(statement, write=True)
    except exceptions.ClientError as error:
        return f"no: {error.message}", False
    return "yes", True
