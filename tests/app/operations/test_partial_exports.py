import httpx
import pytest
import respx
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse
from structlog.testing import capture_logs

from intake_desk_service.operations.traces import export
from intake_desk_service.settings.operations import Tracing


def partial(**fields):
    return ExportTraceServiceResponse(partial_success=fields).SerializeToString()


@pytest.mark.parametrize(
    ("reply", "logged"),
    [
        (partial(rejected_spans=3, error_message="Too old."), [("spans_rejected", 3, "Too old.")]),
        (partial(error_message="Use gRPC."), [("collector_warning", None, "Use gRPC.")]),
        (partial(), []),
        (b"{}", []),
    ],
)
async def test_spans_that_a_collector_drops_are_logged_and_not_sent_again(reply, logged):
    tracing = Tracing(url="http://127.0.0.1:4318")
    with respx.mock() as collector, capture_logs() as lines:
        collector.post(tracing.endpoint).respond(content=reply)
        async with httpx.AsyncClient(trust_env=False) as client:
            assert await export(client, tracing, b"") is None

    assert [(line["event"], line.get("count"), line["problem"]) for line in lines] == logged
