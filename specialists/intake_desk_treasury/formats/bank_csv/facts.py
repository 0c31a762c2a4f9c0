"""What the rows around the movements state: the account, its currency and its balances."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from intake_desk_treasury.formats.bank_csv import amounts, dates, vocabulary
from intake_desk_treasury.formats.bank_csv.table import Row
from intake_desk_treasury.formats.bank_csv.vocabulary import Label
from intake_desk_treasury.formats.statement import DecimalMark
from intake_desk_treasury.spelling import is_iban

BALANCES = (Label.OPENING, Label.CLOSING, Label.BALANCE)
_IBAN = re.compile(r"\b[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[0-9]{1,3})?\b")
_DATE = re.compile(r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")


@dataclass
class Facts:
    mark: DecimalMark | None
    account: str | None = None
    account_name: str | None = None
    """Such as "Savings". It stands in where no number is given."""
    holder: str | None = None
    currency: str | None = None
    balances: dict[Label, list[tuple[Decimal, dates.Readings | None]]] = field(default_factory=dict)

    def read(self, row: Row) -> None:
        """A label's value follows it, after a colon or in a later cell."""
        cells = [part.strip() for cell in row.cells for part in re.split(r":(?![0-9]{2}\b(?![.,]))", cell, maxsplit=1)]
        cells = [cell for cell in cells if cell]
        for index, cell in enumerate(cells):
            label, following = vocabulary.label(cell), cells[index + 1 :]
            if label in BALANCES:
                self.state(label, row, following)
            elif label is Label.ACCOUNT and following:
                self.account = self.account or account_number(following[0])
                if len(cells) == 2 and not vocabulary.column(following[0]) and not vocabulary.label(following[0]):
                    self.account_name = self.account_name or following[0]
            elif label is Label.HOLDER and following:
                self.holder = self.holder or following[0]
            elif label is Label.CURRENCY and following:
                self.currency = self.currency or amounts.currency_in(following[0])
        found = (iban for cell in cells for iban in _IBAN.findall(cell) if is_iban(iban))
        self.account = self.account or account_number(next(found, ""))

    def state(self, label: Label, row: Row, cells: Sequence[str]) -> None:
        """Takes the first amount in the cells as that balance."""
        for index, cell in enumerate(cells):
            if vocabulary.label(cell):
                return
            if (found := amounts.written(cell)) and (value := amounts.value(cell, row.line, self.mark)) is not None:
                following = "".join(cells[index + 1 : index + 2])
                day = next(filter(None, map(dates.readings, dates_in(row))), None)
                overdrawn = following.upper() in ("S", "D", "DR", "-", "SOLL", "DEBIT")
                self.balances.setdefault(label, []).append((-abs(value) if overdrawn else value, day))
                self.currency = self.currency or found.currency or amounts.currency_in(following[:4])
                return


def dates_in(row: Row) -> list[str]:
    return [found for cell in row.cells for found in _DATE.findall(cell)]


def account_number(cell: str) -> str | None:
    if iban := _IBAN.search(cell):
        return iban[0].replace(" ", "")
    number = cell.partition(" / ")[0].strip()
    return number if re.search("[0-9]{3}", number) else None
