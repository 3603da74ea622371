"""The command that runs the HTTP service."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

from .shared import server, with_options

app = Typer()


def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="Listen here. There is no TLS.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="Listen on this port.")] = 8400,
    model: Annotated[list[Path] | None, Option(metavar="FILE", help="A saved model to answer with.")] = None,
    **options: Any,
) -> None:
    """Take documents and questions over HTTP. Every request needs a token."""
    from ..service import running

    running.serve(host, port, model or [], **options)


app.command()(with_options(serve, serve, server))
