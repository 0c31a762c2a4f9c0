"""What people ask of a document that no field holds. The lines that speak of it are quoted, not interpreted."""

import re
from collections.abc import Mapping
from itertools import pairwise

from intake_desk_documents.document import Document
from intake_desk_documents.fields.entries import TAX
from intake_desk_documents.fields.names import is_address
from intake_desk_documents.layout import fold, words
from intake_desk_documents.results import Topic

MAX_SEARCHED = 5_000
MAX_LINE = 300

SPOKEN_OF: Mapping[Topic, re.Pattern[str]] = {
    "phone": words(r"(?:tele)?phone|tel[ef]?|tlf|tfno|telefono?|mobile|movil|celular"),
    "contact_email": re.compile(r"\w@[\w-]+\.\w"),
    "address": words("(?:postal)?address|direccion|domicilio"),
    "delivery": words("deliver[a-z]*|shipped|ship date|entrega|albaran|livraison|liefer[a-z]*"),
    "discount": words("discounts?|rebate|descuentos?|dto|remise|rabatt|skonto|sconto"),
    "shipping": words("shipping|freight|postage|carriage|portes|envio|transporte|flete|versand[a-z]*"),
    "payment_method": words(
        "payment (?:method|means[a-z]*)|paid (?:by|with)|(?:forma|metodo|medio) de pago|bank transfer|transferencia",
        "direct debit|domiciliacion|cash|efectivo|visa|master card|tarjeta",
    ),
    "period": words("[a-z]*period[eo]?|leistungszeitraum"),
    "tax_rate": re.compile(rf"\b{TAX}(?![a-z]).*%|%.*\b{TAX}(?![a-z])|percent: |aliquotaiva|taxrate|tasaocuota"),
    "bank_code": words("bic|swift|sort code|routing|bsb"),
}


def lines_on(topic: Topic, document: Document) -> list[str]:
    lines = [line[:MAX_LINE] for page in document.texts for line in page.splitlines()][:MAX_SEARCHED]
    found = []
    for line, following in pairwise([*lines, ""]):
        if SPOKEN_OF[topic].search(fold(line)) or (topic == "address" and is_address(line)):
            # A heading has its value on the next line.
            found += [line] if re.search(r"[\d@]|: \S", line) or not following else [line, following]
    return list(dict.fromkeys(found))
