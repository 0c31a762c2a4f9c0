"""What every table of the settings file has, and every table that names an HTTP service."""

import re
import ssl

import httpx
from pydantic import BaseModel, ConfigDict, FilePath, SecretStr, field_validator

from intake_desk_service.transport import Transport


class Section(BaseModel):
    """A table of the settings file. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class Service(Section):
    headers: dict[str, SecretStr] = {}
    ca_bundle: FilePath | None = None

    @field_validator("headers")
    @classmethod
    def _can_be_sent(cls, headers: dict[str, SecretStr]) -> dict[str, SecretStr]:
        # A value read from a file or a mounted secret often ends in a newline.
        values = {name: value.get_secret_value().strip() for name, value in headers.items()}
        for name, value in values.items():
            if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+:[ -~]*", f"{name}:{value}", re.ASCII) or ":" in name:
                raise ValueError(f"{name!r} holds a character that cannot be sent in a header")
        return {name: SecretStr(value) for name, value in values.items()}

    def plain_headers(self) -> dict[str, str]:
        return {name: value.get_secret_value() for name, value in self.headers.items()}

    def tls(self) -> ssl.SSLContext | bool:
        return ssl.create_default_context(cafile=self.ca_bundle) if self.ca_bundle else True

    def client(self, timeout: float) -> httpx.AsyncClient:
        """A client on aiohttp's connections."""
        return httpx.AsyncClient(headers=self.plain_headers(), transport=Transport(self.tls()), timeout=timeout)
