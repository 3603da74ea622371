"""What is the author like?"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from ..analytics.arrays import Indexes
from ..analytics.inputs import numbered_works
from ..analytics.methods.decision_table import DecisionTable
from ..analytics.profiling import GraphProfiler, typed
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.wording import counted, some
from ..report.arff import as_arff
from ..report.pages import authorship as pages
from ..report.tables import as_cell
from . import methods
from .findings import Finding, analysis
from .options import File, Learning, check_files, listed
from .selection import Selection
from .workspace import Source, Workspace

log = logging.getLogger(__name__)

NO_TRAITS = {"author", "id", "work", "truth"}


@dataclass(frozen=True)
class Authors:
    """All that each author wrote, as one text. `owners` has each document's author."""

    selection: Selection
    names: list[str]
    graphs: list[TextGraph]
    owners: list[str]
    column: str | None

    @classmethod
    def of(cls, selection: Selection) -> "Authors":
        """By the author column or by subfolder. Without either, each document is an author."""
        by_folder = not selection.documents[0].row and any(selection.column("label"))
        column = selection.label_column or (
            "author" if any(selection.column("author")) else "label" if by_folder else None
        )
        if column:
            selection, owners = selection.labelled(column)
        else:
            owners = [name.removesuffix(".xml") for name in selection.names]
        texts: dict[str, list[TextGraph]] = {}
        for owner, graph in zip(owners, selection.graphs(), strict=True):
            texts.setdefault(owner, []).append(graph)
        log.info("%s: %s in %s", selection.title, counted(len(texts), "author"), selection.language)
        return cls(selection, list(texts), list(map(TextGraph.joined, texts.values())), owners, column)

    def numbered(self, column: str | None) -> Indexes:
        """A number for each author, which those with the same value in a column share."""
        if column is None:
            return np.arange(len(self.names))
        return numbered_works(np.zeros(len(self.names), dtype=np.intp), self.traits(column)[column])

    def traits(self, names: str | Sequence[str] | None) -> pd.DataFrame:
        """The named columns, or else all that can be traits: one value an author, which others share or is a number."""
        skipped = {*NO_TRAITS, (self.column or "").casefold()}
        wanted = listed(names) or [name for name in self.selection.column_names() if name.casefold() not in skipped]
        values = pd.DataFrame({name: self.selection.required_column(name) for name in wanted}, index=self.owners)
        grouped = values.groupby(level=0, sort=False)
        varying = [name for name in wanted if (grouped[name].nunique() > 1).any()]
        if varying and names:
            raise WordweftError(
                f"{grouped[varying[0]].nunique().idxmax()} has more than one {varying[0]}. Correct that."
            )
        table = grouped.first().apply(typed).reset_index(drop=True)
        unfit = [name for name in wanted if not names and (name in varying or not _learnable(table[name]))]
        if unfit:
            log.warning(
                "Not taken for traits, as an author has several values or authors share none or all: %s", some(unfit)
            )
        if len(unfit) == len(wanted):
            raise WordweftError(
                f"{self.selection.title} labels no traits. Add a column such as gender, or PAN's truth.txt."
            )
        return table.drop(columns=unfit)


@analysis(Learning)
def profile(
    space: Workspace,
    train: Source,
    test: Source,
    *,
    traits: str | Sequence[str] | None = None,
    method: str | None = None,
    save: File | None = None,
    arff: File | None = None,
    **options: Unpack[Learning],
) -> Finding:
    """Learn the traits that `train` labels, or take a saved model, and give them for each author in `test`.

    A row for each author and trait: the `value`, its `probability` if it is a category, and the trait's
    cross-validated `score` beside the `baseline` of always answering the commonest value, or the mean.
    """
    check_files(save, arff)
    loaded = methods.saved(train, "profile", (GraphProfiler,), method or traits, options)
    model = loaded or profiler(methods.estimator(methods.PROFILING, method, options), options)
    if arff and (loaded or not isinstance(model.classifier, DecisionTable)):
        raise WordweftError("--arff goes with training texts and --method decision-table.")
    sources = [test] if loaded else [train, test]
    *known, asked = map(
        Authors.of, space.select(*sources, where=options.get("where"), language=loaded and model.language_)
    )
    for authors in known:
        table = authors.traits(traits)
        model.fit(authors.graphs, table)
        if arff:
            features = next(iter(model.classifiers_.values())).table(authors.graphs)
            Path(arff).write_text(
                as_arff(pd.concat([features, table], axis=1), authors.selection.short_name), encoding="utf-8"
            )
    methods.keep(model, save)
    if asked.selection.language != model.language_:
        raise WordweftError(
            f"The traits were learnt in {model.language_}, and say nothing of texts in {asked.selection.language}."
        )
    answers = model.explain(asked.graphs)
    found = answers.assign(author=[asked.names[at] for at in answers["author"]])
    stored = pd.DataFrame({"document": asked.selection.names, "author": asked.owners}).merge(found)
    stored = stored.assign(answer=stored["trait"] + ": " + stored["value"].map(as_cell))
    return Finding(found, lambda: pages.profiles(found), asked.selection, "answer", stored=stored)


def profiler(method: Any, options: Mapping[str, Any]) -> GraphProfiler:
    return method if isinstance(method, GraphProfiler) else GraphProfiler(method, seed=options.get("seed", 0))


def _learnable(values: "pd.Series[Any]") -> bool:
    return values.nunique() > 1 and (pd.api.types.is_numeric_dtype(values) or values.nunique() <= values.count() / 2)
