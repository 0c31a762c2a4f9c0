"""Telling Spanish from English."""

import re
import unicodedata
from collections.abc import Iterable

from intake_desk import Language

_SPANISH = """
    de del el la los las lo le les que y por para con sin es en un una unos al se su sus mi mis tu te nos este esta
    esto estos estas ese esa eso hay tiene tienen tengo tenemos estan fue muy mas pero como cuando donde cual cuales
    quien cuanto cuanta cuantos cuantas porque desde hasta entre sobre si ya hoy ayer ahora tambien todo todos nada
    algo otra otro va hace haz dime dame puedes quiero necesito hola gracias favor buenos buenas adios vale eres soy
    estoy ver lista listar busca buscar muestra muestrame lee revisa paga pagar pago pagos transfiere envia manda
    clasifica extrae importa saldo saldos cuenta cuentas dinero factura facturas fecha tipo datos archivo archivos
    traza trazas errores fallos falla lento lenta semana mes hora horas dias tiempo dolares resumen bandeja queda
"""
_ENGLISH = """
    the is are was were be been of what whats why how who which when where and or to from in on at for with without
    about it its this that these those there my our your i we you they do does did don not can could would should will
    have had any all some much many now today yesterday last please thanks thank hi hello hey yes if but an up out
    show list find get give tell check read search send pay need want classify extract import summarize summarise
    account accounts money funds invoice invoices file files document documents inbox trace errors slow latency holds
    week month hour hours days time dollars services movements transactions payment left
    order create make book open close add cancel new
"""
_SPANISH_WORDS, _ENGLISH_WORDS = frozenset(_SPANISH.split()), frozenset(_ENGLISH.split())
_SPANISH_ENDING = re.compile(r"(cion|ciones|dad|mente|[ai]ndo|iendo|[ai]d[oa]s?|ientos?|entos?|encias?|icios?)$")
# An infinitive, unlike "gear", "calendar" and "similar".
_INFINITIVE = re.compile(r"(?<![eo])(?<!calend)(?<!simil)(?<!ul)(?<!doll)(?<!famili)(?<!gramm)(?<!sug)ar$")
_ENGLISH_SPELLING = re.compile(r"(ing|tions?|ed|ly|ness|ance|ence|fer|[^aeiou]y)$|th|sh|w|ck|oo")
# Paths, identifiers and addresses are the same in any language.
_NOT_PROSE = re.compile(r"(?<!\S)(?=\S{0,200}(?:\w[-_/.@]\w|\d))\S+")
_ENOUGH = 4000
_TERSE_WORDS = 4


def language_of(text: str, default: Language = "en", examples: Iterable[str] = ()) -> Language:
    """The text's language, or `default` when it gives no sign, as a bare account id does.

    A few words with no sign of their own, such as "ayuda", take that of the `examples` that have them.
    """
    lead = _spanish_lead(text) or _lead_of_examples(text, examples)
    return "es" if lead > 0 else "en" if lead < 0 else default


def _lead_of_examples(text: str, examples: Iterable[str]) -> float:
    words = re.findall(r"[^\W\d_]{4,}", _NOT_PROSE.sub(" ", text[:_ENOUGH]))
    if not 0 < len(words) <= _TERSE_WORDS:
        return 0
    has_one = re.compile(rf"\b({'|'.join(words)})\b", re.IGNORECASE).search
    leads = [_spanish_lead(each) for each in examples if has_one(each)]
    return 0 if any(lead < 0 for lead in leads) else sum(leads)


def _spanish_lead(text: str) -> float:
    text = unicodedata.normalize("NFC", text[:_ENOUGH])
    lead = 2.0 * len(re.findall("[¿¡]", text))
    for written in re.findall(r"[^\W\d_]+", _NOT_PROSE.sub(" ", text)):
        word = unicodedata.normalize("NFD", written.lower()).encode("ascii", "ignore").decode()
        if word in _SPANISH_WORDS or word in _ENGLISH_WORDS:
            lead += 1 if word in _SPANISH_WORDS else -1
        elif len(word) > 3:
            # A capital may mark a name, and José writes English too.
            weight = 0.2 if written.istitle() else 0.6
            accented = re.search("[áéíóúñ]", written.lower())
            spanish = bool(accented or _SPANISH_ENDING.search(word) or _INFINITIVE.search(word))
            lead += weight * (spanish - bool(_ENGLISH_SPELLING.search(word)))
    return lead
