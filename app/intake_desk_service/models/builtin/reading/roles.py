"""Filling names and identifiers. Which name is which parameter is decided only by the words around it."""

import re
from collections.abc import Sequence

from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning, meanings_of
from intake_desk_service.models.builtin.text.tokens import Token, word_set
from intake_desk_service.models.builtin.values.names import LEGAL_FORMS, Mention

MOST_NAMES = 8
"""With more in one order, none gets a role, and the person is asked."""
_ARROWS = word_set("-> --> => →")
_LISTING = word_set(", and y e & or o vs versus with con")
_OWNING = word_set("de del d of")
_NOT_A_NAME = re.compile(
    r"p\d{2,3}|[a-z]\d|k8s|e-?mail|.*-(up|out|in|off|down|end|time|term|party|related|based|level|running|units)"
    r"|(re|pre|non|self|on|in|up|end|top|day|year|month)-[a-z-]+|\w(\.\w)+"
)


def is_code(token: Token) -> bool:
    """Whether it is written as names and references are: "ops-main", "F-12", "2026/0412"."""
    if token.kind == "number":
        return bool(re.search(r"\d[-/]\d", token.plain))
    return token.kind == "hex" or (token.kind == "id" and not _NOT_A_NAME.fullmatch(token.plain))


def read_cued_codes(form: Form) -> None:
    """What a cue marks as an identifier is one, even if it is also a known name, as an IBAN may be."""
    passage, parameters = form.passage, form.tool.of_kind("identifier")
    named = {at for each in passage.mentions(form.tool.specialist) for at in each.positions}
    priced = {at for each in passage.amounts if each.has_unit for at in range(each.first, each.last + 1)}
    latest: tuple[Parameter, int] | None = None
    for at in form.free("id", "number", "hex", "quote") if parameters else ():
        token = passage.tokens[at]
        fitting = [each for each in parameters if not each.slot.pattern or each.has_shape(token.written)]
        cued = form.cue_before(at, fitting)
        if at in priced or (at in named and not (cued and _is_the_noun(form, cued))):
            continue
        if cued:
            form.take(cued[0], cued[0].cased(token.written), range(cued[1].start, at + 1))
            latest = cued[0], at
        elif _follows_its_series(form, at) and at - 1 not in named and (cued := form.cue_before(at - 1, fitting)):
            form.take(cued[0], passage.written(at - 1, at), [at - 1, at, *cued[1]])
            latest = cued[0], at
        elif latest and latest[0] in fitting and _continues_list(form, latest[1], at) and not _counts(form, at):
            form.take(latest[0], token.written, [at])
            latest = latest[0], at


def _follows_its_series(form: Form, at: int) -> bool:
    """As the number does in "invoice BJ 1041"."""
    series, number = form.passage.tokens[at - 1], form.passage.tokens[at]
    is_short = at > 0 and series.kind == "word" and len(series.plain) <= 4 and series.plain not in FUNCTION_WORDS
    return is_short and series.written.isupper() and number.kind == "number"


def read_names(form: Form) -> None:
    by_kind: dict[str | None, list[Parameter]] = {}
    for parameter in form.tool.of_kind("name"):
        by_kind.setdefault(parameter.slot.names, []).append(parameter)
    known = [each for each in form.passage.mentions(form.tool.specialist) if not _is_its_verb(form, each)]
    for parameters in by_kind.values():
        _assign(form, parameters, [*_known(form, parameters, known), *_shaped(form, parameters, known)], first=True)
    _read_bare_identifiers(form, known)
    for parameters in by_kind.values():
        if any(each.name not in form.values for each in parameters) or not form.tool.orders:
            _assign(form, parameters, _unknown(form, parameters, known), first=False)
    _read_bare_identifiers(form, known)


def _known(form: Form, parameters: Sequence[Parameter], known: Sequence[Mention]) -> list[Mention]:
    passage = form.passage
    own = [each for each in known if _takes_kind(parameters[0], each.kind) and form.used.isdisjoint(each.positions)]
    own = [_whole(form, each) for each in own]
    names, kind = passage.around.names.get(form.tool.specialist), parameters[0].slot.names
    # A word that only resembles a known name is likelier to be in the file that the tool is to search.
    searches_a_file = passage.around.fresh and any(each.slot.names for each in form.tool.of_kind("text"))
    if not names or not kind or len(own) >= len(parameters) or searches_a_file:
        return own
    taken = {at for each in (*known, *own) for at in each.positions}
    topic = {each for tool in (form.tool, *form.tool.siblings) for each in tool.vocabulary.topic}
    free = [
        at for at in form.free("word", "number", "id") if at not in taken and meaning(passage.word(at)) not in topic
    ]

    def is_common(token: Token) -> bool:
        return not token.written.istitle() and passage.around.classifier.knows(token.plain)

    return [*own, *(_whole(form, each) for each in names.resembled_in(passage.tokens, free, kind, is_common))]


def _whole(form: Form, mention: Mention) -> Mention:
    """With its legal form. If more capitalised words go on, it is another name, which the specialist may not know."""
    passage, last = form.passage, mention.last
    while (
        passage.is_proper(last) and passage.is_proper(last + 1) and not form.tool.vocabulary.has(passage.word(last + 1))
    ):
        last += 1
    longer = any(
        len(passage.word(at)) > 1 and passage.word(at) not in LEGAL_FORMS for at in range(mention.last + 1, last + 1)
    )
    last = with_legal_form(form, last if longer else mention.last)
    if longer:
        return Mention(passage.written(mention.first, last), None, mention.first, last)
    return Mention(mention.value, mention.kind, mention.first, last, mention.exact)


def with_legal_form(form: Form, last: int) -> int:
    """The end of a name that "Ltd" or ", S.L." may follow."""
    words, start = form.passage.words, last + 1 + (form.passage.word(last + 1) == ",")
    ends = (
        end
        for end in range(start, min(start + 3, len(words)))
        if re.sub(r"\W", "", "".join(words[start : end + 1])) in LEGAL_FORMS
    )
    return next(ends, last)


def _shaped(form: Form, parameters: Sequence[Parameter], known: Sequence[Mention]) -> list[Mention]:
    tokens, taken = form.passage.tokens, {at for each in known for at in each.positions}
    return [
        Mention(each.cased(tokens[at].written), None, at, at)
        for at in form.free("id", "hex", "pair", "number", "word", "link")
        for each in parameters
        if at not in taken and each.has_shape(tokens[at].written)
    ]


def _read_bare_identifiers(form: Form, known: Sequence[Mention]) -> None:
    """A code with no cue is an identifier, unless a name is needed where it stands."""
    passage, names = form.passage, form.tool.of_kind("name")
    taken = {at for each in known for at in each.positions}
    parameters = sorted(form.tool.of_kind("identifier"), key=lambda each: not each.slot.pattern)
    for at in form.free("id", "hex", "number", "quote") if parameters else ():
        token = passage.tokens[at]
        fitting = [each for each in parameters if not each.slot.pattern or each.has_shape(token.written)]
        coded = is_code(token) and any(map(str.isdigit, token.plain)) and not form.tool.vocabulary.has_term(token)
        if at in taken or not fitting or not (coded or fitting[0].name == form.asked):
            continue
        cued = form.cue_before(at, [each for each in names if each.slot.cues and each.name not in form.values])
        wanted = [each for each in names if each.required and each.name not in form.values and not each.slot.cues]
        like_a_reference = token.kind == "number" or (token.written.isupper() and passage.has_lower_case)
        wanted += [each for each in names if each.required and each.name not in form.values and not like_a_reference]
        if fitting[0].slot.pattern or not (wanted or (cued and cued[0].is_needed and not like_a_reference)):
            form.take(fitting[0], fitting[0].cased(token.written), [at])


def _unknown(form: Form, parameters: Sequence[Parameter], known: Sequence[Mention]) -> list[Mention]:
    if all(each.slot.pattern and each.declared for each in parameters):
        return []
    tokens, taken = form.passage.tokens, {at for each in known for at in each.positions}
    return [
        Mention(
            token.written.lower() if token.written.isupper() and "-" in token.plain else token.written, None, at, at
        )
        for at in form.free("id", "quote", "hex", "number")
        if at not in taken and not form.tool.vocabulary.has_term(token := tokens[at])
        if (token.kind == "id" and is_code(token) and not _is_like_a_reference(form, parameters, at))
        or (token.kind == "quote" and any(each.is_needed for each in parameters))
        or (token.kind != "id" and meaning(form.passage.word(at - 1)) in parameters[0].nouns)
    ]


def _is_like_a_reference(form: Form, parameters: Sequence[Parameter], at: int) -> bool:
    """Whether capitals and figures mark it as no name, where none has to be."""
    passage, written = form.passage, form.passage.tokens[at].written
    marked = written.isupper() and passage.has_lower_case and any(map(str.isdigit, written))
    wanted = any(
        each.required or each.name == form.asked or meaning(passage.word(at - 1)) in each.nouns for each in parameters
    )
    return marked and not wanted


def _assign(form: Form, parameters: Sequence[Parameter], found: Sequence[Mention], first: bool) -> None:
    passage = form.passage
    mentions = sorted({(each.value, each.first): each for each in found}.values(), key=lambda each: each.first)
    mentions = [each for each in mentions if form.used.isdisjoint(each.positions)]
    mentions = [each for each in mentions if not _is_ruled_out(form, parameters, each)]
    if not form.tool.orders and any(each.first not in passage.background for each in mentions):
        mentions = [each for each in mentions if each.first not in passage.background]
    if form.tool.orders and len(mentions) > MOST_NAMES:
        return
    spare: list[Mention] = []
    latest: tuple[Parameter, int] | None = None
    for mention in mentions:
        listed = latest[0] if latest and _continues_list(form, latest[1], mention.first) else None
        parameter = _role(form, parameters, mention) or listed or _unmarked_role(form, parameters, mention, first)
        if parameter is None or _says_whose(form, parameters, mention, mentions):
            spare.append(mention)
        elif parameter.name not in form.values or _is_listed(form, parameter, mention, latest, first):
            take_name(form, parameter, mention)
            latest = parameter, mention.last
    open_ = [
        each for each in parameters if each.name not in form.values and (each.is_needed or each.name == form.asked)
    ]
    open_ = [each for each in open_ if each.name == form.asked] or open_
    if len({each.value for each in spare}) == len(open_) == 1:
        # In "X is short, send it 5 USD from Y" that is plain. In "pay 5 USD from Y for X's usage" it is not.
        plain = open_[0].name == form.asked or (open_[0] is parameters[-1] and _is_object(form, spare[0]))
        plain = plain or _says_whose(form, parameters, spare[0], mentions)
        # An attachment can stand in for the name, so the tool has something to hold it against.
        files = {each.name for each in form.tool.of_kind("file")}
        plain = plain or bool(passage.around.fresh and files.intersection(open_[0].slot.required_unless))
        form.guessed |= not plain and len(parameters) > 1
        take_name(form, open_[0], spare[0])
    elif not form.tool.orders:
        for parameter, mention in zip(open_, spare, strict=False):
            take_name(form, parameter, mention)
    else:
        # Which is which will be asked.
        form.used.update(at for each in spare if len(open_) > 1 for at in each.positions)


def _says_whose(form: Form, parameters: Sequence[Parameter], mention: Mention, mentions: Sequence[Mention]) -> bool:
    """In "pay invoice F-1 from X from Y", the first name is the invoice's and only the second is the payer."""
    cued = form.cue_before(mention.first, parameters) if form.tool.orders and len(parameters) > 1 else None
    if not cued or form.passage.words[cued[1].start : cued[1].stop] not in ([each] for each in (*_OWNING, "from")):
        return False
    before, identifiers = cued[1].start - 1, form.tool.of_kind("identifier")
    numbers = [str(value) for each in identifiers for value in form.values.get(each.name, ())]
    numbered = before in form.used and any(each.endswith(form.passage.tokens[before].written) for each in numbers)
    others = (form.cue_before(each.first, parameters) for each in mentions if each.value != mention.value)
    is_taken = any(other and other[0] is cued[0] for other in others)
    return is_taken and (numbered or any(form.cue_at(before + 1, each.cues) for each in identifiers))


def _is_ruled_out(form: Form, parameters: Sequence[Parameter], mention: Mention) -> bool:
    """A read's cue may itself be what rules a name out. "To", in "except those to X", is not."""
    if not form.is_excluded(mention.first):
        return False
    cued = form.cue_before(mention.first, parameters)
    return not cued or (not form.tool.orders and all(form.passage.word(at) in grammar.PREPOSITIONS for at in cued[1]))


def _is_listed(
    form: Form, parameter: Parameter, mention: Mention, latest: tuple[Parameter, int] | None, known: bool
) -> bool:
    """Whether it is one more value for the parameter. In "what A paid to B" it is not."""
    words = form.passage.words
    if not known:
        return form.passage.word(mention.first - 1) in _LISTING
    repeated = mention.value in form.values[parameter.name] or parameter.is_list or form.tool.orders is not None
    return (
        repeated
        or latest is None
        or latest[1] >= mention.first
        or not _LISTING.isdisjoint(words[latest[1] : mention.first])
    )


def take_name(form: Form, parameter: Parameter, mention: Mention) -> None:
    form.guessed |= not mention.exact
    form.unsure.update(mention.positions if mention.kind is None and not parameter.has_shape(mention.value) else ())
    form.take(parameter, mention.value, mention.positions)


def _role(form: Form, parameters: Sequence[Parameter], mention: Mention) -> Parameter | None:
    passage, word, orders = form.passage, form.passage.word, form.tool.orders
    after = mention.last + 1
    if len(parameters) > 1 and (word(after) in _ARROWS or word(mention.first - 1) in _ARROWS):
        return parameters[0 if word(after) in _ARROWS else -1]
    for parameter in parameters:
        trailing = any(tuple(passage.words[after : after + len(cue)]) == cue for cue in parameter.trailing_cues)
        titled = word(after) in ("as", "como") and any(
            len(word(at)) > 4 and (word(at),) in parameter.cues for at in (after + 1, after + 2)
        )
        if trailing or titled:
            form.used.update(range(after, after + 1 + titled))
            return parameter
    cued = None if word(after) == "'s" else form.cue_before(mention.first, parameters)
    if cued and orders and len(parameters) > 1 and len(cued[1]) == 1 and word(cued[1][0]) in _OWNING:
        # "La factura de X" says whose it is, not where the money comes from.
        before = cued[1][0] - 1
        placed = (
            before < 0 or before in form.used or passage.tokens[before].kind != "word" or orders.is_verb(word(before))
        )
        cued = cued if placed or orders.names_the_action(passage.tokens[before]) else None
    if cued:
        form.used.update(cued[1])
        return cued[0]
    order = form.order if len(parameters) > 1 else None
    acts = order and mention.last < order[-1] <= mention.last + 4 and mention.first in order
    return parameters[0] if acts and word(mention.first - 1) not in grammar.PREPOSITIONS else None


def _unmarked_role(form: Form, parameters: Sequence[Parameter], mention: Mention, sure: bool) -> Parameter | None:
    """The parameter that takes a name with no cue. An unknown one goes only to the tool's first, or a needed one."""
    uncued = [each for each in parameters if not each.slot.cues]
    if shaped := [each for each in uncued if each.has_shape(mention.value)]:
        return shaped[0]
    takers = [each for each in uncued if sure or is_open_to_any_name(form, each)]
    if len(takers) > 1 and mention.kind is None:
        form.guessed = True
        return next((each for each in takers if each.name not in form.values), None)
    lone = parameters if len(parameters) == 1 and sure and mention.exact and parameters[0].slot.names else []
    lone = [each for each in lone if each is form.tool.of_kind("name")[0]]
    return next(iter(takers or lone), None)


def is_open_to_any_name(form: Form, parameter: Parameter) -> bool:
    if parameter.slot.pattern and parameter.declared:
        return False
    first = next((each for each in form.tool.of_kind("name") if not each.slot.pattern), None)
    return parameter.required or parameter.name == form.asked or (parameter.declared and parameter is first)


def _takes_kind(parameter: Parameter, kind: str | None) -> bool:
    if parameter.declared:
        return kind == parameter.slot.names
    return bool(meanings_of(kind or "") & meanings_of(f"{parameter.name} {parameter.description}"))


def _is_its_verb(form: Form, mention: Mention) -> bool:
    """A service may be called "search"."""
    passage, at = form.passage, mention.first
    if any(each.is_list and each.slot.names == mention.kind for each in form.tool.of_kind("name")):
        return False
    opens = all(word in FUNCTION_WORDS or not word.isalnum() for word in passage.words[:at]) and passage.word(
        at - 1
    ) in ("", "please", "you")
    return (
        opens
        and passage.word(at + 1) in grammar.ARTICLES | {"for", "in", "through"}
        and meaning(passage.word(at)) in form.tool.vocabulary.verbs
    )


def _is_the_noun(form: Form, cued: tuple[Parameter, range]) -> bool:
    """Whether the cue is the parameter's own name, and no name is waiting for what follows it."""
    named = meaning(form.passage.word(cued[1][-1])) in meanings_of(cued[0].name)
    return named and len(form.passage.mentions(form.tool.specialist)) > sum(
        each.is_needed for each in form.tool.of_kind("name")
    )


def _is_object(form: Form, mention: Mention) -> bool:
    """Whether a verb comes just before the name ("pay the invoice of X") or points back at it ("send it 5 USD")."""
    passage = form.passage
    order = form.order
    if order is None or passage.tokens[mention.last].plain.endswith("'s"):
        return False
    verb = order[-1]
    if verb < mention.first:
        return mention.first - verb <= 5 and not {"for", "por"} & set(passage.words[verb : mention.first])
    pointed = passage.word(verb).endswith(("le", "les")) or passage.word(verb + 1) in ("it", "them")
    return pointed and any(each.first > verb for each in passage.amounts if each.has_unit)


def _continues_list(form: Form, last: int, at: int) -> bool:
    between = [word for word in form.passage.words[last + 1 : at] if word not in grammar.ARTICLES]
    return bool(between) and len(between) <= 2 and _LISTING.issuperset(between) and not {"or", "o"} & set(between)


def _counts(form: Form, at: int) -> bool:
    return form.passage.tokens[at].kind == "number" and any(
        each.first == at and each.last > at for each in form.passage.amounts
    )
