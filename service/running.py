"""Starting the service."""

import logging
from collections.abc import Sequence
from pathlib import Path

import uvicorn

from ..analytics.saving import load_model
from ..database.connection import TEXTS_GO_TO
from ..database.errors import WordweftError
from ..database.wording import machine
from ..verbs.corpus import list_corpora
from . import gate
from .routes import application

log = logging.getLogger(__name__)


def serve(host: str, port: int, models: Sequence[Path], uri: str | None) -> None:
    """Each model is asked by its file's name, without the suffix."""
    token, place = gate.token()
    loaded = {path.stem: load_model(path, uri) for path in models}
    if len(loaded) < len(models):
        raise WordweftError("Two models have one name. Rename one of the files.")
    list_corpora(uri)
    log.warning("Serving on http://%s:%d until Ctrl-C. Requests need the token in %s.", host, port, place)
    # Each request would say again where the texts go.
    machine.addFilter(lambda record: record.msg != TEXTS_GO_TO)
    uvicorn.run(application(token, loaded, uri), host=host, port=port, log_level="warning", ws="none")
