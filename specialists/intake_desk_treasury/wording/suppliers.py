"""Suppliers and their changes, in words."""

from babel import Locale as Territories

from intake_desk import Language, Text
from intake_desk_treasury.results.suppliers import Change, Supplier
from intake_desk_treasury.suppliers.history import SupplierChange
from intake_desk_treasury.wording.parts import by_whom, listing, on_day, titled


def country(code: str) -> Text:
    return Text(Territories("en").territories.get(code, code), es=Territories("es").territories.get(code, code))


def proposal(change: SupplierChange, language: Language) -> str:
    name = titled(change.account, change.holder)
    if change.action == "added":
        details = _details(change.tax_id, change.iban, change.currency, language)
        return Text(f"Add the supplier {name}: {details}", es=f"Dar de alta al proveedor {name}: {details}")[language]
    return Text(
        f"Change the IBAN of {name} from {change.previous_iban or 'none'} to {change.iban}",
        es=f"Cambiar el IBAN de {name} de {change.previous_iban or 'ninguno'} a {change.iban}",
    )[language]


def added(result: Supplier, language: Language) -> str:
    name, details = (
        titled(result.account, result.holder),
        _details(result.tax_id, result.iban, result.currency, language),
    )
    return Text(f"Added the supplier {name}: {details}.", es=f"Dado de alta el proveedor {name}: {details}.")[language]


def changed(result: Supplier, language: Language) -> str:
    name = titled(result.account, result.holder)
    return Text(
        f"The IBAN of {name} is now {result.iban}. Payments that were proposed before keep the earlier one.",
        es=f"El IBAN de {name} es ahora {result.iban}. Los pagos propuestos antes conservan el anterior.",
    )[language]


def supplier(result: Supplier, language: Language) -> str:
    head = (
        f"{titled(result.account, result.holder)}: {_details(result.tax_id, result.iban, result.currency, language)}."
    )
    if not result.changes:
        return f"{head} {Text('No change is on record.', es='No consta ningún cambio.')[language]}"
    return listing(head, [_change(each, language) for each in reversed(result.changes)], len(result.changes), language)


def _details(tax_id: str | None, iban: str | None, currency: str | None, language: Language) -> str:
    parts = (
        f"IBAN {iban}" if iban else Text("no IBAN", es="sin IBAN")[language],
        tax_id and Text(f"tax id {tax_id}", es=f"NIF {tax_id}")[language],
        currency and Text(f"in {currency}", es=f"en {currency}")[language],
    )
    return ", ".join(filter(None, parts))


def _change(change: Change, language: Language) -> str:
    what = Text("added", es="alta")
    if change.action == "iban_changed":
        what = Text(
            f"IBAN changed from {change.previous_iban or 'none'} to {change.iban}",
            es=f"cambio de IBAN de {change.previous_iban or 'ninguno'} a {change.iban}",
        )
    by = by_whom(change.requested_by, change.approved_by)
    return f"{on_day(change.date, language)}: {what[language]}, {by[language]}"
