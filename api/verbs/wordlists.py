"""Users' word lists, word classes and lexicons, given as they are or as files."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from ..database.errors import WordweftError
from ..ingest.decoding import read_text
from ..ingest.lexicons import Lexicon, read_lexicon, scaled
from ..ingest.records import clean
from .workspace import existing_path

LexiconSource = Mapping[str, float] | str | os.PathLike[str]


def word_list_from(source: Any, encoding: str | None) -> Any:
    """As in stylo's wordlist.txt: one to a line, and # begins a comment."""
    if not isinstance(source, str | os.PathLike):
        return source
    lines = clean(read_text(existing_path(source, "file"), encoding)).replace("’", "'").splitlines()
    if words := [word for line in lines if (word := " ".join(line.partition("#")[0].split()))]:
        return words
    raise WordweftError(f"{source} has no words.")


def word_classes_from(source: Any, encoding: str | None) -> Any:
    if isinstance(source, Mapping):
        return source
    lines = [line.partition(":") for line in word_list_from(source, encoding)]
    if not all(words.strip() for _, _, words in lines):
        raise WordweftError("Each line of word classes reads like this: sport: football, tennis, goal")
    return {name.strip(): words.replace(",", " ").replace(";", " ").split() for name, _, words in lines}


def lexicon_from(source: LexiconSource, encoding: str | None) -> Lexicon:
    return scaled(source) if isinstance(source, Mapping) else read_lexicon(existing_path(source, "file"), encoding)


READERS: dict[str, Callable[[Any, str | None], Any]] = {
    "word_list": word_list_from,
    "word_classes": word_classes_from,
    "lexicon": lexicon_from,
}
