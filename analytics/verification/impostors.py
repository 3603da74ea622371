"""The default method: are the two sides more like each other than either is like the reference's texts?"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from ...cypher.textgraph import TextGraph
from ..arrays import Flags, Floats, Indexes, Matrix, at_once, gram, ratio, select, tally
from ..signals import signal_views
from ..space import Space
from ..tokens import stream
from ..views import CONTENT, MASKED_VIEWS, Counts, Keys, Viewer, digests
from .papers import DiceVerifier
from .ratios import fit_ratios
from .sides import Sides
from .verifier import Verifier, Weighed

MOST_IMPOSTORS = 400
NEAREST_SHARE, LEAST_NEAREST = 0.2, 3
# Similarities that vary less than this among the impostors vary only by rounding.
LEAST_DEVIATION = 1e-4
# The masked views come first, each with three weightings and two cohorts.
MASKED_COLUMNS = 6 * len(MASKED_VIEWS)
# Even function words follow the subject. So where the sides overlap in subject more than such a share of the
# reference's two-author cases do, the function words' ratio is divided by that excess to this power.
USUAL_OVERLAP, REPRESENTATIVE_OVERLAP = 0.75, 0.95
OVERLAP_POWER = 5


class GraphVerifier(Verifier):
    """Compares the sides in every view of their graphs.

    Function words and tags alone must bear out "same author", and by more the closer the sides are in subject.
    """

    def learn(self, sides: Sides, same: Flags, groups: Indexes) -> Weighed:
        self._take_impostors(sides, same)
        table, overlaps = self.chosen_features(sides, same, groups), self._overlaps(sides)
        share = REPRESENTATIVE_OVERLAP if self.representative else USUAL_OVERLAP
        self.usual_overlap_ = float(np.quantile(overlaps[~same], share))
        self.ratios_, every = fit_ratios(table, same, groups)
        self.masked_ratios_, masked = fit_ratios(table[:, :MASKED_COLUMNS], same, groups)
        return Weighed(every, masked - self._discounts(overlaps))

    def chosen_features(self, sides: Sides, same: Flags, groups: Indexes) -> Floats:
        """The reference's features, for a method that chooses among them."""
        return self.features(sides)

    def weigh(self, sides: Sides) -> Weighed:
        table = self.features(sides)
        masked = self.masked_ratios_.apply(table[:, :MASKED_COLUMNS])
        return Weighed(self.ratios_.apply(table), masked - self._discounts(self._overlaps(sides)))

    def features(self, sides: Sides) -> Floats:
        related, counts = self._related(sides), self._counts(sides.graphs)
        fair = ~(related[sides.known] | related[sides.unknown])

        def leads(view: str) -> Floats:
            return np.hstack(
                [_leads(*own, sides, fair) for own in _similarities(self.spaces_[view], counts[view], sides)]
            )

        return np.hstack(list(at_once(leads, dict.fromkeys([*MASKED_VIEWS, *counts]))))

    def _take_impostors(self, sides: Sides, same: Flags) -> None:
        """Texts of one side, or of a case with one author, have one writer, who is no impostor in that case."""
        owners, origins = _origins(sides)
        self.origins_, origin = np.unique(origins, return_inverse=True)
        size, step = len(sides.graphs), -(-len(sides.graphs) // MOST_IMPOSTORS)
        ends = np.append(owners, sides.known[same]), np.append(size + origin, sides.unknown[same])
        writers = connected_components(tally(*ends, (size + len(self.origins_),) * 2), directed=False)[1]
        self.writers_, self.impostors_ = writers[size:], writers[:size:step]
        self.spaces_ = {view: Space.of(counts) for view, counts in self._counts(sides.graphs[::step]).items()}
        self.subjects_ = Space.of(Viewer(stream(sides.graphs[::step])).count(CONTENT))

    def _counts(self, graphs: Sequence[TextGraph]) -> dict[str, Counts]:
        return Viewer(stream(graphs)).count_all()

    def _related(self, sides: Sides) -> Flags:
        """For each side and impostor, whether the reference shows them to have one writer."""
        owners, origins = _origins(sides)
        found = pd.Index(self.origins_).get_indexer(pd.Index(origins))
        related = np.zeros((len(sides.graphs), len(self.impostors_)), dtype=bool)
        np.logical_or.at(related, owners[found >= 0], self.writers_[found[found >= 0], None] == self.impostors_)
        return related

    def _overlaps(self, sides: Sides) -> Floats:
        """How close each case's sides are in subject."""
        return _between(self.subjects_.tfidf(Viewer(stream(sides.graphs)).count(CONTENT)), sides) + LEAST_DEVIATION

    def _discounts(self, overlaps: Floats) -> Floats:
        discounts: Floats = OVERLAP_POWER * np.log(np.maximum(overlaps / self.usual_overlap_, 1))
        return discounts


class SignalVerifier(GraphVerifier):
    """The same, with the database's centralities and predicted links as further views, and Dice between the sides."""

    def features(self, sides: Sides) -> Floats:
        return np.hstack([super().features(sides), DiceVerifier(uri=self.uri).features(sides)])

    def _counts(self, graphs: Sequence[TextGraph]) -> dict[str, Counts]:
        return super()._counts(graphs) | signal_views(graphs, self.uri, self.seed)


def _between(vectors: Matrix, sides: Sides) -> Floats:
    cosines: Floats = (vectors[sides.known] * vectors[sides.unknown]).sum(axis=1)
    return cosines


def _origins(sides: Sides) -> tuple[Indexes, Keys]:
    """The side and the digest of each text. An excerpt keeps its whole text, and so is known by it."""
    owners = np.repeat(np.arange(len(sides.texts)), list(map(len, sides.texts)))
    return owners, digests([text.text for texts in sides.texts for text in texts])


def _similarities(space: Space, counts: Counts, sides: Sides) -> Iterator[tuple[Floats, Floats]]:
    """Under each weighting, the cosine between the sides of each case, and between each side and each impostor."""
    columns = space.known.columns_of(counts.keys)
    for weighted in (space.presence, space.tfidf):
        vectors = weighted(counts)
        yield _between(vectors, sides), gram(vectors, select(weighted(), columns))
    vectors = space.frequencies(counts)
    yield _between(vectors, sides), vectors @ space.frequencies().T


def _leads(between: Floats, products: Floats, sides: Sides, fair: Flags) -> Floats:
    """By how many deviations each side is more like the other than like the impostors.

    One column takes all the fair impostors. The second takes those nearest to the other side, which share its subject
    and genre.
    """
    leads = np.zeros((len(between), 2))
    nearest = np.maximum(NEAREST_SHARE * fair.sum(axis=1, keepdims=True), LEAST_NEAREST)
    for side, other in ((sides.known, sides.unknown), (sides.unknown, sides.known)):
        ranks = np.where(fair, -products[other], np.inf).argsort(axis=1, kind="stable").argsort(axis=1)
        for column, cohort in enumerate((fair, fair & (ranks < nearest))):
            mean = ratio((products[side] * cohort).sum(axis=1), cohort.sum(axis=1))
            variance = ratio(((products[side] - mean[:, None]) ** 2 * cohort).sum(axis=1), cohort.sum(axis=1))
            leads[:, column] += (between - mean) / (np.sqrt(variance) + LEAST_DEVIATION) / 2
    return np.arcsinh(leads / 2)
