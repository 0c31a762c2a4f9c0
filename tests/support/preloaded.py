"""What the fork server imports once, for every desk that it starts."""

import gc
from importlib import import_module

MODULES = (
    "intake_desk_service.cli.commands",
    "intake_desk_service.wiring",
    "intake_desk_service.api.server",
    "intake_desk_documents",
    "intake_desk_observability",
    "intake_desk_treasury",
    "genai_prices.data",
    "httpx_aiohttp",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "uvloop",
    "pytest",
    "tests.support.forks",
)

for module in MODULES:
    import_module(module)
gc.freeze()
