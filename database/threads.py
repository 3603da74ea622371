"""Threads beside the main one."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

BRIEF_TURN_SECONDS = 1e-4


@contextmanager
def threads(count: int) -> Iterator[Executor]:
    """Threads that drop their waiting work when the caller fails, and are not waited for after Ctrl-C."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(wait=not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)


def one_blas_thread() -> AbstractContextManager[object]:
    """Small products, and those made side by side, only make BLAS's threads spin."""
    limit: AbstractContextManager[object] = _libraries("scipy.linalg" in sys.modules).limit(limits=1)
    return limit


@cache
def _libraries(with_scipy: bool) -> ThreadpoolController:
    """Finding them takes longer than the work on a few texts. They are found anew once SciPy has loaded its BLAS."""
    return ThreadpoolController()


@contextmanager
def brief_turns() -> Iterator[None]:
    """A thread that needs Python only for moments otherwise waits 5 ms for each of them."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(BRIEF_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
