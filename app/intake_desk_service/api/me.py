"""The caller, as the desk sees them."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from intake_desk_service.api.guard.identity import Method
from intake_desk_service.api.parameters import Caller
from intake_desk_service.domain.access import ROLES, Mandate, Role, Scope

router = APIRouter(tags=["identity"])


class Me(BaseModel):
    id: str
    roles: list[Role] = Field(description="An admin has all four.")
    team: str | None
    via: str | None = Field(description="The key that speaks on this caller's behalf.")
    approves_own: bool = Field(description="True only where no identity is configured.")
    auth: Method = Field(description="How this call was identified.")
    scope: Scope
    mandate: Mandate


@router.get("/me")
async def get_caller(http: Request, caller: Caller) -> Me:
    """Who the desk takes the caller for, and what they may do. 401 if it needs credentials."""
    return Me(**dict(caller) | {"roles": [role for role in ROLES if caller.has(role)], "auth": http.state.auth})
