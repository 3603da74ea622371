"""Two ridge classifiers over one set of known samples: one on every view, one on function words alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..cypher.textgraph import TextGraph
from .arrays import Flags, Floats, Indexes, at_once, members
from .holdout import holdout_groups
from .ridge import Ridge, fit_ridge
from .space import FREQUENCY_WEIGHT, Space
from .tokens import stream
from .views import MASKED_VIEWS, VIEWS, Counts, Viewer

# For each kind of score, the views that it weighs equally.
KINDS = (tuple(VIEWS), MASKED_VIEWS)
# Solving costs the cube of the samples, so more than this many are shared out among several panels.
MOST_SAMPLES = 5000
# An author with no more samples than this has them all in every panel.
FEW_SAMPLES = 4


@dataclass(frozen=True)
class Panel:
    spaces: dict[str, Space]
    ridges: list[Ridge]

    def scores(self, new: Mapping[str, Counts]) -> Floats:
        """A row for each sample, a column for each author, a layer for each of KINDS."""
        offsets = np.stack([ridge.offset for ridge in self.ridges], axis=-1)
        scores = np.tile(offsets, (new["terms"].matrix.shape[0], 1, 1))

        def applied(view: str) -> Floats:
            weights = np.stack([self.weights(kind) for kind in _kinds(view)], axis=-1)
            return self.spaces[view].apply(new[view], weights.reshape(len(weights), -1))

        for view, own in zip(self.spaces, at_once(applied, self.spaces), strict=True):
            scores[:, :, _kinds(view)] += own.reshape(len(scores), -1, len(_kinds(view)))
        return scores

    def weights(self, kind: int) -> Floats:
        """What the similarity to each known sample in one view adds to each author's score."""
        return self.ridges[kind].weights / _largest_similarity(kind)


@dataclass(frozen=True)
class Trial:
    """How a panel's own samples fared, each scored without its group. `whole` marks groups of whole works."""

    scores: Floats
    groups: Indexes
    whole: Flags


def fit_panel(samples: Sequence[TextGraph], authors: Indexes, works: Indexes) -> tuple[Panel, Trial]:
    counts = Viewer(stream(samples)).count_all()
    spaces = dict(zip(counts, at_once(Space.of, counts.values()), strict=True))
    groups, whole = holdout_groups(spaces["word-word"].presence(), authors, works)
    grams = np.zeros((len(KINDS), len(samples), len(samples)), dtype=np.float32)
    for view, similarities in zip(spaces, at_once(Space.gram, spaces.values()), strict=True):
        for kind in _kinds(view):
            grams[kind] += similarities
    fitted = [fit_ridge(grams[kind] / _largest_similarity(kind), authors, groups) for kind in range(len(KINDS))]
    trial = Trial(np.stack([scores for _, scores in fitted], axis=-1), groups, whole)
    return Panel({view: space.compacted() for view, space in spaces.items()}, [ridge for ridge, _ in fitted]), trial


def share_out(authors: Indexes, seed: int) -> list[Indexes]:
    """The samples of each panel. Panels overlap so that each is full, and each knows every author."""
    count = -(-len(authors) // MOST_SAMPLES)
    shares: list[list[Indexes]] = [[] for _ in range(count)]
    random = np.random.default_rng(seed)
    for own in map(random.permutation, members(authors)):
        size = max(-(-len(own) * min(MOST_SAMPLES, len(authors)) // len(authors)), min(len(own), FEW_SAMPLES))
        for panel, share in enumerate(shares):
            share.append(own.take(np.arange(size) + panel * len(own) // count, mode="wrap"))
    return [np.sort(np.concatenate(share)) for share in shares]


def _kinds(view: str) -> list[int]:
    return [kind for kind, views in enumerate(KINDS) if view in views]


def _largest_similarity(kind: int) -> float:
    return len(KINDS[kind]) * (1 + FREQUENCY_WEIGHT)
