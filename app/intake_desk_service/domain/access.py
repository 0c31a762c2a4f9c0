"""Who a caller is, and what they may do."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from pydantic import BaseModel, Field

from intake_desk import Caller, Risk
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.refusal import Forbidden

Role = Literal["requester", "approver", "auditor", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
NAME_CHARS = 200


class Scope(BaseModel, frozen=True, extra="forbid"):
    """What a request may reach."""

    specialists: tuple[str, ...] | None = Field(default=None, description="Null allows all.")
    max_risk: Risk = Risk.DESTRUCTIVE
    only: dict[str, tuple[str, ...]] = Field(default={}, description='Names by kind: `{"accounts": ["ops-main"]}`.')

    def allows(self, specialist: str) -> bool:
        return self.specialists is None or specialist in self.specialists

    def within(self, other: "Scope") -> "Scope":
        """What both allow."""
        return Scope(
            specialists=_common(self.specialists, other.specialists),
            max_risk=min(self.max_risk, other.max_risk),
            only={kind: _common(self.only.get(kind), other.only.get(kind)) or () for kind in self.only | other.only},
        )


class Mandate(BaseModel, frozen=True, extra="forbid"):
    """What an approver may decide."""

    tools: tuple[str, ...] | None = Field(default=None, description="As `specialist.tool`. Null allows all.")
    max_amount_micros: int | None = Field(default=None, ge=0, lt=2**63)

    def covers(self, approval: Approval) -> bool:
        if self.tools is not None and f"{approval.specialist}.{approval.tool}" not in self.tools:
            return False
        if self.max_amount_micros is None:
            return True
        return self.tools is not None if approval.unbounded else (approval.amount_micros or 0) <= self.max_amount_micros

    def within(self, other: "Mandate") -> "Mandate":
        """What both allow."""
        amounts = [each.max_amount_micros for each in (self, other) if each.max_amount_micros is not None]
        return Mandate(tools=_common(self.tools, other.tools), max_amount_micros=min(amounts, default=None))


class Grant(BaseModel, frozen=True, extra="forbid"):
    """What a key, a group or a caller's own entry gives. A field that is null is left to the next grant."""

    roles: frozenset[Role] = frozenset()
    team: str | None = None
    scope: Scope | None = None
    mandate: Mandate | None = None


class Principal(BaseModel, frozen=True):
    """A caller whose identity was checked. It is stored with each request, whose later steps obey it."""

    id: str
    roles: frozenset[Role]
    team: str | None = None
    via: str | None = Field(default=None, description="The key that speaks on this caller's behalf.")
    scope: Scope = Scope()
    mandate: Mandate = Mandate()
    approves_own: bool = Field(default=False, description="True only where no identity is configured.")

    @classmethod
    def granted(cls, name: str, grants: Sequence[Grant]) -> "Principal":
        """Roles add up. The first team, scope and mandate stand whole: a blend could allow what no grant does."""
        return cls(
            id=name,
            roles=frozenset(role for grant in grants for role in grant.roles),
            team=next((grant.team for grant in grants if grant.team), None),
            scope=next((grant.scope for grant in grants if grant.scope), Scope()),
            mandate=next((grant.mandate for grant in grants if grant.mandate), Mandate()),
        )

    def limited_by(self, other: "Principal") -> "Principal":
        limits = {"scope": self.scope.within(other.scope), "mandate": self.mandate.within(other.mandate)}
        return self.model_copy(update={"team": self.team or other.team, **limits})

    def through(self, key: "Principal") -> "Principal":
        """This person when a key speaks for them, who may do only what both may."""
        roles = frozenset(role for role in ROLES if self.has(role) and key.has(role))
        return self.limited_by(key).model_copy(update={"roles": roles, "via": key.id, "approves_own": key.approves_own})

    def has(self, role: Role) -> bool:
        return role in self.roles or "admin" in self.roles

    def require(self, role: Role) -> None:
        if not self.has(role):
            raise Forbidden(
                f'This needs the "{role}" role, which {self.id} does not have. Ask an operator for it.',
                es=f'Hace falta el rol "{role}", que {self.id} no tiene. Pídeselo a un operador.',
            )

    def sees(self, approval: Approval) -> bool:
        return self.has("auditor") or approval.requested_by == self.id or self.is_asked(approval)

    def is_asked(self, approval: Approval) -> bool:
        return self.has("approver") and self.mandate.covers(approval)

    def check_may_decide(self, approval: Approval) -> None:
        self.require("approver")
        if not self.mandate.covers(approval):
            raise Forbidden(
                f"This tool or amount is beyond what {self.id} may approve. Ask another approver.",
                es=f"Esta acción o este importe superan lo que {self.id} puede aprobar. Pídeselo a otra persona.",
            )
        if self._made(approval) and not self.approves_own:
            raise Forbidden(
                "Nobody decides on their own request. Ask another approver, or cancel the request.",
                es="Nadie decide sobre su propia solicitud. Pídeselo a otra persona, o cancélala.",
            )
        if self._edited(approval) and not self.approves_own:
            raise Forbidden(
                "Nobody decides on what they edited. Ask another approver.",
                es="Nadie decide sobre lo que editó. Pídeselo a otra persona.",
            )

    def view_of(self, approval: Approval) -> Approval:
        """The approval, saying whether this caller may decide it."""
        if approval.status != "pending":
            return approval
        try:
            self.check_may_decide(approval)
        except Forbidden:
            return approval
        return approval.model_copy(update={"may_decide": True})

    def _edited(self, approval: Approval) -> bool:
        return any(editor.casefold() == self.id.casefold() or editor == self.via for editor in approval.edited_by)

    def _made(self, approval: Approval) -> bool:
        # Two ways of signing in may write one address in different cases.
        same_person = self.id.casefold() == approval.requested_by.casefold()
        return same_person or self.id == approval.requested_via or self.via == approval.requested_by

    @property
    def caller(self) -> Caller:
        only: Mapping[str, Sequence[str]] = self.scope.only
        return Caller(id=self.id, team=self.team, via=self.via, only=only, auditor=self.has("auditor"))


OPERATOR = Principal(id="operator", roles=frozenset({"admin"}), approves_own=True)
"""Everyone, on a desk with no identity configured."""


def is_name(text: str) -> bool:
    """Whether it can be a caller's id or a team's."""
    return 0 < len(text) <= NAME_CHARS and text.isprintable() and text == text.strip()


def _common(first: tuple[str, ...] | None, second: tuple[str, ...] | None) -> tuple[str, ...] | None:
    if first is None or second is None:
        return second if first is None else first
    return tuple(name for name in first if name in second)
