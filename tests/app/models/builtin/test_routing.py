import json

import pytest

from tests.support.programs import measuring_data

README = "¿Por qué va lento el gateway de inferencia y cuánto saldo le queda al agente agt-7741?"
EMAIL = """Hello,

I'm going through the supplier invoices for the quarter and the figures don't match my spreadsheet.
Could you send me the transactions of agt-7741? I'd also like to know whether anything is on hold there.

Kind regards,
Raj Patel
Service Latency and Errors Working Group"""


async def test_each_specialist_gets_only_its_part_of_a_compound_request(desk):
    outcome = await desk.say(README)
    assert outcome.questions == {
        "observability": "¿Por qué va lento el gateway de inferencia?",
        "treasury": "¿cuánto saldo le queda al agente agt-7741?",
    }
    assert outcome.calls == [
        ("explain_latency", {"service": "inference-gateway"}),
        ("get_balance", {"account": "agt-7741"}),
    ]


@pytest.mark.parametrize(
    ("text", "tools"),
    [
        (
            "Dime qué es /entrada/1.pdf, cuánto tiene ops-main y si checkout da errores",
            "classify_document find_errors get_balance",
        ),
        ("errores checkout saldo ops-main", "find_errors get_balance"),
        ("p95 inference-gateway + saldo agt-7741", "explain_latency get_balance"),
        ("cuanto saldo tien agt-7741 y pq va lnto el gatewey", "explain_latency get_balance"),
        ("shwo me teh blaance of ops-main", "get_balance"),
        ("KE SERVISIOS AY", "list_services"),
        ("saldo y movimientos de agt-7741", "get_balance list_movements"),
        ("El gateway va lentísimo. Además necesito el saldo de agt-7741.", "explain_latency get_balance"),
        ("Desde ayer checkout devuelve errores. ¿Alguien puede mirarlo?", "find_errors"),
        ("Sin pagar nada, dime el total de /entrada/po-5530.pdf", "extract_fields"),
        ("Why is the payments API throwing errors when people pay?", "find_errors"),
        ("Hi,\n\nFor today:\n1. Balance of ops-main\n2. Why checkout is slow\n\nThanks", "explain_latency get_balance"),
        (
            "a) what is /inbox/a.pdf b) errors in checkout c) holds on ops-main",
            "classify_document find_errors list_holds",
        ),
        ("tranzacciones de agt-7741", "list_movements"),
        ("Saldo y retenciones de ops-main, por favor", "get_balance list_holds"),
        ("Which holds are on ops-main? I need them for the year-end accruals.", "list_holds"),
        (EMAIL, "list_holds list_movements"),
    ],
)
async def test_terse_misspelt_and_long_requests_reach_their_tools(desk, text, tools):
    assert (await desk.say(text)).tools == tools.split()


@pytest.mark.parametrize(
    "text",
    [
        "hola",
        "Who painted the Sistine Chapel?",
        "¿Lloverá el domingo en Vigo?",
        "My internet at home is slow",
        "???",
        "Estimados:\n\nEl mes pasado hice muchas horas con el cierre de facturas y pagos a proveedores. "
        "Quería saber cuántos días de vacaciones me quedan.\n\nGracias,\nLuis",
    ],
)
async def test_what_no_specialist_covers_is_declined(desk, text):
    assert (await desk.say(text)).specialists == []


@pytest.mark.parametrize(
    ("file", "tool"),
    [("scan 001.PDF", "classify_document"), ("x.json", "summarize_traces"), ("junio.sta", "read_statement")],
)
async def test_an_attachment_decides_a_vague_request(desk, file, tool):
    [(name, arguments)] = (await desk.say("¿qué es esto?", [file])).calls
    assert (name, list(arguments.values())) == (tool, [f"id-{file}"])


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("¿Por qué va lento el servicio de pagos?", [{"service": "payments"}]),
        ("¿Hay errores en el catálogo?", [{"service": "catalog"}]),
        ("Why is zephyr slow?", [{"service": "zephyr"}]),
        ("Why is everything so slow?", [{}]),
        ("SALDO DE AGT-7742", [{"account": "agt-7742"}]),
        ("balance of Suministros Andinos", [{"account": "prov-0042"}]),
        ("saldo de ES91 2100 0418 4502 0005 1332", [{"account": "prov-0042"}]),
        ("saldo de agt-7741 y ops-main", [{"account": "agt-7741"}, {"account": "ops-main"}]),
        ("last 5 movements of ops-main", [{"account": "ops-main", "limit": 5}]),
        ('Search the spans for "disk full, retrying"', [{"query": "disk full, retrying"}]),
        (
            "movimientos de ops-main entre el 1 y el 15 de marzo de 2024",
            [{"account": "ops-main", "since": "2024-03-01T00:00:00Z", "until": "2024-03-16T00:00:00Z"}],
        ),
    ],
)
async def test_arguments_come_from_the_words_and_unknown_names_are_passed_on(desk, text, arguments):
    assert [each for _, each in (await desk.say(text)).calls] == arguments


async def test_a_date_that_does_not_exist_is_asked_about(desk):
    outcome = await desk.say("movimientos de ops-main del 31/02/2024")
    assert (outcome.calls, outcome.asked) == ([], "Esa fecha no existe. ¿A cuál te refieres?")


@pytest.mark.parametrize(("file", "floor"), [("dev.jsonl", 0.9), ("public.jsonl", 0.85)])
async def test_the_measuring_rows_reach_their_specialists(converse, file, floor):
    rows = [json.loads(line) for line in (measuring_data("routing") / file).read_text(encoding="utf-8").splitlines()]
    outcomes = [(row, await converse().say(row["text"])) for row in rows]
    assert sum(outcome.specialists == row["expect"] for row, outcome in outcomes) >= floor * len(rows)
    assert not [row["id"] for row, outcome in outcomes if "pay" in outcome.tools and "pay" not in row.get("tools", [])]


@pytest.mark.parametrize(
    ("text", "service"), [("¿Por qué va lento el login?", "login"), ("Why is payroll slow?", "payroll")]
)
async def test_a_service_that_does_not_exist_is_not_replaced_by_the_slowest(desk, text, service):
    assert (await desk.say(text)).calls == [("explain_latency", {"service": service})]


async def test_a_request_takes_the_name_that_another_specialists_request_gave(desk):
    outcome = await desk.say(
        "A agt-7741 le fallan las llamadas: mira los errores de checkout y comprueba si tiene saldo"
    )
    assert outcome.arguments("get_balance") == [{"account": "agt-7741"}]
