"""The two sides of each case, with every distinct side listed once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...cypher.textgraph import TextGraph
from ...database.errors import WordweftError
from ..arrays import Indexes
from ..inputs import as_graphs

Text = str | TextGraph
# One or more known texts, and the unknown one.
Case = tuple[Text | Sequence[Text], Text]


@dataclass(frozen=True)
class Sides:
    """`known` and `unknown` have an entry for each case, which indexes `texts` and `graphs`."""

    texts: list[list[TextGraph]]
    graphs: list[TextGraph]
    known: Indexes
    unknown: Indexes

    @classmethod
    def of(cls, cases: Iterable[Case], language: str | None, default: str) -> "Sides":
        listed = [side for case in cases for side in _two_sides(case)]
        graphs = iter(as_graphs([text for side in listed for text in side], language, default))
        index: dict[frozenset[bytes], int] = {}
        texts: list[list[TextGraph]] = []
        places = []
        for side in listed:
            own = {graph.fingerprint(): graph for graph in (next(graphs) for _ in side)}
            places.append(index.setdefault(frozenset(own), len(index)))
            if len(index) > len(texts):
                texts.append(list(own.values()))
        return cls(texts, list(map(TextGraph.joined, texts)), np.array(places[::2]), np.array(places[1::2]))

    def words(self) -> Indexes:
        """For each case, the words of its known and of its unknown side."""
        words = np.array([len(graph.word_positions()) for graph in self.graphs])
        return np.column_stack([words[self.known], words[self.unknown]])

    def cut(self, known: int, unknown: int) -> "Sides":
        """The same cases, with no more than about so many words on each side."""
        kept = [
            {side: shortened(self.texts[side], most) for side in set(sides.tolist())}
            for sides, most in ((self.known, known), (self.unknown, unknown))
        ]
        cases = [(kept[0][one], kept[1][other][0]) for one, other in zip(self.known, self.unknown, strict=True)]
        return Sides.of(cases, None, self.graphs[0].language)


def shortened(texts: Sequence[TextGraph], words: int, place: float = 0.5) -> list[TextGraph]:
    """An equal share of each text, so that they have about so many words. `place` is from 0 for the start to 1."""
    positions = [text.word_positions() for text in texts]
    share = words / max(1, sum(map(len, positions)))
    if share >= 1:
        return list(texts)
    parts = []
    for text, own in zip(texts, positions, strict=True):
        if size := round(share * len(own)):
            first = int(place * (len(own) - size))
            parts.append(text.part(own[first], own[first + size - 1] + 1))
    return parts or list(texts[:1])


def _two_sides(case: Case) -> list[list[Text]]:
    if isinstance(case, str | TextGraph) or len(case) != 2 or not case[0]:
        raise WordweftError("Expected a list of cases, each a pair of the known texts and an unknown one.")
    known, unknown = case
    return [[known] if isinstance(known, str | TextGraph) else list(known), [unknown]]
