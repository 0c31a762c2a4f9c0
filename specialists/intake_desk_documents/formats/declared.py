"""What an e-invoice states about itself, brought to the conventions that all formats share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from intake_desk_documents.document import Document, Found, present
from intake_desk_documents.equations import Terms, addition, line_amounts, line_product
from intake_desk_documents.fields.amounts import spelled
from intake_desk_documents.fields.checksums import is_iban
from intake_desk_documents.formats.element import decimal
from intake_desk_documents.identity import same_party
from intake_desk_documents.results import Arithmetic, Equation, FieldName, Form, Kind, Line, Note

AMOUNTS: Sequence[FieldName] = ("net", "tax", "withheld", "total", "amount_due")
TAX_IDS: Sequence[FieldName] = ("tax_id", "customer_tax_id")
CONFIRMATIONS: Mapping[str, Arithmetic] = {"lines": "lines", "total": "net_plus_tax"}


@dataclass(frozen=True)
class Item:
    description: Found | None
    quantity: Decimal | None
    unit_price: Decimal | None
    amount: Decimal | None
    code: Found | None = None
    adjusted: bool = False
    """It has a discount or charge of its own, so its amount is not its quantity times its price."""
    per: Decimal | None = None
    """The number of units that the price is for."""

    def line(self, sign: int) -> Line:
        price = self.unit_price and (self.unit_price / self.per if self.per else self.unit_price)
        # A negated line has the minus on its quantity or on its price.
        price_sign = sign if price and price < 0 else 1
        return Line(
            description=self.description.value if self.description else None,
            quantity=None if self.quantity is None else f"{(sign * price_sign * self.quantity + 0).normalize():f}",
            unit_price=None if price is None else spelled(price_sign * price),
            amount=None if self.amount is None else spelled(sign * self.amount),
            code=self.code.value if self.code else None,
        )


@dataclass(frozen=True)
class Declared:
    form: Form
    kind: Kind
    fields: Mapping[FieldName, Found | None]
    notes: Mapping[Note, object] = field(default_factory=dict)
    """Each applies if its value is true."""
    items: Sequence[Item] = ()
    due_dates: Sequence[Found] = ()
    payee: Found | None = None
    """Whom it says to pay, if it names anyone."""
    taxes: Sequence[Equation | None] = ()
    to_net: Terms = field(default_factory=Terms)
    """From the sum of the lines."""
    to_total: Terms = field(default_factory=Terms)
    """From net plus tax."""
    to_due: Terms = field(default_factory=Terms)
    """From the total."""

    def document(self) -> Document:
        found = present({**self.fields, "due_date": next(iter(self.due_dates), None)})
        equations = list(self._equations())
        total = decimal(found.get("total")) or Decimal(0)
        kind = "credit_note" if self.kind in ("invoice", "receipt") and total < 0 else self.kind
        sign = -1 if kind == "credit_note" and total < 0 else 1
        issuer = found.get("issuer")
        notes: dict[Note, object] = {
            **self.notes,
            "other_payee": self.notes.get("other_payee")
            or (self.payee and issuer and not same_party(self.payee.value, issuer.value)),
            "instalments": len(self.due_dates) > 1,
            "replaces_invoice": self.notes.get("replaces_invoice") and kind == "invoice",
            "negative_credit_note": self.kind == "credit_note" and total < 0,
            "withholding_not_deducted": kind == "invoice" and _leaves_out(decimal(found.get("withheld")), equations),
            "does_not_add_up": not all(each.holds for each in equations),
            "invalid_iban": _is_mistyped(found.get("iban")),
        }
        return Document(
            self.form,
            kind,
            1.0,
            _conventional(found, sign, equations),
            notes=[note for note, applies in notes.items() if applies],
            lines=[item.line(sign) for item in self.items],
            equations=equations,
        )

    def _equations(self) -> Iterator[Equation]:
        net, tax, _, total, due = (decimal(self.fields.get(name)) for name in AMOUNTS)
        yield from filter(None, (line_product(item.line(1)) for item in self.items if not item.adjusted))
        if net is not None and (amounts := line_amounts([item.line(1) for item in self.items])):
            yield addition("lines", amounts, self.to_net, net)
        yield from filter(None, self.taxes)
        if net is not None and total is not None and (tax is not None or net == total):
            yield addition("total", [net, tax] if tax else [net], self.to_total, total)
        if total is not None and due is not None:
            equation = addition("amount_due", [total], self.to_due, due)
            if len(equation.terms) > 1 or not equation.holds:
                yield equation


def _leaves_out(withheld: Decimal | None, equations: Sequence[Equation]) -> bool:
    """Whether the amount to pay is not seen to allow for the tax that is withheld."""
    steps = [each for each in equations if each.of in ("total", "amount_due")]
    deducted = -sum(term for each in steps for term in each.terms[1:] if term < 0)
    return bool(withheld and deducted < withheld)


def _conventional(found: Mapping[FieldName, Found], sign: int, equations: Sequence[Equation]) -> dict[FieldName, Found]:
    fields = dict(found)
    for name in fields.keys() & AMOUNTS:
        fields[name] = replace(fields[name], value=spelled(sign * Decimal(fields[name].value)))
    for name in fields.keys() & TAX_IDS:
        fields[name] = replace(fields[name], value=fields[name].value.replace(" ", ""))
    if (total := fields.get("total")) and all(each.holds for each in equations):
        confirmed = [CONFIRMATIONS[each.of] for each in equations if each.of in CONFIRMATIONS]
        fields["total"] = replace(total, source=total.source.model_copy(update={"confirmed_by": confirmed}))
    if "amount_due" in fields and total and fields["amount_due"].value == total.value:
        del fields["amount_due"]
    if "withheld" in fields and not Decimal(fields["withheld"].value):
        del fields["withheld"]
    if (account := fields.pop("iban", None)) and is_iban(_compact(account)):
        fields["iban"] = replace(account, value=_compact(account))
    return fields


def _compact(account: Found) -> str:
    return re.sub(r"\W", "", account.value).upper().removeprefix("IBAN")


def _is_mistyped(account: Found | None) -> bool:
    compact = _compact(account) if account else ""
    return bool(re.fullmatch(r"[A-Z]{2}\d\d\w{11,30}", compact)) and not is_iban(compact)
