"""Whether a saga's conditions hold. What has left the world meets none."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from witting.memory.lens import fits
from witting.world.handles import Entity
from witting.world.saga.settings import Condition, Guarded

if TYPE_CHECKING:
    from witting.world.saga.director import Director


def applies(director: "Director", guarded: Guarded) -> bool:
    when, unless = guarded.when, guarded.unless
    return (not when or all(_tests(director, when))) and not (unless and all(_tests(director, unless)))


def _tests(director: "Director", condition: Condition) -> Iterator[bool]:
    lives = director.progress.lives
    before = lives[-2].marks if len(lives) > 1 and director.saga.inherit else {}
    yield condition.life is None or fits(len(lives), condition.life)
    for marks, wanted in ((lives[-1].marks, condition.marked), (before, condition.before)):
        yield all(fits(marks.get(key), each) for key, each in wanted.items())
    for name, attributes in condition.has.items():
        thing = director.find(name)
        yield bool(thing and all(fits(thing.get(key), each) for key, each in attributes.items()))
    for name, states in condition.mood.items():
        yield bool((character := director.find(name)) and character.mood in states)
    for name, beliefs in condition.holds.items():
        yield bool((character := director.find(name)) and all(map(character.believes, beliefs)))
    if hero := director.hero:
        yield from _of_hero(hero, director, condition)


def _of_hero(hero: Entity, director: "Director", condition: Condition) -> Iterator[bool]:
    for predicate, wanted in condition.known.items():
        fact = hero.knows(director.saga.site, predicate)
        yield fits(fact and fact.value, wanted)
    yield not condition.feels or hero.emotion in condition.feels
    yield all(map(hero.believes, condition.believes))
    yield not condition.remembers or any(hero.episodes(1, motif=motif) for motif in condition.remembers)
    for belief, stances in condition.stance.items():
        yield any(each.identifier == belief and each.stance in stances for each in hero.receptions)
