"""One model over several members' held-out scores, and the rule that turns its probabilities into labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from ..arrays import Floats, Indexes, ratio

# The penalty on a free weight, for each class.
PENALTY = 5
USUAL_SLOPE = 0.3
ROUNDS = 20
STANDARD_ERRORS = 2


@dataclass(frozen=True)
class Stack:
    """Logits that are linear in the members' scores, side by side."""

    weights: Floats
    offset: Floats

    def logits(self, scores: Sequence[Floats]) -> Floats:
        logits: Floats = np.hstack(scores) @ self.weights + self.offset
        return logits


def fit_stack(scores: Sequence[Floats], by_class: Sequence[bool], targets: Floats, order: Floats) -> Stack:
    """A multinomial regression that is drawn toward the sum of the members that have a score `by_class`.

    So few labels give little more than that sum. A row of `targets` sums to its weight.
    `order` has a number for each class, all 0 if they have no order.
    """
    size, inputs = len(order), np.hstack(scores)
    owner = np.repeat(np.arange(len(scores)), [own.shape[1] for own in scores])
    spreads = [
        np.full(size, own.var(axis=0).mean()) if tied else own.var(axis=0)
        for own, tied in zip(scores, by_class, strict=True)
    ]
    mean, scale = inputs.mean(axis=0), ratio(1, np.sqrt(np.concatenate(spreads)).round(9))
    standard = (inputs - mean) * scale
    # Each tied member has two slopes: for a class's own score, and for the score along the order.
    shapes = [
        np.eye(len(owner))[:, owner == member] @ shape
        for member in np.flatnonzero(by_class)
        for shape in (np.eye(size), np.outer(order, order))
    ]
    tied, penalty = np.reshape(shapes, (len(shapes), len(owner), size)), PENALTY * size

    def unpacked(flat: Floats) -> tuple[Floats, Floats, Floats]:
        slopes, offset, free = np.split(flat, [len(tied), len(tied) + size])
        return slopes, offset, free.reshape(-1, size)

    def loss(flat: Floats) -> tuple[float, Floats]:
        slopes, offset, free = unpacked(flat)
        logs = special.log_softmax(standard @ (free + np.tensordot(slopes, tied, 1)) + offset, axis=1)
        errors = np.exp(logs) * targets.sum(axis=1, keepdims=True) - targets
        pull = standard.T @ errors
        cost = -np.sum(logs * targets) + (penalty * np.sum(free**2) + np.sum((slopes - USUAL_SLOPE) ** 2)) / 2
        by_slopes = np.tensordot(tied, pull, 2) + slopes - USUAL_SLOPE
        return cost + offset @ offset / 20, np.hstack(
            [by_slopes, errors.sum(0) + offset / 10, (pull + penalty * free).ravel()]
        )

    start = np.zeros(len(tied) + size * (1 + len(owner)))
    bounds = optimize.Bounds(np.where(np.arange(len(start)) < len(tied), 0, -np.inf), np.inf)
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7})
    slopes, offset, free = unpacked(best.x)
    weights = (free + np.tensordot(slopes, tied, 1)) * scale[:, None]
    return Stack(weights, offset - mean @ weights)


def best_members(scores: Sequence[Floats], by_class: Sequence[bool], targets: Floats, order: Floats) -> list[int]:
    """Add the member that most lowers the loss of a stack on texts that it has not seen, while that beats chance."""
    halves = np.argsort(np.argsort(targets.argmax(axis=1), kind="stable")) % 2

    def loss(members: list[int]) -> Floats:
        by_text = np.zeros(len(targets))
        for seen in (halves == 0, halves == 1):
            stack = fit_stack([scores[m][seen] for m in members], [by_class[m] for m in members], targets[seen], order)
            logs = special.log_softmax(stack.logits([scores[m][~seen] for m in members]), axis=1)
            by_text[~seen] = -np.sum(logs * targets[~seen], axis=1)
        return by_text

    chosen: list[int] = []
    least: Floats = np.zeros(len(targets))
    while losses := {at: loss([*chosen, at]) for at in range(len(scores)) if at not in chosen}:
        best = min(losses, key=lambda at: losses[at].sum())
        gains = least - losses[best]
        if chosen and gains.mean() <= STANDARD_ERRORS * gains.std() / np.sqrt(len(gains)):
            break
        chosen, least = [*chosen, best], losses[best]
    return chosen


@dataclass(frozen=True)
class Choice:
    """A text gets the class with the highest `gains * (probability - costs)`."""

    gains: Floats
    costs: Floats

    @classmethod
    def likeliest(cls, size: int) -> "Choice":
        return cls(np.ones(size), np.zeros(size))

    @classmethod
    def for_f1(cls, probabilities: Floats, counted: Floats) -> "Choice":
        """The best expected mean F1 of the `counted` classes.

        One more text raises a class's F1 by (2p - F1) / (its true texts + those given to it).
        """
        true = probabilities.sum(axis=0)
        choice, f1, given = cls.likeliest(len(true)), np.full(len(true), 0.5), true
        for _ in range(ROUNDS):
            chosen = np.eye(len(true))[choice.apply(probabilities)]
            given = (3 * given + chosen.sum(axis=0)) / 4
            f1 = (3 * f1 + 2 * (chosen * probabilities).sum(axis=0) / (true + chosen.sum(axis=0))) / 4
            choice = cls(counted / (true + given), f1 / 2)
        return choice

    def apply(self, probabilities: Floats) -> Indexes:
        chosen: Indexes = (self.gains * (probabilities - self.costs)).argmax(axis=1)
        return chosen
