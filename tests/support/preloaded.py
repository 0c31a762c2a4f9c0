"""What the fork server imports once, for every desk that it starts."""

import gc
import os
import pkgutil
from importlib import import_module

import intake_desk_service

MODULES = [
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
]
if "PYTEST_XDIST_WORKER" in os.environ:
    # The parts that the service imports on demand are worth their seconds only in a long run.
    MODULES += [each.name for each in pkgutil.walk_packages(intake_desk_service.__path__, "intake_desk_service.")]

for module in MODULES:
    import_module(module)
gc.freeze()
