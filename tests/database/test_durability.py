"""Kills, a full disk, and getting rid of text. These tests have a server of their own, which they misuse."""

import gzip
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from random import Random

import pandas as pd
import psutil
import pytest

import wordweft
from wordweft.database import server, settings
from wordweft.database.connection import connect

PLANTED = "zanzibarquagga"
# What each of a corpus's texts has, and then all that is stored.
GRAPH = """
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(document)-[:READS]->(text)
RETURN document.name, text.hash, text.walk, COUNT { (text)-[:CONTAINS]->() },
       COLLECT { MATCH (text)-[:CONTAINS]->()-[edge]->() RETURN [count(edge), sum(edge.count)] } ORDER BY document.name
"""
EVERYTHING = """
MATCH (a:!WeftSchema) OPTIONAL MATCH (a)-[r]->(b) RETURN labels(a), properties(a), type(r), properties(r), b.name
"""
TOTALS = "RETURN COUNT { (:!WeftSchema) }, COUNT { ()-->() }"


def run(query, **parameters):
    with connect() as connection:
        return [tuple(row) for row in connection.run(query, **parameters)]


def holds(folder, word):
    return [path for path in folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


@pytest.fixture(scope="module", autouse=True)
def own_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("WORDWEFT_HOME", str(tmp_path_factory.mktemp("misused")))
        yield settings.home()
        server.stop(at_once=True)


@pytest.fixture(scope="module")
def speeches(addresses, tmp_path_factory):
    """Enough for a tagging process. Each repeats itself, which keeps its graph small."""
    folder, text = tmp_path_factory.mktemp("speeches"), " ".join(addresses("Theodore Roosevelt") + addresses("Taft"))
    for at in range(0, 720_000, 6000):
        (folder / f"{at:06}.txt").write_text(text[at : at + 600] * 10)
    return folder


def under_way(spawn, speeches, corpus):
    """An ingest that has just stored something."""
    count = "RETURN COUNT { (:WeftCorpus {name: $corpus})-[:HAS]->() }"
    with connect() as connection:
        before, process = connection.run(count, corpus=corpus), spawn("ingest", speeches, "--corpus", corpus)
        while connection.run(count, corpus=corpus) == before:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.02)
    return process


def test_after_any_kill_the_same_command_gives_a_clean_runs_graph(spawn, speeches):
    random = Random(0)
    for victim in ("worker", "Ctrl-C", "client", "server"):
        process = under_way(spawn, speeches, "killed")
        time.sleep(random.uniform(0, 0.1))
        workers = [own for own in psutil.Process(process.pid).children() if "LokyProcess" in " ".join(own.cmdline())]
        begun = time.monotonic()
        if victim == "Ctrl-C":
            process.send_signal(signal.SIGINT)
        else:
            {"worker": (workers or [process])[0], "client": process, "server": psutil.Process(server.status().pid)}[
                victim
            ].kill()
        _, err = process.communicate()
        assert process.returncode != 0
        assert "Traceback" not in err
        assert victim != "Ctrl-C" or time.monotonic() - begun < 2
    wordweft.store(speeches, corpus="killed")
    survived = run(GRAPH, corpus="killed"), run(TOTALS)
    wordweft.drop_corpus("killed")
    assert run(TOTALS) == [(0, 0)]
    wordweft.store(speeches, corpus="killed")
    assert (run(GRAPH, corpus="killed"), run(TOTALS)) == survived
    wordweft.drop_corpus("killed")


def test_two_ingests_an_analysis_and_a_drop_of_shared_texts_run_at_once(spawn, speeches, tmp_path):
    for file in sorted(speeches.iterdir())[:20]:
        (tmp_path / file.name).write_text(file.read_text())
    wordweft.store(tmp_path, corpus="dropped")
    clean = run(GRAPH, corpus="dropped")
    commands = [("ingest", tmp_path, "--corpus", "a"), ("ingest", tmp_path, "--corpus", "b"), ("keywords", tmp_path)]
    processes = [spawn(*command) for command in commands]
    while len(wordweft.list_corpora()) == 1:
        time.sleep(0.02)
    wordweft.drop_corpus("dropped")
    assert [(process.communicate()[1], process.returncode)[1] for process in processes] == [0, 0, 0]
    assert run(GRAPH, corpus="a") == run(GRAPH, corpus="b") == clean
    for corpus in ("a", "b", tmp_path):
        wordweft.drop_corpus(corpus)


@pytest.mark.skipif(sys.platform != "linux", reason="Limits on another process are Linux's")
def test_a_write_that_the_disk_refuses_gives_an_error_and_a_store_that_opens(cli, folder, speeches):
    wordweft.store(folder({"a.txt": "Stored before."}), corpus="before")
    psutil.Process(server.status().pid).rlimit(psutil.RLIMIT_FSIZE, (1, 1))
    ran = cli("ingest", speeches / "000000.txt", "--corpus", "after")
    assert ran.code == 1
    assert "could not write" in ran.err
    assert wordweft.store(speeches / "000000.txt", corpus="after")["stored"][0] == 1
    assert wordweft.list_corpora()["corpus"].tolist() == ["after", "before"]


def test_an_ingest_stops_short_of_a_full_disk(cli, speeches, monkeypatch, own_home):
    monkeypatch.setattr(server, "SPARE_BYTES", psutil.disk_usage(own_home).total)
    assert "is full" in cli("ingest", speeches / "006000.txt", "--corpus", "after").err


def test_dropped_text_is_in_no_backup_and_nowhere_after_compacting(cli, own_home, tmp_path):
    def stored():
        return sorted(
            str([sorted(own.items()) if isinstance(own, dict) else own for own in row]) for row in run(EVERYTHING)
        )

    for name, word in (("kept", "zeppelin"), ("secret", PLANTED)):
        wordweft.store(pd.DataFrame({"text": [f"The red {word} flew.", f"A {word} fell."], "label": word}), corpus=name)
        wordweft.keywords(name, write=True)
        wordweft.similar(name, write=True)
        wordweft.predict_links(name)
    wordweft.drop_corpus("secret")
    run("CREATE (:Document {day: date('2024-02-01')})-[:CONTAINS {at: point({x: 1, y: 2})}]->(:Word {name: 'theirs'})")
    run("CREATE CONSTRAINT theirs FOR (word:Word) REQUIRE word.name IS UNIQUE")
    before, backup = stored(), tmp_path / "backup.gz"
    assert cli("db", "backup", backup).code == 0
    assert PLANTED.encode() not in gzip.decompress(backup.read_bytes())

    wordweft.drop_corpus("kept")
    assert "--yes" in cli("db", "restore", backup).err
    (tmp_path / "half.gz").write_bytes(backup.read_bytes()[:-20])
    assert "only part of one" in cli("db", "restore", tmp_path / "half.gz", "--yes").err
    assert wordweft.list_corpora()["corpus"].tolist() != []
    assert cli("db", "restore", backup, "--yes").code == 0
    assert stored() == before

    assert holds(own_home, PLANTED)
    assert cli("db", "compact").code == 0
    assert (bool(holds(own_home, "zeppelin")), holds(own_home, PLANTED)) == (True, [])
    assert stored() == before
    assert run("SHOW CONSTRAINTS YIELD name WHERE name = 'theirs'")


def test_destroying_leaves_only_what_is_the_users(cli, own_home, monkeypatch):
    wordweft.store(pd.DataFrame({"text": ["Soon gone."]}), corpus="doomed")
    run("MERGE (:Word {name: 'theirs'})")
    theirs = run("MATCH (n:Word|Document) RETURN count(n)")
    monkeypatch.setenv("NEO4J_PASSWORD", server.status().password)
    assert cli("db", "destroy", "--yes", "--uri", server.status().uri).code == 0
    assert run("MATCH (n) RETURN count(n)") == theirs
    assert not run("SHOW INDEXES YIELD name WHERE name STARTS WITH 'weft'")
    (own_home / "notes.txt").write_text("Mine.")
    assert "--yes" in cli("db", "destroy").err
    assert cli("db", "destroy", "--yes").code == 0
    assert ([path.name for path in own_home.iterdir()], server.status()) == (["notes.txt"], None)


WATCHED = """
import sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print("reaches", arguments[1][0] if event == "socket.connect" else arguments[0], file=sys.stderr)
sys.addaudithook(watch)
from wordweft.cli.main import main
main()
"""


@pytest.mark.parametrize("killed", [False, True])
def test_a_temporary_run_leaves_nothing_and_reaches_only_loopback(killed, reviews, tmp_path):
    wordweft.fetch()
    table, scratch = reviews(40), tmp_path / "scratch"
    table.assign(text=table["text"] + f" {PLANTED}", label=table["label"][:30]).to_csv(tmp_path / "t.csv", index=False)
    scratch.mkdir()
    command = [sys.executable, "-c", WATCHED, "classify", tmp_path / "t.csv", "--temporary"]
    environment = os.environ | {"TMPDIR": str(scratch), "WORDWEFT_HOME": str(scratch / "home")}
    process, reached, started = psutil.Popen(command, env=environment, stderr=subprocess.PIPE, text=True), set(), set()
    while process.poll() is None:
        with suppress(psutil.Error):
            started |= set(process.children(recursive=True))
            for own in (process, *process.children(recursive=True)):
                reached |= {socket.raddr.ip.removeprefix("::ffff:") for socket in own.net_connections() if socket.raddr}
        if killed and list(scratch.glob("*/neo4j/data/databases/neo4j")):
            process.kill()
        time.sleep(0.05)
    said = process.stderr.read()
    psutil.wait_procs(started, timeout=1)
    assert process.returncode == (-signal.SIGKILL if killed else 0), said
    assert list(scratch.iterdir()) == []
    assert killed or reached | {line.split()[1] for line in said.splitlines() if line.startswith("reaches")} == {
        "127.0.0.1"
    }
