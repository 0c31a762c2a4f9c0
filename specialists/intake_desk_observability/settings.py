"""Where the traces, logs and metrics are. Nothing is read or contacted unless it is named here."""

from pydantic import BaseModel, ConfigDict, DirectoryPath, Field, FilePath, HttpUrl, SecretStr


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class BackendSettings(Table):
    url: HttpUrl
    headers: dict[str, SecretStr] = {}
    ca_bundle: FilePath | None = None
    timeout_seconds: float = Field(20, gt=0)
    """For all the calls behind one question."""
    max_reply_mb: float = Field(32, gt=0, le=128)
    """For all the replies behind one question."""


class TraceBackendSettings(BackendSettings):
    max_traces: int = Field(200, ge=1, le=5000)


class LokiSettings(BackendSettings):
    max_lines: int = Field(20_000, ge=1, le=200_000)


class Settings(Table):
    directory: DirectoryPath | None = None
    jaeger: TraceBackendSettings | None = None
    tempo: TraceBackendSettings | None = None
    zipkin: TraceBackendSettings | None = None
    loki: LokiSettings | None = None
    prometheus: BackendSettings | None = None
    lookback_minutes: int = Field(60, ge=1, le=525_600)
    """How far back a live backend is asked when the question does not say."""
    parse_timeout_seconds: float = Field(30, gt=0)
