"""Where tagging runs: in this process for a little text, in a process a core for more."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

import loky
import psutil
from threadpoolctl import threadpool_limits

from ..database.errors import WordweftError

# Starting a worker costs as much as tagging this many characters.
CHARACTERS_A_WORKER = 400_000
# One Neo4j writes no faster than this many workers tag.
MOST_WORKERS = 6
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def worker_count(characters: int) -> int:
    return max(1, min(int(loky.cpu_count()), MOST_WORKERS, characters // CHARACTERS_A_WORKER))


@contextmanager
def taggers(workers: int) -> Iterator[Executor]:
    if workers == 1:
        with threadpool_limits(1), threads(1) as thread:
            yield thread
        return
    # loky takes the memory of several languages' models for a leak, and renews the worker, which does no harm.
    warnings.filterwarnings("ignore", "A worker", module="loky")
    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    pool = loky.ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),), env=ONE_THREAD)
    try:
        yield pool
    except loky.BrokenProcessPool as error:
        raise WordweftError(
            "A tagging process was killed, perhaps for lack of memory. Run the command again: what was stored is kept."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def threads(count: int) -> Iterator[Executor]:
    """Threads that drop their waiting work when the caller fails, and are not waited for after Ctrl-C."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(wait=not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import signal

    def watch(process: psutil.Process) -> None:
        while process.is_running() and os.getppid() == own_parent:
            time.sleep(0.5)
        os._exit(1)

    own_parent = os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=(psutil.Process(parent),), daemon=True).start()
