"""Array types, and the few operations on them that NumPy and SciPy lack."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from threadpoolctl import ThreadpoolController

from ..cypher.textgraph import Whole
from ..database.threads import threads

Floats = NDArray[np.floating[Any]]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Matrix = Any  # A SciPy csr_array, which has no type annotations.

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(4, os.cpu_count() or 1)
# A column that more than this share of the rows use is multiplied faster as a dense one.
DENSE_SHARE = 0.03


def at_once(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The results in order, from a few threads, which NumPy and SciPy let run side by side."""
    with _libraries().limit(limits=1), threads(THREADS) as pool:
        yield from pool.map(work, items)


@cache
def _libraries() -> Any:
    """Finding NumPy's BLAS takes longer than the work on a few texts."""
    return ThreadpoolController()


def tally(rows: Whole, columns: Whole, shape: tuple[int, int]) -> Matrix:
    """How often each pair of a row and a column is listed."""
    ones = np.ones(len(rows), dtype=np.float32)
    return sparse.csr_array((ones, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def select(matrix: Matrix, columns: Indexes) -> Matrix:
    """These columns of a matrix, with an empty one for each -1."""
    found = np.flatnonzero(columns >= 0)
    return matrix @ tally(columns[found], found, (matrix.shape[1], len(columns)))


def members(groups: Indexes) -> list[Indexes]:
    """The positions of each distinct value, in the order of the values."""
    order = np.argsort(groups, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)


def gram(rows: Matrix) -> Floats:
    """The product of each row with each."""
    spread = np.bincount(rows.indices, minlength=rows.shape[1])
    crowded = spread > max(DENSE_SHARE * rows.shape[0], 8)
    dense, rest = rows[:, crowded].toarray(), rows[:, ~crowded]
    products: Floats = dense @ dense.T
    products += (rest @ rest.T).toarray()
    return products


def means(groups: Indexes) -> Matrix:
    """The matrix that averages the rows of each group. Groups are numbered from 0."""
    sizes = np.bincount(groups)
    return sparse.diags_array(1 / np.maximum(sizes, 1)) @ tally(
        groups, np.arange(len(groups)), (len(sizes), len(groups))
    )


def ratio(above: ArrayLike, below: ArrayLike, otherwise: float = 0) -> Floats:
    """The quotient, or `otherwise` where the divisor is zero."""
    quotient: Floats = np.full(np.broadcast(above, below).shape, float(otherwise))
    np.divide(above, below, out=quotient, where=np.not_equal(below, 0))
    return quotient


def pairs(counts: Indexes) -> Floats:
    """How many pairs so many things make."""
    return ratio(counts * np.maximum(counts - 1.0, 0), 2)


def side_by_side(parts: list[Matrix], count: int | None = None) -> Matrix:
    """Vectors whose product is the sum of the products of the parts, over their number or else this `count`."""
    return sparse.hstack([sparse.csr_array(part) for part in parts], format="csr") / (count or len(parts)) ** 0.5
