import pytest

from intake_desk_service.settings import SettingsError, load_settings


@pytest.fixture
def load(tmp_path):
    def load(toml, **environment):
        (tmp_path / "desk.toml").write_bytes(toml if isinstance(toml, bytes) else toml.encode())
        return load_settings(tmp_path / "desk.toml", environment)

    return load


def test_with_nothing_configured_it_is_the_demo_on_the_builtin_model():
    settings = load_settings(None, {"OPENAI_API_KEY": "sk-paid", "DESK_MODEL": ""})

    assert (settings.demo, settings.model, settings.embedded.name) == (True, None, "demo.sqlite")
    assert list(settings.specialists) == ["observability", "documents", "treasury"]


def test_a_file_or_a_database_turns_the_demo_off(load):
    assert (load("").demo, load("").embedded.name) == (False, "desk.sqlite")
    assert load_settings(None, {"DESK_DATABASE_URL": "postgresql://db/desk"}).demo is False
    assert load("", DESK_DEMO="true").demo is True


def test_the_environment_wins_over_the_file_and_fills_it_in(load):
    toml = '[model]\nbase_url = "http://a/v1"\nname = "file"\napi_key = "${KEY}"\n[limits]\nsteps = 3'
    settings = load(toml, KEY="k", DESK_MODEL="environment", SYNAPTUM_MODEL="alias", DESK_LIMITS__STEPS="5")

    assert (settings.model.name, settings.model.api_key.get_secret_value(), settings.limits.steps) == (
        "environment",
        "k",
        5,
    )


def test_the_gateway_variables_select_oauth():
    variables = {"AXONIUM_CLIENT_ID": "id", "AXONIUM_CLIENT_SECRET": "secret", "SYNAPTUM_MODEL": "m"}
    model = load_settings(None, variables).model

    assert (model.base_url, model.oauth.token_url) == ("http://127.0.0.1:8020/v1", "http://127.0.0.1:8020/oauth2/token")


def test_a_file_as_notepad_saves_it_is_read(load):
    assert load(b"\xef\xbb\xbf[limits]\r\nsteps = 3\r\n").limits.steps == 3


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[limits]\nstepz = 3", "limits.stepz is not a setting (desk.toml)."),
        (
            '[specialists.treasury]\nkind = "desk"',
            'specialists.treasury.url is required when kind is "desk" (desk.toml).',
        ),
        ("[specialists.weather]", 'specialists.weather.target is required when kind is "python"'),
        ('[model]\nbase_url = "http://a/v1"', "model.name is required; set DESK_MODEL"),
        ('[specialists.treasury]\nmodel = "big"', "there is no [models.big] table"),
        ('inbox = "${UNSET}"', "reads ${UNSET}, which is not set"),
        ('[specialists.decline]\ntarget = "a:b"', '"decline" cannot name a specialist'),
        ("steps = ", "is not valid TOML"),
        ('database_url = "mysql://u:hunter2@db"', "database_url: must start with postgresql://"),
    ],
)
def test_a_mistake_is_named(load, toml, message):
    with pytest.raises(SettingsError) as raised:
        load(toml)

    assert message in str(raised.value)
    assert "hunter2" not in str(raised.value)
