"""The local server's configuration files."""

import json
import socket
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

import psutil

LOOPBACK = "127.0.0.1"
MEGABYTE = 2**20


@dataclass(frozen=True)
class Ports:
    bolt: int
    http: int

    @classmethod
    def free(cls) -> "Ports":
        with socket.create_server((LOOPBACK, 0)) as bolt, socket.create_server((LOOPBACK, 0)) as http:
            return cls(bolt.getsockname()[1], http.getsockname()[1])

    @classmethod
    def configured(cls, folder: Path) -> "Ports":
        return cls(**json.loads((folder / "conf" / "ports.json").read_text()))


def configure(folder: Path, plugins: Path, ports: Ports) -> None:
    """Write `conf/` in a server's folder."""
    conf = folder / "conf"
    conf.mkdir(exist_ok=True)
    values = {
        "host": LOOPBACK,
        "plugins": _escaped(plugins.as_posix()),
        "pagecache": min(psutil.virtual_memory().total // 8 // MEGABYTE, 8192),
        "style": json.dumps(browser_style()),
        **asdict(ports),
    }
    assets = files(__package__)
    (conf / "neo4j.conf").write_text(Template(assets.joinpath("neo4j.conf").read_text()).substitute(values))
    (conf / "ports.json").write_text(json.dumps(asdict(ports)))
    for name in ("server-logs.xml", "user-logs.xml"):
        (conf / name).write_bytes(assets.joinpath(name).read_bytes())


def browser_style() -> dict[str, dict[str, str]]:
    """The properties of each selector of Browser's style sheet."""
    return dict(json.loads(files(__package__).joinpath("browser-style.json").read_text()))


def _escaped(value: str) -> str:
    # Java's properties files take the same \uXXXX escapes as JSON.
    return json.dumps(value)[1:-1]
