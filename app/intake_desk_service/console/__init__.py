"""The web page. It holds no data, so it is served without credentials; all that it shows comes from the public API."""

from fastapi import APIRouter, HTTPException, Response

from intake_desk_service.console.bundle import bundle

router = APIRouter(include_in_schema=False)

POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy allowed, the browser itself refuses to turn a string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
PROTECTION = {
    "Content-Security-Policy": "; ".join(POLICY),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
FOR_GOOD = "public, max-age=31536000, immutable"


@router.api_route("/", methods=["GET", "HEAD"])
def page() -> Response:
    return Response(bundle().page, media_type="text/html", headers=PROTECTION | {"Cache-Control": "no-cache"})


@router.api_route("/console/{fingerprint}/{name:path}", methods=["GET", "HEAD"])
def asset(fingerprint: str, name: str) -> Response:
    found = bundle().assets.get(name)
    if found is None:
        raise HTTPException(404)
    # In a rolling upgrade another version's page may ask this replica. It is answered, but must not keep the answer.
    caching = FOR_GOOD if fingerprint == bundle().fingerprint else "no-store"
    return Response(found.content, media_type=found.media_type, headers=PROTECTION | {"Cache-Control": caching})
