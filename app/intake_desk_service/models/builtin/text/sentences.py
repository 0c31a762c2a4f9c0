"""Cutting a text into sentences, and those at the points where another request may begin."""

import re
from collections.abc import Sequence
from itertools import pairwise

from intake_desk_service.models.builtin.text.grammar import CONJUNCTIONS
from intake_desk_service.models.builtin.text.tokens import Token, spoken, tokenize, word_set

MOST_SENTENCES = 150
MOST_PIECES = 30
"""Of one sentence. Past either limit, the rest is read as one."""

JOINTS = CONJUNCTIONS | word_set(", : / | — – - ¿")
_LONG_JOINTS = (
    "as well as",
    "along with",
    "together with",
    "asi como",
    "junto con",
    "de paso",
    "after that",
    "mas el ",
    "mas los ",
)
_QUESTION_WORDS = (
    "cuant",
    "cual ",
    "por que ",
    "dime ",
    "why ",
    "what",
    "how ",
    "show ",
    "tell ",
    "i need",
    "necesito",
)
_ABBREVIATIONS = word_set(
    "fra fact inv sr sra srta dr dra mr mrs ms num no nro ref etc vs ej aprox inc ltd cta dpto tel ext"
)
_SIGN_OFF = re.compile(
    r"(un |muchos )?(cordial(es)? )?(saludos?|abrazo)( cordial(es)?)?|atentamente|atte|cordialmente|best|cheers"
    r"|((muchas|mil) )?gracias( de antemano| por (todo|adelantado)| y (un )?saludos?)?|(yours )?(sincerely|faithfully)"
    r"|((best|kind|warm|thanks and) )?(regards|wishes)|(many )?thanks( a lot| in advance| so much)?|thank you"
)
_BULLET = re.compile(r"^[^\S\n]*([-*•–]|\d\d?[.)]) ", re.MULTILINE)
_NUMBER = re.compile(r"(?<!\S)\(?([1-9a-f])\) ")
_ITEM = re.compile(
    r"(por (un lado|otro|otra parte|ultimo)|en (primer|segundo|tercer) lugar|primero|segundo|tercero|first(ly)?"
    r"|second(ly)?|third(ly)?|finally|lastly|(y )?(ademas|tambien)|(and )?also"
    r"|(el|la|lo) (primer|segund|tercer|otr)[oa]( cosa)?|(the )?(first|second|third|other) (one|thing))( lado)?$"
)
_PURPOSE = re.compile(r"\b(needs? (it|them|this|that) (for|by|before)|l[oa]s? necesit\w+ (para|antes))\b")
_POSTSCRIPT = re.compile(r"p ?[ds]\b")
_ASKING = re.compile(
    r"\b(please|pls|plz|kindly|por favor|porfa|necesit\w+|(?<!no )(quier[oe]|queremos)|queria\w*|quisier\w+|gustaria"
    r"|podr[ie]\w+"
    r"|pued[ae]s|podeis|agradec\w+|ruego|pido|hay que|hace falta|vendria bien|interesa|like to know|saber|curious"
    r"|need|needs|want"
    r"|wanted"
    r"|(would|d)( also)? (like|love|appreciate)|(can|could|would|will) (you|someone|somebody|anyone)|wondering"
    r"|let me know"
    r"|tell (me|us)|di(me|nos|game)|decid(me|nos)|da(me|nos)|(by|por) (the way|cierto))\b"
    r"|^((y|and|also|then|ademas|tambien|luego|de paso) )*(que?|q|xq|cual(es)?|cuant[oa]s?|por ?que|quien|donde|any"
    r"|has|have|search|pull|fetch|classify|extract|summari[sz]e|"
    r"what|whats"
    r"|which|why|how|who|where|is|are|did|does|do|will|show|list|give|find|check|look|get|explain|read|see|confirm|make"
    r"|(work|figure) out"
    r"|(muestr|ensen|list|busc|mir|revis|comprueb|explic|sac|consult|confirm|averigu|investig|analiz|clasific|intent"
    r"|verific)(a|e|ad)(me|nos)?(l[oa]s?)?"
    r"|lee(me)?|extrae(me)?|resume(me)?|haz(me)?)\b"
)


Piece = Sequence[Token]
"""Every piece of a sentence but the first begins with the words or sign that join it."""


def asks(piece: Piece) -> bool:
    """Whether it is a question or an instruction, and not only background."""
    if [token.written for token in piece[:2]] == [",", "que"]:
        return False
    said = _PURPOSE.sub("", spoken(piece))
    return any(token.plain == "¿" for token in piece) or bool(_ASKING.search(said) or _ITEM.match(said))


def item_starts(text: str) -> set[int]:
    """Where the items of its bulleted and numbered lists begin."""
    return {bullet.start(1) for bullet in _BULLET.finditer(text)} | _numbered(text)


def unnumbered(item: Sequence[Piece]) -> list[Piece]:
    """A list's item without its number, which would look like an amount."""
    first, *rest = item
    mark = next((at + 1 for at, token in enumerate(first[:3]) if token.plain in (")", ".")), 0)
    return [first[mark:] or first, *rest] if first[0].plain not in "-*•–" else list(item)


def is_conjoined(piece: Piece) -> bool:
    """Whether a word such as "and" joins it, and not a mere pause."""
    return any(token.plain in CONJUNCTIONS for token in piece[:2]) or spoken(piece[:4]).startswith(_LONG_JOINTS)


def sentences_of(text: str) -> list[list[Piece]]:
    """The sentences of a message, without its signature."""
    sentences: list[list[Token]] = [[]]
    tokens = _unsigned(tokenize(text))
    items = _numbered(text)
    for index, token in enumerate(tokens):
        if token.start in items and sentences[-1] and len(sentences) < MOST_SENTENCES:
            sentences.append([])
        if token.plain != "\n":
            sentences[-1].append(token)
        if sentences[-1] and len(sentences) < MOST_SENTENCES and _ends_sentence(tokens, index):
            sentences.append([])
    return [_pieces(sentence) for sentence in sentences if spoken(sentence)]


def _numbered(text: str) -> set[int]:
    """Where the items of a list begin, even on one line: "1) … 2) …", "(a) … (b) …"."""
    marks = list(_NUMBER.finditer(text))
    in_sequence = [pair for pair in pairwise(marks) if ord(pair[1][1]) == ord(pair[0][1]) + 1]
    return {mark.start() for pair in in_sequence for mark in pair}


def _ends_sentence(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    before = tokens[index - 1] if index else token
    after = tokens[index + 1] if index + 1 < len(tokens) else token
    if token.plain == "\n":
        # A mail program wraps lines in the middle of a sentence.
        return before.kind == "sign" or not after.written[0].islower()
    if token.plain == ".":
        initial = before.kind == "word" and len(before.plain) == 1 and before.plain != "µ"
        numbered = before.kind == "number" and (index == 1 or tokens[index - 2].plain == "\n") and len(before.plain) < 3
        abbreviated = before.plain in _ABBREVIATIONS and not (after.kind == "word" and after.written[0].isupper())
        versioned = after.kind == "number" and before.end == token.start and token.end == after.start
        return not (initial or numbered or abbreviated or versioned)
    return token.plain in ("?", "!", ";") and after.plain not in ("?", "!")


def _pieces(sentence: Sequence[Token]) -> list[Piece]:
    cuts = [0]
    words, between = 0, False
    for index, token in enumerate(sentence):
        ahead = " ".join(each.plain for each in sentence[index : index + 3])
        # With no punctuation at all, a question word right after an identifier begins another request.
        unmarked = words > 1 and sentence[index - 1].kind in ("id", "file") and ahead.startswith(_QUESTION_WORDS)
        if token.plain == ":" and words <= 2 and not ahead[2:].startswith(_QUESTION_WORDS):
            continue  # A label keeps its value.
        if opens_a_path(sentence, index):
            continue
        if between and token.plain in ("y", "and"):
            between = False
        elif words and (token.plain in JOINTS or ahead.startswith(_LONG_JOINTS) or unmarked):
            cuts.append(index)
            words, between = int(unmarked), False
        else:
            words += token.kind != "sign" and token.plain not in JOINTS
            between = between or token.plain in ("entre", "between")
    return [sentence[start:end] for start, end in pairwise([*cuts[:MOST_PIECES], len(sentence)])]


def opens_a_path(tokens: Sequence[Token], at: int) -> bool:
    """Whether it is the slash of a folder, "in /inbox", and not one between two things."""
    slash = 0 < at < len(tokens) - 1 and tokens[at].plain == "/"
    return slash and tokens[at - 1].end < tokens[at].start and tokens[at].end == tokens[at + 1].start


def pieces_of(text: str, tokens: Sequence[Token]) -> list[range]:
    """The positions of each piece, in tokens that may come from several sentences."""
    cuts = [0]
    for at, (before, token) in enumerate(pairwise(tokens), 1):
        ended = before.plain in ("?", "!", ";") or (before.plain == "." and _ends_sentence(tokens, at - 1))
        if ended or ("\n" in text[before.end : token.start] and not token.written[0].islower()):
            cuts.append(at)
    pieces = []
    for start, end in pairwise([*cuts, len(tokens)]):
        for piece in _pieces(tokens[start:end]):
            pieces.append(range(start, start + len(piece)))
            start += len(piece)
    return pieces


def _unsigned(tokens: Sequence[Token]) -> list[Token]:
    """Drops the short lines under a sign-off: a job title there would be read as a topic."""
    lines: list[list[Token]] = [[]]
    for token in tokens:
        lines[-1].append(token)
        if token.plain == "\n":
            lines.append([])
    kept: list[Token] = []
    signed = False
    for line in lines:
        words = spoken(line)
        if (
            signed
            and len(words.split()) < 10
            and not _POSTSCRIPT.match(words)
            and not asks(line)
            and "?" not in {token.plain for token in line}
        ):
            continue
        signed = len(kept) > 5 and bool(_SIGN_OFF.fullmatch(words))
        kept += line
    return kept
