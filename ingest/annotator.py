"""From texts to their graphs."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ..cypher.textgraph import TextGraph
from . import language as languages
from . import phrases, typography
from .models import Model, locate, model_for
from .records import clean

if TYPE_CHECKING:
    from .tagger import Tagger, Term, Tokens


def annotate(texts: Sequence[str], model: Model, location: str | None) -> list[TextGraph]:
    """The graphs of clean texts in one language. `location` is where `models.locate` found the model."""
    plains = [typography.plain(text) for text in texts]
    tagged = _tagger(model.language, location)([plain.text for plain in plains])
    return [_graph(*parts, model) for parts in zip(texts, plains, tagged, strict=True)]


def graphs_of(strings: Sequence[str], language: str | None, default: str = languages.DEFAULT) -> list[TextGraph]:
    """The graphs of any strings, which are not stored. Without a language, each gets the one detected."""
    from threadpoolctl import threadpool_limits

    texts = [clean(string) for string in strings]
    forced = languages.checked(language)
    usual = forced or languages.of_corpus(languages.excerpts(texts), default)
    spoken = [forced or languages.of_text(text, usual) for text in texts]
    graphs: dict[int, TextGraph] = {}
    with threadpool_limits(1):
        for model in map(model_for, dict.fromkeys(spoken)):
            own = [index for index, code in enumerate(spoken) if code == model.language]
            graphs.update(zip(own, annotate([texts[index] for index in own], model, locate(model)), strict=True))
    return [graphs[index] for index in range(len(texts))]


@cache
def _tagger(language: str, location: str | None) -> "Tagger":
    from .tagger import Tagger

    return Tagger(language, location)


def _graph(text: str, plain: typography.Plain, tokens: "Tokens", model: Model) -> TextGraph:
    index: dict[Term, int] = {}
    walk = [index.setdefault(term, len(index)) for term in tokens.terms]
    classes = [phrases.letter(term.name, term.pos, term.tag) for term in index]
    letters = "".join([classes[term] for term in walk])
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
        [term.name for term in index],
        [term.pos for term in index],
        [term.tag for term in index],
        [term.stop for term in index],
        np.array(walk, dtype=np.int32),
        starts,
        plain.original(tokens.ends, ends=True),
        sentences,
        *phrases.chunks(letters, sentences, model.language),
    )
