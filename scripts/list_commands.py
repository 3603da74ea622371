"""Print docs/commands.md, the command reference, from the Typer application."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from typer.main import get_command

from wordweft.cli.main import app

INTRODUCTION = """# Commands

Results go to standard output; progress and notices go to standard error. A mistake ends with a short message and a
non-zero exit. [Sources](sources.md) says what a folder, a table or a corpus may look like.
`python scripts/list_commands.py` writes this page.
"""
HEADER = ["| Argument or option | Meaning |", "|---|---|"]
# An option that this many commands take is described once.
SHARED = 3


def commands(group: Any, name: str) -> Iterator[tuple[str, Any]]:
    if not hasattr(group, "commands"):
        yield name, group
        return
    for word, command in group.commands.items():
        yield from commands(command, f"{name} {word}")


def spelled(parameter: Any) -> str:
    return parameter.name.upper() if parameter.param_type_name == "argument" else parameter.opts[0]


def row(parameter: Any) -> str:
    usage = " ".join([" / ".join([spelled(parameter), *parameter.secondary_opts]), parameter.metavar or ""]).strip()
    default = f" Default: {parameter.default}." if type(parameter.default) in (int, str) else ""
    return f"| `{usage}` | {parameter.help}{default} |"


def reference() -> str:
    listed = dict(commands(get_command(app), "wordweft"))
    uses = Counter(row(p) for command in listed.values() for p in command.params if spelled(p).startswith("--"))
    lines = [INTRODUCTION]
    for name, command in listed.items():
        own = [row(parameter) for parameter in command.params if uses[row(parameter)] < SHARED]
        shared = [f"`{spelled(parameter)}`" for parameter in command.params if uses[row(parameter)] >= SHARED]
        lines += [f"## `{name}`", "", command.help, ""]
        lines += [*HEADER, *own, ""] if own else []
        lines += [f"Shared options: {', '.join(shared)}.", ""] if shared else []
    return "\n".join([*lines, "## Shared options", "", *HEADER, *(line for line in uses if uses[line] >= SHARED)])


if __name__ == "__main__":
    print(reference())
