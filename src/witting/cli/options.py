"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

What = Annotated[
    str,
    typer.Argument(metavar="WHAT", help="A bundled scenario (village), a scenario file, a map or a save."),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The random seed. Default: the scenario's, or 0.")
]
Overrides = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Replace a value, as in cast.ann.speed=2. May be repeated."
    ),
]
Characters = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="The crowd on a bare map. Default: to suit its size.")
]
Walls = Annotated[
    list[str] | None,
    typer.Option(metavar="LAYER", help="The layer of a Tiled or LDtk map that holds walls. May be repeated."),
]
Level = Annotated[
    str | None, typer.Option(metavar="NAME", help="The level of an LDtk project. Default: the first.")
]
PluginFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE", help="A Python file of minds, senses and acts. May be repeated."
    ),
]
