"""Network measures as features."""

from collections.abc import Sequence

import numpy as np

from ...cypher.textgraph import TextGraph
from ..arrays import Floats, Indexes, means
from ..measures.transformer import GraphMeasures
from .classifier import FeatureClassifier

MEASURES = (
    "vertices,edges,selectivity,clustering,transitivity,assortativity,reciprocity,coreness,closeness,path_length,"
    "matching_index,locality_index,intermittency,degree_distribution,weight_distribution,motifs"
)
SEGMENT_WORDS = (20, 1000)
SEGMENTS_A_TEXT = 10


class NetworkFeatures(FeatureClassifier):
    """An SVM on measures of directed co-occurrence graphs, over segments that nine in ten known texts can fill."""

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        self.segment_ = int(
            np.clip(np.quantile([len(graph.word_positions()) for graph in graphs], 0.1), *SEGMENT_WORDS)
        )

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        measurer = GraphMeasures(MEASURES, directed=True, seed=self.seed, uri=self.uri)
        parts = [measurer.model().segments(graph, self.segment_) or [graph] for graph in graphs]
        parts = [own[:: -(-len(own) // SEGMENTS_A_TEXT)] for own in parts]
        table = measurer.transform([part for own in parts for part in own]).fillna(0)
        averaged: Floats = means(np.repeat(np.arange(len(parts)), list(map(len, parts)))) @ table.to_numpy(float)
        return averaged
