"""The documents that an analysis is about, with their columns, labels and graphs."""

import hashlib
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import PurePath

from ..cypher import texts
from ..cypher.corpora import Corpus
from ..cypher.documents import Document, key
from ..cypher.textgraph import TextGraph
from ..database.connection import Connection
from ..database.errors import WordweftError
from ..database.wording import counted, some
from ..ingest.records import clean, find_column

log = logging.getLogger(__name__)

AUTHOR_OR_LABEL = {"author": ("author", "label"), "label": ("label", "author")}
IDLE_POINT = re.compile(r"(?<=\w)\.0?$")


@dataclass(frozen=True)
class Selection:
    connection: Connection
    title: str
    documents: list[Document]
    label_column: str | None
    corpus: Corpus

    @property
    def short_name(self) -> str:
        if self.corpus.owner:
            return "DataFrame"
        return PurePath(self.corpus.path).name if self.corpus.path else self.corpus.name

    @property
    def names(self) -> list[str]:
        return [document.name for document in self.documents]

    def names_of(self, part: slice) -> list[str]:
        return [document.name for document in self.documents[part]]

    @property
    def language(self) -> str:
        return Counter(document.language for document in self.documents).most_common(1)[0][0]

    def keys(self) -> list[str]:
        return [key(self.corpus.name, document) for document in self.documents]

    def annotators(self) -> str:
        return ", ".join(sorted({document.annotator for document in self.documents}))

    def digest(self) -> str:
        """Changes with any of the documents' texts, names or columns."""
        return hashlib.sha256(" ".join(d.stamp + d.hash for d in self.documents).encode()).hexdigest()[:32]

    def graphs(self) -> list[TextGraph]:
        return texts.read(self.connection, self.documents)

    def keep(self, wanted: Iterable[object]) -> "Selection":
        return replace(self, documents=list(compress(self.documents, wanted)))

    def at(self, places: Iterable[int]) -> "Selection":
        return replace(self, documents=[self.documents[place] for place in places])

    def column_names(self) -> list[str]:
        return sorted({name for document in self.documents for name in document.columns})

    def column(self, *names: str) -> list[str | None]:
        """The first of these columns that any document has. Values that differ only in how they were typed are one."""
        spellings = self.column_names()
        found = (find_column(spellings, *names) or "").casefold()
        alike = [name for name in spellings if name.casefold() == found]
        values = [next((d.columns[name] for name in alike if name in d.columns), None) for d in self.documents]
        usual = {_folded(value): value for value, _ in reversed(Counter(filter(None, values)).most_common())}
        return [value and usual[_folded(value)] for value in values]

    def required_column(self, name: str) -> list[str | None]:
        values = self.column(name)
        if not any(values):
            raise WordweftError(
                f"{self.title} has no column {name!r}. It has: {some(self.column_names(), 20) or 'none'}."
            )
        return values

    def labels(self, *usual_columns: str) -> list[str | None]:
        return self.required_column(self.label_column) if self.label_column else self.column(*usual_columns)

    def labelled(self, *usual_columns: str) -> tuple["Selection", list[str]]:
        """The documents that have a label, and their labels."""
        labels = self.labels(*usual_columns)
        if not any(labels):
            kind = usual_columns[0]
            raise WordweftError(
                f"Found no {kind}s in {self.title}: names such as {self.names[0]!r} give none.\n"
                f"Use a subfolder for each {kind}, names like Austen_Emma.txt, a metadata.csv, or --label-column."
            )
        # A PAN problem's unknown texts lie beside its known ones, and only they have a truth.
        blank = [name for name in self.keep(label is None for label in labels).names if not name.startswith("unknown/")]
        if blank and usual_columns != ("truth",):
            log.warning("Left out %s with no %s: %s", counted(len(blank), "text"), usual_columns[0], some(blank))
        return self.keep(labels), [label for label in labels if label]

    def each_alone(self) -> list[tuple[str, list[Document]]]:
        return [(document.name, [document]) for document in self.documents]

    def grouped(self, by: str) -> list[tuple[str, "Selection"]]:
        """The documents of each value of a column. An author and a label stand in for each other."""
        if by.casefold() in AUTHOR_OR_LABEL:
            selection, labels = self.labelled(*AUTHOR_OR_LABEL[by.casefold()])
        else:
            selection, labels = replace(self, label_column=by).labelled(by)
        return [(value, replace(self, documents=own)) for value, own in selection.gathered(labels)]

    def gathered(self, names: Iterable[str]) -> list[tuple[str, list[Document]]]:
        """The documents of each name, in the order of the names. Each document is given one."""
        groups: dict[str, list[Document]] = {}
        for name, document in zip(names, self.documents, strict=True):
            groups.setdefault(name, []).append(document)
        return sorted(groups.items())

    def announce(self, labels: Iterable[str] = (), kind: str = "label") -> None:
        """Say in a line what was found."""
        languages = Counter(document.language for document in self.documents)
        counts = Counter(labels).most_common()
        found = f", {counted(len(counts), kind)}: {some([f'{label} ({n})' for label, n in counts])}" if counts else ""
        size = counted(len(self.documents), "text")
        log.info("%s: %s in %s%s", self.title, size, some([code for code, _ in languages.most_common()]), found)


def narrowed(selections: list[Selection], where: object) -> list[Selection]:
    """Each condition applies to the sources that have its column. Several values for one column are alternatives."""
    for column, values in conditions(where).items():
        cells = [selection.column(column) for selection in selections]
        if not any(map(any, cells)):
            selections[0].required_column(column)
        selections = [
            selection.keep(_folded(cell or "") in values for cell in own) if any(own) else selection
            for selection, own in zip(selections, cells, strict=True)
        ]
        for selection, own in zip(selections, cells, strict=True):
            if not selection.documents:
                raise WordweftError(
                    f"No text in {selection.title} has {column}={some(sorted(values))}. "
                    f"Its values are: {some(sorted(set(filter(None, own))))}."
                )
    return selections


def conditions(where: object) -> dict[str, set[str]]:
    if isinstance(where, Mapping):
        pairs = [(name, one) for name, value in where.items() for one in _listed(value)]
    else:
        typed = [str(condition) for condition in _listed(where or [])]
        if not all("=" in condition for condition in typed):
            raise WordweftError("--where takes COLUMN=VALUE, such as --where year=1790.")
        pairs = [condition.partition("=")[::2] for condition in typed]
    found: dict[str, set[str]] = {}
    for name, value in pairs:
        found.setdefault(_folded(name), set()).add(_folded(clean(str(value))))
    return found


def _listed(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple | set | range) else [value]


def _folded(value: str) -> str:
    """Alike for `Austen` and `austen.`, and for `5` and the `5.0` that a spreadsheet makes of it."""
    spaced = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return IDLE_POINT.sub("", spaced)
