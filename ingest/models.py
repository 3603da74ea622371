"""Which spaCy model tags a language, and where it lies. Nothing here imports spaCy."""

import asyncio
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from filelock import FileLock

from ..database import settings
from ..database.errors import WordweftError
from ..database.wording import machine

log = logging.getLogger(__name__)

VERSION = "3.8.0"
FETCHED = frozenset("ca da de el en es fi fr hr it ko lt mk nb nl pl pt ro sl sv".split())  # noqa: SIM905
# Raise this when a text would get another graph from the same model. Stored texts are then annotated again.
RULES = 1


@dataclass(frozen=True)
class Model:
    """`name` is None for a language that is only tokenised."""

    language: str
    name: str | None
    version: str = VERSION
    installed: bool = False

    @property
    def annotator(self) -> str:
        return f"{self.name or self.language + '_tokens'}-{self.version}+{RULES}"


@cache
def model_for(language: str) -> Model:
    """An installed model first, else one that can be fetched, else none."""
    name = {"en": "en_core_web_sm", "zh": "zh_core_web_md"}.get(language, f"{language}_core_news_md")
    try:
        return Model(language, name, metadata.version(name), installed=True)
    except metadata.PackageNotFoundError:
        return Model(language, name if language in FETCHED else None)


def locate(model: Model) -> str | None:
    """What `spacy.load` takes for a model, which is fetched if need be."""
    if model.name is None:
        _say_untagged(model.language)
    if model.name is None or model.installed:
        return model.name
    folder = _folder(model)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "download.lock"):
        if not folder.exists():
            _fetch(model, folder)
    return str(folder)


def is_at_hand(model: Model) -> bool:
    return model.installed or _folder(model).exists()


def _folder(model: Model) -> Path:
    return settings.cache() / "spacy" / f"{model.name}-{model.version}"


@cache
def _say_untagged(language: str) -> None:
    log.warning("There is no spaCy model for %r: its texts get words and sentences, but no parts of speech.", language)


def _fetch(model: Model, folder: Path) -> None:
    machine.warning("Fetching the spaCy model %s (once) into %s", model.name, folder.parent)
    unfinished = folder.parent / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        # In a thread of its own, since a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _download(model, unfinished)).result()
    except Exception as error:  # py-rattler's errors share no base class.
        raise WordweftError(
            f"Could not fetch the spaCy model {model.name}: {str(error).splitlines()[0]}\n"
            f"Check the network and run the command again, or run `python -m spacy download {model.name}`."
        ) from error
    (unfinished / "package" / "site-packages" / str(model.name) / folder.name).replace(folder)
    shutil.rmtree(unfinished, ignore_errors=True)


async def _download(model: Model, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{model.name} =={model.version}"
    found = await Gateway(cache_dir=folder / "index").query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    if not found[0]:
        raise LookupError(f"conda-forge has no {wanted}")
    await download_and_extract(Client(), found[0][0].url, folder / "package", found[0][0].sha256)
