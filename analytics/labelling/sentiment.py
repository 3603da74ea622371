"""Polarity without any labels: by a lexicon, or by a pretrained model."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ...cypher.textgraph import TextGraph
from ...database.errors import WordweftError
from ...ingest import encoders
from ..tokens import stream
from . import polarity
from .classifier import POLES
from .members import Polarity
from .posts import leading_words

POSITIVE, NEGATIVE, NEUTRAL = "positive", "negative", "neutral"


def by_lexicon(graphs: Sequence[TextGraph], lexicon: Polarity) -> pd.DataFrame:
    texts = stream(graphs)
    rated = lexicon.rated(texts)
    scores = polarity.score(texts, rated)
    labels = np.select([scores > polarity.NEUTRAL, scores < -polarity.NEUTRAL], [POSITIVE, NEGATIVE], NEUTRAL)
    words = leading_words(texts, np.abs(rated), lexicon.language_)
    return pd.DataFrame({"label": labels, "score": scores, "words": words})


def by_model(graphs: Sequence[TextGraph], name: str) -> pd.DataFrame:
    """The score is the model's probability of positive, less that of negative."""
    answers = _pipeline(name)(list(map(encoders.as_read, graphs)), top_k=None, truncation=True, batch_size=16)
    table = pd.DataFrame([{own["label"].lower(): own["score"] for own in answer} for answer in answers])
    positive, negative = (table.columns.isin(names) for names in POLES)
    if not (positive.any() and negative.any()):
        raise WordweftError(
            f"{name} has the labels {', '.join(table.columns)}. Choose a model with positive and negative."
        )
    labels = np.select([positive, negative], [POSITIVE, NEGATIVE], NEUTRAL)[table.to_numpy().argmax(axis=1)]
    return pd.DataFrame({"label": labels, "score": table.to_numpy() @ (positive.astype(int) - negative)})


@cache
def _pipeline(name: str) -> Any:
    with encoders.pretrained(name):
        from transformers import pipeline

        return pipeline("text-classification", model=name)
