"""Typed functions as tools."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, Field, JsonValue, TypeAdapter, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_jsonable_python

from intake_desk.context import ToolContext
from intake_desk.errors import ToolError
from intake_desk.risk import Risk
from intake_desk.signature import Signature
from intake_desk.slot import Slot
from intake_desk.text import Language

RESERVED = ("ask_user", "decline")
Arguments = Mapping[str, JsonValue]


@dataclass(frozen=True)
class Remark:
    """A warning or a check, for the person who decides."""

    code: str
    """The same in every language, for programs: "iban_differs"."""
    message: str


@dataclass(frozen=True)
class Prepared:
    """What a `prepare` hook tells the person who decides."""

    summary: str
    amount_micros: int | None = None
    """The money at stake, which an approver's limit is checked against."""
    currency: str | None = None
    warnings: Sequence[Remark] = ()
    """What the approver should doubt."""
    checks: Sequence[Remark] = ()
    """What was checked and held."""
    unbounded: bool = False
    """No amount bounds what is at stake. An approver with a limit decides it only if their mandate names the tool."""
    document: str | None = None
    """The id of the file that the call rests on, such as an invoice. The approver is shown its pages."""


class Tool:
    """A function that a model may call. Make one with `@tool(...)`."""

    def __init__(
        self,
        function: Callable[..., Any],
        *,
        risk: Risk,
        idempotent: bool | None = None,
        examples: Sequence[str] | Path = (),
        prepare: Callable[..., Any] | None = None,
        release: Callable[..., Any] | None = None,
        render: Callable[[Any, Language], str] | None = None,
        authorize: Callable[..., Any] | None = None,
    ) -> None:
        self.name = checked_name(function.__name__, "tool")
        self.description = inspect.getdoc(function) or self.name.replace("_", " ")
        self.risk = Risk(risk)
        self.idempotent = self.risk is Risk.READ if idempotent is None else idempotent
        self.examples = phrases_in(examples)
        self._signature = Signature(function)
        self._prepare = self._hook(prepare)
        self._release = self._hook(release)
        self._authorize = self._hook(authorize)
        self._render = render
        parameters = self._signature.parameters
        self.slots = {each.name: each.slot for each in parameters if each.slot}
        # Aliases let a parameter have a name that pydantic keeps for itself, such as "schema" or "json".
        fields: dict[str, Any] = {
            f"field_{index}": (each.annotation, Field(each.default, alias=each.name, description=each.description))
            for index, each in enumerate(parameters)
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        self._arguments = create_model(self.name, __config__=config, **fields)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Calls the function itself, with no validation and no gate."""
        return self._signature.function(*args, **kwargs)

    @cached_property
    def parameters(self) -> dict[str, JsonValue]:
        """The JSON Schema of the arguments."""
        schema: dict[str, JsonValue] = self._arguments.model_json_schema(schema_generator=_Untitled)
        del schema["title"]
        return schema

    @cached_property
    def yields(self) -> dict[str, Slot]:
        """The fields of its result that declare a `Slot`."""
        returns = self._signature.returns
        hints = get_type_hints(returns, include_extras=True) if isinstance(returns, type) else {}
        annotated = {name: get_args(hint) for name, hint in hints.items() if get_origin(hint) is Annotated}
        return {name: each for name, extras in annotated.items() for each in extras if isinstance(each, Slot)}

    def validate(self, arguments: Arguments) -> dict[str, JsonValue]:
        """The arguments exactly as they will run, as JSON. Raises `ToolError`, naming each one that is wrong."""
        validated: dict[str, JsonValue] = to_jsonable_python(self._typed(arguments))
        return validated

    async def run(self, arguments: Arguments, context: ToolContext) -> JsonValue:
        result = await self._signature.call(self._typed(arguments), context)
        return _storable(to_jsonable_python(result, inf_nan_mode="null", context={"keep_file": context.host.keep_file}))

    async def authorize(self, arguments: Arguments, context: ToolContext) -> None:
        if self._authorize is not None:
            await self._authorize.call(self._with_defaults(arguments), context)

    async def prepare(self, arguments: Arguments, context: ToolContext) -> Prepared | None:
        if self._prepare is None:
            return None
        prepared: Prepared | str | None = await self._prepare.call(self._with_defaults(arguments), context)
        return Prepared(prepared) if isinstance(prepared, str) else prepared

    async def release(self, arguments: Arguments, context: ToolContext) -> None:
        if self._release is not None:
            await self._release.call(self._with_defaults(arguments), context)

    def render(self, result: JsonValue, language: Language) -> str | None:
        return self._render(self._result.validate_python(result), language) if self._render else None

    @cached_property
    def _result(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._signature.returns)

    def _typed(self, arguments: Arguments) -> dict[str, Any]:
        try:
            valid = self._arguments.model_validate(arguments)
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            raise ToolError(
                f"Invalid arguments for {self.name}. {faults}.", es=f"Argumentos no válidos para {self.name}. {faults}."
            ) from None
        names = [each.name for each in self._signature.parameters]
        return {name: value for name, (_, value) in zip(names, valid, strict=True) if name in arguments}

    def _with_defaults(self, arguments: Arguments) -> dict[str, Any]:
        model = self._arguments.model_validate(arguments)
        return {each.name: value for each, (_, value) in zip(self._signature.parameters, model, strict=True)}

    def _hook(self, function: Callable[..., Any] | None) -> Signature | None:
        if function is None:
            return None
        hook = Signature(function)
        if unknown := {each.name for each in hook.parameters} - {each.name for each in self._signature.parameters}:
            raise TypeError(f"{function.__name__} takes {', '.join(sorted(unknown))}, which {self.name} does not.")
        return hook


def tool(
    *,
    risk: Risk,
    idempotent: bool | None = None,
    examples: Sequence[str] | Path = (),
    prepare: Callable[..., Any] | None = None,
    release: Callable[..., Any] | None = None,
    render: Callable[[Any, Language], str] | None = None,
    authorize: Callable[..., Any] | None = None,
) -> Callable[[Callable[..., Any]], Tool]:
    """Turns a typed function into a tool. Its docstring is the description that a model reads.

    `risk` has no default. `idempotent` says that running it twice with one `ToolContext.idempotency_key` has the
    effect of running it once; unless stated, only a `read` tool is. `examples` are requests that it answers,
    or a text file with one on each line.

    `prepare` runs before a writing tool's approval, to validate, reserve and return a summary or a `Prepared`.
    `release` undoes that when the tool will not run. Both take any of the tool's parameters, by name, and must be
    safe to repeat; `release` must also be safe when `prepare` never ran. `render(result, language)` words a result
    for the built-in model. `authorize` raises `ToolError` for arguments outside the caller's limits and changes
    nothing; with it, an approver's edit to such arguments is refused before the first approval is closed.
    """
    return lambda function: Tool(
        function,
        risk=risk,
        idempotent=idempotent,
        examples=examples,
        prepare=prepare,
        release=release,
        render=render,
        authorize=authorize,
    )


def checked_name(name: str, of: str) -> str:
    """Tools and specialists both become function names on a model's wire, where providers allow only these."""
    if name in RESERVED or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name):
        raise ValueError(
            f'"{name}" cannot name a {of}. Use up to 64 letters, digits, "_" or "-", and not {" or ".join(RESERVED)}.'
        )
    return name


def phrases_in(examples: Sequence[str] | Path) -> tuple[str, ...]:
    if isinstance(examples, Path):
        return tuple(filter(None, examples.read_text(encoding="utf-8-sig").splitlines()))
    return tuple(examples)


def _storable(value: JsonValue) -> JsonValue:
    """Replaces lone surrogates, which Python makes of an undecodable file name and JSON cannot hold."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [_storable(each) for each in value]
    return {key: _storable(each) for key, each in value.items()} if isinstance(value, dict) else value


class _Untitled(GenerateJsonSchema):
    """Titles repeat the parameters' names and are paid for in every model call."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False
