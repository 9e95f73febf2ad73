"""Where a player's progress in a saga is kept, for the terminal and the workbench alike."""

import hashlib
import re
from pathlib import Path

import typer

from witting.core.errors import SaveError
from witting.world.world import World


def progress_path(world: World) -> Path:
    """A save in the user's own folder of settings. Another seed, or an edited story, has another."""
    assert world.saga
    assert world.culture
    saga = world.saga.settings
    mark = hashlib.sha256(f"{world.seed} {saga.text} {world.culture.text}".encode()).hexdigest()[:12]
    title = "-".join(re.findall(r"[a-z0-9]+", saga.title.lower()))[:40] or "saga"
    return Path(typer.get_app_dir("witting"), "progress", f"{title}-{mark}.witting")


def keep_progress(world: World) -> None:
    path = progress_path(world)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"cannot keep progress in {path.parent}: {error.strerror}") from None
    world.save(path)
