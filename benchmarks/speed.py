"""How long wordweft takes, beside what a user would otherwise run. A ratio above 1 means that wordweft is faster."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .harness import main, run, texts_in

HEADER = ["Work", "wordweft", "Beside", "Its time", "Ratio"]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def row(work: str, ours: float, peer: str, theirs: float) -> Sequence[object]:
    return [work, f"{ours:.2f} s", peer, f"{theirs:.2f} s", f"{theirs / ours:.2f}×"]


def start_up(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    median = sorted(seconds(lambda: run("--help")) for _ in range(9))[4]
    yield ["`wordweft --help`", f"{median:.2f} s", "", "", ""]


def ingest(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    from wordweft.ingest.models import locate, model_for

    model = locate(model_for("en"))

    def read_with_spacy() -> None:
        import spacy

        for _ in spacy.load(model).pipe(texts_in(corpora / "c50").values(), n_process=os.cpu_count(), batch_size=50):
            pass

    ours = seconds(lambda: run("ingest", corpora / "c50"))
    yield row("c50, files to graph", ours, "spaCy's default pipeline on all cores", seconds(read_with_spacy))


CASES = {"start-up": start_up, "ingest": ingest}

if __name__ == "__main__":
    main(__doc__, HEADER, CASES)
