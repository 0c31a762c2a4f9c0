"""A specialist that pays any amount, however large, and doubts a payee whose name says so."""

from intake_desk import Prepared, Remark, Risk, Specialist, ToolError, tool
from tests.support.plans import plan, to


def describe(amount_micros: int, currency: str, payee: str, document: str | None) -> Prepared:
    warnings = [Remark("new_payee", f"{payee} has never been paid.")] if "New" in payee else []
    checks = [] if "Unchecked" in payee else [Remark("funds", "The funds are there.")]
    return Prepared(f"Wire to {payee}", amount_micros, currency, warnings, checks, document=document)


@tool(risk=Risk.HARD_WRITE, prepare=describe)
def pay(amount_micros: int, currency: str, payee: str, document: str | None = None) -> dict[str, int]:
    """Sends money."""
    if "Closed" in payee:
        raise ToolError("The payee's account is closed.")
    return {"sent_micros": amount_micros}


specialist = Specialist("vault", "Large transfers.", [pay])


def wire(*payees, amount=5_000_000):
    """The text of a request that pays each."""
    return plan(
        [to("vault", [("pay", {"amount_micros": amount, "currency": "USD", "payee": each}) for each in payees])]
    )
