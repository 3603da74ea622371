"""Queries that run side by side, and that end in the server too when the caller is interrupted."""

import logging
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import TypeVar

from ..database.connection import Connection
from .queries import query

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

# GDS waits about as much as it works on a small projection, so even two cores can serve more than two.
THREADS = 3
POLL_SECONDS = 0.1
QUIET_POLLS = 10


@contextmanager
def running(
    connection: Connection, work: Callable[[Connection, Item], Result], items: Iterable[Item]
) -> Iterator[Iterator[Result]]:
    """The result of the work on each item, in order.

    The work has threads of its own, which Ctrl-C does not reach, so it always gets to clean up.
    """
    job = replace(connection, job=uuid.uuid4().hex)
    under_way: deque[Future[Result]] = deque()

    def finished(keep: int) -> Iterator[Result]:
        while len(under_way) > keep:
            yield under_way[0].result()
            under_way.popleft()

    def results() -> Iterator[Result]:
        for item in items:
            under_way.append(pool.submit(work, job, item))
            yield from finished(keep=2 * THREADS)
        yield from finished(keep=0)

    with ThreadPoolExecutor(THREADS) as pool:
        try:
            yield results()
        finally:
            _end(connection, job, [future for future in under_way if not future.cancel()])


def _end(connection: Connection, job: Connection, begun: list[Future[Result]]) -> None:
    for polls in count(1):
        if not wait(begun, POLL_SECONDS).not_done:
            return
        connection.run(query("job_terminate"), job=job.job)
        if polls == QUIET_POLLS:
            log.warning("Waiting for the database to stop its work, which can take ten seconds.")


def each(connection: Connection, work: Callable[[Connection, Item], Result], items: Iterable[Item]) -> list[Result]:
    with running(connection, work, items) as results:
        return list(results)
