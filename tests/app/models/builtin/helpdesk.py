"""A specialist that has nothing to do with money, with three examples a tool and no slots but one."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel

from intake_desk import Risk, Slot, Specialist, tool


class Ticket(BaseModel):
    number: int
    title: str
    priority: str
    assignee: Annotated[str | None, Slot(names="employees")] = None


@tool(
    risk=Risk.READ,
    examples=["Which tickets are open?", "List the closed tickets since Monday", "¿Qué tickets hay abiertos?"],
)
async def list_tickets(
    status: Literal["open", "closed"] | None = None, since: date | None = None, until: date | None = None
) -> list[Ticket]:
    """The help desk's tickets."""
    return [Ticket(number=42, title="Printer on fire", priority="P2")]


@tool(risk=Risk.READ, examples=["Show ticket 17", "Who has ticket 8?", "¿Cómo va el ticket 23?"])
async def get_ticket(number: int) -> Ticket:
    """One ticket, with its assignee."""
    return Ticket(number=number, title="Printer on fire", priority="P2", assignee="emp-104")


@tool(
    risk=Risk.READ,
    examples=["What is the phone extension of emp-7?", "Which extension does emp-12 have?", "Extensión de emp-31"],
)
async def phone_extension(employee: Annotated[str, "Employee id, such as emp-104"]) -> str:
    """An employee's phone extension."""
    return f"{employee} is on extension 2210."


@tool(
    risk=Risk.SOFT_WRITE,
    examples=["Open a ticket about the broken chair", "Create a P2 ticket: VPN down", "Abre un ticket sobre el wifi"],
)
async def open_ticket(title: str, priority: Literal["P1", "P2", "P3"] = "P3") -> Ticket:
    """Opens a ticket."""
    return Ticket(number=43, title=title, priority=priority)


@tool(risk=Risk.SOFT_WRITE, examples=["Close ticket 17", "Please resolve ticket 8", "Cierra el ticket 23"])
async def close_ticket(number: int) -> str:
    """Closes a ticket."""
    return f"Ticket {number} is closed."


specialist = Specialist(
    "helpdesk",
    "Tickets of the help desk, and phone extensions.",
    [list_tickets, get_ticket, phone_extension, open_ticket, close_ticket],
)
