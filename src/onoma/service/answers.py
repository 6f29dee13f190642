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
    sentences = [_sentence(problem) for problem in problems[:_PROBLEMS_SHOWN]]
    if len(problems) > _PROBLEMS_SHOWN:
        sentences.append(f"There are {len(problems) - _PROBLEMS_SHOWN:,} more problems.")
    return " ".join(sentences)


def _sentence(problem: Mapping[str, Any]) -> str:
    kind, given, details = problem["type"], problem.get("input"), problem.get("ctx", {})
    parts = [str(part)[:50] for part in problem["loc"]]
    if kind == "json_invalid":
        if "control character" in details["error"]:
            return r"This is not valid JSON: in a string, write a line break as \n and a tab as \t."
        # FastAPI gives the offset as the place, where pydantic has it in the message.
        where = f", at character {int(parts[1]) + 1:,}" if parts[1:] else ""
        return f"This is not valid JSON: {details['error'].removesuffix(' at')}{where}."
    if isinstance(given, bytes):
        return "Send JSON, with the header Content-Type: application/json."
    if kind == "string_too_long" and isinstance(given, str):
        name = ".".join(part for part in parts if part not in ("body", "query"))
        what = f"The {name}" if name.isalpha() else f"The value of {name or 'query'}"
        return f"{what} has {len(given):,} characters, and the limit is {details['max_length']:,}."
    if kind == "int_parsing" and "taxa" in parts:
        return (
            "Each of the taxa is one NCBI Taxonomy number. Give several as taxa=9606&taxa=10090 "
            "in an address, and as [9606, 10090] in JSON."
        )
    return f"{'.'.join(parts)}: {problem['msg']}.".removeprefix(": ")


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
