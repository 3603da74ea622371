"""The methods of each task by name, set up with the options that a user gave."""

import inspect
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ..analytics.attribution import GraphAttributor
from ..analytics.methods.central import CentralFeatures
from ..analytics.methods.decision_table import DecisionTable
from ..analytics.methods.delta import CosineDelta, Delta
from ..analytics.methods.lexical import LexicalSyntactic
from ..analytics.methods.linked import BothLinkDice, ClassLinkDice
from ..analytics.methods.network import NetworkFeatures
from ..analytics.methods.patterns import StarSubdue, StemSubdue
from ..analytics.profiling import GraphProfiler
from ..analytics.saving import is_model, load_model, save_model
from ..analytics.verification import impostors, papers
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..ingest.decoding import read_text
from ..ingest.records import clean
from ..report.tables import as_csv
from .options import Controls, listed, one_of
from .workspace import existing_path

log = logging.getLogger(__name__)

DEFAULT, SIGNALS = "graph", "graph-signals"
File = str | os.PathLike[str]

CLASSIFIERS: dict[str, Any] = {
    "delta": Delta,
    "cosine-delta": CosineDelta,
    "star-subdue": StarSubdue,
    "stem-subdue": StemSubdue,
    "lexical-syntactic": LexicalSyntactic,
    "centralities": CentralFeatures,
    "network": NetworkFeatures,
    "class-links": ClassLinkDice,
    "both-links": BothLinkDice,
    "decision-table": DecisionTable,
}
ATTRIBUTION = {DEFAULT: GraphAttributor, **CLASSIFIERS}
VERIFICATION: dict[str, Any] = {
    DEFAULT: impostors.GraphVerifier,
    SIGNALS: impostors.SignalVerifier,
    "centralities": papers.CentralVerifier,
    "dice": papers.DiceVerifier,
    "dice-subgraphs": papers.SubgraphDiceVerifier,
    "dice-merged": papers.MergedDiceVerifier,
}
PROFILING = {DEFAULT: GraphProfiler, SIGNALS: partial(GraphProfiler, signals=True), **CLASSIFIERS}
CLUSTERING = {DEFAULT: None} | {name: kind for name, kind in CLASSIFIERS.items() if hasattr(kind, "features")}


def estimators(
    table: Mapping[str, Any], names: str | Sequence[str] | None, options: Mapping[str, Any]
) -> dict[str, Any]:
    """The named methods of a task, each with those of the options that it takes. Every control must find one."""
    kinds = {name: table[name] for name in (one_of(one, table, "method") for one in listed(names) or [DEFAULT])}
    controls = {name: value for name in Controls.__annotations__ if (value := options.get(name)) not in (None, False)}
    for name in controls:
        if not any(name in _parameters(kind) for kind in kinds.values()):
            takers = [method for method, kind in table.items() if name in _parameters(kind)]
            cure = f"goes with --method {' or '.join(takers)}" if takers else "does not apply to this task"
            raise WordweftError(f"--{name.replace('_', '-')} {cure}.")
    for name, read in (("word_list", _word_list), ("word_classes", _word_classes)):
        if isinstance(file := controls.get(name), str | os.PathLike):
            controls[name] = read(clean(read_text(existing_path(file, "file"), options.get("encoding"))))
    given = controls | {"seed": options.get("seed", 0), "uri": options.get("uri")}
    return {
        name: kind and kind(**{key: given[key] for key in given.keys() & _parameters(kind)})
        for name, kind in kinds.items()
    }


def estimator(table: Mapping[str, Any], name: str | None, options: Mapping[str, Any]) -> Any:
    return next(iter(estimators(table, one_of(name or DEFAULT, table, "method"), options).values()))


def saved(source: object, task: str, kinds: tuple[type, ...], method: object, options: Mapping[str, Any]) -> Any:
    """The model that a source is, or None if it is texts."""
    if not isinstance(source, str | os.PathLike) or not is_model(path := Path(source).expanduser()):
        return None
    model = load_model(path, options.get("uri"))
    if not isinstance(model, kinds):
        raise WordweftError(f"{source} is a saved {type(model).__name__}, which `{task}` cannot use.")
    if method or any(options.get(name) for name in Controls.__annotations__ if name != "open_set"):
        raise WordweftError(f"{source} has its method and settings already. Leave those options out.")
    if isinstance(model, GraphAttributor):
        model.open_set = bool(options.get("open_set"))
    elif options.get("open_set"):
        raise WordweftError(f"--open-set goes with a model of the method {DEFAULT}, unlike {source}.")
    return model


def keep(model: Any, path: File | None) -> None:
    if path:
        save_model(model, path)
        log.info("Saved the model in %s. It holds words of the texts that it learnt from.", path)


def write_delta_tables(
    model: Any, names: Sequence[str], graphs: Sequence[TextGraph], frequencies: File | None, distances: File | None
) -> None:
    """stylo's two tables, with a row for each document."""
    if frequencies:
        _write(model.frequencies(graphs), names, frequencies)
    if distances:
        features = model.features(graphs)
        _write(pd.DataFrame(model.distances(features, features), columns=list(names)), names, distances)


def check_delta(model: Any, *files: File | None) -> None:
    if any(files) and not isinstance(model, Delta):
        raise WordweftError("--frequencies and --distances go with --method delta or cosine-delta.")


def _write(table: pd.DataFrame, names: Sequence[str], path: File) -> None:
    table.insert(0, "document", list(names), allow_duplicates=True)
    Path(path).write_text(as_csv(table), encoding="utf-8")


def _parameters(kind: Callable[..., Any] | None) -> set[str]:
    return set(inspect.signature(kind).parameters) if kind else set()


def _word_list(content: str) -> list[str]:
    """As in stylo's wordlist.txt: one to a line, and # begins a comment."""
    return [
        word for line in content.splitlines() if (word := " ".join(line.partition("#")[0].replace("’", "'").split()))
    ]


def _word_classes(content: str) -> dict[str, list[str]]:
    lines = [line.partition(":") for line in _word_list(content)]
    if not lines or not all(words.strip() for _, _, words in lines):
        raise WordweftError("Each line of word classes reads like this: sport: football, tennis, goal")
    return {name.strip(): words.replace(",", " ").replace(";", " ").split() for name, _, words in lines}
