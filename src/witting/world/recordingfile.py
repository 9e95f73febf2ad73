"""A recording's snapshots and inputs as a state, which ``saves`` writes and reads."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core.columns import State
from witting.core.compile import Array
from witting.core.data import DEEPEST, pack, unpack
from witting.core.errors import SaveError, brief
from witting.core.intents import Intent
from witting.core.settings import Settings
from witting.world import snapshot
from witting.world.journal import STATE, Input, Members, check_input
from witting.world.plugins import OwnAct, Plugins, marked, name_of
from witting.world.script import as_data

if TYPE_CHECKING:
    from witting.world.world import World


def to_state(worlds: list["World"], entries: Iterable[tuple[int, Input]]) -> State:
    """A layout that several snapshots share is written once, under the number of the first."""
    snapshots, spaces, latest = {}, {}, ""
    for number, world in enumerate(worlds):
        state = snapshot.whole_state(world._engine, saving=True)
        if not number or world.space is not worlds[number - 1].space:
            spaces[latest := str(number)] = state["space"]
        snapshots[str(number)] = state | {"space": latest}
    writer = _Writer()
    inputs = [[moment, entry.name, writer.keywords(entry)] for moment, entry in entries]
    return {
        "snapshots": snapshots,
        "spaces": spaces,
        "inputs": inputs,
        "crowds": [list(names) for _, names in writer.crowds.values()],
        "numbers": {dtype: np.concatenate(arrays) for dtype, arrays in writer.arrays.items()},
    }


class _Writer:
    """Turns values into JSON, in which a mapping's one key tags a type. Arrays of a type are pooled."""

    def __init__(self) -> None:
        self.arrays: dict[str, list[Array]] = {}
        self.crowds: dict[int, tuple[int, Members]] = {}
        self._filled: dict[str, int] = {}
        self._functions: dict[str, Callable[..., Any]] = {}

    def keywords(self, entry: Input) -> Any:
        keywords = entry.keywords
        try:
            if entry.name == STATE:
                return {"packed": pack(keywords)}
            if entry.name == "use":
                # Other functions are only looked up by name, and a loaded world has all the plugins.
                functions = Plugins(keywords.get("plugins", ())).functions.values()
                keywords = {"plugins": tuple(filter(_is_act, functions))}
            return self._value(keywords, 0)
        except SaveError as error:
            raise SaveError(f"cannot save the input {entry.name} at tick {entry.tick:,}: {error}") from None

    def _value(self, value: Any, depth: int) -> Any:
        if depth > DEEPEST:
            raise SaveError(f"it is nested more than {DEEPEST} deep")
        if isinstance(value, Members):
            return {"crowd": self.crowds.setdefault(id(value), (len(self.crowds), value))[0]}
        if isinstance(value, np.ndarray):
            return self._array(value) if value.dtype.kind in "biuf" else self._value(value.tolist(), depth)
        if isinstance(value, Settings):
            return self._value(as_data(value, Plugins()), depth)
        if isinstance(value, Intent):
            return {"intent": self._value({key: getattr(value, key) for key in Intent.__slots__}, depth)}
        if isinstance(value, dict):
            return {"dict": [[pack(key), self._value(each, depth + 1)] for key, each in value.items()]}
        if isinstance(value, list | tuple | frozenset):
            listed = sorted(value, key=repr) if isinstance(value, frozenset) else value
            items = [self._value(each, depth + 1) for each in listed]
            return {"tuple": items} if isinstance(value, tuple) else items
        return {"function": self._name(value)} if callable(value) else pack(value)

    def _array(self, array: Array) -> Any:
        dtype = array.dtype.name
        start = self._filled.get(dtype, 0)
        self._filled[dtype] = start + array.size
        self.arrays.setdefault(dtype, []).append(array.reshape(-1))
        return {"array": [dtype, start, list(array.shape)]}

    def _name(self, function: Callable[..., Any]) -> str:
        name = name_of(function)
        if not name.isidentifier():
            raise SaveError(f"{name} has no name to be found by; write it with def")
        if self._functions.setdefault(name, function) != function:
            raise SaveError(f"another function in this recording is also called {name}")
        return name


def _is_act(function: Any) -> bool:
    return isinstance(marked(function), OwnAct)


def worlds(state: State, kind: "type[World]", threads: int, plugins: Plugins) -> Iterator["World"]:
    """The snapshots, oldest first."""
    if not state["snapshots"]:
        raise SaveError("it has no snapshot")
    spaces = {key: snapshot.space_of(space) for key, space in state["spaces"].items()}
    tick = -1
    for number in range(len(state["snapshots"])):
        saved, world, usable = state["snapshots"][str(number)], object.__new__(kind), Plugins()
        # Acts are numbered as they are taken in, so one that came later must not be there yet.
        usable.functions = {
            name: each
            for name, each in plugins.functions.items()
            if not _is_act(each) or name_of(each) in saved["agenda"]["kinds"]
        }
        world._engine = snapshot.revive(saved, world, spaces[saved["space"]], threads, usable)
        if world.ticks <= tick:
            raise SaveError("its snapshots are out of order")
        tick = world.ticks
        yield world


def entries(state: State, plugins: Plugins) -> Iterator[tuple[int, Input]]:
    """The inputs, each with its moment."""
    crowds, latest = [Members(names) for names in state["crowds"]], 0

    def read(value: Any) -> Any:
        if isinstance(value, list):
            return [read(each) for each in value]
        if not isinstance(value, dict):
            return value
        ((tag, held),) = value.items()
        match tag:
            case "dict":
                return {unpack(key): read(each) for key, each in held}
            case "tuple":
                return tuple(read(held))
            case "crowd":
                return crowds[held]
            case "packed":
                return unpack(held)
            case "array":
                dtype, start, shape = held
                return state["numbers"][dtype][start : start + math.prod(shape)].reshape(shape)
            case "intent":
                intent = Intent("wait")
                for key, each in read(held).items():
                    setattr(intent, key, each)
                return intent
            case "function":
                if held not in plugins.functions:
                    raise snapshot.missing("the function", held)
                return plugins.functions[held]
        raise SaveError(f"it holds a value of the unknown type {brief(tag)}")

    for moment, name, keywords in state["inputs"]:
        if type(moment) is not int or not latest <= moment <= 2 * state["last"] + 1:
            raise SaveError(f"its input {brief(name)} is out of order")
        latest, entry = moment, Input(moment // 2, name, dict(read(keywords)))
        check_input(name, entry.keywords)
        yield moment, entry
