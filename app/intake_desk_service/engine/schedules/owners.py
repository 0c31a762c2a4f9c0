"""A schedule's owner is not there to sign in, so their rights come from the keys and the settings alone."""

from typing import NoReturn

from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.refusal import Forbidden
from intake_desk_service.domain.schedule import Owner
from intake_desk_service.engine.rights import Rights


def owner_of(rights: Rights, caller: Principal, key_id: str | None) -> Owner:
    """Someone who signed on, and whom the settings do not list, relies on their personal key."""
    if key_id is None and caller.id not in rights.auth.callers and (own := rights.keyring.personal(caller.id)):
        return Owner(principal=caller, key_id=own.id)
    return Owner(principal=caller, key_id=key_id, used_key=key_id is not None)


def rights_now(rights: Rights, owner: Owner) -> Principal:
    principal = _found(rights, owner)
    principal.require("requester")
    return principal


def _found(rights: Rights, owner: Owner) -> Principal:
    before = owner.principal
    spoken_for = before.id if before.via else None
    key = rights.keyring.by_id(owner.key_id) if owner.key_id else None
    if owner.key_id and not (key and key.valid):
        raise Forbidden(
            "The API key that this schedule relies on was revoked or has expired. Make the schedule again.",
            es="La clave de la que depende esta programación fue revocada o ha caducado. Créala otra vez.",
        )
    if not rights.configured:
        return rights.of_operator(spoken_for, ()) if before.approves_own else _unknown(before)
    is_listed = before.id in rights.auth.callers
    if key and key.holder == "operator":
        return rights.of_operator(None, ()) if spoken_for is None else _unknown(before)
    if key and spoken_for is None:
        principal = rights.of_key(key, None, ())
        if owner.used_key:
            return principal
    elif key and (is_listed or rights.keyring.personal(before.id)):
        principal = rights.of_key(key, spoken_for, ())
    elif is_listed and not key:
        principal = Principal.granted(before.id, [*rights.auth.grants(before.id), rights.auth.everyone])
    else:
        return _unknown(before)
    # A token's groups are not known now, and one of them may have been a limit.
    return principal.limited_by(before)


def _unknown(owner: Principal) -> NoReturn:
    raise Forbidden(
        f"A schedule runs while nobody is signed in, so {owner.id} needs an API key of their own or an entry in "
        "[auth.callers]. Ask an operator for one.",
        es=f"Una programación se ejecuta sin sesión iniciada, así que {owner.id} necesita una clave propia o una "
        "entrada en [auth.callers]. Pídesela a un operador.",
    )
