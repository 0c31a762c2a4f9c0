import pytest

from intake_desk_observability.settings import Settings as Observability
from intake_desk_service.domain.access import Principal
from intake_desk_service.settings import SettingsError, load_settings
from tests.support.programs import ROOT

CONFIG = ROOT / "config" / "production.toml"
SECRETS = {
    "DESK_DATABASE_URL": "postgresql://desk:hunter2@postgres/desk",
    "MODEL_API_KEY": "hunter2",
    "TEMPO_TENANT": "tenant-7",
    "WEBHOOK_SECRET": "whsec_" + "c2VjcmV0" * 4,
}


def test_it_loads_with_a_model_postgres_tempo_and_sign_on():
    settings = load_settings(CONFIG, SECRETS)

    assert (settings.embedded, settings.demo, settings.auth.signs_on) == (None, False, True)
    assert settings.model.name in settings.prices
    tempo = Observability.model_validate(settings.specialists["observability"].settings).tempo
    assert tempo.headers["X-Scope-OrgID"].get_secret_value() == "tenant-7"
    assert settings.tracing.plain_headers() == {"X-Scope-OrgID": "tenant-7"}
    assert f"location {settings.server.root_path}/ " in (ROOT / "config" / "nginx.conf").read_text()
    assert "hunter2" not in repr(settings)


def test_its_groups_let_in_only_those_who_belong():
    auth = load_settings(CONFIG, SECRETS).auth

    def member(*groups):
        return Principal.granted("someone", [*auth.grants("someone", groups), auth.everyone])

    assert member("sales").roles == frozenset()
    assert not member("engineering").scope.allows("treasury")
    assert not member("finance").has("approver")
    assert member("engineering", "desk-admins").scope.allows("treasury")


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    with pytest.raises(SettingsError, match=missing):
        load_settings(CONFIG, {name: value for name, value in SECRETS.items() if name != missing})
