"""Known texts, freed of copies that would vouch for each other."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.wording import counted, some
from .selection import Selection

log = logging.getLogger(__name__)

AUTHOR_COLUMNS = ("author", "label")


@dataclass(frozen=True)
class Known:
    """`copies` names the known text of each fingerprint."""

    names: list[str]
    graphs: list[TextGraph]
    authors: list[str]
    works: list[str | None]
    copies: dict[bytes, str]


def known_texts(selection: Selection, work: str = "work") -> Known:
    """The texts that have an author. One that stands twice counts once, and not at all if under two authors."""
    selection, authors = selection.labelled(*AUTHOR_COLUMNS)
    selection.announce(authors, "author")
    graphs, names = selection.graphs(), selection.names
    works = selection.column(work) if work == "work" else selection.required_column(work)
    copies: dict[bytes, list[int]] = {}
    for index, graph in enumerate(graphs):
        copies.setdefault(graph.fingerprint(), []).append(index)
    contested = {key: same for key, same in copies.items() if len({authors[index] for index in same}) > 1}
    if contested:
        pairs = [" = ".join(names[index] for index in same[:3]) for same in contested.values()]
        log.warning("Left out %s that stand under two authors: %s", counted(len(contested), "text"), some(pairs, 3))
    kept = [same[0] for key, same in copies.items() if key not in contested and len(graphs[same[0]].walk)]
    _check_candidates(selection.title, [authors[index] for index in kept], authors)
    return Known(
        [names[index] for index in kept],
        [graphs[index] for index in kept],
        [authors[index] for index in kept],
        [works[index] for index in kept],
        {key: names[same[0]] for key, same in copies.items()},
    )


def _check_candidates(title: str, kept: Sequence[str], authors: Sequence[str]) -> None:
    lost = sorted(set(authors) - set(kept))
    if lost:
        raise WordweftError(f"In {title}, {some(lost)} has no text that is not also another's. Correct the labels.")
    if len(set(kept)) < 2:
        raise WordweftError(f"All texts in {title} are by {kept[0]!r}. Add texts by at least one other candidate.")
