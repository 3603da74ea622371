"""Topics: communities in the graph that joins each word to those that it most keeps company with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...cypher import projections
from ...cypher.passages import COOCCURRENCE_KINDS
from ...cypher.scores import Settings, scores_of
from ...cypher.textgraph import Edges, TextGraph
from ...cypher.wordgraph import WordGraph
from ...database.connection import Connection
from ...database.errors import WordweftError
from ..arrays import Floats, Indexes, Matrix, gram, means, ratio, tally
from ..communities import by_size
from ..inputs import usual_language
from .centrality import NOMINAL, content_model, is_tagged
from .keywords import LIGHT_NOUNS
from .summaries import LEAST_WORDS, OVERHEAD, Sentence, Sentences

PASSAGE_TOKENS = 400
MOST_WORDS, NEIGHBOURS = 2000, 10
# A word that more than this share of the passages have tells of no topic.
COMMONEST = 0.5
# Two words that meet this often get half their association.
HALF_TRUSTED = 4
LEAST_TOPIC_WORDS, NAMING_WORDS = 3, 10
RESOLUTION, SEARCHES = 1.5, 8


@dataclass(frozen=True)
class Topics:
    """The largest topic comes first. `weights` has a row for each word of the `graph`, and `mixes` for each text."""

    graph: WordGraph
    weights: Floats
    mixes: Floats
    typical: list[Sentence]

    def names(self, most: int = NAMING_WORDS) -> list[list[str]]:
        return [[self.graph.words[at] for at in _leading(own, most)] for own in self.weights.T]


def find_topics(connection: Connection, texts: Sequence[TextGraph], count: int | None, seed: int) -> Topics:
    """So many topics, or else as many as Leiden finds."""
    projections.require_gds(connection)
    sentences = Sentences(texts)
    passages = _passages(sentences)
    words, tokens, vertices = _vocabulary(sentences, passages)
    presence = tally(passages[tokens], vertices, (passages.max(initial=0) + 1, len(words))).sign()
    graph = _associations(words, presence)
    topic = _communities(connection, graph, count, seed) if len(graph.edges.source) else np.full(len(words), -1)
    if not (topic >= 0).any():
        raise WordweftError("Too few words recur together to make topics. Give more texts, or use `keywords`.")
    inside = graph.keeping(topic[graph.edges.source] == topic[graph.edges.target])
    ranks = scores_of(connection, [inside], ["pagerank"], Settings(seed))[0]["pagerank"] * len(words)
    weights = (topic[:, None] == np.arange(topic.max() + 1)) * (ranks * presence.sum(axis=0) ** 0.5).round(6)[:, None]
    # Squaring keeps stray words from giving every text a little of every topic.
    mixes = (presence @ (weights > 0) * 1.0) ** 2
    owners = np.zeros(presence.shape[0], dtype=np.intp)
    owners[passages] = sentences.stream.samples()
    mixes = np.vstack([means(owners) @ mixes, np.zeros((len(texts) - owners.max() - 1, mixes.shape[1]))])
    mixes = ratio(mixes, mixes.sum(axis=1, keepdims=True))
    order = np.argsort(-mixes.sum(axis=0), kind="stable")[:count]
    has = tally(sentences.of_token[tokens], vertices, (len(sentences.starts), len(words))).sign()
    worth = (sentences.lengths >= LEAST_WORDS) / (sentences.lengths + 2 * OVERHEAD)
    typical = [sentences[int((has @ weights[:, own] * worth).argmax())] for own in order]
    return Topics(graph, weights[:, order], ratio(mixes[:, order], mixes[:, order].sum(1, keepdims=True)), typical)


def npmi(met: Floats, passages: int) -> Floats:
    """Normalised pointwise mutual information, from how many passages have each two words: -1 if they never meet."""
    joint = met.astype(float) / passages
    lift = np.log(ratio(joint, np.outer(joint.diagonal(), joint.diagonal()), 1) + (joint == 0))
    return np.where(joint > 0, ratio(lift, -np.log(joint + (joint == 0))), -1)


def _leading(weights: Floats, most: int) -> Indexes:
    return np.argsort(-weights, kind="stable")[: min(most, np.count_nonzero(weights))]


def _passages(sentences: Sentences) -> Indexes:
    """For each token. A long text is cut into equal parts, and shorter ones if the texts are few."""
    texts = sentences.stream
    size = np.clip(len(texts.walk) // 100, 40, PASSAGE_TOKENS)
    parts, owners = np.maximum(1, texts.lengths() // size), texts.samples()
    within = (np.arange(len(owners)) - texts.bounds[owners]) * parts[owners] // texts.lengths()[owners]
    passages: Indexes = (np.cumsum(parts) - parts)[owners] + within
    return passages


def _vocabulary(sentences: Sentences, passages: Indexes) -> tuple[list[str], Indexes, Indexes]:
    """The commonest content words, each in its usual form; the tokens that are one of them; and which."""
    texts, language = sentences.stream, usual_language(sentences.texts)
    kinds = {*NOMINAL, *([] if all(map(is_tagged, sentences.texts)) else ["X"])}
    lower = pd.Series(texts.names, dtype=object).str.lower()
    content = lower.str.fullmatch(r"#?[^\W\d_]{2,}").to_numpy(bool) & ~lower.isin(LIGHT_NOUNS).to_numpy()
    content &= np.isin(texts.pos, list(kinds)) & ~np.array(texts.function, dtype=bool)
    stem, stems = pd.factorize(pd.Series(content_model(sentences.texts).spelled(lower, language)), sort=True)
    tokens, size = np.flatnonzero(content[texts.walk]), passages.max(initial=0) + 1
    spread = tally(passages[tokens], stem[texts.walk[tokens]], (size, len(stems))).sign().sum(axis=0)
    kept = np.sort(_leading(spread * ((spread > 1) & (spread <= max(2, COMMONEST * size))), MOST_WORDS))
    place = np.full(len(stems), -1)
    place[kept] = np.arange(len(kept))
    tokens = tokens[place[stem[texts.walk[tokens]]] >= 0]
    forms = pd.Series(np.bincount(texts.walk[tokens], minlength=len(stem))).groupby([place[stem], lower]).sum()
    usual = forms[forms > 0].groupby(level=0).idxmax()
    return [form for _, form in usual], tokens, place[stem[texts.walk[tokens]]]


def _associations(words: list[str], presence: Matrix) -> WordGraph:
    met = gram(presence.T.tocsr())
    strength = np.round(1000 * npmi(met, presence.shape[0]) * (met > 1) * met / (met + HALF_TRUSTED)).astype(np.int32)
    np.fill_diagonal(strength, 0)
    nearest = np.zeros(strength.shape, dtype=bool)
    np.put_along_axis(nearest, np.argsort(-strength, axis=1, kind="stable")[:, :NEIGHBOURS], True, axis=1)
    source, target = np.nonzero(np.triu((nearest | nearest.T) & (strength > 0)))
    edges, nothing = Edges.tally(source, target, 0 * source, strength[source, target]), np.zeros(0, dtype=np.int32)
    return WordGraph(words, None, nothing, nothing, edges, COOCCURRENCE_KINDS, directed=False, weighted=True)


def _communities(connection: Connection, graph: WordGraph, count: int | None, seed: int) -> Indexes:
    """For each word its topic, or -1. For a count, the lowest resolution is sought that gives that many."""

    def at(resolution: float) -> Indexes:
        found = scores_of(connection, [graph], ["community"], replace(Settings(seed), resolution=resolution))
        numbers = by_size(found[0]["community"].astype(np.intp)) - 1
        return np.where(np.bincount(numbers)[numbers] >= LEAST_TOPIC_WORDS, numbers, -1)

    if count is None:
        return max((at(own) for own in (RESOLUTION, RESOLUTION / 3)), key=lambda found: np.mean(found >= 0) > 0.5)
    low, high, tried = 0.02, 50.0, []
    for _ in range(SEARCHES):
        tried.append(at(middle := (low * high) ** 0.5))
        if tried[-1].max() + 1 == count:
            break
        too_low = tried[-1].max() + 1 < count and np.mean(tried[-1] >= 0) > 0.5
        low, high = (middle, high) if too_low else (low, middle)
    return min(tried, key=lambda found: (found.max() + 1 < count, abs(found.max() + 1 - count)))
