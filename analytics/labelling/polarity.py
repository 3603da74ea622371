"""What a lexicon says of each word where it stands, and so of a text."""

import numpy as np

from ...ingest.lexicons import Lexicon
from ..arrays import Flags, Floats
from ..tokens import Stream
from .posts import CONTRASTS, ELONGATION, last_before

# Negation turns a word round and weakens it. Capitals and elongation strengthen it, and so does a "but" before it.
NEGATION, EMPHASIS, CONTRAST = -0.6, 1.3, 1.5
NEUTRAL = 0.1


def polarities(stream: Stream, negated: Flags, lexicon: Lexicon) -> Floats:
    """For each token."""

    def rating(name: str) -> float:
        word = name.lower()
        spellings = (word, ELONGATION.sub(r"\1\1", word), ELONGATION.sub(r"\1", word))
        found = next((lexicon[spelling] for spelling in spellings if spelling in lexicon), 0)
        return found * (EMPHASIS if spellings[1] != word or (name.isupper() and len(name) > 2) else 1)

    contrasted = last_before(stream, np.array([name.lower() in CONTRASTS for name in stream.names], dtype=bool)) >= 0
    rated: Floats = np.array(list(map(rating, stream.names)), dtype=float)[stream.walk]
    return rated * np.where(negated, NEGATION, 1) * np.where(contrasted, CONTRAST, 1)


def summaries(stream: Stream, rated: Floats) -> Floats:
    """For each text: its score; the sum, strongest and number of its positive and its negative words; and the last."""
    samples, size = stream.samples(), len(stream)
    columns = [score(stream, rated)]
    for side in (np.maximum(rated, 0), np.maximum(-rated, 0)):
        strongest = np.zeros(size)
        np.maximum.at(strongest, samples, side)
        columns += [
            np.log1p(np.bincount(samples, side, size)),
            strongest,
            np.log1p(np.bincount(samples, side > 0, size)),
        ]
    last = np.zeros(size)
    last[samples[rated != 0]] = rated[rated != 0]
    return np.column_stack([*columns, last])


def score(stream: Stream, rated: Floats) -> Floats:
    """From -1 to 1: the balance of a text's polar words, which is nearer 0 when they are few."""
    balance, weight = (np.bincount(stream.samples(), own, len(stream)) for own in (rated, np.abs(rated)))
    scores: Floats = balance / (weight + 1)
    return scores
