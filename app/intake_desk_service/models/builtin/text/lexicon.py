"""General knowledge of Spanish and English words: which carry no topic, and which mean the same."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from intake_desk_service.models.builtin.text.tokens import word_set, words_of

FUNCTION_WORDS = word_set(
    """a al algo algun alguna algunas alguno algunos ante antes aqui asi aun cada como con cual cuales cuando cuanta
    cuantas cuanto cuantos de del desde donde durante e el ella ellas ellos en entre era eres es esa esas ese eso esos
    esta estaba estamos estan estar estas este esto estos estoy fue fueron ha haber habia hace hacer hacia han has
    hasta hay haz he hemos la las le les lo los mas me mi mis mucho muy nada ni no nos nuestra nuestras nuestro
    nuestros o otra otro para pero poco por porque pq q que quien quienes se sea segun ser sera si sido sin sobre son
    soy su sus tal tambien tan te tenemos tener tengo tiene tienen toda todas todavia todo todos tu tus un una unas uno
    unos usted va van vamos x xq y ya yo favor porfa gracias hola dime dame puedes podrias puede podeis puedo quiero
    necesito quisiera saber ver ahora hoy ayer manana queda quedan decir decirme muestra muestrame mira
    about after again all also am an and any anything are as at be been before being both but by can could did do
    does doing for from get give got had have having her here him his how i if in into is it its just let like many
    may more much my need not now of off on one only or other our out over please pls s she should show so some
    something still such t tell than thanks that the their them then there these they this those to too up us very
    want was we were what whats when where which while who whom why will with would you your hi hello today
    yesterday tomorrow know see look check d ll m re ve don doesn didn isn return returns given"""
)

_ENDINGS = re.compile(
    r"(?:aciones|acion|ations|ation|amientos?|imientos?|ando|iendo|ados|adas|idos|idas|ado|ada|ido|ida|aron|ieron"
    r"|amos|emos|imos|ar|er|ir|an|en|ings?|ies|ied|ed|es|os|as|[aeosy])$"
)
_INFLECTION = re.compile(r"(?:'s|(?<=...)(?:[ao]|(?<=[lnrdzhx])e)?s?)$")
_SPELLINGS = tuple(
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        ("ph", "f"),
        ("qu", "k"),
        ("c(?=[eiy])|z", "s"),
        ("t(?=ion)", "s"),
        ("(?<!c)h", ""),
        ("c(?!h)", "k"),
        ("v", "b"),
        ("y", "i"),
        ("^es(?=[ptk])", "s"),
        (r"(.)\1", r"\1"),
    )
)


def data_file(name: str) -> str:
    return (files("intake_desk_service.models.builtin") / "data" / name).read_text(encoding="utf-8")


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The word without its commonest endings, in either language."""
    ending = _ENDINGS.search(word, 3)
    return word[: ending.start()] if ending else word


@lru_cache(maxsize=20_000)
def uninflected(word: str) -> str:
    """Without number or gender, but unlike a stem with its tense: "pagadas" is "pagado" and not "pagos"."""
    return _INFLECTION.sub("", word) if len(word) > 3 else word


@lru_cache(maxsize=20_000)
def sound(word: str) -> str:
    """A spelling that cognates and the usual misspellings share: "autenticacion" and "authentication"."""
    for pattern, spelling in _SPELLINGS:
        word = pattern.sub(spelling, word)
    return word


@cache
def _glossary() -> tuple[dict[str, str], dict[str, str], dict[str, tuple[str, ...]]]:
    groups = {words[0]: tuple(words) for line in data_file("glossary.txt").splitlines() if (words := line.split())}
    by_word = {word: head for head, words in reversed(groups.items()) for word in words}
    by_stem = {stem(word): head for head, words in reversed(groups.items()) for word in words if len(stem(word)) > 3}
    # Short words that sound alike are too often different words.
    by_stem = {sound(each): head for each, head in by_stem.items() if len(each) > 5} | by_stem
    return by_word, by_stem, groups


@lru_cache(maxsize=20_000)
def meaning(word: str) -> str:
    """One key for a word, its inflections, its synonyms and its translations."""
    by_word, by_stem, _ = _glossary()
    if word in FUNCTION_WORDS:
        return by_word.get(word, word)
    known = by_word.get(word) or by_word.get(word.removesuffix("s")) or by_stem.get(stem(word))
    sounded = sound(stem(word))
    return known or by_stem.get(sounded, sounded)


def synonyms(word: str) -> tuple[str, ...]:
    return _glossary()[2].get(meaning(word), ())


def meanings_of(text: str) -> set[str]:
    """What the words that carry a topic mean."""
    return {meaning(word) for word in words_of(text) if word not in FUNCTION_WORDS and len(word) > 2 and word.isalpha()}
