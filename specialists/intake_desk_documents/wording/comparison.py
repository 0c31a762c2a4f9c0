"""An invoice against its order, and a document's figures against one another."""

from collections.abc import Mapping

from intake_desk import Language, Locale, Text
from intake_desk_documents.results import Checked, Equation, Figures, Match, Matches
from intake_desk_documents.wording.document import BY_OCR, more

MAX_LISTED = 30
MAX_TERMS = 8

_COMPARED = Text("{billed} billed, {ordered} ordered.", es="{billed} en la factura, {ordered} en el pedido.")


def _compared(english: str, es: str) -> Text:
    return Text(f"{english}: {_COMPARED.en}", es=f"{es}: {_COMPARED.es}")


DIFFERENCES: Mapping[str, Text] = {
    "supplier": Text(
        "It is from {billed}, and the order went to {ordered}.", es="Es de {billed}, y el pedido se hizo a {ordered}."
    ),
    "reference": Text("It names order {billed}, not {ordered}.", es="Cita el pedido {billed}, no el {ordered}."),
    "currency": _compared("Currency", "Moneda"),
    **dict.fromkeys(("more", "fewer"), _compared("{item}, quantity", "{item}, cantidad")),
    **dict.fromkeys(("price_over", "price_under"), _compared("{item}, unit price", "{item}, precio unitario")),
    **dict.fromkeys(("line_over", "line_under"), _compared("{item}", "{item}")),
    "not_ordered": Text("{item} ({amount}) is not in the order.", es="{item} ({amount}) no está en el pedido."),
    "not_billed": Text(
        "{item} ({amount}) is ordered and not billed.", es="{item} ({amount}) se pidió y no se factura."
    ),
    "amount_over": _compared("{gap} more ({what})", "{gap} de más ({what})"),
    "amount_under": _compared("{gap} less ({what})", "{gap} de menos ({what})"),
    "order_exceeded": _compared("Together with {others}", "Junto con {others}"),
}
AGREEMENTS: Mapping[str, Text] = {
    "supplier": Text("the supplier", es="el proveedor"),
    "reference": Text("the order number", es="el número de pedido"),
    "lines": Text("every line", es="todas las líneas"),
    "amount": Text("the amount ({what} {billed})", es="el importe ({what} {billed})"),
}
VERDICTS: Mapping[str, Text] = {
    "match": Text("Invoice {} matches order {}.", es="La factura {} cuadra con el pedido {}."),
    "partly_billed": Text(
        "Invoice {} bills only part of order {}:", es="La factura {} cubre solo parte del pedido {}:"
    ),
    "differs": Text("Invoice {} does not match order {}:", es="La factura {} no cuadra con el pedido {}:"),
    "unknown": Text(
        "I could not read enough figures to compare invoice {} with order {}.",
        es="No pude leer cifras suficientes para comparar la factura {} con el pedido {}.",
    ),
}
NOTHING_TO_COMPARE = Text(
    "I found no invoice or purchase order to compare. Attach both, or give their numbers.",
    es="No encontré ninguna factura ni pedido que comparar. Adjunta ambos o dime sus números.",
)
NAMES_NO_ORDER = Text("Invoice {name} names no order.", es="La factura {name} no cita ningún pedido.")
ORDER_NOT_FOUND = Text(
    "Invoice {name} names order {order}, which is not attached or in the inbox.",
    es="La factura {name} cita el pedido {order}, que no está adjunto ni en la bandeja.",
)
NOT_INVOICED = Text("I found no invoice for order {name}.", es="No encontré ninguna factura del pedido {name}.")

STEPS: Mapping[str, Text] = {
    "line": Text("Line", es="Línea"),
    "lines": Text("Lines", es="Líneas"),
    "tax": Text("Tax", es="Impuesto"),
    "total": Text("Total", es="Total"),
    "amount_due": Text("Left to pay", es="Pendiente de pago"),
}
ADDS_UP: Mapping[bool | None, Text] = {
    True: Text("The figures of {} add up.", es="Las cifras de {} cuadran."),
    False: Text("The figures of {} do not add up.", es="Las cifras de {} no cuadran."),
    None: Text(
        "I could not read enough figures in {} to check them.", es="No leí en {} cifras suficientes que comprobar."
    ),
}


def matches(result: Matches, language: Language) -> str:
    faults_first = sorted(result.matches, key=lambda each: each.verdict == "match")
    parts = [*(_match(each, Locale(language)) for each in faults_first), *result.unmatched]
    return "\n".join([*parts[:MAX_LISTED], *more(len(parts) - MAX_LISTED, language)])


def checked(result: Checked, language: Language) -> str:
    faults_first = sorted(result.documents, key=lambda each: each.adds_up is not False)
    parts = [_figures(each, Locale(language), brief=len(faults_first) > 1) for each in faults_first[:MAX_LISTED]]
    return "\n".join([*parts, *more(len(faults_first) - len(parts), language)])


def _match(match: Match, locale: Locale) -> str:
    language = locale.language
    head = VERDICTS[match.verdict][language].format(match.invoice, match.order)
    differences = [f"- {each.message}" for each in match.differences[:MAX_LISTED]]
    lines = [head, *differences, *more(len(match.differences) - len(differences), language)]
    if match.agreements:
        lines.append(Text("They agree on {}.", es="Coinciden en {}.")[language].format(locale.listed(match.agreements)))
    return ("\n" if differences else " ").join(lines)


def _figures(figures: Figures, locale: Locale, *, brief: bool) -> str:
    name = f"{figures.number} ({figures.document})" if figures.number else figures.document
    shown = sorted((each for each in figures.equations if not (brief and each.holds)), key=lambda each: each.holds)
    lines = [f"- {_equation(each, figures.currency, locale)}" for each in shown[:MAX_LISTED]]
    lines += more(len(shown) - len(lines), locale.language)
    if figures.needs_ocr and figures.adds_up is False:
        lines.append(BY_OCR[locale.language])
    return "\n".join([ADDS_UP[figures.adds_up][locale.language].format(name), *lines])


def _equation(equation: Equation, currency: str | None, locale: Locale) -> str:
    first, *rest = equation.terms
    if equation.of == "line":
        terms = f"{locale.number(first)} × {locale.money(rest[0])} = "
    elif equation.of == "tax":
        terms = f"{locale.money(first)} × {locale.number(rest[0].normalize())} % = "
    elif 0 < len(rest) < MAX_TERMS:
        signed = (f"{'−' if each < 0 else '+'} {locale.money(abs(each))}" for each in rest)
        terms = f"{locale.money(first)} {' '.join(signed)} = "
    else:
        terms = ""
    said = f"{equation.line or STEPS[equation.of][locale.language]}: {terms}{locale.money(equation.computed, currency)}"
    if equation.holds:
        return said
    stated, gap = locale.money(equation.stated, currency), locale.money(abs(equation.stated - equation.computed))
    return Text(f"{said}, but it says {stated} ({gap} off)", es=f"{said}, pero dice {stated} ({gap} de diferencia)")[
        locale.language
    ]
