"""How keywords, summaries and topics are scored."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from ...cypher.graphmodels import GraphModel, has_stemmer
from ..arrays import Floats, gram
from ..methods.counting import grams
from .topics import npmi

WORD = r"\w+"


def stems(text: str, language: str) -> list[str]:
    return GraphModel(stems=has_stemmer(language)).spelled(re.findall(WORD, text), language)


def keyword_counts(found: Iterable[str], true: Iterable[str], language: str) -> dict[str, int]:
    given, wanted = ({tuple(stems(phrase, language)) for phrase in own} - {()} for own in (found, true))
    return {"right": len(given & wanted), "given": len(given), "true": len(wanted)}


def rouge(summary: str, references: Sequence[str], size: int, language: str) -> float:
    """The F of runs of so many stems, with stop words, averaged over the references."""
    own, *others = (Counter(grams(stems(text, language), size)) for text in (summary, *references))
    return float(np.mean([2 * (own & other).total() / max(1, own.total() + other.total()) for other in others]))


def coherence(topics: Sequence[Sequence[str]], texts: Iterable[str]) -> Floats:
    """For each topic, the mean NPMI of its pairs of words over the texts."""
    words = sorted({word.lstrip("#") for topic in topics for word in topic})
    presence = CountVectorizer(token_pattern=WORD, vocabulary=words, binary=True).transform(texts) * 1.0
    association = npmi(gram(presence.T.tocsr()), presence.shape[0])
    places = [np.searchsorted(words, [word.lstrip("#") for word in topic]) for topic in topics]
    return np.array([association[np.ix_(own, own)][np.triu_indices(len(own), 1)].mean() for own in places])
