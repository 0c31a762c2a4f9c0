"""Results in words, for the built-in model. Each pair of strings is English, then Spanish."""

from collections.abc import Mapping, Sequence

from intake_desk import Language
from intake_desk_documents.results import Classification, Excerpt, FieldName, Fields, Form, Kind, Listing, Note

Pair = tuple[str, str]

SURE = 0.75
MAX_NAMED = 20

KINDS: Mapping[Kind, Pair] = {
    "invoice": ("an invoice", "una factura"),
    "credit_note": ("a credit note", "una nota de crédito"),
    "receipt": ("a receipt", "un recibo"),
    "payslip": ("a payslip", "una nómina (boleta de pago)"),
    "bank_statement": ("a bank statement", "un extracto bancario"),
    "purchase_order": ("a purchase order", "una orden de compra"),
    "contract": ("a contract", "un contrato"),
    "other": ("a document of no type that I know", "un documento de un tipo que no conozco"),
}
FORMS: Mapping[Form, Pair] = {
    "native_pdf": ("a PDF of {pages} with native text", "un PDF de {pages} con texto nativo"),
    "scanned_pdf": ("a scanned PDF of {pages}", "un PDF escaneado de {pages}"),
    "hybrid_pdf": (
        "a PDF of {pages} with its data attached as XML",
        "un PDF de {pages} con sus datos en un XML adjunto",
    ),
    "image": ("an image of {pages}", "una imagen de {pages}"),
    "text": ("plain text", "texto plano"),
    "ubl_xml": ("UBL XML", "un XML UBL"),
    "cii_xml": ("CII XML", "un XML CII"),
    "facturae_xml": ("Facturae XML", "un XML Facturae"),
    "cfdi_xml": ("CFDI XML", "un XML CFDI"),
    "fatturapa_xml": ("FatturaPA XML", "un XML FatturaPA"),
    "other_xml": ("XML that is not an e-invoice", "un XML que no es una factura electrónica"),
}
NOTES: Mapping[Note, Pair] = {
    "pages_skipped": (
        "It is a long scan: I read only its first pages and its last.",
        "Es un escaneo largo: solo leí las primeras páginas y la última.",
    ),
    "no_text": ("I found no legible text in it.", "No encontré texto legible."),
    "attachment_unreadable": (
        "Its XML attachment is damaged, so I read the pages instead.",
        "Su XML adjunto está dañado, así que leí las páginas.",
    ),
    "attachment_differs": (
        "Careful: its pages show another total or IBAN than its XML attachment, which is what I read.",
        "Atención: sus páginas muestran un total o un IBAN distinto del de su XML adjunto, que es el que leí.",
    ),
    "ambiguous_date": (
        "Its date can be read day first or month first, and nothing in it says which.",
        "Su fecha puede leerse con el día o el mes primero, y nada en el documento lo aclara.",
    ),
    "ambiguous_total": (
        "Its total can be read in more than one way.",
        "Su total puede leerse de más de una manera.",
    ),
    "several_documents": (
        "The file holds several documents; this is the first.",
        "El archivo contiene varios documentos; este es el primero.",
    ),
    "pro_forma": ("It is a pro forma, not an invoice.", "Es una proforma, no una factura."),
    "does_not_add_up": ("Careful: its own figures do not add up.", "Atención: sus propias cifras no cuadran."),
    "negative_credit_note": (
        "Careful: it is a credit note with a negative total, which may reverse a credit. Ask the issuer.",
        "Atención: es una nota de crédito con total negativo, que puede anular un abono. Consulta al emisor.",
    ),
    "invalid_iban": (
        "It gives an IBAN whose check digits are wrong, which I left out.",
        "Trae un IBAN con dígitos de control incorrectos, que omití.",
    ),
}
LABELS: Mapping[FieldName, Pair] = {
    "issuer": ("Issuer", "Emisor"),
    "tax_id": ("Tax id", "Identificación fiscal"),
    "series": ("Series", "Serie"),
    "number": ("Number", "Número"),
    "date": ("Date", "Fecha"),
    "total": ("Total", "Total"),
    "amount_due": ("Left to pay", "Pendiente de pago"),
    "iban": ("IBAN", "IBAN"),
}
OWN_LABELS: Mapping[tuple[Kind, FieldName], Pair] = {
    ("payslip", "total"): ("Net pay", "Neto a pagar"),
    ("payslip", "issuer"): ("Employer", "Empleador"),
    ("bank_statement", "total"): ("Closing balance", "Saldo final"),
    ("bank_statement", "issuer"): ("Bank", "Banco"),
    ("purchase_order", "issuer"): ("Placed by", "Comprador"),
    ("contract", "date"): ("Effective date", "Fecha de efecto"),
}
MISSED: Mapping[FieldName, Pair] = {
    "number": ("the number", "el número"),
    "date": ("the date", "la fecha"),
    "total": ("the total", "el total"),
    "currency": ("the currency", "la moneda"),
    "issuer": ("the issuer", "el emisor"),
    "tax_id": ("a tax id", "la identificación fiscal"),
    "iban": ("an IBAN", "el IBAN"),
}


def classification(result: Classification, language: Language) -> str:
    es = language == "es"
    pages = ("one page", "una página") if result.pages == 1 else (f"{result.pages} pages", f"{result.pages} páginas")
    form = FORMS[result.form][es].format(pages=pages[es])
    if result.needs_ocr:
        ocr = ("so I read it with OCR", "así que hizo falta OCR")
    else:
        ocr = ("so no OCR is needed", "así que no necesita OCR")
    sentences = [f"{_verdict(result, es)}.", f"{('It is', 'Es')[es]} {form}, {ocr[es]}."]
    return " ".join(sentences + [NOTES[note][es] for note in result.notes])


def fields(result: Fields, language: Language) -> str:
    es = language == "es"
    lines = [
        f"- {OWN_LABELS.get((result.type, name), label)[es]}: {_value(result, name, language)}"
        for name, label in LABELS.items()
        if getattr(result, name) is not None
    ]
    closing = [NOTES[note][es] for note in result.notes]
    if missed := [words[es] for name, words in MISSED.items() if getattr(result, name) is None]:
        opening = ("I did not find, or could not be sure of,", "No encontré con seguridad")[es]
        closing.append(f"{opening} {_either(missed, es)}.")
    if result.needs_ocr and lines:
        closing.append(
            (
                "I read it with OCR: check the figures before paying.",
                "Lo leí con OCR: revisa las cifras antes de pagar.",
            )[es]
        )
    return "\n".join([_verdict(result, es) + (":" if lines else "."), *lines, " ".join(closing)]).strip()


def listing(result: Listing, language: Language) -> str:
    es = language == "es"
    if not result.count:
        return (
            "There are no documents: nothing is uploaded or in the inbox.",
            "No hay documentos subidos ni en la bandeja.",
        )[es]
    count = result.count
    head = (
        ("There is one document:", "Hay un documento:")
        if count == 1
        else (f"There are {count} documents:", f"Hay {count} documentos:")
    )
    lines = [f"- {file.id if file.id.startswith('/') else file.name}" for file in result.documents[:MAX_NAMED]]
    if count > len(lines):
        lines.append(("…and more.", "…y más.")[es])
    return "\n".join([head[es], *lines])


def excerpt(result: Excerpt, language: Language) -> str:
    place = f"página {result.page} de" if language == "es" else f"page {result.page} of"
    return f"{result.document}, {place} {result.pages}:\n{result.text}{'…' if result.truncated else ''}"


def _verdict(result: Classification, es: bool) -> str:
    verb = ("is", "es") if result.confidence >= SURE else ("seems to be", "parece")
    return f"{result.document} {verb[es]} {KINDS[result.type][es]}"


def _value(result: Fields, name: FieldName, language: Language) -> str:
    value = str(getattr(result, name))
    if name in ("total", "amount_due"):
        whole, point, fraction = value.partition(".")
        value = f"{'-' if whole.startswith('-') else ''}{abs(int(whole)):,}{point}{fraction}"
        if language == "es":
            value = value.translate(str.maketrans(",.", ".,"))
        value = f"{value} {result.currency or ''}".strip()
    source = result.sources.get(name)
    if source and source.page and (result.pages or 0) > 1:
        value += f" ({'página' if language == 'es' else 'page'} {source.page})"
    return value


def _either(items: Sequence[str], es: bool) -> str:
    return f"{', '.join(items[:-1])} {('or', 'ni')[es]} {items[-1]}" if len(items) > 1 else items[0]
