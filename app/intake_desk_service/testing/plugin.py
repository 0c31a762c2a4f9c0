"""The fixtures. Imports wait until one is used, because pytest loads this module in every run of any project."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture
def open_specialist(tmp_path: Path) -> Callable[..., Any]:
    """`async with open_specialist(specialist, settings={...}) as opened: await opened.call("tool", name=value)`."""
    from intake_desk_service.testing.workbench import open_workbench

    return lambda specialist, **options: open_workbench(specialist, tmp_path, **options)


@pytest.fixture
def scripted_desk(tmp_path: Path) -> Callable[..., Any]:
    """`async with scripted_desk(config, script) as desk: request = await desk.ask("…")`."""
    from intake_desk_service.testing.scripted import open_scripted

    return lambda config, script=None: open_scripted(tmp_path, config, script)
