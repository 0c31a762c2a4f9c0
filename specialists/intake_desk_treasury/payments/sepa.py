"""SEPA credit transfer files: ISO 20022 pain.001."""

import re
from collections.abc import Sequence
from datetime import date

from lxml import etree
from sepaxml import SepaTransfer  # type: ignore[import-untyped]

from intake_desk_treasury.money import CENT
from intake_desk_treasury.payments.history import Recorded, end_to_end_id
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.suppliers.iban import compact, in_sepa, is_valid

MAX_CENTS = 99_999_999_999
_OUTSIDE_SEPA_ALPHABET = re.compile(r"[^A-Za-z0-9/?:().,'+ -]")


def obstacle(payment: Recorded) -> str | None:
    """Why it cannot go in a file."""
    amount = payment.amount_micros or 0
    if payment.currency != "EUR":
        return "not_euros"
    if not payment.iban:
        return "no_iban"
    obstacles = {
        "invalid_iban": not is_valid(payment.iban),
        "outside_sepa": not in_sepa(payment.iban),
        "fraction_of_a_cent": amount % CENT != 0,
        "too_large": amount > MAX_CENTS * CENT,
    }
    return next((code for code, applies in obstacles.items() if applies), None)


def write(batch: str, payer: Account, payments: Sequence[Recorded], day: date, schema: str) -> bytes:
    debtor = {"name": payer.holder or payer.account, "IBAN": compact(payer.iban), "currency": "EUR", "batch": True}
    transfer = SepaTransfer(debtor, schema)
    for payment in payments:
        transfer.add_payment(
            {
                "name": payment.holder or payment.destination,
                "IBAN": payment.iban,
                "amount": (payment.amount_micros or 0) // CENT,
                "description": payment.reference or end_to_end_id(payment.key),
                "endtoend_id": end_to_end_id(payment.key),
                "execution_date": day,
            }
        )
    root = etree.fromstring(transfer.export(validate=False))
    _finish(root, batch)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _finish(root: etree._Element, batch: str) -> None:
    """What the library leaves undone: ids of our own, SEPA's alphabet, and saying that there is no BIC."""
    for element in root.iter("{*}MsgId", "{*}PmtInfId"):
        element.text = batch
    for element in root.iter("{*}Nm", "{*}Ustrd"):
        text = _OUTSIDE_SEPA_ALPHABET.sub(" ", (element.text or "").replace("&", "+"))
        element.text = " ".join(text.split()) or "NOTPROVIDED"
    namespace = etree.QName(root).namespace
    for bank in root.iterfind(".//{*}DbtrAgt/{*}FinInstnId"):
        other = etree.SubElement(bank, f"{{{namespace}}}Othr")
        etree.SubElement(other, f"{{{namespace}}}Id").text = "NOTPROVIDED"
