"""Cases with a known answer, made from other authors' texts to be as long as the case in hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...cypher.textgraph import TextGraph
from ...database.errors import WordweftError
from ..arrays import Indexes, members
from ..tokens import stream
from ..vectors import Tfidf
from ..views import CONTENT, Viewer
from .sides import shortened
from .verifier import LEAST_CASES

KNOWN_SIDES = 200
SIDES_A_WORK = 3
# A side is never longer than this, since little is gained.
MOST_WORDS = 10_000
MOST_WORKS = 3000


@dataclass(frozen=True)
class Pairs:
    """`authors` has the author of each case's known side. `near` marks two authors on one subject."""

    cases: list[tuple[list[TextGraph], TextGraph]]
    same: list[bool]
    authors: list[int]
    near: list[bool]


class Pairing:
    """Each known side meets another work of its author, and another author's: every second time, the one nearest in
    subject, so that a shared subject is no evidence."""

    def __init__(self, graphs: Sequence[TextGraph], authors: Indexes, works: Indexes, seed: int) -> None:
        self.seed, grouped = seed, members(works)
        grouped = [grouped[at] for at in np.sort(np.random.default_rng(seed).permutation(len(grouped))[:MOST_WORKS])]
        self.works = [TextGraph.joined([graphs[at] for at in own]) for own in grouped]
        self.authors = authors[[own[0] for own in grouped]]
        self.words = np.array([len(work.word_positions()) for work in self.works])
        self.usable = np.flatnonzero(np.bincount(self.authors)[self.authors] > 1)
        if (found := len(np.unique(self.authors[self.usable]))) < LEAST_CASES:
            raise WordweftError(
                f"The reference has {found} other authors with two works or more, and needs at least {LEAST_CASES}.\n"
                "Bring texts like those of the case in language and genre, in a subfolder for each author."
            )
        counts = Viewer(stream(self.works)).count(CONTENT)
        self.subjects = Tfidf.of(counts).apply(counts)

    def supported(self, known: int, unknown: int) -> tuple[int, int]:
        """The nearest lengths that most of the reference can fill."""
        rest = np.bincount(self.authors, self.words)[self.authors] - self.words
        most_known, most_unknown = (int(np.median(words[self.usable])) for words in (rest, self.words))
        return min(known, most_known, MOST_WORDS), min(unknown, most_unknown, MOST_WORDS)

    def pairs(self, known: int, unknown: int) -> Pairs:
        random, pairs = np.random.default_rng(self.seed), Pairs([], [], [], [])
        for number, work in enumerate(random.permutation(np.repeat(self.usable, SIDES_A_WORK))[:KNOWN_SIDES]):
            own = self.authors == self.authors[work]
            others = random.permutation(np.flatnonzero(own & (np.arange(len(own)) != work)))
            others = others[: np.searchsorted(self.words[others].cumsum(), known) + 1]
            side = shortened([self.works[at] for at in others], known, random.random())
            nearness = self.subjects @ self.subjects[others].sum(axis=0) if number % 2 else random.random(len(own))
            for other in (work, np.where(own, -1, nearness).argmax()):
                pairs.cases.append((side, shortened([self.works[other]], unknown, random.random())[0]))
                pairs.same.append(bool(own[other]))
                pairs.near.append(number % 2 == 1 and not own[other])
                pairs.authors.append(int(self.authors[work]))
        return pairs
