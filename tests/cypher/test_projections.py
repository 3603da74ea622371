import signal
import time

import pytest

import wordweft
from wordweft.cypher import projections
from wordweft.cypher.graphmodels import GraphModel
from wordweft.cypher.queries import query


def listed(connection):
    return [name for (name,) in connection.run(query("projection_list"), prefix="")]


@pytest.fixture
def slow(connection, folder, addresses, spawn):
    """A command that is in the middle of a long algorithm."""
    path = folder({"long.txt": " ".join(addresses("Obama")[:5])})
    wordweft.store(path)
    process = spawn("measure", path, "--window", "10", "--measures", "betweenness", "--weighted", "--exact")
    running = "SHOW TRANSACTIONS YIELD currentQuery AS q WHERE q CONTAINS 'gds.' + 'betweenness' RETURN q"
    while not connection.run(running):
        assert process.poll() is None
        time.sleep(0.05)
    assert listed(connection)
    return process


def test_a_projection_is_dropped_after_an_error(connection, random_texts):
    with pytest.raises(ZeroDivisionError), projections.projected(connection, [GraphModel().derive(random_texts)]):
        len(listed(connection)) / 0
    assert listed(connection) == []


def test_ctrl_c_ends_the_work_and_drops_its_projection(connection, slow):
    slow.send_signal(signal.SIGINT)
    out, err = slow.communicate()
    assert (out, "Traceback" in err) == ("", False)
    assert listed(connection) == []


def test_the_projection_of_a_killed_client_is_swept_and_no_other(connection, slow):
    assert projections.sweep(connection)
    slow.kill()
    slow.communicate()
    connection.run("RETURN gds.graph.project('mine', 1, 2)")
    assert len(listed(connection)) == 2
    wordweft.list_corpora()
    assert listed(connection) == ["mine"]
    connection.run(query("projection_drop"), name="mine")
