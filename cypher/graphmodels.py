"""Graph models: which words of the stored texts become vertices, and which edges join them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import compress, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..database.errors import WordweftError
from .batches import batches
from .textgraph import CHUNK_TAGS, IOB_TAGS, Edges, Integers, TextGraph
from .wordgraph import INIT, Kind, WordGraph, ends

POS_TAGS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART",
    "PRON", "PROPN", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
POS_INDEX = {tag: index for index, tag in enumerate(POS_TAGS)}
WIDEST_WINDOW = 100
# Edges are tallied whenever this many have been listed, so that memory follows the graph and not the texts.
EDGES_A_TALLY = 4_000_000

COOCCURRENCE_KINDS = (Kind("NEAR"),)
STAR_KINDS = (*(Kind("NEXT", (("pos", pos),)) for pos in POS_TAGS), Kind("WORD"))
NEXT_KINDS = tuple(Kind("NEXT", (("pos", pos), ("iob", iob))) for pos, iob in product(POS_TAGS, IOB_TAGS))
ENRICHED_KINDS = (*NEXT_KINDS, *(Kind("CHUNK", (("tag", tag),)) for tag in CHUNK_TAGS), Kind("SENTENCE"))


@dataclass(frozen=True)
class GraphModel:
    """`graph` is one of MODELS. An empty `pos` keeps every part of speech. `of` knows each model's defaults."""

    graph: str = "cooccurrence"
    window: int = 2
    directed: bool = False
    weighted: bool = False
    pos: tuple[str, ...] = ()
    stop_words: bool = True
    stems: bool = False

    def __post_init__(self) -> None:
        if self.graph not in MODELS:
            raise WordweftError(f"There is no graph model {self.graph!r}. There are: {', '.join(MODELS)}.")
        if not isinstance(self.window, int) or not 2 <= self.window <= WIDEST_WINDOW:
            raise WordweftError(f"A window has 2 to {WIDEST_WINDOW} words; 2 joins adjacent words.")
        if self.window != 2 and self.graph != "cooccurrence":
            raise WordweftError(f"The {self.graph} model has a window of 2. Use --graph cooccurrence for another.")
        if unknown := sorted(set(self.pos) - set(POS_TAGS)):
            raise WordweftError(f"{unknown[0]} is no part of speech. There are: {', '.join(POS_TAGS)}.")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "GraphModel":
        """The model that a user's options describe. Others among them are ignored, and so is None."""
        given = {field.name: options[field.name] for field in fields(cls) if options.get(field.name) is not None}
        pos = given.get("pos", ())
        given["pos"] = tuple(
            sorted(set((pos if isinstance(pos, str) else ",".join(pos)).upper().replace(",", " ").split()))
        )
        graph = given.get("graph", cls.graph)
        given["directed"] = graph != "cooccurrence" or given.get("directed", False)
        return cls(**{"stop_words": graph != "star", **given})

    def derive(self, texts: Sequence[TextGraph]) -> WordGraph:
        """The graph of these texts together. No edge leads from one text to the next."""
        kept = [self._kept(text) for text in texts]
        keys = [self._keys(text, terms) for text, terms in zip(texts, kept, strict=True)]
        vertices = sorted(set().union(*keys))
        index = {key: vertex for vertex, key in enumerate(vertices)}
        passages = [_passage(*parts, index) for parts in zip(texts, kept, keys, strict=True)]
        connect, kinds = MODELS[self.graph]
        edges = _tallied(listed for passage in passages for listed in connect(passage, self))
        walk = np.concatenate([passage.walk for passage in passages])
        bounds = np.cumsum([0, *(len(passage.walk) for passage in passages)], dtype=np.int32)
        graph = WordGraph(vertices, None, walk, bounds, edges, kinds, self.directed, self.weighted)
        if self.graph == "enriched":
            return replace(
                graph,
                words=[key.rpartition(" ")[0] for key in vertices],
                pos=[key.rpartition(" ")[2] for key in vertices],
            )
        return _with_init(graph) if self.graph == "star" else graph

    def segments(self, text: TextGraph, words: int | None) -> list[TextGraph]:
        """Runs of this many of the words that the model keeps, or else the text. What is left over is in none."""
        if words is None:
            return [text]
        if words < 2:
            raise WordweftError("A segment has 2 words or more.")
        positions = self.positions(text).tolist()
        return [
            text.part(start, last + 1)
            for start, last in zip(positions[::words], positions[words - 1 :: words], strict=False)
        ]

    def positions(self, text: TextGraph) -> NDArray[np.intp]:
        """The tokens that the model keeps."""
        return np.flatnonzero(self._kept(text)[text.walk])

    def spelled(self, words: Iterable[str], language: str) -> list[str]:
        """Words as this model's vertices spell them."""
        lower = list(map(str.lower, words))
        return _stemmer(language)(lower) if self.stems else lower

    def _kept(self, text: TextGraph) -> NDArray[np.bool_]:
        kept = np.array([pos in self.pos for pos in text.pos], dtype=bool) if self.pos else text.is_word()
        return kept if self.stop_words else kept & ~np.array(text.stop, dtype=bool)

    def _keys(self, text: TextGraph, kept: NDArray[np.bool_]) -> list[str]:
        """What each kept term is known by as a vertex."""
        flags = kept.tolist()
        words = self.spelled(compress(text.names, flags), text.language)
        if self.graph == "enriched":
            return [f"{word} {pos}" for word, pos in zip(words, compress(text.pos, flags), strict=True)]
        return words


@dataclass(frozen=True)
class Passage:
    """The kept tokens of a text: their `positions` in it, and their vertices."""

    text: TextGraph
    positions: NDArray[np.intp]
    walk: Integers

    def pos(self) -> Integers:
        other = POS_INDEX["X"]
        tags = np.array([POS_INDEX.get(pos, other) for pos in self.text.pos], dtype=np.int32)
        return tags[self.text.walk[self.positions]]

    def spans(self, starts: Integers, stops: Integers, labels: Integers) -> "Listed":
        """An edge from the first to the last kept word of each span."""
        first, last = np.searchsorted(self.positions, starts), np.searchsorted(self.positions, stops) - 1
        long = last > first
        return self.walk[first[long]], self.walk[last[long]], labels[long]


# The source, the target and the label of each occurrence of an edge.
Listed = tuple[Integers, Integers, Integers]


def _cooccurrence(passage: Passage, model: GraphModel) -> Iterator[Listed]:
    for step in range(1, model.window):
        first, second = passage.walk[:-step], passage.walk[step:]
        yield *ends(first, second, model.directed), np.zeros_like(first)


def _star(passage: Passage, model: GraphModel) -> Iterator[Listed]:
    yield passage.walk[:-1], passage.walk[1:], passage.pos()[1:]


def _enriched(passage: Passage, model: GraphModel) -> Iterator[Listed]:
    text = passage.text
    yield passage.walk[:-1], passage.walk[1:], (passage.pos() * len(IOB_TAGS) + text.iob()[passage.positions])[1:]
    yield passage.spans(text.chunk_starts, text.chunk_ends, len(NEXT_KINDS) + text.chunk_tags)
    starts = text.sentence_starts
    yield passage.spans(starts, np.append(starts, len(text.walk))[1:], np.full_like(starts, len(ENRICHED_KINDS) - 1))


MODELS: dict[str, tuple[Callable[[Passage, GraphModel], Iterator[Listed]], tuple[Kind, ...]]] = {
    "cooccurrence": (_cooccurrence, COOCCURRENCE_KINDS),
    "star": (_star, STAR_KINDS),
    "enriched": (_enriched, ENRICHED_KINDS),
}


def _passage(text: TextGraph, kept: NDArray[np.bool_], keys: list[str], index: dict[str, int]) -> Passage:
    vertices = np.zeros(len(kept), dtype=np.int32)
    vertices[kept] = list(map(index.__getitem__, keys))
    positions = np.flatnonzero(kept[text.walk])
    return Passage(text, positions, vertices[text.walk[positions]])


def _tallied(occurrences: Iterator[Listed]) -> Edges:
    tallies: list[Edges] = []
    for batch in batches(occurrences, lambda listed: len(listed[0]), EDGES_A_TALLY):
        source, target, label = map(np.concatenate, zip(*batch, strict=True))
        other = source != target
        tallies.append(Edges.tally(source[other], target[other], label[other]))
        if sum(len(own.source) for own in tallies[1:]) > len(tallies[0].source):
            tallies = [Edges.joined(tallies)]
    return tallies[0] if len(tallies) == 1 else Edges.joined(tallies)


def _with_init(graph: WordGraph) -> WordGraph:
    """The centre of the star comes last, with an edge to every word."""
    words = np.arange(len(graph), dtype=np.int32)
    rays = Edges(np.full_like(words, len(graph)), words, np.full_like(words, len(STAR_KINDS) - 1), np.ones_like(words))
    return replace(graph, words=[*graph.words, INIT], edges=Edges.joined([graph.edges, rays]))


@cache
def has_stemmer(language: str) -> bool:
    try:
        _stemmer(language)
    except WordweftError:
        return False
    return True


@cache
def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    from Stemmer import Stemmer

    try:
        stem: Callable[[list[str]], list[str]] = Stemmer("no" if language == "nb" else language).stemWords
    except KeyError as error:
        raise WordweftError(f"There is no stemmer for the language {language!r}. Leave out --stems.") from error
    return stem
