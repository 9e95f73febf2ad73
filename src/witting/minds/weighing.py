"""How a villager weighs its options.

It lays what it believes out over the map, as ``SITE`` records. For each option that it wants, it marks the
places that would serve with their appeal, and searches outwards for the best appeal against distance.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.columns import blank, record
from witting.core.compile import Array, inline, kernel, wide
from witting.core.intents import BLOCKED, CONSUME, GO, OPEN, WAIT
from witting.core.maths import exp
from witting.core.predicates import DANGER, FOOD, WATER
from witting.core.streams import draw
from witting.memory.ledger import Ledger
from witting.memory.recall import ANY, recall
from witting.space.frontier import QUEUED, Frontier, offer, restart, settle

#: Of equal scores, the first wins.
OPTIONS = ("flee", "eat", "drink", "warm", "explore", "rest")
FLEE, EAT, DRINK, WARM, EXPLORE, REST = range(len(OPTIONS))

#: A need scores its level. These place the other options about that.
_FLEEING, _COLD_WEIGHT, _SEARCHING = 2.0, 0.55, 0.75
#: With no need pressing, it strolls when it is restless, and otherwise would rather sit by a fire.
_STROLLING, _LOUNGING, _RESTING = 3e-4, 2e-4, 1e-4
#: What it is already doing, and the subject that it is making for, count for this much more.
_COMMITMENT = 1.25
#: The appeal of what it has reached, so that it finishes its meal; and of a place that is only less hot.
_AT_HAND, _LESSER_EVIL = 1e300, 1e-9
#: To one who flees, a link into full danger seems this many times longer again.
_DREAD = 20.0
#: The least confidence that it acts on; the least warmth that it stays for; the cold that it notices.
_CREDIBLE, _COSY, _CHILLY = 0.01, 0.2, 0.1
#: The age at which a place is half as worth a look as one never seen, and the least that any is worth.
_HALF_STALE, _IDLE_CURIOSITY = 6 * 3600 * SECOND, 0.01

#: ``step`` is the next place on the way to ``goal``; ``holder`` is what the subject may be shut in.
OPTION = record(score="f8", value="f8", confidence="f8", subject="i4", goal="i4", step="i4", holder="i4")
#: ``urge`` is the score of the need in hand, which does not sink while it is being met. ``felt_at`` is where
#: it stood when it last sensed. It knows ``feared`` and ``hearth`` by feel, whatever its memory holds.
#: ``tried`` is what its last intent, of the kind ``did``, depended on.
NOTES = record(
    **dict.fromkeys(("urge", "fear", "hearth_warmth"), "f8"),
    **dict.fromkeys(("decided_at", "feared_at", "rest_until"), "i8"),
    **dict.fromkeys(("felt_at", "feared", "hearth", "tried", "rummaged"), "i4"),
    choice="u1",
    did="u1",
    next_shun="u1",
    startled="?",
)
SHUN = record(until="i8", subject="i8")
BLANKS = {
    "notes": blank(NOTES, felt_at=-1, feared=-1, hearth=-1, tried=-1, rummaged=-1, choice=REST),
    "options": np.full(len(OPTIONS), blank(OPTION, subject=-1, goal=-1, step=-1, holder=-1)),
    "shunned": np.zeros(8, SHUN),
}
#: One place, as one villager thinks of it; all zero between villagers. ``source`` indexes the fact behind
#: its ``appeal``, plus one.
SITE = record(threat="f8", familiar="f8", appeal="f8", source="i8")


class Villagers(NamedTuple):
    """Columns by id; then the columns of ``level`` for the three needs, and the symbols for intents."""

    settings: Array
    stream: Array
    notes: Array
    options: Array
    shunned: Array
    own: Array
    level: Array
    intent: Array
    outcome: Array
    needs: Array
    words: Array


class Country(NamedTuple):
    """The links, and each place's id by spot."""

    first: Array
    to: Array
    length: Array
    ids: Array


class Desk(NamedTuple):
    """One thread's working space."""

    facts: Array
    sites: Array
    frontier: Frontier


@kernel
def decide(
    villagers: Villagers, ids: Array, ledger: Ledger, country: Country, desk: Desk, now: int, dt: int
) -> int:
    """Write these villagers' intents, and return how many have just taken flight."""
    startled, sites = 0, desk.sites
    for index in range(len(ids)):
        who = wide(ids[index])
        mind, notes, own = villagers.settings[who], villagers.notes[who], villagers.own[who]
        options, shunned, intent = villagers.options[who], villagers.shunned[who], villagers.intent[who]
        intent.kind, notes.startled = WAIT, False
        newcomer = notes.felt_at < 0
        if newcomer or notes.decided_at != now - dt:
            # It has been asleep or under orders, and has not followed where it went.
            notes.felt_at, notes.tried = own.spot, -1
        notes.decided_at = now
        if newcomer:
            continue
        limit = min(mind.avoid_at, mind.flee_at)
        _take_stock(
            mind, notes, own, options[notes.choice], shunned, villagers.outcome[who], country.ids, now
        )
        if notes.choice == EXPLORE and options[EXPLORE].goal == own.spot:
            notes.rest_until = now + wide(2 * draw(villagers.stream, who) * mind.rest_time * SECOND)
        wanted = _feel_urges(mind, notes, options, villagers.level[who], villagers.needs)
        calm = notes.choice == REST and own.danger < limit and own.spot == notes.felt_at
        if calm and not wanted and now < notes.rest_until:
            continue

        facts = desk.facts[: recall(ledger, who, wide(ANY), wanted | 1 << DANGER, now, desk.facts)]
        fading = ledger.rates[ledger.keepers[who].profile, DANGER]
        _lay_out(facts, sites, country.ids, notes, own.danger, fading, now)
        threat = sites[own.spot].threat
        fleeing = threat >= (limit if notes.choice == FLEE else mind.flee_at)
        options[FLEE].score = _FLEEING + threat if fleeing else 0.0
        options[EXPLORE].score = _STROLLING if now >= notes.rest_until or threat >= limit else 0.0
        options[REST].score, choice, blind = _RESTING, REST, ledger.keepers[who].capacity == 0
        for kind in range(REST):
            option = options[kind]
            urge, goal = option.score, -1
            if urge > 0:
                top = _mark(kind, option, facts, sites, country.ids, shunned, notes, own.spot, now)
                reach = max(mind.patience * own.speed, 1e-9)
                while goal < 0:
                    roaming = kind == EXPLORE and top == 0
                    goal = _search(villagers, who, kind, roaming, top, reach, limit, country, desk)
                    if kind != EXPLORE or roaming:
                        break
                    top = 0.0
            _fill_in(option, goal, own.spot, country.ids, desk)
            if urge > 0:
                _unmark(facts, sites, notes)
            if kind == FLEE:
                option.value = threat
            elif goal < 0 and kind != EXPLORE and urge > _STROLLING:
                if blind and kind != WARM and threat < limit and _rummages(kind, notes, own.spot):
                    option.score, option.goal, option.step = urge, own.spot, own.spot
                options[EXPLORE].score = max(options[EXPLORE].score, _SEARCHING * min(urge, 1.0))
            if option.score > options[choice].score:
                choice = kind
        _clear(facts, sites, notes)

        notes.startled = choice == FLEE and notes.choice != FLEE
        startled += notes.startled
        if choice >= EXPLORE or options[choice].score <= _STROLLING:
            notes.urge = 0.0
        elif choice != notes.choice or notes.urge == 0:
            notes.urge = options[choice].score
        if choice < EXPLORE:
            notes.rest_until = now + wide(2 * draw(villagers.stream, who) * mind.rest_time * SECOND)
        _intend(
            choice, options[choice], notes, own.spot, villagers.words, dt / SECOND / mind.bite_time, intent
        )
    return startled


@inline
def _take_stock(
    mind: Any, notes: Any, own: Any, last: Any, shunned: Array, outcome: int, places: Array, now: int
) -> None:
    """Learn from how its last place felt, and from how its last intent turned out."""
    if own.danger >= min(mind.avoid_at, mind.flee_at):
        notes.feared, notes.fear, notes.feared_at = notes.felt_at, own.danger, now
    elif own.warmth >= _COSY:
        notes.hearth, notes.hearth_warmth = notes.felt_at, own.warmth
    if own.warmth < _COSY and notes.hearth == notes.felt_at:
        notes.hearth = -1
    failed = -1
    if outcome >= BLOCKED:
        failed, last.goal = notes.tried, -1
        if notes.did == CONSUME:
            # A bit for each need that this place has failed, below the spot.
            same = notes.rummaged >> 3 == notes.felt_at
            notes.rummaged = (notes.rummaged if same else notes.felt_at << 3) | 1 << notes.choice
    elif notes.choice == WARM and last.goal == notes.felt_at and own.warmth < _COSY:
        failed = places[notes.felt_at]
    if failed >= 0:
        entry = shunned[notes.next_shun]
        entry.subject, entry.until = failed, now + wide(mind.retry_after * SECOND)
        notes.next_shun = (notes.next_shun + 1) % len(shunned)


@inline
def _rummages(kind: int, notes: Any, here: int) -> bool:
    """Whether one with no memory has yet to feel about here for what it needs."""
    return bool(notes.rummaged >> 3 != here or not notes.rummaged >> kind & 1)


@inline
def _feel_urges(mind: Any, notes: Any, options: Array, level: Array, needs: Array) -> int:
    """Score each need by how it presses, and return a mask of the predicates that bear on them."""
    wanted = 0
    for kind in range(EAT, EXPLORE):
        need = level[needs[kind - EAT]] if needs[kind - EAT] >= 0 else math.nan
        urge = need * _COLD_WEIGHT if kind == WARM else need
        if not need > mind.sated_at:
            urge = 0.0
        elif kind == notes.choice and notes.urge > 0:
            urge = max(urge, notes.urge) * _COMMITMENT
        elif need < mind.need_at:
            urge = _LOUNGING if kind == WARM and (kind == notes.choice or need > _CHILLY) else 0.0
        options[kind].score = urge
        if urge > 0:
            wanted |= 1 << _sought(kind)
    return wanted


@inline
def _sought(kind: int) -> int:
    """The predicate that marks a source for a need. What is hot gives warmth."""
    return FOOD if kind == EAT else WATER if kind == DRINK else DANGER


@inline
def _trust(fact: Any) -> float:
    """What is in view is certain, although its fact is only written now and then."""
    return 1.0 if fact.in_view else float(fact.confidence)


@inline
def _lay_out(
    facts: Array, sites: Array, places: Array, notes: Any, felt: float, fading: float, now: int
) -> None:
    """Note how dangerous and how familiar each place is. A hot thing does not make its place dangerous."""
    if notes.feared >= 0:
        sites[notes.feared].threat = notes.fear * exp((notes.feared_at - now) * fading)
    for fact in facts:
        if fact.predicate == DANGER and fact.spot >= 0 and fact.subject == places[fact.spot]:
            site = sites[fact.spot]
            site.threat = fact.value * _trust(fact)
            site.familiar = 1.0 if fact.in_view else _HALF_STALE / (_HALF_STALE + now - fact.observed)
    sites[notes.felt_at].threat = felt


@inline
def _mark(
    kind: int,
    option: Any,
    facts: Array,
    sites: Array,
    places: Array,
    shunned: Array,
    notes: Any,
    here: int,
    now: int,
) -> float:
    """Give their appeal to the places that would serve an option, and return the greatest."""
    ongoing, top = kind == notes.choice and option.goal >= 0, 0.0
    if kind == FLEE:
        return 1.0
    if kind == EXPLORE:
        return 1.0 if option.goal >= 0 and option.goal != here else 0.0
    if kind == WARM and notes.hearth >= 0:
        top = sites[notes.hearth].appeal = notes.hearth_warmth
        if ongoing and option.goal == notes.hearth:
            top = sites[notes.hearth].appeal = _AT_HAND if notes.hearth == here else top * _COMMITMENT
    for index in range(len(facts)):
        fact = facts[index]
        if fact.predicate != _sought(kind) or fact.spot < 0 or fact.gone != NEVER:
            continue
        site, appeal = sites[fact.spot], fact.value * _trust(fact)
        if appeal <= 0 or _trust(fact) < _CREDIBLE:
            continue
        for entry in shunned:
            named = (entry.subject == fact.subject) | (entry.subject == fact.holder)
            if entry.until > now and (named | (entry.subject == places[fact.spot])):
                appeal = 0.0
        same = fact.spot == option.goal if kind == WARM else fact.subject == option.subject
        if appeal > 0 and ongoing and same:
            appeal = _AT_HAND if fact.spot == here else appeal * _COMMITMENT
        tied = appeal == site.appeal and (site.source == 0 or fact.subject < facts[site.source - 1].subject)
        if appeal > site.appeal or (tied and appeal > 0):
            site.appeal, site.source, top = appeal, index + 1, max(top, appeal)
    return top


@inline
def _search(
    villagers: Villagers,
    who: int,
    kind: int,
    roaming: bool,
    top: float,
    reach: float,
    limit: float,
    country: Country,
    desk: Desk,
) -> int:
    """The spot with the best appeal against distance, or -1. Only flight enters places at ``limit``.

    No appeal is above ``top``. One who is ``roaming`` is drawn to what it has not seen lately.
    """
    frontier, sites, here = desk.frontier, desk.sites, wide(villagers.own[who].spot)
    best, best_merit, best_id, top = -1, 0.0, 0, 1.0 if roaming else top
    restart(frontier)
    offer(frontier, here, here, 0.0, 0.0)
    for _ in range(villagers.settings[who].horizon):
        if frontier.sizes[QUEUED] == 0:
            break
        place = settle(frontier)
        site, cost = sites[place], frontier.cost[place]
        nearness = reach / (reach + cost)
        if top * nearness < best_merit or top == 0:
            break
        if site.threat >= limit:
            appeal = _LESSER_EVIL * (sites[here].threat - site.threat) if kind == FLEE else 0.0
        elif kind == FLEE:
            appeal = 1.0
        elif roaming:
            whim = 0.5 + 0.5 * draw(villagers.stream, who)
            appeal = max(1.0 - site.familiar, _IDLE_CURIOSITY) * whim if place != here else 0.0
        elif kind == EXPLORE:
            appeal = 1.0 if place == villagers.options[who, EXPLORE].goal else 0.0
        else:
            appeal = site.appeal
        merit = appeal * nearness
        subject = desk.facts[site.source - 1].subject if site.source else country.ids[place]
        if merit > best_merit or (merit == best_merit and subject < best_id):
            best, best_merit, best_id = place, merit, subject
        for link in range(country.first[place], country.first[place + 1]):
            near = wide(country.to[link])
            threat = sites[near].threat
            total = cost + country.length[link] * (1.0 + _DREAD * threat if kind == FLEE else 1.0)
            if total < frontier.cost[near] and (threat < limit or kind == FLEE):
                offer(frontier, near, place, total, total)
    return best


@inline
def _fill_in(option: Any, goal: int, here: int, places: Array, desk: Desk) -> None:
    """Record what the search found for an option."""
    option.goal, option.step, option.subject, option.holder = goal, goal, -1, -1
    option.value = option.confidence = 0.0
    if goal < 0:
        option.score = 0.0
        return
    while option.step != here and desk.frontier.parent[option.step] != here:
        option.step = desk.frontier.parent[option.step]
    option.subject, option.confidence = places[goal], 1.0
    if desk.sites[goal].source:
        fact = desk.facts[desk.sites[goal].source - 1]
        option.subject, option.value, option.confidence = fact.subject, fact.value, _trust(fact)
        option.holder = -1 if fact.in_view else fact.holder


@inline
def _unmark(facts: Array, sites: Array, notes: Any) -> None:
    sites[max(notes.hearth, 0)].appeal = 0.0
    for fact in facts:
        site = sites[max(fact.spot, 0)]
        site.appeal, site.source = 0.0, 0


@inline
def _clear(facts: Array, sites: Array, notes: Any) -> None:
    sites[max(notes.feared, 0)].threat = sites[notes.felt_at].threat = 0.0
    for fact in facts:
        site = sites[max(fact.spot, 0)]
        site.threat = site.familiar = 0.0


@inline
def _intend(choice: int, option: Any, notes: Any, here: int, words: Array, bite: float, intent: Any) -> None:
    """Walk one link towards the chosen goal, or do there what it came for."""
    tried = option.subject
    if choice != REST and option.goal != here:
        intent.kind, intent.to, intent.what = GO, option.step, words[0]
    elif EAT <= choice <= DRINK:
        # What was shut in is not seen until the step after its lid is lifted.
        if option.holder >= 0 and notes.did != OPEN:
            intent.kind, intent.target, tried = OPEN, option.holder, option.holder
        else:
            intent.kind, intent.target, intent.to = CONSUME, option.subject, here
            intent.what, intent.amount = words[choice], bite
    notes.choice, notes.did, notes.tried, notes.felt_at = choice, intent.kind, tried, here
