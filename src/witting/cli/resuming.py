"""Which game ``witting play`` takes up, and where it keeps it, so that no other game is lost."""

from pathlib import Path
from typing import NamedTuple

from witting.cli.opening import Opened, Setup
from witting.cli.outputs import check_writable, is_same_file
from witting.cli.terminal import say
from witting.core.errors import SaveError, WittingError
from witting.scenario.progress import STORY_KEYS, choices_between, keep_progress, progress_path
from witting.world import saves
from witting.world.world import World


class Game(NamedTuple):
    """With no ``file`` it is kept among the settings. ``again`` tells the player how to go on with it."""

    world: World
    file: Path | None
    is_kept: bool
    again: str

    @property
    def path(self) -> Path:
        return self.file or progress_path(self.world)

    def keep(self) -> None:
        if self.file:
            self.world.save(self.file)
        else:
            keep_progress(self.world)


def take_up(opened: Opened, setup: Setup, save: Path | None, afresh: bool) -> Game:
    """The game that is kept, if the command leads to it; or a new one, if there is room for it."""
    same = "The same command goes on from here."
    if opened.scenario is None and (save is None or is_same_file(opened.name, save)):
        return Game(opened.world, _own_file(opened, afresh), True, same)
    kept = save or progress_path(opened.world)
    command = setup.command("play", str(kept))
    again = f"To go on: {command}" if afresh or _has_own_start(opened) else same
    saved = None if afresh else _loaded(kept, opened.world)
    # A finished game makes way for the next, unless the player gave it a file.
    if saved is None or (save is None and saved.saga and saved.saga.over):
        return Game(opened.world, save, False, again)
    if saved.saga is None:
        raise SaveError(f"{kept} is a save of something else; --new would overwrite it")
    if not _leads_to(opened, saved):
        raise SaveError(
            f"{kept} holds a game that may have begun with another story, seed or settings. "
            f"--new would overwrite it, and --save FILE keeps this one elsewhere. To go on with it: {command}"
        )
    state = "This game is over" if saved.saga.over else f"Going on in life {len(saved.saga.lives)}"
    say(f"{state}. To start again, add --new.\n")
    return Game(saved, save, True, again)


def _own_file(opened: Opened, afresh: bool) -> Path:
    if saves.kind_of(opened.name) == saves.RECORDING:
        raise WittingError(f"{opened.name} is a recording, which cannot keep progress; add --save FILE")
    if afresh:
        raise WittingError(f"--new does not apply to {opened.name}: to start again, play its scenario")
    check_writable(opened.name, path := Path(opened.name), saves.SAVE)
    return path


def _loaded(kept: Path, world: World) -> World | None:
    try:
        return World.load(kept, world._engine.plugins) if kept.is_file() and kept.stat().st_size else None
    except SaveError as error:
        raise SaveError(f"{error}; --new starts again") from None


def _has_own_start(opened: Opened) -> bool:
    """Whether it starts from a save, or with overrides that the story and the seed do not show."""
    scenario = opened.scenario
    return scenario is None or any(keys[0] not in STORY_KEYS for keys in scenario.document.overridden)


def _leads_to(opened: Opened, saved: World) -> bool:
    """A save does not say how it began, so its choices are made again to see if they give the same world."""
    choices = choices_between(opened.world, saved)
    if choices is None or not _has_own_start(opened):
        return choices is not None
    twin = opened.world.fork()
    assert twin.saga
    twin.saga.play()
    for key in choices:
        if key not in (each.key for each in twin.saga.choices):
            return False
        twin.saga.play(key)
    return twin.digest() == saved.digest()
