"""Graph models: which words of the stored texts become vertices, and which edges join them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import compress, count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..database.errors import WordweftError
from .batches import batches
from .passages import MODELS, POS_TAGS, STAR_KINDS, Kept, Listed, Passage
from .textgraph import Edges, Integers, TextGraph, cut
from .wordgraph import INIT, WordGraph, ends

WIDEST_WINDOW = 100
# Edges are tallied whenever this many have been listed, so that memory follows the graph and not the texts.
EDGES_A_TALLY = 4_000_000
TOKENS_A_PASSAGE = 30_000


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
        return self._derived([texts])[0]

    def derive_each(self, groups: Iterable[Sequence[TextGraph]]) -> Iterator[WordGraph]:
        """The graph of each group. Small ones are derived together, since NumPy's calls cost more than their work."""
        for batch in batches(groups, lambda texts: sum(len(text.walk) + 1 for text in texts), TOKENS_A_PASSAGE):
            yield from self._derived(batch)

    def derive_singly(self, texts: Iterable[TextGraph]) -> list[WordGraph]:
        return list(self.derive_each([text] for text in texts))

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

    def _derived(self, groups: Sequence[Sequence[TextGraph]]) -> list[WordGraph]:
        """The vertices of all the groups are numbered in turn, and their one graph is then cut apart."""
        keys, firsts, kept = [], [0], list[Kept]()
        for texts in groups:
            flags = list(map(self._kept, texts))
            own = list(map(self._keys, texts, flags))
            keys.append(sorted(set().union(*own)))
            vertex = dict(zip(keys[-1], count(firsts[-1]), strict=False)).__getitem__
            kept += zip(texts, flags, [list(map(vertex, listed)) for listed in own], strict=True)
            firsts.append(firsts[-1] + len(keys[-1]))
        walk, bounds, edges = self._connected(kept)
        lowest = np.repeat(np.array(firsts[:-1], dtype=np.int32), np.diff(firsts))
        cuts = np.searchsorted(edges.source, firsts).tolist()
        shifted = edges._replace(source=edges.source - lowest[edges.source], target=edges.target - lowest[edges.target])
        texts_before = np.cumsum([0, *map(len, groups)])
        parts = zip(
            keys,
            cut(walk - lowest[walk], bounds[texts_before].tolist()),
            (bounds[first : last + 1] - bounds[first] for first, last in pairwise(texts_before.tolist())),
            map(Edges, *(cut(column, cuts) for column in shifted)),
            strict=True,
        )
        return [self._graph(*part) for part in parts]

    def _connected(self, kept: Sequence[Kept]) -> tuple[Integers, Integers, Edges]:
        """The walk over the texts, the bounds of each in it, and the edges."""
        walks, lengths = [], [np.zeros(1, dtype=np.intp)]

        def occurrences() -> Iterator[Listed]:
            for passage in map(Passage.of, batches(kept, lambda own: len(own[0].walk), TOKENS_A_PASSAGE)):
                walks.append(passage.walk)
                lengths.append(np.bincount(passage.owners, minlength=len(passage.texts)))
                for source, target, label in MODELS[self.graph][0](passage, self.window):
                    yield *ends(source, target, self.directed), label

        edges = _tallied(occurrences())
        return np.concatenate(walks), np.concatenate(lengths).cumsum(dtype=np.int32), edges

    def _graph(self, keys: list[str], walk: Integers, bounds: Integers, edges: Edges) -> WordGraph:
        words, pos = keys, None
        if self.graph == "enriched":
            words, pos = [key.rpartition(" ")[0] for key in keys], [key.rpartition(" ")[2] for key in keys]
        graph = WordGraph(words, pos, walk, bounds, edges, MODELS[self.graph][1], self.directed, self.weighted)
        return _with_init(graph) if self.graph == "star" else graph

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
