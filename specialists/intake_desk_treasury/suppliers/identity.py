"""Whether two mentions are of one supplier."""

import re
from functools import lru_cache

from intake_desk_treasury.spelling import fold, trading_name

_PREFIXES = "at be bg ch cy cz de dk ee el es fi fr gb hr hu ie it lt lu lv mt nl no pl pt ro se si sk xi".split()  # noqa: SIM905
_COUNTRY_OF_PREFIX = {"EL": "GR", "XI": "GB"}
_NATIONAL_FORMS = {
    "ES": r"[a-hjnp-suvw][0-9]{7}[0-9a-j]|[0-9xyz][0-9]{7}[a-z]",
    "MX": r"[a-z]{3,4}[0-9]{2}[01][0-9][0-3][0-9][a-z0-9]{3}",
}


def tax_key(tax_id: str | None) -> str | None:
    """Equal for a VAT number and the national id in it."""
    key = fold(tax_id or "")
    return (key[2:] if _has_prefix(key) else key) or None


def name_key(name: str | None) -> str | None:
    return fold(trading_name(name or "")) or None


@lru_cache(maxsize=50_000)
def parties(name: str | None, tax_id: str | None) -> frozenset[str]:
    """Two mentions are of one supplier when these have something in common."""
    keys = (("tax", tax_key(tax_id)), ("name", name_key(name)))
    return frozenset(f"{kind}:{key}" for kind, key in keys if key)


def aliases(name: str | None, tax_id: str | None) -> set[str]:
    """What a ledger may know the supplier by."""
    tax = tax_key(tax_id)
    with_prefix = [prefix + tax for prefix in _PREFIXES] if tax else []
    return {key for key in (tax, fold(name or ""), name_key(name), *with_prefix) if key}


def country_of(tax_id: str | None) -> str | None:
    """Where its prefix or its form says that it is from."""
    key = fold(tax_id or "")
    if national := [country for country, form in _NATIONAL_FORMS.items() if re.fullmatch(form, key)]:
        return national[0]
    prefix = key[:2].upper()
    return _COUNTRY_OF_PREFIX.get(prefix, prefix) if _has_prefix(key) else None


def _has_prefix(key: str) -> bool:
    return key[:2] in _PREFIXES and len(key) >= 9
