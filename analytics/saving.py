"""Saved models: a zip of NumPy arrays and one JSON document. Loading runs nothing from the file."""

import json
import logging
import os
import zipfile
import zlib
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from ..database.errors import WordweftError
from ..database.storage import whole_file
from ..ingest.models import model_for

log = logging.getLogger(__name__)

FORMAT = 1
MANIFEST = "wordweft"
# The only classes that a file can name. Their fields are part of the format.
CLASSES = {
    "..cypher.textgraph": "Edges",
    "..cypher.wordgraph": "Kind WordGraph",
    ".attribution": "GraphAttributor",
    ".calibration": "Calibration",
    ".familiarity": "Familiarity",
    ".labelling.classifier": "GraphClassifier",
    ".labelling.evolution": "EvolvedStack",
    ".labelling.members": "Polarity PostViews SentenceVectors",
    ".labelling.quantifier": "GraphQuantifier",
    ".labelling.shares": "ShareModel",
    ".labelling.stack": "Choice Stack",
    ".methods.auto": "BestMethods Overlap",
    ".methods.central": "CentralFeatures ClassCentralities",
    ".methods.decision_table": "DecisionTable",
    ".methods.delta": "CosineDelta Delta",
    ".methods.lexical": "LexicalSyntactic",
    ".methods.linked": "BothLinkDice ClassDice ClassLinkDice",
    ".methods.network": "NetworkFeatures",
    ".methods.patterns": "StarSubdue StemSubdue",
    ".panel": "Panel",
    ".profiling": "GraphProfiler Trait",
    ".ridge": "Ridge",
    ".space": "Space",
    ".vectors": "Blend Commonest Tfidf",
    ".verification.auto": "BestVerifier",
    ".verification.impostors": "GraphVerifier SignalVerifier",
    ".verification.papers": "CentralVerifier DiceVerifier MergedDiceVerifier SubgraphDiceVerifier",
    ".verification.ratios": "Ratios",
    ".views": "Counts",
}
MODULES = {name: module for module, names in CLASSES.items() for name in names.split()}


def save_model(model: Any, path: str | os.PathLike[str]) -> None:
    """Write a fitted estimator, whole or not at all. The file holds words of its training texts."""
    arrays: dict[str, Any] = {}
    manifest = {"format": FORMAT, "annotator": model_for(model.language_).annotator, "model": _packed(model, arrays)}
    arrays[MANIFEST] = np.frombuffer(json.dumps(manifest).encode(), dtype=np.uint8)
    with whole_file(Path(path)) as file:
        np.savez_compressed(file.buffer, allow_pickle=False, **arrays)


def is_model(source: object) -> bool:
    if not isinstance(source, str | os.PathLike) or not zipfile.is_zipfile(os.fspath(source)):
        return False
    with zipfile.ZipFile(source) as archive:
        return f"{MANIFEST}.npy" in archive.namelist()


def load_model(path: str | os.PathLike[str], uri: str | None = None) -> Any:
    """A saved estimator. It uses the database at `uri`, never one that the file names."""
    if not is_model(path):
        raise WordweftError(f"{path} is not a saved model, or only part of one.")
    try:
        with np.load(path, allow_pickle=False) as arrays:
            manifest = json.loads(arrays[MANIFEST].tobytes())
            if (found := manifest["format"]) > FORMAT:
                raise WordweftError(f"{path} has format {found}, and this wordweft reads up to {FORMAT}. Upgrade it.")
            model = _unpacked(manifest["model"], arrays, uri)
        learnt, current = manifest["annotator"], model_for(model.language_).annotator
    except WordweftError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise WordweftError(f"The saved model {path} is damaged: {error!r}.") from error
    if learnt != current:
        log.warning("%s learnt from tags of %s, and texts now get %s. Train it again.", path, learnt, current)
    return model


def class_named(name: str) -> Any:
    return getattr(import_module(MODULES[name], __package__), name)


def _packed(value: Any, arrays: dict[str, Any]) -> Any:
    """JSON in which every object has one key, which says what it is."""

    def each(values: Any) -> list[Any]:
        return [_packed(one, arrays) for one in values]

    if (name := type(value).__name__) in MODULES:
        state = {f.name: getattr(value, f.name) for f in fields(value) if f.init} if is_dataclass(value) else None
        state = state or (value._asdict() if hasattr(value, "_asdict") else vars(value))
        return {name: {key: _packed(None if key == "uri" else one, arrays) for key, one in state.items()}}
    if sparse.issparse(value):
        rows = sparse.csr_array(value)
        return {"sparse": each([rows.data, rows.indices, rows.indptr, rows.shape])}
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return {"objects": each(value)}
        arrays[str(len(arrays))] = value
        return {"array": str(len(arrays) - 1)}
    if isinstance(value, dict):
        return {"dict": each(map(list, value.items()))}
    if isinstance(value, tuple):
        return {"tuple": each(value)}
    return each(value) if isinstance(value, list) else value.item() if isinstance(value, np.generic) else value


def _unpacked(value: Any, arrays: Any, uri: str | None) -> Any:
    if not isinstance(value, dict):
        return [_unpacked(one, arrays, uri) for one in value] if isinstance(value, list) else value
    ((kind, content),) = value.items()
    if kind == "array":
        return arrays[content]
    if kind in MODULES:
        state = {key: uri if key == "uri" else _unpacked(one, arrays, uri) for key, one in content.items()}
        learnt = {key: state.pop(key) for key in list(state) if key.endswith("_") and not key.startswith("_")}
        made = class_named(kind)(**state)
        for key, one in learnt.items():
            setattr(made, key, one)
        return made
    parts = _unpacked(content, arrays, uri)
    if kind == "sparse":
        matrix = sparse.csr_array(tuple(parts[:3]), shape=parts[3])
        matrix.check_format()
        return matrix
    return np.array(parts, dtype=object) if kind == "objects" else {"dict": dict, "tuple": tuple}[kind](parts)
