"""The OpenAPI document, and Swagger UI over it with no CDN. Every link is relative, so that a prefix changes none."""

from importlib.resources import files
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse

router = APIRouter(include_in_schema=False)

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Intake desk API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
START = """SwaggerUIBundle({
  url: "openapi.json", dom_id: "#api", deepLinking: true, defaultModelsExpandDepth: 0, validatorUrl: null,
});
"""
POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


@router.get("/openapi.json")
async def schema(http: Request) -> Response:
    servers = [{"url": http.scope.get("root_path") or "/"}]
    return JSONResponse(http.app.openapi() | {"servers": servers}, headers={"Cache-Control": "no-store"})


@router.get("/docs")
async def page() -> Response:
    return HTMLResponse(PAGE, headers={"Content-Security-Policy": POLICY})


@router.get("/docs/{name}")
async def asset(name: Literal["start.js", "swagger-ui-bundle.js", "swagger-ui.css"]) -> Response:
    if name == "start.js":
        return Response(START, media_type="text/javascript")
    return FileResponse(str(files("fastapi_swagger") / "resources" / name))
