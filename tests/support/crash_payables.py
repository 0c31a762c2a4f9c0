"""Treasury's other writes in the crash test: suppliers, the register, paying an invoice, and files for the bank."""

from collections import Counter

from lxml import etree
from schwifty import IBAN

from tests.support.payables import euros, invoice
from tests.support.plans import plan, to

PAYER = "ops-eur"
ISSUER = ("Papelería Ejemplo S.L.", "B12345674")
AMOUNT = euros("1.20")


def give_the_payer_an_iban(desk):
    """The demo of 1.0 had none."""
    change = ("change_iban", {"supplier": PAYER, "iban": "ES7921000813610123456789"})
    request = desk.ask(plan([to("treasury", [change])]))
    desk.approve(request["approvals"][0])
    assert desk.finished(request)["outcome"] == "answered"


def invoice_of(number):
    return invoice(f"CR-{number}", 1, issuer=ISSUER, iban=None)


def invoice_job(number, slow):
    """Records the attached invoice, pays it by its number, and files what is approved by then."""
    payment = {"source": PAYER, "reference": f"CR-{number}"}
    turns = [("record_invoices", {})], [("pay", payment)], [("create_payment_file", {"account": PAYER})]
    return plan([to("treasury", *turns, slow)], slow)


def supplier_job(number, slow):
    name, (first, second) = f"Crash {number}", _ibans(number)
    turns = [("add_supplier", {"name": name, "iban": first})], [("change_iban", {"supplier": name, "iban": second})]
    return plan([to("treasury", *turns, slow)], slow)


def audit_invoices(jobs, desk, funds_before):
    for job in jobs:
        [found] = desk.tool("treasury", "payment_status", number=f"CR-{job.number}")["invoices"]
        assert len(found["files"]) == 1, f"{job.id}: an invoice was recorded twice"
        assert [each["state"] for each in found["payments"]] == ["posted"] * job.is_approved, job.id
    paid = Counter(f"CR-{job.number}" for job in jobs if job.is_approved)
    available, held = funds_before
    assert desk.funds(PAYER) == (available - AMOUNT * len(paid), held), "a payment was doubled or a hold was left"
    handed_out = [file["id"] for job in jobs for file in job.events[-1]["request"]["files"]]
    files = {desk.http.get(f"/files/{each}/content").content for each in handed_out}
    references = [each.text for file in files for each in etree.fromstring(file).iter("{*}Ustrd")]
    assert Counter(each for each in references if each.startswith("CR-")) == paid, (
        "a payment is not in exactly one file"
    )
    return {"invoices_recorded": len(jobs), "invoices_paid_and_filed": len(paid), "files_for_the_bank": len(files)}


def audit_suppliers(jobs, desk):
    for job in jobs:
        reply = desk.http.post("/specialists/treasury/tools/get_supplier", json={"supplier": f"Crash {job.number}"})
        assert reply.is_success == job.is_approved, f"{job.id}: {reply.text}"
        if job.is_approved:
            supplier, ibans = reply.json()["result"], _ibans(job.number)
            assert [each["iban"] for each in supplier["changes"]] == ibans, f"{job.id}: a change was lost or doubled"
            assert supplier["iban"] == ibans[-1] and all(each["approved_by"] for each in supplier["changes"]), job.id
    return {"suppliers_proposed": len(jobs), "suppliers_added_and_changed": sum(job.is_approved for job in jobs)}


def _ibans(number):
    return [str(IBAN.generate("DE", "37040044", f"{number + 1}{digit}")) for digit in "12"]
