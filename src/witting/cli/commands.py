"""Each command, and the options that it alone has. What only one needs is imported when it runs."""

import json
from pathlib import Path
from typing import Annotated

import typer

from witting.bridges.serving import PORT
from witting.cli.models import Models
from witting.cli.opening import Setup, named
from witting.cli.options import AsJson, NoBrowser, PluginFiles, Runs, Seed, Ticks, What, with_groups
from witting.cli.outputs import check_outputs
from witting.cli.running import run_and_report
from witting.cli.terminal import printing_aside, say, say_json
from witting.core.errors import WittingError
from witting.core.listening import LOOPBACK
from witting.core.version import VERSION
from witting.scenario import scenario_schema
from witting.study.origins import is_save

#: The exit status of an audit with findings, of an expectation that failed, and of a sweep with no good run.
FAILED = 1

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["--help", "-h"]})
def _witting(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Characters who know only what they have sensed. With no command, it opens the workbench."""
    if version:
        say(f"witting {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        app(["open"], prog_name="witting")


@app.command("open")
@with_groups
def open_workbench(
    setup: Setup,
    models: Models,
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[WHAT]", help="A scenario, a map, a save or a recording. Default: a bundled one."
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port. Default: any that is free.")
    ] = 0,
    no_browser: NoBrowser = False,
    row: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="With a sweep's folder as WHAT, the run to open.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Open a world in the workbench, beside what its characters believe."""
    from witting.cli import workbench

    workbench.serve(workbench.open_source(what, row, seed, setup), models, port, not no_browser)


@app.command()
@with_groups
def run(
    what: What,
    setup: Setup,
    models: Models,
    ticks: Ticks = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the world at the end.")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a recording, which can be wound back.")
    ] = None,
    as_json: AsJson = False,
    threads: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Cores to use; the result is the same. Default: all."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Run a world, and tell what happened."""
    check_outputs(what, save, record)
    with printing_aside(as_json):
        opened = setup.open(what, seed, threads)
    run_and_report(opened, models, opened.ticks if ticks is None else ticks, save, record, as_json)


@app.command()
@with_groups
def play(
    what: Annotated[str, typer.Argument(metavar="WHAT", help="A scenario or a save that has a saga.")],
    setup: Setup,
    models: Models,
    new: Annotated[bool, typer.Option("--new", help="Start again, in place of the saved progress.")] = False,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Keep progress here. Default: in WHAT if it is a save, or else among your settings.",
        ),
    ] = None,
    seed: Seed = None,
) -> None:
    """Play a story, such as shrine, in the terminal."""
    from witting.cli import playing

    check_outputs(what, save, None)
    playing.play(setup.open(what, seed), setup, save, new, models)


@app.command()
@with_groups
def check(what: What, setup: Setup, as_json: AsJson = False, seed: Seed = None) -> None:
    """Validate a world, draw its map, warn of doubtful settings, and test what it expects.

    WHAT may also be a file of recall rules.
    """
    from witting.cli.checking import check_and_report

    if not check_and_report(what, seed, setup, as_json):
        raise typer.Exit(FAILED)


@app.command()
def why(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A save, as from witting run --save.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The character to explain.")],
    target: Annotated[
        str | None, typer.Option("--not", metavar="TARGET", help="Tell what stops it from sensing this.")
    ] = None,
    as_json: AsJson = False,
    plugins: PluginFiles = None,
) -> None:
    """Explain what a character in a save is doing, and what it knows."""
    if not is_save(save):
        raise WittingError(f"{save} is not a save; make one with: witting run WHAT --save FILE")
    with printing_aside(as_json):
        world = Setup(plugin_files=plugins).open(save).world
        who = named(world, name)
        answer = world.why(who) if target is None else world.why_not(who, senses=named(world, target))
    if as_json:
        say_json(answer.data())
    else:
        say(str(answer))


@app.command()
def schema(
    markdown: Annotated[bool, typer.Option("--markdown", help="Print it as tables, to be read.")] = False,
) -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    from witting.scenario.reference import reference

    say(reference(scenario_schema()) if markdown else json.dumps(scenario_schema(), indent=2))


@app.command()
@with_groups
def audit(
    what: What,
    setup: Setup,
    models: Models,
    ticks: Ticks = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", min=0, help="Or the run's length in the world's seconds.")
    ] = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Runs with a lasting change. Default: to suit.")
    ] = None,
    as_json: AsJson = False,
    seed: Seed = None,
) -> None:
    """Test that no mind cheats or is stuck, and that the run repeats and resumes."""
    from witting.cli.auditing import audit_and_report

    if not audit_and_report(
        what, seed, setup, models, seconds=seconds, ticks=ticks, trials=trials, as_json=as_json
    ):
        raise typer.Exit(FAILED)


@app.command()
@with_groups
def sweep(what: What, runs: Runs, setup: Setup, models: Models, as_json: AsJson = False) -> None:
    """Run each seed under each setting, and sum up the measures."""
    from witting.cli.sweeping import sweep_and_report

    if not sweep_and_report(what, runs, setup, models, as_json):
        raise typer.Exit(FAILED)


@app.command()
@with_groups
def serve(
    setup: Setup,
    models: Models,
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[WHAT]", help="A scenario, a map or a save. Default: each game brings its own."
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 is any that is free.")
    ] = PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Another needs a token in WITTING_TOKEN.")
    ] = LOOPBACK,
    saves: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder for saved games. Default: none can be saved.")
    ] = None,
    workbench: Annotated[
        bool, typer.Option("--workbench", help="Watch each world in the workbench.")
    ] = False,
    no_browser: NoBrowser = False,
    with_input: Annotated[
        bool, typer.Option("--stop-with-input", help="Stop when standard input closes, as when a game ends.")
    ] = False,
    seed: Seed = None,
) -> None:
    """Serve worlds to a game engine, over a WebSocket."""
    from witting.cli.serving import serve_until_stopped, stock_of

    stock = stock_of(what, seed, setup, saves)
    serve_until_stopped(stock, port, host, models, workbench, not no_browser, with_input)


@app.command()
@with_groups
def export(what: What, setup: Setup) -> None:
    """Print a scenario's settings as JSON, for a game to send to the bridge."""
    from witting.scenario.exporting import as_json_text

    with printing_aside():
        opened = setup.open(what)
    if opened.scenario is None:
        raise WittingError(f"{what} is a save, and only a scenario has settings to export")
    say(as_json_text(opened.scenario, opened.world.space))
