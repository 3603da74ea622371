"""From the probabilities of a group's texts to the shares of its classes, with intervals."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize, stats
from scipy.special import softmax

from ..arrays import Floats, Indexes, means, members
from .stack import Stack, fit_stack

LEVEL = 0.9
# Known groups show how shares vary only if there are so many, and a share deviates this much beyond chance.
LEAST_GROUPS, LEAST_DEVIATION = 10, 0.1
MANY_GROUPS = 100
SAMPLES = 1000
# All the parts of one known group tell as much as this many texts.
TEXTS_A_GROUP = 10
SMALLEST, LARGEST = 2, 1000
ROUNDS = 30
# About so many of the regression's weights are free in effect.
FITTED = 3


@dataclass(frozen=True)
class ShareModel:
    """Errors are taken in the arcsine of a share's root. A class's have the variance `steady * sway + chance / n`."""

    prior: Floats
    largest: int
    stack: Stack
    steady: Floats
    chance: Floats
    reach: float

    def apply(self, probabilities: Floats, groups: Indexes) -> tuple[Floats, Floats, Floats]:
        """The shares, and the low and high ends of their intervals, with a row for each group."""
        shares = softmax(self.stack.logits(_signs(probabilities, groups, self.prior, self.largest)), axis=1)
        width = self.reach * np.sqrt(self.steady * _sway(shares) + self.chance / np.bincount(groups)[:, None])
        low, high = (np.sin(np.clip(_angle(shares) + side * width, 0, np.pi / 2)) ** 2 for side in (-1, 1))
        return shares, low, high

    def widened(self, probabilities: Floats, classes: Indexes, subjects: Indexes) -> "ShareModel":
        """With room for how much more it errs on texts of one subject than on random samples."""
        shares, _, _ = self.apply(probabilities, subjects)
        truth, sizes = means(subjects) @ np.eye(len(self.prior))[classes], np.bincount(subjects)
        excess = (_angle(truth) - _angle(shares)) ** 2 - self.chance / sizes[:, None]
        return replace(self, steady=np.maximum(self.steady, np.sqrt(sizes) @ excess / (np.sqrt(sizes) @ _sway(shares))))


def vary(classes: Indexes, groups: Indexes) -> bool:
    """Whether the groups are enough, and differ enough, to learn from."""
    targets, known = np.eye(classes.max() + 1)[classes], members(groups)
    usual, sizes = targets.mean(axis=0), np.array(list(map(len, known)))
    squares = sizes @ (np.array([targets[own].mean(axis=0) for own in known]) - usual) ** 2
    beyond_chance = np.max(squares - len(known) * usual * (1 - usual)) / len(targets)
    return len(known) >= LEAST_GROUPS and bool(beyond_chance >= LEAST_DEVIATION**2)


def fit_shares(probabilities: Floats, classes: Indexes, groups: Indexes | None, seed: int) -> ShareModel:
    """Fitted to held-out texts: to their groups and parts of them, or else to samples with all kinds of shares."""
    random, targets = np.random.default_rng(seed), np.eye(probabilities.shape[1])[classes]
    known = [] if groups is None else members(groups)
    if known:
        parts = [known[at] for at in random.integers(len(known), size=SAMPLES)]
        samples = [*known, *(random.permutation(own)[: random.integers(len(own) // 2, len(own)) + 1] for own in parts)]
    else:
        samples = shifted_samples(classes, SAMPLES, random)
    rows, sizes = np.concatenate(samples), np.array(list(map(len, samples)))
    sample, prior = np.repeat(np.arange(len(samples)), sizes), probabilities.mean(axis=0)
    largest, weight = int(np.quantile(sizes, 0.9)), min(1, TEXTS_A_GROUP * (len(known) or SAMPLES) / len(samples))
    signs, truth = _signs(probabilities[rows], sample, prior, largest), means(sample) @ targets[rows]
    stack = fit_stack(signs, [own.shape[1] > 1 for own in signs], weight * truth, np.zeros(len(prior)))
    fitted = softmax(stack.logits(signs), axis=1)
    errors, sway = _angle(truth) - _angle(fitted), _sway(fitted)
    steady, chance = np.transpose([_variances(*own, sizes) for own in zip(errors.T, sway.T, strict=True)])
    # The held-out texts are themselves only a sample.
    steady = steady + chance / np.maximum(4 * len(targets) * targets.var(axis=0), 1)
    # A model errs less on the groups that it was fitted to than on new ones.
    count = len(known) or SAMPLES
    reach = stats.t.ppf((1 + LEVEL) / 2, count - FITTED)
    if len(known) >= MANY_GROUPS:
        # So many groups show the errors' own quantile, and no bell curve need be assumed.
        standard = np.abs(errors[:count]) / np.sqrt(steady * sway[:count] + chance / sizes[:count, None])
        reach = np.quantile(standard, LEVEL * (1 + 1 / count))
    return ShareModel(
        prior, largest, stack, steady, chance, float(reach * np.sqrt((count + FITTED) / (count - FITTED)))
    )


def shifted_samples(classes: Indexes, count: int, random: np.random.Generator) -> list[Indexes]:
    """Samples of many sizes. Half have any shares at all, and half have shares around those of the texts."""
    own = members(classes)
    usual = np.array(list(map(len, own))) / len(classes)
    samples = []
    for number, size in enumerate(np.exp(random.uniform(np.log(SMALLEST), np.log(LARGEST), count)).astype(int)):
        counts = random.multinomial(size, random.dirichlet(usual * 2 * len(own) if number % 2 else np.ones(len(own))))
        samples.append(np.concatenate([random.choice(rows, n) for rows, n in zip(own, counts, strict=True)]))
    return samples


def _signs(probabilities: Floats, groups: Indexes, prior: Floats, largest: int) -> list[Floats]:
    """For each group: its mean logits, the logits of its mean and of its shares by EM, and how small it is."""
    average, sizes = means(groups), np.bincount(groups)[:, None]
    shares = np.tile(prior, (len(sizes), 1))
    for _ in range(ROUNDS):
        adjusted = probabilities * (shares / prior)[groups]
        shares = (sizes * (average @ (adjusted / adjusted.sum(axis=1, keepdims=True))) + 2 * prior) / (sizes + 2)
    logs = [average @ np.log(probabilities), np.log(average @ probabilities), np.log(shares)]
    logits = [own - own.mean(axis=1, keepdims=True) for own in logs]
    smallness = np.minimum(sizes, largest) ** -0.5
    return [*logits, *(own * (1 - smallness) for own in logits), smallness]


def _angle(shares: Floats) -> Floats:
    return np.arcsin(np.sqrt(np.clip(shares, 0, 1)))


def _sway(shares: Floats) -> Floats:
    """A group's subject shifts its logits, which moves a share less the nearer that is to 0 or 1."""
    return 4 * shares * (1 - shares)


def _variances(errors: Floats, sway: Floats, sizes: Indexes) -> Floats:
    def misfit(logs: Floats) -> float:
        variances = np.exp(logs[0]) * sway + np.exp(logs[1]) / sizes
        return float(np.mean(np.log(variances) + errors**2 / variances))

    variances: Floats = np.exp(optimize.minimize(misfit, [-5, -2], bounds=[(-14, 2)] * 2).x)
    return variances
