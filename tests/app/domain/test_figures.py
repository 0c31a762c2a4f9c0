import json

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_service.domain.figures import MAX_MISSES, NOT_CHECKED, unverified_figures

BALANCE = {"account": "agt-7741", "currency": "USD", "available_micros": 4812400, "held_micros": 150000}
LATENCY = {
    "operation": "chat.completions",
    "span_count": 412,
    "requests": 1234,
    "p95_ms": 6412.7,
    "slowest": {"operation": "model.load", "self_ms": 5903.2, "share": 0.9206},
    "trace_id": "4bf92f3577b34da6a3ce929d0e0e4736",
    "at": "2026-03-05T14:07:33Z",
}
INVOICE = {
    "document": "/entrada/88231.pdf",
    "number": "F-2026/0042",
    "total": "1250.50",
    "iban": "ES9121000418450200051332",
    "payer": "ops-main",
    "size_bytes": 2621440,
    "text": "Neto a pagar:\n2.310,75 €",
}


@pytest.fixture(params=[{}, {"separators": (",", ":"), "ensure_ascii": False}, {"indent": 2}], ids=str)
def sources(request):
    results = [json.dumps(result, **request.param) for result in (BALANCE, LATENCY, INVOICE)]
    return ["Paga 75 mil µ a prov-0042 y dame los últimos tres días", *results]


SUPPORTED = """
4.812.400µ | 4,812,400 μ | 4 812 400 micro-units | 4\u202f812\u202f400µ | 4'812'400 | 48,12,400 | 4812400
4,81 USD | $4.81 | USD 4.8124 | US$4.81 | 4.8 dollars | 4,8 millones de µ | 4.81M µ | 150kµ | 0,15 USD | 15 cents
4.800.000µ | unos 5.000.000µ | about 400 spans | 75.000µ | 0.075 USD | 1.2k | 1,2 mil | 412 | 3 días
6.4 s | 6,4 segundos | 6.41s | 6,413 ms | 6.400 ms | 6 s | 5.9 s | a 6.4-second p95 | p99 | el percentil 95
92% | 92,1 % | 92 por ciento | 0.92 | 2.5 MB | 2.6 MB | 2.5 MiB
1.250,50 € | 1,250.50 | €1250.5 | S/ 1,250.50 | 2310.75 | 2,310.75 EUR | -150.000µ
2026-03-05 | 05/03/2026 | 3/5/2026 | 5/3/26 | 5.3.2026 | 5 de marzo de 2026 | March 5, 2026 | 5th of March | Mar 5
marzo de 2026 | 2026-03 | 2026 | 14:07 | 2:07 PM | 14:07:33 | 2026-03-05T14:07:33Z | 2026-03-05 14:07 UTC
agt-7741 | AGT-7741 | agt\u20117741 | **agt-7741** | 7741 | prov-0042 | 88231.pdf | /entrada/88231.pdf | F-2026/0042
ES91 2100 0418 4502 0005 1332 | 4bf92f35… | 4bf92f3577b34da6a3ce929d0e0e4736 | ops-main | read-only | 5xx | the 2nd
"""
INVENTED = """
4.812.500µ | 4,821,400 | 4 812 401 | 4,82 USD | $48.12 | 5.000.000µ | 4,9 millones | 4.962.400µ | 1.4k | 413 | 400
6.5 s | 64 s | 6.4 ms | 6,414 ms | 93% | 9.2% | 33 | 7 | 6 | 1.250,05 € | 3.5 MB
2026-03-06 | 2026-05-03 | 06/03/2026 | 5 de abril de 2026 | March 5, 2025 | abril de 2026 | 2025 | 14:08 | 2:07 AM
agt-7742 | agt-774 | prov-042 | 88232.pdf | ES91 2100 0418 4502 0005 1333 | ops-spare | ana@example.com | 1.2.3
4bf92f3577b34da6a3ce929d0e0e4737 | 550e8400-e29b-41d4-a716-446655440000 | 9121000418450200051333 | nomina.pdf
"""


def cases(table):
    return [case for line in table.strip().split("\n") for case in line.split(" | ")]


def test_a_figure_from_a_source_passes_in_any_spelling_or_unit(sources):
    listed = {case: unverified_figures(f"Son {case}, según consta.", sources) for case in cases(SUPPORTED)}
    assert {case: figures for case, figures in listed.items() if figures} == {}


def test_an_invented_figure_is_listed_as_it_is_written(sources):
    listed = {case: unverified_figures(f"Son {case}, según consta.", sources) for case in cases(INVENTED)}
    assert {case: figures for case, figures in listed.items() if figures != [case]} == {}


def test_list_numbering_is_no_figure():
    answer = "1. Uno\n2) Dos\n  - 3. Tres\n### 4. Cuatro\n**5.** Cinco\nAntes: (6) esto y 7) aquello. Quedan 8."
    assert unverified_figures(answer, []) == ["8"]


def test_a_number_that_starts_a_line_or_fills_a_cell_is_still_checked():
    assert unverified_figures("4.5 s de espera\n12 errores\n| 17 | errores |", []) == ["4.5 s", "12", "17"]


def test_figures_come_in_order_and_once_each():
    assert unverified_figures("İ 9 s, agt-1, 9 s y 10-20 ms", iter(["10 ms"])) == ["9 s", "agt-1", "20 ms"]


def test_numbers_in_a_compact_array_or_a_cut_result_count():
    assert unverified_figures("120, 340 and 1.5 s", ['{"a":[120,340],"b":{"wait_ms":1500,"c…[cut]']) == []


def test_a_json_number_has_one_reading():
    assert unverified_figures("4812", ['{"ratio": 4.812}']) == ["4812"]


def test_a_long_table_is_checked_whole_and_a_flood_says_that_it_was_not():
    table = "\n".join(f"agt-{number} {number * 7919}" for number in range(2000))
    assert unverified_figures(f"{table}\nagt-x9", [table]) == ["agt-x9"]

    *listed, last = unverified_figures(table, [])
    assert (listed[0], len(listed) <= MAX_MISSES, last) == ("agt-0", True, NOT_CHECKED)
    assert unverified_figures("5 s " * 250_000 + "6 s", ["5 s"]) == [NOT_CHECKED]


@given(st.integers(1000, 10**14), st.sampled_from(["es", "en", "fr", "pt", "en_IN"]))
def test_any_amount_passes_in_any_locale_and_its_neighbour_does_not(tens, locale):
    micros = tens * 10 + 3
    source = json.dumps({"amount_micros": micros})
    right, wrong = (f"{format_decimal(amount, locale=locale)}µ" for amount in (micros, micros + 1))
    assert unverified_figures(f"Hay {right} o {micros / 1e6:.2f} USD.", [source]) == []
    assert unverified_figures(f"Hay {wrong}.", [source]) == [wrong]


TEXT = st.lists(st.sampled_from([*'0123456789.,-/: \n$µ%eİ٣²\\"', "2026", "may", " de ", "ms", "agt", "000"])).map(
    "".join
)


@given(TEXT, TEXT)
def test_any_text_can_be_checked_and_what_is_listed_is_in_the_answer(answer, source):
    assert all(figure in answer for figure in unverified_figures(answer, [source]))
