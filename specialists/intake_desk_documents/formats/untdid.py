"""The UN code lists that UBL and CII share: types of document (1001) and means of payment (4461)."""

from collections.abc import Iterable

from intake_desk_documents.document import Found
from intake_desk_documents.formats.element import unknown_type
from intake_desk_documents.results import Kind, Note

INVOICES = {71, 80, 82, 84, 102, 202, 203, 204, 211, 218, 219, 295, 326, 331, 380, *range(382, 391), 393, 394, 395}
INVOICES |= {456, 457, 471, 472, 473, 480, 500, 501, 527, 553, 575, 623, 633, 751, 780, 817, 870, 875, 876, 877, 935}
CREDIT_NOTES = {81, 83, 261, 262, 296, 308, 381, 396, 420, 458, 502, 503, 532}
PRO_FORMA = 325
DATA_SHEET = 130
CORRECTED = {384, 471, 472, 473}
SELF_BILLED = {261, 389, 471, 473, 500, 501, 502, 527}
FACTORED = {393, 396, 472, 473, 501, 502}
DEBIT_OR_CARD = {"48", "49", "54", "55", "59"}


def kind(code: Found | None) -> Kind:
    """A code of another shape than this list's is from a national one, where an invoice's root holds invoices."""
    number = _number(code)
    if number in CREDIT_NOTES:
        return "credit_note"
    if number in (PRO_FORMA, DATA_SHEET):
        return "other"
    if code and number >= 100 and number not in INVOICES:
        raise unknown_type(code)
    return "invoice"


def notes(code: Found | None, means: Iterable[Found]) -> dict[Note, object]:
    number = _number(code)
    return {
        "pro_forma": number == PRO_FORMA,
        "replaces_invoice": number in CORRECTED,
        "self_billed": number in SELF_BILLED,
        "other_payee": number in FACTORED,
        "direct_debit": any(each.value in DEBIT_OR_CARD for each in means),
    }


def _number(code: Found | None) -> int:
    return int(code.value) if code and code.value.isdecimal() and len(code.value) <= 3 else 0
