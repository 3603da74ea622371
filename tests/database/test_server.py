import socket
import stat
import sys
import urllib.request

import psutil
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.database import server
from wordweft.database.connection import connect


def test_the_server_has_gds_and_browser(connection):
    assert connection.run("RETURN gds.version()")[0][0].startswith("2.13")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(server.status().browser) as page:
        assert b"Neo4j Browser" in page.read()
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_the_server_listens_on_loopback_only(connection):
    sockets = psutil.Process(server.status().pid).net_connections()
    addresses = {s.laddr.ip.removeprefix("::ffff:") for s in sockets if s.status == psutil.CONN_LISTEN}
    assert addresses == {"127.0.0.1"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_password(connection):
    assert stat.S_IMODE(server.status().password_file.stat().st_mode) == 0o600


def test_simultaneous_starts_share_a_server_that_survives_being_killed(tmp_path, spawn, folder, monkeypatch):
    monkeypatch.setenv("WORDWEFT_HOME", str(tmp_path / "second home é"))
    assert wordweft.database_status()["status"] == "stopped"
    try:
        said = [process.communicate() for process in [spawn("db", "start"), spawn("db", "start")]]
        assert said[0][0] == said[1][0]
        assert sum("Started" in err for _, err in said) == 1
        wordweft.store(folder({"a.txt": "This outlives the crash."}), corpus="kept")
        psutil.Process(server.status().pid).kill()
        assert wordweft.list_corpora()["documents"].tolist() == [1]
    finally:
        wordweft.stop_database()
    assert not wordweft.stop_database()


def test_a_uri_selects_another_neo4j_and_says_so(connection, monkeypatch, cli, tmp_path):
    running = server.status()
    monkeypatch.setenv("NEO4J_PASSWORD", running.password)
    monkeypatch.setenv("WORDWEFT_HOME", str(tmp_path))
    ran = cli("corpus", "list", "--uri", running.uri)
    assert ran.code == 0
    assert f"Texts go to the Neo4j at {running.uri}" in ran.err
    assert server.status() is None


def test_a_stray_neo4j_uri_is_ignored(connection, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    with connect() as local:
        assert local.address == connection.address


def test_a_wrong_password_is_explained(connection, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
    with pytest.raises(WordweftError, match="refused the sign-in"):
        wordweft.list_corpora(uri=connection.address)


def test_a_neo4j_that_does_not_answer_is_explained():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(WordweftError, match="does not answer"):
            wordweft.list_corpora(uri=f"bolt://127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.parametrize(("uri", "cause"), [("localhost", "not the address"), ("bolt://me:secret@x", "not in the URI")])
def test_a_malformed_uri_is_explained(uri, cause):
    with pytest.raises(WordweftError, match=cause) as refusal:
        wordweft.list_corpora(uri=uri)
    assert "secret" not in str(refusal.value)
