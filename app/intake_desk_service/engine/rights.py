"""What the keys and the settings let someone do, once it is known who they are."""

from collections.abc import Collection
from dataclasses import dataclass

from intake_desk_service.domain.access import OPERATOR, Grant, Principal
from intake_desk_service.settings.access import Auth
from intake_desk_service.store.keyring import Keyring
from intake_desk_service.store.keys import Key


@dataclass(frozen=True)
class Rights:
    auth: Auth
    keyring: Keyring

    @property
    def configured(self) -> bool:
        """Whether callers are told apart. The operator's key alone does not do that."""
        return self.auth.mode != "none" and (self.keyring.issued or self.auth.signs_on)

    def of_operator(self, spoken_for: str | None, groups: Collection[str]) -> Principal:
        """Where identity is configured, the operator speaks for nobody."""
        if self.configured:
            return OPERATOR.model_copy(update={"approves_own": False})
        if spoken_for is None:
            return OPERATOR
        return self._person(spoken_for, groups, Grant(roles=OPERATOR.roles)).through(OPERATOR)

    def of_key(self, key: Key, spoken_for: str | None, groups: Collection[str]) -> Principal:
        """The key's holder, unless it may speak for people and does."""
        holder = Principal.granted(key.name, [key.grant])
        if grants := self.auth.grants(key.name):
            holder = holder.limited_by(Principal.granted(key.name, grants))
        if not key.on_behalf_of or spoken_for is None:
            return holder
        # A front desk has an operator and services of its own, who are not this desk's.
        name = f"{key.name}/{spoken_for}" if self.keyring.reserves(spoken_for) else spoken_for
        return self._person(name, groups, Grant(roles=key.vouches_for)).through(holder)

    def _person(self, name: str, groups: Collection[str], vouched: Grant) -> Principal:
        grants = [*self.auth.grants(name, groups), self.auth.everyone, vouched]
        if own := self.keyring.personal(name):
            roles = Grant(roles=own.grant.roles)
            return Principal.granted(name, [*grants, roles]).limited_by(Principal.granted(name, [own.grant]))
        return Principal.granted(name, grants)
