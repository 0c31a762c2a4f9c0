"""What a stack of documents adds up to."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from intake_desk_documents.fields.names import name_key
from intake_desk_documents.results import Fields, Kind, Sum

SUMMED_AS: Mapping[Kind, Kind] = {
    "invoice": "invoice",
    "receipt": "invoice",
    "credit_note": "invoice",
    "purchase_order": "purchase_order",
    "payslip": "payslip",
}


def sums(documents: Sequence[Fields], *, by_issuer: bool = False) -> list[Sum]:
    groups: defaultdict[tuple[Kind, str, str], list[Fields]] = defaultdict(list)
    for each in documents:
        if each.type in SUMMED_AS and each.total is not None:
            issuer = name_key(each.issuer or "") if by_issuer else ""
            groups[SUMMED_AS[each.type], each.currency or "", issuer].append(each)
    found = [_sum(kind, group, by_issuer) for (kind, _, _), group in groups.items()]
    return sorted(found, key=lambda each: (each.of, each.currency or "", -each.total))


def uncounted(documents: Sequence[Fields]) -> list[Fields]:
    return [each for each in documents if each.type in SUMMED_AS and each.total is None]


def _sum(kind: Kind, group: Sequence[Fields], by_issuer: bool) -> Sum:
    def added(amount: Callable[[Fields], str | None]) -> Decimal:
        signed = (Decimal(amount(each) or 0) * (-1 if each.type == "credit_note" else 1) for each in group)
        return sum(signed, Decimal(0))

    credits = [each for each in group if each.type == "credit_note"]
    return Sum(
        of=kind,
        currency=group[0].currency,
        issuer=(group[0].issuer or "?") if by_issuer else None,
        count=len(group),
        total=added(lambda each: each.total),
        credit_notes=len(credits),
        credited=sum((Decimal(each.total or 0) for each in credits), Decimal(0)),
        amount_due=added(lambda each: each.amount_due or each.total),
        net=added(lambda each: each.net) if all(each.net for each in group) else None,
        tax=added(_tax) if all(map(_tax, group)) else None,
        withheld=added(lambda each: each.withheld),
    )


def _tax(document: Fields) -> str | None:
    return "0" if document.tax is None and document.net == document.total else document.tax
