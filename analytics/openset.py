"""The chance that any of the candidates wrote a text, if that was as likely as not beforehand.

A few candidates cannot show what outsiders are like, so the weights are fixed. They come from a logistic regression
on some 2,500 trials with news, essays, fan fiction and novels, half of them by outsiders.
"""

import numpy as np
from scipy import special

from .arrays import Flags, Floats

INTERCEPT, SCORE, OWN_SCORE, DRIFT, CANDIDATES = -1.65, 0.9, -0.28, -0.16, -0.09
# For candidates of whom no work can be held out.
USUAL_OWN_SCORE = 1.5
# The trials bear out no chance beyond these, and none above the last for a text that is unlike every candidate.
LEAST, MOST, MOST_IF_UNLIKE = 0.2, 0.92, 0.3


def among_candidates(score: Floats, drift: Floats, own: float, candidates: int, trust: Floats, unlike: Flags) -> Floats:
    """From the leader's `score` and `drift`, and the mean score of held-out works for their `own` authors."""
    logits = INTERCEPT + SCORE * score + OWN_SCORE * own + DRIFT * drift + CANDIDATES * np.log(candidates)
    chances: Floats = np.clip(special.expit(trust * logits), LEAST, np.where(unlike, MOST_IF_UNLIKE, MOST))
    return chances
