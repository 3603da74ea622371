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
from ..analytics.labelling.classifier import GraphClassifier
from ..analytics.labelling.evolution import EvolvedStack
from ..analytics.labelling.members import PostViews
from ..analytics.methods.auto import BestMethods
from ..analytics.methods.central import CentralFeatures, ClassCentralities
from ..analytics.methods.decision_table import DecisionTable
from ..analytics.methods.delta import CosineDelta, Delta
from ..analytics.methods.lexical import LexicalSyntactic
from ..analytics.methods.linked import BothLinkDice, ClassDice, ClassLinkDice
from ..analytics.methods.network import NetworkFeatures
from ..analytics.methods.patterns import StarSubdue, StemSubdue
from ..analytics.profiling import GraphProfiler
from ..analytics.saving import is_model, load_model, save_model
from ..analytics.verification import auto, impostors, papers
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..report.tables import as_csv
from .options import Controls, File, listed, one_of
from .wordlists import READERS

log = logging.getLogger(__name__)

DEFAULT, SIGNALS, AUTO = "graph", "graph-signals", "auto"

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
    "class-centralities": ClassCentralities,
    "class-dice": ClassDice,
    "evolved": EvolvedStack,
}


def _every_classifier(seed: int, uri: str | None) -> list[Any]:
    """But for the evolved stack, which is itself a choice among models, and has seen the folds."""
    return list(estimators(CLASSIFIERS, sorted(CLASSIFIERS.keys() - {"evolved"}), {"seed": seed, "uri": uri}).values())


def _best_methods(seed: int = 0, uri: str | None = None) -> BestMethods:
    return BestMethods([PostViews(), *_every_classifier(seed, uri)], seed=seed)


def _best_members(encoder: str | None = None, lexicon: Any = None, seed: int = 0, uri: str | None = None) -> Any:
    return GraphClassifier(_every_classifier(seed, uri), auto=True, encoder=encoder, lexicon=lexicon, seed=seed)


ATTRIBUTION = {DEFAULT: GraphAttributor, **CLASSIFIERS, AUTO: _best_methods}
CLASSIFICATION = {DEFAULT: GraphClassifier, **CLASSIFIERS, AUTO: _best_members}
VERIFICATION: dict[str, Any] = {
    DEFAULT: impostors.GraphVerifier,
    SIGNALS: impostors.SignalVerifier,
    "centralities": papers.CentralVerifier,
    "dice": papers.DiceVerifier,
    "dice-subgraphs": papers.SubgraphDiceVerifier,
    "dice-merged": papers.MergedDiceVerifier,
    AUTO: auto.BestVerifier,
}
PROFILING = {DEFAULT: GraphProfiler, SIGNALS: partial(GraphProfiler, signals=True), **CLASSIFIERS, AUTO: _best_methods}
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
    controls |= {
        name: read(controls[name], options.get("encoding")) for name, read in READERS.items() if name in controls
    }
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
