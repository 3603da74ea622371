"""The few lines of scikit-learn, networkx, VADER or sumy with which a user would otherwise answer each question."""

import re
from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import networkx as nx
import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import NearestNeighbors
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.luhn import LuhnSummarizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from .baselines import character_svm
from .harness import texts_in
from .peers import by_label, ngram_pipeline

WORD = re.compile(r"[^\W\d_]+")
GROUPS = 20


@dataclass(frozen=True)
class Side:
    """A source, with its texts already read."""

    path: Path
    texts: list[str]
    labels: list[str]

    @classmethod
    def of(cls, folder: Path) -> "Side":
        """Its subfolders give the labels."""
        texts = texts_in(folder)
        return cls(folder, list(texts.values()), [Path(name).parts[0] for name in texts])


def attribute(known: Side, asked: Side) -> object:
    return character_svm(known.texts, known.labels, asked.texts)


def evaluate(known: Side) -> object:
    texts, labels = np.array(known.texts, dtype=object), np.array(known.labels)
    splits = StratifiedKFold(2).split(texts, labels)
    return [character_svm(texts[train], labels[train], texts[held]) == labels[held] for train, held in splits]


def verify(suspect: Side, questioned: Side, reference: Side) -> object:
    """The share of the reference's texts that are less like each questioned one than the suspect's are."""
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), sublinear_tf=True)
    impostors = vectorizer.fit_transform(reference.texts)
    own, asked = vectorizer.transform([" ".join(suspect.texts)]), vectorizer.transform(questioned.texts)
    return ((asked @ impostors.T).toarray() < (asked @ own.T).toarray()).mean(axis=1)


def classify(known: Side, asked: Side) -> list[str]:
    return ngram_pipeline().fit(known.texts, known.labels).predict(asked.texts)


def quantify(known: Side, asked: Side) -> object:
    return Counter(classify(known, asked))


def similar(asked: Side, known: Side) -> object:
    merged = [" ".join(texts) for texts in by_label(zip(known.labels, known.texts, strict=True))]
    vectors = TfidfVectorizer(ngram_range=(1, 2)).fit_transform([*merged, *asked.texts])
    nearest = NearestNeighbors(n_neighbors=1, metric="cosine").fit(vectors[: len(merged)])
    return nearest.kneighbors(vectors[len(merged) :])


def contrast(one: Side, other: Side) -> object:
    has = CountVectorizer(binary=True).fit_transform([*one.texts, *other.texts])
    return np.argsort(has[: len(one.texts)].mean(axis=0) - has[len(one.texts) :].mean(axis=0))


def sentiment(side: Side) -> object:
    return list(map(SentimentIntensityAnalyzer().polarity_scores, side.texts))


def cluster(side: Side) -> object:
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=2).fit_transform(side.texts)
    return KMeans(min(GROUPS, len(side.texts) // 2), random_state=0).fit_predict(vectors)


def keywords(side: Side) -> object:
    weights = TfidfVectorizer(ngram_range=(1, 3), stop_words="english").fit_transform(side.texts)
    return [row.indices[np.argsort(-row.data)[:10]] for row in weights]


def summarize(side: Side) -> object:
    tokenizer = SimpleNamespace(to_sentences=re.compile(r"(?<=[.!?])\s+").split, to_words=WORD.findall)
    return [LuhnSummarizer()(PlaintextParser(text, tokenizer).document, 3) for text in side.texts]


def topics(side: Side) -> object:
    vectors = TfidfVectorizer(stop_words="english", max_features=5000).fit_transform(side.texts)
    return NMF(min(GROUPS, len(side.texts)), random_state=0).fit_transform(vectors)


def measure(side: Side) -> object:
    return [(nx.density(graph), nx.clustering(graph)) for graph in (_graph([text]) for text in side.texts)]


def links(side: Side) -> object:
    return nlargest(10, nx.adamic_adar_index(_graph(side.texts)), key=lambda link: link[2])


def communities(side: Side) -> object:
    return nx.community.louvain_communities(_graph(side.texts), seed=0)


def export(side: Side) -> object:
    return "".join(nx.generate_graphml(_graph(side.texts)))


def _graph(texts: list[str]) -> nx.Graph:
    return nx.Graph((a, b) for text in texts for a, b in pairwise(WORD.findall(text.lower())) if a != b)
