"""Saved queries for Neo4j Browser and Bloom. Each file opens with its question, and then any command that it needs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

PARAMETER = re.compile(r"\$(\w+)")
NEEDS = "// First run: "


@dataclass(frozen=True)
class Saved:
    name: str
    cypher: str

    @property
    def question(self) -> str:
        return self.cypher.partition("\n")[0].removeprefix("// ")

    @property
    def needs(self) -> str:
        return self.cypher.partition(NEEDS)[2].partition("\n")[0]

    def filled(self, values: Mapping[str, str]) -> str:
        """With these parameters as literals, except in the comments."""
        lines = [
            line
            if line.startswith("//")
            else PARAMETER.sub(lambda m: literal(values[m[1]]) if m[1] in values else m[0], line)
            for line in self.cypher.splitlines()
        ]
        return "\n".join(lines)


def saved_queries() -> dict[str, Saved]:
    found = sorted((file for file in files(__package__).iterdir() if file.name.endswith(".cypher")), key=str)
    return {(name := file.name.removesuffix(".cypher")): Saved(name, file.read_text("utf-8")) for file in found}


def literal(text: str) -> str:
    """A Cypher string. Cypher reads a backslash and a u as an escape before it reads strings, so the two are parted."""
    escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r")
    return "('" + escaped.replace("\\u", "\\' + 'u") + "')" if "\\u" in escaped else f"'{escaped}'"
