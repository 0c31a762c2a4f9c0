"""A specialist from outside the project that checks through the workshop, and returns tables and files."""

from intake_desk import (
    Column,
    File,
    Prepared,
    Remark,
    Risk,
    Specialist,
    Table,
    ToolContext,
    ToolError,
    ToolUnavailable,
    tool,
)
from tests.support.workshop import Settings, held, note

PICTURE = b"\x89PNG\r\n\x1a\n\xff\xfe"


@tool(risk=Risk.READ)
def catalogue(rows: int) -> dict[str, Table | File]:
    """Parts on sale, and a picture."""
    table = Table(columns=[Column(title="Part"), Column(title="Price")], rows=[(f"part-{n}", n) for n in range(rows)])
    return {"parts": table, "picture": File.of("parts.png", PICTURE)}


@tool(risk=Risk.READ)
def quotes(context: ToolContext) -> str:
    """Asks two suppliers, of which one is shut."""
    context.report_unhandled("Bolts Ltd", "It is shut today.")
    return "Nuts Ltd asks 12."


@tool(risk=Risk.READ)
async def through(context: ToolContext, specialist: str, name: str, arguments: dict[str, str]) -> object:
    """Reads any other tool."""
    return await context.read(specialist, name, **arguments)


@tool(risk=Risk.READ)
async def circle(context: ToolContext) -> object:
    """Reads itself."""
    return await context.read("buying", "circle")


def allowed(context: ToolContext, bin: str) -> None:
    if not context.caller.may_use("bins", bin):
        raise ToolError(f"You may not use {bin}.")


async def count_first(context: ToolContext, bin: str, parts: int) -> Prepared:
    allowed(context, bin)
    if parts > 100:
        raise ToolError("That is more than a bin holds.")
    note(context, f"reserve {parts}")
    summary = f"Refill {bin} with {parts}"
    try:
        counted = await context.read("workshop", "stock", bin=bin)
    except ToolUnavailable as error:
        return Prepared(summary, warnings=[Remark("not_counted", f"The bin was not counted. {error}")])
    await held(context, f"prepare-{parts}")
    return Prepared(summary, checks=[Remark("counted", f"It holds {counted['parts']}.")])


def unreserve(context: ToolContext, parts: int) -> None:
    note(context, f"release {parts}")


@tool(risk=Risk.HARD_WRITE, prepare=count_first, release=unreserve, authorize=allowed)
def refill(context: ToolContext, bin: str, parts: int) -> str:
    """Buys parts for a bin."""
    note(context, f"refill {parts} for {context.approved_by}")
    return f"bought {parts}"


specialist = Specialist("buying", "Buys parts.", [catalogue, quotes, through, circle, refill], settings=Settings)


def config(workshop):
    return f'[specialists.buying]\ntarget = "{__name__}:specialist"\nsettings.directory = "{workshop.directory}"\n'
