"""Every query, as a file that can be pasted into Neo4j Browser."""

from functools import cache
from importlib.resources import files


@cache
def query(name: str) -> str:
    return files(__package__).joinpath(f"{name}.cypher").read_text(encoding="utf-8")
