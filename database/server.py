"""The local Neo4j: started on first need, found again by later commands, stopped on request."""

import logging
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from . import jars, java, settings
from .configuration import LOOPBACK, Ports, configure
from .errors import WordweftError

log = logging.getLogger(__name__)

USERNAME = "neo4j"
POLL_SECONDS = 0.05
LAUNCHES = 3


@dataclass(frozen=True)
class Running:
    """How to reach a running local server."""

    pid: int
    uri: str
    browser: str
    password_file: Path

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()


def folder() -> Path:
    return settings.home() / "neo4j"


def status() -> Running | None:
    """The server of this home, if it is up."""
    process = _find()
    return _describe(process) if process else None


def start() -> Running:
    """The server of this home, once it takes connections."""
    with _lock():
        process = _find()
        if not (process and _wait_until_ready(process)):
            process = _launch()
            log.warning("Started the local Neo4j. It stays up for the next command; `wordweft db stop` stops it.")
        return _describe(process)


def stop() -> bool:
    """Stop the server of this home, and say whether there was one."""
    with _lock():
        process = _find()
        if process:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
            while _alive(process):
                time.sleep(POLL_SECONDS)
        return process is not None


def _lock() -> FileLock:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(folder() / "server.lock")


def _find() -> psutil.Process | None:
    # The process table cannot go stale as a pid file can, nor miss a server whose starter was killed.
    marks = {java.SERVER, java.home_argument(folder())}
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name().startswith("java") and marks <= set(process.cmdline()):
                return process
    return None


def _describe(process: psutil.Process) -> Running:
    ports = Ports.configured(folder())
    browser = f"http://{LOOPBACK}:{ports.http}/browser/"
    return Running(process.pid, f"bolt://{LOOPBACK}:{ports.bolt}", browser, folder() / "password")


def _launch() -> psutil.Process:
    installed = jars.installed()
    output = folder() / "console.log"
    for _ in range(LAUNCHES):
        configure(folder(), installed / "plugins", Ports.free())
        _ensure_password(installed)
        child = java.launch_server(folder(), installed, output)
        process = psutil.Process(child.pid)
        if _wait_until_ready(process):
            return process
        child.wait()
        # Another program can take a free port before the server binds it.
        if "already in use" not in output.read_text(errors="replace"):
            break
    lines = output.read_text(errors="replace").splitlines()
    causes = [line for line in lines if line.startswith("Caused by")] or lines[:1] or ["no message"]
    raise WordweftError(f"The local Neo4j did not start: {causes[-1][:300]}\nIts log is {output}")


def _ensure_password(installed: Path) -> None:
    password_file = folder() / "password"
    if password_file.exists():
        return
    if (folder() / "data" / "databases" / "system").exists():
        raise WordweftError(f"The local database's password file is missing. Restore {password_file}.")
    pending = password_file.with_suffix(".new")
    pending.touch(mode=0o600)
    pending.write_text(secrets.token_hex(24))
    java.set_initial_password(folder(), installed, pending)
    pending.replace(password_file)


def _wait_until_ready(process: psutil.Process) -> bool:
    """Wait for as long as the process lives, since recovery after a crash can take minutes."""
    ports = Ports.configured(folder())
    while _alive(process):
        with suppress(psutil.Error):
            sockets = process.net_connections("tcp")
            if {ports.bolt, ports.http} <= {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN}:
                return True
        time.sleep(POLL_SECONDS)
    return False


def _alive(process: psutil.Process) -> bool:
    try:
        # Java's first thread can be a zombie while the others still hold the store's lock.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False
