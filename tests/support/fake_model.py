"""An OpenAI-compatible server on loopback, whose replies a function decides.

def brain(call):
    if call.results:
        return say(" ".join(call.results))
    return use(("treasury", {"question": call.question})) if call.is_supervisor else use(("list_accounts", {}))

with FakeModel(brain) as model:
    ...  # DESK_MODEL_BASE_URL=model.url
"""

import asyncio
import inspect
import itertools
import json
import re
import threading
from dataclasses import dataclass, field

from aiohttp import web

RESERVED = ("ask_user", "decline")
USAGE = (100, 20)


@dataclass
class Call:
    body: dict
    headers: dict = field(default_factory=dict)
    """With lower-case names."""
    query: dict = field(default_factory=dict)
    path: str = "/v1/chat/completions"

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools") or []]

    @property
    def instructions(self):
        return "\n".join(_text(one) for one in self.body["messages"] if one["role"] in ("system", "developer"))

    @property
    def question(self):
        return next((_text(one) for one in reversed(self.body["messages"]) if one["role"] == "user"), "")

    @property
    def results(self):
        since = itertools.takewhile(lambda one: one["role"] != "user", reversed(self.body["messages"]))
        return [_text(one) for one in since if one["role"] == "tool"][::-1]

    @property
    def is_supervisor(self):
        own = [tool["function"] for tool in self.body.get("tools") or [] if tool["function"]["name"] not in RESERVED]
        return bool(own) and all(list(one.get("parameters", {}).get("properties", {})) == ["question"] for one in own)


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


@dataclass
class Completion:
    text: str = ""
    calls: tuple = ()
    usage: tuple | None = USAGE
    delay: float = 0
    finish: str | None = None
    """Another finish reason, such as "length"."""
    fields: dict = field(default_factory=dict)
    """More fields for the message, such as reasoning_content."""
    pace: float = 0
    """Seconds between the words of a streamed text. Without it the text goes in one chunk."""
    cut: bool = False
    """End the stream with neither a finish reason nor [DONE]."""


@dataclass
class Raw:
    pieces: tuple
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    drop: bool = False


def say(text, **options):
    return Completion(text=text, **options)


def use(*calls, **options):
    """Each call is (tool, arguments). Arguments given as a string are sent as they are, broken or not."""
    return Completion(calls=calls, **options)


def fail(status, headers=None, *, message="The fake model failed on purpose.", body=None, usage=None, delay=0):
    body = {"error": {"message": message, "type": "fake_error"}} if body is None else body
    if usage:
        body = {**body, "usage": _usage(usage)}
    return raw(body if isinstance(body, str) else json.dumps(body), status=status, headers=headers, delay=delay)


def raw(*pieces, status=200, headers=None, delay=0, drop=False):
    """Exact bytes. A dict is sent as one SSE event and a number is a pause; `drop` then breaks the connection."""
    return Raw(pieces, status, {name: str(value) for name, value in (headers or {}).items()}, delay, drop)


class FakeModel:
    """`api_key` makes it demand that key; `oauth=(client_id, secret)`, a token from `token_url`.

    A sync brain runs on the server's loop, so one that waits must be async.
    """

    def __init__(self, brain, *, api_key=None, oauth=None, token_life=3600, port=0, tls=None, record=True):
        self.brain = brain
        self.calls = []
        self.token_requests = []
        self.valid_keys = {api_key} if api_key else set()
        """Clear it to revoke the tokens given so far."""
        self.port = port
        self._guarded = bool(api_key or oauth)
        self._oauth, self._token_life, self._tls, self._record = oauth, token_life, tls, record
        self._ids = itertools.count(1)
        self._errors = []

    @property
    def origin(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"

    @property
    def url(self):
        return f"{self.origin}/v1"

    @property
    def token_url(self):
        return f"{self.origin}/oauth2/token"

    @property
    def open_connections(self):
        return len(self._runner.server.connections)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result(30)
        return self

    def __exit__(self, kind, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result(30)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        if self._errors and kind is None:
            raise self._errors[0]

    async def _start(self):
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_post("/v1/chat/completions", self._chat)
        app.router.add_post("/oauth2/token", self._token)
        # The brain answers these with `raw`, as tests.support.native_apis does.
        for path in ("/v1/responses", "/v1/messages", "/v1beta/models/{call}"):
            app.router.add_post(path, self._chat)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]

    async def _token(self, request):
        form = dict(await request.post())
        self.token_requests.append(form)
        if form.get("grant_type") != "client_credentials":
            return web.json_response({"error": "unsupported_grant_type"}, status=400)
        if (form.get("client_id"), form.get("client_secret")) != self._oauth:
            return web.json_response({"error": "invalid_client"}, status=401)
        token = f"access-token-{next(self._ids)}"
        self.valid_keys.add(token)
        return web.json_response({"access_token": token, "token_type": "Bearer", "expires_in": self._token_life})

    async def _chat(self, request):
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        body = json.loads(await request.read())
        if self._guarded and key not in self.valid_keys:
            return await _send(request, fail(401, message=f"Incorrect API key provided: {key}."))
        if self._record:
            self.calls.append(body)
        if request.path == Call.path and (fault := _fault_in(body["messages"])):
            return await _send(request, fail(400, message=fault))
        headers = {name.lower(): value for name, value in request.headers.items()}
        try:
            reply = self.brain(Call(body, headers, dict(request.query), request.path))
            reply = await reply if inspect.isawaitable(reply) else reply
            if reply.delay:
                await asyncio.sleep(reply.delay)
        except Exception as error:  # Raised again on leaving the block, where the test sees it.
            self._errors.append(error)
            reply = fail(400, message=f"The brain raised {error!r}")
        return await _send(request, reply if isinstance(reply, Raw) else self._render(reply, body))

    def _render(self, reply, body):
        calls = [
            {
                "id": f"call_{next(self._ids)}",
                "type": "function",
                "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
            }
            for name, given in reply.calls
        ]
        finish = reply.finish or ("tool_calls" if calls else "stop")
        head = {"id": f"chatcmpl-{next(self._ids)}", "created": 1_700_000_000, "model": body["model"]}
        usage = {"usage": _usage(reply.usage)} if reply.usage else {}
        if not body.get("stream"):
            message = {"role": "assistant", "content": reply.text or None, **reply.fields}
            choice = {
                "index": 0,
                "message": message | ({"tool_calls": calls} if calls else {}),
                "finish_reason": finish,
            }
            whole = json.dumps({**head, "object": "chat.completion", "choices": [choice], **usage})
            return raw(whole[: len(whole) // 2] if reply.cut else whole)

        head["object"] = "chat.completion.chunk"

        def chunk(delta, reason=None):
            return {**head, "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

        pieces = [chunk({"role": "assistant", "content": "", **reply.fields})]
        if reply.pace:
            for word in re.findall(r"\s*\S+", reply.text):
                pieces += [chunk({"content": word}), reply.pace]
        elif reply.text:
            pieces.append(chunk({"content": reply.text}))
        pieces += [chunk({"tool_calls": [{"index": index, **call}]}) for index, call in enumerate(calls)]
        if not reply.cut:
            pieces.append(chunk({}, finish))
            if usage and (body.get("stream_options") or {}).get("include_usage"):
                pieces.append({**head, "choices": [], **usage})
            pieces.append("data: [DONE]\n\n")
        return raw(*pieces)


def _usage(usage):
    prompt, completion, cached = (*usage, 0)[:3]
    return {
        "prompt_tokens": prompt,
        "completion_tokens": completion,
        "total_tokens": prompt + completion,
        "prompt_tokens_details": {"cached_tokens": cached},
    }


def _fault_in(messages):
    """Why a real server would refuse this history."""
    waiting = set()
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in waiting:
                return "A message with role 'tool' must answer a tool call of the message before it."
            waiting.remove(message["tool_call_id"])
            continue
        if waiting:
            break
        for call in message.get("tool_calls") or []:
            if not call.get("id") or call["id"] in waiting:
                return "Each tool call needs an id of its own."
            waiting.add(call["id"])
            try:
                json.loads(call["function"]["arguments"])
            except (TypeError, ValueError):
                return f"The arguments of {call['id']} are not a string of JSON."
    return f"These tool calls have no answer: {', '.join(sorted(waiting))}." if waiting else None


def _encode(piece):
    if isinstance(piece, dict):
        piece = f"data: {json.dumps(piece)}\n\n"
    return piece.encode() if isinstance(piece, str) else piece


async def _send(request, reply):
    pieces = [_encode(piece) for piece in reply.pieces]
    is_json = bool(pieces) and isinstance(pieces[0], bytes) and pieces[0].startswith((b"{", b"["))
    headers = {"Content-Type": "application/json" if is_json else "text/event-stream", **reply.headers}
    if not reply.drop and all(isinstance(piece, bytes) for piece in pieces):
        return web.Response(body=b"".join(pieces), status=reply.status, headers=headers)
    response = web.StreamResponse(status=reply.status, headers=headers)
    try:
        if pieces:
            await response.prepare(request)
        for piece in pieces:
            await (response.write(piece) if isinstance(piece, bytes) else asyncio.sleep(piece))
    except ConnectionError:
        return response
    if reply.drop:
        request.transport.close()
    return response
