"""`--method auto` for attribution and profiling: every method is cross-validated, and the best are stacked."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...cypher.textgraph import TextGraph
from ..arrays import Floats, Indexes
from ..attribution import GraphAttributor
from ..labelling.stack import best_members, fit_stack
from .classifier import TextClassifier


class Overlap(TextClassifier):
    """The default method of attribution, as a member of a stack."""

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        self.attributor_ = GraphAttributor(seed=self.seed).fit(graphs, classes)

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        return np.log(self.attributor_.predict_proba(graphs))


class BestMethods(TextClassifier):
    """Stacks those of the `members` that help on held-out texts, with no class favoured for having more of them."""

    def __init__(self, members: Sequence[Any] = (), language: str | None = None, seed: int = 0) -> None:
        self.members = members
        self.language = language
        self.seed = seed

    def crossed(self, graphs: Sequence[TextGraph], classes: Indexes, folds: Indexes) -> Floats:
        """Where no work can be held out, the first member stands alone."""
        held, size = folds >= 0, classes.max() + 1
        members = [Overlap(seed=self.seed), *copy.deepcopy(list(self.members if held.any() else ()))]
        scores = [member.crossed(graphs, classes, folds) for member in members]
        self.members_ = members
        self.weights_: Floats = np.eye(size)
        if not held.any():
            return scores[0]
        targets, order = np.eye(size)[classes[held]], np.zeros(size)
        kept = best_members([own[held] for own in scores], [True] * len(scores), targets, order)
        stack = fit_stack([scores[at][held] for at in kept], [True] * len(kept), targets, order)
        # Only each member's slope is kept, since the rest has learnt how common the classes are.
        slopes = [own.trace() / size for own in np.split(stack.weights, len(kept))]
        self.members_, self.weights_ = [members[at] for at in kept], np.kron(np.c_[slopes], np.eye(size))
        return np.hstack([scores[at] for at in kept]) @ self.weights_

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        return np.hstack([member.scores(graphs) for member in self.members_]) @ self.weights_
