"""How alike are they?"""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
import pandas as pd

from ..analytics.likeness import likeness
from ..cypher import answers, jobs, projections
from ..cypher.similarity import METHODS, alike_words
from ..cypher.words import Member
from ..database.connection import Connection
from ..database.errors import WordweftError
from ..ingest.records import clean
from ..report.pages import likeness as pages
from .findings import Finding, analysis, places_of
from .graphsets import GraphSet, graph_sets
from .options import Measuring, at_least_one, one_of
from .recipes import EACH
from .workspace import Source, Workspace

MOST_PAIRS = 20_000_000
WORD_PAIRS = 10
# So many of a document's most alike are stored, unless more are asked for.
STORED = 5


@analysis(Measuring)
def similar(
    space: Workspace,
    source: Source,
    other: Source | None = None,
    *,
    method: str = "dice",
    top: int | None = None,
    summed: bool = False,
    words: bool = False,
    word: str | Sequence[str] | None = None,
    min_degree: int = 3,
    **options: Unpack[Measuring],
) -> Finding:
    """Compare each document or stored graph with each of the `other`, or else with the rest of its own source.

    A row for each pair, with the words that add most. `by` merges the last source's texts, and `top` keeps each
    document's most alike. With `words` or a `word`, the words within each graph are compared instead.
    """
    method = one_of(method, METHODS, "method")
    at_least_one(top=top, min_degree=min_degree)
    if (words or word) and other is not None:
        raise WordweftError("--words compares the words within a graph, so give it one source.")
    last = (source if other is None else other, options.get("by") or EACH)
    one, *two = graph_sets(space, options, *([last] if other is None else [(source, EACH), last]))
    if words or word:
        table = _alike_words(one, method, top or WORD_PAIRS, min_degree, [word] if isinstance(word, str) else word)
        return Finding(table, lambda: pages.pairs(table, method), one.selection, "word")
    left, right = one.members, two[0].members if two else None
    _check_pairs(len(left), len(right or left), top, within=not right)
    pairs = likeness(space.connection, one.graphs, two[0].graphs if two else None, method, summed=summed, top=top)
    for column, side, members in (("other", "right", right or left), ("document", "left", left)):
        pairs.insert(0, column, np.array([member.name for member in members], dtype=object)[pairs.pop(side)])
    documents = all(side.recipe.by == EACH and not side.recipe.segment for side in (one, *two))
    if documents and options.get("write"):
        ours, theirs = places_of(one.selection), places_of([one, *two][-1].selection)
        nearest = pairs.groupby("document").head(top or STORED)[["document", "other", "similarity"]].to_numpy()
        stored = [(ours[document], theirs[alike], similarity) for document, alike, similarity in nearest]
        answers.write_similar(space.connection, one.selection.corpus.name, stored)
    return Finding(pairs, lambda: pages.pairs(pairs, method), one.selection, None if documents else "other")


def _check_pairs(left: int, right: int, top: int | None, *, within: bool) -> None:
    if within and left < 2:
        raise WordweftError("There is only one graph. Name another to compare it with, or use --words.")
    if left * min(top or right, right) > MOST_PAIRS:
        raise WordweftError(f"That would be more than {MOST_PAIRS:,} rows. Use --top, or merge texts with --by.")


def _alike_words(found: GraphSet, method: str, top: int, min_degree: int, typed: Sequence[str] | None) -> pd.DataFrame:
    projections.require_gds(found.connection)
    wanted = set(found.recipe.model.spelled(list(map(clean, typed or [])), found.selection.language))
    if missing := wanted.difference(*(graph.words for graph in found.graphs)):
        raise WordweftError(f"{min(missing)!r} is not a word of {found.selection.title}.")

    def rows(job: Connection, member: Member) -> list[tuple[str, str, str, float]]:
        names = member.graph.names()
        chosen = [index for index, word in enumerate(member.graph.words) if word in wanted] if wanted else None
        pairs = alike_words(job, member.graph, method, top, min_degree, chosen) if chosen != [] else []
        return [(member.name, names[word], names[other], score) for word, other, score in pairs]

    listed = [row for own in jobs.each(found.connection, rows, found.members) for row in own]
    return pd.DataFrame(listed, columns=["document", "word", "other", "similarity"])
