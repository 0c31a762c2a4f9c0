"""The heading of a table of items: which column holds what."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from intake_desk_documents.fields.entries import EXCLUDING, INCLUDING, TAX
from intake_desk_documents.layout import Cell, words

Content = Literal["description", "quantity", "unit_price", "amount", "discount", "other"]

QUALIFIER = rf"(?: \(?(?:(?:{EXCLUDING}|{INCLUDING}) {TAX}|net|net[t]?o|brutt?o|ht|ttc)\)?)?"
# Where two fit the same words, the longer wins: "unit price" is no unit, nor "total price" a unit price.
HEADINGS: Mapping[Content, re.Pattern[str]] = {
    "description": words(
        "(?:item |product |service )?(?:description|desc|name|details?)|items?|products?|services?|particulars|activity"
        "|task",
        "descripcion|conceptos?|detalle|articulos?|productos?|servicios?|denominacion|designation|libelle|prestations?",
        "produits?|articles?|(?:artikel)?(?:bezeichnung|beschreibung)|leistung(?:en)?|artikel|omschrijving"
        "|beschrijving",
        "descrizione|prodotto|articolo|descricao|designacao|produto|artigo|goods|work|trabajo",
    ),
    "quantity": words(
        r"qty|quantity|hours|hrs|units|days|nights|pcs|shipped|cantidad|cant|ctd|uds?|unidades|unids|horas|dias",
        "quantite|qte|heures|menge|anzahl|anz|stunden|std|aantal|uren|quantita|q\\.?ta|ore|quantidade|qtde?|quant",
    ),
    "unit_price": words(
        r"(?:(?:unit|u[./]|net|list|hourly) (?:price|cost|rate)|price(?: each| per unit|/unit)?|[us][./] ?(?:price"
        r"|p)|rate|each"
        r"|(?:precio|valor|costo|coste|importe|prix|prezzo|preco|p\.?|v\.?|vr\.?) ?/? ?(?:unit[a-z]*|u|ud|unidad"
        r"|hora)\.?"
        r"|precio|pvp|tarifa|prix|tarif|(?:einzel|stuck|e-)preis|preis|stundensatz|(?:stuks?|eenheids)prijs"
        rf"|prijs(?: per stuk)?|tarief|prezzo|preco){QUALIFIER}"
    ),
    "amount": words(
        r"(?:(?:line |net |total |item )(?:total|amount|price|value|cost)|ext(?:ended|ension|\.)?(?: price| amount)?"
        r"|amount|amt"
        r"|sub-? total|total[e]?|value|cost|fees?|charges?|net|net[t]?o|(?:importe|precio|valor|prix|montant"
        r"|prezzo) total[e]?"
        r"|valor (?:de )?venta|importe|monto|valor|montant|gesamt(?:preis|betrag)?|g-preis|(?:netto)?betrag|summe"
        rf"|bedrag|totaal|importo|imponibile){QUALIFIER}"
    ),
    "discount": words(r"disc(?:ount)?|dto|dcto|descuento|bonif[a-z]*|rem(?:ise)?|rabatt|korting|sconto|desconto"),
    "other": words(
        rf"(?:importe |total )?{TAX}(?: rate| amount| code|-satz)?|(?:item|product|part|art(?:ikel)?)[ .-]{{0,2}}"
        r"(?:code|no|nr|number|nummer|id|#)|code|sku|ref(?:erenc[a-z]*)?|cod(?:igo|ice)?|clave|pos(?:ition)?|no|n°|nr",
        r"line|date|fecha|datum|data|unit|uom|u\.?m|unidad|unite|einheit|eenheid|hsn|sac|ordered",
    ),
}


@dataclass(frozen=True)
class Column:
    content: Content
    left: float
    right: float

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and left < self.right


def columns(row: Sequence[Cell]) -> list[Column] | None:
    """The columns that this row heads, if it heads a table of items."""
    if any(re.search(r"\d[.,]\d\d|\d{3}", cell.text) or len(cell.text) > 90 for cell in row):
        return None
    found = [column for cell in row for column in _headed(cell)]
    if len([column for column in found if column.content != "other"]) < 2:
        return None
    found = _with_second_line(found, row)
    contents = [column.content for column in found]
    if "amount" not in contents and "unit_price" in contents:
        # A lone "Price" at the end of the row is what the line costs.
        last = max(index for index, content in enumerate(contents) if content == "unit_price")
        found[last], contents[last] = replace(found[last], content="amount"), "amount"
    named = "description" in contents or {"quantity", "unit_price"} <= set(contents)
    return found if named and "amount" in contents else None


def _headed(cell: Cell) -> Iterator[Column]:
    """Narrow columns run into one cell, so a cell may head several."""
    matches = [(match, content) for content, pattern in HEADINGS.items() for match in pattern.finditer(cell.folded)]
    chosen: list[tuple[re.Match[str], Content]] = []
    for match, content in sorted(matches, key=lambda each: (each[0].start(), -each[0].end())):
        if not chosen or match.start() >= chosen[-1][0].end():
            chosen.append((match, content))
    letters = sum(map(str.isalpha, re.sub(r"\([^)]*\)|/.*", "", cell.folded)))
    if not chosen or (letters > 22 and 2 * sum(len(match[0]) for match, _ in chosen) < letters):
        yield Column("other", cell.left, cell.right)
    elif len({content for _, content in chosen}) == 1:
        yield Column(chosen[0][1], cell.left, cell.right)
    else:
        yield from (Column(content, *cell.span(*match.span())) for match, content in chosen)


def _with_second_line(found: Sequence[Column], row: Sequence[Cell]) -> list[Column]:
    """With the headings that are printed on two lines, and so stand a little above or below the rest."""
    first = row[0]
    near = [
        cell
        for other in first.page.rows[max(0, first.row - 1) : first.row + 2]
        if other is not row and not any(re.search(r"\d", cell.text) for cell in other)
        for cell in other
        if abs(cell.middle - first.middle) < 1.1 * first.size
    ]
    every = list(found)
    for column in (column for cell in near for column in _headed(cell)):
        if not any(column.overlaps(each.left, each.right) for each in every):
            every.append(column)
    return sorted(every, key=lambda column: column.left)
