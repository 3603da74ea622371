"""Network measures as features for scikit-learn."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from ...cypher.graphmodels import GraphModel
from ...cypher.scores import Settings
from ...database.connection import connect
from ..inputs import Texts, as_graphs, takes_strings
from .catalogue import chosen
from .tables import averaged_by, check_time, columns_of, graph_table


class GraphMeasures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns texts into the table of `wordweft.measure`, whose options it takes. The texts are not stored."""

    def __init__(
        self,
        measures: str | Sequence[str] | None = None,
        *,
        graph: str = "cooccurrence",
        window: int = 2,
        directed: bool = False,
        weighted: bool = False,
        pos: str | Sequence[str] = (),
        stop_words: bool | None = None,
        stems: bool = False,
        segment: int | None = None,
        sample: int | None = None,
        exact: bool = False,
        language: str | None = None,
        seed: int = 0,
        uri: str | None = None,
    ) -> None:
        self.measures = measures
        self.graph = graph
        self.window = window
        self.directed = directed
        self.weighted = weighted
        self.pos = pos
        self.stop_words = stop_words
        self.stems = stems
        self.segment = segment
        self.sample = sample
        self.exact = exact
        self.language = language
        self.seed = seed
        self.uri = uri

    def __sklearn_tags__(self) -> Tags:
        tags = takes_strings(super().__sklearn_tags__())
        tags.requires_fit = False
        return tags

    def model(self) -> GraphModel:
        return GraphModel.of(self.get_params())

    def fit(self, X: Texts, y: object = None) -> Self:
        """There is nothing to learn."""
        return self

    def transform(self, X: Texts) -> pd.DataFrame:
        model, measures = self.model(), chosen(self.measures, words=False)
        parts = [model.segments(text, self.segment) for text in as_graphs(X, self.language)]
        graphs = model.derive_singly(part for own in parts for part in own)
        settings = Settings(self.seed, self.sample)
        check_time(graphs, measures, settings, exact=self.exact)
        with connect(self.uri) as connection:
            table = graph_table(connection, graphs, measures, settings)
        if self.segment:
            table = averaged_by(table, np.repeat(np.arange(len(parts)), list(map(len, parts))), len(parts))
        return table.set_axis(X.index) if isinstance(X, pd.Series) else table

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        return np.array(columns_of(chosen(self.measures, words=False)), dtype=object)
