"""Starting and stopping the local database."""

from ..database import server


def start_database() -> dict[str, object]:
    """Start the local Neo4j unless it runs, and return its status."""
    server.start()
    return database_status()


def stop_database() -> bool:
    """Stop the local Neo4j, and say whether it was running."""
    return server.stop()


def database_status() -> dict[str, object]:
    """Whether the local Neo4j runs, where its data lies and, if it runs, how to reach it."""
    running = server.status()
    if running is None:
        return {"status": "stopped", "folder": str(server.folder())}
    return {
        "status": "running",
        "folder": str(server.folder()),
        "pid": running.pid,
        "uri": running.uri,
        "browser": running.browser,
        "username": server.USERNAME,
        "password_file": str(running.password_file),
    }
