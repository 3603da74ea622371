"""How alike two samples are in one view: the features that they share, and how they use the common ones."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Indexes, Matrix, gram, select
from .views import Counts

COMMONEST = 1000
FREQUENCY_WEIGHT = 0.4
# A feature weighs its inverse document frequency to this power.
RARITY_POWER = 0.25
CHANCE_SAMPLES = 4


@dataclass(frozen=True)
class Space:
    """The known samples in one view.

    The similarity of two samples is the cosine of their presence vectors, plus FREQUENCY_WEIGHT times
    the cosine of the z-scored square roots of their shares of the `common` features.
    """

    known: Counts
    common: Indexes
    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, known: Counts) -> "Space":
        # Ties go by key, so that the order of the texts changes nothing.
        totals = known.matrix.sum(axis=0)
        least = np.partition(totals, -COMMONEST)[-COMMONEST] if len(totals) > COMMONEST else 0
        contenders = np.flatnonzero(totals >= least)
        common = contenders[np.lexsort((known.keys[contenders], -totals[contenders]))[:COMMONEST]]
        roots = np.sqrt(select(known.shares(), common).toarray())
        # The root of a share of n occurrences varies by 1 / 4n from chance alone, however well a few samples agree.
        chance = np.mean(0.25 / np.maximum(known.matrix.sum(axis=1), 1))
        variance = (len(roots) * roots.var(axis=0) + CHANCE_SAMPLES * chance) / (len(roots) + CHANCE_SAMPLES)
        return cls(known, common, roots.mean(axis=0), (variance**-0.5).astype(np.float32))

    def presence(self, new: Counts | None = None) -> Matrix:
        """The presence vectors of new samples, or of the known ones. An unseen feature is as rare as any."""
        spread = np.append(self.known.spread(), 1)
        spread = spread[:-1] if new is None else spread[self.known.columns_of(new.keys)]
        rarity = np.log((self.known.matrix.shape[0] + 1) / spread, dtype=np.float32) ** RARITY_POWER
        return (new or self.known).presence(rarity)

    def gram(self) -> Floats:
        """The similarity of each known sample to each."""
        frequencies = self.frequencies(self.known, self.common)
        similarities: Floats = gram(self.presence()) + frequencies @ frequencies.T
        return similarities

    def apply(self, new: Counts, weights: Floats) -> Floats:
        """The similarities of new samples to the known ones, times `weights`, without forming them."""
        columns = new.columns_of(self.known.keys)
        shared = np.flatnonzero(columns >= 0)
        by_presence = select(self.presence(new), columns[shared]) @ (select(self.presence(), shared).T @ weights)
        common_weights = self.frequencies(self.known, self.common).T @ weights
        scores: Floats = by_presence + self.frequencies(new, columns[self.common]) @ common_weights
        return scores

    def frequencies(self, counts: Counts, columns: Indexes) -> Floats:
        """The z-scored part of some samples' vectors. `columns` is where they count the common features."""
        scores = (np.sqrt(select(counts.shares(), columns).toarray()) - self.mean) * self.scale
        lengths = np.maximum(np.linalg.norm(scores, axis=1, keepdims=True), 1e-6)
        weighted: Floats = scores * (FREQUENCY_WEIGHT**0.5 / lengths)
        return weighted
