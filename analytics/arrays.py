"""Array types, and the few operations on them that NumPy and SciPy lack."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from ..cypher.textgraph import Whole
from ..database.threads import one_blas_thread, threads

Floats = NDArray[np.floating[Any]]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Matrix = Any  # A SciPy csr_array, which has no type annotations.

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(4, os.cpu_count() or 1)
# A column that more than this share of the rows use is multiplied faster as a dense one.
DENSE_SHARE = 0.03
# Among few rows, it must also make this many products.
LEAST_DENSE_PRODUCTS = 64


def at_once(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The results in order, from a few threads, which NumPy and SciPy let run side by side."""
    with one_blas_thread(), threads(THREADS) as pool:
        yield from pool.map(work, items)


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


def gram(rows: Matrix, others: Matrix | None = None) -> Floats:
    """The product of each row with each of the `others`, or else with each row."""
    sides = [rows] if others is None else [rows, others]
    spreads = [np.bincount(side.indices, minlength=side.shape[1]) for side in sides]
    least = max(DENSE_SHARE**2 * sides[0].shape[0] * sides[-1].shape[0], LEAST_DENSE_PRODUCTS)
    crowded = spreads[0] * spreads[-1] > least
    dense, rest = [side[:, crowded].toarray() for side in sides], [side[:, ~crowded] for side in sides]
    products: Floats = dense[0] @ dense[-1].T
    products += (rest[0] @ rest[-1].T).toarray()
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
