"""From texts to their graphs."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.threads import one_blas_thread
from . import language as languages
from . import phrases, typography
from .models import Model, is_at_hand, locate, model_for
from .records import clean

if TYPE_CHECKING:
    from .tagger import Tagger, Term, Tokens


# A tagger remembers words between calls, so threads take turns.
TAGGING = threading.Lock()


def annotate(texts: Sequence[str], model: Model) -> list[TextGraph]:
    """The graphs of clean texts in one language."""
    plains = [typography.plain(text) for text in texts]
    with TAGGING:
        tagged = _tagger(model)([plain.text for plain in plains])
    return [_graph(*parts, model) for parts in zip(texts, plains, tagged, strict=True)]


def prepare(language: str) -> None:
    """Load the tagger of a language that is likely to come, unless that means a download."""
    if is_at_hand(model := model_for(language)):
        annotate([], model)


def graphs_of(strings: Sequence[str], language: str | None, default: str = languages.DEFAULT) -> list[TextGraph]:
    """The graphs of any strings, which are not stored. Without a language, each gets the one detected."""
    texts = [clean(string) for string in strings]
    forced = languages.checked(language)
    usual = forced or languages.of_corpus(languages.excerpts(texts), default)
    spoken = [forced or languages.of_text(text, usual) for text in texts]
    graphs: dict[int, TextGraph] = {}
    with one_blas_thread():
        for model in map(model_for, dict.fromkeys(spoken)):
            own = [index for index, code in enumerate(spoken) if code == model.language]
            locate(model)
            graphs.update(zip(own, annotate([texts[index] for index in own], model), strict=True))
    return [graphs[index] for index in range(len(texts))]


@cache
def _tagger(model: Model) -> "Tagger":
    """This may run on another machine than the one that chose the model."""
    from .tagger import Tagger

    own = model_for(model.language)
    if own.annotator != model.annotator:
        raise WordweftError(f"A worker tags with {own.annotator}, not {model.annotator}. Install the same versions.")
    return Tagger(own.language, own.name and locate(own))


@lru_cache(100_000)
def _letter(term: "Term") -> str:
    return phrases.letter(term.name, term.pos, term.tag)


def _graph(text: str, plain: typography.Plain, tokens: "Tokens", model: Model) -> TextGraph:
    terms, walk = tokens.terms, tokens.walk
    letters = np.frombuffer("".join(map(_letter, terms)).encode(), dtype=np.uint8)[walk].tobytes().decode()
    starts = plain.original(tokens.starts)
    beginnings = {
        0,
        *phrases.sentence_starts(letters, plain.text, tokens.starts, tokens.ends),
        *np.searchsorted(starts, typography.breaks(text)).tolist(),
    }
    sentences = np.array(sorted(beginnings - {len(walk)}), dtype=np.int32)
    return TextGraph(
        text,
        model.language,
        model.annotator,
        [term.name for term in terms],
        [term.pos for term in terms],
        [term.tag for term in terms],
        [term.stop for term in terms],
        walk,
        starts,
        plain.original(tokens.ends, ends=True),
        sentences,
        *phrases.chunks(letters, sentences, model.language),
    )
