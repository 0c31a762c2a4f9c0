"""Finding a label, and the places where its value may stand."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from intake_desk_documents.layout import Cell, words

ITEM_COLUMNS = words(
    "qty|quantity|description|unit price|price|rate|cantidad|cant|descripcion|concepto|precio|quantite|qte|designation",
    "prix|menge|bezeichnung|beschreibung|einzelpreis|preis|aantal|omschrijving|prijs|quantita|descrizione|prezzo",
    "quantidade|descricao|preco|item|articulo|details|particulars|hours",
)


@dataclass(frozen=True)
class Place:
    """A cell's text from some character on."""

    cell: Cell
    start: int = 0

    @property
    def text(self) -> str:
        return self.cell.text[self.start :]

    @property
    def folded(self) -> str:
        return self.cell.folded[self.start :]


@dataclass(frozen=True)
class Label:
    cell: Cell
    start: int
    end: int

    @property
    def wording(self) -> str:
        return self.cell.folded[self.start : self.end]

    @property
    def lead(self) -> str:
        """The words before it in its cell that may qualify it: those since the last figure or separator."""
        return " ".join(re.findall(r"[a-z][a-z.']*", re.split(r"[\d:|;•·/]|\s-\s", self.cell.folded[: self.start])[-1]))

    @property
    def rest(self) -> Place:
        return Place(self.cell, self.end)

    @property
    def ends_cell(self) -> bool:
        """Nothing follows but punctuation, an aside in brackets or a translation, so its value is in another cell."""
        return not re.search(r"[a-z0-9]", re.sub(r"\([^)]*\)|/[a-z .°']+:?$", "", self.rest.folded))

    def beside(self) -> list[Cell]:
        """The cells to its right, with one that sits a little higher or lower and has no label of its own."""
        cell = self.cell
        if cells := [each for each in cell.after() if re.search(r"[^\s:.#=*_-]", each.text)]:
            return cells
        near = [
            other
            for row in cell.page.rows[max(0, cell.row - 2) : cell.row + 3]
            for other in row
            if other.left >= cell.right
            and abs(other.middle - cell.middle) < 0.9 * max(cell.size, other.size)
            and not any(each.right > cell.left for each in other.before())
        ]
        return sorted(near, key=lambda other: abs(other.middle - cell.middle))[:1]

    def under(self, reach: float = 3.2) -> Place | None:
        """What stands below it. Where narrow columns have run into one cell, the part of that cell which does."""
        left, right = self.cell.span(self.start, len(self.cell.text) if self.ends_cell else self.end)
        if (cell := self.cell.below(reach, (left, right))) is None:
            return None
        shared = any(
            other is not self.cell and other.left < cell.right and cell.left < other.right
            for other in self.cell.page.rows[self.cell.row]
        )
        if shared or self.start or not self.ends_cell:
            for word in re.finditer(r"\S+", cell.text):
                if cell.span(*word.span())[1] > left:
                    return Place(cell, word.start())
        return Place(cell)

    def places(self) -> Iterator[Place]:
        """Where a value may begin, the likeliest first."""
        if not self.ends_cell:
            yield self.rest
            return
        yield from (Place(cell) for cell in self.beside()[:1])
        if under := self.under():
            yield under

    @property
    def heads_items(self) -> bool:
        """Whether it is the heading of a column in a table of items or movements."""
        row = self.cell.page.rows[self.cell.row]
        return any(ITEM_COLUMNS.search(cell.folded) and len(cell.text) < 40 for cell in row if cell is not self.cell)


def labels(cells: Iterable[Cell], pattern: re.Pattern[str]) -> Iterator[Label]:
    for cell in cells:
        for match in pattern.finditer(cell.folded):
            yield Label(cell, *match.span())
