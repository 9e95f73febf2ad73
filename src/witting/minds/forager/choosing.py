"""A forager's decision: its best option becomes a primitive, unless the safety arbiter vetoes it."""

from typing import NamedTuple

from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.intents import UNDER_WAY
from witting.core.machine import fetch
from witting.memory.ledger import Ledger
from witting.minds.advice import (
    AVOID,
    IMPOSSIBLE,
    LETHAL,
    NO_VETO,
    SEEK_SHELTER,
    SHELTERED,
    follow,
    stir,
    veto,
)
from witting.minds.forager.appraising import appraise, feel
from witting.minds.forager.attending import attend, fetch_facts, gather, heeded
from witting.minds.forager.conflicts import feel_conflicts, lose_nerve
from witting.minds.forager.intending import intend, stride
from witting.minds.forager.learning import ANSWER_TIME, learn, notice
from witting.minds.forager.motives import resolve_directive, weigh
from witting.minds.forager.records import (
    ANSWER,
    CONSUMES,
    DOZE,
    DRINK,
    EAT,
    EXPLORE,
    FLEE,
    HESITATE,
    NO_MOTIVE,
    SHELTER,
    VOCALIZES,
    VOICE,
    WAITS,
    Desk,
    Land,
    Lore,
    Self,
    after,
    shun,
    steps_between,
)
from witting.minds.forager.routes import fetch_ways, note_visit, pick_goal, step_away, step_towards
from witting.minds.forager.safety import log_veto, objection
from witting.minds.forager.tidings import (
    ANSWERED,
    FLED,
    FLED_FROM,
    MOST_TIDINGS,
    SHELTERED_IN,
    announce,
    recount,
)

#: By how much a pause outscores what it holds up.
_HALT = 0.01


class Foragers(NamedTuple):
    """Everyone's columns, by id."""

    settings: Array
    stream: Array
    notes: Array
    mood: Array
    options: Array
    shunned: Array
    visits: Array
    advice: Array
    own: Array
    levels: Array
    whiffs: Array
    impacts: Array
    addresses: Array
    intent: Array
    outcome: Array
    words: Array


@steady
@kernel
def decide(
    all_: Foragers,
    ids: Array,
    first: int,
    stop: int,
    ledger: Ledger,
    lore: Lore,
    land: Land,
    desk: Desk,
    tidings: Array,
    now: int,
    dt: int,
) -> int:
    """Returns how many ``tidings`` there are, which needs room for ``MOST_TIDINGS`` each."""
    tally, told = desk.tally[0], 0
    for n in range(first, stop):
        who = wide(ids[n])
        own, notes, outcome = all_.settings[who], all_.notes[who], wide(all_.outcome[who])
        if outcome != UNDER_WAY:
            notes.outcome = outcome
        due = now >= notes.next_at
        if due:
            tally.who, tally.told, tally.episodes = who, 0, 0
            whiffs, room = (
                all_.whiffs[who if len(all_.whiffs) > 1 else 0],
                tidings[told : told + MOST_TIDINGS],
            )
            rows = all_.mood[who], all_.advice[who], all_.options[who], all_.shunned[who]
            me = Self(own, notes, rows[0], rows[1], rows[2], rows[3], whiffs, room, tally, now)
            feel(me, lore, all_.levels[who], wide(all_.own[who].spot))
            fetch_ways(land, wide(me.mood.spot))
            me.mood.listed = gather(ledger, lore, who, now, desk)
            following = wide(ids[min(n + 1, stop - 1)])
            fetch_facts(ledger, following)
            learn(me, lore, desk, all_.impacts[who], all_.addresses[who], wide(notes.outcome))
            _take_stock(me, lore, desk)
            _fetch_rows(all_, following)
            note_visit(me, all_.visits[who])
            _choose(me, lore, land, desk, all_, who)
            stride(me, land, desk, dt)
            told += tally.told
        intend(all_.intent[who], own, notes, all_.mood[who], land, all_.words, due, now, dt)
    return told


@inline
def _fetch_rows(all_: Foragers, who: int) -> None:
    """Start to bring into the cache the rows for which a decision would wait longest."""
    for motive in range(NO_MOTIVE):
        fetch(all_.options[who], motive)
    for how in range(all_.impacts.shape[1]):
        fetch(all_.impacts[who], how)
    fetch(all_.notes, who)
    fetch(all_.shunned, who)


@inline
def _take_stock(me: Self, lore: Lore, desk: Desk) -> None:
    """Appraise the nearest of each sort, and whatever it has in mind."""
    in_mind, shunned = desk.in_mind, wide(0)
    for entry in me.shunned:
        in_mind[shunned] = entry.subject
        shunned += entry.until > me.now
    count = shunned
    for subject in (me.notes.subject, me.notes.caller, me.advice.target, me.mood.stung):
        in_mind[count], count = subject, count + 1
    me.mood.known = attend(lore, desk, wide(me.mood.listed), wide(me.mood.spot), in_mind[:count], shunned)
    appraise(me.mood, lore, desk)
    notice(me, lore, desk)


@inline
def _choose(me: Self, lore: Lore, land: Land, desk: Desk, all_: Foragers, who: int) -> None:
    """Take the options from the best down, until one can be done and is allowed."""
    notes, options = me.notes, me.options
    overruled = resolve_directive(me, lore, desk)
    weigh(me, lore, desk)
    if me.mood.pull and me.advice.directive == SEEK_SHELTER and options[SHELTER].pull == 0:
        overruled = IMPOSSIBLE
    while True:
        chosen = _best_untried(options)
        if chosen == NO_MOTIVE:
            break
        option = options[chosen]
        if chosen == EXPLORE:
            if notes.goal < 0 or notes.goal == me.mood.spot:
                notes.goal = pick_goal(me, lore, land, desk, all_.visits[who], all_.stream, who)
            option.spot = notes.goal
        option.action = action = _primitive(me, lore, land, desk, chosen)
        option.veto = IMPOSSIBLE if action < 0 else objection(me, desk, option)
        if option.veto == NO_VETO:
            break
        overruled = option.veto if option.pull > 0 else overruled
        if chosen == EXPLORE:
            notes.goal = -1
        elif chosen >= EAT and (action < 0 or option.veto == LETHAL):
            shun(me, wide(option.subject))
        if option.veto != IMPOSSIBLE and option.pull <= 0:
            log_veto(me, wide(option.veto), wide(option.subject))
    if overruled != NO_VETO:
        veto(me.advice, overruled)
        log_veto(me, wide(overruled), wide(me.advice.target))
    _commit(me, lore, desk, chosen, overruled != NO_VETO)


@inline
def _best_untried(options: Array) -> int:
    best, most = NO_MOTIVE, 0.0
    for motive in range(NO_MOTIVE):
        option = options[motive]
        if option.veto == NO_VETO and option.score + option.pull > most:
            best, most = motive, option.score + option.pull
    return best


@inline
def _primitive(me: Self, lore: Lore, land: Land, desk: Desk, motive: int) -> int:
    """The action that serves a motive now, or -1."""
    option = me.options[motive]
    if motive == FLEE:
        return step_away(me, lore, land, desk, wide(option.spot))
    if motive == EXPLORE and option.spot < 0:
        return -1
    if option.spot < 0 or steps_between(option.spot, me.mood.spot) <= option.reach:
        return wide(option.deed)  # type: ignore[no-any-return]
    return step_towards(me, lore, land, desk, wide(option.spot), wide(option.reach))


@inline
def _commit(me: Self, lore: Lore, desk: Desk, chosen: int, overruled: bool) -> None:
    """Note what it does. It may stop short first, unless it is running away."""
    notes, option = me.notes, me.options[min(chosen, NO_MOTIVE - 1)]
    idle = chosen == NO_MOTIVE
    action, subject = wide(WAITS if idle else option.action), wide(-1 if idle else option.subject)
    feel_conflicts(me, desk, chosen, overruled)
    if chosen != VOICE:
        lose_nerve(me, lore, desk, chosen, subject)
    if me.now < notes.paused_until and chosen != FLEE and not idle:
        chosen, action = HESITATE, WAITS
        me.options[HESITATE].score = option.score + option.pull + _HALT
    elif not idle and option.pull > 0:
        follow(me.advice, _fulfils(chosen, action))
    elif me.mood.pull and me.advice.directive == AVOID and subject != me.advice.target:
        follow(me.advice, False)
    if chosen not in (HESITATE, VOICE):
        _report(me, chosen, action, subject)
        notes.motive, notes.subject, notes.misgiving, notes.walking = (
            chosen,
            subject,
            option.fear,
            action < WAITS,
        )
    if action == CONSUMES:
        page = lore.pages[desk.known[heeded(desk, wide(me.mood.listed), subject)].page]
        notes.plain = not (page.edible or page.drinkable)
    if action == VOCALIZES:
        notes.voiced_at = me.now
    notes.chosen, notes.action, notes.outcome, notes.decided_at = chosen, action, UNDER_WAY, me.now


@inline
def _fulfils(motive: int, action: int) -> bool:
    """Whether a directive is done with. Resting goes on, and a close look at food is not yet the meal."""
    return action == CONSUMES if EAT <= motive <= DRINK else action >= WAITS and motive != DOZE


@inline
def _report(me: Self, chosen: int, action: int, subject: int) -> None:
    notes = me.notes
    begun = chosen != notes.motive
    if chosen == FLEE and begun and subject >= 0:
        recount(me, FLED_FROM, subject, -me.mood.fear)
        announce(me, FLED, subject, 0.0)
    if chosen in (SHELTER, DOZE) and action >= WAITS and (begun or notes.walking):
        stir(me.advice, SHELTERED, wide(subject))
        if chosen == SHELTER:
            recount(me, SHELTERED_IN, subject, 0.3)
    if chosen == ANSWER:
        notes.rewarded &= not begun
        notes.answered, notes.answer_until = subject, after(me.now, ANSWER_TIME)
        if action == VOCALIZES:
            notes.call_until = 0
            recount(me, ANSWERED, subject, 0.2)
