"""A loopback server that answers as the query APIs of Jaeger, Tempo, Zipkin and Loki do."""

import json
import re
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.specialists.observability import made

STRING = r'"(?:[^"\\]|\\.)*"'


class Refusal(Exception):
    """A status and a body."""


class Store(ThreadingHTTPServer):
    """Each product is under a prefix of its own, such as /tempo. /jaeger2 has only the v3 API."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.spans = []
        self.lines = []
        """Loki's, each as (nanoseconds, labels, text)."""
        self.too_large = set()
        """The traces that Tempo refuses."""
        self.queries = []
        self.tenant = None
        self.instead = None
        """A function that gives the status and body of every reply."""
        self.closing = threading.Event()

    def url(self, product, scheme="http"):
        return f"{scheme}://127.0.0.1:{self.server_port}/{product}"

    def start(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose in these tests."""

    def answer(self, path, query):
        services = sorted({each.service for each in self.spans})
        match path.strip("/").split("/"):
            case ["jaeger", "api", "services"]:
                return {"data": services or None}
            case ["jaeger", "api", "traces"]:
                failed = json.loads(query.get("tags", "{}")) == {"error": "true"}
                found = self._find(query["service"], int(query["start"]), int(query["end"]), query["limit"], failed)
                return made.jaeger([each for trace in found for each in trace])
            case ["jaeger2", "api", "v3", "services"]:
                return {"services": services}
            case ["jaeger2", "api", "v3", "traces"]:
                start, end = (
                    datetime.fromisoformat(query[f"query.start_time_{each}"]).timestamp() * 1e6
                    for each in ("min", "max")
                )
                failed = json.loads(query.get("query.attributes", "{}")) == {"error": "true"}
                found = self._find(query["query.service_name"], start, end, query["query.search_depth"], failed)
                return {"result": made.otlp([each for trace in found for each in trace])} if found else None
            case ["jaeger2", "api", "v3", "traces", wanted]:
                return {"result": made.otlp(self._trace(wanted))} if self._trace(wanted) else None
            case ["loki", "loki", "api", "v1", *route]:
                return {"status": "success", "data": self._loki(route, query)}
            case ["tempo", "api", "traces", wanted] if wanted in self.too_large:
                raise Refusal(422, "trace exceeds max size")
            case ["tempo", *_] if int(query.get("end", 0)) - int(query.get("start", 0)) > 168 * 3600:
                raise Refusal(400, "range specified by start and end exceeds 168h0m0s")
            case ["zipkin", "api", "v2", "services"]:
                return services
            case ["zipkin", "api", "v2", "traces"]:
                end, failed = int(query["endTs"]) * 1000, query.get("annotationQuery") == "error"
                found = self._find(
                    query["serviceName"], end - int(query["lookback"]) * 1000, end, query["limit"], failed
                )
                return [made.zipkin(trace) for trace in found]
            case ["tempo", "api", "v2", "search", "tag", "resource.service.name", "values"]:
                return {"tagValues": [{"type": "string", "value": name} for name in services]}
            case ["tempo", "api", "search"]:
                traceql = re.fullmatch(
                    r'{ resource\.service\.name = ("(?:[^"\\]|\\.)*")( && status = error)? }',
                    query["q"].removesuffix(" with (most_recent=true)"),
                )
                start, end = int(query["start"]) * 10**6, int(query["end"]) * 10**6
                found = self._find(json.loads(traceql[1]), start, end, query["limit"], traceql[2])
                return {"traces": [{"traceID": trace[0].trace} for trace in found]} if found else {"metrics": {}}
            case [("jaeger" | "tempo") as product, "api", "traces", wanted] | [
                ("zipkin" as product),
                "api",
                "v2",
                "trace",
                wanted,
            ]:
                return getattr(made, product)(self._trace(wanted)) if self._trace(wanted) else None
        return None

    def _loki(self, route, query):
        lines = [line for line in self.lines if int(query["start"]) <= line[0] < int(query["end"])]
        if route == ["labels"]:
            return sorted({key for _, labels, _ in lines for key in labels})
        if route[0] == "label":
            return sorted({labels[route[1]] for _, labels, _ in lines})
        logql = re.fullmatch(rf"{{(\w+)=~({STRING})}}((?: (?:\|~ |\|= |\| \w+=){STRING})*)", query["query"])
        if not logql or int(query["limit"]) > 5000:
            raise Refusal(400, "parse error, or max entries limit per query exceeded")
        lines = [line for line in lines if re.fullmatch(json.loads(logql[2]), line[1][logql[1]])]
        for stage, operand in re.findall(rf"\|(~ |= | \w+=)({STRING})", logql[3]):
            wanted = json.loads(operand)
            if stage.startswith(" "):
                lines = [line for line in lines if line[1].get(stage.strip(" =")) == wanted]
            else:
                lines = [line for line in lines if re.search(wanted if stage == "~ " else re.escape(wanted), line[2])]
        newest = sorted(lines, key=lambda line: -line[0])[: int(query["limit"])]
        streams = [{"stream": labels, "values": [[str(time), text]]} for time, labels, text in newest]
        return {"resultType": "streams", "result": streams}

    def _trace(self, wanted):
        return [each for each in self.spans if each.trace == wanted]

    def _find(self, service, start, end, limit, failed):
        hits = [
            s for s in self.spans if s.service == service and start <= s.micros[0] <= end and (s.error or not failed)
        ]
        newest = dict.fromkeys(each.trace for each in sorted(hits, key=lambda each: -each.start))
        return [self._trace(wanted) for wanted in list(newest)[: int(limit)]]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if self.server.instead:
            status, body = self.server.instead()
        elif self.headers["X-Scope-OrgID"] != self.server.tenant:
            status, body = 401, b"no org id"
        else:
            self.server.queries.append(query := dict(parse_qsl(url.query)))
            try:
                answer = self.server.answer(url.path, query)
                status, body = (404, b"not found") if answer is None else (200, made.saved(answer))
            except Refusal as refusal:
                status, body = refusal.args[0], refusal.args[1].encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        """Silent."""
