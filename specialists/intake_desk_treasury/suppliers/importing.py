"""`desk suppliers import`: adding a list of suppliers."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from intake_desk import ToolContext, ToolError, WorkerError
from intake_desk_treasury.directory import MAX_COMPARED
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.spelling import fold
from intake_desk_treasury.suppliers import details, sheet
from intake_desk_treasury.suppliers.changes import account_with_id, free_id
from intake_desk_treasury.suppliers.history import SupplierChange
from intake_desk_treasury.suppliers.iban import compact, is_valid
from intake_desk_treasury.suppliers.identity import aliases, country_of

MAX_SHOWN = 200


async def import_suppliers(
    context: ToolContext,
    file: Annotated[Path, "CSV or Excel, with a column for the name and any of tax id, IBAN, currency and id"],
    currency: Annotated[str, "For rows that give none. By default, that of the IBAN's country or the ledger's"] = "",
) -> str:
    """Adds the suppliers in a list. It changes none that is known, so it can be run again."""
    ledger = treasury_of(context).ledger
    ledger.require("open")
    found = await _read(context, file)
    accounts = await ledger.accounts(None, MAX_COMPARED)
    added, faults, remarks = 0, [], []
    for row in found.rows:
        try:
            code = row.currency or currency or details.likely_currency(compact(row.iban), accounts)
            is_new, doubts = await _add(context, row, details.checked_currency(code))
        except ToolError as error:
            faults.append(f"Row {row.line} was not imported. {error}")
            continue
        added += is_new
        remarks += [f"Row {row.line}: {each}" for each in doubts]
    known = len(found.rows) - added - len(faults)
    lines = [f"Added: {added}. Already known: {known}. Not imported: {len(faults)}.", *_cut(faults), *_cut(remarks)]
    if found.unused:
        lines.append(f"Not read: {', '.join(found.unused)}.")
    if faults:
        raise ToolError("\n".join(lines))
    return "\n".join(lines)


def _cut(lines: list[str]) -> list[str]:
    return [*lines[:MAX_SHOWN], f"And {len(lines) - MAX_SHOWN} more."] if len(lines) > MAX_SHOWN else lines


async def _read(context: ToolContext, file: Path) -> sheet.Sheet:
    try:
        if (await asyncio.to_thread(file.stat)).st_size > sheet.MAX_BYTES:
            raise ToolError(f"{file} is over the limit of {sheet.MAX_BYTES // 2**20} MB. Split it.")
        return await context.workers.run(sheet.read, await asyncio.to_thread(file.read_bytes))
    except OSError as error:
        raise ToolError(f"Cannot read {file}: {error.strerror}.") from None
    except WorkerError as error:
        raise ToolError(f"Cannot read {file}: {error}") from None


async def _add(context: ToolContext, row: sheet.Row, currency: str) -> tuple[bool, list[str]]:
    """Whether it is new, and what is doubtful about it."""
    treasury, iban = treasury_of(context), compact(row.iban)
    name, tax_id = details.checked_name(row.name), details.checked_name(row.tax_id)
    if name is None:
        raise ToolError("It has no name.")
    if iban and not is_valid(iban):
        raise ToolError(f'"{row.iban[:50]}" is not an IBAN: its length or its check digits are wrong.')
    alike = await treasury.ledger.known_as(aliases(name, tax_id) | {fold(iban or name)})
    if same := next((each for each in alike if details.is_same_supplier(each, name, tax_id, currency)), None):
        if iban and iban != compact(same.iban):
            raise ToolError(f"{same.account} has {same.iban or 'no IBAN'} on file. Ask the desk to change its IBAN.")
        return False, []
    account = details.checked_id(row.account) if row.account else await free_id(context, name)
    if await account_with_id(context, account) or not await treasury.ledger.open(account, currency, name, tax_id, iban):
        raise ToolError(f'There is already an account "{account}".')
    change = SupplierChange(
        key=f"{context.idempotency_key}:{row.line}",
        action="added",
        account=account,
        currency=currency,
        holder=name,
        tax_id=tax_id,
        iban=iban,
        requested_by=context.caller.id,
        made_at=datetime.now(UTC),
    )
    await treasury.suppliers.store([change])
    doubts = [f"its IBAN is also {each.account}'s." for each in alike if iban and compact(each.iban) == iban]
    if iban and (home := country_of(tax_id)) and home != iban[:2]:
        doubts.append(f"its IBAN is from {iban[:2]}, but its tax id is from {home}.")
    return True, doubts
