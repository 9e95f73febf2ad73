"""``witting`` and ``witting open``: the workbench."""

import os
from pathlib import Path

from witting.cli.models import Models
from witting.cli.opening import Setup
from witting.cli.terminal import say
from witting.core.errors import WittingError
from witting.study.sweeps import FILE
from witting.workbench import start
from witting.workbench.shelf import gallery_names
from witting.workbench.source import Source
from witting.world.recording import Recording


def open_source(what: str | None, row: int | None, seed: int | None, setup: Setup) -> Source:
    """A world, or one row of a sweep, or else the first of the gallery."""
    if row is not None:
        from witting.cli.sweeping import open_row

        opened = open_row(what, row, seed, setup)
    elif what and Recording.is_file(what):
        if seed is not None or setup.overrides(what):
            raise WittingError(f"--seed does not apply to {what}: a recording is shown as it was")
        return Source.open(what, setup.plugins())
    elif what and os.path.isfile(os.path.join(what, FILE)):
        raise WittingError(f"{what} holds a sweep; choose one of its runs, as in --row 0")
    else:
        opened = setup.open(what or gallery_names()[0], seed)
    name, world = Path(opened.name).name, opened.world
    return Source(
        name, opened.scenario, world=world, saved=not opened.scenario, plugins=world._engine.plugins
    )


def serve(source: Source, models: Models, port: int, browser: bool) -> None:
    """Serve the page until Ctrl-C."""
    source.connect = models.connect
    with start(source, port, browser, source.plugins) as workbench:
        say(f"The workbench is at {workbench.url} (Ctrl-C stops it)")
        workbench.wait()
