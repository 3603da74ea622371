"""Save a tiny model of every kind in the current format, with its answers, for the tests of later releases."""

import json
import runpy
from pathlib import Path
from random import Random

import pandas as pd

from wordweft import Delta, GraphClassifier
from wordweft.analytics import saving

TESTS = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "analytics" / "test_saving.py"))
SETTINGS = {
    "BestMethods": {"members": [Delta()], "language": "en"},
    "EvolvedStack": {"budget": 1, "encoder": "none", "language": "en"},
    "GraphQuantifier": {"classifier": GraphClassifier([Delta()], language="en")},
}


def main() -> None:
    random, folder = Random(0), TESTS["KEPT"] / f"format-{saving.FORMAT}"
    words = [TESTS[style].split() for style in ("LEDGER", "CHAT")]
    texts = [" ".join(own[random.randrange(8) :] + own[: random.randrange(9)] + own * 3) for own in words * 6]
    styles = ["ledger", "chat"] * 6
    cases = [(texts[at], texts[at + step]) for at in range(6) for step in (2, 1)]
    folder.mkdir(parents=True)
    answers = {}
    for name in saving.MODULES:
        if hasattr(kind := saving.class_named(name), "fit"):
            if name.endswith("Verifier"):
                model = kind(language="en").fit(cases, [True, False] * 6, [at // 2 for at in range(12)])
            else:
                model = kind(**SETTINGS.get(name, {"language": "en"}))
                model.fit(texts, pd.DataFrame({"s": styles}) if "Profiler" in name else styles)
            saving.save_model(model, folder / f"{name}.weft")
            answers[name] = TESTS["answers_of"](model)
    (folder / "answers.json").write_text(json.dumps(answers) + "\n")


if __name__ == "__main__":
    main()
