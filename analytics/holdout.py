"""What is held out together when a model is tested on the known texts."""

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from ..cypher.textgraph import Whole
from .arrays import Flags, Floats, Indexes, Matrix, gram, means, members, tally

# An author's next text is seldom on the very subject of a known one, so works on one subject leave together.
SUBJECTS = 8
# Two works that share this much of their word pairs are versions of one.
SAME_WORK = 0.5


def holdout_groups(pairs: Matrix, authors: Indexes, works: Indexes) -> tuple[Indexes, Flags]:
    """For each sample its group, and whether that is made of whole works and leaves some of its author's.

    `pairs` holds the samples' presence vectors of word pairs. The samples of an author's only work
    are each a group of their own.
    """
    groups = np.arange(len(authors))
    whole = np.zeros(len(authors), dtype=bool)
    for own in members(authors):
        _, work = np.unique(works[own], return_inverse=True)
        subjects = _subjects(gram(pairs[own]), work)[work]
        if subjects.max() > subjects.min():
            groups[own] = own[np.unique(subjects, return_index=True)[1]][subjects]
            whole[own] = True
    return groups, whole


def folds_within(classes: Indexes, works: Indexes, count: int) -> Indexes:
    """For each text a fold, which takes a run of each class's works. A class's only work is in none: -1."""
    folds = np.full(len(classes), -1)
    for own in members(classes):
        work, distinct = pd.factorize(works[own])
        if len(distinct) > 1:
            folds[own] = work * min(count, len(distinct)) // len(distinct)
    return folds


def dealt_folds(classes: Indexes, groups: Whole, count: int, seed: int, kept: int | None = None) -> Indexes:
    """For each text a fold, dealt out by groups so that classes spread evenly. Only the first `kept` folds are.

    A text whose class no other fold has is in none: -1.
    """
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    order = np.lexsort((np.random.default_rng(seed).random(len(first)), classes[first]))
    folds = (np.argsort(order) % count)[group]
    spread = (tally(classes, folds, (classes.max() + 1, count)) > 0).sum(axis=1)
    return np.where((spread[classes] > 1) & (folds < (kept or count)), folds, -1)


def _subjects(overlap: Floats, work: Indexes) -> Indexes:
    if not work.any():
        return np.zeros(1, dtype=np.intp)
    alike = means(work) @ (means(work) @ overlap).T
    tree = hierarchy.linkage(squareform(np.clip(1 - alike, 0, 1), checks=False), "ward")
    versions = hierarchy.fcluster(tree, 1 - SAME_WORK, "distance")
    subjects: Indexes = hierarchy.fcluster(tree, min(SUBJECTS, versions.max()), "maxclust") - 1
    return subjects
