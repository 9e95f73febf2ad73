"""What the truth may hold: things, bodies, fields, objects and lifts."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from witting.core.compile import Array
from witting.core.encounters import TONES
from witting.core.guide import AFFORDANCES, CUES
from witting.core.percepts import DOOR, PLACE, THING
from witting.core.predicates import ABSENT, AMBIENT, BOUNDS, LOCKED, SYMBOL, signed
from witting.truth.fields import MOST_EMISSION
from witting.truth.things import MOST_SALIENCE, Things
from witting.truth.truth import Truth
from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import ENTITY, FINITE, TEXT
from witting.world.vetting.rules import require

if TYPE_CHECKING:
    from witting.world.engine import Engine
    from witting.world.nature import Nature

_KIND = h.Holding("a kind of entity", lambda _, kinds: np.isin(kinds, (0, THING, DOOR, PLACE)))
FIELDS = {
    "things": {
        "look": h.point(h.SPOT.or_none)
        | {
            "has": h.BITS,
            "holder": ENTITY.or_none,
            "guise": h.TAGS,
            "salience": h.whole(0, MOST_SALIENCE),
            "shows": _KIND,
        },
        "traits": {
            "facing": FINITE,
            "speed eye_height": h.AMOUNT,
            "turn_rate": h.number(0),
            "tags appears": h.TAGS,
            "faction squad": TEXT,
            "salience": h.whole(-1, MOST_SALIENCE),
            "kind": _KIND,
        },
        "version": h.BITS,
        "value": FINITE,
        "form": h.whole(ABSENT, SYMBOL),
        "used": h.whole(0, 2**64 - 1),
    },
    "bodies": {"names": [str], "level rest": h.SHARE, "drift": FINITE, "half_life": h.AMOUNT},
    "fields": {
        "channels": [(str, str, dict)],
        "emission": h.number(0, MOST_EMISSION),
        "carriers": {"diffusion": {"values": FINITE}},
    },
    "heat": h.RESTORED,
    "places": ENTITY,
    "sounds": h.point() | {"loudness": h.AMOUNT, "kind": h.WORD, "source": ENTITY.or_none},
    "totals": {h.OTHERS: int | float},
}

_WORDS = {"text gesture": TEXT, "tone": h.one_of(TONES), "loudness": h.AMOUNT}
_LOOK = (str, str, (h.AMOUNT,) * len(CUES), (bool,) * len(AFFORDANCES), [str], [str], [str], FINITE)
NATURE = {
    "objects": {"sort": h.row_of("nature.objects.descriptions", extra=1), "descriptions": [dict]},
    "lives": h.ROSTER | {"walked": FINITE},
    "encounters": {
        "impact": {
            "subject": ENTITY.or_none,
            "looks": TEXT,
            "change familiarity rate": FINITE,
            "poison": FINITE.or_none,
        },
        "address": _WORDS | {"time": h.PAST, "speaker": ENTITY.or_none, "spot": h.SPOT},
        "looks": [_LOOK],
    },
    "voices": {"waiting": _WORDS | h.point() | {"speaker": ENTITY}},
    "placed": [ENTITY],
}

_DUTY = {"bound": h.NAME | None, "left_at due": h.TIME, "calls": [(h.NAME, ENTITY)], "riders": [ENTITY]}
_RESPONSES = h.symbol("responses", lambda value: value is None or isinstance(value, dict))
HABITAT = {"responses": {"table": _RESPONSES, "ready": h.TIME}, "lifts": [(str, _DUTY)]}


def check(engine: "Engine", scope: h.Scope) -> None:
    truth = engine.truth
    _check_attributes(truth.things, scope)
    _check_whereabouts(truth.things)
    _check_layout(truth)
    names = truth.bodies.names
    columns = (truth.bodies.has, truth.bodies.level, truth.bodies.drift, truth.bodies.rest)
    widths = {column.shape[1] for column in (*columns, truth.bodies.half_life)}
    require(widths == {len(names)} == {len(set(names))}, "its bodies do not have a column for each level")
    if engine.nature:
        _check_nature(engine.nature, truth)
    responses = engine.habitat.responses
    for table in np.unique(responses.table).tolist():
        responses.of(table)
    for duty in engine.habitat.lifts.duties.values():
        rooms = {duty.bound, *(room for room, _ in duty.calls)} - {None}
        require(rooms <= set(engine.common.space.names), "a lift is bound for no room of its map")


def require_present(things: Things, ids: Array, what: str) -> None:
    """Whatever senses, thinks or acts has to be a thing in the world."""
    require(things.traits["kind"][ids] == THING, f"something that is not in the world has {what}")


def require_levels(truth: Truth, ids: Array, levels: Collection[str], what: str) -> None:
    """Some parts bring levels of the body with them, and read those without asking."""
    columns = [index for index, name in enumerate(truth.bodies.names) if name in levels]
    held = truth.bodies.has[np.ix_(ids, np.array(columns, int))].sum(axis=1)
    require(held == len(levels), f"the body of something that has {what} lacks a level")


def _check_attributes(things: Things, scope: h.Scope) -> None:
    width, value, form = things.value.shape[1], things.value, things.form
    fitting = value.shape == form.shape and things.used.bit_length() <= width <= scope.length("predicates")
    require(fitting, "its things do not have a column for each attribute in use")
    ids, predicates = np.nonzero(form)
    has = np.zeros(len(form), np.int64)
    np.add.at(has, ids, 1 << predicates)
    listed = (things.look["has"] == has) & (has & ~signed(things.used) == 0)
    require(listed, "a thing's attributes are not those that it is listed as having")
    sound = h.is_claim(scope, predicates, form[ids, predicates], value[ids, predicates])
    require(sound, "a thing has an attribute with a value that its predicate cannot have")
    for predicate, (least, most) in BOUNDS.items():
        values = value[:, predicate : predicate + 1]
        require((least <= values) & (values <= most), "a thing has an attribute that is out of its range")


def _check_whereabouts(things: Things) -> None:
    look, kinds, holders = things.look, things.traits["kind"], things.look["holder"]
    require((kinds == 0) | (look["spot"] >= 0), "a thing that is in the world has no position")
    hidden = (look["shows"] == 0) & (holders >= 0)
    require(hidden | (look["shows"] == kinds), "a thing shows as what it is not")
    require_present(things, things.held, "a holder")
    require(kinds[holders[things.held]], "a thing is inside something that is not in the world")
    require_present(things, things.traits["character"], "a character's traits")
    # Each round doubles how far outwards every thing has looked.
    outer = np.append(holders, -1)
    for _ in range(len(things.held).bit_length()):
        outer = outer[outer]
    require(outer < 0, "a thing is inside itself")


def _check_layout(truth: Truth) -> None:
    """Each place and door of the space is one entity, at its own spot."""
    things, space, names = truth.things, truth.common.space, truth.common.names
    places = dict(enumerate(map(names.find, () if space.dims else space.names)))
    require(truth.places.tolist() == list(places.values()), "its places are not those of its map")
    require(space.dims or places or not things.traits["kind"].any(), "it has things, but no place for them")
    for kind, ids, last_attribute in ((PLACE, places, AMBIENT), (DOOR, truth.doors.ids, LOCKED)):
        found = np.flatnonzero(things.traits["kind"] == kind)
        spots = dict(zip(things.look["spot"][found].tolist(), found.tolist(), strict=True))
        require(spots == ids and len(found) == len(ids), "its places or doors are not where its map has them")
        require(not ids or things.used >> last_attribute & 1, "its places or doors lack their attributes")


def _check_nature(nature: "Nature", truth: Truth) -> None:
    from witting.truth.vitals import BODY

    objects, impacts, lives = nature.objects, nature.encounters.impact, nature.lives.roster
    require(objects.sort < len(objects.descriptions), "two of its objects' descriptions are the same")
    stocks = objects.sorts["stock"][objects.sort]
    require((stocks == 0) | (stocks < truth.things.value.shape[1]), "an object lacks its portions")
    looks = np.unique(impacts["looks"][impacts["subject"] >= 0]).tolist()
    require(all(map(nature.encounters.guide.page, looks)), "something was felt from an object with no look")
    lives.check()
    require_present(truth.things, lives.members, "vitals")
    require_levels(truth, lives.members, BODY, "vitals")
    require(lives.member | ~lives.dead, "something has died that had no vitals")
