"""CPU and peak memory of reading documents: `uv run python -m bench.documents [FOLDER]`. Linux only.

It reads 200 one-page invoices with text, and one of them as a 300 dpi scan. Loading is not counted. Given a folder
whose `truth.json` lists each `file` with its `issuer`, `date` and `total`, it scores those instead.
"""

import json
import re
import sys
import time
from pathlib import Path

from intake_desk_documents.formats import examine
from intake_desk_documents.limits import Limits
from tests.specialists.documents.paper import pdf, picture, read, rows, saved
from tests.specialists.documents.test_published_samples import same


def invoice(number):
    head = ("# Kite Studio Ltd | | # INVOICE", f"Leeds LS1 4AP | | Invoice no. {number}", "| | Date: 4 March 2026")
    items = [f"Design work, stage {stage} | 2 | 30.00 | 60.00" for stage in range(10)]
    sums = ("| | Subtotal | 600.00", "| | VAT 20% | 120.00", "| | Total | £720.00")
    return rows(*head, "Description | Qty | Unit price | Amount", *items, *sums, columns=(50, 300, 380, 470))


def measure(name, files):
    examine(files[0], Limits())
    started = time.process_time()
    totals = sum("total" in examine(content, Limits()).fields for content in files)
    each = (time.process_time() - started) / len(files)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1024
    print(f"{name}: {totals} totals in {len(files)} files, {1000 * each:.0f} ms of CPU each, peak {peak} MB")


def score(folder):
    right, wrong = [], 0
    for truth in json.loads((folder / "truth.json").read_bytes()):
        got = read((folder / truth["file"]).read_bytes())
        for field in filter(truth.get, ("issuer", "date", "total")):
            right.append(field in got and same(field, got[field], truth[field]))
            wrong += field in got and not right[-1]
    print(f"{sum(right)} right and {wrong} wrong of {len(right)}")


if __name__ == "__main__":
    if sys.argv[1:]:
        score(Path(sys.argv[1]))
    else:
        measure("Text", [pdf(invoice(number)) for number in range(200)])
        measure("Scan", [saved(picture(invoice(1), scale=300 / 72), "JPEG")] * 3)
