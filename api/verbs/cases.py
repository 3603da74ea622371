"""Verification's cases: problems in PAN's layout, and a reference of other authors' texts."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from ..analytics.inputs import numbered_works
from ..analytics.verification.pairing import Pairing
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.wording import some
from .known import AUTHOR_COLUMNS, known_texts
from .selection import Selection

log = logging.getLogger(__name__)

LAYOUT = "a folder for each problem, holding known01.txt, known02.txt and so on, and unknown.txt"


@dataclass(frozen=True)
class Problem:
    """`same` is None if it is not solved."""

    name: str
    known: list[TextGraph]
    unknown: TextGraph
    same: bool | None = None

    @property
    def case(self) -> tuple[list[TextGraph], TextGraph]:
        return self.known, self.unknown

    def fingerprint(self) -> tuple[frozenset[bytes], bytes]:
        return frozenset(text.fingerprint() for text in self.known), self.unknown.fingerprint()


def has_problems(selection: Selection) -> bool:
    return all(_role(name) for name in selection.names)


def problems_in(selection: Selection) -> list[Problem]:
    if not has_problems(selection):
        odd = next(name for name in selection.names if not _role(name))
        raise WordweftError(
            f"{selection.title} is not in PAN's layout, {LAYOUT}: it has {odd}.\nOtherwise name the unknown texts too."
        )
    selection.announce()
    folders: dict[str, dict[str, list[tuple[TextGraph, str | None]]]] = {}
    for name, graph, truth in zip(selection.names, selection.graphs(), selection.column("truth"), strict=True):
        folder = name.rpartition("/")[0] or selection.short_name
        folders.setdefault(folder, {"known": [], "unknown": []})[_role(name)].append((graph, truth))
    if odd_ones := [name for name, own in folders.items() if not own["known"] or len(own["unknown"]) != 1]:
        raise WordweftError(
            f"A problem has known texts and one unknown text, unlike {some(odd_ones)} in {selection.title}."
        )
    return [
        Problem(name, [graph for graph, _ in own["known"]], unknown, None if truth is None else truth == "Y")
        for name, own in folders.items()
        for unknown, truth in own["unknown"]
    ]


def solved_in(selection: Selection) -> list[Problem]:
    solved = [problem for problem in problems_in(selection) if problem.same is not None]
    if not solved:
        raise WordweftError(
            f"The problems in {selection.title} have no answers. Add a truth.txt with lines like: EN001 Y"
        )
    return solved


def pairing_of(
    selection: Selection, seed: int, case: Sequence[TextGraph] = (), suspect: Collection[str] = ()
) -> Pairing:
    """Pairs from the reference's authors, but not from one who is named as the suspect or has a text of the case."""
    if len(set(filter(None, selection.labels(*AUTHOR_COLUMNS)))) < 2:
        raise WordweftError(
            f"{selection.title} names no authors, so it cannot show how writers differ.\n"
            "Give texts like the case's by five other people or more, in a subfolder for each; or solved PAN problems."
        )
    texts, own = known_texts(selection), {graph.fingerprint() for graph in case}
    involved = {
        a for a, g in zip(texts.authors, texts.graphs, strict=True) if a.casefold() in suspect or g.fingerprint() in own
    }
    if involved:
        log.warning("Left out of the reference, as part of the case: %s", some(sorted(involved)))
    kept = [at for at, author in enumerate(texts.authors) if author not in involved]
    if not kept:
        raise WordweftError(f"Every author in {selection.title} is part of the case. Bring other people's texts.")
    authors = np.unique([texts.authors[at] for at in kept], return_inverse=True)[1]
    return Pairing(
        [texts.graphs[at] for at in kept], authors, numbered_works(authors, [texts.works[at] for at in kept]), seed
    )


def _role(name: str) -> str:
    stem = PurePosixPath(name).stem.lower().rstrip("0123456789-_ ")
    return stem if stem in ("known", "unknown") else ""
