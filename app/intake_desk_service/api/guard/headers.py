"""A call's headers, read once."""

from collections.abc import Iterable

from intake_desk_service.domain.refusal import Refusal


class Headers:
    def __init__(self, raw: list[tuple[bytes, bytes]]) -> None:
        self._raw = raw
        self._last = dict(raw)

    def get(self, name: bytes) -> str:
        """Empty when it was not sent."""
        return self._last.get(name, b"").decode("latin-1")

    def only(self, name: bytes) -> str | None:
        """A header that says who is calling. With two, a gateway and the desk might each believe another."""
        if name not in self._last:
            return None
        if len(self._last) < len(self._raw) and len(list(self._values(name))) > 1:
            raise Refusal(f"The header {name.decode().title()} came more than once. Send one.")
        try:
            return self._last[name].decode()
        except UnicodeDecodeError:
            raise Refusal(f"The header {name.decode().title()} is not UTF-8. Send it as UTF-8.") from None

    def listed(self, name: bytes) -> list[str]:
        """The items of a comma-separated header, however many lines it came in."""
        return [item.strip() for value in self._values(name) for item in value.decode(errors="replace").split(",")]

    def _values(self, name: bytes) -> Iterable[bytes]:
        return (value for each, value in self._raw if each == name)
