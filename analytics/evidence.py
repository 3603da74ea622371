"""The words and word pairs of a text that speak most for one author and against another."""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from ..cypher.textgraph import are_words
from .arrays import Floats, Indexes, Matrix, means, members, select
from .panel import Panel
from .space import Space
from .views import VIEWS, Counts, Viewer

SHOWN = 5


def strongest(
    panels: Sequence[Panel], viewer: Viewer, view: str, counts: Counts, texts: Indexes, rivals: Indexes
) -> list[list[str]]:
    """For each text, the features of a view that add most to the lead of its first rival over its second.

    `texts` says which text each of the viewer's samples is from, and `rivals` has a row for each text.
    """
    added = sum(_added(panel.spaces[view], panel.weights(0), counts, rivals[texts]) for panel in panels)
    totals: Matrix = means(texts) @ counts.valued(np.asarray(added))
    positions, keys = viewer.occurrences(VIEWS[view])
    place = np.zeros(len(counts.keys), dtype=np.intp)
    place[counts.columns_of(keys)] = positions
    stream, length = viewer.stream, len(VIEWS[view].labels)
    terms = stream.walk[place[:, None] + np.arange(length)]
    totals.data *= are_words(stream.pos)[terms].all(axis=1)[totals.indices]
    found = []
    for start, end in pairwise(totals.indptr):
        values = totals.data[start:end]
        best = totals.indices[start:end][[at for at in islice(np.argsort(-values), SHOWN) if values[at] > 0]]
        found.append([" ".join(stream.names[term] for term in terms[column]) for column in best])
    return found


def _added(space: Space, weights: Floats, new: Counts, rivals: Indexes) -> Floats:
    """For each cell of `new`, what it adds to the first rival's score less the second's."""
    rows = np.repeat(np.arange(new.matrix.shape[0]), np.diff(new.matrix.indptr))
    columns = new.matrix.indices
    known = select(space.presence(), space.known.columns_of(new.keys)).T.tocsr()
    common = new.columns_of(space.common.keys)
    rank = np.full(len(new.keys), -1)
    rank[common[common >= 0]] = np.flatnonzero(common >= 0)
    common_weights = space.frequencies().T @ weights
    # A common word counts where the text uses it more than is usual.
    frequent = np.flatnonzero(rank[columns] >= 0)
    excess = np.maximum(space.frequencies(new)[rows[frequent], rank[columns[frequent]]], 0)
    presence = space.presence(new).data
    added = np.zeros(len(columns))
    for sign, rival in zip((1, -1), rivals.T, strict=True):
        added[frequent] += sign * excess * common_weights[rank[columns[frequent]], rival[rows[frequent]]]
        for cells in members(rival[rows]) if len(rows) else []:
            used, place = np.unique(columns[cells], return_inverse=True)
            added[cells] += sign * presence[cells] * (known[used] @ weights[:, rival[rows[cells[0]]]])[place]
    return added
