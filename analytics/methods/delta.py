"""Burrows's Delta and cosine Delta, with the controls that stylo's users know."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from ...cypher.textgraph import TextGraph
from ...database.errors import WordweftError
from ..arrays import Floats, Indexes, members, ratio
from .classifier import TextClassifier
from .counting import commonest, grams, shares, words_of

RANGE = re.compile(r"([1-9]\d*)(?:[-:]([1-9]\d*)(?::([1-9]\d*))?)?")
USUAL_STEP = 100


class Delta(TextClassifier):
    """The author of the nearest known text, over z-scores of the most frequent words.

    `mfw` is their number, or a range `FROM:TO:STEP` over which distances are averaged. `culling` keeps those that so
    many percent of the known texts have. `ngrams` counts runs of words, or of `characters`. `samples` cuts known
    texts into runs of so many words. `word_list` replaces the most frequent words.
    """

    metric = "cityblock"

    def __init__(
        self,
        mfw: int | str = 500,
        culling: float = 0,
        ngrams: int = 1,
        characters: bool = False,
        samples: int | None = None,
        word_list: Sequence[str] | None = None,
        language: str | None = None,
        seed: int = 0,
    ) -> None:
        self.mfw = mfw
        self.culling = culling
        self.ngrams = ngrams
        self.characters = characters
        self.samples = samples
        self.word_list = word_list
        self.language = language
        self.seed = seed

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        if not (0 <= self.culling <= 100 and self.ngrams >= 1 and (self.samples is None or self.samples >= 1)):
            raise WordweftError("--culling is a percentage, and --ngrams and --samples are 1 or more.")
        parts = [[self._counted(words) for words in self._samples(graph)] for graph in graphs]
        counters = [counter for own in parts for counter in own]
        spread = Counter(feature for counter in counters for feature in counter)
        listed = (
            list(dict.fromkeys(word.lower() for word in self.word_list))
            if self.word_list
            else commonest(counters, None)
        )
        kept = [
            feature for feature in listed if spread[feature] and 100 * spread[feature] >= self.culling * len(counters)
        ]
        self.features_ = kept if self.word_list else kept[: max(self._sizes())]
        if not self.features_:
            raise WordweftError("No word is left to count. Lower --culling, or check the word list.")
        known = shares(counters, self.features_)
        self.mean_, self.scale_ = known.mean(axis=0), ratio(1, known.std(axis=0, ddof=len(known) > 1))
        self.known_, self.owners_ = (known - self.mean_) * self.scale_, np.repeat(classes, list(map(len, parts)))

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        self.pick(graphs, classes)

    def frequencies(self, graphs: Sequence[TextGraph]) -> pd.DataFrame:
        """In percent, as stylo has them."""
        counted = shares((self._counted(words_of(graph)) for graph in graphs), self.features_)
        return pd.DataFrame(100 * counted, columns=self.features_)

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        standard: Floats = (self.frequencies(graphs).to_numpy() / 100 - self.mean_) * self.scale_
        return standard

    def distances(self, one: Floats, other: Floats) -> Floats:
        """Between rows of features."""
        sizes = {one.shape[1] if self.word_list else min(size, one.shape[1]) for size in self._sizes()}
        each = (cdist(one[:, :n], other[:, :n], self.metric) / (n if self.metric == "cityblock" else 1) for n in sizes)
        mean: Floats = np.nan_to_num(sum(each) / len(sizes), nan=1)
        return mean

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        distances = self.distances(self.features(graphs), self.known_)
        return -np.column_stack([distances[:, own].min(axis=1) for own in members(self.owners_)])

    def _sizes(self) -> range:
        typed = RANGE.fullmatch(str(self.mfw).strip())
        if not typed or int(typed[2] or typed[1]) < int(typed[1]):
            raise WordweftError(f"--mfw takes a number or a range such as 100:1000:100, not {self.mfw!r}.")
        return range(int(typed[1]), int(typed[2] or typed[1]) + 1, int(typed[3] or USUAL_STEP))

    def _samples(self, graph: TextGraph) -> list[list[str]]:
        words, size = words_of(graph), self.samples
        return [words[end - size : end] for end in range(size, len(words) + 1, size)] or [words] if size else [words]

    def _counted(self, words: list[str]) -> Counter[str]:
        return Counter(grams(" ".join(words), self.ngrams, "") if self.characters else grams(words, self.ngrams))


class CosineDelta(Delta):
    """Delta with the cosine distance between the z-scores (Smith and Aldridge 2011)."""

    metric = "cosine"
