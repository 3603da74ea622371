"""The few lines of scikit-learn, VADER or sumy with which a user would otherwise answer each question."""

import re
from collections import Counter
from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.neighbors import NearestNeighbors
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.luhn import LuhnSummarizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from .peers import WORD, ngram_pipeline

Texts = Sequence[str]
GROUPS = 20


def classify(known: Texts, labels: Texts, asked: Texts) -> Texts:
    return ngram_pipeline().fit(known, labels).predict(asked)


def quantify(known: Texts, labels: Texts, asked: Texts) -> object:
    return Counter(classify(known, labels, asked))


def similar(known: Texts, labels: Texts, asked: Texts) -> object:
    vectors = TfidfVectorizer(ngram_range=(1, 2)).fit_transform([*known, *asked])
    nearest = NearestNeighbors(n_neighbors=min(3, len(asked)), metric="cosine").fit(vectors[len(known) :])
    return nearest.kneighbors(vectors[: len(known)])


def contrast(known: Texts, labels: Texts, asked: Texts) -> object:
    has = CountVectorizer(binary=True).fit_transform([*known, *asked])
    return np.argsort(has[: len(known)].mean(axis=0) - has[len(known) :].mean(axis=0))


def sentiment(texts: Texts) -> object:
    return list(map(SentimentIntensityAnalyzer().polarity_scores, texts))


def cluster(texts: Texts) -> object:
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=2).fit_transform(texts)
    return KMeans(min(GROUPS, len(texts) // 2), random_state=0).fit_predict(vectors)


def keywords(texts: Texts) -> object:
    weights = TfidfVectorizer(ngram_range=(1, 3), stop_words="english").fit_transform(texts)
    return [row.indices[np.argsort(-row.data)[:10]] for row in weights]


def summarize(texts: Texts) -> object:
    tokenizer = SimpleNamespace(to_sentences=re.compile(r"(?<=[.!?])\s+").split, to_words=WORD.findall)
    return [LuhnSummarizer()(PlaintextParser(text, tokenizer).document, 3) for text in texts]


def topics(texts: Texts) -> object:
    vectors = TfidfVectorizer(stop_words="english", max_features=5000).fit_transform(texts)
    return NMF(min(GROUPS, len(texts)), random_state=0).fit_transform(vectors)
