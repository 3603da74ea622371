"""The verification methods of Castillo et al. (2017), sections 3.1.3 and 3.2.1."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...cypher.graphmodels import GraphModel
from ...cypher.textgraph import TextGraph
from ...cypher.wordgraph import WordGraph
from ...database.connection import connect
from ..arrays import Floats, ratio
from ..communities import split_by_betweenness
from ..likeness import dice
from ..methods.central import KINDS, picked
from ..methods.counting import shares
from .sides import Sides
from .verifier import Verifier

MODEL = GraphModel.of({"directed": True, "weighted": True})
SUBGRAPHS = 4
# A twentieth of the edges go at once, since one by one takes minutes for an essay.
BULK = 0.05
CASES_A_QUERY = 50


class CentralVerifier(Verifier):
    """The cosines between the sides over the features that the known side's central words pick."""

    def features(self, sides: Sides) -> Floats:
        distinct = np.unique(sides.known).tolist()
        chosen = dict(zip(distinct, picked([sides.texts[side] for side in distinct], self.uri, self.seed), strict=True))
        table = np.zeros((len(sides.known), len(KINDS)))
        for column, (kind, of) in enumerate(KINDS.items()):
            counted = [Counter(of(graph)) for graph in sides.graphs]
            for row, (known, unknown) in enumerate(zip(sides.known, sides.unknown, strict=True)):
                one, other = np.sqrt(shares([counted[known], counted[unknown]], chosen[known][kind]))
                table[row, column] = ratio(one @ other, np.linalg.norm(one) * np.linalg.norm(other))
        return table


class DiceVerifier(Verifier):
    """The highest and the mean Dice of the unknown text's graph with that of each known text."""

    def features(self, sides: Sides) -> Floats:
        examples = {side: self._examples(sides.texts[side]) for side in np.unique(sides.known).tolist()}
        rows = []
        with connect(self.uri) as connection:
            for first in range(0, len(sides.known), CASES_A_QUERY):
                cases = slice(first, first + CASES_A_QUERY)
                left = list(MODEL.derive_each(sides.texts[side] for side in sides.unknown[cases]))
                right = [examples[side] for side in sides.known[cases]]
                owners = np.repeat(np.arange(len(left)), list(map(len, right)))
                found = dice(connection, left, [g for own in right for g in own], (range(len(left)), owners.tolist()))
                rows += [(row[owners == case].max(), row[owners == case].mean()) for case, row in enumerate(found)]
        return np.array(rows)

    def _examples(self, texts: Sequence[TextGraph]) -> list[WordGraph]:
        return MODEL.derive_singly(texts)


class SubgraphDiceVerifier(DiceVerifier):
    """The same with the largest subgraphs into which edge betweenness splits each known text."""

    def _examples(self, texts: Sequence[TextGraph]) -> list[WordGraph]:
        return [part for graph in MODEL.derive_singly(texts) for part in _subgraphs(graph)]


class MergedDiceVerifier(DiceVerifier):
    """The same with the largest subgraphs of the graph of all the known texts."""

    def _examples(self, texts: Sequence[TextGraph]) -> list[WordGraph]:
        return _subgraphs(MODEL.derive(texts))


def _subgraphs(graph: WordGraph) -> list[WordGraph]:
    parts = split_by_betweenness(graph, SUBGRAPHS, BULK)
    source, target = parts[graph.edges.source], parts[graph.edges.target]
    largest = np.argsort(-np.bincount(parts, minlength=1), kind="stable")[:SUBGRAPHS]
    return [graph.keeping((source == part) & (target == part)) for part in largest]
