"""The desk as a model, through the official client."""

import base64
import uuid
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx2
import openai
import pytest

from tests.support import reports
from tests.support.callers import calling, make_key
from tests.support.desk import RunningDesk, eventually
from tests.support.fake_model import FakeModel
from tests.support.plans import BALANCE, follow_the_plan, pay, plan, to
from tests.support.workshop import Workshop

INVOICE = b"Acme Ltd\nINVOICE\nInvoice number: A-77\nTotal: 120.00 USD\n"
HTTP = httpx2.Client(trust_env=False)


def client_of(desk):
    key = desk.http.headers.get("authorization", "Bearer none").removeprefix("Bearer ")
    return openai.OpenAI(base_url=f"{desk.url}/v1", api_key=key, max_retries=0, http_client=HTTP)


def chat(desk, *texts, model="desk", **options):
    """The texts are the person's and the assistant's, in turn."""
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
    return client_of(desk).chat.completions.create(model=model, messages=messages, **options)


def said(completion):
    return completion.choices[0].message.content


def made(desk, completion):
    return desk.get(f"/requests/{completion.desk['request_id']}")


def labelling():
    """A write that needs no approval, in words that no other test uses."""
    return plan([to("workshop", [("label", {"bin": uuid.uuid4().hex})])])


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chat")
    workshop = Workshop(folder)
    with (
        FakeModel(follow_the_plan) as model,
        RunningDesk(folder, config=workshop.config + reports.CONFIG, model=model) as desk,
    ):
        keys = {
            "ana": make_key(desk, "ana"),
            "luis": make_key(desk, "luis"),
            "boss": make_key(desk, "boss", "admin"),
            "intern": make_key(desk, "intern", scope={"max_risk": "read"}),
        }
        eventually(lambda: desk.http.get("/me").status_code == 401)
        people = {name: calling(desk, key) for name, key in keys.items()}
        yield SimpleNamespace(model=model, workshop=workshop, nobody=desk, **people)


def test_the_first_model_only_reads_and_the_other_is_listed_to_who_may_write(rig):
    listed = [[model.id for model in client_of(each).models.list()] for each in (rig.ana, rig.intern)]
    rig.workshop.reset()

    reply = chat(rig.ana, labelling())

    assert listed == [["desk", "desk-write"], ["desk"]]
    assert (rig.workshop.notes, reply.desk["outcome"], "`desk-write`" in said(reply)) == ([], "declined", True)


def test_an_answer_is_the_same_whole_and_streamed_with_the_usage_of_every_call(rig):
    question = plan([to("treasury", [BALANCE])])

    whole = chat(rig.ana, question, user="boss", temperature=0.2)
    chunks = list(chat(rig.ana, question, stream=True, stream_options={"include_usage": True}))

    assert "4812400" in said(whole)
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks[:-1]) == said(whole)
    assert (chunks[-2].choices[0].finish_reason, chunks[-1].choices) == ("stop", [])
    assert (whole.usage.prompt_tokens, whole.usage.completion_tokens) == (400, 80)
    assert chunks[-1].usage == whole.usage
    assert made(rig.ana, whole)["caller"] == "ana"


@pytest.mark.parametrize("stream", [False, True])
def test_a_payment_waits_with_a_link_and_regenerating_orders_nothing_again(rig, stream):
    order = plan([to("treasury", [pay(700 + stream)])])

    def generate():
        reply = chat(rig.ana, order, model="desk-write", stream=stream)
        return "".join(chunk.choices[0].delta.content or "" for chunk in reply) if stream else said(reply)

    before = rig.boss.funds("agt-7741")[0]
    with ThreadPoolExecutor() as pool:
        racing = [each.result() for each in [pool.submit(generate) for _ in range(3)]]
    [approval] = rig.boss.get("/approvals", status="pending")["items"]
    rig.boss.approve(approval)
    done = rig.boss.finished({"id": approval["request_id"]})
    again = generate()

    assert all(f"]({rig.ana.url}/#/approvals/{approval['id']})" in each for each in racing)
    assert (done["outcome"], "nothing was ordered again" in again) == ("answered", True)
    assert rig.boss.funds("agt-7741")[0] == before - 700 - stream


def test_the_same_order_from_another_caller_or_later_in_the_chat_is_a_new_one(rig):
    order = labelling()
    rig.workshop.reset()

    first = chat(rig.ana, order, model="desk-write")
    chat(rig.luis, order, model="desk-write")
    later = chat(rig.ana, order, said(first), order, model="desk-write")

    assert (len(rig.workshop.notes), later.desk["thread_id"]) == (3, first.desk["thread_id"])


def test_history_reaches_the_model_and_never_confirms_a_write(rig):
    asking = plan([("ask_user", {"question": "Shall I?"})])
    asked = said(chat(rig.ana, asking, model="desk-write"))
    rig.workshop.reset()

    for history in (["Label the bin", "Shall I?"], [asking, asked]):
        rig.model.calls.clear()
        reply = chat(rig.ana, *history, labelling(), model="desk-write")

        assert [message["content"] for message in rig.model.calls[0]["messages"][1:3]] == history
        assert (reply.desk["status"], rig.workshop.notes) == ("awaiting_approval", [])
        rig.ana.cancel(made(rig.ana, reply))


def test_a_file_that_an_old_message_names_is_carried_only_for_its_owner(rig):
    file_id = rig.ana.upload("invoice.txt", INVOICE)["id"]
    earlier = [{"type": "text", "text": "Keep this"}, {"type": "file", "file": {"file_id": file_id}}]

    replies = {each: chat(each, earlier, "Kept.", plan("Hello")) for each in (rig.ana, rig.luis)}

    assert [made(each, reply)["attachments"] for each, reply in replies.items()] == [[file_id], []]


def test_an_answer_draws_no_image_link_or_html_of_its_own(rig):
    reply = chat(rig.ana, plan([to("treasury", [BALANCE])], "See ![it](http://127.0.0.1/x) <img src=x>"))

    assert said(reply).startswith(r"See !\[it](http://127.0.0.1/x) \<img src=x>")


def test_a_table_is_markdown_that_says_when_it_is_cut_and_a_file_is_a_link(rig):
    reply = said(chat(rig.ana, plan([to("reports", [("sales", {})], "Here.")])))

    assert "| Shop | Sold (EUR) |\n| --- | ---: |\n| Cádiz \\| \\[red]" in reply
    assert ("Rows not shown: 3." in reply, reply.endswith("): sales.bin")) == (True, True)


def test_a_request_that_fails_is_an_error_that_still_tells_its_usage(rig):
    failing = plan({"fail": 400})

    with pytest.raises(openai.InternalServerError) as whole:
        chat(rig.ana, failing)
    with pytest.raises(openai.APIError) as streamed:
        list(chat(rig.ana, failing, stream=True))

    assert (whole.value.code, streamed.value.code) == ("model_unavailable", "model_unavailable")
    assert "usage" in whole.value.response.json()


@pytest.mark.parametrize(
    ("texts", "options", "status", "cause"),
    [
        (["Hi"], {"model": "gpt-9"}, 404, "The models are: desk, desk-write"),
        ([], {}, 400, "messages"),
        ([" "], {}, 400, "is empty"),
        (["Hi", "Hello"], {}, 400, 'the role "user"'),
        (["Hi"], {"n": 2}, 400, "n: "),
        (["Hi"], {"response_format": {"type": "json_object"}}, 400, "answers in text"),
        (["x" * 20_001], {}, 413, "the limit is 20000"),
        ([[{"type": "image_url", "image_url": {"url": "http://127.0.0.1/a.png"}}]], {}, 400, "fetches no URL"),
        ([[{"type": "file", "file": {"filename": "a.pdf", "file_data": "%%"}}]], {}, 400, "not in base64"),
    ],
)
def test_bad_input_gets_openais_form_of_error(rig, texts, options, status, cause):
    with pytest.raises(openai.APIStatusError) as refused:
        chat(rig.ana, *texts, **options)

    assert (refused.value.status_code, refused.value.type) == (status, "invalid_request_error")
    assert cause in refused.value.body["message"]


def test_the_guards_refusals_have_that_form_too(rig):
    with pytest.raises(openai.AuthenticationError) as refused:
        client_of(rig.nobody).models.list()
    broken = rig.ana.http.post("/v1/chat/completions", content=b"{")

    assert refused.value.code == "invalid_api_key"
    assert (broken.status_code, "not valid JSON" in broken.json()["error"]["message"]) == (400, True)


def test_with_no_model_a_chat_follows_up_and_keeps_its_file(demo_desk):
    data = f"data:text/plain;base64,{base64.b64encode(INVOICE).decode()}"
    question = [
        {"type": "text", "text": "What is the total of this invoice?"},
        {"type": "file", "file": {"filename": "invoice.txt", "file_data": data}},
    ]
    balance = "What is the balance of ops-main?"

    total = said(chat(demo_desk, question))
    number = said(chat(demo_desk, question, total, "What is the invoice number?"))
    other = chat(demo_desk, balance, said(chat(demo_desk, balance)), "And agt-7741?")

    assert ("120" in total, "A-77" in number) == (True, True)
    assert other.desk["results"][0]["result"]["available_micros"] == 4_812_400
