"""Each command's options. What a command alone needs is imported when it runs."""

import json
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from witting.bridges.serving import PORT
from witting.cli.checking import report_check
from witting.cli.models import ModelCalls, ModelName, Models, ModelUrl, WaitForModel
from witting.cli.opening import assignments, is_save, named, open_world
from witting.cli.options import Characters, Level, Overrides, PluginFiles, Seed, Walls, What
from witting.cli.running import check_outputs, run_and_report
from witting.cli.terminal import INTERRUPTED, say
from witting.core.errors import WittingError
from witting.core.listening import LOOPBACK
from witting.scenario import scenario_schema

NOT_AS_EXPECTED = 1

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["--help", "-h"]})
def _witting(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Characters who know only what they have sensed. With no command, it opens the workbench."""
    if version:
        from importlib.metadata import version as installed

        say(f"witting {installed('witting')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_workbench()


@app.command("open")
def open_workbench(
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[WHAT]", help="A scenario, a map, a save or a recording. Default: a bundled one."
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port. Default: any that is free.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    seed: Seed = None,
    overrides: Overrides = None,
    characters: Characters = None,
    walls: Walls = None,
    level: Level = None,
    plugins: PluginFiles = None,
    row: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="With a sweep's folder as WHAT, the run to open.")
    ] = None,
    model_url: ModelUrl = None,
    model: ModelName = None,
    wait_for_model: WaitForModel = False,
    model_calls: ModelCalls = None,
) -> None:
    """Open a world in the workbench, beside what its characters believe."""
    from witting.cli.workbench import serve

    settings = assignments(overrides, walls, level)
    if row is not None:
        from witting.cli.sweeping import row_arguments

        what, seed, settings = row_arguments(what, row, seed, settings)
    models = Models(model_url, model, wait_for_model, model_calls)
    serve(what, port, not no_browser, seed, settings, characters, plugins or [], models)


@app.command()
def run(
    what: What,
    seed: Seed = None,
    ticks: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="Steps to take; on a save, steps more. Default: the scenario's, or 600."
        ),
    ] = None,
    overrides: Overrides = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the world at the end.")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a recording, which can be wound back.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only ticks, time, digest and metrics.")
    ] = False,
    characters: Characters = None,
    walls: Walls = None,
    level: Level = None,
    plugins: PluginFiles = None,
    threads: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Cores to use; the result is the same. Default: all."),
    ] = None,
    model_url: ModelUrl = None,
    model: ModelName = None,
    wait_for_model: WaitForModel = False,
    model_calls: ModelCalls = None,
) -> None:
    """Run a world, and tell what happened."""
    check_outputs(save, record)
    models = Models(model_url, model, wait_for_model, model_calls)
    # What a plugin prints must not get into the JSON.
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        opened = open_world(
            what, seed, assignments(overrides, walls, level), characters, plugins or [], threads
        )
        models.connect(opened.world)
        ticks = opened.ticks if ticks is None else ticks
        report, finished = run_and_report(opened, ticks, save, record, as_json)
    say(report)
    models.remark_on(opened.world)
    if not finished:
        raise typer.Exit(INTERRUPTED)


@app.command()
def play(
    what: Annotated[str, typer.Argument(metavar="WHAT", help="A scenario or a save that has a saga.")],
    new: Annotated[bool, typer.Option("--new", help="Start again, in place of the saved progress.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep progress here. Default: among your settings.")
    ] = None,
    seed: Seed = None,
    overrides: Overrides = None,
    plugins: PluginFiles = None,
    model_url: ModelUrl = None,
    model: ModelName = None,
) -> None:
    """Play a story, such as shrine, in the terminal."""
    from witting.cli import playing

    check_outputs(save, None)
    models = Models(model_url, model)
    playing.play(open_world(what, seed, overrides or [], None, plugins or []), save, new, models)


@app.command()
def check(
    what: What,
    seed: Seed = None,
    overrides: Overrides = None,
    characters: Characters = None,
    walls: Walls = None,
    level: Level = None,
    plugins: PluginFiles = None,
) -> None:
    """Validate a world, draw its map, warn of doubtful settings, and test what it expects.

    WHAT may also be a file of recall rules.
    """
    from witting.cli.rules import report_rules
    from witting.scenario.rules import is_rules

    if is_rules(what):
        report_rules(what)
        return
    if not report_check(
        open_world(what, seed, assignments(overrides, walls, level), characters, plugins or [])
    ):
        raise typer.Exit(NOT_AS_EXPECTED)


@app.command()
def why(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A save, as from witting run --save.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The character to explain.")],
    target: Annotated[
        str | None, typer.Option("--not", metavar="TARGET", help="Tell what stops it from sensing this.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the explanation as JSON.")] = False,
    plugins: PluginFiles = None,
) -> None:
    """Explain what a character in a save is doing, and what it knows."""
    if not is_save(save):
        raise WittingError(f"{save} is not a save; make one with: witting run WHAT --save FILE")
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        world = open_world(save, None, [], None, plugins or []).world
        who = named(world, name)
        answer = world.why(who) if target is None else world.why_not(who, senses=named(world, target))
    say(json.dumps(answer.data()) if as_json else str(answer))


@app.command()
def schema(
    markdown: Annotated[bool, typer.Option("--markdown", help="Print it as tables, to be read.")] = False,
) -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    from witting.scenario.reference import reference

    say(reference(scenario_schema()) if markdown else json.dumps(scenario_schema(), indent=2))


@app.command()
def audit(
    what: What,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", min=0, help="The length of the run, in the world's seconds.")
    ] = None,
    ticks: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Or in steps. Default: the scenario's, or 600.")
    ] = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Runs with a lasting change. Default: to suit.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the report, as JSON.")] = False,
    seed: Seed = None,
    overrides: Overrides = None,
    characters: Characters = None,
    walls: Walls = None,
    level: Level = None,
    plugins: PluginFiles = None,
    model_url: ModelUrl = None,
    model: ModelName = None,
    wait_for_model: WaitForModel = False,
    model_calls: ModelCalls = None,
) -> None:
    """Test that no mind cheats or is stuck, and that the run repeats and resumes."""
    from witting.cli.auditing import FOUND_FAULTS, audit_and_report

    reopen = partial(open_world, what, seed, assignments(overrides, walls, level), characters, plugins or [])
    models = Models(model_url, model, wait_for_model, model_calls)
    if not audit_and_report(reopen, models, seconds, ticks, trials, as_json):
        raise typer.Exit(FOUND_FAULTS)


@app.command()
def sweep(
    what: Annotated[
        str, typer.Argument(metavar="WHAT", help="A bundled scenario (village), a scenario file or a map.")
    ],
    seeds: Annotated[int, typer.Option(metavar="N", min=1, help="Seeds for each setting.")] = 10,
    first_seed: Annotated[int, typer.Option(metavar="N", help="The first of the seeds.")] = 0,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="Values to try, as in cast.ann.speed=1,2. May be repeated."),
    ] = None,
    ticks: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Steps a run. Default: the scenario's, or 600.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder for the rows and the plot. Give it again to resume."),
    ] = None,
    measures: Annotated[
        list[str] | None,
        typer.Option("--measure", metavar="NAME", help="A plugin's function to measure by. May be repeated."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Runs at a time. Default: one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, as in tcp://host:8786.")
    ] = None,
    overrides: Overrides = None,
    characters: Characters = None,
    walls: Walls = None,
    level: Level = None,
    plugins: PluginFiles = None,
) -> None:
    """Run each seed under each setting, and sum up the measures."""
    from witting.cli.sweeping import sweep_and_report

    settings = assignments(overrides, walls, level)
    options = {"ticks": ticks, "out": out, "jobs": jobs, "scheduler": scheduler, "measures": measures or []}
    chosen = range(first_seed, first_seed + seeds)
    raise typer.Exit(sweep_and_report(what, chosen, vary or [], settings, characters, plugins or [], options))


@app.command()
def serve(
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
    workbench: Annotated[
        bool, typer.Option("--workbench", help="Watch each world in the workbench.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    with_input: Annotated[
        bool, typer.Option("--stop-with-input", help="Stop when standard input closes, as when a game ends.")
    ] = False,
    seed: Seed = None,
    overrides: Overrides = None,
    characters: Characters = None,
    walls: Walls = None,
    level: Level = None,
    plugins: PluginFiles = None,
    model_url: ModelUrl = None,
    model: ModelName = None,
    wait_for_model: WaitForModel = False,
    model_calls: ModelCalls = None,
) -> None:
    """Serve worlds to a game engine, over a WebSocket."""
    from witting.cli.serving import serve_until_stopped, stock_of

    stock = stock_of(what, seed, assignments(overrides, walls, level), characters, plugins or [])
    models = Models(model_url, model, wait_for_model, model_calls)
    serve_until_stopped(stock, port, host, models, workbench, not no_browser, with_input)


@app.command()
def export(what: What, overrides: Overrides = None, plugins: PluginFiles = None) -> None:
    """Print a scenario's settings as JSON, for a game to send to the bridge."""
    from witting.scenario.exporting import as_json_text

    with redirect_stdout(sys.stderr):
        scenario = open_world(what, None, overrides or [], None, plugins or []).scenario
    if scenario is None:
        raise WittingError(f"{what} is a save, and only a scenario has settings to export")
    say(as_json_text(scenario))
