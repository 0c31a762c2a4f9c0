"""Runs inside the image, as its user: starts its own command and uses it as a newcomer would."""

import io
import json
import os
import re
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import httpx
import pypdfium2

QUESTION = "¿Por qué va lento el gateway de inferencia y cuánto saldo le queda al agente agt-7741?"
START_SECONDS = 180

config = json.loads(sys.argv[1])
printed = Path("/data/printed")


def healthy() -> bool:
    return subprocess.run(config["Healthcheck"]["Test"][1:], stderr=subprocess.DEVNULL).returncode == 0


def start() -> subprocess.Popen[bytes]:
    assert not healthy(), "the health check passes with no desk running"
    with printed.open("wb") as output:
        desk = subprocess.Popen([*config["Entrypoint"], *config["Cmd"]], stdout=output)
    deadline = time.monotonic() + START_SECONDS
    while not healthy():
        assert desk.poll() is None and time.monotonic() < deadline, "the desk did not start"
        time.sleep(0.5)
    return desk


def scan() -> bytes:
    """A picture of the demo's payslip, with no text in it."""
    payslip = files("intake_desk_documents") / "demo" / "entrada" / "88231.pdf"
    picture = io.BytesIO()
    pypdfium2.PdfDocument(payslip.read_bytes())[0].render(scale=2).to_pil().save(picture, "PNG")
    return picture.getvalue()


assert os.getuid() != 0
assert "/data" in config["Volumes"]
assert not os.access("/opt/desk/bin/desk", os.W_OK)
desk = start()
try:
    (key,) = re.findall(r"DESK_API_KEY=(\S+)", printed.read_text())
    assert httpx.get("http://127.0.0.1:8000/requests", trust_env=False).status_code == 401
    http = httpx.Client(
        base_url="http://127.0.0.1:8000", headers={"Authorization": f"Bearer {key}"}, timeout=120, trust_env=False
    )

    request = http.post("/requests", json={"text": QUESTION}).json()
    print(request["answer"])
    assert request["outcome"] == "answered"
    assert "model.load" in request["answer"] and "4812400" in re.sub(r"[.,]", "", request["answer"])

    def fields(document: str) -> list[str]:
        found = http.post("/specialists/documents/tools/extract_fields", json={"document": document})
        return [found.raise_for_status().json()["result"][name] for name in ("type", "date", "total")]

    read = fields(http.post("/files", files={"file": ("scan.png", scan())}).json()["id"])
    print("OCR:", read)
    assert all(read) and read == fields("/entrada/88231.pdf")

    desk.terminate()
    assert desk.wait(20) == 0
    desk = start()
    assert "DESK_API_KEY" not in printed.read_text()
    assert http.get(f"/requests/{request['id']}").json()["answer"] == request["answer"]
finally:
    desk.terminate()
    desk.wait(20)
print(f"The image works, as user {os.getuid()}.")
