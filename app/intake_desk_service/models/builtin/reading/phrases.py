"""Filling choices and free text."""

import re

from rapidfuzz.distance import OSA

from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.parameters import Parameter, Phrase
from intake_desk_service.models.builtin.reading.roles import is_code, with_legal_form
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meaning, meanings_of, uninflected
from intake_desk_service.models.builtin.text.tokens import word_set, words_of

LONGEST_CHOICE = 6
_AUXILIARIES = word_set("we i yet been have has be se le les lo la hemos han ha he estan esta sido aun todavia")
_SUBJECT_CUES = frozenset(
    tuple(cue.split())
    for cue in (
        *(":", "about", "for", "saying", "says", "titled", "called", "named", "regarding", "containing", "mentioning"),
        *("matching", "sobre", "acerca de", "diciendo", "diciendo que", "titulado", "titulada", "llamado", "llamada"),
        *("que diga", "contengan", "mencionen", "por"),
    )
)
_SEARCHING = meanings_of(
    "search list filter grep contain containing contenga contengan mention mencionen mencione named called llamado"
    " llamados matching include incluyan appear aparece aparezca pull fetch saca try intenta word palabra"
)
_FINDINGS = re.compile(
    r"\b(with|con|about|for|sobre|de|containing|including"
    r"|incluyendo) (?:((the|your|those|these|los|las|el|la|tus|esos) )?"
    r"(findings|results?|details|answer|analysis|diagnosis|summary|outcome|cause|conclusions?|hallazgos|conclusiones"
    r"|resultados?|detalles|diagnostico|analisis|respuesta|resumen|causa)|what(ever)? you (find|found)"
    r"|lo que (encuentres|veas|salga|has encontrado)|it|that|this|eso|esto|ello)(?= please| por favor|$)"
)
_QUERIES = meanings_of("query search keyword term")


def read_choices(form: Form) -> None:
    """The longest phrase at each place wins, whichever parameter it is for."""
    parameters = [each for each in form.tool.of_kind("choice", "boolean") if each.choices]
    parameters = [each for each in parameters if not _is_a_needless_stand_in(form, each)]
    at = 0
    while parameters and at < len(form.passage.tokens):
        found = _choice_at(form, parameters, at)
        if found and not _is_negated(form, at):
            parameter, phrase, end = found
            if at not in form.passage.background or parameter.name not in form.values:
                form.take(parameter, parameter.choices[phrase], range(at, end))
        at = found[2] if found else at + 1


def _is_a_needless_stand_in(form: Form, parameter: Parameter) -> bool:
    """A write's choice that only stands in for a value, when the words or an attachment leave none missing."""
    replaced = [each for each in form.tool.parameters if parameter.name in each.slot.required_unless]
    is_wanted = any(each in form.missing for each in replaced) and not form.passage.around.fresh
    return bool(form.tool.orders and replaced) and not is_wanted


def _choice_at(form: Form, parameters: list[Parameter], first: int) -> tuple[Parameter, Phrase, int] | None:
    passage, found = form.passage, None
    negated = passage.word(first) in grammar.NEGATIONS
    exact: Phrase = ()
    bare: Phrase = ()
    for at in range(first, min(first + LONGEST_CHOICE, len(passage.tokens))):
        if at in form.used and passage.tokens[at].kind != "word":
            break
        word = uninflected(_corrected(form, passage.word(at)))
        exact += (word,)
        # "Haven't we paid" is "not paid".
        bare += (_negation(form),) if at == first else () if passage.word(at) in _AUXILIARIES else (word,)
        for phrase in (exact, *([bare] if negated and len(bare) > 1 else [])):
            owner = next((each for each in parameters if phrase in each.choices), None)
            found = (owner, phrase, at + 1) if owner else found
    if found and form.used.issuperset(range(first, found[2])) and _is_in_a_name(form, first):
        return None
    return found or _translated(form, parameters, first)


def _translated(form: Form, parameters: list[Parameter], at: int) -> tuple[Parameter, Phrase, int] | None:
    """A parameter with no slot has only its options' own names, which the person may say in the other language."""
    word = form.passage.word(at)
    if at in form.used or word in FUNCTION_WORDS or (form.tool.orders and form.tool.orders.is_verb(word)):
        return None
    for parameter in (each for each in parameters if not each.declared):
        for phrase, value in parameter.choices.items():
            if len(phrase) == 1 and isinstance(value, str) and meaning(value.lower()) == meaning(word):
                return parameter, phrase, at + 1
    return None


def _is_in_a_name(form: Form, at: int) -> bool:
    return any(at in each.positions for each in form.passage.mentions(form.tool.specialist))


def _negation(form: Form) -> str:
    return "no" if form.passage.around.language == "es" else "not"


def _corrected(form: Form, word: str) -> str:
    classifier = form.passage.around.classifier
    if len(word) < 5 or not word.isalpha() or classifier.has_word(word):
        return word
    near = classifier.corrected(word)
    return near if near and OSA.distance(near, word) == 1 and not form.tool.orders else word


def _is_negated(form: Form, at: int) -> bool:
    before = at - 1
    while form.passage.word(before) in _AUXILIARIES:
        before -= 1
    return form.is_excluded(at) or (form.passage.word(before) in grammar.NEGATIONS and before not in form.used)


def read_marked_text(form: Form) -> None:
    """Text after a cue or in quotes, or that the words say is to come from another result."""
    passage, parameters = form.passage, form.empty("text")
    if parameters and form.tool.orders and (pointing := grammar.matched(_FINDINGS, passage.tokens)):
        form.used.update(pointing)
        bodies = [each for each in parameters if not each.required][:1]
        _read_cued_text(form, parameters)
        form.needs += [each.name for each in form.empty("text") if each.required or each in bodies]
        return
    _read_cued_text(form, parameters)
    for parameter, at in zip(
        sorted(form.empty("text"), key=lambda each: not each.required), form.free("quote"), strict=False
    ):
        named = any(at in each.positions for each in passage.mentions(form.tool.specialist))
        if parameter.required or not (
            named or any(form.cue_before(at, [each]) for each in form.tool.of_kind("identifier"))
        ):
            form.take(parameter, passage.tokens[at].written, [at])


def _read_cued_text(form: Form, parameters: list[Parameter]) -> None:
    passage = form.passage
    for parameter in parameters:
        cues = parameter.cues if parameter.declared or not parameter.required else parameter.cues | _SUBJECT_CUES
        for end in range(1, len(passage.tokens)):
            cue = form.cue_at(end, cues)
            if cue and form.used.isdisjoint(cue) and (span := _text_from(form, parameter, cues, end)):
                quoted = passage.tokens[span[0]].kind == "quote"
                if parameter.declared and not quoted and any(passage.tokens[at].kind == "quote" for at in span):
                    continue
                if parameter.trailing_cues and not quoted and _says_nothing_new(form, span):
                    continue
                text = passage.tokens[span[0]].written if quoted else _as_typed(form, span)
                form.take(parameter, text, range(cue.start, span.stop))
                while parameter.slot.names and (span := _next_in_list(form, parameter, span)):
                    form.take(parameter, _as_typed(form, span), range(span.start - 1, span.stop))
                break


def _next_in_list(form: Form, parameter: Parameter, last: range) -> range | None:
    listed = form.passage.word(last.stop) in (",", "and", "or", "y", "e", "o")
    if not listed or grammar.is_light(first := form.passage.word(last.stop + 1)) or grammar.is_action(first):
        return None
    return _text_from(form, parameter, frozenset(), last.stop + 1)


def _says_nothing_new(form: Form, span: range) -> bool:
    """Whether it is only the tool's own words and known names or ids: "search for errors in the logs"."""
    passage = form.passage
    words = [passage.word(at) for at in span if passage.tokens[at].kind != "hex" and not _is_in_a_name(form, at)]
    return all(word in FUNCTION_WORDS or form.tool.vocabulary.has(word) for word in words)


def _text_from(form: Form, parameter: Parameter, cues: frozenset[Phrase], start: int) -> range | None:
    """A quotation, or the words up to the next pause or value."""
    passage, word = form.passage, form.passage.word
    introducing = {":", "=", "is", "es", "a", "an", "the", "new", "nuevo", "nueva", "al", "un", "una", "el", "la"}
    introducing |= {"los", "las"} if parameter.slot.names else set()
    while (word(start) in introducing and not passage.is_proper(start) and parameter.declared) or word(start) == ":":
        start += 1
    cued_again = any(form.cue_at(start + length, cues) == range(start, start + length) for length in (1, 2, 3))
    if not word(start) or cued_again or start in form.used or word(start) in grammar.PREPOSITIONS:
        return None
    if parameter.slot.required_unless and word(start) in grammar.POINTERS and not passage.is_proper(start):
        return None
    if passage.tokens[start].kind == "quote":
        return range(start, start + 1)
    end = start
    while end < len(passage.tokens) and not _ends_text(form, parameter, end):
        if parameter.slot.names and _is_the_tools_own(form, end, opens=end == start):
            break
        end += 1
    while end > start and (word(end - 1) in FUNCTION_WORDS or passage.tokens[end - 1].kind == "sign"):
        if word(end - 2) == "." and len(word(end - 3)) == len(word(end - 1)) == 1 and word(end - 1).isalpha():
            break  # The "A" of "S.A." is no preposition.
        if word(end - 1) not in (*grammar.PREPOSITIONS, *grammar.ARTICLES, *grammar.CONJUNCTIONS, *".?!:(-"):
            break
        end -= 1
    return range(start, with_legal_form(form, end - 1) + 1) if end > start else None


def _as_typed(form: Form, span: range) -> str:
    tokens = form.passage.tokens
    initial = form.passage.word(span.stop) == "." and len(tokens[span[-1]].plain) == 1
    return " ".join(form.passage.text[tokens[span[0]].start : tokens[span[-1]].end + initial].split())


def _ends_text(form: Form, parameter: Parameter, at: int) -> bool:
    passage, token = form.passage, form.passage.tokens[at]
    if (
        at in form.used
        or at in passage.courtesies
        or token.kind in ("file", "time")
        or token.plain in ("?", ";", "please")
    ):
        return True
    if (
        token.plain in ("if", "unless", "si")
        or _gives_a_role(form, at)
        or any(at == piece.start for piece in passage.pieces if _is_new_thought(form, piece))
    ):
        return True
    if any(tuple(passage.words[at : at + len(cue)]) == cue for cue in parameter.trailing_cues):
        return True
    if token.plain in ("as", "como") and any((word,) in parameter.cues for word in passage.words[at + 1 : at + 4]):
        return True
    others = [each for each in form.tool.parameters if each is not parameter]
    if token.plain not in FUNCTION_WORDS and any(
        (token.plain,) in each.cues for each in others if each.kind != "choice"
    ):
        return at + 1 < len(passage.tokens)
    kinds = {each.slot.names for each in others if each.kind == "name"}
    named = any(each.first == at and each.kind in kinds for each in passage.mentions(form.tool.specialist))
    return (named and passage.word(at - 1) in grammar.PREPOSITIONS) or (parameter.declared and token.plain in ",(")


def _is_the_tools_own(form: Form, at: int, opens: bool = False) -> bool:
    """Words to search for end where the request goes on: "rent", in "spent on rent in this statement"."""
    passage = form.passage
    if passage.word(at) in ("de", "del", "of", "&", "la", "las", "los"):
        return at + 1 >= len(passage.tokens) or _is_the_tools_own(form, at + 1)
    word, is_word = passage.word(at), passage.tokens[at].kind == "word"
    known = word in FUNCTION_WORDS or form.tool.vocabulary.has(word) or (grammar.is_light(word) and not opens)
    return is_word and known and not passage.is_proper(at)


def _gives_a_role(form: Form, at: int) -> bool:
    """As in "add Acme as a supplier"."""
    after = [word for word in form.passage.words[at + 1 : at + 4] if word not in grammar.ARTICLES | grammar.INDEFINITE]
    return form.passage.word(at) in ("as", "como") and any(map(form.tool.vocabulary.has, after[:1]))


def _is_new_thought(form: Form, piece: range) -> bool:
    word = form.passage.word
    return word(piece.start - 1) in (".", "!") or (
        word(piece.start) in grammar.CONJUNCTIONS and grammar.is_action(word(piece.start + 1))
    )


def read_remaining_text(form: Form) -> None:
    """A required text with no cue: for a search its telling words, and otherwise the rest of the sentence."""
    passage = form.passage
    for parameter in (each for each in form.empty("text") if each.required and each.name not in form.needs):
        topic = {each for tool in (form.tool, *form.tool.siblings) for each in tool.vocabulary.topic}
        free = [at for at in form.free("word", "number", "id", "hex", "pair") if at not in passage.background]
        if parameter.declared or _QUERIES.intersection(map(meaning, words_of(parameter.name))):
            marked = [at for at in free if is_code(passage.tokens[at]) or passage.tokens[at].kind == "pair"]
            telling = [at for at in free if not grammar.is_light(passage.word(at))]
            own = [at for at in telling if meaning(_corrected(form, passage.word(at))) not in topic | _SEARCHING]
            if chosen := [] if form.tool.orders else sorted({*marked, *own}):
                form.take(parameter, " ".join(passage.tokens[at].written for at in chosen), chosen)
                form.unsure.update(chosen)
        elif said := [at for at in free if at < 8 and meaning(passage.word(at)) in topic]:
            span = _text_from(form, parameter, frozenset(), said[-1] + 1)
            if span and not all(passage.word(at) in FUNCTION_WORDS for at in span):
                form.take(parameter, _as_typed(form, span), span)
