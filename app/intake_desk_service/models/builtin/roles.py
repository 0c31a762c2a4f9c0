"""Which of several names is which parameter, such as who pays and who is paid. Only the words around them decide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from intake_desk_service.models.builtin.amounts import amounts_in
from intake_desk_service.models.builtin.lexicon import meaning, meanings_of
from intake_desk_service.models.builtin.names import Mention
from intake_desk_service.models.builtin.parameters import Parameter
from intake_desk_service.models.builtin.phrasing import RECEIVING
from intake_desk_service.models.builtin.text import Token, fold, word_set

MOST_NAMES = 8
"""With more in one order, none gets a role, and the person is asked."""

_SKIPPED = word_set("""the our my its la el mi nuestra nuestro su is es : = " ' « “ ` (""")
_TITLES = word_set("agente agent proveedor supplier vendor provider cliente customer equipo team user usuario")
_PURPOSE = word_set("for por behalf nombre parte")
_SUBJECT_MARKS = word_set("should must has is debe tiene le to")


@dataclass(frozen=True)
class Roles:
    values: dict[str, str]
    guessed: bool
    """Whether some name got its role only because no other was left, or a name was left over."""


def assign(
    parameters: Sequence[Parameter],
    mentions: Sequence[Mention],
    tokens: Sequence[Token],
    is_action: Callable[[Token], bool],
) -> Roles:
    """`parameters` are in the tool's order, in which the one that acts comes first."""
    if len(mentions) > MOST_NAMES:
        return Roles({}, guessed=False)
    claims: dict[str, set[str]] = {parameter.name: set() for parameter in parameters}
    for mention in mentions:
        if name := _role(parameters, mention, mentions, tokens, is_action):
            claims[name].add(mention.value)
    values = {name: next(iter(claimed)) for name, claimed in claims.items() if len(claimed) == 1}
    if len(set(values.values())) < len(values):
        return Roles({}, guessed=False)
    spare = {mention.value for mention in mentions} - {value for claimed in claims.values() for value in claimed}
    open_ = [name for name, claimed in claims.items() if not claimed]
    if values and len(spare) == len(open_) == 1:
        # In "X is short, send it 5 USD from Y" that is plain. In "pay 5 USD from Y for X's usage" it is not.
        first = mentions[0]
        purpose = any(token.plain in _PURPOSE for token in tokens[: first.first])
        plain = first.value in spare and open_[0] == parameters[-1].name and not purpose
        return Roles(values | {open_[0]: spare.pop()}, guessed=not (plain and _is_object(first, tokens, is_action)))
    return Roles(values, guessed=bool(spare) and len(values) == len(parameters))


def _role(
    parameters: Sequence[Parameter],
    mention: Mention,
    mentions: Sequence[Mention],
    tokens: Sequence[Token],
    is_action: Callable[[Token], bool],
) -> str | None:
    after = tokens[mention.last + 1 : mention.last + 5]
    if after and after[0].plain == "'s":
        return None
    # "With A as payer"
    if after and after[0].plain in ("as", "como"):
        role = [token for token in after[1:3] if token.plain not in _SKIPPED][:1]
        if role and len(role[0].plain) > 4 and (name := _cued(parameters, role, longer_than=0)):
            return name
    kinds = meanings_of(" ".join(parameter.names or "" for parameter in parameters))
    at = mention.first
    # In "a la cuenta de X" the cue is "a": the "de" belongs to "cuenta".
    while at and (_is_padding(tokens[at - 1], kinds) or (at > 1 and _owns(tokens[at - 2], tokens[at - 1], kinds))):
        if _cued(parameters, tokens[:at], longer_than=1):
            break
        at -= 1
    before = tokens[:at]
    if after and after[0].plain in ("->", "-->", "=>", "→"):
        return parameters[0].name
    if before and before[-1].plain in ("->", "-->", "=>", "→"):
        return parameters[-1].name
    if name := _cued(parameters, before, longer_than=1):
        return name
    if before and before[-1].plain in ("de", "del", "d") and len(before) > 1:
        # "La factura de X" says whose it is, not where the money comes from.
        ends = {each.last for each in mentions} | {each.last for each in amounts_in(tokens, "es")}
        if not (at - 2 in ends or is_action(before[-2]) or before[-2].plain in ",:"):
            return None
    if name := _cued(parameters, before, longer_than=0):
        return name
    # "5 USD A to B"
    follows = next((each for each in mentions if each.first == mention.last + 2), None)
    priced = at - 1 in {each.last for each in amounts_in(tokens, "es")}
    if follows and priced and _cued(parameters, after[:1], longer_than=0) == parameters[-1].name:
        return parameters[0].name
    acting = next((token for token in after if token.plain not in _SUBJECT_MARKS and token.plain != "que"), None)
    if acting and acting.plain == "needs" and [token.plain for token in after[1:2]] == ["to"]:
        acting = next(iter(after[2:]), None)
    if acting and acting.plain in RECEIVING:
        return parameters[-1].name
    return parameters[0].name if acting and is_action(acting) and not any(map(is_action, before)) else None


def _is_object(mention: Mention, tokens: Sequence[Token], is_action: Callable[[Token], bool]) -> bool:
    """Whether a verb comes just before the name ("pay the invoice of X") or points back at it ("send it 5 USD")."""
    if any(map(is_action, tokens[max(mention.first - 5, 0) : mention.first])):
        return True
    return any(
        is_action(tokens[at - 1]) and tokens[at - 1].plain.endswith(("le", "les"))
        if tokens[at - 1].plain not in ("it", "them")
        else is_action(tokens[at - 2])
        for at in (each.first for each in amounts_in(tokens, "es") if each.first > mention.last + 1)
    )


def _is_padding(token: Token, kinds: set[str]) -> bool:
    return token.plain in _SKIPPED or token.plain in _TITLES or meaning(token.plain) in kinds


def _owns(noun: Token, preposition: Token, kinds: set[str]) -> bool:
    return preposition.plain in ("de", "del", "of") and meaning(noun.plain) in kinds


def _cued(parameters: Sequence[Parameter], before: Sequence[Token], longer_than: int) -> str | None:
    """The parameter with the longest cue that these words end in."""
    words = [token.plain for token in before[-5:]]
    matches = [
        (len(cue), parameter.name)
        for parameter in parameters
        for cue in (fold(each).split() for each in (*parameter.cues, parameter.name))
        if len(cue) > longer_than and words[-len(cue) :] == cue
    ]
    return max(matches)[1] if matches else None
