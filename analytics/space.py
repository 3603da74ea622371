"""How alike two samples are in one view: the features that they share, and how they use the common ones."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from .arrays import Floats, Matrix, gram, select
from .vectors import Commonest
from .views import Counts

COMMONEST = 2000
FREQUENCY_WEIGHT = 0.8
# A feature weighs its inverse document frequency to this power.
RARITY_POWER = 0.25
# Of features by classes.
CELLS_A_BLOCK = 40_000_000


@dataclass(frozen=True)
class Space:
    """The known samples in one view.

    The similarity of two samples is the cosine of their presence vectors, plus FREQUENCY_WEIGHT times
    that of their frequencies of the `common` features.
    """

    known: Counts
    common: Commonest

    @classmethod
    def of(cls, known: Counts) -> "Space":
        return cls(known, Commonest.of(known, COMMONEST))

    def presence(self, new: Counts | None = None) -> Matrix:
        """The presence vectors of new samples, or of the known ones."""
        counts = new or self.known
        return counts.unit((self._rarity(new) ** RARITY_POWER)[counts.matrix.indices])

    def tfidf(self, new: Counts | None = None) -> Matrix:
        return (new or self.known).tfidf(self._rarity(new) + 1)

    def frequencies(self, new: Counts | None = None) -> Floats:
        weighted: Floats = self.common.apply(new or self.known) * FREQUENCY_WEIGHT**0.5
        return weighted

    def gram(self) -> Floats:
        """The similarity of each known sample to each."""
        frequencies = self.frequencies()
        similarities: Floats = gram(self.presence()) + frequencies @ frequencies.T
        return similarities

    def apply(self, new: Counts, weights: Floats) -> Floats:
        """The similarities of new samples to the known ones, times `weights`, without forming them."""
        columns = new.columns_of(self.known.keys)
        shared = np.flatnonzero(columns >= 0)
        asked, known = self.presence(new), self.presence()
        scores: Floats = self.frequencies(new) @ (self.frequencies().T @ weights)
        for block in np.array_split(shared, 1 + len(shared) * weights.shape[1] // CELLS_A_BLOCK):
            scores += select(asked, columns[block]) @ (select(known, block).T @ weights)
        return scores

    def compacted(self) -> "Space":
        """With whole counts in as few bytes as hold them, since many panels keep all of theirs."""
        counts = self.known.matrix
        narrow = counts.data.astype(np.min_scalar_type(int(counts.data.max(initial=0))))
        matrix = sparse.csr_array((narrow, counts.indices, counts.indptr), counts.shape)
        return Space(Counts(matrix, self.known.keys), self.common)

    def _rarity(self, new: Counts | None) -> Floats:
        """Inverse document frequencies. An unseen feature is as rare as any."""
        spread = np.maximum(np.append(self.known.spread(), 1), 1)
        spread = spread[:-1] if new is None else spread[self.known.columns_of(new.keys)]
        rarity: Floats = np.log((self.known.matrix.shape[0] + 1) / spread, dtype=np.float32)
        return rarity
