"""The subcommands that configured specialists bring."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from intake_desk.signature import Parameter, Signature
from intake_desk_service.cli.running import Config, printable, run_async
from intake_desk_service.domain.access import OPERATOR
from intake_desk_service.domain.ids import new_id
from intake_desk_service.logs import configure_logs
from intake_desk_service.settings import SettingsError, load_settings


def register(desk: typer.Typer, arguments: Sequence[str]) -> None:
    from intake_desk_service.engine.agents.python_specialist import find_specialists

    try:
        specialists = find_specialists(load_settings(_config_in(arguments)))
    except SettingsError:
        if arguments and not arguments[0].startswith("-"):
            raise
        return  # `desk --help` works whatever the configuration.
    groups: dict[str, typer.Typer] = {"": desk}
    for name, specialist in specialists.items():
        for words, function in specialist.commands.items():
            group, _, command = words.rpartition(" ")
            if group not in groups:
                groups[group] = typer.Typer(no_args_is_help=True, help=f"Commands of the {name} specialist.")
                desk.add_typer(groups[group], name=group)
            groups[group].command(command, help=inspect.getdoc(function))(_command(name, Signature(function)))


def _command(specialist: str, signature: Signature) -> Callable[..., None]:
    async def work(config: Path | None, arguments: dict[str, Any]) -> object:
        from intake_desk_service.engine.tools.host import Call, DeskHost
        from intake_desk_service.wiring import open_desk

        settings = load_settings(config)
        configure_logs(settings.logs.model_copy(update={"level": "error"}))
        async with open_desk(settings, "reader") as desk:
            box = desk.components.adapters[specialist].toolbox
            assert box is not None
            host = DeskHost(desk.components, Call(OPERATOR, "en", settings.timezone, new_id("cli")))
            return await signature.call(arguments, host.context(box))

    def command(config: Path | None = None, **arguments: Any) -> None:
        if (output := run_async(work(config, arguments))) is not None:
            typer.echo(printable(str(output)))

    parameters = [_parameter(each) for each in signature.parameters]
    parameters.append(inspect.Parameter("config", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Config))
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _parameter(parameter: Parameter) -> inspect.Parameter:
    required = parameter.default is ...
    how = (typer.Argument if required else typer.Option)(help=parameter.description)
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else parameter.default,
        annotation=Annotated[parameter.annotation, how],
    )


def _config_in(arguments: Sequence[str]) -> Path | None:
    """The commands depend on the configuration, so it is read before they are parsed."""
    words = [
        part for argument in arguments for part in (argument.split("=", 1) if argument[:2] == "--" else [argument])
    ]
    return Path(words[words.index("--config") + 1]) if "--config" in words[:-1] else None
