import http.client
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml

import wordweft
from wordweft.database import server
from wordweft.service.gate import MOST_BYTES, MOST_REQUESTS

TOKEN = "a token for the tests"
COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())
MODELS = Path(__file__).parents[1] / "analytics" / "models" / "format-1"


class Service:
    def __init__(self, start, arguments, token, **environment):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port, self.token = free.getsockname()[1], token
        self.process = start(*arguments, "--port", self.port, **environment)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.1)
        pytest.fail(self.process.stderr.read())

    def begin(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        usual = {"Authorization": f"Bearer {self.token()}", "Content-Type": "application/json"}
        connection.request(method, path, body and json.dumps(body), usual | headers)
        return connection

    def __call__(self, *arguments, **headers):
        response = self.begin(*arguments, **headers).getresponse()
        return response.status, json.loads(response.read() or "null")


def test_by_default_it_listens_on_loopback_needs_a_token_and_pushes_back(spawn, home, connection):
    service = Service(spawn, ["serve"], (home / "token").read_text)
    listening = psutil.Process(service.process.pid).net_connections()
    assert {own.laddr.ip for own in listening if own.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert (home / "token").stat().st_mode & 0o077 == 0
    for path in ("/progress", "/openapi.json", "/corpora", "/nowhere"):
        assert service("GET", path, Authorization="Bearer wrong")[0] == service("GET", path, Authorization="")[0] == 401
    assert "/corpora/{corpus}/documents" in service("GET", "/openapi.json")[1]["paths"]
    assert service("POST", "/corpora/a/documents", **{"Content-Length": str(MOST_BYTES + 1)})[0] == 413
    waiting = [service.begin("POST", "/corpora/a/documents", **{"Content-Length": "9"}) for _ in range(MOST_REQUESTS)]
    while service("GET", "/progress")[1]["requests"] < MOST_REQUESTS:
        time.sleep(0.05)
    assert service("POST", "/corpora/a/documents", {"documents": [{"id": "1", "text": "Late."}]})[0] == 429
    for request in waiting:
        request.close()
    while service("GET", "/progress")[1]["requests"]:
        time.sleep(0.05)


def test_composes_command_stores_what_it_acknowledges_deletes_and_answers(spawn, connection, tmp_path):
    """Against a Neo4j that was started apart from it, with the variables that Compose sets."""
    running, composed = server.status(), COMPOSE["services"]["wordweft"]
    environment = {"WORDWEFT_URI": running.uri, "NEO4J_PASSWORD": running.password, "WORDWEFT_TOKEN": TOKEN}
    assert composed["environment"].keys() == environment.keys()
    kinds = ["GraphAttributor", "GraphClassifier", "GraphVerifier", "GraphQuantifier", "GraphProfiler"]
    arguments = [*composed["command"], "--host", "127.0.0.1", *(f"--model={MODELS / kind}.weft" for kind in kinds)]
    service = Service(spawn, arguments, lambda: TOKEN, WORDWEFT_HOME=str(tmp_path), **environment)
    _, _, _, health = composed["healthcheck"]["test"]
    checked = [sys.executable, "-c", health.replace("8400", str(service.port))]
    assert subprocess.run(checked, env=environment, check=False).returncode == 0
    assert subprocess.run(checked, env={"WORDWEFT_TOKEN": "wrong"}, check=False, capture_output=True).returncode == 1
    documents = [{"id": f"a/{n}", "text": f"Served text {n}.", "columns": {"stars": n}} for n in range(3)]
    assert service("POST", "/corpora/served/documents", {"documents": documents}) == (200, {"stored": 3})
    assert service("DELETE", "/corpora/served/documents/a/1") == (204, None)
    assert service("DELETE", "/corpora/served/documents/a/1")[0] == 404
    for body in ({"documents": [{"id": "x", "text": " "}]}, {"documents": documents * 2}, {"text": "no list"}):
        assert service("POST", "/corpora/served/documents", body)[0] == 422
    chat = "oh wow, you won't believe it! i just saw them and we laughed so much... call me! " * 5
    for kind in kinds:
        question = {"texts": [chat], "known": [chat + "yes"] * (kind == "GraphVerifier")}
        status, rows = service("POST", f"/models/{kind}/answers", question)
        assert status == 200
        assert "chat" in rows[0].values() or "verdict" in rows[0]
    assert (
        service("POST", "/corpora/served/documents", {"documents": [{"id": "a/0", "text": "Now five words long."}]})[0]
        == 200
    )
    service.process.kill()
    assert service.process.communicate()[1].count("Texts go to") == 1
    shown = wordweft.show_corpus("served").fillna("")
    assert shown[["document", "tokens", "stars"]].to_numpy().tolist() == [["a/0", 5, ""], ["a/2", 4, "2"]]
    assert not connection.run("MATCH (text:WeftText) WHERE text.text IN ['Served text 0.', 'Served text 1.'] RETURN 1")
    assert not (tmp_path / "neo4j").exists()


def test_a_weak_token_is_refused(cli, monkeypatch):
    monkeypatch.setenv("WORDWEFT_TOKEN", "")
    assert "16 characters" in cli("serve").err


def test_compose_publishes_on_loopback_and_has_no_default_secret():
    for service in COMPOSE["services"].values():
        assert all(port.startswith("127.0.0.1:") for port in service["ports"])
        assert service["healthcheck"]["test"]
        secrets = [
            value for name, value in service["environment"].items() if name.endswith(("AUTH", "PASSWORD", "TOKEN"))
        ]
        assert secrets
        assert all(":?" in value for value in secrets)
