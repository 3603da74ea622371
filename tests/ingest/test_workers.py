import time

import psutil
import pytest
from distributed import Client, LocalCluster

import wordweft
from wordweft.ingest import workers

DOCUMENTS = "RETURN COUNT { (:WeftCorpus {name: 'workers'})-[:HAS]->() }"
TEXTS = """
MATCH (:WeftCorpus {name: 'workers'})-[:HAS]->(document)-[:READS]->(text)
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
    process = spawn("ingest", texts, "--corpus", "workers", "--scheduler", cluster.scheduler.address)
    pids = cluster.run(lambda: psutil.Process().pid)
    while not (busy := [worker for worker, tasks in cluster.processing().items() if tasks]):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    psutil.Process(pids[busy[0]]).kill()
    assert "Texts go to the Dask cluster" in process.communicate()[1]
    assert (process.returncode, connection.run(DOCUMENTS)[0][0]) == (0, 60)
    stored = connection.run(TEXTS)
    wordweft.drop_corpus("workers")
    wordweft.store(texts, corpus="workers")
    assert connection.run(TEXTS) == stored
    wordweft.drop_corpus("workers")


def test_two_processes_store_what_this_one_does(connection, folder, addresses, monkeypatch):
    text = " ".join(addresses("Hoover"))
    texts = folder({f"{at:06}.txt": text[at : at + 3000] for at in range(0, 60_000, 3000)})
    pools, stored, pool_of = [], [], workers.loky.ProcessPoolExecutor
    monkeypatch.setattr(workers.loky, "cpu_count", lambda: 2)
    monkeypatch.setattr(workers.loky, "ProcessPoolExecutor", lambda n, **rest: pools.append(n) or pool_of(n, **rest))
    for characters in (workers.CHARACTERS_A_WORKER, 1000):
        monkeypatch.setattr(workers, "CHARACTERS_A_WORKER", characters)
        wordweft.store(texts, corpus="workers")
        stored.append(connection.run(TEXTS))
        wordweft.drop_corpus("workers")
    assert (pools, len(stored[0])) == ([2], 20)
    assert stored[0] == stored[1]


def test_an_address_that_is_no_schedulers_is_named(cli, folder):
    assert "No Dask scheduler" in cli("ingest", folder({"a.txt": "Never tagged."}), "--scheduler", "nonsense://x").err
