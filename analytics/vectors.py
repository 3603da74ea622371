"""Ways to weigh a view's counts, as rows of length one whose products are cosines."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from .arrays import Floats, Matrix, select, side_by_side
from .views import Counts, Keys

BLENDED_COMMONEST = 1000
CHANCE_SAMPLES = 4


@dataclass(frozen=True)
class Commonest:
    """The z-scored square roots of the shares of the commonest features."""

    keys: Keys
    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, known: Counts, most: int) -> "Commonest":
        # Ties go by key, so that the order of the texts changes nothing.
        totals = known.matrix.sum(axis=0)
        least = np.partition(totals, -most)[-most] if len(totals) > most else 0
        contenders = np.flatnonzero(totals >= least)
        common = contenders[np.lexsort((known.keys[contenders], -totals[contenders]))[:most]]
        roots = np.sqrt(select(known.shares(), common).toarray())
        # The root of a share of n occurrences varies by 1 / 4n from chance alone, however well a few samples agree.
        chance = np.mean(0.25 / np.maximum(known.matrix.sum(axis=1), 1))
        variance = (len(roots) * roots.var(axis=0) + CHANCE_SAMPLES * chance) / (len(roots) + CHANCE_SAMPLES)
        return cls(known.keys[common], roots.mean(axis=0), (variance**-0.5).astype(np.float32))

    def apply(self, counts: Counts) -> Floats:
        scores = (np.sqrt(select(counts.shares(), counts.columns_of(self.keys)).toarray()) - self.mean) * self.scale
        unit: Floats = scores / np.maximum(np.linalg.norm(scores, axis=1, keepdims=True), 1e-6)
        return unit


@dataclass(frozen=True)
class Tfidf:
    """Logarithms of counts, times the inverse document frequency of the features that two known samples have."""

    keys: Keys
    idf: Floats

    @classmethod
    def of(cls, known: Counts) -> "Tfidf":
        spread = known.spread()
        kept = np.flatnonzero(spread > 1)
        kept = kept[np.argsort(known.keys[kept])]
        return cls(known.keys[kept], np.log((1 + known.matrix.shape[0]) / (1 + spread[kept]), dtype=np.float32) + 1)

    def apply(self, counts: Counts) -> Matrix:
        return Counts(select(counts.matrix, counts.columns_of(self.keys)), self.keys).tfidf(self.idf)


@dataclass(frozen=True)
class Blend:
    """Both weightings side by side: the one heeds rare features, and the other how often the common ones come."""

    tfidf: Tfidf
    common: Commonest

    @classmethod
    def of(cls, known: Counts) -> "Blend":
        return cls(Tfidf.of(known), Commonest.of(known, BLENDED_COMMONEST))

    def apply(self, counts: Counts) -> Matrix:
        return side_by_side([self.tfidf.apply(counts), self.common.apply(counts)])

    def products(self, counts: Counts, others: Matrix) -> Floats:
        """Of each sample's vector with each of some others, without storing its dense half as a sparse one."""
        rare, common = others[:, : len(self.tfidf.keys)], others[:, len(self.tfidf.keys) :].toarray()
        products: Floats = (self.tfidf.apply(counts) @ rare.T).toarray() + self.common.apply(counts) @ common.T
        return products / sqrt(2)

    @property
    def width(self) -> int:
        return len(self.tfidf.keys) + len(self.common.keys)
