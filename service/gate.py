"""What a request must pass before its body is read: the token, its size, and room in the queue."""

import os
import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..database import settings
from ..database.errors import WordweftError
from ..database.storage import whole_file

MOST_BYTES = 32_000_000
MOST_REQUESTS = 8
RETRY_SECONDS = 2
SHORTEST_TOKEN = 16


@dataclass
class Progress:
    """The requests that are being worked on or wait, their bytes, and the documents stored since the start."""

    requests: int = 0
    bytes: int = 0
    stored: int = 0


def token() -> tuple[str, str]:
    """The token, and where it is to be found."""
    if (given := os.environ.get("WORDWEFT_TOKEN")) is not None:
        if len(given.strip()) < SHORTEST_TOKEN:
            raise WordweftError(f"WORDWEFT_TOKEN needs {SHORTEST_TOKEN} characters or more. Unset, one is generated.")
        return given.strip(), "WORDWEFT_TOKEN"
    path = settings.home() / "token"
    if not path.exists() or len(path.read_text().strip()) < SHORTEST_TOKEN:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(secrets.token_urlsafe(32))
    return path.read_text().strip(), str(path)


@dataclass(frozen=True)
class Gate:
    app: ASGIApp
    token: str
    progress: Progress

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        size, works = int(headers.get("content-length", 0)), scope["method"] != "GET"
        if refusal := self._refusal(headers, size, works):
            return await refusal(scope, receive, send)
        self.progress.requests += works
        self.progress.bytes += size
        try:
            return await self.app(scope, receive, send)
        finally:
            self.progress.requests -= works
            self.progress.bytes -= size

    def _refusal(self, headers: Headers, size: int, works: bool) -> JSONResponse | None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode("latin-1"), self.token.encode()):
            return JSONResponse(
                {"detail": "Send the token as Authorization: Bearer."}, 401, {"WWW-Authenticate": "Bearer"}
            )
        if "transfer-encoding" in headers:
            return JSONResponse({"detail": "State the Content-Length."}, 411)
        if size > MOST_BYTES:
            return JSONResponse({"detail": f"A request has at most {MOST_BYTES:,} bytes."}, 413)
        if works and self.progress.requests >= MOST_REQUESTS:
            return JSONResponse(
                {"detail": "The service is behind. Try again."}, 429, {"Retry-After": str(RETRY_SECONDS)}
            )
        return None
