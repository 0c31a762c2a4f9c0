import re

from intake_desk_service.settings import load_settings
from intake_desk_service.settings.schema import Limits
from tests.support.programs import ROOT

PAGE = (ROOT / "docs" / "security.md").read_text(encoding="utf-8")


def test_the_page_gives_every_limit_with_its_default():
    stated = {
        name: int(value.replace(",", "")) for name, value in re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", PAGE, re.M)
    }

    assert stated == Limits().model_dump()


def test_the_pages_configuration_loads(tmp_path):
    (tmp_path / "desk.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])

    auth = load_settings(tmp_path / "desk.toml", {"GATEWAY_SECRET": "long enough to be a secret"}).auth
    assert [grant.mandate.max_amount_micros for grant in auth.grants("ana@example.com")] == [1_000_000, 500_000_000]
