"""The parts of the default classifier: views of the graph, sentence vectors, and a lexicon."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...cypher.textgraph import TextGraph
from ...ingest import encoders, lexicons
from ..arrays import Floats, Indexes, Matrix, side_by_side
from ..inputs import usual_language
from ..methods.classifier import TextClassifier
from ..tokens import Stream, stream
from ..vectors import Tfidf
from ..views import CONTENT, VIEWS, Counts, View, Viewer
from . import polarity
from .posts import as_posts, negated, with_negation

POST_VIEWS = {
    **{name: VIEWS[name] for name in ("terms", "characters", "word-word", "word-tag", "chunks")},
    "content": CONTENT,
    "triples": View("next", ("spelling",) * 3),
    "sentences": View("sentences", ("word", "word")),
    **{f"skip-{gap}": View("next", ("spelling", "spelling"), gap + 1) for gap in (1, 2, 3)},
}
USUAL_VIEWS = ("terms", "word-word", "characters")
# Encoding is slow, and a few hundred weights learn no more from further texts.
MOST_ENCODED = 30_000


class RidgeMember(TextClassifier):
    """Ridge regression on vectors that are made once for all folds."""

    penalty = 2.0

    def learn_vectors(self, graphs: Sequence[TextGraph]) -> Matrix:
        raise NotImplementedError

    def vectors(self, graphs: Sequence[TextGraph]) -> Matrix:
        raise NotImplementedError

    def crossed(self, graphs: Sequence[TextGraph], classes: Indexes, folds: Indexes) -> Floats:
        from sklearn.linear_model import Ridge

        self.language_ = usual_language(graphs)
        vectors, targets = self.learn_vectors(graphs), np.eye(classes.max() + 1, dtype=np.float32)[classes]
        ridge, held_out = Ridge(self.penalty, tol=1e-3), np.full(targets.shape, np.nan)
        for held in (folds == fold for fold in np.unique(folds[folds >= 0])):
            held_out[held] = ridge.fit(vectors[~held], targets[~held]).predict(vectors[held])
        ridge.fit(vectors, targets)
        self.weights_, self.offset_ = ridge.coef_.T, ridge.intercept_
        return held_out

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        scores: Floats = self.vectors(graphs) @ self.weights_ + self.offset_
        return scores


class PostViews(RidgeMember):
    """Tf-idf of some `views`, or else their `presence`. With `posts`, links, mentions, numbers, case and elongations
    are evened out. With `negation`, a negated word is a term of its own."""

    def __init__(
        self,
        views: Sequence[str] = USUAL_VIEWS,
        posts: bool = True,
        negation: bool = True,
        presence: bool = False,
        language: str | None = None,
    ) -> None:
        self.views = views
        self.posts = posts
        self.negation = negation
        self.presence = presence
        self.language = language

    def learn_vectors(self, graphs: Sequence[TextGraph]) -> Matrix:
        counts = self._counts(stream(graphs))
        self.weightings_ = {view: Tfidf.of(own) for view, own in counts.items()}
        return self._weighted(counts)

    def vectors(self, graphs: Sequence[TextGraph]) -> Matrix:
        return self._weighted(self._counts(stream(graphs)))

    def token_scores(self, texts: Stream) -> Floats:
        """For each token and class, about what its word adds to the score."""
        viewer, view = self._viewers(texts)["terms"], POST_VIEWS["terms"]
        counts, weighting = viewer.count(view), self.weightings_["terms"]
        weighted, found = weighting.apply(counts), Counts(None, weighting.keys).columns_of(viewer.occurrences(view)[1])
        added = np.zeros((len(found), self.weights_.shape[1]))
        if (known := found >= 0).any():
            added[known] = self.weights_[found[known]] * weighted[viewer.samples[known], found[known]][:, None]
        return added

    def _viewers(self, texts: Stream) -> dict[str, Viewer]:
        posts = as_posts(texts)
        plain = Viewer(posts if self.posts else texts)
        marked = Viewer(with_negation(plain.stream, negated(posts, self.language_))) if self.negation else plain
        return {view: marked if POST_VIEWS[view].of == "terms" else plain for view in self.views}

    def _counts(self, texts: Stream) -> dict[str, Counts]:
        return {view: viewer.count(POST_VIEWS[view]) for view, viewer in self._viewers(texts).items()}

    def _weighted(self, counts: Mapping[str, Counts]) -> Matrix:
        parts = [Counts(own.apply(counts[view]), own.keys) for view, own in self.weightings_.items()]
        weighted = [part.unit(np.ones(part.matrix.nnz)) if self.presence else part.matrix for part in parts]
        # The empty column lets texts that share no feature still be fitted.
        return side_by_side([*weighted, np.zeros((weighted[0].shape[0], 1), dtype=np.float32)], len(weighted))


class SentenceVectors(RidgeMember):
    """`encoder` is `minilm`, `spacy`, or the name of a sentence-transformers model."""

    penalty = 3.0

    def __init__(self, encoder: str = encoders.SMALL, language: str | None = None) -> None:
        self.encoder = encoder
        self.language = language

    def crossed(self, graphs: Sequence[TextGraph], classes: Indexes, folds: Indexes) -> Floats:
        firsts, spread = (
            np.unique(classes, return_index=True)[1],
            np.arange(0, len(graphs), 1 + len(graphs) // MOST_ENCODED),
        )
        used = np.unique(np.concatenate([firsts, spread, np.flatnonzero(folds >= 0)]))
        held_out = np.full((len(graphs), len(firsts)), np.nan)
        held_out[used] = super().crossed([graphs[at] for at in used], classes[used], folds[used])
        return held_out

    def learn_vectors(self, graphs: Sequence[TextGraph]) -> Matrix:
        vectors = encoders.encode(self.encoder, graphs, self.language_)
        self.scale_ = float(max(vectors.var(axis=0).sum(), 1e-6) ** -0.5)
        return vectors * self.scale_

    def vectors(self, graphs: Sequence[TextGraph]) -> Matrix:
        return encoders.encode(self.encoder, graphs, self.language_) * self.scale_


class Polarity:
    """Summaries of the texts' polar words, which are not scores of classes. It keeps the lexicon that it used."""

    SUMMARIES = (
        "score",
        *(f"{side} {part}" for side in ("positive", "negative") for part in ("sum", "most", "count")),
        "last",
    )

    def __init__(self, lexicon: lexicons.Lexicon | None = None) -> None:
        self.lexicon = lexicon

    def learn(self, language: str) -> "Polarity":
        self.language_, self.words_ = language, {**lexicons.built_in(language), **(self.lexicon or {})}
        return self

    def crossed(self, graphs: Sequence[TextGraph], classes: Indexes, folds: Indexes) -> Floats:
        return self.learn(usual_language(graphs)).scores(graphs)

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        texts = stream(graphs)
        return polarity.summaries(texts, self.rated(texts))

    def token_scores(self, texts: Stream) -> Floats:
        """For each token, the summaries of a text that has no other."""
        alone = replace(texts, bounds=np.arange(len(texts.walk) + 1))
        return polarity.summaries(alone, self.rated(texts))

    def rated(self, texts: Stream) -> Floats:
        return polarity.polarities(texts, negated(as_posts(texts), self.language_), self.words_)


def usual_members(language: str, encoder: str | None, lexicon: lexicons.Lexicon | None) -> list[Any]:
    encoder = encoder or encoders.usual_encoder(language)
    return [PostViews(), Polarity(lexicon), *([] if encoder == encoders.NONE else [SentenceVectors(encoder)])]


def described(members: Iterable[Any]) -> str:
    names = {PostViews: "graph views", Polarity: "a lexicon"}
    return ", ".join(
        f"the encoder {own.encoder}" if isinstance(own, SentenceVectors) else names.get(type(own), type(own).__name__)
        for own in members
    )
