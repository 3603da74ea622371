"""A home that lasts as long as one command, even if that is killed."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import java, server, settings
from .errors import WordweftError


@contextmanager
def home(uri: str | None) -> Iterator[None]:
    if settings.uri(uri):
        raise WordweftError(
            "--temporary uses a local database of its own, so it does not go with --uri or WORDWEFT_URI."
        )
    folder = Path(tempfile.mkdtemp(prefix="wordweft-")).resolve()
    # The janitor's input ends when this process closes it, or dies.
    janitor = subprocess.Popen([sys.executable, "-m", __name__, folder], stdin=subprocess.PIPE, **java.DETACHED)
    settings.TEMPORARY_HOMES.append(folder)
    try:
        yield
    finally:
        settings.TEMPORARY_HOMES.remove(folder)
        janitor.communicate()


def _clean_up(folder: Path) -> None:
    sys.stdin.read()
    settings.TEMPORARY_HOMES.append(folder)
    server.stop(at_once=True)
    shutil.rmtree(folder)


if __name__ == "__main__":
    _clean_up(Path(sys.argv[1]))
