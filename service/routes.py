"""The service's requests and answers."""

import json
import threading
from collections.abc import Mapping
from importlib import metadata
from typing import Annotated, Any

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from ..database.errors import UnavailableError, WordweftError
from ..report.tables import as_json
from ..verbs import serving
from ..verbs.corpus import list_corpora
from .gate import Gate, Progress

MOST_TEXTS, LONGEST_ID = 10_000, 1000


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Document(Strict):
    id: Annotated[str, Field(max_length=LONGEST_ID)]
    text: str
    columns: dict[str, str | bool | None] = {}


class Documents(Strict):
    documents: Annotated[list[Document], Field(min_length=1, max_length=MOST_TEXTS)]
    language: str | None = None


class Question(Strict):
    texts: Annotated[list[str], Field(min_length=1, max_length=MOST_TEXTS)]
    known: Annotated[list[str], Field(max_length=MOST_TEXTS)] = []


def application(token: str, models: Mapping[str, Any], uri: str | None) -> FastAPI:
    # The pages that show OpenAPI would load their scripts from other hosts.
    app = FastAPI(
        title="wordweft",
        version=metadata.version("wordweft"),
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(HTTPBearer())],
    )
    # One tagger serves all requests, and each already uses every core.
    progress, working = Progress(), threading.Lock()
    app.add_middleware(Gate, token=token, progress=progress)
    app.add_exception_handler(WordweftError, _explained)
    app.add_exception_handler(RequestValidationError, _explained)

    @app.get("/progress")
    async def report_progress() -> Progress:
        """The requests that are under way, their bytes, and the documents stored since the service started."""
        return progress

    @app.get("/corpora")
    def corpora() -> Response:
        """Each corpus with its documents, tokens and languages."""
        return Response(as_json(list_corpora(uri)), media_type="application/json")

    @app.post("/corpora/{corpus}/documents")
    def add(corpus: str, given: Documents) -> dict[str, int]:
        """Store documents, each in place of any that was sent with its id. The answer comes once all are stored."""
        with working:
            serving.add_documents(corpus, [(d.id, d.text, d.columns) for d in given.documents], given.language, uri)
            progress.stored += len(given.documents)
        return {"stored": len(given.documents)}

    @app.delete("/corpora/{corpus}/documents/{id:path}", status_code=204)
    def delete(corpus: str, id: str) -> None:
        """Delete a document, and its text unless another has it."""
        with working:
            if not serving.delete_document(corpus, id, uri):
                raise HTTPException(404, "There is no such document.")

    @app.post("/models/{model}/answers")
    def answers(model: str, question: Question) -> Response:
        """A saved model's rows for the texts, which are not stored."""
        if model not in models:
            raise HTTPException(404, f"The models are: {', '.join(models) or 'none; start the service with --model'}.")
        with working:
            table = serving.answer(models[model], question.texts, question.known)
        return Response(as_json(table), media_type="application/json")

    return app


def _explained(request: Request, error: Exception) -> Response:
    if isinstance(error, UnavailableError):
        return JSONResponse({"detail": str(error)}, 503, {"Retry-After": "10"})
    # FastAPI's own answer would send the whole body back.
    faults = (
        [f"{'.'.join(map(str, own['loc']))}: {own['msg']}" for own in error.errors()[:5]]
        if isinstance(error, RequestValidationError)
        else [str(error)]
    )
    return Response(json.dumps({"detail": "; ".join(faults)}), 422, media_type="application/json")
