"""Views: ways to label the vertices and edges of a text's graph, so that they can be counted and compared.

A feature is known by a 64-bit digest of its labels, which is the same in every corpus and every run.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from xxhash import xxh3_64_intdigest

from .arrays import Floats, Indexes, Matrix, at_once, tally
from .tokens import Stream

Keys = NDArray[np.uint64]
ODD = np.uint64(0x9E3779B97F4A7C15)
SPELLED_CHARACTERS = 40

LABELS: dict[str, Callable[[str, str, str, bool], str]] = {
    "spelling": lambda name, pos, tag, function: name,
    "word": lambda name, pos, tag, function: name.lower(),
    "content": lambda name, pos, tag, function: "" if function else name.lower(),
    "tag": lambda name, pos, tag, function: tag,
    "ending": lambda name, pos, tag, function: name[-2:],
    "beginning": lambda name, pos, tag, function: name[:2],
    "masked": lambda name, pos, tag, function: name.lower() if function else tag,
    "nameless": lambda name, pos, tag, function: "N" if pos == "PROPN" else name,
    "shape": lambda name, pos, tag, function: "W" if name[0].isupper() else "w" if name[0].isalnum() else name,
}


@dataclass(frozen=True)
class Counts:
    """A row for each sample and a column for each of `keys`."""

    matrix: Matrix
    keys: Keys

    def columns_of(self, keys: Keys) -> Indexes:
        """The column of each key, or -1."""
        return self._index.get_indexer(pd.Index(keys))

    @cached_property
    def _index(self) -> "pd.Index[int]":
        return pd.Index(self.keys)

    def unit(self, cells: Floats) -> Matrix:
        """The same cells with other values, scaled so that each row has length one."""
        lengths = np.sqrt(self.valued(cells**2).sum(axis=1))
        return self.valued(cells / np.repeat(lengths, np.diff(self.matrix.indptr)))

    def tfidf(self, idf: Floats) -> Matrix:
        return self.unit(np.log1p(self.matrix.data) * idf[self.matrix.indices])

    def shares(self) -> Matrix:
        """Relative frequencies."""
        return self.valued(self.matrix.data / np.repeat(self.matrix.sum(axis=1), np.diff(self.matrix.indptr)))

    def valued(self, values: Floats) -> Matrix:
        """The same cells with other values."""
        return sparse.csr_array((values.astype(np.float32), self.matrix.indices, self.matrix.indptr), self.matrix.shape)

    def spread(self) -> Indexes:
        """For each feature, the number of samples that have it."""
        return np.bincount(self.matrix.indices, minlength=len(self.keys))


@dataclass(frozen=True)
class View:
    """`of` is terms, characters, next, chunks or sentences. `labels` names a label for each vertex.

    `step` is how far each vertex of a `next` path lies from the one before.
    """

    of: str
    labels: tuple[str, ...]
    step: int = 1


VIEWS = {
    "terms": View("terms", ("spelling",)),
    "words": View("terms", ("word",)),
    "characters": View("characters", ("spelling",)),
    "nameless-characters": View("characters", ("nameless",)),
    "word-word": View("next", ("spelling", "spelling")),
    "word-tag": View("next", ("spelling", "tag")),
    "tag-word": View("next", ("tag", "spelling")),
    "ending-beginning": View("next", ("ending", "beginning")),
    "masked": View("next", ("masked", "masked")),
    "masked-terms": View("terms", ("masked",)),
    "masked-paths": View("next", ("masked", "masked", "masked")),
    "tag-paths": View("next", ("tag", "tag", "tag")),
    "punctuation": View("next", ("shape",) * 4),
    "chunks": View("chunks", ("masked", "word")),
}


# The views in which only function words and tags are left, so that a subject shows least.
MASKED_VIEWS = ("masked", "masked-terms", "masked-paths")
CONTENT = View("terms", ("content",))


class Viewer:
    """Counts the views of one stream, and labels its vocabulary only once for all of them."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._labelled: dict[str, tuple[Indexes, list[str]]] = {}
        self._digests: dict[str, Keys] = {}

    @cached_property
    def samples(self) -> Indexes:
        return self.stream.samples()

    def count_all(self) -> dict[str, Counts]:
        return dict(zip(VIEWS, at_once(self.count, VIEWS.values()), strict=True))

    def count(self, view: View) -> Counts:
        if view.of == "characters":
            return self._characters(view)
        rows, keys = self.occurrences(view)
        columns, distinct = pd.factorize(keys)
        return Counts(tally(self.samples[rows], columns, (len(self.stream), len(distinct))), distinct)

    def occurrences(self, view: View) -> tuple[Indexes, Keys]:
        """Where in the stream each of a view's vertices or edges begins, and its key."""
        positions = self._positions(view)
        keys = np.zeros(len(positions[0]), dtype=np.uint64)
        for label, position in zip(view.labels, positions, strict=True):
            if label not in self._digests:
                codes, spelled = self.labelled(label)
                self._digests[label] = digests(spelled)[codes]
            keys *= ODD
            keys += self._digests[label][self.stream.walk[position]]
        return positions[0], keys

    def labelled(self, label: str) -> tuple[Indexes, list[str]]:
        """For each term of the vocabulary, an index into the distinct labels; and those labels."""
        if label not in self._labelled:
            terms = map(LABELS[label], self.stream.names, self.stream.pos, self.stream.tags, self.stream.function)
            self._labelled[label] = _numbered(terms)
        return self._labelled[label]

    def _positions(self, view: View) -> list[Indexes]:
        if view.of in ("chunks", "sentences"):
            spans = getattr(self.stream, view.of)
            return [spans.first, spans.last]
        steps = (len(view.labels) - 1) * view.step
        first = np.flatnonzero(self.samples[: max(0, len(self.samples) - steps)] == self.samples[steps:])
        return [first + step for step in range(0, steps + 1, view.step)]

    def _characters(self, view: View) -> Counts:
        """Character 2- to 4-grams: the counts of the terms times a matrix of their spellings."""
        codes, spelled = self.labelled(view.labels[0])
        terms = tally(self.samples, codes[self.stream.walk], (len(self.stream), len(spelled)))
        padded = [f" {name[:SPELLED_CHARACTERS]} " for name in spelled]
        points = np.frombuffer("".join(padded).encode("utf-32-le"), dtype=np.uint32).astype(np.uint64)
        owner = np.repeat(np.arange(len(padded)), [len(name) for name in padded])
        rows, keys, grams = [], [], points
        for steps in (1, 2, 3):
            grams = grams[:-1] * ODD + points[steps:]
            within = owner[:-steps] == owner[steps:]
            rows.append(owner[:-steps][within])
            keys.append(grams[within])
        columns, distinct = pd.factorize(np.concatenate(keys))
        return Counts(terms @ tally(np.concatenate(rows), columns, (len(spelled), len(distinct))), distinct)


def _numbered(labels: Iterable[str]) -> tuple[Indexes, list[str]]:
    index: dict[str, int] = {}
    return np.array([index.setdefault(label, len(index)) for label in labels], dtype=np.intp), list(index)


def digests(labels: list[str]) -> Keys:
    return np.array([xxh3_64_intdigest(label.encode()) for label in labels], dtype=np.uint64)
