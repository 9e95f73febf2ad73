"""A saga: the story and its picture, one thing through each voice, and the line of lives."""

import dataclasses
import threading
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, WeakSet

from witting.core.errors import SaveError, WittingError
from witting.scenario.progress import choices_between, keep_progress, progress_path
from witting.workbench.addons import Addon
from witting.workbench.addons.psyches import graph_of, subject_of
from witting.workbench.commands import change
from witting.workbench.look import Look
from witting.workbench.run import Run
from witting.world.saga.playing import Play
from witting.world.saga.records import Line
from witting.world.world import World

if TYPE_CHECKING:
    from witting.workbench.bench import Bench

addon = Addon("lives", applies=lambda world: world.saga is not None)
addon.turn_based = True
_MOST_INFLUENCES = 9
#: By run, the present passage as a model has voiced it so far.
_voiced: WeakKeyDictionary[Run, dict[Line, Line]] = WeakKeyDictionary()
#: The runs whose progress is not being kept, since it would replace another game.
_unkept: WeakSet[Run] = WeakSet()


def _saga(world: World) -> Play:
    assert world.saga
    return world.saga


@addon.part
def saga_art(look: Look) -> dict[str, Any]:
    """What never changes."""
    saga, voices = _saga(look.world).settings, look.world.culture.voices if look.world.culture else {}
    return {
        "title": saga.title,
        "lives": saga.lives,
        "site": saga.site,
        "teller": saga.teller,
        "voices": {name: voice.model_dump(include={"colour", "tone"}) for name, voice in voices.items()},
        "shapes": [shape.model_dump(exclude={"when", "unless"}) for shape in saga.picture],
    }


@addon.part
def saga_now(look: Look) -> dict[str, Any]:
    saga, voiced = _saga(look.world), _voiced.get(look.run, {})
    lives = saga.lives
    return {
        "life": dataclasses.asdict(lives[-1]) | {"number": len(lives)},
        "passage": [voiced.get(line, line)._asdict() for line in saga.passage],
        "choices": [each._asdict() for each in saga.choices],
        "over": saga.over,
        "unkept": look.run in _unkept,
    }


@addon.part
def saga_stage(look: Look) -> dict[str, Any]:
    """What only the stage on show needs."""
    match look.view.stage:
        case "Side by side":
            return {"views": _views(look.world)}
        case "Beliefs" if me := subject_of(look):
            return {"graph": graph_of(look, me)}
        case "Lives":
            return {"lives": _lives(_saga(look.world))}
    return {}


def _views(world: World) -> dict[str, str]:
    """Before the first step the hero has seen nothing, so a copy of the world takes a look."""
    if not world.ticks:
        world = world.fork()
        world.disable("saga")
        world.step()
    hero, site = _saga(world).hero, _saga(world).settings.site
    voices = world.culture.voices if world.culture else {}
    return {voice: str(hero.view_of(site, {voice: 1})) if hero else "" for voice in voices}


def _lives(saga: Play) -> list[dict[str, Any]]:
    legend = [(tale.belief, tale.memory.original, tale.rules) for tale in saga.legend() if tale.memory]
    return [
        dataclasses.asdict(life)
        | {
            "tales": [
                {
                    "id": belief.identifier,
                    "told": belief.rhetoric,
                    "was": first.subjective_overlay,
                    "rules": rules,
                }
                for belief, first, rules in legend
                if first.subject == life.name
            ]
        }
        for life in saga.lives
    ]


@addon.panel
def lens(look: Look) -> dict[str, Any] | None:
    saga, culture = _saga(look.world), look.world.culture
    if not (hero := saga.hero):
        return None
    influences = hero.lens.influences if culture and culture.voices else ()
    return {
        "influences": [each._asdict() for each in influences[:_MOST_INFLUENCES]],
        "drives": [[wish, hero.body.get(drive, 0)] for drive, wish in saga.settings.drives.items()],
    }


@addon.command
def saga_choose(bench: "Bench", key: str | None = None) -> None:
    """Make a choice, if one is given, go on to the next, and keep the progress."""
    if key is not None:
        label = next((each.label for each in _saga(bench.run.world).choices if each.key == key), key)
        change(bench, f"chose: {label}", lambda world: world.choose(key))
    bench.playing, run = False, bench.changeable()
    saga = _saga(run.head)
    saga.play(step=run.advance)
    if saga.model is not None:
        _voiced[run] = voiced = dict[Line, Line]()
        threading.Thread(target=_voice, args=(bench, saga, saga.passage, voiced), daemon=True).start()
    if bench.source.scenario or bench.source.hosted or not _another_is_kept(bench):
        keep_progress(run.head)
        _unkept.discard(run)
    else:
        _unkept.add(run)


def _another_is_kept(bench: "Bench") -> bool:
    """Whether the kept game is anything but an earlier moment of this one."""
    try:
        kept = _kept(bench)
    except SaveError:
        return True
    return kept is not None and choices_between(kept, bench.run.head) is None


def _voice(bench: "Bench", saga: Play, lines: list[Line], voiced: dict[Line, Line]) -> None:
    """The passage is shown at once as written, and each line is replaced as the model's comes."""
    for line in lines:
        if _voiced.get(bench.run) is not voiced:
            return
        try:
            voiced[line] = saga.voiced(line)
        except WittingError as error:
            failure = WittingError(f"The model failed, so the story goes on as written: {error}")
            bench.submit(lambda failure=failure: bench.stop(failure))  # type: ignore[misc]
            return
        bench.submit(lambda: None)


def _kept(bench: "Bench") -> World | None:
    path = progress_path(bench.run.world)
    return World.load(path, bench.source.plugins) if path.is_file() else None


@addon.command
def saga_kept(bench: "Bench") -> dict[str, Any] | None:
    """How far an earlier game has come, if there is one that can be read."""
    try:
        world = _kept(bench)
    except SaveError:
        return None
    if not (world and world.saga):
        return None
    lives = world.saga.lives
    return {"number": len(lives), "name": lives[-1].name, "over": world.saga.over}


@addon.command
def saga_resume(bench: "Bench") -> None:
    if not (world := _kept(bench)):
        raise WittingError("there is no saved progress")
    if (model := _saga(bench.run.head).model) is not None:
        world.use_model(model)
    bench.add(Run(world, "saved progress", bench.run.scenario))
    bench.playing = False
