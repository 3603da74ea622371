"""A connection to the local Neo4j, or to the one that the user names."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from . import server, settings
from .errors import UnavailableError, WordweftError
from .wording import machine

RETRIES, RETRY_SECONDS = 10, 8
TEXTS_GO_TO = "Texts go to the Neo4j at %s (database: %s)."

# The driver retries deadlocks by itself, and would log each one as a warning.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class _Unprinted(list[Any]):
    """The driver formats every parameter for its debug log, even when that is off, which takes longer than sending."""

    def __repr__(self) -> str:
        return f"<list of {len(self)}>"


@dataclass(frozen=True)
class Connection:
    """Every query passes through here. Threads may share one. Its queries are marked with `job`.

    `folder` holds the server's files, if it is the local one.
    """

    driver: neo4j.Driver
    database: str | None
    address: str
    folder: Path | None = None
    job: str | None = None

    def run(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        """Run a query in a transaction of its own, retried if it loses a race."""
        marked = neo4j.Query(query, metadata={"wordweft": self.job} if self.job else None)
        sent = {name: _Unprinted(value) if isinstance(value, list) else value for name, value in parameters.items()}
        attempt = partial(self.driver.execute_query, marked, sent, database_=self.database)
        for _ in range(RETRIES):
            try:
                return attempt().records
            except exceptions.ClientError as error:
                # The driver retries a deadlock, but not a query whose node another one has just deleted.
                if error.code != "Neo.ClientError.Statement.EntityNotFound":
                    raise
        return attempt().records

    def rehearse(self, query: str, *, write: bool = False) -> list[dict[str, Any]]:
        """Run a query in a transaction that is never committed. Unless told, the server refuses any write in it."""
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with (
            self.driver.session(database=self.database, default_access_mode=mode) as session,
            session.begin_transaction() as transaction,
        ):
            rows = transaction.run(query).data()
            transaction.rollback()
        return rows


@contextmanager
def connect(uri: str | None = None) -> Iterator[Connection]:
    """Connect to `uri` or `WORDWEFT_URI`, else to the local server, which is started if need be."""
    uri = settings.uri(uri)
    database: str | None
    folder = None if uri else server.folder()
    if uri:
        if "@" in uri:
            raise WordweftError("Give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD, not in the URI.")
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME", server.USERNAME), password) if password else None
        database = os.environ.get("NEO4J_DATABASE") or None
        machine.warning(TEXTS_GO_TO, uri, database or "its default")
    else:
        local = server.start()
        uri, auth, database = local.uri, (server.USERNAME, local.password), "neo4j"
    with opened(uri, auth, database, folder) as connection:
        yield connection


@contextmanager
def opened(uri: str, auth: tuple[str, str] | None, database: str | None, folder: Path | None) -> Iterator[Connection]:
    with _explained(uri, folder), _driver(uri, auth) as driver:
        driver.verify_connectivity()
        yield Connection(driver, database, uri, folder)


def _driver(uri: str, auth: tuple[str, str] | None) -> neo4j.Driver:
    try:
        return neo4j.GraphDatabase.driver(
            uri,
            auth=auth,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            fetch_size=-1,
            initial_retry_delay=0.05,
            max_transaction_retry_time=RETRY_SECONDS,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        example = f"bolt://{urlsplit(uri).hostname or 'localhost'}:7687"
        raise WordweftError(f"{uri} is not the address of a Neo4j. One looks like {example}.") from error


@contextmanager
def _explained(uri: str, folder: Path | None) -> Iterator[None]:
    try:
        yield
    except BufferError as error:
        # When Ctrl-C lands while the driver receives, its closing finds the buffer still in use.
        cause: BaseException | None = error
        while cause and not isinstance(cause, KeyboardInterrupt):
            cause = cause.__context__
        raise cause or error from None
    except exceptions.AuthError as error:
        raise WordweftError(
            f"The Neo4j at {uri} refused the sign-in. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
        server.check_room(folder)
        raise UnavailableError(
            f"The Neo4j at {uri} does not answer. Check that it runs, then repeat the command: what was stored is kept."
        ) from error
    except exceptions.Neo4jError as error:
        broken = isinstance(error, exceptions.DatabaseError | exceptions.DatabaseUnavailable)
        if folder and broken and ".Statement." not in str(error.code):
            # After a failed write, Neo4j neither takes more nor shuts down. It recovers when it starts.
            server.stop(at_once=True)
            server.check_room(folder)
            raise UnavailableError(
                f"The local Neo4j could not write or read its store, and was stopped: {error.message}\n"
                "Check the disk and run the command again: what was stored is kept."
            ) from error
        kind = WordweftError if isinstance(error, exceptions.ClientError) else UnavailableError
        raise kind(f"The Neo4j at {uri} refused a query: {error.message}") from error
