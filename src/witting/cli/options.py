"""The arguments and options that several commands share, and groups of options."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

What = Annotated[
    str,
    typer.Argument(metavar="WHAT", help="A bundled scenario (village), a scenario file, a map or a save."),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The random seed. Default: the scenario's or save's, or 0.")
]
Ticks = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=0, help="Steps in a run; on a save, steps more. Default: the scenario's, or 600."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")]
PluginFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE", help="A Python file of minds, senses and acts. May be repeated."
    ),
]


@dataclass(frozen=True)
class Runs:
    """The options that say which runs a sweep makes, and where."""

    seeds: Annotated[int, typer.Option(metavar="N", min=1, help="Seeds for each setting.")] = 10
    first_seed: Annotated[int, typer.Option(metavar="N", help="The first of the seeds.")] = 0
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="Values to try, as in cast.ann.speed=1,2. May be repeated."),
    ] = None
    ticks: Ticks = None
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder for the rows and the plot. Give it again to resume."),
    ] = None
    measures: Annotated[
        list[str] | None,
        typer.Option("--measure", metavar="NAME", help="A plugin's function to measure by. May be repeated."),
    ] = None
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Runs at a time. Default: one for each core.")
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, as in tcp://host:8786.")
    ] = None


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass of options as one parameter. Typer is shown each of its fields."""
    parameters = signature(command).parameters
    types = {name: each.annotation for name, each in parameters.items()}
    groups: dict[str, Any] = {name: each for name, each in types.items() if is_dataclass(each)}
    spread = [each for name, each in parameters.items() if name not in groups]
    spread += [each for group in groups.values() for each in signature(group).parameters.values()]

    @functools.wraps(command)
    def call(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    vars(call)["__signature__"] = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in spread])
    call.__annotations__ = {each.name: each.annotation for each in spread}
    return call
