"""Each kind of report, opened in Chromium."""

import shlex

import pandas as pd
import pytest

from wordweft.report.passages import marked

TRAP = '</script><img src=x onerror="window.sprung=1"><a href="//example.org">'
RUNS = {
    "attribute": "attribute speeches.csv asked.csv",
    "attribute-one": "attribute speeches.csv one.csv --open-set",
    "rolling": "attribute speeches.csv one.csv --rolling --window 200 --where number=2 --where number=3",
    "verify": "verify known.csv one.csv --reference others.csv",
    "profile": "profile others.csv asked.csv --traits era",
    "classify": "classify reviews.csv --encoder none",
    "sentiment": "sentiment reviews.csv",
    "quantify": "quantify reviews.csv --by product --encoder none",
    "quantify-dated": "quantify reviews.csv --by date --period week --encoder none",
    "cluster": "cluster speeches.csv",
    "similar": "similar speeches.csv",
    "contrast": "contrast known.csv asked.csv",
    "keywords": "keywords speeches.csv",
    "topics": "topics speeches.csv --by author",
    "summarize": "summarize speeches.csv",
    "measure": "measure speeches.csv",
    "evaluate": "evaluate classify reviews.csv --encoder none --folds 2",
}


@pytest.fixture(scope="module")
def sources(presidents, reviews, tmp_path_factory):
    """The trap is in texts, authors, labels, groups and documents' names."""
    folder = tmp_path_factory.mktemp("sources")
    rows = [(name, at, own.text) for name, texts in presidents.items() for at, own in enumerate(texts)]
    table = pd.DataFrame(rows, columns=["author", "number", "text"]).replace({"author": {"Reagan": TRAP}})
    table["era"] = ["early"] * 24 + [TRAP] * 24
    late = table[36:].assign(text=TRAP + " " + table["text"][36:])
    speeches = late[late["number"] < 3]
    speeches.assign(id=speeches["author"] + speeches["number"].astype(str)).to_csv(folder / "speeches.csv", index=False)
    late[late["number"] == 3].assign(id=["0", "1", TRAP]).to_csv(folder / "asked.csv", index=False)
    late[-1:].to_csv(folder / "one.csv", index=False)
    speeches[:3].to_csv(folder / "known.csv", index=False)
    table[4:36].to_csv(folder / "others.csv", index=False)
    posts = reviews(200, products=3, noise=0.2).replace({"label": {"neutral": TRAP}, "product": {"model 0-0": TRAP}})
    posts.assign(label=posts["label"][:120], text=TRAP + " " + posts["text"]).to_csv(
        folder / "reviews.csv", index=False
    )
    return folder


@pytest.fixture
def opened(sources, cli, page, monkeypatch):
    monkeypatch.chdir(sources)

    def run(name):
        ran = cli(*shlex.split(RUNS[name]), "--report", f"{name}.html")
        assert ran.code == 0, ran.err
        page.goto((sources / f"{name}.html").as_uri())
        page.wait_for_function("() => [...document.querySelectorAll('.plot')].every(p => p.querySelector('svg'))")
        return ran

    return run


@pytest.mark.parametrize("name", RUNS)
def test_a_report_opens_offline_and_shows_text_as_text(name, opened, page):
    opened(name)
    assert page.faults == []
    assert page.locator("figure .plot").count() > 0
    assert page.locator("img, a[href], svg a").count() == 0
    assert page.evaluate("window.sprung") is None
    assert page.locator("pre").inner_text().startswith(f"wordweft {RUNS[name].split()[0]} ")
    if name in ("attribute", "classify", "quantify", "cluster", "keywords", "measure"):
        assert TRAP in page.locator("body").inner_text()


def test_the_command_in_a_report_repeats_the_run(opened, page, cli):
    first = opened("rolling")
    assert cli(*shlex.split(page.locator("pre").inner_text())[1:]).out == first.out


def test_a_click_on_a_word_shows_its_passages_and_the_figure_can_be_saved(opened, page):
    opened("keywords")
    word, point = page.locator("option").nth(3).inner_text(), page.locator(".plot .point").nth(3)
    point.scroll_into_view_if_needed()
    point.click(force=True)
    page.wait_for_function("() => document.querySelector('select').selectedIndex === 3")
    assert " ".join(page.locator(".passages:not([hidden]) mark").first.inner_text().lower().split()) == word.lower()
    for kind, beginning in (("SVG", b"<svg"), ("PNG", b"\x89PNG")):
        with page.expect_download() as download:
            page.get_by_text(f"Save {kind}").click()
        assert download.value.path().read_bytes().startswith(beginning)
    assert page.faults == []


def test_a_long_text_is_quoted_around_its_marked_words():
    pieces = marked("", "cat " + "filler " * 200 + "Don’t scatter the\nCat " + "more " * 200, ["the cat", "n't"]).pieces
    assert pieces[1::2] == ["n’t", "the\nCat"]
    assert len("".join(pieces)) < 400
