"""How likely it is that some words are for each specialist and tool."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from intake_desk import Risk
from intake_desk_service.domain.profile import Profile
from intake_desk_service.models.builtin.amounts import amounts_in
from intake_desk_service.models.builtin.classifier import Classifier
from intake_desk_service.models.builtin.curriculum import FILLER, OUTSIDE, Label, labels_of
from intake_desk_service.models.builtin.features import terms_of
from intake_desk_service.models.builtin.keywords import Keywords
from intake_desk_service.models.builtin.orders import Orders
from intake_desk_service.models.builtin.text import Token

LIKELY = 0.4
"""The probability from which words go to a specialist."""
ORDER_WITH_AMOUNT = 40
"""How much an order's verb with an amount of money multiplies the odds of the tool that takes both."""


@dataclass(frozen=True, eq=False)
class Clause:
    tokens: Sequence[Token]
    odds: Mapping[Label, float]
    specialist: str
    """The likeliest one, or `OUTSIDE` or `FILLER`."""
    confidence: float

    @property
    def in_scope(self) -> bool:
        return self.specialist not in (OUTSIDE, FILLER)

    def odds_of(self, specialist: str) -> float:
        return sum(probability for label, probability in self.odds.items() if label.specialist == specialist)

    def tools(self, specialist: str) -> list[tuple[str, float]]:
        """That specialist's tools, the likeliest first, with probabilities that add up to one."""
        own = {label.tool: p for label, p in self.odds.items() if label.specialist == specialist and label.tool}
        total = sum(own.values()) or 1.0
        return sorted(((tool, p / total) for tool, p in own.items()), key=lambda pair: -pair[1])


class Judge:
    def __init__(self, roster: Sequence[Profile], classifier: Classifier) -> None:
        self._labels = labels_of(roster)
        self._classifier = classifier
        self._keywords = Keywords(roster)
        self.vocabulary: Container[str] = classifier
        self.orders = {
            Label(profile.name, tool.name): Orders(tool)
            for profile in roster
            for tool in profile.tools
            if tool.risk > Risk.READ
        }
        """Of each tool that writes."""

    def __call__(self, tokens: Sequence[Token]) -> Clause:
        odds = dict(zip(self._labels, self._classifier.probabilities(terms_of(tokens)).tolist(), strict=True))
        odds = self._keywords.adjust(odds, tokens)
        if any(token.kind == "id" for token in tokens) and any(each.has_unit for each in amounts_in(tokens, "en")):
            for label, orders in self.orders.items():
                if orders.takes_money and orders.verb_within(tokens):
                    odds[label] *= ORDER_WITH_AMOUNT
        total = sum(odds.values())
        odds = {label: value / total for label, value in odds.items()}
        totals: dict[str, float] = dict.fromkeys((label.specialist for label in odds), 0.0)
        for label, probability in odds.items():
            totals[label.specialist] += probability
        specialist = max(totals, key=totals.__getitem__)
        if specialist == FILLER and totals[FILLER] < 0.6:
            # Courtesy competes with no topic.
            rest = {name: odds / (1 - totals[FILLER] / 2) for name, odds in totals.items() if name != FILLER}
            likeliest = max(rest, key=rest.__getitem__)
            if rest[likeliest] >= LIKELY:
                specialist, totals = likeliest, totals | rest
        if specialist not in (OUTSIDE, FILLER) and totals[specialist] < LIKELY:
            specialist = max((OUTSIDE, FILLER), key=totals.__getitem__)
        return Clause(tokens, odds, specialist, totals[specialist])

    def writing(self, clause: Clause) -> float:
        """The probability that the clause is about a tool that writes, if it is for its likeliest specialist."""
        return sum(p for tool, p in clause.tools(clause.specialist) if Label(clause.specialist, tool) in self.orders)

    def orders_for(self, clause: Clause) -> Orders | None:
        """Those of its likeliest tool, if that one writes."""
        return self.orders.get(
            Label(clause.specialist, next((tool for tool, _ in clause.tools(clause.specialist)), None))
        )

    def is_order(self, clause: Clause) -> bool:
        orders = self.orders_for(clause)
        return orders is not None and orders.verb_within(clause.tokens) is not None

    def has_order_verb(self, tokens: Sequence[Token]) -> bool:
        return any(orders.verb_within(tokens) for orders in self.orders.values())
