"""An invoice against its order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from intake_desk import Locale, Remark
from intake_desk_documents.identity import full_number, has_number, same_party, same_tax_id, shown_name
from intake_desk_documents.pairing import paired
from intake_desk_documents.results import Fields, Line, Match
from intake_desk_documents.wording.comparison import AGREEMENTS, DIFFERENCES
from intake_desk_documents.wording.terms import LABELS

Basis = Literal["total", "net"]

CENT = Decimal("0.01")
# An order may be billed in parts, so these alone are no fault.
SHORT = {"fewer", "not_billed", "amount_under"}
OVER = {"more", "price_over", "line_over", "not_ordered", "amount_over", "order_exceeded"}


@dataclass
class Comparison:
    invoice: Fields
    order: Fields
    locale: Locale
    differences: list[Remark] = field(default_factory=list)
    agreements: dict[str, str] = field(default_factory=dict)

    def match(self, billed_with: Sequence[Fields] = ()) -> Match:
        """`billed_with` are the order's other invoices."""
        self._compare_parties()
        self._compare_reference()
        if len({self.invoice.currency, self.order.currency} - {None}) > 1:
            self._differ("currency", billed=self.invoice.currency, ordered=self.order.currency)
        else:
            self._compare_lines()
            self._compare_amounts(billed_with)
        codes = {each.code for each in self.differences}
        compared = self.agreements.keys() & {"amount", "lines"}
        return Match(
            invoice=full_number(self.invoice) or shown_name(self.invoice),
            order=full_number(self.order) or shown_name(self.order),
            verdict="differs" if codes - SHORT else "partly_billed" if codes else "match" if compared else "unknown",
            overbilled=bool(codes & OVER),
            differences=self.differences,
            agreements=list(self.agreements.values()),
        )

    def _compare_parties(self) -> None:
        invoice, order = self.invoice, self.order
        ids = invoice.tax_id and order.customer_tax_id
        if ids and same_tax_id(invoice.tax_id or "", order.customer_tax_id or ""):
            self._agree("supplier")
        elif invoice.issuer and order.customer and not same_party(invoice.issuer, order.customer):
            self._differ("supplier", billed=invoice.issuer, ordered=order.customer)
        elif ids:
            self._differ("supplier", billed=invoice.tax_id, ordered=order.customer_tax_id)
        elif invoice.issuer and order.customer:
            self._agree("supplier")

    def _compare_reference(self) -> None:
        if self.invoice.order_number and self.order.number:
            if has_number(self.order, self.invoice.order_number, ending=True):
                self._agree("reference")
            else:
                self._differ("reference", billed=self.invoice.order_number, ordered=full_number(self.order))

    def _compare_lines(self) -> None:
        if not (self.invoice.lines and self.order.lines):
            return
        before = len(self.differences)
        for billed, ordered in paired(self.invoice.lines, self.order.lines):
            if billed and ordered:
                self._compare_line(billed, ordered)
            elif (line := billed or ordered) and Decimal(line.amount or 1):
                self._differ(
                    "not_ordered" if billed else "not_billed",
                    item=line.description or "?",
                    amount=self._money(line.amount),
                )
        if len(self.differences) == before:
            self._agree("lines")

    def _compare_line(self, billed: Line, ordered: Line) -> None:
        item, before = billed.description or ordered.description or "?", len(self.differences)
        if excess := _excess(billed.quantity, ordered.quantity):
            quantities = [self.locale.number(Decimal(each.quantity or 0)) for each in (billed, ordered)]
            self._differ("more" if excess > 0 else "fewer", item=item, billed=quantities[0], ordered=quantities[1])
        # A list price less a discount may come to the price that was ordered.
        as_ordered = len(self.differences) == before and billed.amount and billed.amount == ordered.amount
        if not as_ordered and (excess := _excess(billed.unit_price, ordered.unit_price)):
            prices = {"billed": self._money(billed.unit_price), "ordered": self._money(ordered.unit_price)}
            self._differ("price_over" if excess > 0 else "price_under", item=item, **prices)
        if len(self.differences) == before and abs(excess := _excess(billed.amount, ordered.amount)) > CENT:
            amounts = {"billed": self._money(billed.amount), "ordered": self._money(ordered.amount)}
            self._differ("line_over" if excess > 0 else "line_under", item=item, **amounts)

    def _compare_amounts(self, billed_with: Sequence[Fields]) -> None:
        if (basis := self._basis()) is None:
            return
        label, billed, ordered = LABELS[basis[0]][self.locale.language].lower(), *basis[1:]
        amounts = {"what": label, "billed": self._money(billed), "ordered": self._money(ordered)}
        if abs(billed - ordered) <= CENT:
            self._agree("amount", **amounts)
        else:
            code = "amount_over" if billed > ordered else "amount_under"
            self._differ(code, gap=self._money(abs(billed - ordered)), **amounts)
        others = [each for each in billed_with if each.currency == self.invoice.currency and getattr(each, basis[0])]
        together = billed + sum(Decimal(getattr(each, basis[0])) for each in others)
        if others and together > ordered + CENT:
            numbers = self.locale.listed(full_number(each) or shown_name(each) for each in others)
            self._differ("order_exceeded", others=numbers, billed=self._money(together), ordered=amounts["ordered"])

    def _basis(self) -> tuple[Basis, Decimal, Decimal] | None:
        """An order often leaves tax out. Its total is then compared with the invoice's net amount."""
        invoice, order = self.invoice, self.order
        if invoice.total and order.total and (order.tax or Decimal(invoice.total) == Decimal(order.total)):
            return "total", Decimal(invoice.total), Decimal(order.total)
        if invoice.net and (ordered := order.net or order.total):
            return "net", Decimal(invoice.net), Decimal(ordered)
        return ("total", Decimal(invoice.total), Decimal(order.total)) if invoice.total and order.total else None

    def _differ(self, code: str, **values: str | None) -> None:
        self.differences.append(Remark(code, DIFFERENCES[code][self.locale.language].format(**values)))

    def _agree(self, code: str, **values: str) -> None:
        self.agreements[code] = AGREEMENTS[code][self.locale.language].format(**values)

    def _money(self, amount: str | Decimal | None) -> str:
        return (
            "?" if amount is None else self.locale.money(Decimal(amount), self.invoice.currency or self.order.currency)
        )


def _excess(billed: str | None, ordered: str | None) -> Decimal:
    return Decimal(billed) - Decimal(ordered) if billed and ordered else Decimal(0)
