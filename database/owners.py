"""Marks for temporary things in the database, which tell whether the process that made them still runs."""

import hashlib
import socket
import time
import uuid

import psutil

# A process on another machine cannot be looked at, so its things are left alone for this long.
FOREIGN_SECONDS = 7 * 24 * 3600


def mark() -> str:
    """A new mark of this process, fit to be part of a name."""
    process = psutil.Process()
    return f"{_machine()}-{process.pid}-{int(time.time())}-{uuid.uuid4().hex[:12]}"


def is_gone(owner: str) -> bool:
    machine, pid, made, _ = owner.split("-")
    if machine != _machine():
        return time.time() - int(made) > FOREIGN_SECONDS
    try:
        process = psutil.Process(int(pid))
        # A process that is younger than the mark has only been given the same number.
        return process.create_time() > int(made) + 60 or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def _machine() -> str:
    return hashlib.sha256(socket.gethostname().encode()).hexdigest()[:8]
