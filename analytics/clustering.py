"""Which texts are written alike, when no author is known."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import sqrt
from typing import Self

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from sklearn.base import BaseEstimator, ClusterMixin, clone
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.utils import Tags

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from .arrays import Floats, Indexes, Matrix, at_once, gram, means, ratio, side_by_side
from .communities import by_size
from .inputs import Texts, as_graphs, takes_strings
from .methods.classifier import FeatureClassifier
from .methods.delta import Delta
from .tokens import stream
from .trees import Tree, consensus, tree_of
from .vectors import Blend
from .views import CONTENT, VIEWS, Viewer

# The sample's vectors, and a function that gives the products with some centres of each part's vectors.
Vectors = tuple[Matrix, Callable[[Sequence[Indexes], Matrix], Iterator[Floats]]]

# Past this many texts, a sample is clustered and the others join the nearest cluster.
MOST_TEXTS = 3000
MOST_CLUSTERS = 100
# Short texts share few edges, so spellings and content words weigh the more the shorter they are than this.
SHORT_TOKENS = 600
RESAMPLINGS = 100
WEAK_SILHOUETTE = 0.1


class StyleClusterer(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Groups texts by all the views of their graphs, or by the features of another `method`.

    Without a number of `clusters`, it takes the one with the best silhouette, which it keeps as `silhouette_`.
    """

    def __init__(
        self,
        clusters: int | None = None,
        method: Delta | FeatureClassifier | None = None,
        language: str | None = None,
        seed: int = 0,
    ) -> None:
        self.clusters = clusters
        self.method = method
        self.language = language
        self.seed = seed

    def __sklearn_tags__(self) -> Tags:
        return takes_strings(super().__sklearn_tags__())

    def fit(self, X: Texts, y: object = None) -> Self:
        graphs = as_graphs(X, self.language)
        if len(graphs) < max(3, self.clusters or 0):
            raise WordweftError(f"Clustering needs three texts, and one for each cluster. There are {len(graphs)}.")
        self.sample_ = np.sort(np.random.default_rng(self.seed).permutation(len(graphs))[:MOST_TEXTS])
        self.method_ = clone(self.method) if self.method else None
        self.vectors_, products = self._vectors(graphs)
        self.distances_ = self._distances(self.vectors_)
        self.linkage_ = self._linkage(self.distances_)
        most = min(len(self.sample_) - 1, MOST_CLUSTERS)
        splits = self._splits([self.clusters] if self.clusters else range(2, max(2, most // 2) + 1))
        best = max(splits, key=self._silhouette)
        self.silhouette_, labels = self._silhouette(best), best
        if len(graphs) > len(self.sample_):
            centres = means(best) @ self.vectors_
            parts = np.array_split(np.arange(len(graphs)), 1 + len(graphs) // MOST_TEXTS)
            halves = (centres * centres).sum(axis=1) / 2
            labels = np.concatenate([(own - halves).argmax(axis=1) for own in products(parts, centres)])
            labels[self.sample_] = best
        self.labels_ = by_size(labels) - 1
        return self

    def is_clear(self) -> bool:
        """Whether the silhouette is better than what texts without any groups reach."""
        return self.silhouette_ >= WEAK_SILHOUETTE

    def tree(self) -> Tree:
        """The dendrogram of the texts in `sample_`."""
        return tree_of(self.linkage_)

    def consensus_tree(self) -> Tree:
        """The branches that most dendrograms have when the features are drawn again, with replacement."""
        random, size = np.random.default_rng(self.seed), self.vectors_.shape[1]
        drawn = (self.vectors_[:, np.sort(random.integers(size, size=size))] for _ in range(RESAMPLINGS))
        return consensus([tree_of(self._linkage(self._distances(vectors))) for vectors in drawn])

    def _vectors(self, graphs: Sequence[TextGraph]) -> Vectors:
        if self.method_:
            self.method_.pick(graphs, np.zeros(len(graphs), dtype=np.intp))
            features = self.method_.features(graphs)
            features = features if features.size else np.zeros((len(graphs), 1))
            scores = (features - features.mean(axis=0)) * ratio(1, features.std(axis=0, ddof=1))
            return scores[self.sample_], lambda parts, centres: (scores[rows] @ centres.T for rows in parts)
        viewer = Viewer(stream([graphs[at] for at in self.sample_]))
        brevity = SHORT_TOKENS / max(1, np.median(viewer.stream.lengths()))
        weights = dict.fromkeys(VIEWS.values(), 1.0) | {VIEWS["characters"]: 1 + brevity, CONTENT: brevity / 2}
        scales = [sqrt(weight / len(weights)) for weight in weights.values()]
        counts = list(at_once(viewer.count, weights))
        blends = list(at_once(Blend.of, counts))
        bounds = np.cumsum([0, *(blend.width for blend in blends)])

        def products(parts: Sequence[Indexes], centres: Matrix) -> Iterator[Floats]:
            by_view = [scale * centres[:, a:b] for scale, (a, b) in zip(scales, pairwise(bounds), strict=True)]

            def of(viewer: Viewer) -> Floats:
                listed = zip(blends, weights, by_view, strict=True)
                return np.asarray(sum(at_once(lambda own: own[0].products(viewer.count(own[1]), own[2]), listed)))

            return (of(Viewer(stream([graphs[at] for at in rows]))) for rows in parts)

        parts = at_once(lambda at: scales[at] * blends[at].apply(counts[at]), range(len(blends)))
        return side_by_side(list(parts), 1), products

    def _distances(self, vectors: Matrix) -> Floats:
        if isinstance(self.method_, Delta):
            distances = self.method_.distances(vectors, vectors)
        elif sparse.issparse(vectors):
            # Cosines about the mean text, so that what all have in common counts for nothing.
            products = gram(vectors).astype(float)
            products += products.mean() - products.mean(axis=0) - products.mean(axis=1, keepdims=True)
            lengths = np.sqrt(np.maximum(products.diagonal(), 0))
            distances = 1 - ratio(products, np.outer(lengths, lengths))
        else:
            distances = squareform(pdist(vectors))
        np.fill_diagonal(distances, 0)
        return np.maximum(distances, 0)

    def _linkage(self, distances: Floats) -> Floats:
        """Ward's method is stylo's choice for Delta."""
        linkage: Floats = hierarchy.linkage(squareform(distances, checks=False), "ward" if self.method else "average")
        return linkage

    def _splits(self, counts: Sequence[int]) -> list[Indexes]:
        if isinstance(self.method_, FeatureClassifier):
            distinct = len(np.unique(self.vectors_.round(9), axis=0))
            models = (KMeans(min(count, distinct), n_init=5, random_state=self.seed) for count in counts)
            return [model.fit_predict(self.vectors_) for model in models]
        return (
            [hierarchy.cut_tree(self.linkage_, count).ravel() for count in counts]
            if self.clusters
            else [hierarchy.fcluster(self.linkage_, count, "maxclust") - 1 for count in counts]
        )

    def _silhouette(self, labels: Indexes) -> float:
        if not 1 < len(np.unique(labels)) < len(labels):
            return 0
        return float(silhouette_score(self.distances_, labels, metric="precomputed"))
