"""Keeping the documents that a corpus has from one source equal to that source."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from ..cypher import answers, builds, corpora, documents, texts
from ..cypher.corpora import Corpus
from ..cypher.documents import Document
from ..database.connection import Connection
from ..database.errors import WordweftError
from ..database.threads import brief_turns, threads
from ..database.wording import some
from . import language as languages
from . import pipeline, workers
from .annotator import prepare
from .models import model_for
from .pipeline import Pending
from .readers import Skipped
from .records import Record

log = logging.getLogger(__name__)

ATTEMPTS = 4
# Marks a language that was only the default, which the next command may set otherwise.
UNDETECTED = "?"

Place = tuple[str, int]


@dataclass(frozen=True)
class Source:
    """`read` streams the records anew at each call. `language` is forced; `default` serves if none is found.

    `scheduler` is the address of a Dask cluster that tags them.
    """

    name: str
    read: Callable[[Skipped], Iterator[Record]]
    language: str | None = None
    default: str = languages.DEFAULT
    scheduler: str | None = None


@dataclass(frozen=True)
class Changes:
    stored: int
    unchanged: int
    removed: int


@dataclass
class Survey:
    """A first pass over a source, which finds every fault in it before anything is written."""

    digests: dict[Place, str] = field(default_factory=dict)
    lengths: dict[Place, int] = field(default_factory=dict)
    excerpts: list[str] = field(default_factory=list)
    label_column: str | None = None


def mirror(connection: Connection, corpus: Corpus, listed: list[Document], source: Source) -> Changes:
    """Store what is new or changed in the source, and remove what is no longer in it. `listed` is the corpus now."""
    survey = _survey(source)
    stored = {(d.file, d.row): d for d in listed if d.source == source.name}
    gone = [document for place, document in stored.items() if place not in survey.digests]
    if not survey.digests:
        if gone:
            outdate(connection, corpus.name)
        documents.delete(connection, corpus.name, gone)
        raise WordweftError(f"There are no texts in {source.name}.")
    corpora.merge(connection, replace(corpus, label_column=corpus.label_column or survey.label_column))
    # A stamp is a digest of the record and the language that the corpus's short texts took.
    same = {
        place: document.stamp.partition(":")[2]
        for place, document in stored.items()
        if document.stamp.partition(":")[0] == survey.digests.get(place) and _is_current(document)
    }
    changed: set[Place] = set()
    fallback = source.default + UNDETECTED
    taken = {language if not language.endswith(UNDETECTED) else fallback for language in same.values()}
    if gone or len(same) < len(survey.digests) or len(taken | set(same.values())) > 1:
        tags_here = not (same or source.scheduler) and workers.is_little(sum(survey.lengths.values()))
        usual = source.language or _language(survey, fallback, tags_here=tags_here)
        changed = {place for place in survey.digests if same.get(place) != usual}
        characters = sum(survey.lengths[place] for place in changed)
        _store(connection, corpus, lambda: _pending(source, changed, usual), characters, source.scheduler)
        documents.delete(connection, corpus.name, gone)
    return Changes(len(changed), len(survey.digests) - len(changed), len(gone))


def add(connection: Connection, corpus: Corpus, source: Source) -> None:
    """Store a source's records, in place of those at the same places, and keep all others."""
    survey = _survey(source)
    corpora.merge(connection, corpus)
    usual = source.language or corpora.language(connection, corpus.name) or languages.of_corpus(survey.excerpts)
    _store(connection, corpus, lambda: _pending(source, set(survey.digests), usual), sum(survey.lengths.values()))
    texts.sweep(connection)


def renew(connection: Connection, corpus: Corpus, listed: list[Document], language: str | None) -> Changes:
    """Annotate stored texts again if their annotator is not today's, so that two never meet in an analysis."""
    if language and any(document.language != language for document in listed):
        raise WordweftError(
            f"{corpus.name} holds texts in another language. Ingest them again with --language {language}."
        )
    old = [document for document in listed if not _is_current(document)]

    def pending() -> Iterator[Pending]:
        for document in old:
            text = texts.read(connection, [document])[0].text
            annotator = model_for(document.language).annotator
            yield Pending(replace(document, hash=texts.text_hash(text, annotator), annotator=annotator), text)

    if old:
        log.warning("Tagging %d stored texts again with the current model.", len(old))
        _store(connection, corpus, pending, 5 * sum(document.tokens for document in old))
        texts.sweep(connection)
    return Changes(len(old), len(listed) - len(old), 0)


def outdate(connection: Connection, corpus: str) -> None:
    """Remove what was derived from a corpus that is about to change."""
    builds.outdate(connection, corpus)
    if answers.discard(connection, corpus):
        log.warning("The texts have changed, so the answers that --write stored for them are removed.")


def _language(survey: Survey, fallback: str, *, tags_here: bool) -> str:
    """Unpacking the detector needs little Python, so a tagger is loaded meanwhile if this process is going to tag."""
    with brief_turns(), threads(1) as thread:
        found = thread.submit(languages.of_corpus, survey.excerpts, fallback)
        if tags_here:
            prepare(fallback.removesuffix(UNDETECTED))
        return found.result()


def _is_current(document: Document) -> bool:
    return document.annotator == model_for(document.language).annotator


def _store(
    connection: Connection,
    corpus: Corpus,
    pending: Callable[[], Iterator[Pending]],
    characters: int,
    scheduler: str | None = None,
) -> None:
    outdate(connection, corpus.name)
    for _ in range(ATTEMPTS):
        if pipeline.store(connection, corpus.name, pending(), characters, scheduler):
            return
        corpora.merge(connection, corpus)
    raise WordweftError(f"Another command keeps deleting from {corpus.name}. Run this one again when it has ended.")


def _survey(source: Source) -> Survey:
    survey = Survey()
    skipped: dict[str, list[str]] = {}
    for record in source.read(lambda why, which: skipped.setdefault(why, []).append(which)):
        survey.digests[record.file, record.row] = _digest(record, source)
        survey.lengths[record.file, record.row] = len(record.text)
        survey.label_column = record.label_column
        if len(survey.excerpts) < languages.SAMPLED_TEXTS:
            survey.excerpts += languages.excerpts([record.text])
    for why, names in skipped.items():
        log.warning("Left out %d %s: %s", len(names), why, some(names))
    return survey


def _digest(record: Record, source: Source) -> str:
    rest = json.dumps([record.name, record.columns, source.language or record.language])
    return hashlib.sha256((rest + record.text).encode()).hexdigest()[:24]


def _pending(source: Source, changed: set[Place], usual: str) -> Iterator[Pending]:
    for record in source.read(lambda why, which: None):
        if (record.file, record.row) in changed:
            language = source.language or languages.checked(record.language)
            language = language or languages.of_text(record.text, usual.removesuffix(UNDETECTED))
            annotator = model_for(language).annotator
            stamp = f"{_digest(record, source)}:{usual}"
            key = texts.text_hash(record.text, annotator)
            place = (record.name, source.name, record.file, record.row)
            yield Pending(Document(*place, stamp, record.columns, key, language, annotator), record.text)
