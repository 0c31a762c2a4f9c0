"""Routing in a real supervisor's place, when the request only reads, stands by itself and leaves no doubt."""

from intake_desk import Risk
from intake_desk_service.models.builtin.planning.lines import Lines
from intake_desk_service.models.builtin.planning.requests import divide, text_of
from intake_desk_service.models.builtin.planning.threads import leans_on_earlier
from intake_desk_service.models.builtin.routing.router import Router
from intake_desk_service.models.builtin.text.tokens import tokenize
from intake_desk_service.models.protocol import Situation

SURE = 0.9


def sure_route(situation: Situation, router: Router) -> list[tuple[str, str]] | None:
    """Each specialist with its question."""
    lines, scorer = Lines.parse(situation.question), router.scorer
    text, tokens = lines.text, tokenize(lines.text)
    if lines.replies or lines.earlier:
        return None
    if situation.thread:
        # A question that names nothing may mean what was named before.
        names_nothing = all(token.kind in ("word", "sign") for token in tokens)
        if situation.thread[-1].outcome == "needs_input" or leans_on_earlier(tokens) or names_nothing:
            return None
    division = divide(text, router)
    clauses, profiles = division.clauses, {each.name: each for each in situation.roster if each.health == "up"}
    if not clauses or any(each.specialist not in profiles or each.confidence < SURE for each in clauses):
        return None
    for clause in clauses:
        profile = profiles[clause.specialist]
        if scorer.writing(clause) > 0.1 or (not profile.tools and profile.risk > Risk.READ):
            return None
    if router.passes_over(text, clauses) or any(leans_on_earlier(each.tokens[2:]) for each in clauses[1:]):
        return None
    names = list(dict.fromkeys(each.specialist for each in clauses))
    if len(names) == 1:
        return [(names[0], text)]
    stretches = sorted([*clauses, *map(scorer, division.context)], key=lambda each: each.tokens[0].start)
    return [(name, text_of(text, [each.tokens for each in stretches if each.specialist == name])) for name in names]
