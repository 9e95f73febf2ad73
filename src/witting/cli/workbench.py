"""``witting`` and ``witting open``: the workbench."""

from pathlib import Path

from witting.cli.models import Models
from witting.cli.opening import import_plugin, open_world
from witting.cli.terminal import say
from witting.core.errors import WittingError
from witting.workbench import start
from witting.workbench.shelf import gallery_names
from witting.workbench.source import Source
from witting.world.recording import Recording


def serve(
    what: str | None,
    port: int,
    browser: bool,
    seed: int | None,
    assignments: list[str],
    characters: int | None,
    plugin_files: list[Path],
    models: Models,
) -> None:
    """Open a world, or else the gallery's first, and serve the page until Ctrl-C."""
    what = what or gallery_names()[0]
    if Recording.is_file(what):
        if seed is not None or assignments or characters is not None:
            raise WittingError(f"--seed, --set and --characters do not apply to {what}, which is a recording")
        source = Source.open(what, [import_plugin(path) for path in plugin_files])
    else:
        opened = open_world(what, seed, assignments, characters, plugin_files)
        source = Source(Path(what).name, opened.scenario, None, opened.world, not opened.scenario)
        source.plugins = opened.world._engine.plugins
    source.connect = models.connect
    with start(source, port, browser, source.plugins) as workbench:
        say(f"The workbench is at {workbench.url} (Ctrl-C stops it)")
        workbench.wait()
