"""Which documents of a stack a question is about, and in what order."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk import Locale, Text
from intake_desk_documents.identity import is_called, same_number
from intake_desk_documents.results import Fields, Kind, Ranking


@dataclass(frozen=True)
class Filters:
    types: Sequence[Kind] = ()
    issuer: str | None = None
    order_number: str | None = None
    currency: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    by_due_date: bool = False
    above: Decimal | None = None
    below: Decimal | None = None

    def admit(self, document: Fields) -> bool | None:
        """None if it lacks a value that would decide."""
        verdicts = list(self._verdicts(document))
        return False if False in verdicts else None if None in verdicts else True

    def in_words(self, locale: Locale) -> list[str]:
        dated = Text("due", es="con vencimiento") if self.by_due_date else Text("dated", es="con fecha")
        above, below = (None if each is None else locale.money(each) for each in (self.above, self.below))
        phrases = [
            (self.issuer, Text("from {}", es="de {}")),
            (self.order_number, Text("for order {}", es="del pedido {}")),
            (self.since, Text(f"{dated.en} from {{}}", es=f"{dated.es} desde el {{}}")),
            (
                self.until,
                Text("to {}", es="hasta el {}")
                if self.since
                else Text(f"{dated.en} up to {{}}", es=f"{dated.es} hasta el {{}}"),
            ),
            (above, Text("over {}", es="de más de {}")),
            (below, Text("under {}", es="de menos de {}")),
            (self.currency, Text("in {}", es="en {}")),
        ]
        return [phrase[locale.language].format(value) for value, phrase in phrases if value]

    def _verdicts(self, document: Fields) -> Iterator[bool | None]:
        day = document.due_date if self.by_due_date else document.date
        total = None if document.total is None else Decimal(document.total)
        if self.types:
            yield document.type in self.types
        if self.issuer:
            parties = [(document.issuer, document.tax_id)]
            if document.type == "purchase_order":
                parties.append((document.customer, document.customer_tax_id))
            yield any(is_called(*party, self.issuer) for party in parties) or (False if document.issuer else None)
        if self.order_number:
            yield same_number(document.order_number or "", self.order_number)
        if self.currency:
            yield None if document.currency is None else document.currency == self.currency.upper()
        if self.by_due_date and (self.since or self.until):
            yield document.type == "invoice"
        if self.since or self.until:
            yield None if day is None else (self.since or day) <= day <= (self.until or day)
        if self.above is not None:
            yield None if total is None else total > self.above
        if self.below is not None:
            yield None if total is None else total < self.below


def ranked(documents: Sequence[Fields], ranking: Ranking | None) -> list[Fields]:
    """Amounts are ranked within each currency. A document without the value goes last."""

    def place(document: Fields) -> tuple[bool, str, Decimal | int]:
        sign = -1 if ranking in ("largest", "newest") else 1
        if ranking in ("largest", "smallest"):
            unranked = document.total is None or document.type == "credit_note"
            return unranked, document.currency or "", sign * Decimal(document.total or 0)
        day = document.due_date if ranking == "due_first" else document.date
        return day is None, "", sign * day.toordinal() if day else 0

    return sorted(documents, key=place) if ranking else list(documents)
