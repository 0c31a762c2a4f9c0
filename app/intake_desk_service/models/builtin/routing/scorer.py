"""How likely it is that some words are for each specialist and tool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from intake_desk_service.domain.profile import Profile
from intake_desk_service.models.builtin.learning.classifier import Classifier
from intake_desk_service.models.builtin.learning.features import terms_of
from intake_desk_service.models.builtin.learning.keywords import Keywords
from intake_desk_service.models.builtin.learning.lessons import FILLER, OUTSIDE, Label, labels_of
from intake_desk_service.models.builtin.reading.orders import Orders
from intake_desk_service.models.builtin.reading.tools import KnownTool, tools_of
from intake_desk_service.models.builtin.text.tokens import Token
from intake_desk_service.models.builtin.values.amounts import amounts_in

LOCAL_KINDS = ("python", "mcp")
LIKELY = 0.4
"""The probability from which words go to a specialist. Less does, if they are hardly out of scope."""
PLAIN_ORDER = 40
"""How much a plain order multiplies the odds of a tool that moves an amount."""


@dataclass(frozen=True, eq=False)
class Clause:
    tokens: Sequence[Token]
    odds: Mapping[Label, float]
    specialist: str
    """The likeliest one, or `OUTSIDE` or `FILLER`."""
    confidence: float
    pasted: bool = False
    """It is a record for its likeliest tool, whatever its words sound like."""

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


class Scorer:
    def __init__(self, roster: Sequence[Profile], classifier: Classifier) -> None:
        self._labels = labels_of(roster)
        self.classifier = classifier
        self._keywords = Keywords(roster)
        tools = {Label(tool.specialist, tool.name): tool for profile in roster for tool in tools_of(profile)}
        self._local = {each.name for each in roster if each.kind in LOCAL_KINDS and each.tools}
        self._tools = {label: tool for label, tool in tools.items() if label.specialist in self._local}
        self.local_tools = list(self._tools.values())
        """Those whose arguments this desk fills."""
        self.orders = {label: tool.orders for label, tool in tools.items() if tool.orders}
        """Of each tool that writes."""

    def reads_for(self, specialist: str) -> bool:
        """False for a specialist that reads the words itself."""
        return specialist in self._local

    def tool(self, specialist: str, name: str | None) -> KnownTool | None:
        return self._tools.get(Label(specialist, name))

    def likeliest(self, clause: Clause) -> KnownTool | None:
        return self.tool(clause.specialist, next((tool for tool, _ in clause.tools(clause.specialist)), None))

    def is_order_verb(self, token: Token) -> bool:
        return any(each.is_own_verb(token) and each.is_verb(token.plain) for each in self.orders.values())

    def __call__(self, tokens: Sequence[Token]) -> Clause:
        odds = dict(zip(self._labels, self.classifier.probabilities(terms_of(tokens)).tolist(), strict=True))
        odds = self._keywords.adjust(odds, tokens)
        for label, orders in self.orders.items():
            if orders.moves_an_amount and _is_plainly_ordered(orders, tokens):
                odds[label] *= PLAIN_ORDER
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
        unclaimed = totals[OUTSIDE] + totals[FILLER]
        if specialist not in (OUTSIDE, FILLER) and totals[specialist] < min(LIKELY, 2.5 * unclaimed):
            specialist = max((OUTSIDE, FILLER), key=totals.__getitem__)
        return Clause(tokens, odds, specialist, totals[specialist])

    def writing(self, clause: Clause) -> float:
        """The probability that the clause is about a tool that writes, if it is for its likeliest specialist."""
        return sum(p for tool, p in clause.tools(clause.specialist) if Label(clause.specialist, tool) in self.orders)

    def orders_for(self, clause: Clause) -> Orders | None:
        """Those of its likeliest tool if that one writes, or else of a close second that its words order."""
        ranked = [
            (self.orders.get(Label(clause.specialist, tool)), p) for tool, p in clause.tools(clause.specialist)[:2]
        ]
        if ranked and ranked[0][0]:
            return ranked[0][0]
        return next((each for each, p in ranked if each and p > 0.15 and each.order_in(clause.tokens)), None)

    def is_order(self, clause: Clause) -> bool:
        orders = self.orders_for(clause)
        return orders is not None and orders.order_in(clause.tokens) is not None

    def has_order_verb(self, tokens: Sequence[Token]) -> bool:
        return any(orders.order_in(tokens) for orders in self.orders.values())


def _is_plainly_ordered(orders: Orders, tokens: Sequence[Token]) -> bool:
    """By its own verb, or by another with an amount and a name."""
    order = orders.order_in(tokens)
    if order is None or orders.is_own_verb(tokens[order[-1]]):
        return order is not None
    return any(token.kind == "id" for token in tokens) and any(each.has_unit for each in amounts_in(tokens, "en"))
