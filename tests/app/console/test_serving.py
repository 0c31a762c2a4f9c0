"""The page's files and their headers."""

import re
from typing import get_args

from intake_desk_service.console.bundle import bundle
from intake_desk_service.domain.approval import Choice
from intake_desk_service.domain.report import EffectStatus
from intake_desk_service.domain.request import DelegationStatus, Outcome, Status


def test_the_page_allows_only_its_own_files_and_is_never_stale(demo_desk):
    page = demo_desk.http.get("/")
    policy = dict(rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["trusted-types"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert page.headers["cache-control"] == "no-cache"
    links = re.findall(r'(?:href|src)="(console/[^"]+)"', page.text)
    assert {link.split("/", 2)[2] for link in links} == set(bundle().assets)
    for link in links:
        assert "immutable" in demo_desk.http.get(f"/{link}").headers["cache-control"]


def test_another_versions_page_is_served_but_cannot_keep_the_files(demo_desk):
    reply = demo_desk.http.get("/console/000000000000/js/main.js")
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")


def test_nothing_but_the_pages_files_is_served(demo_desk):
    for name in ("index.html", "js", "..%2Fbundle.py", "%00"):
        assert demo_desk.http.get(f"/console/{bundle().fingerprint}/{name}").status_code == 404


def test_every_text_is_in_both_languages_with_the_same_blanks():
    sources = {name: asset.content.decode() for name, asset in bundle().assets.items()}

    def texts(code):
        entries = re.split(r'^  "?([\w.]+)"?:', sources[f"js/locales/{code}.js"], flags=re.MULTILINE)[1:]
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in zip(entries[::2], entries[1::2], strict=True)}

    used = set(re.findall(r'\bt\(\s*"([\w.]+)"', "".join(sources.values())))
    assert texts("en") == texts("es")
    assert len(used) > 100
    assert used <= set(texts("en"))


def test_every_status_that_the_api_gives_has_its_words():
    english = bundle().assets["js/locales/en.js"].content.decode()
    kinds = {"status": (Status, Outcome, DelegationStatus, Choice), "effect": [EffectStatus], "payment": [EffectStatus]}
    wanted = {f"{kind}.{value}" for kind, types in kinds.items() for each in types for value in get_args(each)}
    assert [key for key in {*wanted, "status.unavailable", "failure.unavailable"} if f'"{key}":' not in english] == []
