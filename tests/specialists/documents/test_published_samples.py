"""The figures in docs/documents.md. Run with `-s` to see them."""

import json
import re
from collections import defaultdict
from decimal import Decimal

import pytest

from intake_desk_documents.layout import fold
from tests.specialists.documents.paper import read
from tests.support.programs import measuring_data

TARGETS = {"type": 0.9, "xml": 1.0, "pdf": 0.85, "scan": 0.7, "not wrong": 0.95}


def same(field, got, want):
    if field == "total":
        return Decimal(got) == Decimal(want)
    short, long = sorted((re.sub(r"[\W_]", "", fold(text)) for text in (got, want)), key=len)
    return short == long or (field == "issuer" and short in long and 3 * len(short) >= len(long))


@pytest.mark.timeout(600)
def test_published_documents_are_read_to_the_targets():
    folder, checks = measuring_data("documents"), defaultdict(list)
    for truth in json.loads((folder / "truth.json").read_bytes()):
        got = read((folder / truth["file"]).read_bytes())
        form = "scan" if truth["needs_ocr"] else "xml" if truth["form"].endswith("xml") else "pdf"
        checks["type"].append(got["type"] == truth["type"])
        for field in ("number", "date", "total", "currency", "issuer"):
            if truth[field] is not None:
                right = field in got and same(field, got[field], truth[field])
                checks[form].append(right)
                checks["not wrong"].append(right or field not in got)
    print({name: f"{sum(held)}/{len(held)}" for name, held in checks.items()})
    assert [name for name, target in TARGETS.items() if sum(checks[name]) < target * len(checks[name])] == []
