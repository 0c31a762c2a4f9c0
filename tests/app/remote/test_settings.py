import pytest

from intake_desk_service.settings import SettingsError
from intake_desk_service.settings.load import settings_from

URL = "http://127.0.0.1:8001"
HTTP = {"kind": "http", "url": URL, "description": "d", "risk": "read"}


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        ({"kind": "desk"}, 'specialists.x.url is required when kind is "desk"'),
        ({"kind": "desk", "url": "127.0.0.1:8001"}, "specialists.x.url: must be a URL"),
        ({"kind": "desk", "url": "http://me:hunter2@127.0.0.1"}, "send credentials in headers"),
        ({"kind": "desk", "url": URL, "target": "a:b"}, 'target is not a setting when kind is "desk"'),
        ({"kind": "a2a", "url": URL}, 'specialists.x.risk is required when kind is "a2a"'),
        ({"kind": "http", "url": URL, "description": "d"}, 'specialists.x.risk is required when kind is "http"'),
        (HTTP | {"body": {"q": "{text}"}}, "would never see it"),
        (HTTP | {"method": "GET"}, "would never see it"),
        ({"kind": "mcp"}, "either url"),
        ({"kind": "mcp", "url": URL, "command": "x"}, "not both"),
        ({"kind": "mcp", "url": URL, "env": {}}, "env has no use with url"),
    ],
)
def test_a_mistake_is_named(entry, says):
    with pytest.raises(SettingsError) as raised:
        settings_from({"specialists": {"x": entry}}, "desk.toml")

    assert says in str(raised.value) and "hunter2" not in str(raised.value)
