"""Python's garbage collector, in the processes that are wordweft's own."""

import atexit
import gc
import sys

# A small question ends before it has made the first so many.
FIRST_OBJECTS, OBJECTS_A_COLLECTION = 1_000_000, 200_000


def collect_seldom() -> None:
    """Imports and graphs make millions of objects that live on, and the usual threshold has them searched often."""
    gc.set_threshold(FIRST_OBJECTS)
    gc.callbacks.append(lambda phase, facts: gc.set_threshold(OBJECTS_A_COLLECTION))
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    """It takes a third of a second. PyTorch's bindings would print all that is left as leaks."""
    if "torch" not in sys.modules:
        gc.freeze()
