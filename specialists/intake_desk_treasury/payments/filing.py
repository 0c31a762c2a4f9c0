"""Handing out a file for the bank."""

from collections.abc import Sequence
from datetime import date
from typing import get_args

from intake_desk import File, ToolContext, ToolError
from intake_desk_treasury.directory import ledger_account
from intake_desk_treasury.payments.files import Contents
from intake_desk_treasury.payments.history import Recorded, end_to_end_id
from intake_desk_treasury.payments.sepa import obstacle
from intake_desk_treasury.register.status import local_day, today
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.payments import FiledPayment, PaymentFile
from intake_desk_treasury.settings import SepaFormat
from intake_desk_treasury.spelling import one_line
from intake_desk_treasury.wording import payments as wording

MAX_LISTED = 100


async def create(
    context: ToolContext, account: str, execution_date: date | None, earlier: str | None, schema: str
) -> PaymentFile:
    files, payer = treasury_of(context).payment_files, await ledger_account(context, account)
    batch = f"SEPA-{end_to_end_id(context.idempotency_key)[:16]}"
    if earlier:
        if contents := await files.contents(payer.account, one_line(earlier).upper()):
            return _result(context, payer.account, contents, [], repeat=True)
        raise ToolError(
            f'{payer.account} has no file "{earlier}".', es=f'{payer.account} no tiene la remesa "{earlier}".'
        )
    day = execution_date or today(context)
    if day < today(context) and not await files.contents(payer.account, batch):
        raise ToolError(f"The execution date, {day}, has passed.", es=f"La fecha de ejecución, {day}, ya pasó.")
    schema = schema if schema in get_args(SepaFormat) else context.settings.sepa_format
    unfiled = await files.create(batch, payer, day, schema, context.caller.id)
    contents = await files.contents(payer.account, batch) or await files.contents(payer.account, None)
    if contents is None:
        left_out = [_listed(each) for each in unfiled[::-1][:MAX_LISTED]]
        raise ToolError(wording.nothing_to_file(payer.account, left_out, len(unfiled)))
    result = _result(context, payer.account, contents, unfiled, repeat=contents.file.batch != batch)
    # What could not go in an earlier file was reported then, and is only listed now.
    last = contents.file if result.repeat else contents.previous
    is_news = any(not last or (each.posted_at and each.posted_at > last.created_at) for each in unfiled)
    if is_news or result.waiting:
        context.report_unhandled(payer.account, wording.not_filed(len(unfiled))[context.language])
    return result


def _result(
    context: ToolContext, account: str, contents: Contents, unfiled: Sequence[Recorded], *, repeat: bool
) -> PaymentFile:
    stored = contents.file
    left_out = [listed for each in reversed(unfiled) if (listed := _listed(each)).left_out]
    return PaymentFile(
        account=account,
        batch=stored.batch,
        format=stored.format,
        repeat=repeat,
        created_on=local_day(context, stored.created_at),
        created_by=stored.created_by,
        execution_date=stored.execution_date,
        count=len(contents.payments),
        total_micros=sum(each.amount_micros or 0 for each in contents.payments),
        file=File.of(f"{stored.batch}.xml", stored.content, "application/xml"),
        previous_batch=contents.previous.batch if contents.previous else None,
        waiting=len(unfiled) - len(left_out),
        left_out_count=len(left_out),
        left_out=left_out[:MAX_LISTED],
        payments=[_listed(each) for each in contents.payments[:MAX_LISTED]],
    )


def _listed(payment: Recorded) -> FiledPayment:
    return FiledPayment(
        destination=payment.destination,
        holder=payment.holder,
        amount_micros=payment.amount_micros or 0,
        currency=payment.currency or "",
        reference=payment.reference,
        end_to_end_id=end_to_end_id(payment.key),
        left_out=obstacle(payment),
    )
