"""A whole world as one state, for digests, forks and saves."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from witting.core.columns import State, stored
from witting.core.common import Common
from witting.core.data import pack, unpack
from witting.core.errors import SaveError, WittingError, brief
from witting.core.names import Names, Symbols
from witting.core.predicates import Predicates
from witting.core.senses import SENSES
from witting.minds.functions import FunctionMinds
from witting.minds.history import Deliberation
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.places import Places
from witting.space.rooms import Rooms
from witting.truth.heat import Heat
from witting.world import inner, saves
from witting.world.adapters import FunctionAct, FunctionSense
from witting.world.engine import Engine
from witting.world.plugins import Plugins, name_of
from witting.world.script import Cue

if TYPE_CHECKING:
    from witting.world.world import World

_SPACES: dict[str, Any] = {"grid": Grid, "level": Level, "places": Places, "rooms": Rooms}
#: What Python raises when a part restores a value that has another shape than it wrote.
_MISSHAPEN = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    MemoryError,
)


def engine_state(engine: Engine) -> State:
    """All but the space and what is the user's own. Its arrays may be views of the live ones."""
    common, knowledge, count = engine.common, engine.knowledge, len(engine.common.names)
    return {
        "seed": common.seed,
        "dt": engine.dt,
        "move": engine.move,
        "ambient": common.ambient,
        "history": engine.decision.history.state(count),
        "clock": [common.clock.now, common.clock.dt, common.clock.ticks, common.clock.owed],
        "names": list(common.names.of),
        "symbols": common.symbols.state(),
        "predicates": common.predicates.state(),
        "systems": list(engine.on.items()),
        "truth": engine.truth.state(count),
        "order": {"senses": list(engine.perception.senses), "minds": list(engine.decision.minds)},
        "senses": {name: system.state(count) for name, system in engine.perception.senses.items()},
        "heard": knowledge.sensed.heard,
        "facts": knowledge.facts.state(count),
        "inner": inner.state(engine, count),
        "minds": {name: system.state(count) for name, system in engine.decision.minds.items()},
        "gossip": engine.talk.state(count),
        "habitat": engine.habitat.state(count),
        "advice": knowledge.advice.state(count) if knowledge.advice.used else None,
        "thinking": engine.thinking and engine.thinking.state(count),
        "nature": engine.nature and engine.nature.state(count),
        "game": engine.game and engine.game.state(),
        "agenda": knowledge.agenda.state(count),
        "plans": engine.arbiter.plans.state(count),
    }


def _function_minds(engine: Engine) -> FunctionMinds | None:
    system = engine.decision.minds.get(FunctionMinds.keyword)
    return system if isinstance(system, FunctionMinds) else None


def whole_state(engine: Engine, saving: bool) -> State:
    """With ``saving``, what cannot be saved raises; without, it is sketched, which serves a digest."""
    minds, names = _function_minds(engine), engine.common.names.of

    def packed(value: Any, owner: str) -> Any:
        try:
            return pack(value, exact=saving)
        except SaveError as error:
            raise SaveError(f"cannot save {owner}: {error}") from None

    thoughts = engine.decision.history.thoughts if saving else {}
    states = sorted(minds.states.items()) if minds else []
    return engine_state(engine) | {
        "space": engine.common.space.state(),
        "states": [
            [who, packed(notes, f"the me.state of {brief(names[who])}")] for who, notes in states if notes
        ],
        "script": [
            [*cue[:2], packed(cue.keywords, f"the script's {cue.action}")] for cue in engine.script.cues
        ],
        "thoughts": [[who, each.packed()] for who, each in thoughts.items()],
        "notebooks": engine.thinking.thinkers.packed_notebooks() if saving and engine.thinking else None,
        "functions": _function_names(engine) if saving else None,
    }


def _function_names(engine: Engine) -> list[list[Any]]:
    """Each function mind's name, by id. Every function in use must have a name of its own."""
    minds, names = _function_minds(engine), engine.common.names.of
    named: dict[str, Callable[..., Any]] = {}

    def check(function: Callable[..., Any], owner: str) -> str:
        name = name_of(function)
        if not name.isidentifier():
            raise SaveError(f"cannot save {owner}: {name} has no name to be found by; write it with def")
        if named.setdefault(name, function) != function:
            raise SaveError(f"cannot save {owner}: another function in this world is also called {name}")
        return name

    for system in engine.perception.senses.values():
        if isinstance(system, FunctionSense):
            users = system.roster.members
            check(system.function, f"the sense of {brief(names[users[0]])}" if len(users) else "a sense")
    for act in engine.arbiter.acts.values():
        if isinstance(act, FunctionAct):
            check(act.function, "an act")
    functions = sorted(minds.functions.items()) if minds else []
    return [[who, check(function, f"the mind of {brief(names[who])}")] for who, function in functions]


def _rebuild(world: "World", state: State, space: Any, threads: int, plugins: Plugins) -> Engine:
    common = Common(space, state["seed"], threads)
    common.clock.now, common.clock.dt, common.clock.ticks, common.clock.owed = state["clock"]
    common.ambient, common.history = float(state["ambient"]), state["history"]["spells"].shape[1]
    common.names, common.symbols = Names(state["names"]), Symbols(*state["symbols"])
    common.predicates = Predicates(common.symbols, state["predicates"])
    engine, count = Engine(world, common, state["dt"], state["move"], Heat()), len(common.names)
    knowledge = engine.knowledge
    engine.on = dict(state["systems"])
    engine.truth.restore(state["truth"], count)
    knowledge.facts.restore(state["facts"], count)
    inner.restore(engine, state["inner"], count)
    knowledge.agenda.restore(state["agenda"], count)
    if state["advice"] is not None:
        knowledge.advice.restore(state["advice"], count)
    engine.talk.restore(state["gossip"], count)
    engine.habitat.restore(state["habitat"], count)
    knowledge.sensed.heard = stored(state, "heard", knowledge.sensed.heard)
    engine.arbiter.plans.restore(state["plans"], count)
    engine.decision.history.restore(state["history"], count)
    engine.use(plugins)
    for kind in knowledge.agenda.kinds[1:]:
        if kind not in engine.arbiter.acts:
            raise missing("the act", kind)
    for name in state["order"]["senses"]:
        if name not in SENSES and name not in plugins.functions:
            raise missing("the sense", name)
        engine.perception.install(
            name, None if name in SENSES else FunctionSense(engine, plugins.functions[name])
        )
        engine.perception.senses[name].restore(state["senses"][name], count)
    if state["nature"] is not None:
        engine.with_nature().restore(state["nature"], count)
    for keyword in state["order"]["minds"]:
        engine.decision.install(keyword).restore(state["minds"][keyword], count)
    if state["thinking"] is not None:
        engine.with_thinking().restore(state["thinking"], count)
    if state["game"] is not None:
        from witting.world.game.referee import Referee

        engine.game = Referee.restored(engine, state["game"])
    return engine


class MissingPluginError(SaveError):
    """A save that is whole, but needs a function that was not supplied."""


def missing(what: str, name: str) -> WittingError:
    return MissingPluginError(
        f"{what} {name!r} is not among the plugins; pass it in plugins=, or with --plugin"
    )


def fork(engine: Engine, world: "World") -> Engine:
    """A copy that shares only what never changes: the space, and users' functions."""
    plugins = Plugins(engine.plugins)
    senses = engine.perception.senses
    plugins.functions |= {
        name: each.function for name, each in senses.items() if isinstance(each, FunctionSense)
    }
    twin = _rebuild(world, engine_state(engine), engine.common.space, engine.common.threads, plugins)
    if engine.thinking:
        engine.thinking.share_with(twin.with_thinking())
    twin.script.cues = list(engine.script.cues)
    twin.decision.history.thoughts.update(engine.decision.history.thoughts)
    if (minds := _function_minds(engine)) and (copied := _function_minds(twin)):
        copied.functions = dict(minds.functions)
        for who, notes in minds.states.items():
            try:
                copied.states[who] = copy.deepcopy(notes)
            except Exception as error:
                raise WittingError(
                    f"cannot copy the me.state of {brief(engine.common.names.of[who])}: {error}"
                ) from error
    return twin


def load(path: Any, world: "World", threads: int, plugins: Plugins) -> Engine:
    """The engine that a save holds."""
    state = saves.read(path)
    with blaming(path):
        return revive(state, world, space_of(state["space"]), threads, plugins)


@contextmanager
def blaming(path: Any) -> Iterator[None]:
    """Name the file in whatever goes wrong while its state is taken up."""
    try:
        yield
    except MissingPluginError as error:
        raise SaveError(f"{path}: {error}") from None
    except (WittingError, *_MISSHAPEN) as error:
        cause = f"it lacks {error}" if type(error) is KeyError else error
        raise SaveError(f"{path} is damaged: {cause}") from error


def space_of(state: State) -> Any:
    """The space that a state from a file describes."""
    space = _SPACES[state["kind"]].from_state(state)
    return space if space.dims else space.frozen()


def revive(state: State, world: "World", space: Any, threads: int, plugins: Plugins) -> Engine:
    """The engine that ``whole_state`` describes. The state came from a file, so all of it is checked."""
    from witting.world import vetting

    scope = vetting.check_fields(state, space)
    engine = _rebuild(world, state, space, threads, plugins)
    engine.script.cues = [Cue(time, action, unpack(keywords)) for time, action, keywords in state["script"]]
    if engine.thinking:
        engine.thinking.thinkers.unpack_notebooks(state["notebooks"])
    if minds := _function_minds(engine):
        for who, name in state["functions"]:
            if name not in plugins.functions:
                raise missing(f"{brief(engine.common.names.of[who])}'s mind", name)
            minds.functions[who] = plugins.functions[name]
        minds.history.thoughts.update({who: Deliberation.unpacked(each) for who, each in state["thoughts"]})
        minds.states = {who: unpack(notes) for who, notes in state["states"]}
    vetting.check_tables(engine, scope)
    return engine
