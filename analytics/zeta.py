"""Craig's Zeta: the words that one group's segments have and the other's lack."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from .methods.counting import words_of

USUAL_WORDS = 2000
# Segments are made shorter until the smaller group has so many.
LEAST_SEGMENTS = 10


def zeta(one: Sequence[TextGraph], other: Sequence[TextGraph], size: int | None) -> tuple[pd.DataFrame, int]:
    """For each word, the share of each group's segments that have it, and the difference; and the segments' size.

    A group's texts are read one after another, so that short ones count too.
    """
    groups = [[word for graph in graphs for word in words_of(graph)] for graphs in (one, other)]
    shortest = min(map(len, groups))
    size = size or int(np.clip(shortest // LEAST_SEGMENTS, 1, USUAL_WORDS))
    if shortest < size:
        raise WordweftError(f"One side has only {shortest:,} words, which is less than a segment.")
    shares = {}
    for column, words in zip(("share", "other_share"), groups, strict=True):
        spread = Counter(word for end in range(size, len(words) + 1, size) for word in set(words[end - size : end]))
        shares[column] = pd.Series(spread) / (len(words) // size)
    table = pd.DataFrame(shares).fillna(0).rename_axis("word").reset_index()
    table.insert(1, "score", (table["share"] - table["other_share"]).round(12))
    return table.sort_values(["score", "word"], ascending=[False, True], ignore_index=True), size
