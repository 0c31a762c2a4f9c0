import gzip
import json
import time

import psycopg

from tests.support.desk import README_REQUEST, eventually
from tests.support.plans import BALANCE, pay, plan, to
from tests.support.receiver import Collector
from tests.support.served import without

TRACE, CALLER = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
ASK_BALANCE = plan([to("treasury", [BALANCE])])


def traced(collector, request):
    return eventually(lambda: collector.trace_of(request))


def outline(spans):
    """The names as an indented tree. It fails unless the spans are one tree, with each span once."""
    ids = {each.span.span_id for each in spans}
    (root,) = (each for each in spans if each.span.parent_span_id not in ids)

    def lines(of, depth):
        yield "  " * depth + of.span.name
        children = [each for each in spans if each.span.parent_span_id == of.span.span_id]
        for child in sorted(children, key=lambda each: each.span.start_time_unix_nano):
            assert child.span.start_time_unix_nano >= of.span.start_time_unix_nano - 10**6
            yield from lines(child, depth + 1)

    drawn = list(lines(root, 0))
    assert len(drawn) == len(spans) == len(ids)
    return drawn


def named(spans, name):
    return next(each for each in spans if each.span.name == name)


def test_a_request_is_one_trace_in_the_genai_conventions(watched):
    request = watched.desk.ask(ASK_BALANCE)

    spans = traced(watched.collector, request)
    assert outline(spans) == [
        "invoke_agent desk",
        "  chat fake-model",
        "  invoke_agent treasury",
        "    chat fake-model",
        "    execute_tool get_balance",
        "    chat fake-model",
        "  chat fake-model",
    ]
    assert all(each.span.name.startswith(each.attributes["gen_ai.operation.name"]) for each in spans)
    assert {each.attributes["gen_ai.conversation.id"] for each in spans} == {request["thread_id"]}
    total = request["cost"]["total"]
    assert sum(each.attributes.get("gen_ai.usage.input_tokens", 0) for each in spans) == total["input_tokens"]
    assert sum(each.attributes.get("gen_ai.usage.output_tokens", 0) for each in spans) == total["output_tokens"]
    root = named(spans, "invoke_agent desk").attributes
    assert (root["desk.total.usd"], root["desk.outcome"]) == (total["usd"], "answered")
    assert (root["service.name"], root["deployment.environment.name"]) == ("intake-desk", "test")
    call = watched.collector.calls[-1]
    assert (call.path, call.headers["x-scope-orgid"]) == ("/v1/traces", "tenant-7")


def test_an_incoming_traceparent_is_continued_unless_it_is_not_sampled(watched):
    unsampled = watched.desk.ask(plan("Hello."), {"traceparent": f"00-{'7' * 32}-{CALLER}-00"})
    request = watched.desk.ask(plan("Hello."), {"traceparent": f"00-{TRACE}-{CALLER}-01"})

    root = named(traced(watched.collector, request), "invoke_agent desk").span
    assert (root.trace_id.hex(), root.parent_span_id.hex()) == (TRACE, CALLER)
    assert watched.collector.trace_of(unsampled) == []


def test_what_people_wrote_is_in_no_span_and_no_log_line(watched):
    calls = [("get_balance", {"account": "zanzibar"}), ("zanzibar", {})]
    request = watched.desk.ask(plan([to("treasury", calls, "About zanzibar.")], "Also zanzibar."))

    failed = named(traced(watched.collector, request), "execute_tool get_balance")
    assert (failed.span.status.message, failed.attributes["error.type"]) == ("tool_error", "tool_error")
    assert "zanzibar" in request["answer"]
    assert not any(b"zanzibar" in gzip.decompress(call.body) for call in watched.collector.calls)
    assert "zanzibar" not in watched.desk.log
    assert all(json.loads(line)["event"] for line in watched.desk.log.splitlines())


def test_a_failed_request_has_its_code(watched):
    request = watched.desk.ask(plan({"fail": 400}))

    root = named(traced(watched.collector, request), "invoke_agent desk")
    assert (root.span.status.code, root.attributes["error.type"]) == (2, "model_unavailable")


def test_a_tool_that_never_returned_still_has_its_span(watched):
    watched.workshop.hold("bin-9")
    request = watched.desk.submit(plan([to("workshop", [("stock", {"bin": "bin-9"})])]))
    eventually(lambda: "stock bin-9" in watched.workshop.notes)
    time.sleep(0.2)
    watched.desk.cancel(request)

    tool = named(traced(watched.collector, request), "execute_tool stock")
    assert tool.attributes["error.type"] == "unfinished"
    assert tool.seconds >= 0.2


def test_a_trace_is_whole_after_a_pause_a_crash_and_a_collector_outage(watched):
    desk, collector = watched.desk, watched.collector
    collector.answer = lambda call: 503
    seen = len(collector.calls)
    ended, parked = desk.ask(ASK_BALANCE), desk.ask(plan([to("treasury", [pay()])]))
    eventually(lambda: len(collector.calls) > seen and '"kind": "trace"' in desk.log)
    desk.kill()
    collector.answer = lambda call: 200
    desk.start().approve(parked["approvals"][0])

    assert len(outline(traced(collector, ended))) == 7
    spans = traced(collector, parked)
    assert outline(spans)[2:7] == [
        "  invoke_agent treasury",
        "    chat fake-model",
        "    await_approval pay",
        "    execute_tool pay",
        "    chat fake-model",
    ]
    wait = named(spans, "await_approval pay")
    assert wait.attributes["desk.approval.decision"] == "approve"
    assert wait.span.end_time_unix_nano <= named(spans, "execute_tool pay").span.start_time_unix_nano


def test_a_trace_that_cannot_be_read_holds_up_no_other(watched):
    desk = watched.desk
    parked = desk.ask(plan([to("treasury", [pay()])]))
    with psycopg.connect(desk.env["DESK_DATABASE_URL"]) as connection:
        change = "UPDATE events SET data = replace(data, 'accepted', 'novel') WHERE request_id = %s"
        connection.execute(change, [parked["id"]])
    desk.cancel(parked)

    assert traced(watched.collector, desk.ask(ASK_BALANCE))
    eventually(lambda: 'desk_undelivered{kind="trace"} 0.0' in desk.http.get("/metrics").text)
    assert "trace_unreadable" in desk.log


def test_the_desk_explains_its_own_slow_request(watched, demo_desk):
    desk, collector = watched.desk, watched.collector
    asks = plan([to("workshop", [("stock", {"bin": "bin-1"})])])
    traced(collector, desk.ask(asks))
    collector.calls.clear()
    quick = [desk.ask(asks) for _ in range(8)]
    watched.workshop.hold("bin-2")
    slow = desk.submit(asks.replace("bin-1", "bin-2"))
    eventually(lambda: "stock bin-2" in watched.workshop.notes)
    time.sleep(2)
    watched.workshop.let_go("bin-2")
    for request in (*quick, slow):
        traced(collector, request)

    file = demo_desk.upload("desk-traces.json", json.dumps(collector.as_json()).encode())
    explained = demo_desk.ask("Why is intake-desk slow?", attachments=[file["id"]])

    assert explained["outcome"] == "answered", explained["answer"]
    assert "execute_tool stock" in explained["answer"]
    (result,) = demo_desk.events(explained, "tool_result")
    cause = result["result"]["causes"][0]
    assert (cause["operation"], cause["called_by"]) == ("execute_tool stock", "invoke_agent workshop")
    assert cause["ms"] >= 2000
    assert result["result"]["slow_trace_ids"] == [traced(collector, slow)[0].span.trace_id.hex()]


def test_two_desks_each_export_their_own_part_of_one_trace(start_desk):
    with Collector() as collector:
        tracing = f'[tracing]\nurl = "{collector.url}/v1/traces"\n'
        back = start_desk(
            config=f'{tracing}service_name = "back"\ncontent = true\n' + without("observability", "documents")
        )
        front = start_desk(config=f'{tracing}[specialists.treasury]\nkind = "desk"\nurl = "{back.url}"\n')
        request = front.ask(README_REQUEST)
        assert (front.stop(), back.stop()) == (0, 0)
        spans = collector.trace_of(request)

    assert "        execute_tool get_balance" in outline(spans)
    tool = named(spans, "execute_tool get_balance").attributes
    assert (tool["service.name"], json.loads(tool["gen_ai.tool.call.arguments"])) == ("back", {"account": "agt-7741"})
    chats = [each for each in spans if each.attributes["gen_ai.operation.name"] == "chat"]
    assert len(chats) == request["cost"]["total"]["model_calls"]
