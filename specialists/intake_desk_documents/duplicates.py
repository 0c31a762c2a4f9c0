"""The same document twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal

from intake_desk_documents.identity import full_number, number_key, same_issuer, shown_name
from intake_desk_documents.results import Duplicate, Fields


def groups(documents: Sequence[Fields]) -> list[list[Fields]]:
    """Those with one issuer and number, and then those that differ only in their number."""
    numbered = _grouped(documents, _number)
    later = {id(each) for group in numbered for each in group[1:]}
    return numbered + _grouped([each for each in documents if id(each) not in later], _figures)


def described(group: Sequence[Fields]) -> Duplicate:
    first = group[0]
    match = "same" if len({_amount(each) for each in group}) == 1 else "different_total"
    return Duplicate(
        number=full_number(first),
        issuer=first.issuer,
        files=[shown_name(each) for each in group],
        match=match if all(_number(each) and _number(each) == _number(first) for each in group) else "similar",
        totals=[_amount(each)[0] for each in group],
        currency=first.currency,
        other_iban=len({each.iban for each in group if each.iban}) > 1,
    )


def without_repeats(documents: Sequence[Fields]) -> list[Fields]:
    """A repeat has another's issuer, number and total. One that is only alike stays."""
    copies = _grouped(documents, lambda each: _number(each) and (_number(each), _amount(each)))
    repeats = {id(each) for group in copies for each in group[1:]}
    return [each for each in documents if id(each) not in repeats]


def _grouped(documents: Sequence[Fields], key: Callable[[Fields], Hashable]) -> list[list[Fields]]:
    by_key: defaultdict[Hashable, list[list[Fields]]] = defaultdict(list)
    for document in filter(key, documents):
        candidates = by_key[key(document)]
        if group := next((each for each in candidates if _may_be_one(each[0], document)), None):
            group.append(document)
        else:
            candidates.append([document])
    return [group for candidates in by_key.values() for group in candidates if len(group) > 1]


def _may_be_one(one: Fields, other: Fields) -> bool:
    """Some issuers start their numbers again each year."""
    if one.date and other.date and one.date.year != other.date.year and one.total != other.total:
        return False
    same = same_issuer(one, other)
    return (one.date, _amount(one)) == (other.date, _amount(other)) if same is None else same


def _number(document: Fields) -> Hashable:
    number = full_number(document)
    return (document.type, number_key(number)) if number else None


def _figures(document: Fields) -> Hashable:
    known = document.date and document.total and (document.issuer or document.tax_id)
    return (document.type, document.date, _amount(document)) if known else None


def _amount(document: Fields) -> tuple[Decimal | None, str | None]:
    return None if document.total is None else Decimal(document.total), document.currency
