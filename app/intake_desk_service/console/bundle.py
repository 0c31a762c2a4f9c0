"""The page's files, read once and addressed by their content, so that an upgrade never meets a stale copy."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows may call a script plain text; a browser would then refuse to run it.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class Asset:
    content: bytes
    media_type: str


@dataclass(frozen=True)
class Bundle:
    fingerprint: str
    page: str
    assets: Mapping[str, Asset]


@cache
def bundle() -> Bundle:
    assets = {
        path.relative_to(STATIC).as_posix(): Asset(path.read_bytes(), MEDIA_TYPES[path.suffix])
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    digest = hashlib.sha256()
    for name, asset in assets.items():
        digest.update(name.encode() + asset.content)
    fingerprint = digest.hexdigest()[:12]
    root = f"console/{fingerprint}"
    # Naming every module up front lets the browser fetch them together, not one level of imports at a time.
    preloads = "\n".join(f'<link rel="modulepreload" href="{root}/{name}">' for name in assets if name.endswith(".js"))
    page = Template((STATIC / "index.html").read_text(encoding="utf-8")).substitute(root=root, preloads=preloads)
    return Bundle(fingerprint, page, assets)
