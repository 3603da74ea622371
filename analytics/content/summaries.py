"""Summaries: the sentences that say most of what is central, for their length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...cypher.textgraph import TextGraph
from ..arrays import Indexes, ratio, tally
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
        self.is_word = np.array([pos != "PUNCT" for pos in self.stream.pos], dtype=bool)[self.stream.walk]
        self.lengths = np.bincount(self.of_token, self.is_word, len(self.starts))

    def __getitem__(self, at: int) -> Sentence:
        owner = int(self.owners[at])
        text, offset = self.texts[owner], self.stream.bounds[owner]
        characters = text.text[text.starts[self.starts[at] - offset] : text.ends[self.ends[at] - offset - 1]]
        return Sentence(owner, int(self.positions[at]) + 1, spelled(characters))


def summary(found: Central, most: int) -> list[Sentence]:
    """In the texts' order. A sentence is worth its central words, and the word pairs that other sentences share."""
    sentences, vertices = Sentences(found.texts), np.concatenate(found.vertices)
    size, content = len(sentences.starts), np.flatnonzero(vertices >= 0)
    words = tally(sentences.of_token[content], vertices[content], (size, len(found.values))).sign()
    first, pairs = _pairs(sentences)
    edges = tally(sentences.of_token[first], pairs, (size, pairs.max(initial=0) + 1)).sign()
    # Among short texts a word that stands alone is as central in its own part of the graph as any.
    weights = [found.values * words.sum(axis=0) ** 0.5, np.maximum(edges.sum(axis=0) - 1.0, 0)]
    weights = [ratio(own, (has @ own).sum()) for has, own in zip((words, edges), weights, strict=True)]
    worth = (1 + LEAD / (1 + sentences.positions)) / (sentences.lengths + OVERHEAD)
    is_open = sentences.lengths >= min(LEAST_WORDS, sentences.lengths.max(initial=0))
    chosen: list[int] = []
    while len(chosen) < most and is_open.any():
        gains = np.where(is_open, (words @ weights[0] + edges @ weights[1] / 2) * worth, -1)
        chosen.append(best := int(gains.round(12).argmax()))
        is_open &= (words @ words[[best]].T).toarray().ravel() < REPEATING * words.sum(axis=1)
        is_open[best] = False
        for has, own in zip((words, edges), weights, strict=True):
            own[has[[best]].indices] *= SAID
    return [sentences[at] for at in sorted(chosen)]


def _pairs(sentences: Sentences) -> tuple[Indexes, Indexes]:
    """Where each pair of adjacent words begins, and its number."""
    first, keys = Viewer(sentences.stream).occurrences(PAIRS)
    within = sentences.is_word[first] & sentences.is_word[first + 1]
    return first[within], np.unique(keys[within], return_inverse=True)[1]
