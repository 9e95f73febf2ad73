"""Where a player's progress in a saga is kept, for the terminal and the workbench alike."""

import hashlib
import re
from pathlib import Path

import typer

from witting.core.errors import SaveError
from witting.world.world import World

STORY_KEYS = ("seed", "saga", "culture")


def progress_path(world: World) -> Path:
    """A save in the user's own folder of settings. Another seed, or an edited story, has another."""
    assert world.saga
    title = "-".join(re.findall(r"[a-z0-9]+", world.saga.settings.title.lower()))[:40] or "saga"
    return Path(typer.get_app_dir("witting"), "progress", f"{title}-{story_mark(world)}.witting")


def story_mark(world: World) -> str:
    """A hash of the ``STORY_KEYS`` of the scenario that a world came from."""
    assert world.saga
    assert world.culture
    text = f"{world.seed} {world.saga.settings.text} {world.culture.text}"
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def choices_between(earlier: World, later: World) -> list[str] | None:
    """The choices by which one game goes on from another, or ``None`` if it does not."""
    if not (earlier.saga and later.saga) or story_mark(earlier) != story_mark(later):
        return None
    first, second = (
        [key for life in saga.lives for key in life.choices] for saga in (earlier.saga, later.saga)
    )
    return second[len(first) :] if second[: len(first)] == first else None


def keep_progress(world: World) -> None:
    path = progress_path(world)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"cannot keep progress in {path.parent}: {error.strerror}") from None
    world.save(path)
