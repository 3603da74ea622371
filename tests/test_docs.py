"""The manual's examples run, in a folder that holds the texts that they speak of."""

import re
import runpy
import shlex
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(sh|python|cypher)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Each of these has a test of its own, and would cost the others their database or much time.
TESTED_ELSEWHERE = ("wordweft db stop", "wordweft demo")


@pytest.fixture
def workplace(folder, addresses, presidents, reviews, monkeypatch):
    files = {}
    for name in ("Reagan", "Obama"):
        *earlier, last = [text[2000:6000] for text in addresses(name)[-4:]]
        files |= {f"known/{name}/{number}.txt": text for number, text in enumerate(earlier, 1)}
        files[f"unknown/{len(files)}.txt"] = last
    others = list(presidents)[3:9]
    files |= {f"others/{name}/{n}.txt": graph.text for name in others for n, graph in enumerate(presidents[name][:2])}
    speakers = [(name, "early" if at < 6 else "late", own[0].text) for at, (name, own) in enumerate(presidents.items())]
    files["speakers.csv"] = pd.DataFrame(speakers, columns=["author", "era", "text"]).to_csv(index=False)
    files["reviews.csv"] = reviews(120, products=3).assign(label=lambda own: own["label"][:90]).to_csv(index=False)
    monkeypatch.chdir(folder(files))


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda p: p.name)
def test_the_examples_run(page, workplace, cli, connection):
    names = {}
    for language, code in EXAMPLE.findall(page.read_text()):
        if language == "python":
            exec(code, names)
        elif language == "cypher":
            assert connection.run(code), code
        else:
            for line in code.splitlines():
                if line.startswith("wordweft ") and not line.startswith(TESTED_ELSEWHERE):
                    ran = cli(*shlex.split(line, comments=True)[1:])
                    assert ran.code == 0, f"{line}\n{ran.err}"


@pytest.mark.parametrize("topic", ["commands", "measures"])
def test_a_generated_reference_is_current(topic):
    reference = runpy.run_path(str(ROOT / "scripts" / f"list_{topic}.py"))["reference"]()
    assert reference in (ROOT / "docs" / f"{topic}.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
