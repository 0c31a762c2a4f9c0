from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

import intake_desk_documents
from intake_desk_treasury import specialist
from tests.support.payables import ACCOUNTS, euros


class Company:
    """Treasury beside the documents specialist. Files whose names begin with a slash are the inbox."""

    def __init__(self, bench):
        self.bench, self.call, self.tool = bench, bench.call, bench.tool
        self.ledger = bench.context().resources.ledger

    def context(self, **options):
        context = self.bench.context(**options)
        return replace(context, attachments=[each for each in context.attachments if not each.id.startswith("/")])

    async def record(self, files, **options):
        return await self.call("record_invoices", self.context(files=files, **options))

    async def propose(self, context=None, **arguments):
        return await self.tool("pay").prepare({"source": "main"} | arguments, context or self.context())

    async def warnings(self, files=None, *, text="", caller=None, **arguments):
        """By code, of a payment that is then withdrawn."""
        context = self.context(files=files, text=text, caller=caller)
        prepared = await self.propose(context, **arguments)
        await self.tool("pay").release({"source": "main"}, context)
        return {each.code: each.message for each in prepared.warnings}

    async def pay(self, context=None, **arguments):
        return await self.call("pay", context or self.context(), **{"source": "main"} | arguments)

    async def say(self, tool, context=None, **arguments):
        result = await self.call(tool, context or self.context(), **arguments)
        assert self.tool(tool).render(result, "es") != self.tool(tool).render(result, "en")
        return self.tool(tool).render(result, "en")


@pytest.fixture
def open_company(open_specialist):
    @asynccontextmanager
    async def opened(others=(intake_desk_documents.specialist,), **options):
        async with open_specialist(specialist, others=others, **options) as bench:
            company = Company(bench)
            for account in ACCOUNTS:
                await company.ledger.open(*account)
            for account in ("main", "petty"):
                await company.ledger.deposit(account, account, euros(10_000), "EUR", None)
            yield company

    return opened


@pytest.fixture
async def company(open_company):
    async with open_company() as opened:
        yield opened


@pytest.fixture
async def on_each_database(open_company, database_url):
    async with open_company(database_url=database_url) as opened:
        yield opened
