"""Keeping a corpus in step with files."""

import logging
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

import pandas as pd

from ..database.errors import WordweftError
from ..ingest.files import is_hidden
from .corpus import store
from .options import File, Reading
from .workspace import existing_path

log = logging.getLogger(__name__)

FIRST_MILLISECONDS, RETRY_SECONDS = 500, 5


def watch(
    *paths: File,
    corpus: str | None = None,
    stop: threading.Event | None = None,
    scheduler: str | None = None,
    **options: Unpack[Reading],
) -> Iterator[pd.DataFrame]:
    """Store the paths, and again whenever they change, until `stop` is set. Yields what `store` returns.

    A fault, such as a file that is half written, is reported and tried again. The corpus stays as it was meanwhile.
    """
    import watchfiles

    places = list(map(existing_path, paths))

    def matters(change: object, path: str) -> bool:
        return not is_hidden(Path(path).name) and any(Path(path).is_relative_to(place) for place in places)

    # An editor saves by replacing a file, so it is the file's folder that is watched.
    changes = watchfiles.watch(
        *(place if place.is_dir() else place.parent for place in places),
        watch_filter=matters,
        recursive=any(place.is_dir() for place in places),
        stop_event=stop,
        step=200,
        rust_timeout=FIRST_MILLISECONDS,
        yield_on_timeout=True,
    )
    fault, idle = "not stored yet", RETRY_SECONDS * 1000
    for changed in changes:
        idle += FIRST_MILLISECONDS
        if changed or (fault and idle > RETRY_SECONDS * 1000):
            try:
                stored = store(*places, corpus=corpus, scheduler=scheduler, **options)
            except WordweftError as error:
                if str(error) != fault:
                    log.warning("Not stored: %s", error)
                fault, idle = str(error), 0
            else:
                fault = ""
                yield stored
