"""Words that SUBDUE finds in each author's graphs (Castillo et al. 2012, and 2017 section 3.1.1)."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from ...cypher.graphmodels import GraphModel
from ...cypher.passages import STAR_KINDS
from ...cypher.textgraph import TextGraph
from ...cypher.wordgraph import INIT, WordGraph
from ...ingest.wordnet import hypernym
from .. import subdue
from ..arrays import Floats, Indexes
from .classifier import FeatureClassifier
from .counting import along, by_class, shares

# A pattern must recur, so long texts are cut up. An author's graphs are a few from all through the texts.
PART_TOKENS = 500
MOST_GRAPHS = 100


class StemSubdue(FeatureClassifier):
    """An SVM on the 30 stems that come first in the patterns of each author's graphs of stems."""

    model = GraphModel.of({"graph": "star", "stems": True})
    words_a_class, patterns_a_class = 30, 30

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        self.features_ = sorted({word for own in by_class(graphs, classes) for word in self._words(own)})

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        return shares((Counter(along(g, self.model.spelled(g.names, g.language))) for g in graphs), self.features_)

    def _words(self, texts: Sequence[TextGraph]) -> list[str]:
        parts = [
            part for text in texts for part in text.split(max(round(len(text.walk) / PART_TOKENS), 2 // len(texts)))
        ]
        found: dict[str, None] = {}
        graphs = [self._graph(part) for part in parts[:: -(-len(parts) // MOST_GRAPHS)]]
        for pattern in islice(subdue.patterns(graphs), self.patterns_a_class):
            found |= dict.fromkeys(word for word in pattern.words if word != INIT)
            if len(found) >= self.words_a_class:
                break
        return list(found)[: self.words_a_class]

    def _graph(self, text: TextGraph) -> WordGraph:
        """The star without its rays: words in their order, with tags on the edges."""
        star = self.model.derive([text])
        return star.keeping(star.edges.label != len(STAR_KINDS) - 1)


class StarSubdue(StemSubdue):
    """An SVM on the words of the patterns in each author's star graphs and, in English, on their WordNet hypernyms."""

    model = GraphModel.of({"graph": "star"})
    words_a_class, patterns_a_class = 200, 10

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        super().pick(graphs, classes)
        picked = set(self.features_)
        terms = {(n.lower(), pos) for g in graphs if g.language == "en" for n, pos in zip(g.names, g.pos, strict=True)}
        self.hypernyms_ = sorted({hypernym(word, pos) or "" for word, pos in terms if word in picked} - {""})

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        if not self.hypernyms_:
            return super().features(graphs)
        above = (
            along(g, [hypernym(n.lower(), pos) or "" for n, pos in zip(g.names, g.pos, strict=True)]) for g in graphs
        )
        return np.hstack([super().features(graphs), shares(map(Counter, above), self.hypernyms_)])

    def _graph(self, text: TextGraph) -> WordGraph:
        return self.model.derive([text])
