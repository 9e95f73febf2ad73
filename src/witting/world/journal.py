"""Inputs: the calls that change a world from outside a step, noted so that they can be made again.

A method of ``World`` or of a handle becomes an input by being marked ``@journalled``.
"""

import copy
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import numpy as np

from witting.core.clock import SECOND
from witting.core.data import DEEPEST, pack
from witting.core.errors import UserCodeError, WittingError, brief
from witting.core.intents import Intent

if TYPE_CHECKING:
    from witting.world.crowds import Crowd, Intents
    from witting.world.recording import Recording
    from witting.world.world import World

_F = TypeVar("_F", bound=Callable[..., Any])
#: The two inputs that are no marked method: a step of another length than ``dt``, and a write to a ``state``.
STEP, STATE = "step", "state"
#: And the two by which a model enters: a character began to wait for it, and this came back.
ASK, REPLY = "ask", "reply"
#: What each of those four has among its keywords.
_UNMARKED: dict[str, dict[str, type]] = {
    STEP: {"dt": float},
    STATE: {"name": object, "state": dict},
    ASK: {"name": object},
    REPLY: {"name": object},
}
_NO_GATE = nullcontext()


class Input(NamedTuple):
    """A call made once ``tick`` steps had been taken. On a handle, ``keywords["name"]`` says on which."""

    tick: int
    name: str
    keywords: dict[str, Any]


class Tape:
    """A run's ``ASK`` and ``REPLY`` inputs, by tick. A world that is ``playing`` one calls no model."""

    def __init__(self, inputs: Iterable[Input] = (), playing: bool = True) -> None:
        self.inputs: dict[int, list[Input]] = {}
        self.playing = playing
        for entry in inputs:
            self.add(entry)

    def add(self, entry: Input) -> None:
        if entry.name in (ASK, REPLY):
            self.inputs.setdefault(entry.tick, []).append(entry)


class Members(tuple[Any, ...]):
    """A crowd's names. Its inputs share one of these, and so does a file."""

    __slots__ = ()


class _Method:
    """A marked method, and how its arguments are written as keywords."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.signature = function, inspect.signature(function)
        self.of_world = function.__qualname__.startswith(("World.", "Directing.", "Staging."))
        kinds = {each.kind: key for key, each in self.signature.parameters.items()}
        #: Where an argument has to go by position, its name is free for ``**keywords``, so those stay nested.
        self._nested = inspect.Parameter.POSITIONAL_ONLY in kinds or inspect.Parameter.VAR_POSITIONAL in kinds
        self._rest = None if self._nested else kinds.get(inspect.Parameter.VAR_KEYWORD)

    def keywords(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        given = self.signature.bind(None, *args, **keywords).arguments
        rest: dict[str, Any] = given.pop(self._rest, {}) if self._rest else {}
        del given["self"]
        return given | rest

    def call(self, target: Any, keywords: dict[str, Any]) -> Any:
        args, keywords = self._arguments(keywords)
        return getattr(target, self.function.__name__)(*args, **keywords)

    def check(self, name: str, keywords: dict[str, Any]) -> None:
        """Refuse keywords with which it could not be called."""
        args, keywords = self._arguments(keywords)
        try:
            self.signature.bind(None, *args, **keywords)
        except TypeError as error:
            raise WittingError(f"its input {name} has the wrong keywords: {error}") from None

    def _arguments(self, keywords: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        if not self._nested:
            return (), keywords
        bound = inspect.BoundArguments(self.signature, {"self": None, **keywords})
        return bound.args[1:], bound.kwargs


#: The marked methods, by the names of their inputs.
METHODS: dict[str, _Method] = {}
#: By class: what may stand before a method's name in an input.
_PREFIXES = {"Crowd": ["crowd."], "_Keeper": ["", "faction."]}


def journalled(function: _F) -> _F:
    """Mark a method that changes the world. A world that is not recorded pays for one test."""
    method = _Method(function)
    for prefix in _PREFIXES.get(function.__qualname__.partition(".")[0], [""]):
        assert prefix + function.__name__ not in METHODS, (
            "mark a handle's method or its twin on World, not both"
        )
        METHODS[prefix + function.__name__] = method

    @functools.wraps(function)
    def call(self: Any, /, *args: Any, **keywords: Any) -> Any:
        journal = self._engine.world._journal
        if journal is None:
            return function(self, *args, **keywords)
        with journal.gate:
            return journal.call(method, self, args, keywords)

    return cast(_F, call)


def set_gate(world: "World", gate: AbstractContextManager[Any] | None) -> None:
    """Have each input and step of a world made inside ``gate``, such as a re-entrant lock."""
    journal = world._journal or Journal(world)
    journal.gate = _NO_GATE if gate is None else gate
    journal.settle()


def check_input(name: str, keywords: dict[str, Any]) -> None:
    """Refuse an input from a file that could not have been noted."""
    if name not in _UNMARKED and name not in METHODS:
        raise WittingError(f"{brief(name)} is not an input")
    needed = _UNMARKED.get(name) or ({} if METHODS[name].of_world else {"name": object})
    for key, kind in needed.items():
        if key not in keywords or not isinstance(keywords[key], kind):
            raise WittingError(f"its input {name} has no {key}")
    if name in METHODS:
        METHODS[name].check(name, {key: each for key, each in keywords.items() if key not in needed})


def frozen(value: Any, depth: int = 0) -> Any:
    """A copy that the caller's later changes leave alone. Settings and functions are kept as they are."""
    if value is None or type(value) in (str, float, int, bool, Members) or depth > DEEPEST:
        return value
    if isinstance(value, Mapping):
        return {key: frozen(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple):
        items = [frozen(each, depth + 1) for each in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, Intent):
        value = copy.copy(value)
        value.to = frozen(value.to, depth + 1)
        return value
    if isinstance(value, set):
        return frozenset(value)
    if hasattr(value, "__array__"):
        return value.item() if isinstance(value, np.generic) else np.array(value)
    # Such as a game engine's vector.
    if hasattr(value, "__len__") and hasattr(value, "__getitem__") and not isinstance(value, str | type):
        return tuple(frozen(each, depth + 1) for each in value)
    return value


class Player:
    """Makes inputs again, on one world."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self._crowds: dict[int, Crowd] = {}

    def apply(self, entry: Input) -> None:
        world, name, keywords = self._world, entry.name, dict(entry.keywords)
        if name == STATE:
            state = world[keywords["name"]].state
            state.clear()
            state.update(copy.deepcopy(keywords["state"]))
            return
        method = METHODS[name]
        method.call(world if method.of_world else self._handle(name, keywords.pop("name")), keywords)

    def _handle(self, method: str, name: Any) -> Any:
        if method.startswith("crowd."):
            if id(name) not in self._crowds:
                self._crowds[id(name)] = self._world.crowd(name)
            return self._crowds[id(name)]
        return self._world.faction(name) if method.startswith("faction.") else self._world[name]


class Journal:
    """Passes one world's inputs and steps to its recordings. A world has one only while it needs one."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self.recordings: list[Recording] = []
        self.gate: AbstractContextManager[Any] = _NO_GATE
        #: Whether a marked method is running, so that those which it calls are not noted too.
        self._busy = False
        self._steps_open = 0
        #: Whether minds have run since the states were looked at, and so have made any change that is there.
        self._minds_ran = False
        #: Each ``state`` that the host has been handed, with a sketch of it as it was last seen.
        self._states: dict[Any, tuple[dict[Any, Any], Any]] = {}

    def settle(self) -> None:
        """Be the world's journal, or leave it if there is nothing to do."""
        self._world._journal = self if self.recordings or self.gate is not _NO_GATE else None

    def call(self, method: _Method, target: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Make a call, and note it if it is an input and is not refused."""
        if self._busy or self._world._engine.stepping or not self.recordings:
            return method.function(target, *args, **keywords)
        given = method.keywords(args, keywords)
        given = {key: list(each) if isinstance(each, Iterator) else each for key, each in given.items()}
        name, kept = method.function.__name__, frozen(given)
        if not method.of_world:
            prefix, handle = target._as_input
            name, kept = prefix + name, {"name": handle, **kept}
        self.look_at_states()
        self._busy = True
        try:
            result = method.call(target, given)
        finally:
            self._busy = False
        self.note(name, kept)
        return result

    def note(self, name: str, keywords: dict[str, Any]) -> None:
        entry = Input(self._world.ticks, name, keywords)
        for recording in self.recordings:
            recording._note(entry, by_callback=bool(self._steps_open) and name != STEP)

    def watch(self, name: Any, state: dict[Any, Any]) -> None:
        """The host may write to this ``state`` whenever it likes, so it is looked at before each input."""
        if self._minds_ran:
            self.look_at_states()
        if name not in self._states or self._states[name][0] is not state:
            self._states[name] = state, pack(state, exact=False)

    def look_at_states(self) -> None:
        world, noting, self._minds_ran = self._world, not self._minds_ran, False
        for name, (state, seen) in list(self._states.items()):
            if name not in world or not callable(world[name].mind) or world[name]._state() is not state:
                del self._states[name]
            elif (now := pack(state, exact=False)) != seen:
                self._states[name] = state, now
                if noting:
                    self.note(STATE, {"name": name, "state": copy.deepcopy(state)})

    def step(self, dt: float) -> "Intents":
        with self.gate:
            return self._step(dt)

    def _step(self, dt: float) -> "Intents":
        engine = self._world._engine
        engine.check_between_steps("step")
        self.look_at_states()
        if dt != engine.dt:
            self.note(STEP, {"dt": dt / SECOND})
        tick = self._world.ticks + 1
        self._steps_open += 1
        self._minds_ran = True
        try:
            intents = engine.step(dt)
        except UserCodeError:
            self._stepped(tick, faulty=True)
            raise
        except BaseException:
            # The step was cut short, and what follows could never be rebuilt.
            self._steps_open -= 1
            for recording in list(self.recordings):
                recording.stop()
            raise
        self._stepped(tick, faulty=False)
        return intents

    def _stepped(self, tick: int, faulty: bool) -> None:
        self.look_at_states()
        self._steps_open -= 1
        for recording in list(self.recordings):
            recording._stepped(tick, faulty, settled=not self._steps_open)
