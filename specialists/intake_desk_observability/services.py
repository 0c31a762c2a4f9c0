"""Finding a service from the way in which someone names it."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

from intake_desk import Name, ToolError

_FILLER = frozenset({"the", "of", "our", "el", "la", "los", "las", "de", "del", "service", "servicio", "svc"})
_SHOWN = 8


def resolve(asked: str, known: Collection[str]) -> str:
    """Forgives case, accents, word order, missing words and endings ("inferencia"), but never picks between equals."""
    if asked in known:
        return asked
    wanted = _words(asked)
    for fits in (
        lambda name: name.casefold() == asked.strip().casefold(),
        lambda name: sorted(_words(name)) == sorted(wanted) or "".join(_words(name)) == "".join(wanted),
        lambda name: set(wanted) <= set(_words(name)),
        lambda name: all(any(_alike(word, part) for part in _words(name)) for word in wanted),
    ):
        found = sorted(filter(fits, known)) if wanted else []
        if len(found) == 1:
            return found[0]
        if found:
            choices = ", ".join(found[:_SHOWN])
            raise ToolError(
                f'"{asked}" fits several services: {choices}. Which one?',
                es=f'"{asked}" encaja con varios servicios: {choices}. ¿Cuál de ellos?',
            )
    closest = ", ".join(get_close_matches(asked.lower(), sorted(known), n=3, cutoff=0)) or "-"
    raise ToolError(
        f'No service "{asked}" in the traces. Closest: {closest}.',
        es=f'No hay ningún servicio "{asked}" en las trazas. Los más parecidos: {closest}.',
    )


def as_name(service: str) -> Name:
    return Name("services", service, tuple({" ".join(_words(service))} - {service, ""}))


def _words(name: str) -> list[str]:
    spaced = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).casefold()
    words = re.findall(r"[^\W_]+", "".join(each for each in spaced if not unicodedata.combining(each)))
    return [word for word in words if word not in _FILLER] or words


def _alike(word: str, part: str) -> bool:
    """The same word, its beginning, or the same but for an ending of two letters."""
    stem = word if len(word) <= 5 else word[: max(5, len(word) - 2)]
    return word == part or (len(word) >= 3 and part.startswith(stem))
