"""Answers about one file."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from intake_desk import Language, Locale, Text
from intake_desk_documents.identity import full_number
from intake_desk_documents.results import (
    Asked,
    Classification,
    Excerpt,
    FieldName,
    Fields,
    Line,
    Listing,
    PageImage,
    Topic,
)
from intake_desk_documents.wording.notes import NOTES
from intake_desk_documents.wording.terms import AMOUNTS, DOCUMENT, FORMS, KINDS, LABELS, OWN_LABELS, label

SURE = 0.75
MAX_NAMED = 20
MAX_LINES = 100

WANTED: Mapping[Asked, Text] = {
    "number": Text("the number", es="el número"),
    "series": Text("the series", es="la serie"),
    "date": Text("the date", es="la fecha"),
    "due_date": Text("the due date", es="el vencimiento"),
    "order_number": Text("the order number", es="el número de pedido"),
    "corrects": Text("the corrected invoice", es="la factura rectificada"),
    "net": Text("the amount before tax", es="la base imponible"),
    "tax": Text("the tax", es="el impuesto"),
    "withheld": Text("the withholding", es="la retención"),
    "total": Text("the total", es="el total"),
    "amount_due": Text("the amount to pay", es="el importe a pagar"),
    "currency": Text("the currency", es="la moneda"),
    "issuer": Text("the issuer", es="el emisor"),
    "tax_id": Text("the tax id", es="la identificación fiscal"),
    "customer": Text("the customer", es="el cliente"),
    "customer_tax_id": Text("the customer's tax id", es="la identificación fiscal del cliente"),
    "iban": Text("the IBAN", es="el IBAN"),
    "lines": Text("the line items", es="las líneas"),
}
TOPICS: Mapping[Topic, Text] = {
    "phone": Text("phone numbers", es="teléfonos"),
    "contact_email": Text("e-mail addresses", es="direcciones de correo"),
    "address": Text("addresses", es="direcciones"),
    "delivery": Text("delivery", es="la entrega"),
    "discount": Text("discounts", es="descuentos"),
    "shipping": Text("shipping", es="los portes"),
    "payment_method": Text("the payment method", es="la forma de pago"),
    "period": Text("the period", es="el periodo"),
    "tax_rate": Text("tax rates", es="los tipos de impuesto"),
    "bank_code": Text("bank codes", es="códigos bancarios"),
}
EXPECTED: Sequence[FieldName] = ("number", "date", "total", "currency", "issuer", "tax_id", "iban")
NOT_FOUND = Text("I did not find, or could not be sure of, {}.", es="No encontré con seguridad {}.")
BY_OCR = Text(
    "I read it with OCR: check the figures before paying.", es="Lo leí con OCR: revisa las cifras antes de pagar."
)
MORE = Text("…and {} more.", es="…y {} más.")


def classification(result: Classification, language: Language) -> str:
    pages = Text(f"{result.pages} pages", es=f"{result.pages} páginas")
    form = FORMS[result.form][language].format(
        pages=(Text("one page", es="una página") if result.pages == 1 else pages)[language]
    )
    how = Text("It is {}, so no OCR is needed.", es="Es {}, así que no necesita OCR.")
    if result.needs_ocr:
        how = Text("It is {}, so I read it with OCR.", es="Es {}, así que hizo falta OCR.")
    notes = [NOTES[note][language] for note in result.notes]
    return " ".join([f"{_verdict(result, result.document, language)}.", how[language].format(form), *notes])


def fields(result: Fields, language: Language) -> str:
    quotes = [line for topic, lines in result.quoted.items() for line in _quotes(topic, lines, result, language)]
    quotes += more(result.unquoted, language)
    return "\n".join(quotes if quotes and not result.asked else [_documents(result, language), *quotes])


def _quotes(topic: Topic, lines: Sequence[str], result: Fields, language: Language) -> list[str]:
    found = Text("On {1}, {0} says:", es="Sobre {1}, {0} dice:")
    none = Text("I found nothing in {0} on {1}.", es="No encontré nada en {0} sobre {1}.")
    head = (found if lines else none)[language].format(result.document, TOPICS[topic][language])
    return [head, *(f"- {line}" for line in lines)]


def _documents(result: Fields, language: Language) -> str:
    documents = [result, *result.others]
    answers = [one_document(each, result.asked, language) for each in documents[:MAX_NAMED]]
    if not result.others:
        return answers[0]
    count = len(documents)
    head = Text(f"{result.document} holds {count} documents.", es=f"{result.document} contiene {count} documentos.")
    return "\n\n".join([head[language], *answers, *more(count - len(answers), language)])


def one_document(document: Fields, asked: Sequence[Asked], language: Language) -> str:
    locale = Locale(language)
    lines = _asked(document, asked, locale) if asked else _all(document, locale)
    missed = [WANTED[name][language] for name in asked or EXPECTED if not value_of(document, name)]
    closing = [NOTES[note][language] for note in document.notes if note != "several_documents"]
    if missed:
        closing.append(NOT_FOUND[language].format(_either(missed, language)))
    if document.needs_ocr and document.sources:
        closing.append(BY_OCR[language])
    return "\n".join([*lines, " ".join(closing)]).strip()


def value_of(document: Fields, name: Asked) -> object:
    """What answers a question about this field."""
    if name == "amount_due" and document.payable_micros is not None:
        return document.amount_due or document.total
    if name == "number" or (name == "order_number" and document.type == "purchase_order"):
        return full_number(document)
    return getattr(document, name)


def listing(result: Listing, language: Language) -> str:
    if not result.count:
        return Text("There are no documents.", es="No hay documentos.")[language]
    count = Locale(language).count(result.count, DOCUMENT.one, DOCUMENT.many)
    head = Text(f"There {'is' if result.count == 1 else 'are'} {count}:", es=f"Hay {count}:")
    lines = [f"- {file.id if file.id.startswith('/') else file.name}" for file in result.documents[:MAX_NAMED]]
    return "\n".join([head[language], *lines, *more(result.count - len(lines), language)])


def excerpt(result: Excerpt, language: Language) -> str:
    return f"{_place(result, language)}:\n{result.text}{'…' if result.truncated else ''}"


def page_image(result: PageImage, language: Language) -> str:
    return f"{_place(result, language)}: {result.image.name}."


def more(count: int, language: Language) -> list[str]:
    return [MORE[language].format(Locale(language).number(count))] if count > 0 else []


def _all(document: Fields, locale: Locale) -> list[str]:
    names = [name for name in LABELS if name != "currency" and getattr(document, name) is not None]
    lines = [_labelled(document, name, str(getattr(document, name)), locale) for name in names]
    return [_verdict(document, _file(document), locale.language) + (":" if lines else "."), *lines]


def _asked(document: Fields, asked: Sequence[Asked], locale: Locale) -> list[str]:
    language, names = locale.language, [name for name in asked if name != "lines" and value_of(document, name)]
    if "total" in names and "amount_due" not in names and document.amount_due:
        names.append("amount_due")
    title = _title(document, language, numbered="number" not in names)
    if len(names) == 1 and "lines" not in asked:
        name = names[0]
        own = OWN_LABELS.get((document.type, name))
        what = f"{own[language]}:" if own else Text("{} is", es="{} es")[language].format(WANTED[name][language])
        value = _shown(document, name, str(value_of(document, name)), locale)
        return [f"{title}: {what[0].lower()}{what[1:]} {value.removesuffix('.')}."]
    lines = [_labelled(document, name, str(value_of(document, name)), locale) for name in names]
    if "lines" in asked:
        lines += [_item(line, document.currency, locale) for line in document.lines[:MAX_LINES]]
        lines += more(len(document.lines) - MAX_LINES, language)
    return [title + (":" if lines else "."), *lines]


def _title(document: Fields, language: Language, *, numbered: bool) -> str:
    number = full_number(document) if numbered else None
    named = " ".join(filter(None, [KINDS[document.type].one[language].capitalize(), number]))
    return f"{named} ({_file(document)})"


def _file(document: Fields) -> str:
    return f"{document.document}, {document.attachment}" if document.attachment else document.document


def _labelled(document: Fields, name: FieldName, value: str, locale: Locale) -> str:
    return f"- {label(document.type, name)[locale.language]}: {_shown(document, name, value, locale)}"


def _shown(document: Fields, name: FieldName, value: str, locale: Locale) -> str:
    shown = locale.money(Decimal(value), document.currency) if name in AMOUNTS else value
    source = document.sources.get(name)
    if source and source.page and (document.pages or 0) > 1:
        return f"{shown} ({Text('page', es='página')[locale.language]} {source.page})"
    return shown


def _item(line: Line, currency: str | None, locale: Locale) -> str:
    factors = [
        line.quantity and locale.number(Decimal(line.quantity)),
        line.unit_price and locale.money(Decimal(line.unit_price)),
    ]
    sides = [" × ".join(filter(None, factors)), line.amount and locale.money(Decimal(line.amount), currency)]
    equals = " = " if all(factors) else ", "
    return f"- {line.description or line.code or '?'}: {equals.join(filter(None, sides))}".removesuffix(": ")


def _verdict(result: Classification, name: str, language: Language) -> str:
    verb = Text("is", es="es") if result.confidence >= SURE else Text("seems to be", es="parece")
    return f"{name} {verb[language]} {KINDS[result.type].indefinite[language]}"


def _place(result: Excerpt | PageImage, language: Language) -> str:
    return Text("{}, page {} of {}", es="{}, página {} de {}")[language].format(
        result.document, result.page, result.pages
    )


def _either(items: Sequence[str], language: Language) -> str:
    nor = Text("or", es="ni")[language]
    return f"{', '.join(items[:-1])} {nor} {items[-1]}" if len(items) > 1 else items[0]
