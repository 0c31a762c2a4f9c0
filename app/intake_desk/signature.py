"""Reading a typed function: which parameters are arguments, and which one takes the context."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from intake_desk.context import ToolContext
from intake_desk.slot import Slot


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: Any
    default: Any
    """`...` when the parameter is required."""
    description: str | None
    slot: Slot | None


class Signature:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        hints = get_type_hints(function, include_extras=True)
        self.returns = hints.get("return", Any)
        self.context_name = next((name for name, hint in hints.items() if hint is ToolContext), None)
        self.parameters = [
            self._read(parameter, hints.get(name))
            for name, parameter in inspect.signature(function).parameters.items()
            if name != self.context_name
        ]

    def _read(self, parameter: inspect.Parameter, hint: Any) -> Parameter:
        where = f'Parameter "{parameter.name}" of {self.function.__name__}'
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"{where} must be one that can be passed by name.")
        if hint is None:
            raise TypeError(f"{where} needs a type annotation.")
        base, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        constraints = [extra for extra in extras if not isinstance(extra, str | Slot)]
        return Parameter(
            name=parameter.name,
            annotation=Annotated[base, *constraints] if constraints else base,
            default=... if parameter.default is parameter.empty else parameter.default,
            description=next((extra for extra in extras if isinstance(extra, str)), None),
            slot=next((extra for extra in extras if isinstance(extra, Slot)), None),
        )

    async def call(self, arguments: Mapping[str, Any], context: ToolContext) -> Any:
        """Passes the arguments that the function names. A plain function runs in a thread."""
        given = {each.name: arguments[each.name] for each in self.parameters if each.name in arguments}
        if self.context_name:
            given[self.context_name] = context
        if inspect.iscoroutinefunction(self.function):
            return await self.function(**given)
        return await context.workers.in_thread(lambda: self.function(**given))
