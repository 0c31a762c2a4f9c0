"""Telling an order to use a writing tool from a question, a story or a prohibition about the same thing."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from rapidfuzz.distance import OSA

from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.grammar import LEAD, is_preterite, plain_shape, without_pronouns
from intake_desk_service.models.builtin.text.lexicon import meaning, synonyms, uninflected
from intake_desk_service.models.builtin.text.tokens import Token, tokenize, word_set, words_of

LONGEST_LEAD = 16
_BEFORE_AN_ORDER = word_set(", : . ; ! ? ¿ - — y and so then please favor luego")
_NOT_VERBS = word_set(
    "a an the this that these my our i we it un una el la los las este esta mi de del desde from to for que new is do"
    " how what como quiero necesito need want can could will would may must not mind recibir should when cuando"
)
_WISH = re.compile(r"^(please )?(quiero|queremos|necesito|necesitamos|haz) que @$")
_NOUN = re.compile(r"(ment|ion|cia|[^l]o)$")
_ENGLISH_VERB = re.compile(r"([^aer]|[^aei]r|[^aeiou]{2}er|fer|ver|[^aeiou][aiou][^aeiou]e)$")


class Mood(Enum):
    ORDER = "order"
    DOUBTFUL = "doubtful"
    """It may be one, so the person is asked."""
    FORBIDDEN = "forbidden"
    TALK = "talk"
    """A question, a story or a supposition."""


class Orders:
    """How one tool is ordered: the verbs that lead its name, description and examples, and the words after them."""

    def __init__(self, tool: ToolProfile, parameters: Sequence[Parameter]) -> None:
        named = words_of(tool.name)
        self.withdraws = "request" in named and bool(grammar.TAKING_BACK.search(" ".join(named)))
        """Whether taking a request back is what it does, so that "no, wait" is a way to order it."""
        summary = words_of(tool.description.partition(". ")[0].partition("\n")[0])
        # The verb may come last, as in `ticket_create`, and then the description has it too.
        verbs = {*named[:1], *(word.removesuffix("s") for word in summary[:1])}
        verbs |= {each for word in verbs if word in synonyms(word) for each in _verbs_among(synonyms(word))}
        objects = {each for word in named[1:] for each in (word, *synonyms(word))}
        nouns: set[str] = set()
        self.moves_an_amount = any(each.kind == "micros" for each in parameters)
        self._wanted: set[str] = set()
        """The things that its examples order by wanting them: "I need the SEPA file"."""
        words = {*summary, *objects, *(word for each in parameters for word in words_of(each.description))}
        words |= {word for each in parameters for cue in (*each.cues, *each.trailing_cues) for word in cue}
        words |= {each for parameter in parameters for noun in parameter.nouns for each in synonyms(noun)}
        for example in tool.examples:
            said = plain_shape(tokenize(example)) + " "
            lead = LEAD.match(said)
            if not self.moves_an_amount and (wanted := grammar.WANTING.match(said)):
                self._wanted.update(
                    word for word in said[wanted.end() :].split()[:2] if word.isalpha() and not grammar.is_light(word)
                )
            rest = said[lead.end() :].split() if lead else []
            if not self.withdraws and (not rest or _is_against(" ".join(rest[:2]))):
                continue
            words.update(said.split())
            if lead and rest and rest[0] not in grammar.NEGATIONS:
                (nouns if lead["light"] or _NOUN.search(rest[0]) else verbs).add(rest[0])
            if lead and lead["light"] and not self.moves_an_amount:
                verbs.update(word for word in lead["light"].split()[:1] if word.startswith(("proces", "tramit", "set")))
        self._learned = frozenset(word for word in verbs if word.isalpha() and word not in _NOT_VERBS)
        self._forms = {
            form for verb in self._learned for form in grammar.forms_of(verb, not _ENGLISH_VERB.search(verb))
        }
        self._forms |= {form for verb in self._learned for form in grammar.forms_of(verb, spanish=False)}
        self._nouns = frozenset(word for word in nouns | objects if word.isalpha() and word not in _NOT_VERBS)
        self._words = frozenset(map(uninflected, words))
        self.is_verb = lru_cache(maxsize=2000)(self._is_verb)
        self._action = meaning(named[0]) if named else ""
        self._actions = {self._action, *map(meaning, nouns & self._nouns)} - set(map(meaning, objects))
        self._actions -= {meaning(cue[-1]) for each in parameters if each.kind == "identifier" for cue in each.cues}
        self._results = {cue[0] for each in parameters for cue in each.trailing_cues}
        """What is wanted of a name: "que X reciba"."""

    def has(self, word: str) -> bool:
        """Whether its orders have this very word. A synonym or another tense may mean something else."""
        return uninflected(word) in self._words

    def _is_verb(self, word: str) -> bool:
        """A slip inside a long verb is forgiven. One at its end would be another tense."""
        return any(form in self._forms or f"{form}r" in self._learned for form in without_pronouns(word)) or (
            len(word) > 6
            and any(
                word[0] + word[-2:] == each[0] + each[-2:] and OSA.distance(word, each) == 1 for each in self._learned
            )
        )

    def names_the_action(self, token: Token) -> bool:
        """In any form: "pay", "paid", "payment"."""
        return token.kind == "word" and any(meaning(form) in self._actions for form in without_pronouns(token.plain))

    def is_own_verb(self, token: Token) -> bool:
        return any(meaning(form) == self._action for form in without_pronouns(token.plain))

    def is_named_in(self, tokens: Sequence[Token]) -> bool:
        """Whether it is ordered by the verb of its own name."""
        order = self.order_in(tokens)
        return order is not None and self.is_own_verb(tokens[order[-1]])

    def order_in(self, tokens: Sequence[Token]) -> range | None:
        """From where the first order begins to its verb. It may follow a greeting, a reason or another request."""
        start = 0
        for at, token in enumerate(tokens):
            may_order = token.kind == "word" and (token.plain in self._nouns or self.is_verb(token.plain))
            if (
                token.plain in self._results
                and at - start <= LONGEST_LEAD
                and _WISH.search(plain_shape(tokens[start:at]))
            ):
                return range(start, at + 1)
            if token.plain in self._wanted and at - start <= LONGEST_LEAD and self._wants(tokens[start:at]):
                return range(start, at + 1)
            if may_order and at - start <= LONGEST_LEAD and self._orders(tokens[start:at], token):
                # "Send me…" and "mándame…" ask to be shown something.
                shown = any(each.plain in ("me", "us") for each in tokens[at + 1 : at + 2]) or token.plain.endswith(
                    "me"
                )
                if not (shown and self.moves_an_amount) or (token.plain.endswith("me") and self.is_own_verb(token)):
                    return range(start, at + 1)
            if token.plain in _BEFORE_AN_ORDER:
                fits = at - start < LONGEST_LEAD and LEAD.fullmatch(plain_shape(tokens[start : at + 1]) + " ")
                start = start if fits else at + 1
        return None

    def mood(self, tokens: Sequence[Token]) -> Mood:
        if order := self.order_in(tokens):
            return Mood.DOUBTFUL if self._may_not_order(tokens, order) else Mood.ORDER
        said = plain_shape(tokens)
        asked = any(token.plain in ("¿", "?") for token in tokens) or grammar.QUESTION.match(said)
        past = grammar.PAST.search(said) or any(map(is_preterite, tokens))
        negated = [at for at, token in enumerate(tokens) if token.plain in grammar.NEGATIONS or token.plain == "sin"]
        if self.withdraws:
            if any(
                self.is_own_verb(each)
                for at in negated
                for each in tokens[at + 1 : at + 3]
                if tokens[at + 1].kind != "sign"
            ):
                return Mood.FORBIDDEN
            told = any(
                self.is_own_verb(each) and (is_preterite(each) or grammar.PAST.fullmatch(each.plain)) for each in tokens
            )
            return Mood.TALK if asked or told else Mood.ORDER
        if (negated or _is_against(said)) and not (past or grammar.QUESTION.match(said)):
            return Mood.FORBIDDEN if negated or "cancel" not in said else Mood.TALK
        told = any(pattern.search(said) for pattern in (grammar.HEARSAY, grammar.CONDITIONS, grammar.WITHDRAWALS))
        if asked or past or told:
            return Mood.TALK
        return Mood.ORDER if grammar.GO_AHEAD.search(grammar.shape(tokens)) else Mood.DOUBTFUL

    def _wants(self, before: Sequence[Token]) -> bool:
        said = plain_shape(before) + " "
        wanting = grammar.WANTING.search(said)
        return bool(wanting and wanting.end() == len(said) and grammar.OPENING.fullmatch(said[: wanting.start()]))

    def _orders(self, before: Sequence[Token], word: Token) -> bool:
        if is_preterite(word) or any(token.written.lower() == "qué" for token in before):
            return False
        # "Set up X as a supplier" is "set up a supplier".
        said = re.sub(r"(?<=set up ).+ as ", "", plain_shape(before))
        lead = LEAD.fullmatch(said + " " * bool(said))
        if not lead or lead["light"]:
            return bool(lead) and word.plain in self._nouns
        # "Le paga" tells what someone does. "Le pagas" and "que le pague" ask for it.
        told = re.search(r"\b(le|les|nos|te|os|^me)$", said) and "que " not in said and not word.plain.endswith("s")
        gerund = word.plain.endswith("ing") and word.plain not in self._learned and not said.endswith("mind")
        future = word.plain.endswith(("aras", "aran", "arais")) and "que" not in said.split()
        return self.is_verb(word.plain) and not (told or gerund or future)

    def _may_not_order(self, tokens: Sequence[Token], order: range) -> bool:
        verb, lead = tokens[order[-1]], plain_shape(tokens[order.start : order[-1]])
        # Typed without its accent, "pagué" (I paid) is "pague" (pay).
        bare = verb.plain.endswith("e") and verb.plain in self._forms and verb.plain not in self._learned
        formal = re.search(r"\b(que|please)\b", plain_shape(tokens)) or any(
            not each.written.isascii() for each in tokens
        )
        ending = next((token for token in tokens[order[-1] :] if token.plain in (".", "?", "¿")), verb)
        return (bare and not formal) or (ending.plain == "?" and not grammar.POLITE.search(lead))


def _verbs_among(words: Sequence[str]) -> list[str]:
    """The English verb and the Spanish infinitives, with their irregular imperatives."""
    infinitives = [word for word in words if word.endswith(("ar", "er", "ir"))]
    irregular = [word for word in words if re.search("(ie|ue)[^aeiou]+a$", word) and infinitives]
    return [*words[:1], *infinitives, *irregular]


def _is_against(said: str) -> bool:
    return bool(re.match(r"(no|don t|do not|never|nunca|nadie)\b", said) or grammar.WITHDRAWALS.match(said))
