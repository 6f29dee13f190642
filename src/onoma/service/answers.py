"""JSON answers. Every refusal is `{"detail": "one sentence or two"}`."""

import json
import logging
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from onoma.bugs import as_bug, wants_traceback
from onoma.errors import InternalError

_PROBLEMS_SHOWN = 3


class Json(JSONResponse):
    """Made inside a route, so that a large answer is encoded off the event loop."""

    def render(self, content: Any) -> bytes:
        # ASCII escapes can carry a lone surrogate from a dictionary, which UTF-8 cannot.
        return json.dumps(content, separators=(",", ":")).encode()


class Refusal(BaseModel):
    """Why a request was not answered."""

    detail: str


def documented(shape: Any) -> dict[int | str, dict[str, Any]]:
    """A route's answers, for the OpenAPI description."""
    return {
        200: {"model": shape},
        # The web server itself refuses an overlong address or a foreign host name, in plain text.
        400: {"model": Refusal, "description": "Unreadable.", "content": {"text/plain": {}}},
        "4XX": {"model": Refusal, "description": "A request that is wrong, or over a limit."},
        500: {"model": Refusal, "description": "A bug in Onoma."},
    }


def refusal(status: int, problem: str) -> Json:
    return Json({"detail": problem}, status)


def describe_problems(problems: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's findings as text, without the input, which may be megabytes long."""
    sentences = []
    for problem in problems[:_PROBLEMS_SHOWN]:
        place = ".".join(str(part)[:50] for part in problem["loc"])
        if problem["type"] == "json_invalid":
            sentences.append(f"This is not valid JSON: {problem['ctx']['error']}.")
        elif isinstance(problem.get("input"), bytes):
            sentences.append("Send JSON, with the header Content-Type: application/json.")
        else:
            sentences.append(f"{place}: {problem['msg']}.".removeprefix(": "))
    if len(problems) > _PROBLEMS_SHOWN:
        sentences.append(f"There are {len(problems) - _PROBLEMS_SHOWN:,} more problems.")
    return " ".join(sentences)


async def refuse_invalid(_: Request, error: Exception) -> Json:
    assert isinstance(error, RequestValidationError)
    return refusal(422, describe_problems(error.errors()))


async def refuse_unusable(_: Request, error: Exception) -> Json:
    return refusal(422, str(error))


async def report_bug(request: Request, error: Exception) -> Json:
    """Only the sender is told which input met it: the log is not to keep what users send."""
    bug = as_bug(error)
    trace = f"\n{bug.trace}" if wants_traceback() else ""
    logged = InternalError(bug.cause, request.url.path)
    logging.getLogger("onoma").error("%s%s", logged, trace)
    return refusal(500, str(bug))
