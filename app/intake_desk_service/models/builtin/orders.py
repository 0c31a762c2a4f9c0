"""Telling an order to use a writing tool from a question, a story or a prohibition about the same thing.

Only a known shape of order passes: a verb of the tool's own, in the right form, with nothing before it but courtesy.
"""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import takewhile

from rapidfuzz.distance import OSA

from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.builtin import phrasing
from intake_desk_service.models.builtin.amounts import amounts_in, currency_of
from intake_desk_service.models.builtin.dates import time_spans
from intake_desk_service.models.builtin.lexicon import meaning, meanings_of, synonyms
from intake_desk_service.models.builtin.parameters import parameters_of
from intake_desk_service.models.builtin.phrasing import HARMLESS, LEAD, NEGATION, REPORTED, SUPPOSED, WITHDRAWN, shape
from intake_desk_service.models.builtin.text import Token, fold, tokenize, words_of

LONGEST_LEAD = 16
_INFINITIVE = ("ar", "er", "ir")


class Mood(Enum):
    ORDER = "order"
    DOUBTFUL = "doubtful"
    """It may be one, so the person is asked."""
    FORBIDDEN = "forbidden"
    TALK = "talk"
    """A question, a story or a supposition."""


class Orders:
    """The verbs that order one tool: those that lead its name, its description and its examples."""

    def __init__(self, tool: ToolProfile) -> None:
        named = words_of(tool.name)
        # The verb may come last, as in `ticket_create`, and then the description has it too.
        verbs = {*named[:1], *(word.removesuffix("s") for word in words_of(tool.description)[:1])}
        verbs |= {synonyms(word)[0] for word in verbs if word in synonyms(word)}
        verbs |= {
            each for word in verbs if word in synonyms(word) for each in synonyms(word) if each[-2:] in _INFINITIVE
        }
        nouns = {each for word in named[1:] for each in (word, *synonyms(word))}
        for example in tool.examples:
            said = shape(tokenize(example)) + " "
            lead = LEAD.match(said)
            if lead and (rest := said[lead.end() :]).strip() and not phrasing.NO_ORDER.match(rest):
                word = rest.split()[0]
                (nouns if lead["light"] or phrasing.NOUN.search(word) else verbs).add(word)
        self._learned = frozenset(word for word in verbs if word.isalpha() and word not in phrasing.NOT_VERBS)
        self._verbs = re.compile("|".join(sorted(map(phrasing.forms_of, self._learned))) or "(?!)")
        self._nouns = frozenset(word for word in nouns if word.isalpha() and word not in phrasing.NOT_VERBS)
        self._meanings = frozenset(map(meaning, self._learned | self._nouns))
        self._action = meaning(named[0]) if named else ""
        parameters = parameters_of(tool)
        self.takes_money = any(each.kind == "micros" for each in parameters)
        cues = " ".join(text for each in parameters for text in (*each.cues, each.name))
        self._neutral = phrasing.NEUTRAL.union(words_of(cues)) - {"paid", "charged", "billed", "funded", "cargado"}
        self._kinds = meanings_of(" ".join(each.names or "" for each in parameters))

    def mentions(self, token: Token) -> bool:
        """Whether the word names the tool's action, in any form."""
        return token.kind == "word" and (meaning(token.plain) in self._meanings or self._is_verb(token.plain))

    def verb_within(self, tokens: Sequence[Token]) -> Token | None:
        """The verb of the first order in them, which may follow a greeting, a reason or another request."""
        start = 0
        for at, token in enumerate(tokens):
            if token.kind == "word" and at - start <= LONGEST_LEAD and self._orders(tokens[start:at], token):
                following = tokens[at + 1].plain if at + 1 < len(tokens) else ""
                # "Send me…" and "dame…" ask to be shown something.
                shown = following in ("me", "us") or (token.plain not in self._learned and token.plain.endswith("me"))
                if not (shown and self.takes_money):
                    return token
            if token.plain in phrasing.BEFORE_AN_ORDER:
                fits = LEAD.fullmatch(HARMLESS.sub("please", shape(tokens[start : at + 1])) + " ")
                start = start if fits and at - start < LONGEST_LEAD else at + 1
        return None

    def mood(self, clause: Sequence[Token], text: str) -> Mood:
        """Of a clause, in the light of the whole text that it is part of."""
        if self._is_bare_order(text):
            return Mood.ORDER
        if verb := self.verb_within(clause):
            doubts = (
                _is_quoted(verb, text),
                _is_only_listed(verb, text),
                self._is_hedged(verb, clause, text),
                self._is_taken_back(verb, text),
            )
            unclear = self.takes_money and self._is_unclear(verb, [each for each in clause if each.start > verb.start])
            return Mood.DOUBTFUL if unclear or any(doubts) else Mood.ORDER
        said = HARMLESS.sub("", shape(clause))
        past = phrasing.PAST.search(said) and not phrasing.WISH.match(said)
        asked = any(token.plain in "¿?" for token in clause) or phrasing.QUESTION.match(said)
        if NEGATION.search(said) and not (past or phrasing.QUESTION.match(said)):
            return Mood.FORBIDDEN
        told = any(pattern.search(said) for pattern in (REPORTED, phrasing.BYGONE, SUPPOSED, WITHDRAWN))
        accented = any(_is_preterite(token) for token in clause if self.mentions(token))
        return Mood.TALK if asked or past or told or accented else Mood.DOUBTFUL

    def takes_from(self, clause: Sequence[Token], text: str) -> bool:
        """Whether the order points back at values stated before it, as present fact: "We owe X 5 USD. Pay it"."""
        verb = self.verb_within(clause)
        if self._is_bare_order(text):
            return True
        if verb is None or not phrasing.POINTS_BACK.match(shape([each for each in clause if each.start >= verb.start])):
            return False
        others = [token for token in tokenize(text) if not clause[0].start <= token.start < clause[-1].end]
        said = HARMLESS.sub("", shape(others))
        doubts = (phrasing.PAST, phrasing.BYGONE, NEGATION, SUPPOSED, REPORTED)
        return not any(map(_is_preterite, others)) and not any(pattern.search(said) for pattern in doubts)

    def _is_verb(self, word: str) -> bool:
        """A slip inside a long verb is forgiven. One at its end would be another tense."""
        return bool(self._verbs.fullmatch(word)) or (
            len(word) > 6
            and any(
                word[0] + word[-2:] == each[0] + each[-2:] and OSA.distance(word, each) == 1 for each in self._learned
            )
        )

    def _orders(self, before: Sequence[Token], word: Token) -> bool:
        noun, verb = word.plain in self._nouns, self._is_verb(word.plain)
        if self.takes_money and word.plain in phrasing.RECEIVING and any(token.kind == "id" for token in before):
            # "Que X reciba" is a wish. "X should get" may only be an expectation.
            verb = word.plain == "reciba" and shape(before).endswith("que @")
        if not (noun or verb) or _is_preterite(word) or any(token.written.lower() == "qué" for token in before):
            return False
        said = HARMLESS.sub("please", shape(before))
        lead = LEAD.fullmatch(said + " " * bool(said))
        if not lead or lead["light"]:
            return bool(lead) and noun
        # "Le paga" tells what someone does. "Le pagas" and "que le pague" ask for it.
        told = re.search(r"\b(le|les|nos|te|os|^me)$", said) and "que " not in said and not word.plain.endswith("s")
        gerund = word.plain.endswith("ing") and word.plain not in self._learned and not said.endswith("mind")
        future = word.plain.endswith(("aras", "aran", "arais")) and "que" not in said.split()
        return verb and not (told or gerund or future)

    def _is_bare_order(self, text: str) -> bool:
        """Whether the whole text is a "please", a "do it" or a wish, the values and their cues, and not a word more."""
        if not self.takes_money or "?" in text or len(text) > 300:
            return False
        said = shape(tokenize(text))
        wish, go_ahead = phrasing.WISH.match(said), phrasing.GO_AHEAD.search(said)
        if not (wish or go_ahead) or phrasing.ROUGHLY.search(said + " ") or any(map(_is_preterite, tokenize(text))):
            return False
        rest = phrasing.GO_AHEAD.sub("", phrasing.OBLIGED.sub("@", said[wish.end() :] if wish else said))
        return all(
            token.kind != "word"
            or self._is_neutral(token)
            or token.plain in self._nouns
            or token.plain in ("µ", "micros")
            or currency_of(token)
            or (wish and self.mentions(token) and phrasing.PAST.fullmatch(token.plain))
            for token in tokenize(rest)
        )

    def _is_hedged(self, verb: Token, clause: Sequence[Token], text: str) -> bool:
        """By the words of its own sentence."""
        opening, rest = _sentence_around(verb, text)
        lead = HARMLESS.sub("please", shape(tokenize(opening)))
        after = tokenize(rest)
        tail = HARMLESS.sub("", shape(after))
        ordered = HARMLESS.sub("", shape([token for token in clause if token.start >= verb.start]))
        sentence = f"{lead} {phrasing.REASON.sub('because', ordered)}"
        if NEGATION.search(sentence) or SUPPOSED.search(sentence) or REPORTED.search(lead):
            return True
        if phrasing.ATTRIBUTED.search(tail):
            return True
        if WITHDRAWN.search(f"{lead} {tail}") or re.search(r"\b(if|si|unless|pero|but|provided|siempre que)\b", tail):
            return True
        if self.takes_money and any(phrasing.ON_A_DAY.search(fold(rest[:start])) for start, _ in time_spans(rest)):
            return True
        if ":" in opening and (phrasing.BYGONE.search(lead) or re.search(r"\b(done|hech[oa]s?)\b", lead)):
            return True
        polite = phrasing.POLITE.search(lead)
        first = HARMLESS.sub("", shape(list(takewhile(lambda token: token.plain not in ",.;:()", after))))
        if phrasing.STATEMENT.match(first) and not polite and not re.search(r"\b(un|una|a|an|el|la|the)$", lead):
            return True
        bare = verb.plain not in self._learned and not (verb.plain[-2:] == "le" and self._is_verb(verb.plain[:-2]))
        if verb.plain.endswith("e") and bare and self._verbs.fullmatch(verb.plain):
            # Typed without its accent, "pagué" (I paid) is "pague" (pay).
            formal = re.search(r"\b(que|favor)\b", sentence) or re.search("[áéíóú]", text)
            if not formal or phrasing.BYGONE.search(sentence):
                return True
        questioning = rest.rstrip().endswith("?") and "¿" not in rest
        return questioning and not polite and ("¿" in opening or clause[-1].end >= verb.start + len(rest.rstrip()))

    def _is_taken_back(self, verb: Token, text: str) -> bool:
        """By another sentence, such as "Wait, not yet"."""
        opening, rest = _sentence_around(verb, text)
        before, after = text[: verb.start - len(opening)], text[verb.start + len(rest) :]
        if REPORTED.search(shape(tokenize(re.split(r"[.?!]\s", before.rstrip(". \n"))[-1]))):
            return True
        for others, follows in ((before, False), (after, True)):
            for other in re.split(r"[.?!;]\s|\n", others):
                tokens = tokenize(other)
                said = HARMLESS.sub("", shape(tokens))
                pointing = len(said.split()) <= 4 or (follows and phrasing.ABOUT_THE_ORDER.search(said))
                pointing = pointing or (follows and WITHDRAWN.search(said))
                doubting = WITHDRAWN.search(said) or NEGATION.search(said) or re.search(r"\b(if|si|suppose)\b", said)
                supposing = re.search(r"\b(imagin|supon|suppos|hypothet|hipotet|simul|pretend)", said)
                history = not follows and (phrasing.PAST.search(said) or any(map(_is_preterite, tokens)))
                about_it = phrasing.ABOUT_THE_ORDER.search(said) or re.search(r"\w{3}l[oa]s?\b", said)
                if follows and about_it and phrasing.CONDITION.search(said):
                    return True
                if supposing or (doubting and (pointing or (any(map(self.mentions, tokens)) and not history))):
                    return True
        return False

    def _is_unclear(self, verb: Token, after: Sequence[Token]) -> bool:
        """Whether what follows the verb may be something else than the money: "the list of payments over 5 USD"."""
        if phrasing.REVERSAL.match(shape([verb, *after])):
            return True
        previous = ""
        articles = ("a", "un", "una", "the", "el") if meaning(verb.plain) == "send" else ("a", "un", "una")
        # Anything can be paid, but "get", "send" and "take" have other objects too.
        plain = meaning(verb.plain) == self._action
        # "Release the 5 USD hold" shows what it is about only after the amount.
        sending = plain or meaning(verb.plain) in ("send", "transfer")
        amounts = {at for each in amounts_in(after, "en") for at in range(each.first, each.last + 1)}
        for at, token in enumerate(after):
            if at in amounts and not sending:
                continue
            paused = at - 1 in amounts and token.kind == "sign"
            if at in amounts or paused or token.kind not in ("word", "sign") or token.written.istitle():
                break
            named = token.plain in self._nouns or token.plain.removesuffix("s") in self._nouns
            if named and (previous not in articles or token.plain not in self._nouns):
                return True
            if token.kind == "word" and not (named or plain or self._is_neutral(token)):
                return True
            previous = token.plain
        return bool(phrasing.ROUGHLY.search(shape(after) + " "))

    def _is_neutral(self, token: Token) -> bool:
        return token.plain in self._neutral or meaning(token.plain) in self._kinds


def _is_preterite(token: Token) -> bool:
    return token.written.lower().endswith(("é", "ó", "í"))


def _is_quoted(verb: Token, text: str) -> bool:
    before = text[: verb.start]
    opened = before.count('"') % 2 or any(before.count(left) > before.count(right) for left, right in ("«»", "“”"))
    return bool(opened or re.search(r"(^|\s)['‘][^'’\n]{0,80}$|(^|\n)[ \t]*>[^\n]*$", before))


def _is_only_listed(verb: Token, text: str) -> bool:
    """Whether it is an item under a heading that orders nothing: "Options:", "Done yesterday:"."""
    headings = list(re.finditer(r":\s+(?:[-*•–]|\(?[1a][.)])\s", text[: verb.start]))
    if not headings:
        return False
    heading = re.split(r"[.?!]\s|\n", text[: headings[-1].start()])[-1]
    said = HARMLESS.sub("", shape(tokenize(heading)))
    doubts = (phrasing.UNDECIDED, phrasing.PAST, phrasing.BYGONE, NEGATION, SUPPOSED, REPORTED, WITHDRAWN)
    return any(pattern.search(said) for pattern in doubts)


def _sentence_around(verb: Token, text: str) -> tuple[str, str]:
    """Its text before the verb, and from the verb on."""
    after = text[verb.start :]
    end = re.search(r"[.?!;](?=\s)|\n\s*\n", after)
    return re.split(r"[.?!;]\s|\n\s*\n", text[: verb.start])[-1], after[: end.end()] if end else after
