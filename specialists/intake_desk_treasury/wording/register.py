"""The register as a whole, in words."""

from collections.abc import Sequence

from intake_desk import Column, Language, Locale, Table, Text
from intake_desk_treasury.money import from_micros, in_words
from intake_desk_treasury.results.register import Filter, Invoice, Invoices, Outcome, RecordedDocument, Recording, Sum
from intake_desk_treasury.wording.invoices import STATUSES, described, differing, state
from intake_desk_treasury.wording.parts import listing, on_day

KINDS = {
    "invoice": (Text("invoice", es="factura"), Text("invoices", es="facturas")),
    "credit_note": (Text("credit note", es="abono"), Text("credit notes", es="abonos")),
    "purchase_order": (Text("order", es="pedido"), Text("orders", es="pedidos")),
    "pro_forma": (Text("pro forma", es="proforma"), Text("pro formas", es="proformas")),
}
DOCUMENTS = (Text("document", es="documento"), Text("documents", es="documentos"))
WANTED = {
    "unpaid": Text("outstanding", es="con saldo pendiente"),
    "paid": Text("settled", es="sin saldo pendiente"),
    "overdue": Text("overdue", es="fuera de plazo"),
    "duplicated": Text("with duplicates", es="con duplicados"),
}
DATED = {
    "date": Text("dated", es="con fecha"),
    "due_date": Text("due", es="con vencimiento"),
    "payment_date": Text("by payments", es="por pagos hechos"),
}
OUTCOMES: dict[Outcome, Text] = {
    "known": Text("Recorded before", es="Ya estaban"),
    "duplicate": Text("Duplicates, counted once", es="Duplicados, que cuentan una vez"),
    "conflict": Text("Copies that differ, which will warn at payment", es="Copias que difieren, y avisarán al pagar"),
}
COLUMNS = (
    (Text("Number", es="Número"), "text"),
    (Text("Supplier", es="Proveedor"), "text"),
    (Text("Date", es="Fecha"), "date"),
    (Text("Due", es="Vencimiento"), "date"),
    (Text("Total", es="Total"), "money"),
    (Text("Unpaid", es="Pendiente"), "money"),
    (Text("Currency", es="Moneda"), "text"),
    (Text("Status", es="Estado"), "text"),
)


def recording(result: Recording, language: Language) -> str:
    new = Locale(language).count(result.counts.get("new", 0), *DOCUMENTS)
    sentences = [Text(f"Recorded {new}.", es=f"Registro hecho: {new} más.")[language]]
    if "new" not in result.counts:
        sentences = [Text("Nothing new was recorded.", es="No se registró nada nuevo.")[language]]
    sentences += [
        f"{text[language]}: {result.counts[name]}." for name, text in OUTCOMES.items() if name in result.counts
    ]
    lines = [_recorded(each, language) for each in result.documents]
    parts = [listing(" ".join(sentences), lines, sum(result.counts.values()), language)]
    if result.skipped_count:
        lines = [f"{each.file}: {each.reason}" for each in result.skipped]
        parts.append(
            listing(Text("Not recorded:", es="Sin registrar:")[language], lines, result.skipped_count, language)
        )
    if left := result.files_left:
        parts.append(Text(f"Files still to read: {left}.", es=f"Archivos por leer: {left}.")[language])
    return "\n".join(parts)


def _recorded(each: RecordedDocument, language: Language) -> str:
    name = described(each.number, each.supplier, each.amount_micros, each.currency, language)
    line, what = f"{KINDS[each.kind][0][language]} {name} ({each.file})", differing(each.differences, language)
    remarks = {
        "duplicate": Text(f"a duplicate of {each.copy_of}", es=f"duplicado de {each.copy_of}"),
        "conflict": Text(f"differs from {each.copy_of} in {what}", es=f"difiere de {each.copy_of} en {what}"),
    }
    return f"{line}: {remarks[each.outcome][language]}" if each.outcome in remarks else line


def invoices(result: Invoices, language: Language) -> str:
    asked, locale = result.filter, Locale(language)
    what = " ".join([locale.count(result.count, *KINDS[asked.kind or "invoice"]), *_filters(asked, language)])
    head = Text(f"The register has {what}", es=f"El registro tiene {what}")[language]
    is_debt = asked.status in ("unpaid", "overdue")
    if result.count and asked.status != "duplicated":
        total = locale.listed(_amount(each, is_debt, language) for each in result.totals if each.count)
        head += Text(f", for {total} in all", es=f", por {total} en total")[language]
    lines = [_listed(each, language) for each in result.invoices]
    parts = [listing(head + (":" if lines else "."), lines, result.count, language)]
    if is_debt and 1 < len(result.suppliers) < result.count:
        owed = [f"{each.supplier}: {_amount(each, is_debt, language)}" for each in result.suppliers]
        parts.append(
            listing(Text("By supplier:", es="Por proveedor:")[language], owed, result.supplier_count, language)
        )
    parts += [_credited(each, language) for each in result.totals if each.credit_micros]
    if result.undated:
        undated = Text(
            f"Left out because they do not state that date: {result.undated}.",
            es=f"Quedan fuera porque no indican esa fecha: {result.undated}.",
        )
        parts.append(undated[language])
    return "\n".join(parts)


def _filters(asked: Filter, language: Language) -> list[str]:
    filters = [WANTED[asked.status]] if asked.status in WANTED else []
    if asked.supplier:
        filters.append(Text(f"from {asked.supplier}", es=f"de {asked.supplier}"))
    if asked.number:
        filters.append(Text(f"numbered {asked.number}", es=f"con el número {asked.number}"))
    if asked.since or asked.until:
        filters.append(DATED[asked.by or "date"])
    for day, words in ((asked.since, Text("from", es="desde el")), (asked.until, Text("up to", es="hasta el"))):
        if day:
            filters.append(Text(f"{words.en} {on_day(day, 'en')}", es=f"{words.es} {on_day(day, 'es')}"))
    bounds = ((asked.above_micros, Text("over", es="de más de")), (asked.below_micros, Text("under", es="de menos de")))
    worded = [each[language] for each in filters]
    limits = [
        f"{words[language]} {in_words(bound, asked.currency, language)}" for bound, words in bounds if bound is not None
    ]
    return worded + (limits or ([f"({asked.currency})"] if asked.currency else []))


def _amount(total: Sum, is_debt: bool, language: Language) -> str:
    return in_words(total.unpaid_micros if is_debt else total.total_micros, total.currency, language)


def _credited(total: Sum, language: Language) -> str:
    credit = in_words(total.credit_micros, total.currency, language)
    net = in_words(total.unpaid_micros - total.credit_micros, total.currency, language)
    return Text(
        f"Open credit notes come to {credit}, which leaves {net}.",
        es=f"Los abonos sin aplicar suman {credit}, con lo que quedan {net}.",
    )[language]


def _listed(invoice: Invoice, language: Language) -> str:
    line = described(invoice.number, invoice.supplier, invoice.total_micros, invoice.currency, language)
    copies = f" ({', '.join(invoice.files)})" if len(invoice.files) > 1 else ""
    return f"{line}{copies}" if invoice.status == "recorded" else f"{line}: {state(invoice, language)}{copies}"


def table(listed: Sequence[Invoice], count: int, language: Language) -> Table:
    columns = [Column.model_validate({"title": title[language], "kind": kind}) for title, kind in COLUMNS]
    rows = [
        [
            each.number,
            each.supplier,
            each.date,
            each.due_date,
            from_micros(each.total_micros or 0),
            from_micros(each.unpaid_micros),
            each.currency,
            STATUSES[each.status][language],
        ]
        for each in listed
    ]
    return Table(columns=columns, rows=rows, omitted=count - len(listed))
