"""All that the page can do to a bench. Each is called on the bench's thread, with the message's keywords."""

from __future__ import annotations

import base64
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name
from witting.scenario import Scenario
from witting.scenario.document import Document
from witting.workbench.beliefs import where
from witting.workbench.chronicle import YOURS
from witting.workbench.crouching import other_stance, take_stance
from witting.workbench.doings import words_of
from witting.workbench.form import form_of
from witting.workbench.ground import position_of
from witting.workbench.steering import Steering
from witting.world.world import World

if TYPE_CHECKING:
    from witting.workbench.bench import Bench

COMMANDS: dict[str, Callable[..., Any]] = {}
#: A door can be worked from this many cells away.
_ARM = 1.6


def command(function: Callable[..., Any]) -> Callable[..., Any]:
    assert function.__name__ not in COMMANDS, f"two commands are named {function.__name__}"
    COMMANDS[function.__name__] = function
    return function


# Time


@command
def play(bench: Bench) -> None:
    bench.playing, bench.fault = True, None
    if bench.run.hosted:
        bench.run.seek(bench.run.recording.last)


@command
def pause(bench: Bench) -> None:
    bench.playing = False


@command
def speed(bench: Bench, speed: float) -> None:
    bench.speed = checks.number(speed, "the speed", 0, 1000)


@command
def step(bench: Bench, ticks: int) -> None:
    if checks.whole(ticks, "ticks", -1, 1) > 0:
        bench.advance()
        bench.playing = False
    else:
        seek(bench, bench.run.world.ticks - 1)


@command
def seek(bench: Bench, tick: int) -> None:
    bench.run.seek(checks.whole(tick, "the tick"))
    bench.playing = False


@command
def fork(bench: Bench) -> None:
    bench.add(bench.run.fork())


@command
def switch(bench: Bench, run: int) -> None:
    runs = {each.id: each for each in bench.runs}
    if checks.whole(run, "the run") not in runs:
        raise WittingError("that run has been dropped to make room for newer ones")
    bench.show(runs[run])
    bench.playing = False


@command
def reset(bench: Bench, seed: str | None = None) -> None:
    """Start a new run from the beginning. The old one stays."""
    source, scenario = bench.source, bench.run.scenario
    if source.hosted:
        raise WittingError("only your own program can start this world again")
    if scenario is None:
        bench.begin(None, source.world, "from the start")
        return
    number = bench.run.head.seed if seed is None else checks.whole(_typed("the seed", seed), "the seed")
    bench.begin(scenario, source.build(scenario, number), f"seed {number}")


# Settings


@command
def replay(bench: Bench, changes: dict[str, str]) -> None:
    """Run again with other settings, and all the inputs that this run had, at the same times."""
    old = bench.run
    scenario = _changed(bench, changes)
    world = bench.source.build(scenario, old.head.seed)
    label = ", ".join(f"{path.rpartition('.')[2]} = {text}" for path, text in changes.items())
    run = bench.begin(scenario, world, label, old.as_script().retimed(world.dt))
    # Half a replay has too little to compare with.
    run.baseline = old.baseline if old.script and old.baseline else old
    run.steering = old.steering and Steering(old.steering.name)


def _changed(bench: Bench, changes: dict[str, str]) -> Scenario:
    if (scenario := bench.run.scenario) is None:
        raise WittingError("this world did not come from a scenario, so it has no settings to change")
    paths = form_of(scenario)["fields"].keys()
    for path in changes.keys() - paths:
        raise unknown("setting", path, paths)
    return scenario.with_overrides({path: _typed(path, text) for path, text in changes.items()})


def _typed(what: str, text: Any) -> Any:
    """What was typed in a box, read as it would be in a scenario file."""
    if not isinstance(text, str):
        raise WittingError(f"{what} must be given as text, not {brief(text)}")
    return Document.parse(what, text.encode(errors="replace")).data if text.strip() else None


@command
def export(bench: Bench, kind: str, changes: dict[str, str] | None = None) -> dict[str, str]:
    """The contents of a file, for the browser to save."""
    run, source = bench.run, bench.source
    suffixes = {"yaml": ".yaml", "save": ".witting", "recording": "-recording.witting"}
    if kind not in suffixes:
        raise unknown("kind of file", kind, suffixes)
    if kind == "yaml":
        scenario = _changed(bench, changes or {})
        if source.build(scenario, None).seed != run.head.seed:
            scenario = scenario.with_overrides({"seed": run.head.seed})
        contents = source.without_folder(scenario.dump()).encode()
    else:
        with tempfile.TemporaryDirectory() as folder, run.reading():
            path = Path(folder, "export.witting")
            (run.world if kind == "save" else run.recording).save(path)
            contents = path.read_bytes()
    return {"name": Path(source.name).stem + suffixes[kind], "contents": base64.b64encode(contents).decode()}


# Changing the world


def change(bench: Bench, words: str | None, make: Callable[[World], Any]) -> Any:
    """Make a change, log it, and return its result. If it is refused, it forks no run and ends no replay."""
    if bench.run.script or not bench.run.is_live:
        make(bench.run.world.fork())
    run = bench.changeable()
    result = make(run.head)
    if words:
        run.chronicle.note(YOURS, f"you {words}")
    run.chronicle.look()
    return result


def give(bench: Bench, method: str, **keywords: Any) -> None:
    """Make a change that is one input, and log it in the words that its recording would."""
    change(bench, words_of(method, keywords), lambda world: getattr(world, method)(**keywords))


def position_at(bench: Bench, at: Any) -> Any:
    """A point that was clicked, or a position that was typed."""
    if not isinstance(at, str):
        return position_of(bench.run.world.space, at)
    typed = _typed("the position", f"[{at.strip('()[] ')}]") if bench.run.world.space.dims else at.strip()
    places = {} if bench.run.world.space.dims else {str(name): name for name in bench.run.world.space.names}
    return tuple(typed) if isinstance(typed, list) else places.get(typed, typed)


@command
def place(bench: Bench, name: Name, at: Any) -> None:
    position, space = position_at(bench, at), bench.run.world.space
    spot = space.locate(position)[0]
    if name in bench.run.world.characters:
        if space.dims == 2 and not space.walkable[divmod(spot, 1 << 16)]:
            raise WittingError(f"{name} cannot stand in a wall")
        if space.dims == 3 and not space.stand(position, "the position"):
            raise WittingError(f"{name} cannot stand there: it is too steep, or too near a wall or an edge")
    give(bench, "place", name=name, at=position)


@command
def sound(bench: Bench, at: Any) -> None:
    position = position_at(bench, at)
    bench.run.world.space.locate(position)
    give(bench, "sound", at=position)


@command
def door(bench: Bench, at: Any, open: bool) -> None:
    give(bench, "set_door", at=position_at(bench, at), open=open)


@command
def system(bench: Bench, name: str, on: bool) -> None:
    give(bench, "enable" if on else "disable", system=name)


@command
def steer(bench: Bench, name: Name | None, way: tuple[float, float] = (0, 0)) -> None:
    """Take a character over and walk it one way, or with no name hand it back to its mind."""
    across, down = (checks.number(each, "a way", -2, 2) for each in way)
    if name is not None and name not in bench.run.world:
        if bench.run.steering and bench.run.steering.name == name:
            return  # It has left the world while a key was held.
        raise unknown("name", name, bench.run.world.names)
    if not bench.run.world._engine.move:
        raise WittingError("this world's host moves everyone, so nobody can be steered; drag them instead")
    run = bench.changeable()
    if (held := run.steering) and held.name != name:
        if held.name in run.head:
            give(bench, "order", name=held.name, intent=None)
        run.steering = None
    if name is None:
        return
    if not run.steering:
        run.steering = Steering(name)
        run.chronicle.note(YOURS, f"you took over {name}")
    run.steering.turn(run.head, (across, down))
    bench.playing |= bool(across or down)


@command
def walk(bench: Bench, name: Name, at: Any) -> None:
    """Take a character over, and send it to a point."""
    position, world = position_at(bench, at), bench.run.world
    if world.space.route(world[name].position, position) is None:
        raise WittingError(f"there is no way to {where(position)}")
    steer(bench, name)
    assert bench.run.steering
    bench.run.steering.walk(bench.run.head, position)
    bench.playing = True


@command
def crouch(bench: Bench, name: Name) -> None:
    """In a level, crouch or stand up again."""
    stance = other_stance(bench.run, name)
    change(bench, words_of("set", {"name": name, **stance}), lambda world: take_stance(world, name, stance))


@command
def shout(bench: Bench, name: Name) -> None:
    give(bench, "sound", at=bench.run.world[name].position)


@command
def use_door(bench: Bench, name: Name) -> None:
    """Open or shut the nearest door that a character can reach."""
    world, here = bench.run.world, bench.run.world[name].position
    doors = world.space.doors if world.space.dims == 2 else []
    nearest = min(doors, key=lambda at: math.dist(at, here), default=None)
    if nearest is None or math.dist(nearest, here) > _ARM * world.space.cell_size:
        raise WittingError(f"there is no door within reach of {name}")
    truth = world._engine.truth
    if truth.doors.is_locked(truth.doors.at(nearest)):
        raise WittingError("that door is locked")
    give(bench, "set_door", at=nearest, open=bool(truth.things.look["shut"][truth.doors.at(nearest)]))
