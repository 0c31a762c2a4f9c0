"""The values that a stretch of text offers for one parameter."""

import re
from collections.abc import Container, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pydantic import JsonValue

from intake_desk import Language, Name
from intake_desk_service.models.builtin.amounts import NUMBER_WORDS, amounts_in, currency_of, number_of
from intake_desk_service.models.builtin.dates import period_in, rfc3339, time_spans
from intake_desk_service.models.builtin.lexicon import FUNCTION_WORDS, meaning, meanings_of, synonyms
from intake_desk_service.models.builtin.names import Mention, known_in, unknown_in
from intake_desk_service.models.builtin.parameters import Parameter
from intake_desk_service.models.builtin.text import Token, fold, tokenize, word_set, words_of

_QUOTED = re.compile(r"""["“«`]([^"“”«»`\n]+)["”»`]|(?<!\w)['‘]([^'‘’\n]+)['’](?!\w)""")
_BEFORE_A_VALUE = word_set("in en for para de of at about sobre to a from desde on con with")
_LINKING = word_set("de del la el of the")
_INTRODUCING = word_set(": = # es is de of la el the n no num numero number . º")
_SEARCHING = meanings_of(
    "search list filter grep contain containing contenga contengan mention mencionen mencione named called llamado"
    " llamados matching include incluyan appear aparece aparezca pull fetch saca try intenta word palabra"
)
_ABOVE = re.compile(r"(?:\b(?:than|over|above|mas de|superiores a)|>) ?(\d+(?:\.\d+)?) ?(ms|s)\b")
_SUBJECT = re.compile(
    r"(?::|\b(?:about|for|saying|says|titled|called|named|regarding|containing|mentioning|matching|sobre|acerca de"
    r"|diciendo(?: que)?|titulad[oa]|llamad[oa]s?|que diga|contengan?|mencionen?))\s+(?=\S)"
)


@dataclass(frozen=True)
class Passage:
    text: str
    tokens: Sequence[Token]
    """The tokens of `text` that count."""

    @classmethod
    def of(cls, text: str) -> "Passage":
        return cls(text, tokenize(text))

    @property
    def written(self) -> str:
        return self.text[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""

    def without(self, spans: Sequence[tuple[int, int]]) -> "Passage":
        """The same with a blank for each token in these spans, so that positions hold."""
        return Passage(
            self.text,
            [
                replace(token, kind="sign", plain="_") if any(a <= token.start < b for a, b in spans) else token
                for token in self.tokens
            ],
        )


@dataclass(frozen=True)
class Finder:
    language: Language
    now: datetime
    names: Sequence[Name]
    vocabulary: Container[str]
    """Every word that the model has learned."""
    topic: Set[str]
    """The meanings of the words that the specialist uses of itself, which are never a value."""

    def values(self, parameter: Parameter, passage: Passage) -> list[JsonValue]:
        """Raises `ValueError` for a date that does not exist."""
        tokens = passage.tokens
        match parameter.kind:
            case "name":
                return list(dict.fromkeys(mention.value for mention in self.mentions(parameter, passage)))
            case "file" | "link":
                return list(dict.fromkeys(token.written for token in tokens if token.kind == parameter.kind))
            case "currency":
                return list(dict.fromkeys(filter(None, map(currency_of, tokens))))
            case "since" | "until" | "date":
                return self._moment(parameter, passage)
            case "text":
                return list(filter(None, [self._text(parameter, passage)]))
            case "choice":
                said = {meaning(word) for word in words_of(passage.written)}
                return [each for each in parameter.choices if set(map(meaning, words_of(str(each)) or "?")) <= said]
            case "integer" | "number":
                return self._numbers(parameter, passage)
            case "micros":
                return [each.micros for each in amounts_in(tokens, self.language) if each.micros is not None]
        return []

    def mentions(self, parameter: Parameter, passage: Passage, known_only: bool = False) -> list[Mention]:
        tokens = passage.tokens
        names = [name for name in self.names if self._fits(name, parameter)]
        known = known_in(tokens, names, loosely=False)
        if parameter.pattern:
            shaped = [
                Mention(_cased(token.written, parameter.pattern), at, at)
                for at, token in enumerate(tokens)
                if re.fullmatch(parameter.pattern, token.written, re.IGNORECASE)
            ]
            known += _apart(shaped, known)
            if known or (parameter.declared and not parameter.names):
                return sorted(known, key=lambda mention: mention.first)
        loose = _apart(known_in(self._off_topic(tokens), names), known)
        if known_only or _is_unasked_id(parameter, tokens):
            return known or loose
        others = known_in(tokens, [name for name in self.names if name not in names], loosely=False)
        unknown = _apart(unknown_in(tokens, parameter.names or parameter.name, self.vocabulary), known + loose + others)
        if known or (loose and not any(each.exact for each in unknown)):
            unknown = [each for each in unknown if each.exact]
        else:
            loose = [each for each in loose if tokens[each.first].kind == "id"]
        found = sorted(known + loose + unknown, key=lambda mention: mention.first)
        return found if found or parameter.declared else self._unmarked(parameter, passage)

    def _fits(self, name: Name, parameter: Parameter) -> bool:
        if parameter.declared:
            return name.kind == parameter.names
        return bool(meanings_of(name.kind) & meanings_of(f"{parameter.name} {parameter.description}"))

    def _off_topic(self, tokens: Sequence[Token]) -> list[Token]:
        return [replace(each, kind="sign") if meaning(each.plain) in self.topic else each for each in tokens]

    def _unmarked(self, parameter: Parameter, passage: Passage) -> list[Mention]:
        """With no hint at all: what is quoted, capitalised, or follows a preposition and is not the topic."""
        tokens = passage.without(time_spans(passage.text)).tokens
        for quoted in _QUOTED.finditer(passage.text):
            inside = [at for at, token in enumerate(tokens) if quoted.start() < token.start < quoted.end() - 1]
            if inside:
                return [Mention(quoted[1] or quoted[2], inside[0], inside[-1])]
        free = [
            token.kind != "sign"
            and token.plain.partition("'")[0] not in FUNCTION_WORDS
            and meaning(token.plain) not in self.topic
            for token in tokens
        ]
        runs: list[list[int]] = []
        for at in (at for at, is_free in enumerate(free) if is_free):
            gap = [token.plain for token in tokens[runs[-1][-1] + 1 : at]] if runs else ["."]
            capital = tokens[at].written.istitle()
            alike = runs and capital == tokens[runs[-1][-1]].written.istitle()
            if alike and (not gap or (capital and _LINKING.issuperset(gap) and runs[-1][0] > 0)):
                runs[-1].append(at)
            else:
                runs.append([at])
        own = meanings_of(parameter.name)

        def before(run: list[int]) -> str:
            return next(
                (each.plain for each in reversed(tokens[: run[0]]) if each.plain not in ("the", "el", "la")), ""
            )

        labelled = [run for run in runs if meaning(before(run)) in own]
        proper = [run for run in runs if tokens[run[0]].written[0].isupper() and before(run) not in ("", "¿", ".", "¡")]
        numbered = [
            run for run in runs if tokens[run[0]].kind in ("number", "hex") and "id" in words_of(parameter.name)
        ]
        uncommon = [run for run in runs if not all(synonyms(tokens[at].plain) for at in run)]
        placed = [run for run in uncommon if before(run) in _BEFORE_A_VALUE][-1:]
        chosen = numbered or proper or labelled or (placed if parameter.required else [])
        if not chosen and parameter.required and len(uncommon) == 1 and len(tokens) <= 4:
            chosen = uncommon if any(meaning(token.plain) in self.topic for token in tokens) else []
        return [
            Mention(passage.text[tokens[run[0]].start : tokens[run[-1]].end].removesuffix("'s"), run[0], run[-1])
            for run in chosen
        ]

    def _moment(self, parameter: Parameter, passage: Passage) -> list[JsonValue]:
        period = period_in(passage.written, self.now, self.language)
        moment = period.until if parameter.kind == "until" else period.since
        if moment is None:
            return []
        if parameter.day_only:
            return [(moment - timedelta(seconds=parameter.kind == "until")).date().isoformat()]
        return [rfc3339(moment)]

    def _numbers(self, parameter: Parameter, passage: Passage) -> list[JsonValue]:
        """Those beside the parameter's own name, if any are; an optional parameter takes no others."""
        own = meanings_of(parameter.name) | (
            {"top", "first", "last"} if parameter.name in ("limit", "count") else set()
        )
        found: list[tuple[bool, JsonValue]] = []
        tokens = passage.tokens
        for at, token in enumerate(tokens):
            spelt = NUMBER_WORDS.get(token.plain) if token.plain not in FUNCTION_WORDS else None
            number = number_of(token.plain, self.language) if token.kind == "number" else spelt
            if number is not None and (parameter.kind == "number" or number == int(number)):
                beside = any(meaning(each.plain) in own for each in tokens[max(at - 1, 0) : at + 2])
                found.append((beside, int(number) if number == int(number) else float(number)))
        return [value for beside, value in found if beside] or [value for _, value in found if parameter.required]

    def _text(self, parameter: Parameter, passage: Passage) -> str | None:
        written = passage.written
        if parameter.verbatim:
            return written
        if (cued := cued_text(parameter, passage)) is not None:
            return passage.text[cued[0] : cued[1]]
        if not parameter.required:
            return None
        if quoted := _QUOTED.search(written):
            return quoted[1] or quoted[2]
        marked = [token.written for token in passage.tokens if token.kind in ("id", "hex")]
        marked = re.findall(r"[\w.]{1,80}=[^\s,?]*[^\s,?.]", written) or marked
        marked += [">" + "".join(bound) for bound in _ABOVE.findall(fold(written))]
        if parameter.declared and marked:
            return " ".join(
                [
                    *marked,
                    *(each.value for each in known_in(passage.tokens, self.names, False) if each.value not in marked),
                ]
            )
        subject = _SUBJECT.search(fold(written))
        if subject and not parameter.declared:
            return written[subject.end() :].rstrip("?.! ")
        if not parameter.declared and meaning(parameter.name) not in meanings_of("query search keyword term"):
            # A title or a message is the rest of the sentence, word for word.
            said = [at for at, token in enumerate(passage.tokens[:6]) if meaning(token.plain) in self.topic]
            rest = passage.tokens[said[-1] + 1 :] if said else passage.tokens
            return Passage(passage.text, rest).written.strip("?.! ") or None
        rest = passage.without(time_spans(passage.text)).tokens
        own = [
            token.written
            for token in rest
            if token.kind in ("word", "number", "id", "hex")
            and token.plain not in FUNCTION_WORDS
            and meaning(token.plain) not in self.topic | _SEARCHING
        ]
        return " ".join(own) or None


def cued_text(parameter: Parameter, passage: Passage) -> tuple[int, int] | None:
    """Where the text after one of the parameter's cues is: a quotation, a code, or the words up to the next pause."""
    tokens = passage.tokens
    cues = [fold(cue) for cue in parameter.cues] or words_of(parameter.name)[-1:]
    for cue in cues:
        for at in (at + 1 for at, token in enumerate(tokens) if token.plain == cue):
            # A later cue, such as "invoice", is an ordinary word too: "la factura de prov-0042" gives no reference.
            while at < len(tokens) and tokens[at].plain in _INTRODUCING - (set() if cue in cues[:2] else _LINKING):
                at += 1
            if at == len(tokens):
                continue
            start = tokens[at].start
            if quoted := _QUOTED.match(passage.text, start):
                return quoted.start() + 1, quoted.end() - 1
            code = re.compile(r"[\w/.-]*\d[\w/-]*").match(passage.text, start)
            if code and not any(each.first == at and each.has_unit for each in amounts_in(tokens, "en")):
                return code.span()
            if cue in cues[:2] and tokens[at].kind != "sign" and tokens[at].plain not in FUNCTION_WORDS:
                stops = ("from", "to", "desde", "a", "para", "and", "y", "please", "por")
                run = next(
                    (n for n in range(at, len(tokens)) if tokens[n].kind == "sign" or tokens[n].plain in stops), None
                )
                return start, tokens[(run or len(tokens)) - 1].end
    return None


def _is_unasked_id(parameter: Parameter, tokens: Sequence[Token]) -> bool:
    """An optional `thread_id` takes no unknown identifier unless the text speaks of a thread."""
    if parameter.required or parameter.declared or "id" not in words_of(parameter.name):
        return False
    return meanings_of(parameter.name).isdisjoint(meanings_of(" ".join(token.plain for token in tokens)))


def _apart(mentions: Sequence[Mention], others: Sequence[Mention]) -> list[Mention]:
    taken = {at for each in others for at in range(each.first, each.last + 1)}
    return [each for each in mentions if taken.isdisjoint(range(each.first, each.last + 1))]


def _cased(written: str, pattern: str) -> str:
    return next((each for each in (written, written.lower(), written.upper()) if re.fullmatch(pattern, each)), written)
