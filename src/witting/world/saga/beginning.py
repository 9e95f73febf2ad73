"""Checking a saga against its world, and beginning it."""

from typing import TYPE_CHECKING, Any

from witting.core.errors import SettingError, WittingError, brief, unknown
from witting.core.nested import check_references, groups_in
from witting.core.spelling import check_call
from witting.world import inner
from witting.world.saga.director import Director
from witting.world.saga.settings import HERO, Condition, Saga, Step

if TYPE_CHECKING:
    from witting.world.engine import Engine


def begin(engine: "Engine", given: Any) -> None:
    if engine.saga:
        raise WittingError("this world already has a saga")
    saga = Saga.of(given)
    _rehearse(engine.world.fork()._engine, saga)
    engine.saga = Director(engine, saga)
    engine.saga.be_born()
    engine.saga.run()


def _rehearse(engine: "Engine", saga: Saga) -> None:
    """Try a saga's names and actions on a copy of the world, so that none fails in mid-play."""
    world, culture, director = engine.world, inner.culture_of(engine), Director(engine, saga)
    inner.check_names(engine, saga, culture)
    for life in range(1, saga.lives + 1):
        if saga.name_of(life) in world or HERO in world:
            raise SettingError(f"the world already has {brief(saga.name_of(life))}, or {HERO!r}", ("names",))
    try:
        director.be_born()
    except WittingError as error:
        raise SettingError(str(error), ("hero",)) from None
    for drive in saga.drives:
        if director.hero and drive not in director.hero.body:
            raise SettingError(f"the drive {drive!r} must be a level of the hero's body", ("drives", drive))
    groups, predicates = list(groups_in(saga)), engine.common.predicates.names
    actions = [
        ((*path, "do", index), each)
        for path, step in groups
        if isinstance(step, Step)
        for index, each in enumerate(step.do)
    ]
    # Where things come and go, what an action names depends on the way that was taken to it.
    settled = not any(name in ("add", "remove") for _, action in actions for name in action)
    if settled:
        check_references(saga, {"name": [HERO, *map(str, engine.common.names.of)]})
    for path, group in groups:
        for attributes in group.has.values() if isinstance(group, Condition) else ():
            for key in sorted(attributes.keys() - predicates):
                raise SettingError(str(unknown("predicate", key, predicates)), (*path, "has"))
        if isinstance(group, Step) and group.look is not None and not culture.voices:
            raise SettingError("look needs a culture with voices", (*path, "look"))
    for path, action in actions:
        try:
            _try(director, action, settled)
        except WittingError as error:
            raise SettingError(str(error), path) from None


def _try(director: Director, action: dict[str, dict[str, Any]], settled: bool) -> None:
    world = director.engine.world
    for name, keywords in action.items():
        if name not in world.ACTIONS:
            raise unknown("action", name, world.ACTIONS)
        check_call(getattr(world, name), name, (), keywords)
    if settled:
        director.act(action)
