"""How alike whole graphs are, from how alike the database finds each word's neighbours in the two."""

import logging
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..cypher import jobs
from ..cypher.similarity import Comparison, Overlaps, Side
from ..cypher.textgraph import cut_like
from ..cypher.wordgraph import WordGraph, aligned
from ..database.connection import Connection
from ..database.wording import PATIENCE_SECONDS, duration
from .arrays import Floats, Indexes, ratio, tally

log = logging.getLogger(__name__)

SHOWN = 5
SECONDS_A_MATCH = 1.5e-6


def likeness(
    connection: Connection,
    left: Sequence[WordGraph],
    right: Sequence[WordGraph] | None,
    method: str,
    *,
    summed: bool = False,
    top: int | None = None,
) -> pd.DataFrame:
    """A row for each `left` and `right` graph, by their places, with each left graph's most alike first.

    The similarity is the mean over the words that both have, or else the sum. Without right graphs, the left
    ones are compared with each other.
    """
    names, places = aligned([*left, *(right or [])])
    one = Side.of(left, places[: len(left)], len(names))
    other = Side.of(right, places[len(left) :], len(names)) if right else one
    comparison = Comparison(one, other, method)
    if (seconds := SECONDS_A_MATCH * comparison.matches.sum()) > PATIENCE_SECONDS / 5:
        log.warning("This will take %s. Merging with --by, or --no-stop-words, is much faster.", duration(seconds))
    has, other_has = (tally(side.graph, side.word, (side.size, len(names))) for side in (one, other))
    holders, spelled, frames = other_has.T.tocsr(), np.array(names, dtype=object), []
    bar = tqdm(total=len(left), unit="graph", desc="Comparing", disable=None, leave=False, delay=1)
    with bar, jobs.running(connection, comparison.run, comparison.parts()) as results:
        for found in results:
            shared = (has[found.graphs.start : found.graphs.stop] @ holders).toarray()
            cell = (one.graph[found.left] - found.graphs.start) * other.size + other.graph[found.right]
            total = np.bincount(cell, found.similarity, shared.size).reshape(shared.shape)
            similarity = ratio(total, 1 if summed else shared)
            rows, columns = _ranked(similarity, found.graphs, top, within=not right)
            frame = {
                "left": rows + found.graphs.start,
                "right": columns,
                "similarity": similarity[rows, columns],
                "shared_words": shared[rows, columns].astype(int),
                "words": _strongest(found, one, cell, rows * other.size + columns, spelled),
            }
            frames.append(pd.DataFrame(frame))
            bar.update(len(found.graphs))
    return pd.concat(frames, ignore_index=True)


def dice(
    connection: Connection, left: Sequence[WordGraph], right: Sequence[WordGraph], groups: Sequence[Sequence[int]] = ()
) -> Floats:
    """Each left graph's Dice with each right one: the sum over its words, divided by their number.

    `groups` has a number for each left and for each right graph. Only graphs of one group are then compared.
    """
    names, places = aligned([*left, *right])
    if groups:
        keys = [own + len(names) * np.int64(group) for own, group in zip(places, chain(*groups), strict=True)]
        distinct, own = np.unique(np.concatenate(keys), return_inverse=True)
        places, names = cut_like(own.astype(np.int32), keys), distinct.tolist()
    one, other = Side.of(left, places[: len(left)], len(names)), Side.of(right, places[len(left) :], len(names))
    comparison, total = Comparison(one, other, "dice"), np.zeros((len(left), len(right)))
    with jobs.running(connection, comparison.run, comparison.parts()) as results:
        for found in results:
            np.add.at(total, (one.graph[found.left], other.graph[found.right]), found.similarity)
    return ratio(total, np.array(list(map(len, left)))[:, None])


def _ranked(similarity: Floats, graphs: range, top: int | None, *, within: bool) -> tuple[Indexes, Indexes]:
    """The cells to report. Within one set, each pair is listed once unless each graph is to get its `top`."""
    columns = np.argsort(-similarity.round(12), axis=1, kind="stable")
    wanted = np.ones(columns.shape, dtype=bool)
    if within:
        own = np.array(graphs)[:, None]
        wanted = columns != own if top else columns > own
    rows, ranks = np.nonzero(wanted & (wanted.cumsum(axis=1) <= (top or columns.shape[1])))
    return rows, columns[rows, ranks]


def _strongest(found: Overlaps, side: Side, cell: Indexes, wanted: Indexes, names: Any) -> list[str]:
    """For each wanted cell, the words that add most. Of equals, the one with more neighbours tells more."""
    kept = np.isin(cell, wanted, kind="table")
    left, cell = found.left[kept], cell[kept]
    word = side.word[left]
    # One key for the cell, the similarity and the degree sorts twice as fast as three.
    order = np.lexsort((word, 2 * cell - found.similarity[kept] + 1e-6 / side.degree[left]))
    starts, ends = np.searchsorted(cell[order], [wanted, wanted + 1])
    spelled = names[word[order]].tolist()
    return [
        ", ".join(spelled[start:end])
        for start, end in zip(starts.tolist(), np.minimum(ends, starts + SHOWN).tolist(), strict=True)
    ]
