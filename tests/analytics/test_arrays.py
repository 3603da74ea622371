import numpy as np
from scipy import sparse

from wordweft.analytics.arrays import gram


def test_products_are_the_same_for_crowded_and_rare_columns():
    random, shares = np.random.default_rng(0), np.geomspace(0.001, 1, 200)
    rows, others = (random.random((size, 200)) * (random.random((size, 200)) < shares) for size in (90, 40))
    assert np.allclose(gram(sparse.csr_array(rows)), rows @ rows.T)
    assert np.allclose(gram(sparse.csr_array(rows), sparse.csr_array(others)), rows @ others.T)
