"""Whether a text is as much like an author's texts as that author's own are.

A classifier only ranks the candidates, so this asks apart from it, in two ways that do not depend on a
text's length. Familiarity is the chance that one of the text's vertices or edges, drawn at random, occurs
in one of the author's samples. Drift is the chi-squared distance between their shares of function words
and tags, less what chance adds to it; it catches a plainly worded text of another genre.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .arrays import Flags, Floats, Indexes, means, select
from .views import Counts

FAMILIAR_VIEWS = ("terms", "word-tag", "masked-paths")
DRIFT_VIEW = "masked-terms"
# Keeps a rare word from weighing without bound, and a distance of zero from having no logarithm.
RARE_SHARE, LEAST_DRIFT = 1e-3, 0.05
# The usual spread of each measure's logarithm among an author's works, and how many works it counts for.
USUAL_SPREADS = np.array([0.07, 0.35])
USUAL_WORKS = 4
# The drift that is usual between two works of an author who cannot be tested.
USUAL_DRIFT = 0.15


@dataclass(frozen=True)
class Familiarity:
    """`profiles` has a row for each author. `usual` holds both measures for each author's held-out samples."""

    profiles: dict[str, Counts]
    usual: Floats
    spreads: Floats

    def shortfall(self, new: Mapping[str, Counts]) -> Floats:
        """For each sample, author and measure, by how many deviations it is stranger than the author's own samples."""
        chances = sum(
            (select(new[view].shares(), new[view].columns_of(known.keys)) @ known.matrix.T).toarray()
            for view, known in self.profiles.items()
            if view != DRIFT_VIEW
        )
        known, counts = self.profiles[DRIFT_VIEW], new[DRIFT_VIEW]
        shares, columns = known.matrix.toarray(), counts.columns_of(known.keys)
        own, weighted = _drift_terms(counts, columns, _rarity(shares))
        drift = own[:, None] - 2 * weighted @ shares.T + shares**2 @ _rarity(shares)
        shortfall: Floats = (_strangeness(chances, drift) - self.usual) / self.spreads
        return shortfall


def fit_familiarity(known: Mapping[str, Counts], authors: Indexes, groups: Indexes) -> Familiarity:
    _, groups = np.unique(groups, return_inverse=True)
    rows = np.arange(len(authors))
    own, held = np.bincount(authors)[authors], np.bincount(groups)[groups]

    def without_group(of_author: Floats, of_group: Floats) -> Floats:
        rest: Floats = ((of_author.T * own - of_group.T * held) / np.maximum(own - held, 1)).T
        return rest

    profiles = {}
    to_author, to_group = np.zeros((len(authors), authors.max() + 1)), np.zeros(len(authors))
    for view in FAMILIAR_VIEWS:
        shares, present = known[view].shares(), known[view].valued(np.ones(known[view].matrix.nnz))
        profiles[view] = Counts(means(authors) @ present, known[view].keys)
        to_author += (shares @ profiles[view].matrix.T).toarray()
        by_group = (means(groups) @ present).sorted_indices()
        cells = by_group[np.repeat(groups, np.diff(shares.indptr)), shares.indices] if shares.nnz else 0
        to_group += known[view].valued(shares.data * cells).sum(axis=1)
    counts = known[DRIFT_VIEW]
    profiles[DRIFT_VIEW] = Counts(means(authors) @ counts.shares(), counts.keys)
    by_author = profiles[DRIFT_VIEW].matrix.toarray()
    rest = without_group(by_author[authors], (means(groups) @ counts.shares()).toarray()[groups])
    alone, weighted = _drift_terms(counts, np.arange(len(counts.keys)), _rarity(by_author))
    drift = alone - 2 * (weighted * rest).sum(axis=1) + rest**2 @ _rarity(by_author)
    held_out = _strangeness(without_group(to_author[rows, authors], to_group), drift)
    # An author with one sample is held to no more familiarity than the other candidates reach.
    others = np.average(to_author, axis=0, weights=authors[:, None] != np.arange(to_author.shape[1]))
    usual = _strangeness(others, np.full(len(others), USUAL_DRIFT))
    tested = own > held
    usual[authors[tested]] = (means(authors) @ held_out)[authors[tested]]
    return Familiarity(profiles, usual, _spreads(held_out - usual[authors], authors, groups, tested))


def _spreads(deviations: Floats, authors: Indexes, groups: Indexes, tested: Flags) -> Floats:
    squares = (deviations**2 / np.bincount(groups)[groups, None])[tested].sum(axis=0)
    freedom = len(np.unique(groups[tested])) - len(np.unique(authors[tested]))
    spreads: Floats = np.sqrt((squares + USUAL_WORKS * USUAL_SPREADS**2) / (freedom + USUAL_WORKS))
    return spreads


def _rarity(shares: Floats) -> Floats:
    rarity: Floats = 1 / (shares.mean(axis=0) + RARE_SHARE)
    return rarity


def _drift_terms(counts: Counts, columns: Indexes, rarity: Floats) -> tuple[Floats, Floats]:
    """An unbiased estimate of each sample's squared length, and its weighted shares."""
    times, totals = select(counts.matrix, columns).toarray(), counts.matrix.sum(axis=1)[:, None]
    return (times * (times - 1) / np.maximum(totals * (totals - 1), 1)) @ rarity, times / np.maximum(totals, 1) * rarity


def _strangeness(chances: Floats | int, drift: Floats) -> Floats:
    return np.stack([-np.log(np.maximum(chances, 1e-3)), np.log(np.maximum(drift, 0) + LEAST_DRIFT)], axis=-1)
