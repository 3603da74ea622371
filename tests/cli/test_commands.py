import json
import subprocess
import sys

import pytest


def test_the_demo_is_right_and_says_what_to_try(cli):
    ran = cli("demo", "--format", "json")
    answers = json.loads(ran.out)
    assert len({answer["truth"] for answer in answers}) == 5
    assert all(answer["author"] == answer["truth"] for answer in answers)
    assert "10 of 10 right" in ran.err
    assert "Try next" in ran.err


def test_a_corpus_is_stored_listed_shown_and_dropped(cli, folder, tmp_path):
    ran = cli("ingest", folder({"Ann/1.txt": "Good morning.", "Bob/2.txt": "Good night, all."}), "--corpus", "hello")
    assert "hello: 2 texts in en, 2 labels: Ann (1), Bob (1)" in ran.err
    assert "hello,2,8,en" in cli("corpus", "list", "--format", "csv").out.splitlines()
    assert cli("corpus", "show", "hello", "--where", "label=bob", "--output", tmp_path / "shown.csv").out == ""
    assert (tmp_path / "shown.csv").read_text() == "document,language,tokens,label\nBob/2.txt,en,5,Bob\n"
    assert cli("corpus", "drop", "hello").code == 0
    assert "hello," not in cli("corpus", "list", "--format", "csv").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["attribute", "nowhere", "nothing"], "no file, folder or stored corpus called 'nowhere'"),
        (["corpus", "drop", "nothing"], "no corpus 'nothing'"),
        (["corpus", "list", "--output", "nowhere/out.csv"], "there is no folder nowhere"),
    ],
)
def test_a_mistake_gets_a_line_and_no_result(cli, arguments, cause):
    ran = cli(*arguments)
    assert (ran.code, ran.out) == (1, "")
    assert cause in ran.err.splitlines()[-1]


def imported_by(*arguments):
    program = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from wordweft.cli.main import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_help_imports_nothing_heavy():
    assert not imported_by("--help") & {"numpy", "pandas", "neo4j", "spacy"}


def test_stored_texts_need_no_spacy(cli, folder):
    path = folder({"Ann/1.txt": "Good morning to you.", "Bob/2.txt": "Good night, all of you."})
    cli("ingest", path)
    assert not imported_by("attribute", path, path) & {"spacy", "py3langid"}
