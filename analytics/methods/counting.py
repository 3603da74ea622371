"""Features that are spelled out as strings, so that users can read them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...cypher.textgraph import TextGraph
from ..arrays import Floats, Indexes, members, ratio


def along(graph: TextGraph, labels: Sequence[str]) -> list[str]:
    """The text's words, each by its term's label."""
    return [labels[term] for term in graph.walk[graph.word_positions()].tolist()]


def words_of(graph: TextGraph) -> list[str]:
    return along(graph, [name.lower() for name in graph.names])


def grams(items: Sequence[str], size: int, between: str = " ") -> Iterator[str]:
    return map(between.join, zip(*(items[start:] for start in range(size)), strict=False))


def commonest(counters: Iterable[Counter[str]], most: int | None) -> list[str]:
    """Ties go by the alphabet."""
    total: Counter[str] = Counter()
    for counter in counters:
        total.update(counter)
    return sorted(total, key=lambda feature: (-total[feature], feature))[:most]


def shares(counters: Iterable[Counter[str]], features: Sequence[str]) -> Floats:
    """A row for each counter: the part of its total that each feature has."""
    rows = [ratio([counter.get(feature, 0) for feature in features], counter.total()) for counter in counters]
    return np.array(rows).reshape(len(rows), len(features))


def by_class(graphs: Sequence[TextGraph], classes: Indexes) -> list[list[TextGraph]]:
    return [[graphs[index] for index in own] for own in members(classes)]
