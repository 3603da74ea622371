"""From what the user calls a source to stored documents."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from ..cypher import corpora, documents, projections, schema
from ..cypher.corpora import Corpus
from ..cypher.documents import Document
from ..database import owners, temporary
from ..database.collector import collecting_seldom
from ..database.connection import Connection, connect
from ..database.errors import WordweftError
from ..ingest import language as languages
from ..ingest import mirror, readers
from ..ingest.records import ReadOptions, clean
from .options import Selecting
from .selection import Selection, narrowed

Source = str | os.PathLike[str] | pd.DataFrame
CORPUS_PREFIX = "corpus:"
GRAPH_PREFIX = "graph:"
LONGEST_NAME = 200


@dataclass(frozen=True)
class Workspace:
    """A verb's options, and its connection once it needs one. Scratch corpora last as long as it does."""

    connect: Callable[[], Connection]
    reading: ReadOptions
    label_column: str | None
    cleanup: ExitStack
    selected: list[Selection]

    @property
    def connection(self) -> Connection:
        return self.connect()

    def select(self, *sources: Source, where: object = None, language: str | None = None) -> list[Selection]:
        """The documents of each source, stored on the way if need be.

        The first lends its language to the others, and has this one unless another is found.
        """
        found = [self._find(source) for source in sources]
        selections: list[Selection] = []
        for source, place in zip(sources, found, strict=True):
            default = selections[0].language if selections else language or languages.DEFAULT
            title = "the DataFrame" if isinstance(source, pd.DataFrame) else str(source)
            selections.append(self._up_to_date(place, title, default))
        selections = narrowed(selections, where) if selections else []
        self.selected.extend(selections)
        return selections

    def stored(self, corpus: Corpus, title: str, listed: list[Document] | None = None) -> Selection:
        listed = listed or documents.read(self.connection, corpus.name)
        if not listed:
            raise WordweftError(f"There are no texts in {title}.")
        return Selection(self.connection, title, listed, self.label_column or corpus.label_column, corpus)

    def reopen(self, corpus: str, title: str, where: object) -> Selection:
        """A corpus by its stored name, and like its path again if it has one."""
        found = corpora.find(self.connection, corpus)
        if not found:
            raise WordweftError(f"The texts of {title} have just been dropped.")
        place = existing_path(found[0].path) if found[0].path else found[0]
        self.selected.extend(narrowed([self._up_to_date(place, title, languages.DEFAULT)], where))
        return self.selected[-1]

    def mirror_of(self, path: Path) -> Corpus:
        """The corpus of a path, which is keyed by the path and by how it is read."""
        options = "".join(f" [{name}={value}]" for name, value in asdict(self.reading).items() if value)
        return Corpus(clean(str(path)) + options, path=clean(str(path)))

    def store(self, corpus: Corpus, place: Path | pd.DataFrame | str, scheduler: str | None) -> mirror.Changes:
        """A string is a query."""
        source = replace(self._source(place), scheduler=scheduler)
        return mirror.mirror(self.connection, corpus, documents.read(self.connection, corpus.name, source.name), source)

    def _source(self, place: Path | pd.DataFrame | str, default: str = languages.DEFAULT) -> mirror.Source:
        if isinstance(place, str):
            name, read = "the query", partial(readers.read_rows, self.connection.rehearse(place), self.reading)
        elif isinstance(place, Path):
            name, read = clean(str(place)), partial(readers.read_path, place, self.reading)
        else:
            name, read = "the DataFrame", partial(readers.read_frame, place, self.reading)
        return mirror.Source(name, read, self.reading.language, default)

    def _find(self, source: Source) -> Corpus | Path | pd.DataFrame:
        if isinstance(source, pd.DataFrame):
            return source
        if not isinstance(source, str):
            return existing_path(source)
        found = corpora.find(self.connection, source.removeprefix(CORPUS_PREFIX))
        if not found:
            return existing_path(source, "file, folder or stored corpus")
        if found[0].path:
            # A path's own corpus is never read without a look at the path.
            if found[0].name != self.mirror_of(Path(found[0].path)).name:
                raise WordweftError(f"Give the path {found[0].path} and its options, not the name of its corpus.")
            return existing_path(found[0].path)
        if os.path.exists(source):  # noqa: PTH110 (it is False, not an error, for what cannot be a path)
            raise WordweftError(
                f"{source} is both a path and a stored corpus. Write ./{source} or {CORPUS_PREFIX}{source}."
            )
        return found[0]

    def _up_to_date(self, place: Corpus | Path | pd.DataFrame, title: str, default: str) -> Selection:
        corpus = place if isinstance(place, Corpus) else self._corpus_for(place)
        listed = documents.read(self.connection, corpus.name)
        if isinstance(place, Corpus):
            changes = mirror.renew(self.connection, corpus, listed, self.reading.language)
        else:
            changes = mirror.mirror(self.connection, corpus, listed, self._source(place, default))
            corpus = next(iter(corpora.find(self.connection, corpus.name)), corpus)
        return self.stored(corpus, title, None if changes.stored or changes.removed else listed)

    def _corpus_for(self, place: Path | pd.DataFrame) -> Corpus:
        if isinstance(place, Path):
            return self.mirror_of(place)
        owner = owners.mark()
        self.cleanup.callback(corpora.drop, self.connection, f"scratch-{owner}")
        return Corpus(f"scratch-{owner}", owner=owner)


@contextmanager
def workspace(options: Mapping[str, Any], allowed: type = Selecting) -> Iterator[Workspace]:
    unknown = options.keys() - allowed.__annotations__.keys()
    if unknown:
        raise TypeError(f"Unexpected keyword argument {min(unknown)!r}")
    reading = ReadOptions(options.get("text_column"), options.get("encoding"), options.get("language"))
    reading = replace(reading, language=languages.checked(reading.language))

    @cache
    def connected() -> Connection:
        connection = cleanup.enter_context(connect(options.get("uri")))
        schema.ensure(connection)
        corpora.sweep(connection)
        projections.sweep(connection)
        return connection

    with collecting_seldom(), ExitStack() as cleanup:
        if options.get("temporary"):
            cleanup.enter_context(temporary.home(options.get("uri")))
        yield Workspace(connected, reading, options.get("label_column"), cleanup, [])


def existing_path(source: object, kinds: str = "file or folder") -> Path:
    if not isinstance(source, str | os.PathLike):
        raise WordweftError(f"A source is a path, a corpus's name or a DataFrame, not a {type(source).__name__}.")
    path = os.path.expanduser(source)  # noqa: PTH111 (Path would take an empty string for this folder)
    if not os.path.exists(path):  # noqa: PTH110
        raise WordweftError(f"There is no {kinds} called {str(source)[:200]!r}.")
    return Path(path).resolve()
