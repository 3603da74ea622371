"""Dice with each class's graph, as it is or after link prediction (Castillo et al. 2017, sections 3.2.2 and 3.2.3)."""

from collections.abc import Sequence

from ...cypher import jobs
from ...cypher.graphmodels import GraphModel
from ...cypher.links import Prediction
from ...cypher.textgraph import TextGraph
from ...cypher.wordgraph import WordGraph
from ...database.connection import Connection, connect
from ..arrays import Floats, Indexes
from ..likeness import dice
from .classifier import TextClassifier
from .counting import by_class

ROUNDS = 2
# Each round adds this share of a graph's edges, up to a limit.
GROWTH, MOST_LINKS = 0.02, 200


def enriched_by_links(connection: Connection, graphs: Sequence[WordGraph]) -> list[WordGraph]:
    def link(job: Connection, graph: WordGraph) -> WordGraph:
        count = min(MOST_LINKS, 1 + int(GROWTH * len(graph.edges.source)))
        return Prediction("adamic-adar", count, ROUNDS).apply(job, graph)

    return jobs.each(connection, link, graphs)


class ClassDice(TextClassifier):
    """The class whose merged graph is most like the text's."""

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        self.graphs_ = list(map(GraphModel().derive, by_class(graphs, classes)))

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        with connect(self.uri) as connection:
            return dice(connection, self._prepared(connection, GraphModel().derive_singly(graphs)), self.graphs_)

    def _prepared(self, connection: Connection, graphs: list[WordGraph]) -> list[WordGraph]:
        return graphs


class ClassLinkDice(ClassDice):
    """The same, with predicted edges in the classes' graphs."""

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        super().learn(graphs, classes)
        with connect(self.uri) as connection:
            self.graphs_ = enriched_by_links(connection, self.graphs_)


class BothLinkDice(ClassLinkDice):
    """The same, with predicted edges in the text's graph too."""

    def _prepared(self, connection: Connection, graphs: list[WordGraph]) -> list[WordGraph]:
        return enriched_by_links(connection, graphs)
