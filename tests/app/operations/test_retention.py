from sqlalchemy import text

from intake_desk_service.store.database import open_database
from intake_desk_service.store.retention import FILES_AT_ONCE, REQUESTS_AT_ONCE
from tests.support.desk import eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import follow_the_plan, pay, plan, to
from tests.support.served import without
from tests.support.workshop import Workshop

PAYMENT = plan([to("treasury", [pay()])])


def test_old_requests_and_files_go_but_not_money_costs_approvals_or_open_work(start_desk, database_url, tmp_path):
    workshop = Workshop(tmp_path)
    # Thirty days, swept each hour: this desk sweeps as it starts.
    config = f"server.adopt_seconds = 2\nretention.days = 30\n{workshop.config}{without('documents', 'observability')}"
    database = open_database(database_url)
    with FakeModel(follow_the_plan) as model:
        desk = start_desk(config=config, model=model, database_url=database_url)
        invoice, in_use, *unused = (desk.upload("a.txt", b"text")["id"] for _ in range(FILES_AT_ONCE + 3))
        paid = desk.ask(PAYMENT, attachments=[invoice])
        desk.approve(paid["approvals"][0])
        paid = desk.finished(paid)
        parked = desk.ask(PAYMENT)
        workshop.hold("bin-1")
        running = desk.submit(plan([to("workshop", [("stock", {"bin": "bin-1"})])]), attachments=[in_use])
        old = [desk.submit(plan("Hello."), attachments=unused[:1]) for _ in range(REQUESTS_AT_ONCE)]
        eventually(lambda: len(desk.get("/requests", status="completed", limit=1000)["items"]) == len(old) + 1)
        ended_lately = desk.ask(plan("Hello."))
        with database.begin() as connection:
            for change in ("requests SET created_at", "files SET created_at"):
                connection.execute(text(f"UPDATE {change} = '2020-01-01 00:00:00.000000'"))
            aged = text("UPDATE requests SET finished_at = created_at WHERE finished_at IS NOT NULL AND id != :id")
            connection.execute(aged, ended_lately)
        new, new_file = desk.ask(plan("Hello.")), desk.upload("b.txt", b"text")["id"]
        movements = desk.tool("treasury", "list_movements", account="agt-7741")["movements"]
        kept = [desk.get("/approvals"), desk.get("/costs", group_by="specialist"), desk.funds("agt-7741")]

        desk.kill_and_restart()
        eventually(lambda: "retention_applied" in desk.log)

        left = {each["id"] for each in (parked, running, ended_lately, new)}
        assert {each["id"] for each in desk.get("/requests")["items"]} == left
        with database.begin() as connection:
            assert set(connection.scalars(text("SELECT request_id FROM events"))) == left
            assert set(connection.scalars(text("SELECT id FROM files"))) == {invoice, in_use, new_file}
        assert [desk.get("/approvals"), desk.get("/costs", group_by="specialist"), desk.funds("agt-7741")] == kept
        assert desk.tool("treasury", "list_movements", account="agt-7741")["movements"] == movements
        assert desk.http.get(f"/files/{invoice}/content").content == b"text"
        assert desk.http.get(f"/requests/{paid['id']}").status_code == 404
        assert desk.approve(paid["approvals"][0]) == paid["approvals"][0]
        workshop.let_go("bin-1")
        desk.approve(parked["approvals"][0])
        assert [desk.finished(each)["outcome"] for each in (parked, running)] == ["answered", "answered"]
    database.dispose()
