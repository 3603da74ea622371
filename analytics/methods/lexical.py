"""The lexical-syntactic features of Castillo et al. (PAN 2012)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ...cypher.textgraph import TextGraph
from ..arrays import Floats, Indexes
from .classifier import FeatureClassifier
from .counting import along, commonest, grams, shares

FEATURES_A_KIND = 200


def _vowels(word: str) -> str:
    return re.sub("[^aeiou]", "", unicodedata.normalize("NFD", word))


def _of_words(label: Callable[[str], str]) -> Callable[[TextGraph], Iterable[str]]:
    return lambda graph: along(graph, [label(name.lower()) for name in graph.names])


KINDS: dict[str, Callable[[TextGraph], Iterable[str]]] = {
    "prefixes": _of_words(lambda word: word[:2]),
    "suffixes": _of_words(lambda word: word[-3:]),
    "stop words": lambda g: along(g, [name.lower() * stop for name, stop in zip(g.names, g.stop, strict=True)]),
    "tag trigrams": lambda graph: grams(along(graph, graph.tags), 3),
    "vowel combinations": _of_words(lambda word: "".join(dict.fromkeys(_vowels(word)))),
    "vowel permutations": _of_words(_vowels),
}


class LexicalSyntactic(FeatureClassifier):
    """An SVM on the commonest prefixes, suffixes, stop words, tag trigrams, and vowels with and without repeats."""

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        self.features_ = {
            kind: commonest((Counter(of(g)) for g in graphs), FEATURES_A_KIND) for kind, of in KINDS.items()
        }

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        return np.hstack(
            [shares((Counter(KINDS[kind](g)) for g in graphs), own) for kind, own in self.features_.items()]
        )
