"""Schedules that tick every second, on real desks."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.support.callers import assert_refused, calling, make_key
from tests.support.desk import RunningDesk, eventually
from tests.support.plans import BALANCE, plan, to
from tests.support.workshop import Workshop

QUICK = "limits.schedule_seconds = 1\nlimits.schedules = 3\n"
EACH_SECOND = "* * * * * *"
YEARLY = "0 9 1 1 *"
READ = plan([to("treasury", [BALANCE])])


def create(desk, text=READ, cron=EACH_SECOND, **fields):
    reply = desk.http.post("/schedules", json={"text": text, "cron": cron, **fields})
    assert reply.status_code == 201, reply.text
    return reply.json()


def now_of(desk, schedule):
    return desk.get(f"/schedules/{schedule['id']}")


def requests_of(desk, schedule):
    found = desk.get("/requests", limit=500)["items"]
    return [request for request in found if request["metadata"].get("schedule") == schedule["id"]]


def first_request(desk, schedule):
    """It pauses the schedule."""
    eventually(lambda: now_of(desk, schedule)["last_request_id"])
    desk.http.post(f"/schedules/{schedule['id']}/pause")
    return requests_of(desk, schedule)[-1]


@pytest.fixture(scope="module")
def shared(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("schedules")
    workshop = Workshop(folder)
    with RunningDesk(folder, config=QUICK + workshop.config, model=model) as desk:
        keys = {"ana": make_key(desk, "ana"), "boss": make_key(desk, "boss", "admin")}
        eventually(lambda: desk.http.get("/me").status_code == 401)
        yield SimpleNamespace(desk=desk, workshop=workshop, **{name: calling(desk, key) for name, key in keys.items()})


@pytest.fixture
def team(shared):
    yield shared
    for schedule in shared.boss.get("/schedules")["items"]:
        assert shared.boss.http.delete(f"/schedules/{schedule['id']}").status_code == 204


def test_a_tick_asks_as_the_owner_and_even_a_write_that_needs_no_approval_waits(team):
    text = plan([to("workshop", [("stock", {"bin": "a"}), ("label", {"bin": "a"})])])

    request = first_request(team.ana, create(team.ana, text, timezone="America/Lima"))
    [approval] = team.ana.pending(request)
    eventually(lambda: "stock a" in team.workshop.notes)

    assert (request["caller"], request["timezone"], approval["tool"]) == ("ana", "America/Lima", "label")
    assert set(team.workshop.notes) == {"stock a"}
    team.boss.approve(approval)
    assert team.ana.finished(request)["effects"][0]["status"] == "done"


def test_it_makes_no_request_while_paused_or_once_its_key_is_revoked(team):
    eva = calling(team.desk, make_key(team.desk, "eva"))
    paused, revoked, clock = create(team.ana), create(eva), create(team.boss)
    first_request(team.ana, paused)
    assert team.desk.command("keys", "revoke", "eva").returncode == 0

    def counts_after_two_ticks():
        ticks = len(requests_of(team.boss, clock))
        eventually(lambda: len(requests_of(team.boss, clock)) >= ticks + 2)
        return [len(requests_of(team.boss, each)) for each in (paused, revoked)]

    before = counts_after_two_ticks()
    assert counts_after_two_ticks() == before
    stopped = now_of(team.boss, revoked)
    assert (stopped["status"], stopped["next_run_at"], "revoked" in stopped["problem"]) == ("stopped", None, True)
    assert team.ana.http.post(f"/schedules/{paused['id']}/resume").json()["status"] == "active"
    eventually(lambda: len(requests_of(team.ana, paused)) > before[0])


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"cron": "every Monday"}, 422, "is not a cron expression"),
        ({"cron": "0 9 31 2 *"}, 422, "never falls due"),
        ({"timezone": "Madrid"}, 422, "IANA"),
        ({"specialist": "payroll"}, 422, 'No specialist "payroll"'),
        ({"attachments": ["file_1"]}, 404, "No file"),
    ],
)
def test_what_could_never_run_is_refused_at_once(team, fields, status, cause):
    assert_refused(team.ana.http.post("/schedules", json={"text": READ, "cron": YEARLY} | fields), status, cause)


def test_a_retry_makes_no_second_schedule_and_a_caller_has_only_so_many(team):
    def post(key):
        return team.ana.http.post("/schedules", json={"text": READ, "cron": YEARLY}, headers={"Idempotency-Key": key})

    assert len({post(key).json()["id"] for key in "aabcc"}) == 3
    assert_refused(post("d"), 409, "already has 3 schedules")


def test_replicas_make_one_request_a_tick_and_go_on_when_one_dies(start_desk, model, postgres):
    options = {"config": QUICK, "model": model, "database_url": postgres.new_database()}
    first, second = start_desk(**options), start_desk(**options)
    schedule = create(first, cron="*/2 * * * * *")
    eventually(lambda: len(requests_of(second, schedule)) >= 2)

    first.kill()
    so_far = len(requests_of(second, schedule))
    eventually(lambda: len(requests_of(second, schedule)) > so_far)
    second.http.post(f"/schedules/{schedule['id']}/pause")

    made = len(requests_of(second, schedule))
    lasted = datetime.now(UTC) - datetime.fromisoformat(schedule["created_at"])
    assert made <= lasted / timedelta(seconds=2) + 1
    assert "schedule_failed" not in first.log + second.log


def test_a_tick_that_an_outage_missed_runs_with_the_budget_of_that_moment(start_desk, model):
    desk = start_desk(config=QUICK, model=model)
    ana = calling(desk, make_key(desk, "ana"))
    eventually(lambda: desk.http.get("/me").status_code == 401)
    tick = datetime.now(UTC) + timedelta(seconds=3)
    missed = create(ana, cron=f"{tick:%S %M %H} * * *")
    desk.kill()
    key = {"DESK_API_KEY": ana.http.headers["authorization"].removeprefix("Bearer ")}
    made = desk.command("schedules", "create", READ, "--cron", EACH_SECOND, env=desk.env | key)
    assert made.returncode == 0, made.stderr
    desk.configure(QUICK + "[budgets.callers.ana]\ntokens = 1\n")

    eventually(lambda: datetime.now(UTC) > tick)
    desk.start()

    assert ana.finished(first_request(ana, missed))["error"]["code"] == "budget_exceeded"
    made_with_no_server = ana.get("/schedules")["items"][0]
    eventually(lambda: len(requests_of(ana, made_with_no_server)) >= 2)
    assert len(requests_of(ana, missed)) == 1


def test_a_remote_desk_holds_a_schedules_writes_and_answers_its_reads(start_desk, model, tmp_path):
    workshop = Workshop(tmp_path)
    back = start_desk(config=workshop.config, model=model)
    front = start_desk(config=f'{QUICK}[specialists.workshop]\nkind = "desk"\nurl = "{back.url}"\n', model=model)
    text = plan([to("workshop", [("stock", {"bin": "a"})], [("label", {"bin": "a"})])])

    [approval] = front.pending(first_request(front, create(front, text)))

    assert (approval["tool"], set(workshop.notes)) == ("label", {"stock a"})
