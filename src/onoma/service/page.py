"""The page for curators. Its scripts and styles are in `static`."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, RedirectResponse

STATIC = Path(__file__).with_name("static")

# The Windows registry may call scripts plain text, which browsers refuse to run as modules.
mimetypes.add_type("text/javascript", ".js")

router = APIRouter(include_in_schema=False)


@router.get("/")
async def page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


@router.get("/docs")
async def docs() -> RedirectResponse:
    return RedirectResponse("./#api")
