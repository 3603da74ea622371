"""The local Neo4j: started on first need, found again by later commands, stopped on request."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from . import jars, java, settings
from .configuration import LOOPBACK, Ports, configure
from .errors import UnavailableError, WordweftError
from .wording import machine

USERNAME = "neo4j"
POLL_SECONDS = 0.05
# A server that takes longer to stop is stuck, and is killed. It then recovers from its log.
SHUTDOWN_SECONDS = 120
LAUNCHES = 3
SPARE_BYTES = 100 * 2**20
FRESH, REPLACED = "fresh", "replaced"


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
    process = _find(folder())
    return _describe(folder(), process) if process else None


def start() -> Running:
    """The server of this home, once it takes connections."""
    with _lock():
        process = _find(folder())
        if not (process and _wait_until_ready(folder(), process)):
            _settle_replacement()
            process = _launch(folder())
            if not settings.TEMPORARY_HOMES:
                machine.warning(
                    "Started the local Neo4j. It stays up for the next command; `wordweft db stop` stops it."
                )
        return _describe(folder(), process)


def stop(*, at_once: bool = False) -> bool:
    """Stop the server of this home, and say whether there was one."""
    if not folder().exists():
        return False
    with _lock():
        _stop(folder() / FRESH, at_once=True)
        return _stop(folder(), at_once=at_once)


@contextmanager
def replacement() -> Iterator[tuple[Running, Running]]:
    """The old server, which no one else can reach, and an empty one whose store then takes the place of its own."""
    fresh = folder() / FRESH
    with _lock():
        _stop(folder())
        _settle_replacement()
        try:
            old = _describe(folder(), _launch(folder()))
            fresh.mkdir()
            yield old, _describe(fresh, _launch(fresh, old.password))
            _stop(fresh)
            _stop(folder())
            (folder() / "data").rename(folder() / REPLACED)
            (fresh / "data").rename(folder() / "data")
            shutil.rmtree(folder() / "logs", ignore_errors=True)
        finally:
            _stop(folder())
            _settle_replacement()


def check_room(place: Path | None, needed: int = 0) -> None:
    """Writes stop short of a full disk, so that the store has the room to open again."""
    if place and (free := shutil.disk_usage(place).free) < SPARE_BYTES + needed:
        raise UnavailableError(
            f"The disk that holds {place} is full: {free // 2**20:,} MB are left.\n"
            "Free some space and run the command again: what was stored is kept."
        )


def _settle_replacement() -> None:
    """Keep the old store unless the new one is in its place, however a replacement ended."""
    _stop(folder() / FRESH, at_once=True)
    if (folder() / REPLACED).exists() and not (folder() / "data").exists():
        (folder() / REPLACED).rename(folder() / "data")
    for leftover in (FRESH, REPLACED):
        shutil.rmtree(folder() / leftover, ignore_errors=True)


def _lock() -> FileLock:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(folder() / "server.lock", is_singleton=True)


def _stop(place: Path, *, at_once: bool = False) -> bool:
    process = _find(place) if place.exists() else None
    if process:
        with suppress(psutil.NoSuchProcess):
            (process.kill if at_once else process.terminate)()
        deadline = time.monotonic() + SHUTDOWN_SECONDS
        while _alive(process):
            if time.monotonic() > deadline:
                return _stop(place, at_once=True) or True
            time.sleep(POLL_SECONDS)
    return process is not None


def _find(place: Path) -> psutil.Process | None:
    # The process table cannot go stale as a pid file can, nor miss a server whose starter was killed.
    marks = {java.SERVER, java.home_argument(place)}
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name().startswith("java") and marks <= set(process.cmdline()):
                return process
    return None


def _describe(place: Path, process: psutil.Process) -> Running:
    ports = Ports.configured(place)
    browser = f"http://{LOOPBACK}:{ports.http}/browser/"
    return Running(process.pid, f"bolt://{LOOPBACK}:{ports.bolt}", browser, place / "password")


def _launch(place: Path, password: str | None = None) -> psutil.Process:
    installed = jars.installed()
    output = place / "console.log"
    for _ in range(LAUNCHES):
        configure(place, installed / "plugins", Ports.free())
        _ensure_password(place, installed, password or secrets.token_hex(24))
        child = java.launch_server(place, installed, output)
        process = psutil.Process(child.pid)
        if _wait_until_ready(place, process):
            return process
        child.wait()
        # Another program can take a free port before the server binds it.
        if "already in use" not in output.read_text(errors="replace"):
            break
    check_room(place)
    lines = output.read_text(errors="replace").splitlines()
    causes = [line for line in lines if line.startswith("Caused by")] or lines[:1] or ["no message"]
    raise WordweftError(f"The local Neo4j did not start: {causes[-1][:300]}\nIts log is {output}")


def _ensure_password(place: Path, installed: Path, password: str) -> None:
    password_file = place / "password"
    if password_file.exists():
        return
    if (place / "data" / "databases" / "system").exists():
        raise WordweftError(f"The local database's password file is missing. Restore {password_file}.")
    pending = password_file.with_suffix(".new")
    pending.touch(mode=0o600)
    pending.write_text(password)
    java.set_initial_password(place, installed, pending)
    pending.replace(password_file)


def _wait_until_ready(place: Path, process: psutil.Process) -> bool:
    """Wait for as long as the process lives, since recovery after a crash can take minutes."""
    ports = Ports.configured(place)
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
