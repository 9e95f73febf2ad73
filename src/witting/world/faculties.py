"""Reading the senses and the mind that a character is given, as objects, names or functions."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.core.senses import SENSES, Nearby, Sense, Smell
from witting.minds.catalog import MINDS
from witting.minds.system import Mind
from witting.minds.thinker.settings import Thinker
from witting.space.points import pace_of
from witting.truth.fields import check_channel
from witting.world.plugins import OWN, THINKER, OwnSense, marked, name_of

if TYPE_CHECKING:
    from witting.world.engine import Engine


def read_words(given: Any, what: str) -> tuple[str, ...]:
    """One word or a list. A list whose brackets were left off is refused, for it would pass as one word."""
    if isinstance(given, str) and "," in given:
        listed = [each.strip() for each in given.split(",")]
        raise WittingError(f"{what} must be one word, or a list in brackets, as in {brief(listed)}")
    return checks.words(given, what)


def read_senses(engine: "Engine", given: Any, functions: dict[str, Callable[..., Any]]) -> dict[str, Sense]:
    """The settings of each sense, by name. Users' functions are put in ``functions``."""
    senses: dict[str, Sense] = {}
    for key, settings in _listed_senses(given):
        if isinstance(key, Sense):
            name, sense = key.keyword, key
        elif isinstance(key, str) and key in SENSES:
            name, sense = key, SENSES[key].of(settings)
        else:
            function = _own_sense(engine, key)
            name, mark = name_of(function), marked(function)
            functions[name] = function
            sense = mark if isinstance(mark, OwnSense) and not settings else OwnSense.of(settings)
        if name in senses:
            raise WittingError(f"a character has each sense once, but {name} is given twice")
        _check_sense(engine, sense)
        senses[name] = sense.on_scale(pace_of(engine.common.space))
    engine.perception.check_room(senses)
    return senses


def _listed_senses(given: Any) -> list[tuple[Any, Any]]:
    """Each sense with its settings. In place of those, true is the defaults, and false leaves it out."""
    if isinstance(given, str):
        given = read_words(given, "senses")
    elif isinstance(given, Sense) or callable(given):
        given = [given]
    if not isinstance(given, list | tuple | dict | None):
        raise WittingError(f"senses must be a list, as in [Sight(), Hearing()], not {brief(given)}")
    pairs = given.items() if isinstance(given, dict) else [_one_pair(each, "a sense") for each in given or ()]
    return [(key, None if settings is True else settings) for key, settings in pairs if settings is not False]


def _own_sense(engine: "Engine", given: Any) -> Callable[..., Any]:
    function = _function(engine, "sense", given, SENSES)
    name = name_of(function)
    holder = getattr(engine.perception.senses.get(name), "function", None)
    if name in engine.on and holder != function:
        raise WittingError(
            f"this world already has a sense or system called {name!r}, "
            f"{'of yours' if holder else 'which is built in'}; rename your function, "
            "since files, sensed_by and world.disable know a sense by its name"
        )
    return function


def _check_sense(engine: "Engine", sense: Sense) -> None:
    """Refuse one that names what this world lacks, or that cannot work in its space."""
    engine.common.predicates.mask(getattr(sense, "reads", None) or ())
    for channel in (sense.channels or ()) if isinstance(sense, Smell) else ():
        check_channel(engine.truth.fields, channel)
    if isinstance(sense, Nearby) and engine.common.space.dims:
        raise WittingError(
            "Nearby senses along the links between places; on a grid or in a level, use Sight and Hearing"
        )


def _one_pair(given: Any, what: str) -> tuple[Any, Any]:
    """Split ``{name: settings}``; anything else has no settings."""
    if not isinstance(given, dict):
        return given, None
    if len(given) != 1:
        raise WittingError(
            f"{what} is written as one name with its settings, not {brief(given)}; "
            "put the settings inside the name, as in {name: {setting: value}}"
        )
    return next(iter(given.items()))


def _function(engine: "Engine", what: str, given: Any, built_in: Any) -> Callable[..., Any]:
    if isinstance(given, type) and issubclass(given, Sense | Mind | Thinker):
        raise WittingError(f"{given.__name__} is a class; write {given.__name__}()")
    function: Callable[..., Any] = given if callable(given) else engine.plugins.find(what, given, built_in)
    return function


def read_mind(engine: "Engine", given: Any) -> Any:
    """A built-in mind's settings, a user's function, or ``None``."""
    mind, settings = _one_pair(given, "a mind")
    if isinstance(mind, list | tuple) and any(isinstance(each, Thinker) for each in mind):
        raise WittingError("a Thinker advises a mind; give it as thinker=, beside one mind=")
    if isinstance(mind, str) and mind in MINDS:
        _check_unshared(engine, given)
        mind = MINDS[mind].of(settings)
    elif settings:
        raise WittingError(
            f"only built-in minds take settings, and {brief(mind)} is not one of {', '.join(MINDS)}"
        )
    if isinstance(mind, Mind):
        check_home(type(mind), engine.common.space.dims)
        return mind
    return None if mind is None else _function(engine, "mind", mind, MINDS)


def named_thinker(engine: "Engine", given: Any) -> Any:
    """A ``Thinker``, if this is its name, alone or with settings; or else the value as it is."""
    if isinstance(given, str) and given == THINKER:
        _check_unshared(engine, given)
        return Thinker()
    return Thinker.of(given[THINKER]) if isinstance(given, dict) and [*given] == [THINKER] else given


def _check_unshared(engine: "Engine", given: Any) -> None:
    """Refuse a built-in mind's name alone, if a function of the user's has it too."""
    if isinstance(given, str) and given in engine.plugins.functions:
        raise WittingError(
            f"{given} is both a built-in mind and a function of yours; "
            f"write {OWN}{given} for yours, or {{{given}: {{}}}} for the other"
        )


def check_home(mind: type[Mind], dims: int) -> None:
    """Refuse a kind of mind that cannot live in a space of so many dimensions."""
    kind = mind.__name__
    if mind.needs_places and dims:
        raise WittingError(f"{kind} lives among places, and this world is a grid or a level")
    if mind.needs_grid and dims != 2:
        raise WittingError(f"{kind} steps from cell to cell, so it lives only on a grid")
    if mind.needs_floor and not dims:
        raise WittingError(f"{kind} needs a grid or a level, and this world is made of places")
