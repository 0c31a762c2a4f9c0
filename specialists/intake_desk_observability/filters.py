"""Filters on attributes and labels, from the way in which people write them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from intake_desk import ToolError
from intake_desk_observability.services import words_of

Attributes = Mapping[str, Collection[str]]
"""The values that each key has."""

VERSION_KEYS = ("service.version", "service_version", "version", "app.version", "app_version")
SYNONYMS = {
    "customer": ("cliente", "clientes", "customers"),
    "user": ("usuario", "usuarios", "users"),
    "version": ("versiones", "versions", "release", "releases"),
    "region": ("regiones", "regions"),
    "zone": ("zona", "zonas", "zones"),
    "tenant": ("inquilino", "inquilinos", "tenants"),
    "country": ("pais", "paises", "countries"),
    "environment": ("entorno", "entornos", "environments", "env"),
    "host": ("maquina", "maquinas", "hosts"),
    "pod": ("pods",),
    "route": ("ruta", "rutas", "routes"),
    "operation": ("operacion", "operaciones", "operations", "endpoint", "endpoints"),
    "service": ("servicio", "servicios", "services"),
}
_MEANS = {other: word for word, others in SYNONYMS.items() for other in others}
_PAIR = re.compile(r"\s*([^=!\s]+)\s*(!?=)=?\s*(.*?)\s*", re.DOTALL)
_SHOWN = 8


@dataclass(frozen=True)
class Filter:
    keys: tuple[str, ...]
    """Traces may spell one thing `cloud.region`, and metrics `region`. The first is the closest to what was asked."""
    values: tuple[str, ...]
    negated: bool = False

    def admits(self, found: Iterable[str]) -> bool:
        return any(value in self.values for value in found) != self.negated

    def __str__(self) -> str:
        return f"{self.keys[0]}{'!=' if self.negated else '='}{'|'.join(self.values)}"


def read_filters(given: Sequence[str], attributes: Attributes) -> list[Filter]:
    """Each is `key=value`, `key!=value` or a value alone. Several values of one key are alternatives."""
    grouped: dict[tuple[tuple[str, ...], bool], list[str]] = {}
    for each in given:
        pair = _PAIR.fullmatch(each)
        asked = (pair[3] if pair else each).strip().strip("\"'")
        keys = keys_for(pair[1], attributes) if pair else _keys_with(asked, attributes)
        grouped.setdefault((keys, bool(pair and pair[2] == "!=")), []).append(_value(asked, keys, attributes))
    return [Filter(keys, tuple(dict.fromkeys(values)), negated) for (keys, negated), values in grouped.items()]


def keys_for(asked: str, attributes: Attributes) -> tuple[str, ...]:
    """Forgives separators, plurals, Spanish and a namespace: "regiones" finds `cloud.region`."""
    wanted = [_MEANS.get(word, word) for word in words_of(asked)]
    if wanted == ["version"] and (versions := tuple(key for key in VERSION_KEYS if key in attributes)):
        return versions
    alike = [key for key in sorted(attributes, key=len) if _ends_in(key, wanted)]
    if asked in attributes:
        return (asked, *(key for key in alike if words_of(key) == words_of(asked) and key != asked))
    if alike:
        return tuple(alike)
    closest = ", ".join(get_close_matches(asked, list(attributes), n=_SHOWN, cutoff=0))
    raise ToolError(
        f'Nothing has the attribute "{asked[:80]}". Closest: {closest}.',
        es=f'Nada tiene el atributo "{asked[:80]}". Los más parecidos: {closest}.',
    )


def noun_of(key: str) -> str:
    """What people call an attribute: "customer" for `app.customer.id`."""
    return next((word for word in reversed(words_of(key)) if word not in ("id", "name")), key)


def _ends_in(key: str, wanted: list[str]) -> bool:
    words = words_of(key)
    bare = words[:-1] if words[-1:] in (["id"], ["name"]) else words
    return bool(wanted) and wanted in (words[-len(wanted) :], bare[-len(wanted) :])


def _spellings(asked: str) -> set[str]:
    plain = asked.casefold()
    return {plain, f"v{plain}", plain.removeprefix("v")} if re.match(r"v?\d", plain) else {plain}


def _keys_with(asked: str, attributes: Attributes) -> tuple[str, ...]:
    spellings = _spellings(asked)
    if keys := tuple(key for key, values in attributes.items() if not spellings.isdisjoint(map(str.casefold, values))):
        return keys
    raise ToolError(
        f'No attribute has the value "{asked[:80]}". Write a filter as key=value.',
        es=f'Ningún atributo vale "{asked[:80]}". Escribe el filtro como clave=valor.',
    )


def _value(asked: str, keys: Sequence[str], attributes: Attributes) -> str:
    known = sorted({value for key in keys for value in attributes[key]})
    spellings = _spellings(asked)
    if found := asked if asked in known else next((each for each in known if each.casefold() in spellings), None):
        return found
    closest = ", ".join(get_close_matches(asked, known[:1000], n=_SHOWN, cutoff=0))
    raise ToolError(
        f'Nothing has {keys[0]}="{asked[:80]}". Closest: {closest}.',
        es=f'Nada tiene {keys[0]}="{asked[:80]}". Los más parecidos: {closest}.',
    )
