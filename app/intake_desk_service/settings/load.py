"""From the default file, the operator's file and the environment, to settings."""

import os
import re
import tomllib
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from intake_desk_service.settings.schema import Settings, SettingsError

Table = dict[str, Any]

_PACKAGED = Path(__file__).parents[1] / "default.toml"
DEFAULTS = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[3] / "config" / "desk.toml"

# A later name wins over an earlier one.
VARIABLES = {
    "SYNAPTUM_BASE_URL": "model.base_url",
    "SYNAPTUM_MODEL": "model.name",
    "DESK_DATA_DIR": "data_dir",
    "DESK_DATABASE_URL": "database_url",
    "DESK_DEMO": "demo",
    "DESK_INBOX": "inbox",
    "DESK_FAST_LANE": "fast_lane",
    "DESK_TIMEZONE": "timezone",
    "DESK_MODEL_BASE_URL": "model.base_url",
    "DESK_MODEL": "model.name",
    "DESK_MODEL_API": "model.api",
    "DESK_MODEL_API_KEY": "model.api_key",
}
GATEWAY = "http://127.0.0.1:8020"


def load_settings(config: Path | None = None, environment: Mapping[str, str] = os.environ) -> Settings:
    variables = {name: value for name, value in environment.items() if value}
    config = config or (Path(variables["DESK_CONFIG"]) if "DESK_CONFIG" in variables else None)
    own = _expanded(_read(config), environment, config) if config else {}
    values = _merged(own, _from_environment(variables))
    values.setdefault("demo", config is None and "database_url" not in values)
    return settings_from(values, config.name if config else "the environment")


def settings_from(values: Table, source: str) -> Settings:
    """Validates values that are laid over the default file."""
    defaults = _read(DEFAULTS)
    given = values.get("specialists")
    for name, entry in given.items() if isinstance(given, dict) else ():
        # A bundled specialist's `target` means nothing to another kind.
        if isinstance(entry, dict) and entry.get("kind", "python") != "python":
            defaults["specialists"].pop(name, None)
        elif isinstance(entry, dict):
            defaults["specialists"].setdefault(name, {"kind": "python"})
    try:
        return Settings.model_validate(_merged(defaults, values))
    except ValidationError as error:
        raise SettingsError("\n".join(f"{explain(fault)} ({source})." for fault in error.errors())) from None


def explain(fault: ErrorDetails, under: str = "") -> str:
    place = [str(part) for part in fault["loc"]]
    kind = place.pop(2) if not under and place[:1] == ["specialists"] and len(place) > 2 else None
    key = under + ".".join(place)
    if fault["type"] == "extra_forbidden":
        return f"{key} is not a setting" + (f' when kind is "{kind}"' if kind else "")
    if fault["type"] == "missing":
        variable = next((name for name in reversed(VARIABLES) if VARIABLES[name] == key), None)
        return f"{key} is required" + (f' when kind is "{kind}"' if kind else f"; set {variable}" if variable else "")
    return f"{key or 'settings'}: {fault['msg'].removeprefix('Value error, ')}"


def _read(path: Path) -> Table:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError as error:
        raise SettingsError(f"{path} is not valid TOML in UTF-8: {error}.") from None


def _expanded(value: Any, environment: Mapping[str, str], source: Path) -> Any:
    def look_up(match: re.Match[str]) -> str:
        if match[1] not in environment:
            raise SettingsError(f"{source.name} reads {match[0]}, which is not set in the environment.")
        return environment[match[1]]

    if isinstance(value, dict):
        return {key: _expanded(each, environment, source) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each, environment, source) for each in value]
    return re.sub(r"\$\{(\w+)\}", look_up, value) if isinstance(value, str) else value


def _from_environment(variables: Mapping[str, str]) -> Table:
    keyed = _gateway(variables)
    keyed |= {key: variables[name] for name, key in VARIABLES.items() if name in variables}
    keyed |= {
        name.removeprefix("DESK_").lower().replace("__", "."): value
        for name, value in variables.items()
        if name.startswith("DESK_") and "__" in name
    }
    return reduce(_merged, (_nested(key.split("."), value) for key, value in keyed.items()), {})


def _gateway(variables: Mapping[str, str]) -> dict[str, str]:
    credentials = {name: variables.get(f"AXONIUM_{name.upper()}") for name in ("client_id", "client_secret", "scope")}
    if not credentials["client_id"] and not credentials["client_secret"]:
        return {}
    if not credentials["client_id"] or not credentials["client_secret"]:
        raise SettingsError("The gateway needs both AXONIUM_CLIENT_ID and AXONIUM_CLIENT_SECRET.")
    base = variables.get("AXONIUM_GATEWAY_BASE_URL", GATEWAY).rstrip("/")
    oauth = {f"model.oauth.{name}": value for name, value in credentials.items() if value}
    return {"model.base_url": f"{base}/v1", "model.oauth.token_url": f"{base}/oauth2/token", **oauth}


def _nested(path: list[str], value: str) -> Table:
    return {path[0]: _nested(path[1:], value) if path[1:] else value}


def _merged(under: Table, over: Table) -> Table:
    both = {key for key in under.keys() & over.keys() if isinstance(under[key], dict) and isinstance(over[key], dict)}
    return under | over | {key: _merged(under[key], over[key]) for key in both}
