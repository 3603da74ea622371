"""Python's garbage collector. Imports and graphs make millions of objects that live on, and are searched too often."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

# A small question ends before it has made the first so many.
FIRST_OBJECTS, OBJECTS_A_COLLECTION = 1_000_000, 200_000


@cache
def collect_seldom() -> None:
    """For the rest of a process that is wordweft's own."""
    gc.set_threshold(FIRST_OBJECTS)
    gc.callbacks.append(_after_the_first)
    atexit.register(_skip_last_collection)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a while, in the user's process. Of threads that overlap, the first puts the user's threshold back."""
    usual = gc.get_threshold()[0]
    if raised := 0 < usual < OBJECTS_A_COLLECTION:
        gc.set_threshold(OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(usual)


def _after_the_first(phase: str, facts: dict[str, int]) -> None:
    gc.set_threshold(OBJECTS_A_COLLECTION)
    gc.callbacks.remove(_after_the_first)


def _skip_last_collection() -> None:
    """It takes a third of a second. PyTorch's bindings would print all that is left as leaks."""
    if "torch" not in sys.modules:
        gc.freeze()
