"""`desk keys`. It works on the database, so it needs no running desk and no key of its own."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, cast

import typer
from pydantic_core import to_json

from intake_desk import Risk
from intake_desk_service.cli.running import AsJson, CommandError, Config, printable, run_async
from intake_desk_service.domain.access import NAME_CHARS, OPERATOR, ROLES, Grant, Mandate, Role, Scope, is_name
from intake_desk_service.domain.ids import now
from intake_desk_service.settings import Settings, load_settings

if TYPE_CHECKING:
    from intake_desk_service.store.keys import Key
    from intake_desk_service.store.store import Store

keys = typer.Typer(help="Make, list and revoke API keys.", no_args_is_help=True)

RoleName = StrEnum("RoleName", ROLES)  # type: ignore[misc]
Texts = list[str] | None
Roles = list[RoleName] | None

_SPANS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


@keys.command()
def create(
    name: Annotated[str, typer.Argument(help="The caller's id. Use it again to rotate a key.")],
    role: Annotated[Roles, typer.Option(help="Repeat it for several. Default: requester.")] = None,
    team: Annotated[str | None, typer.Option(help="For cost reports and daily budgets.")] = None,
    specialist: Annotated[Texts, typer.Option(help="Only this specialist. Repeat it for several.")] = None,
    only: Annotated[Texts, typer.Option(metavar="KIND=NAME", help="Such as accounts=ops-main,agt-7741.")] = None,
    max_risk: Annotated[Risk, typer.Option(help="The riskiest tools that its requests may use.")] = Risk.DESTRUCTIVE,
    approves: Annotated[Texts, typer.Option(metavar="SPECIALIST.TOOL", help="An approver's only tools.")] = None,
    max_amount_micros: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="An approver's limit.")] = None,
    on_behalf_of: Annotated[bool, typer.Option("--on-behalf-of", help="It may speak for people.")] = False,
    vouch_for: Annotated[Roles, typer.Option(help="A role for everyone it speaks for. Default: requester.")] = None,
    person: Annotated[
        bool | None,
        typer.Option("--person/--service", help="Default: a service with --on-behalf-of or sign-on, else a person."),
    ] = None,
    expires: Annotated[
        str | None, typer.Option(metavar="WHEN", help="Such as 90d, 12h or 2031-03-01 (00:00 UTC). Default: never.")
    ] = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Make a key, and print it. It is stored hashed, so it cannot be shown again."""
    from intake_desk_service.store.keys import Key, new_secret

    settings = load_settings(config)
    _check_names(name, team, specialist or [], approves or [], settings)
    if vouch_for and not on_behalf_of:
        raise CommandError("--vouch-for is about the people that a key speaks for. Add --on-behalf-of.")
    grant = Grant(
        roles=_roles(role),
        team=team,
        scope=Scope(specialists=tuple(specialist) if specialist else None, max_risk=max_risk, only=_kinds(only or [])),
        mandate=Mandate(tools=tuple(approves) if approves else None, max_amount_micros=max_amount_micros),
    )
    is_person = not (on_behalf_of or settings.auth.signs_on) if person is None else person
    key = Key(
        name=name,
        holder="person" if is_person else "service",
        grant=grant,
        on_behalf_of=on_behalf_of,
        vouches_for=_roles(vouch_for) if on_behalf_of else frozenset(),
        expires_at=None if expires is None else _expiry(expires),
    )
    secret = new_secret()
    first = run_async(_add(settings, key, secret))
    typer.echo(to_json(key.model_dump(mode="json") | {"key": secret}, indent=2) if as_json else secret)
    if not as_json:
        typer.echo(f"Made {_line(key)}\nin {settings.embedded or 'Postgres'}. It will not be shown again.", err=True)
    if settings.auth.mode == "none":
        typer.echo('auth.mode is "none", so the desk ignores keys and lets everyone in.', err=True)
    elif first and not as_json and not settings.auth.signs_on:
        typer.echo("Every caller now needs a key, and nobody approves their own request.", err=True)


@keys.command("list")
def list_keys(as_json: AsJson = False, config: Config = None) -> None:
    """List the keys, the revoked and expired ones too."""

    async def work() -> list["Key"]:
        async with _opened(load_settings(config)) as (_, found):
            return found

    found = run_async(work())
    if as_json:
        typer.echo(to_json(found, indent=2))
    else:
        typer.echo("\n".join(map(_line, found)) or "No keys. `desk keys create NAME` makes one.")


@keys.command()
def revoke(
    which: Annotated[str, typer.Argument(metavar="ID", help="A key's id, or a name for all its keys.")],
    config: Config = None,
) -> None:
    """Revoke a key on every replica, and end its open streams."""
    from intake_desk_service.store import keys as stored

    async def work() -> list["Key"]:
        async with _opened(load_settings(config)) as (store, found):
            chosen = [key for key in found if which in (key.id, key.name)]
            if not chosen:
                raise CommandError(f'No key has the id or name "{which}". `desk keys list` shows them.')
            await store.write(stored.revoke, [key.id for key in chosen])
            await _until_noticed()
            return chosen

    for key in run_async(work()):
        typer.echo(f"Revoked {key.id} ({key.name}).")


async def _add(settings: Settings, key: "Key", secret: str) -> bool:
    """Whether it is the first key, which closes an open desk."""
    from intake_desk_service.store import keys as stored

    async with _opened(settings) as (store, found):
        await store.write(stored.add, key, secret)
    if first := all(each.holder == "operator" for each in found):
        await _until_noticed()
    return first


async def _until_noticed() -> None:
    from intake_desk_service.store.keys import POLL_SECONDS

    await asyncio.sleep(1.5 * POLL_SECONDS)


@asynccontextmanager
async def _opened(settings: Settings) -> AsyncIterator[tuple["Store", list["Key"]]]:
    from intake_desk_service.store.keys import by_digest
    from intake_desk_service.wiring import open_store

    async with AsyncExitStack() as stack:
        store = await open_store(settings, stack, owner=False)
        yield store, list((await store.read(by_digest)).values())


def _check_names(name: str, team: str | None, specialists: list[str], tools: list[str], settings: Settings) -> None:
    if not is_name(name) or "/" in name or (team is not None and not is_name(team)):
        raise CommandError(f"A name or a team is 1 to {NAME_CHARS} printable characters, and a name has no slash.")
    if name == OPERATOR.id:
        raise CommandError(f'"{name}" is whoever runs commands on the data directory. Choose another name.')
    if unqualified := [tool for tool in tools if "." not in tool]:
        raise CommandError(f'Write --approves "{unqualified[0]}" with its specialist, as SPECIALIST.TOOL.')
    for each in (*specialists, *(tool.partition(".")[0] for tool in tools)):
        if each not in settings.specialists:
            raise CommandError(f'No specialist "{each}". The specialists are: {", ".join(settings.specialists)}.')


def _expiry(text: str) -> datetime:
    try:
        if span := re.fullmatch(r"(\d+)([smhdw])", text):
            moment = now() + timedelta(**{_SPANS[span[2]]: int(span[1])})
        else:
            given = datetime.fromisoformat(text)
            moment = given.replace(tzinfo=given.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise CommandError(
            f'Write --expires "{text}" as a span, such as 90d or 12h, or as an ISO date or time.'
        ) from None
    if moment <= now():
        raise CommandError(f'--expires "{text}" is not in the future.')
    return moment


def _roles(given: Roles) -> frozenset[Role]:
    return frozenset(cast(Role, str(each)) for each in given or ()) or frozenset({"requester"})


def _kinds(pairs: list[str]) -> dict[str, tuple[str, ...]]:
    kinds: dict[str, tuple[str, ...]] = {}
    for pair in pairs:
        kind, _, names = pair.partition("=")
        if not kind or not names:
            raise CommandError(f'Write --only "{pair}" as KIND=NAME, such as accounts=ops-main.')
        kinds[kind] = (*kinds.get(kind, ()), *(name.strip() for name in names.split(",")))
    return kinds


def _line(key: "Key") -> str:
    limits = {name: value for name, value in key.grant.model_dump(exclude_defaults=True).items() if value}
    del limits["roles"]
    facts = [key.id, key.name, key.holder, "+".join(sorted(key.grant.roles))]
    facts += [f"{name}={to_json(value).decode()}" for name, value in limits.items()]
    facts += [f"on behalf of {'+'.join(sorted(key.vouches_for))}"] if key.on_behalf_of else []
    facts += [f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else f"made {key.created_at:%Y-%m-%d}"]
    if key.expires_at and not key.revoked_at:
        facts.append(f"{'expired' if key.expired else 'expires'} {key.expires_at:%Y-%m-%d %H:%M} UTC")
    return printable("  ".join(facts))
