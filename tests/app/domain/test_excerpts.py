import json
from datetime import UTC, datetime, timedelta

from intake_desk import Series
from intake_desk_service.domain.excerpts import for_a_model


def test_a_model_reads_a_long_series_as_its_ends_and_extremes_and_is_told_of_the_rest():
    values = [5, *[6] * 40, 90, None, 1, *[6] * 40, 7]
    points = [(datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=n), value) for n, value in enumerate(values)]

    read = json.loads(for_a_model({"load": Series(title="Load", points=points).model_dump(mode="json")}, 24_000))

    assert ([value for _, value in read["load"]["points"]], read["load"]["omitted"]) == ([5, 90, 1, 7], 81)


def test_a_short_result_is_read_as_it_is():
    assert for_a_model({"holder": None}, 24_000) == '{"holder":null}'
