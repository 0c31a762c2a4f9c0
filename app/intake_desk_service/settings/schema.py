"""The settings, with their defaults."""

from pathlib import Path
from typing import Literal, Self

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, PositiveFloat, PositiveInt, SecretStr, field_validator, model_validator

from intake_desk import Risk
from intake_desk.tools import checked_name
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.budget import Allowance, Budget
from intake_desk_service.domain.zones import Timezone
from intake_desk_service.models.prices import Price
from intake_desk_service.models.settings import ModelSettings
from intake_desk_service.sections import Section
from intake_desk_service.settings.access import Auth
from intake_desk_service.settings.operations import Receiver, Retention, Tracing
from intake_desk_service.settings.specialists import SpecialistSettings, Threshold

BUILTIN = "builtin"
MB = 1024 * 1024


class SettingsError(Exception):
    """The configuration cannot be used. The message is for an operator, and names the setting."""


class ModelChoice(ModelSettings):
    max_output_tokens: PositiveInt = 4096
    attempts: int = Field(default=3, ge=1, le=10)
    fallback: tuple[str, ...] = ()
    """Names of `[models.NAME]` tables, or "builtin", tried in order when this model fails."""


class Budgets(Section):
    request: Budget = Budget()
    """For a request that brings none of its own."""
    caller_daily: Budget = Budget()
    team_daily: Budget = Budget()
    callers: dict[str, Budget] = {}
    teams: dict[str, Budget] = {}

    def daily(self, principal: Principal) -> list[Allowance]:
        allowances = [Allowance(self.callers.get(principal.id, self.caller_daily))]
        if principal.team:
            allowances.append(Allowance(self.teams.get(principal.team, self.team_daily), per_team=True))
        return [allowance for allowance in allowances if allowance.budget.limited]


class Approvals(Section):
    threshold: Threshold = Risk.HARD_WRITE
    expiry_seconds: float = Field(default=24 * 3600, gt=0, le=366 * 24 * 3600)


class Limits(Section):
    text_chars: PositiveInt = 20_000
    body_bytes: PositiveInt = MB
    """Any body but a form with files."""
    file_bytes: PositiveInt = 64 * MB
    """One file, and all the files of one form."""
    calls_per_minute: PositiveInt = 30_000
    """HTTP calls, per caller and replica."""
    open_streams: PositiveInt = 5000
    """Per replica."""
    open_streams_per_caller: PositiveInt = 2500
    running_requests: PositiveInt = 256
    """Per replica. A request that waits for a person takes no slot."""
    queued_requests: PositiveInt = 2000
    pending_approvals: PositiveInt = 2000
    """Per caller."""
    alerts_per_minute: int = Field(default=30, ge=1, le=1000)
    """Investigations that `POST /alerts` starts, per caller."""
    schedules: PositiveInt = 100
    """Per caller."""
    schedule_seconds: float = Field(default=60, ge=1)
    """The least time between two ticks of a schedule."""
    steps: PositiveInt = 12
    """Model turns of one agent."""
    calls_per_step: PositiveInt = 16
    model_calls: PositiveInt = 100
    """In one request, at every level."""
    depth: PositiveInt = 4
    """Desks that one request may pass through."""
    tool_result_chars: PositiveInt = 24_000
    """What a model reads of one result."""
    request_seconds: PositiveFloat = 900
    delegation_seconds: PositiveFloat = 600
    tool_seconds: PositiveFloat = 300
    check_depth: PositiveInt = 3
    """Tools that call another's `read` tool, one inside the other."""
    workers: PositiveInt = 2
    """Processes for heavy work, shared by all specialists."""
    worker_megabytes: int = Field(default=1024, ge=128)
    tool_threads: PositiveInt = 64


class Server(Section):
    root_path: str = Field(default="", pattern=r"^(/[\w.~-]+)*$")
    """The path prefix that the gateway serves the desk under."""
    public_url: str | None = Field(default=None, pattern=r"^https?://[^\s?#]+$")
    """The desk's address as its clients see it, prefix included, for the agent card and links in webhooks."""
    cors_origins: tuple[str, ...] = ()
    wait_seconds: PositiveFloat = 60
    """How long a plain `POST /requests` waits before it answers 202."""
    heartbeat_seconds: PositiveFloat = 15
    drain_seconds: float = Field(default=5, ge=0)
    """How long calls in flight may take to finish after SIGTERM."""
    adopt_seconds: float = Field(default=10, ge=2)
    """How long a replica may be silent before others adopt its work."""


class Logs(Section):
    level: Literal["debug", "info", "warning", "error"] = "info"
    format: Literal["auto", "json", "console"] = "auto"
    request_text: bool = False


class Settings(Section):
    data_dir: Path = Field(default_factory=lambda: user_data_path("intake-desk"))
    database_url: SecretStr | None = None
    demo: bool = False
    inbox: DirectoryPath | None = None
    fast_lane: bool = False
    timezone: Timezone = "UTC"
    model: ModelChoice | None = None
    models: dict[str, ModelChoice] = {}
    prices: dict[str, Price] = {}
    budgets: Budgets = Budgets()
    approvals: Approvals = Approvals()
    limits: Limits = Limits()
    server: Server = Server()
    logs: Logs = Logs()
    auth: Auth = Auth()
    tracing: Tracing | None = None
    webhook: Receiver | None = None
    notifications: dict[str, Receiver] = {}
    retention: Retention = Retention()
    specialists: dict[str, SpecialistSettings] = {}

    @field_validator("database_url")
    @classmethod
    def _is_supported(cls, url: SecretStr | None) -> SecretStr | None:
        schemes = ("postgresql://", "postgres://", "postgresql+psycopg://", "sqlite:///")
        if url and not url.get_secret_value().startswith(schemes):
            raise ValueError("must start with postgresql:// or sqlite:///")
        return url

    @field_validator("data_dir", "inbox", mode="before")
    @classmethod
    def _from_home(cls, path: object) -> object:
        return Path(path).expanduser() if isinstance(path, str) else path

    @field_validator("specialists")
    @classmethod
    def _can_name_tools(cls, entries: dict[str, SpecialistSettings]) -> dict[str, SpecialistSettings]:
        for name in entries:
            if checked_name(name, "specialist") == "supervisor":
                raise ValueError('"supervisor" cannot name a specialist: cost reports use it for the supervisor')
        return entries

    @model_validator(mode="after")
    def _names_known_models(self) -> Self:
        named = [name for model in (self.model, *self.models.values()) if model for name in model.fallback]
        named += [name for each in self.specialists.values() if (name := getattr(each, "model", None))]
        if unknown := sorted(set(named) - {BUILTIN, *self.models}):
            raise ValueError(f'the model "{unknown[0]}" is used, but there is no [models.{unknown[0]}] table')
        return self

    @model_validator(mode="after")
    def _can_notify(self) -> Self:
        for table, receiver in self.receivers.items():
            if unknown := sorted(set(receiver.specialists or ()) - self.specialists.keys()):
                raise ValueError(f'{table}.specialists has "{unknown[0]}", which is not a specialist')
            if receiver.kind != "webhook" and not self.server.public_url:
                raise ValueError(f"{table} links to the console, so set server.public_url to the desk's address")
        return self

    @property
    def receivers(self) -> dict[str, Receiver]:
        """By the name of each one's table."""
        named = {f"notifications.{name}": receiver for name, receiver in self.notifications.items()}
        return {"webhook": self.webhook, **named} if self.webhook else named

    @property
    def embedded(self) -> Path | None:
        """The SQLite file, or None on Postgres. Demo money has a file of its own."""
        if self.database_url is None:
            return self.data_dir / ("demo.sqlite" if self.demo else "desk.sqlite")
        url = self.database_url.get_secret_value()
        return Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite") else None

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value() if self.database_url else f"sqlite:///{self.embedded}"
