import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from wordweft import GraphQuantifier, WordweftError, load_model
from wordweft.analytics import saving

KEPT = Path(__file__).parent / "models"
LEDGER = "The accounts of the firm, which were audited in the spring, show a surplus; the board is content. "
CHAT = "oh wow, you won't believe it! i just saw them and we laughed so much... call me! "


def answers_of(model):
    """The probability of each answer."""
    texts = [LEDGER * 4, CHAT * 5, LEDGER * 2 + CHAT * 2]
    if isinstance(model, GraphQuantifier):
        return model.predict(texts).set_index("label")["share"].round(4).to_dict()
    table = model.explain([(LEDGER * 3 + "It is so.", text) for text in texts] if hasattr(model, "cllr_") else texts)
    named = table.filter(["author", "verdict", "value", "label"]).iloc[:, -1]
    return {f"{at} {name}": round(table["probability"][at], 4) for at, name in named.items()}


@pytest.mark.parametrize("path", sorted(KEPT.glob("*/*.weft")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_model_of_any_released_format_answers_as_it_did(path):
    model = load_model(path)
    expected = json.loads((path.parent / "answers.json").read_text())[path.stem]
    assert answers_of(model) == pytest.approx(expected, abs=0.02)


def test_a_model_of_every_kind_is_kept():
    kept = {path.stem for path in (KEPT / f"format-{saving.FORMAT}").glob("*.weft")}
    assert kept == {name for name in saving.MODULES if hasattr(saving.class_named(name), "fit")}


def forged(path, manifest, **arrays):
    with path.open("wb") as file:
        np.savez(file, wordweft=np.frombuffer(json.dumps(manifest).encode(), dtype=np.uint8), **arrays)
    return path


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_loading_runs_nothing_from_the_file(tmp_path):
    trap = Trap(tmp_path / "sprung")
    (tmp_path / "pickle").write_bytes(pickle.dumps(trap))
    files = [
        tmp_path / "pickle",
        forged(tmp_path / "array", {"format": 1, "model": {"array": "0"}}, **{"0": np.array([trap], dtype=object)}),
        forged(tmp_path / "class", {"format": 1, "model": {"Popen": {"args": ["touch", str(trap.path)]}}}),
        forged(tmp_path / "other", {"format": 1, "model": [1]}),
    ]
    for file in files:
        with pytest.raises(WordweftError, match=r"not a saved model|damaged"):
            load_model(file)
    assert not trap.path.exists()


def test_a_later_format_is_refused(tmp_path):
    with pytest.raises(WordweftError, match=r"^\S+ has format"):
        load_model(forged(tmp_path / "later", {"format": saving.FORMAT + 1}))
