"""Prompts, and the chunks that servers stream, for tests of the model wire."""

from intake_desk_service.domain.conversation import ToolMessage, UserMessage
from intake_desk_service.models.protocol import Prompt, ToolSpec

DONE = "data: [DONE]\n\n"
ACCOUNT = {"type": "object", "properties": {"account": {"type": "string"}}, "required": ["account"]}
TOOLS = (
    ToolSpec("get_balance", "An account's balance.", ACCOUNT),
    ToolSpec("list_accounts", "Every account.", {"type": "object"}),
    ToolSpec("list_services", "Every service.", {"type": "object"}),
)


def prompt(*later, text="¿Saldo de agt-7741?", tools=TOOLS):
    return Prompt("You are the treasury.", [UserMessage(text=text), *later], tools, 500, situation=None)


def answered(message):
    """The prompt after `message`, with a result for each of its calls."""
    return prompt(message, *(ToolMessage(call_id=call.id, tool=call.name, text="{}") for call in message.calls))


def delta(finish=None, usage=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}], "usage": usage}


def piece(index=None, id=None, name=None, arguments=None, **more):
    """A chunk with one piece of a tool call. What is None is left out."""

    def given(**fields):
        return {name: value for name, value in fields.items() if value is not None}

    return delta(tool_calls=[given(index=index, id=id, function=given(name=name, arguments=arguments) or None, **more)])


def counted(prompt_tokens, completion_tokens, **more):
    return {"choices": [], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": completion_tokens, **more}}
