"""Where tagging runs: in this process for a little text, in other processes for more, or on a Dask cluster."""

import os
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager

import loky
import psutil

from ..database.collector import collect_seldom
from ..database.errors import WordweftError
from ..database.threads import threads
from ..database.wording import counted, machine

# Starting a worker costs as much as tagging this many characters.
CHARACTERS_A_WORKER = 400_000
# One process sends graphs to Neo4j no faster than this many workers tag.
MOST_WORKERS = 4
CONNECT_SECONDS = 10
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def taggers(characters: int, scheduler: str | None) -> AbstractContextManager[tuple[Executor, int]]:
    """What tags so much text, and how many tasks it runs at once."""
    if scheduler:
        return _cluster(scheduler)
    if is_little(characters):
        return _thread()
    return _processes(min(int(loky.cpu_count()), MOST_WORKERS, characters // CHARACTERS_A_WORKER))


def is_little(characters: int) -> bool:
    """Whether so much text is tagged in this process, when there is no cluster."""
    return characters < CHARACTERS_A_WORKER


@contextmanager
def _thread() -> Iterator[tuple[Executor, int]]:
    with threads(1) as thread:
        yield thread, 1


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Executor, int]]:
    """The scheduler gives a lost worker's tasks to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise WordweftError(
            "--scheduler needs the optional extra. In wordweft's folder, run: pip install '.[dask]'"
        ) from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordweftError(f"No Dask scheduler answers at {scheduler}. One looks like tcp://host:8786.") from error
    with client:
        if not (workers := len(client.nthreads())):
            raise WordweftError(f"The Dask cluster at {scheduler} has no workers. Start some with `dask worker`.")
        machine.warning("Texts go to the Dask cluster at %s, which has %s.", scheduler, counted(workers, "worker"))
        try:
            yield client.get_executor(pure=False), workers
        except (KilledWorker, CancelledError, ImportError) as error:
            raise WordweftError(
                f"The Dask cluster could not tag the texts: {error!r}\n"
                "Check that it runs, with wordweft on each worker, and run the command again: what was stored is kept."
            ) from error


@contextmanager
def _processes(workers: int) -> Iterator[tuple[Executor, int]]:
    # loky takes the memory of several languages' models for a leak, and renews the worker, which does no harm.
    warnings.filterwarnings("ignore", "A worker", module="loky")
    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    pool = loky.ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),), env=ONE_THREAD)
    try:
        yield pool, workers
    except loky.BrokenProcessPool as error:
        raise WordweftError(
            "A tagging process was killed, perhaps for lack of memory. Run the command again: what was stored is kept."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import signal

    def watch(process: psutil.Process) -> None:
        while process.is_running() and os.getppid() == own_parent:
            time.sleep(0.5)
        os._exit(1)

    collect_seldom()
    own_parent = os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=(psutil.Process(parent),), daemon=True).start()
