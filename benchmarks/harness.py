"""What the benchmarks share: their command line, a database of their own, and the product as users run it."""

import argparse
import io
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
import psutil

COMMAND = Path(sys.executable).with_name("wordweft")

Rows = Iterator[Sequence[object]]
# Given the folder of corpora and a scratch folder, a case yields rows of the table.
Case = Callable[[Path, Path], Rows]


def main(description: str, tables: Mapping[tuple[str, ...], Mapping[str, Case]]) -> None:
    """Print a Markdown table for each header, each row as soon as it is measured."""
    names = [name for cases in tables.values() for name in cases]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="the folder of corpora that docs/benchmarks.md describes")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--home", type=Path, help="keep the database here, so that the next run stores nothing again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WORDWEFT_HOME"] = str(arguments.home or Path(scratch, "home"))
        os.environ.pop("WORDWEFT_URI", None)
        try:
            run("db", "start")
            for header, cases in tables.items():
                if chosen := [case for name, case in cases.items() if name in arguments.only]:
                    _print_table(header, chosen, arguments.corpora.resolve(), scratch)
        finally:
            if not arguments.home:
                run("db", "stop")


@contextmanager
def empty_database(scratch: Path) -> Iterator[Path]:
    """A server that has just started and holds nothing, in place of the usual one."""
    usual = os.environ["WORDWEFT_HOME"]
    with tempfile.TemporaryDirectory(dir=scratch) as home:
        os.environ["WORDWEFT_HOME"] = home
        try:
            run("db", "start")
            yield Path(home)
        finally:
            run("db", "destroy", "--yes")
            os.environ["WORDWEFT_HOME"] = usual


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def seconds_and_megabytes(*arguments: object) -> tuple[float, float]:
    """Of a command, with the peak of its Python processes together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(own.memory_info().rss for own in (process, *process.children(recursive=True))))
        time.sleep(0.2)
    assert process.returncode == 0, arguments
    return time.perf_counter() - start, peak / 1e6


def run(*arguments: object) -> str:
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def table(*arguments: object) -> pd.DataFrame:
    """The answer of a command."""
    return pd.read_json(io.StringIO(run(*arguments, "--format", "json")), dtype=False)


def texts_in(folder: Path) -> dict[str, str]:
    """Each text under a folder, by its relative path."""
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8-sig") for path in sorted(folder.rglob("*.txt"))}


def written(folder: Path, texts: Mapping[str, str]) -> Path:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _print_table(header: Sequence[str], cases: Sequence[Case], corpora: Path, scratch: str) -> None:
    _print(header)
    _print(["---"] * len(header))
    for case in cases:
        for row in case(corpora, Path(tempfile.mkdtemp(dir=scratch))):
            _print(row)
    print()


def _print(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
