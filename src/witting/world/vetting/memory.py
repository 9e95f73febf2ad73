"""What memory may hold: facts, the stories behind them, speech, episodes and beliefs."""

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array
from witting.core.names import FACTION
from witting.core.percepts import DETAILED, SETTLED
from witting.core.predicates import ABSENT, LOCATION, NUMBER, SYMBOL
from witting.memory.facts import Facts
from witting.memory.speech import OWN_FACTION
from witting.memory.stories import MOST_HOPS, MOST_WITNESSES, PROVENANCES
from witting.world.vetting import holdings as h
from witting.world.vetting.holdings import COUNT, ENTITY, PAST
from witting.world.vetting.rules import is_distinct, owners_of, require

#: An entity's id plus one, so that zero is none.
ENTITY_PLUS_ONE = h.row_of("names", extra=1)
#: Whom a speech is to: an id, or one of the three numbers that stand in for one.
LISTENER = h.Holding("a listener", lambda scope, ids: (ids >= OWN_FACTION) & (ids < scope.length("names")))
_STORY = h.row_of("facts.stories")
#: The first-hand story has zeros for ids, even in a world that has no names yet.
_ENTITY_OR_BLANK = h.Holding(ENTITY.what, lambda scope, ids: ENTITY.test(scope, ids) | (ids == 0))
_CLAIM = h.point(h.SPOT.or_none) | {
    "observed gone": PAST,
    "holder": _ENTITY_OR_BLANK.or_none,
    "guise": h.TAGS,
    "form": h.whole(ABSENT, SYMBOL),
}
SPEECH = {
    **_CLAIM,
    **h.point(field="at", prefix="at_"),
    "keeper subject speaker": ENTITY,
    "faction": ENTITY.or_none,
    "to": LISTENER,
    "story": _STORY,
    "predicate": h.PREDICATE,
    "loudness": h.AMOUNT,
    "luck": h.Holding("from 0 to under 1", lambda _, luck: (luck >= 0) & (luck < 1), whole=False),
    ("predicate", "form", "value"): h.CLAIM,
}
FACTS = {
    "slots": {
        "count": COUNT,
        "subject": ENTITY,
        "flags": h.BITS,
        "check": {"version due": h.BITS},
        "spot": h.SPOT.or_none,
        "guise": h.TAGS,
        "observed gone": PAST,
        "holder": ENTITY_PLUS_ONE,
        "story": _STORY,
    },
    "details": {
        "count slot": COUNT,
        "predicate": h.PREDICATE,
        "form": h.whole(NUMBER, SYMBOL),
        ("predicate", "form", "value"): h.CLAIM,
        "observed": PAST,
        "story": _STORY,
    },
    "owners": {
        "keeper": {
            "refresh writes evictions capacity": COUNT,
            "profile": h.row_of("facts.profiles"),
            "faction": ENTITY.or_none,
        },
        "own": ENTITY.or_none,
        "episodes": COUNT,
    },
    "misses": {"time": PAST, "who": ENTITY, "slot": COUNT},
    "stories": {
        **_CLAIM,
        **h.point(field="at", prefix="at_"),
        ("form", "value"): h.VALUE,
        "strength weight": h.Holding("above 0, up to 1", lambda _, it: (it > 0) & (it <= 1), whole=False),
        "doubt radius": h.AMOUNT,
        "learned": PAST,
        "parent rival": _STORY,
        "origin": ENTITY.or_none,
        "teller listener": _ENTITY_OR_BLANK,
        "hops": h.whole(0, MOST_HOPS),
        "provenance": h.one_of(PROVENANCES),
        "count": h.whole(1, MOST_WITNESSES),
    },
    "air": SPEECH,
    "written": h.whole(0, 2**64 - 1),
    "profiles": [dict],
}
EPISODES = {
    "blocks": {
        "count": COUNT,
        "row": h.point(h.SPOT.or_none)
        | {
            "value salience weight": h.FINITE,
            "time": PAST,
            "number stamp times": COUNT,
            "event source": h.TEXT,
            "motif": h.TAGS,
            "subject": ENTITY.or_none,
        },
    },
    "keepers": {"writes": COUNT},
    "rich": [(ENTITY, dict)],
}
BELIEFS = {"coined": [(str, dict)], "wordings": [(str, str, dict)], "inherited": [(ENTITY, [str])]}


def check_facts(facts: Facts, scope: h.Scope) -> None:
    _check_owners(facts, scope)
    _check_slots(facts, scope)
    _check_details(facts)
    stories = facts.stories.rows
    _check_stories(stories)
    if "story" in facts.slots.columns:
        _require_placed(stories, facts.slots.columns["story"])
    check_speech(facts.speech(), stories)


def _check_owners(facts: Facts, scope: h.Scope) -> None:
    own, keepers = facts.owners.own, facts.owners.keeper
    counts = facts.slots.heads["count"][: len(own)]
    factions = np.append(keepers["faction"], facts.speech()["faction"])
    require((own < 0) | (own == np.arange(len(own))), "a character has another's memory")
    require(counts <= keepers["capacity"], "a memory holds more than its capacity")
    joined = np.unique(factions[factions >= 0]).tolist()
    named = all(str(scope.state["names"][faction]).startswith(FACTION) for faction in joined)
    require(named, "a character belongs to something that is no faction")


def _check_slots(facts: Facts, scope: h.Scope) -> None:
    slots = facts.slots.columns
    require(is_distinct(owners_of(facts.slots), slots["subject"]), "a memory holds a subject twice")
    unplaced = (slots["flags"] & SETTLED != 0) & (slots["observed"] == NEVER)
    on_map = h.is_on_map(scope.space, *slots["coords"].T)
    require(np.where(slots["spot"] < 0, unplaced, on_map), "a remembered location is not on the map")


def _check_details(facts: Facts) -> None:
    details, heads = facts.details.columns, facts.slots.heads.take(owners_of(facts.details))
    require(details["slot"] < heads["count"], "a fact has no subject")
    rows = heads["start"] + details["slot"]
    require(is_distinct(rows, details["predicate"]), "a memory holds a fact twice")
    flagged = facts.slots.columns["flags"][rows] & DETAILED != 0
    require(flagged & (details["predicate"] != LOCATION), "a fact is not filed under its subject")


def _check_stories(stories: Array) -> None:
    rows, counts = np.arange(len(stories)), stories["count"]
    require(len(stories) and counts[0] == 1 and stories["hops"][0] == 0, "it lacks the first-hand story")
    require(rows + counts <= len(stories), "a story has more witnesses than accounts")
    earlier = np.maximum(stories["parent"], stories["rival"]) < np.maximum(rows, 1)
    require(earlier & (stories["rival"][stories["rival"]] == 0), "a story leads round in a circle")
    require((counts == 1) | (_among(stories["hops"] > 0, rows, counts) > 0), "a story has untold witnesses")


def _among(mask: Array, first: Array, count: Array) -> Array:
    """How many rows of each run are in a mask."""
    before = np.append(0, np.cumsum(mask))
    found: Array = before[first + count] - before[first]
    return found


def _require_placed(stories: Array, cited: Array) -> None:
    """Any account of a location may come to lead its story, and so become the fact."""
    cited = np.flatnonzero(np.bincount(cited))
    cited = np.concatenate([cited, stories["rival"][cited]])
    unplaced = _among(stories["spot"] < 0, cited + 1, stories["count"][cited] - 1)
    require(unplaced == 0, "an account of a location has no position")


def check_speech(speech: Array, stories: Array) -> None:
    located = speech["predicate"] == LOCATION
    whole = np.where(located, speech["spot"] >= 0, speech["form"] != ABSENT)
    require(whole, "something is being said that has no value")
    _require_placed(stories, speech["story"][located])


def check_episodes(scope: h.Scope) -> None:
    """A rich row has an ``Episode`` on the side, under its number."""
    if state := scope.state["inner"]["episodes"]:
        rows, counts = state["blocks"]["row"], state["blocks"]["count"]
        owners, rich = np.repeat(np.arange(len(counts)), counts), rows["rich"]
        require(is_distinct(owners, rows["number"]), "two of a character's episodes have one number")
        marked = set(zip(owners[rich].tolist(), rows["number"][rich].tolist(), strict=True))
        require(marked == {(who, each["number"]) for who, each in state["rich"]}, "an episode has no words")
        plain = rows[~rich]
        require(plain["event"].all() and plain["motif"].all(), "an episode has no event")
        require(rows["stamp"] <= state["keepers"]["writes"][owners], "an episode has yet to be written")
