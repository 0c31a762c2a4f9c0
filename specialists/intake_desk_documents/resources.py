"""What the tools share while the desk runs."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

from intake_desk import Name, Startup, ToolContext
from intake_desk_documents.issuers import Issuers
from intake_desk_documents.reader import Reader


@dataclass(frozen=True)
class Resources:
    reader: Reader
    issuers: Issuers


@asynccontextmanager
async def open_resources(startup: Startup) -> AsyncIterator[Resources]:
    reader = Reader(startup.settings, startup.workers)
    with closing(Issuers(reader)) as issuers:
        yield Resources(reader, issuers)


async def names(context: ToolContext) -> Sequence[Name]:
    resources: Resources = context.resources
    return await resources.issuers.mentioned_in(context.text, context.files)
