"""Where wordweft keeps things, as the environment says."""

import os
from pathlib import Path

import platformdirs

TEMPORARY_HOMES: list[Path] = []


def home() -> Path:
    """The folder of the local database."""
    if TEMPORARY_HOMES:
        return TEMPORARY_HOMES[-1]
    return _folder("WORDWEFT_HOME", platformdirs.user_data_dir("wordweft", appauthor=False))


def cache() -> Path:
    """The folder of downloads, which several homes can share."""
    return _folder("WORDWEFT_CACHE", platformdirs.user_cache_dir("wordweft", appauthor=False))


def uri(given: str | None = None) -> str | None:
    """The Neo4j that the user has selected, or None for the local one."""
    return given or os.environ.get("WORDWEFT_URI") or None


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
