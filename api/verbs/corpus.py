"""Storing, listing, exporting and dropping corpora."""

import os
from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import TextIO, Unpack, cast

import pandas as pd

from ..cypher import corpora
from ..cypher.corpora import Corpus
from ..database.errors import WordweftError
from ..database.storage import whole_file
from ..ingest import exports
from ..ingest.records import clean
from .options import Reading, Selecting, check_files
from .recipes import with_texts
from .workspace import CORPUS_PREFIX, GRAPH_PREFIX, LONGEST_NAME, Source, existing_path, workspace


def store(
    *sources: Source,
    corpus: str | None = None,
    query: str | None = None,
    scheduler: str | None = None,
    **options: Unpack[Reading],
) -> pd.DataFrame:
    """Store files, folders or a DataFrame, each path in a corpus of its own unless `corpus` names one for all.

    `query` is Cypher that only reads, and returns rows with a `text`. Storing a source again replaces what came from
    it. A row for each: how many documents were `stored`, `unchanged` and `removed`. `scheduler` is the address of a
    Dask cluster that tags the texts.
    """
    places: list[Path | pd.DataFrame | str] = [
        own if isinstance(own, pd.DataFrame) else existing_path(own) for own in sources
    ]
    if (query and corpus is None) or not (query or sources):
        raise WordweftError("Name the files to store, or give a --query and a --corpus.")
    places += [query] if query else []
    frames = sum(isinstance(place, pd.DataFrame) for place in places)
    if frames > (corpus is not None):
        raise WordweftError("Store one DataFrame at a time, and name its corpus: store(frame, corpus='reviews').")
    if corpus is not None:
        check_name(corpus)
    rows = []
    with workspace(options) as space:
        for place in places:
            target = space.mirror_of(place) if corpus is None and isinstance(place, Path) else Corpus(str(corpus))
            changes = space.store(replace(target, label_column=space.label_column), place, scheduler)
            rows.append({"corpus": target.name, **asdict(changes)})
        for name in dict.fromkeys(row["corpus"] for row in rows):
            stored = space.stored(corpora.find(space.connection, name)[0], name)
            stored.announce(filter(None, stored.labels("label", "author")))
    return pd.DataFrame(rows, columns=["corpus", "stored", "unchanged", "removed"])


def list_corpora(uri: str | None = None) -> pd.DataFrame:
    """A row for each stored corpus, with its documents, tokens and languages."""
    with workspace(Reading(uri=uri)) as space:
        rows = [{**row, "languages": ", ".join(sorted(row["languages"]))} for row in corpora.sizes(space.connection)]
    return pd.DataFrame(rows, columns=["corpus", "documents", "tokens", "languages"])


def show_corpus(source: Source, **options: Unpack[Selecting]) -> pd.DataFrame:
    """A row for each document, with its language, its length and its own columns."""
    with workspace(options) as space:
        (selection,) = space.select(source, where=options.get("where"))
    ours = pd.DataFrame(
        [(d.name, d.language, d.tokens) for d in selection.documents], columns=["document", "language", "tokens"]
    )
    theirs = pd.DataFrame([dict(document.columns) for document in selection.documents])
    return ours.join(theirs.rename(columns={name: f"{name}_column" for name in ours.columns}))


def export_corpus(source: Source, output: str | os.PathLike[str] | TextIO, **options: Unpack[Selecting]) -> None:
    """Write the documents as JSON Lines, which `store` reads back with their names, columns and languages."""
    path = Path(output) if isinstance(output, str | os.PathLike) else None
    check_files(path)
    with workspace(options) as space:
        (selection,) = space.select(source, where=options.get("where"))
        with whole_file(path) if path else nullcontext(cast(TextIO, output)) as file:
            for (_, (document,)), (text,) in with_texts(space.connection, selection.each_alone()):
                file.write(exports.as_line(document, text.text, selection.label_column))


def drop_corpus(name: str | os.PathLike[str], uri: str | None = None) -> pd.DataFrame:
    """Delete a corpus, or those of a path, with the texts that no other reads. Returns what was dropped."""
    with workspace(Reading(uri=uri)) as space:
        path = clean(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111
        stored = corpora.find(space.connection)
        named = [c.name for c in stored if isinstance(name, str) and c.name == name.removeprefix(CORPUS_PREFIX)]
        mirrors = [corpus.name for corpus in stored if corpus.path == path and name != ""]
        if named and mirrors and named[0] not in mirrors:
            raise WordweftError(f"{name} is both a stored path and a corpus. Write ./{name} or {CORPUS_PREFIX}{name}.")
        if not (named or mirrors):
            raise WordweftError(f"There is no corpus {str(name)!r}. `wordweft corpus list` shows those that there are.")
        for dropped in mirrors or named:
            corpora.drop(space.connection, dropped)
    return pd.DataFrame({"dropped": mirrors or named})


def check_name(name: str) -> None:
    plain = name == clean(name) and not name.startswith((CORPUS_PREFIX, GRAPH_PREFIX)) and not Path(name).is_absolute()
    if not (plain and 0 < len(name) <= LONGEST_NAME):
        raise WordweftError(
            f"A corpus's name has 1 to {LONGEST_NAME} characters and no outer spaces, "
            f"and does not begin like a full path or with {CORPUS_PREFIX!r} or {GRAPH_PREFIX!r}."
        )
