"""Filling the cache, for a machine without a network."""

from collections.abc import Sequence
from pathlib import Path

from ..database import jars, settings
from ..ingest import encoders, lexicons, wordnet
from ..ingest import language as languages
from ..ingest.models import locate, model_for
from .options import listed


def fetch(language: str | Sequence[str] | None = None) -> Path:
    """Download all that the commands need for English and for any other languages. Returns the cache's folder."""
    jars.installed()
    for code in {languages.DEFAULT, *filter(None, map(languages.checked, listed(language)))}:
        locate(model_for(code))
        lexicons.built_in(code)
    encoders.small_model()
    wordnet.hypernym("word", "NOUN")
    return settings.cache()
