"""What every method of verification shares: calibration, verdicts, and the limits of both."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from ...database.errors import WordweftError
from ...ingest.language import DEFAULT
from ..arrays import Flags, Floats, Indexes
from ..inputs import usual_language
from ..scoring import cost_of_ratios
from .ratios import fit_ratios
from .sides import Case, Sides

SAME, DIFFERENT, UNDECIDED = "same author", "different author", "cannot tell"
LEAST_CASES = 5
LEAST_WORDS = 50
# A side may be this much longer than the reference's longest before it is cut.
LENGTH_LEEWAY = 1.5
# A ratio nearer to 1 than this either way is no evidence to speak of.
WEAK = 1.25
MODERATE = 10
# A known text is doubtful when it fits the others worse than all but this share of the reference's one-author cases do.
DOUBTFUL = 0.01
MOST_CHECKED = 30


class Weighed(NamedTuple):
    """Logarithms of ratios. One that speaks for a single author is cut down to its ceiling."""

    log_ratios: Floats
    ceilings: Floats | float = np.inf


class Verifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fitted to cases, each a pair of known texts and an unknown one, and to whether one person wrote both.

    A method defines `features`. `cllr_` is the held-out cost of its ratios. `representative` says that the cases were
    gathered as the asked ones were, and so show how close in subject two authors come.
    """

    def __init__(
        self, representative: bool = False, language: str | None = None, seed: int = 0, uri: str | None = None
    ) -> None:
        self.representative = representative
        self.language = language
        self.seed = seed
        self.uri = uri

    def features(self, sides: Sides) -> Floats:
        """A row for each case."""
        raise NotImplementedError

    def learn(self, sides: Sides, same: Flags, groups: Indexes) -> Weighed:
        """Set `ratios_`, and weigh each case without its group."""
        self.ratios_, held_out = fit_ratios(self.features(sides), same, groups)
        return Weighed(held_out)

    def weigh(self, sides: Sides) -> Weighed:
        return Weighed(self.ratios_.apply(self.features(sides)))

    def fit(self, X: Iterable[Case], y: Iterable[Any], groups: Iterable[Any] | None = None) -> Self:
        """Cases with equal `groups`, or else with the same known texts, are held out together."""
        sides, same = Sides.of(X, self.language, DEFAULT), np.array(list(y))
        if same.shape != sides.known.shape or not np.isin(same, [0, 1]).all():
            raise WordweftError(f"Each of the {len(sides.known)} cases needs an answer, True or False.")
        same, together = same.astype(bool), sides.known if groups is None else pd.factorize(pd.Series(list(groups)))[0]
        if min(len(np.unique(together[kind])) for kind in (same, ~same)) < LEAST_CASES:
            raise WordweftError(
                f"The reference needs at least {LEAST_CASES} independent cases of one author, and {LEAST_CASES} of two."
            )
        self.classes_, self.language_ = np.array([False, True]), usual_language(sides.graphs)
        self.cases_ = [int(same.sum()), int((~same).sum())]
        words = sides.words()
        self.least_words_ = np.maximum(LEAST_WORDS, np.quantile(words, 0.05, axis=0) / 2).astype(int)
        self.most_words_ = (LENGTH_LEEWAY * words.max(axis=0)).astype(int)
        weighed = self.learn(sides, same, together)
        self.held_out_, self.same_ = self._settled(weighed), same
        self.doubtful_ = float(min(np.quantile(weighed.log_ratios[same], DOUBTFUL), -np.log(WEAK)))
        self.cllr_ = cost_of_ratios(self.held_out_, same)
        return self

    def decision_function(self, X: Iterable[Case]) -> Floats:
        """The natural logarithm of each case's likelihood ratio, before any is set aside as "cannot tell"."""
        return self._settled(self._weighed(self._sides(X)))

    def predict_proba(self, X: Iterable[Case]) -> Floats:
        same = self.explain(X)["probability"].to_numpy()
        return np.column_stack([1 - same, same])

    def predict(self, X: Iterable[Case]) -> NDArray[np.bool_]:
        return self.predict_proba(X)[:, 1] > 0.5

    def explain(self, X: Iterable[Case]) -> pd.DataFrame:
        """For each case: the verdict, the ratio, the probability at even prior odds, and a note."""
        sides = self._sides(X)
        weighed, doubts = self._weighed(sides), self._doubts(sides)
        logs = self._settled(weighed)
        notes = [doubt or self._remark(*own) for doubt, *own in zip(doubts, logs, weighed.log_ratios, strict=True)]
        logs = np.where(list(map(bool, doubts)), 0, without_weak(logs))
        verdicts = np.select([logs > 0, logs < 0], [SAME, DIFFERENT], UNDECIDED)
        table = {
            "verdict": verdicts,
            "likelihood_ratio": np.exp(logs),
            "probability": special.expit(logs),
            "note": notes,
        }
        return pd.DataFrame(table)

    def _sides(self, X: Iterable[Case]) -> Sides:
        check_is_fitted(self)
        return Sides.of(X, self.language, self.language_)

    def _weighed(self, sides: Sides) -> Weighed:
        return self.weigh(sides.cut(*self.most_words_))

    def _settled(self, weighed: Weighed) -> Floats:
        return np.clip(weighed.log_ratios, self.ratios_.least, np.clip(weighed.ceilings, 0, self.ratios_.most))

    def _remark(self, log_ratio: float, unchecked: float) -> str:
        if log_ratio < np.log(WEAK) < unchecked:
            return "alike, but no more than a shared subject can explain"
        if abs(log_ratio) < np.log(WEAK):
            return f"too weak either way (ratio {np.exp(log_ratio):.2f})"
        if log_ratio in (self.ratios_.least, self.ratios_.most):
            return "as strong as this reference can support"
        return "weak evidence" if abs(log_ratio) < np.log(MODERATE) else ""

    def _doubts(self, sides: Sides) -> list[str]:
        """For each case, why the calibration does not cover it, or nothing."""
        odd, doubts = self._odd_known_texts(sides), []
        for known, unknown, words in zip(sides.known, sides.unknown, sides.words(), strict=True):
            foreign = {text.language for side in (known, unknown) for text in sides.texts[side]} - {self.language_}
            causes = {
                **{
                    f"too short: {count} {role} words, and this reference supports {least} or more": count < least
                    for role, count, least in zip(("known", "unknown"), words, self.least_words_, strict=True)
                },
                f"in {min(foreign, default='')}, but the reference is in {self.language_}": foreign,
                "the unknown text is one of the known": sides.graphs[unknown].fingerprint()
                in {text.fingerprint() for text in sides.texts[known]},
                f"known text {odd.get(known)} seems not to be by the author of the others": known in odd,
            }
            doubts.append(next((cause for cause, applies in causes.items() if applies), ""))
        return doubts

    def _odd_known_texts(self, sides: Sides) -> dict[int, int]:
        """For each known side that has one, the number of a text that fails against the others."""
        trials = [
            (side, number, ([*texts[: number - 1], *texts[number:]], text))
            for side in np.unique(sides.known).tolist()
            if len(texts := sides.texts[side]) > 1
            for number, text in enumerate(texts[:MOST_CHECKED], 1)
        ]
        if not trials:
            return {}
        own = self._sides(case for _, _, case in trials)
        logs = np.where((own.words() < self.least_words_).any(axis=1), 0, self._weighed(own).log_ratios)
        return {trials[at][0]: trials[at][1] for at in np.argsort(-logs) if logs[at] < self.doubtful_}


def without_weak(log_ratios: Floats) -> Floats:
    return np.where(np.abs(log_ratios) < np.log(WEAK), 0, log_ratios)
