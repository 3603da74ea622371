import json

import pytest

from wordweft import WordweftError
from wordweft.ingest.readers import read_path
from wordweft.ingest.records import ReadOptions

AUTHOR = '<author id="a"><document><![CDATA[One <3\t\t]]></document><document>Two &amp; é</document></author>'


def read(path):
    skipped = []
    records = {r.name: r for r in read_path(path, ReadOptions(), lambda *why: skipped.append(why))}
    assert skipped == []
    return records


def truths(path):
    return {name: record.columns.get("truth") for name, record in read(path).items()}


def test_verification_problems_get_their_answers(folder):
    files = {f"EN{n}/{role}.txt": "Words." for n in (1, 2) for role in ("known01", "unknown")}
    found = truths(folder({**files, "truth.txt": "\ufeffEN1 Y\r\nEN2 N\r\n", "contents.json": "{}"}))
    assert found == dict(zip(files, "YYNN", strict=True))


def test_attribution_problems_get_their_authors(folder):
    truth = {"ground_truth": [{"unknown-text": "u1.txt", "true-author": "candidate2"}]}
    files = {"candidate2/k.txt": "Words.", "unknown/u1.txt": "More.", "ground-truth.json": json.dumps(truth)}
    assert truths(folder(files)) == {"candidate2/k.txt": None, "unknown/u1.txt": "candidate2"}


def test_clustering_problems_get_their_clusters(folder):
    truth = [[{"document": "a.txt"}, {"document": "c.txt"}], [{"document": "b.txt"}]]
    files = {f"problem1/{name}.txt": "Words." for name in "abc"}
    found = truths(folder({**files, "truth/problem1/clustering.json": json.dumps(truth)}))
    assert found == dict(zip(files, "121", strict=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_authors_file_is_one_text_with_its_traits(folder, encoding):
    (record,) = read(folder({"a.xml": AUTHOR.encode(encoding), "truth.txt": "a:::F:::25-34:::0.1\n"})).values()
    assert record.text == "One <3\n\nTwo & é"
    assert record.columns == {"gender": "F", "age": "25-34", "extraverted": "0.1"}


def test_a_text_called_truth_is_a_text(folder):
    assert list(read(folder({"truth.txt": "What is truth? said jesting Pilate."}))) == ["truth.txt"]


@pytest.mark.parametrize(("name", "content"), [("a.xml", AUTHOR[:-5]), ("ground-truth.json", "[1]")])
def test_a_broken_file_is_named(folder, name, content):
    with pytest.raises(WordweftError, match=name):
        read(folder({name: content, "other.txt": "Words."}))
