import pytest

from intake_desk_observability import specialist
from tests.specialists.observability import made


class Answer(dict):
    """A tool's result, with its wording in `en` and `es`."""


@pytest.fixture
def call():
    async def call(opened, tool, context=None, **arguments):
        answer = Answer(await opened.call(tool, context, **arguments))
        answer.en, answer.es = (opened.tool(tool).render(dict(answer), language) for language in ("en", "es"))
        return answer

    return call


@pytest.fixture
async def about(open_specialist, call):
    """Calls a tool on one attached file: its bytes, or made traces."""
    async with open_specialist(specialist) as opened:

        async def about(tool, *given, **arguments):
            content = given[0] if isinstance(given[0], bytes) else made.saved(made.jaeger(made.flat(*given)))
            if tool != "list_services":
                arguments["file"] = "upload.pdf"
            return await call(opened, tool, opened.context(files={"upload.pdf": content}), **arguments)

        yield about


@pytest.fixture
async def ask(open_specialist, call):
    """Calls a tool with files attached, by name."""
    async with open_specialist(specialist) as opened:

        async def ask(attached, tool="investigate", **arguments):
            context = opened.context(files=attached)
            answer = await call(opened, tool, context, **arguments)
            answer.unhandled = context.host.unhandled
            answer.blamed = [suspect["service"] for suspect in answer.get("suspects", ())]
            return answer

        yield ask
