import hashlib

import pytest

from tests.support.programs import ROOT


def test_an_upload_comes_back_whole_and_only_as_a_download(demo_desk):
    content = b"<script>alert(1)</script>"
    upload = demo_desk.upload("C:\\scans\\año.html", content)

    assert (upload["name"], upload["size"], upload["sha256"]) == ("año.html", 25, hashlib.sha256(content).hexdigest())
    reply = demo_desk.http.get(f"/files/{upload['id']}/content")
    assert (reply.content, reply.headers["content-type"]) == (content, "application/octet-stream")
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''a%C3%B1o.html"


def test_an_empty_file_is_refused(demo_desk):
    reply = demo_desk.http.post("/files", files={"file": ("scan.pdf", b"")})

    assert (reply.status_code, '"scan.pdf" is empty' in reply.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("text", "path", "tool", "said"),
    [
        (
            "Why is it slow in these traces?",
            "specialists/intake_desk_observability/demo/traces.json",
            "explain_latency",
            "model.load",
        ),
        (
            "¿Cuál es el total de esta factura?",
            "specialists/intake_desk_documents/demo/entrada/factura-F001-2087.pdf",
            "extract_fields",
            "F001",
        ),
        (
            "Does the attached statement balance?",
            "tests/specialists/treasury/samples/mt940.sta",
            "read_statement",
            "balance",
        ),
    ],
)
def test_an_attachment_is_answered_from_its_content_whatever_its_name(demo_desk, text, path, tool, said):
    reply = demo_desk.http.post(
        "/requests", data={"text": text}, files={"file": ("attached", (ROOT / path).read_bytes())}
    )

    request = reply.json()
    assert (request["outcome"], said in request["answer"]) == ("answered", True)
    assert [(event["tool"], "result" in event) for event in demo_desk.events(request, "tool_result")] == [(tool, True)]


def test_only_a_read_tool_can_be_run_directly(demo_desk):
    def status(path, **arguments):
        return demo_desk.http.post(f"/specialists/{path}", json=arguments).status_code

    assert status("treasury/tools/pay", source="agt-7741", destination="prov-0042", amount_micros=1) == 403
    assert [status("treasury/tools/get_balance"), status("treasury/tools/fly"), status("legal/tools/x")] == [
        422,
        404,
        404,
    ]
    assert status("documents/tools/classify_document", document="../../../etc/hostname") == 422
