"""Summaries: the sentences that say most of what is central, for their length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...cypher.textgraph import TextGraph, are_words
from ..arrays import Floats, Indexes, ratio
from ..tokens import stream
from ..views import View, Viewer
from .centrality import Central
from .keywords import spelled

PAIRS = View("next", ("word", "word"))
LEAST_WORDS = 4
# A sentence costs its words and this many more, so that a fragment is no bargain.
OVERHEAD = 10
LEAD = 0.3
# What has been said keeps this share of its worth.
SAID = 0.2
# A sentence repeats another when that has this share of its content words.
REPEATING = 0.75


class Sentence(NamedTuple):
    """`text` is a place among the texts, and `position` numbers its sentences from 1."""

    text: int
    position: int
    words: str


class Sentences:
    """The sentences of some texts, numbered throughout. `of_token` has each token's."""

    def __init__(self, texts: Sequence[TextGraph]) -> None:
        self.texts, self.stream = texts, stream(texts)
        counts = np.array([len(text.sentence_starts) for text in texts])
        self.owners = np.repeat(np.arange(len(texts)), counts)
        self.positions = np.arange(len(self.owners)) - (np.cumsum(counts) - counts)[self.owners]
        self.starts = np.concatenate([text.sentence_starts for text in texts]) + self.stream.bounds[self.owners]
        self.ends = np.append(self.starts[1:], len(self.stream.walk))[: len(self.starts)]
        self.of_token = np.repeat(np.arange(len(self.starts)), self.ends - self.starts)
        self.is_word = are_words(self.stream.pos)[self.stream.walk]
        self.lengths = np.bincount(self.of_token, self.is_word, len(self.starts))

    def __getitem__(self, at: int) -> Sentence:
        owner = int(self.owners[at])
        text, offset = self.texts[owner], self.stream.bounds[owner]
        characters = text.text[text.starts[self.starts[at] - offset] : text.ends[self.ends[at] - offset - 1]]
        return Sentence(owner, int(self.positions[at]) + 1, spelled(characters))


class _Uses:
    """Which sentences have which features. On one short text, SciPy's matrices take longer to make than to use."""

    def __init__(self, sentences: Indexes, features: Indexes, shape: tuple[int, int]) -> None:
        self.sentences, self.features = np.divmod(np.unique(sentences * shape[1] + features), max(shape[1], 1))
        self.size, self.spread = shape[0], np.bincount(self.features, minlength=shape[1])

    def summed(self, weights: Floats) -> Floats:
        """For each sentence, the weights of its features."""
        return np.bincount(self.sentences, weights[self.features], self.size).astype(float)

    def of(self, sentence: int) -> Floats:
        """For each feature, 1 if the sentence has it."""
        return np.bincount(self.features, self.sentences == sentence, len(self.spread)).astype(float)


def summary(found: Central, most: int) -> list[Sentence]:
    """In the texts' order. A sentence is worth its central words, and the word pairs that other sentences share."""
    sentences, vertices = Sentences(found.texts), np.concatenate(found.vertices)
    size, content = len(sentences.starts), np.flatnonzero(vertices >= 0)
    words = _Uses(sentences.of_token[content], vertices[content], (size, len(found.values)))
    first, pairs = _pairs(sentences)
    edges = _Uses(sentences.of_token[first], pairs, (size, pairs.max(initial=0) + 1))
    # Among short texts a word that stands alone is as central in its own part of the graph as any.
    weights = [found.values * words.spread**0.5, np.maximum(edges.spread - 1.0, 0)]
    weights = [ratio(own, has.summed(own).sum()) for has, own in zip((words, edges), weights, strict=True)]
    worth = (1 + LEAD / (1 + sentences.positions)) / (sentences.lengths + OVERHEAD)
    is_open = sentences.lengths >= min(LEAST_WORDS, sentences.lengths.max(initial=0))
    repeating = REPEATING * np.bincount(words.sentences, minlength=size)
    chosen: list[int] = []
    while len(chosen) < most and is_open.any():
        gains = np.where(is_open, (words.summed(weights[0]) + edges.summed(weights[1]) / 2) * worth, -1)
        chosen.append(best := int(gains.round(12).argmax()))
        is_open &= words.summed(words.of(best)) < repeating
        is_open[best] = False
        for has, own in zip((words, edges), weights, strict=True):
            own *= SAID ** has.of(best)
    return [sentences[at] for at in sorted(chosen)]


def _pairs(sentences: Sentences) -> tuple[Indexes, Indexes]:
    """Where each pair of adjacent words begins, and its number."""
    first, keys = Viewer(sentences.stream).occurrences(PAIRS)
    within = sentences.is_word[first] & sentences.is_word[first + 1]
    return first[within], np.unique(keys[within], return_inverse=True)[1]
