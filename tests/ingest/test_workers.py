import time

import psutil
import pytest
from distributed import Client, LocalCluster

import wordweft

DOCUMENTS = "RETURN COUNT { (:WeftCorpus {name: 'dask'})-[:HAS]->() }"
TEXTS = """
MATCH (:WeftCorpus {name: 'dask'})-[:HAS]->(document)-[:READS]->(text)
RETURN document.name, properties(text), COUNT { (text)-[:CONTAINS]->()-->() } ORDER BY document.name
"""


@pytest.fixture
def cluster():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_that_loses_a_worker_stores_what_this_machine_does(cluster, spawn, connection, folder, addresses):
    text = " ".join(addresses("Taft"))
    texts = folder({f"{at:06}.txt": text[at : at + 300] * 20 for at in range(0, 18_000, 300)})
    process = spawn("ingest", texts, "--corpus", "dask", "--scheduler", cluster.scheduler.address)
    pids = cluster.run(lambda: psutil.Process().pid)
    while not (busy := [worker for worker, tasks in cluster.processing().items() if tasks]):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    psutil.Process(pids[busy[0]]).kill()
    assert "Texts go to the Dask cluster" in process.communicate()[1]
    assert (process.returncode, connection.run(DOCUMENTS)[0][0]) == (0, 60)
    stored = connection.run(TEXTS)
    wordweft.drop_corpus("dask")
    wordweft.store(texts, corpus="dask")
    assert connection.run(TEXTS) == stored
    wordweft.drop_corpus("dask")


def test_an_address_that_is_no_schedulers_is_named(cli, folder):
    assert "No Dask scheduler" in cli("ingest", folder({"a.txt": "Never tagged."}), "--scheduler", "nonsense://x").err
