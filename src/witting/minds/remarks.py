"""Choosing gossip: what each character says and to whom, from its own memory alone."""

from typing import Any, NamedTuple

from witting.core.clock import NEVER
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.percepts import IN_VIEW
from witting.core.predicates import DANGER, FLAG, LOCATION, MOST_PREDICATES, NUMBER
from witting.core.streams import draw
from witting.memory.hearsay import same_value
from witting.memory.ledger import Ledger
from witting.memory.recall import ANY, recall
from witting.memory.speech import BELIEVED, NOBODY, SOMEONE, relate
from witting.space.cells import centre_of as centre_of_cell
from witting.space.level.geometry import Geometry
from witting.space.level.surface import centre_of

#: One ``Gossip`` as kernels read it. Times are in microseconds, ``topics`` is a mask, and ``tag`` is a row of
#: ``Gossips.tagged`` or -1.
MANNER = record(
    interest=("f8", MOST_PREDICATES),
    **dict.fromkeys(("interval", "max_age", "loudness", "trust", "loss", "min_confidence"), "f8"),
    **dict.fromkeys(("distortion", "exaggeration"), "f8"),
    topics="i8",
    **dict.fromkeys(("max_hops", "max_tellings", "give_up_after", "tag"), "i4"),
    **dict.fromkeys(("anyone", "overheard", "share"), "?"),
)
#: A piece of news that a character has ``told`` so many times, of which so many in ``vain``. A location's
#: value is its spot, and its form says whether it was gone.
TALLY = record(value="f8", subject="i4", told="i4", vain="i4", predicate="u1", form="u1")

#: A danger of zero has this share of the interest of the greatest.
_ALL_IS_WELL = 0.02
#: How many cells a distorted location may be off, each way.
_STRAY = 2


class Gossips(NamedTuple):
    """By id: a row of ``manners``, a stream, when it next speaks, and a block of ``tallies``.

    One that has run out of news is ``spent`` while its count of facts written stays at that.
    ``tagged[tag, guise]`` says whether a guise has a tag, and ``minded[id]`` is -1 but for characters.
    """

    manners: Array
    manner: Array
    stream: Array
    due: Array
    spent: Array
    heads: Array
    tallies: Array
    tagged: Array
    minded: Array
    tolerances: Array


class Surroundings(NamedTuple):
    """The layout, for straying from a spot: a grid's cells, the links between places, or a level's floor."""

    walkable: Array
    cell_size: float
    first: Array
    to: Array
    geo: Geometry


class Desk(NamedTuple):
    """Working space. ``first[subject]`` and ``next`` chain ``facts`` by subject; ``first`` rests at -1."""

    facts: Array
    tally: Array
    next: Array
    first: Array


@steady
@kernel
def find_due(gossips: Gossips, ledger: Ledger, ids: Array, now: int, due: Array) -> int:
    """List those whose turn has come and who may have news, and ask for room for one more tally each."""
    count = 0
    for who in ids:
        if now >= gossips.due[who]:
            manner = gossips.manners[gossips.manner[who]]
            if manner.interval:
                gossips.due[who] = now + int(manner.interval * (0.5 + draw(gossips.stream, who)))
            if manner.topics and ledger.keepers[who].writes != gossips.spent[who]:
                gossips.heads[who].need = gossips.heads[who].count + 1
                due[count] = who
                count += 1
    return count


@steady
@kernel
def remark(
    gossips: Gossips, ledger: Ledger, ids: Array, around: Surroundings, now: int, desk: Desk, speech: Array
) -> int:
    """Fill in a ``SPEECH`` for each who has something to say, and return how many."""
    count = 0
    for each in ids:
        who = wide(each)
        manner = gossips.manners[gossips.manner[who]]
        to = SOMEONE if manner.anyone else _listener(gossips, ledger, who, manner.tag, desk.next)
        if to == NOBODY and not manner.share:
            continue
        known = recall(ledger, who, ANY, manner.topics, now, desk.facts)
        _match_tallies(gossips, who, known, desk)
        best = _best_news(gossips, ledger, who, to, known, now, desk)
        if best < 0:
            # A location can become news with no write, when its spot is found empty.
            settled = True
            for index in range(known):
                settled &= desk.facts[index].predicate != LOCATION and desk.facts[index].subject != to
            if settled:
                gossips.spent[who] = ledger.keepers[who].writes
            continue
        fact, head, said = desk.facts[best], gossips.heads[who], speech[count]
        tally = gossips.tallies[desk.tally[best] if desk.tally[best] >= 0 else head.start + head.count]
        if desk.tally[best] < 0:
            head.count += 1
            tally.subject, tally.predicate, tally.told, tally.vain = fact.subject, fact.predicate, 0, 0
            tally.value, tally.form = _gist(fact)
        tally.told = min(tally.told + 1, 2**30)
        relate(fact, said)
        if fact.predicate != LOCATION:
            said.gone = NEVER
        said.speaker, said.to, said.idle, said.lie = who, to, True, False
        said.private, said.loudness = not manner.overheard, manner.loudness
        said.luck = draw(gossips.stream, who)
        if manner.distortion and draw(gossips.stream, who) < manner.distortion:
            _distort(said, manner.exaggeration, around, draw(gossips.stream, who))
        count += 1
    return count


@inline
def _listener(gossips: Gossips, ledger: Ledger, who: int, tag: int, found: Array) -> int:
    """One of the characters in view, at random. It goes by rank of id, not by the order of slots."""
    slots, head, count = ledger.slots, ledger.slots.heads[who], 0
    for at in range(head.start, head.start + head.count):
        seen = slots.flags[at] & IN_VIEW and gossips.minded[slots.subject[at]] >= 0
        if seen and (tag < 0 or gossips.tagged[tag, slots.guise[at]]):
            found[count] = slots.subject[at]
            count += 1
    if not count:
        return NOBODY
    rank, low, high = int(draw(gossips.stream, who) * count), 0, len(gossips.minded)
    while low < high:
        middle, below = (low + high) // 2, 0
        for index in range(count):
            below += found[index] <= middle
        low, high = (low, middle) if below > rank else (middle + 1, high)
    return low


@inline
def _gist(fact: Any) -> tuple[float, int]:
    if fact.predicate == LOCATION:
        return float(fact.spot), wide(fact.gone != NEVER)
    return fact.value, wide(fact.form)


@inline
def _match_tallies(gossips: Gossips, who: int, known: int, desk: Desk) -> None:
    """Find each fact's tally, or -1, and drop the tallies of what has changed or been forgotten."""
    facts, head, kept = desk.facts, gossips.heads[who], 0
    for index in range(known):
        desk.tally[index], desk.next[index] = -1, desk.first[facts[index].subject]
        desk.first[facts[index].subject] = index
    for row in range(head.start, head.start + head.count):
        tally = gossips.tallies[row]
        index = desk.first[tally.subject]
        while index >= 0 and facts[index].predicate != tally.predicate:
            index = desk.next[index]
        if index >= 0:
            value, form = _gist(facts[index])
            if same_value(tally, value, form, gossips.tolerances[tally.predicate]):
                gossips.tallies[head.start + kept], desk.tally[index] = tally, head.start + kept
                kept += 1
    head.count = kept
    for index in range(known):
        desk.first[facts[index].subject] = -1


@inline
def _best_news(gossips: Gossips, ledger: Ledger, who: int, to: int, known: int, now: int, desk: Desk) -> int:
    """The fact with the most interest times confidence, shared among the times that it has been told."""
    manner, best, most, lowest = gossips.manners[gossips.manner[who]], -1, 0.0, 0
    for index in range(known):
        fact, told, vain = desk.facts[index], 0, 0
        if desk.tally[index] >= 0:
            told, vain = gossips.tallies[desk.tally[index]].told, gossips.tallies[desk.tally[index]].vain
        if (
            fact.keeper != who
            or fact.subject == to
            or told >= manner.max_tellings
            or vain >= manner.give_up_after
            or fact.confidence < manner.min_confidence
            or now - max(fact.observed, fact.gone) > manner.max_age
            or ledger.stories[fact.story].hops >= manner.max_hops
        ):
            continue
        score = manner.interest[fact.predicate] * fact.confidence / (1 + told)
        if fact.predicate == DANGER:
            score *= max(fact.value, _ALL_IS_WELL)
        rank = wide(fact.subject) * MOST_PREDICATES + fact.predicate
        if best < 0 or score > most or (score == most and rank < lowest):
            best, most, lowest = index, score, rank
    return best


@inline
def _distort(said: Any, exaggeration: float, around: Surroundings, luck: float) -> None:
    if said.predicate != LOCATION:
        if said.form == NUMBER:
            said.value = min(max(said.value * max(1 + exaggeration * (2 * luck - 1), 0.0), -1e299), 1e299)
            said.value = min(said.value, 1.0) if said.predicate == DANGER else said.value
        elif said.form == FLAG:
            said.value = 1 - said.value
    elif len(around.geo.cells):
        spot, way = wide(said.spot), int(luck * 8)
        for _ in range(int((luck * 8 - way) * _STRAY / around.geo.cell_size) + 1):
            spot = wide(around.geo.links[spot, way]) if around.geo.links[spot, way] >= 0 else spot
        said.x, said.y, said.z = centre_of(around.geo, spot)
        said.spot, said.holder = spot, -1
    elif around.cell_size:
        side = 2 * _STRAY + 1
        across, down = int(luck * side * side) % side - _STRAY, int(luck * side) - _STRAY
        column, row = (said.spot & 0xFFFF) + across, (said.spot >> 16) + down
        height, width = around.walkable.shape
        if 0 <= column < width and 0 <= row < height and around.walkable[row, column]:
            said.spot, said.holder = row << 16 | column, -1
            # The same point of another cell could be rounded off the map's edge.
            said.x, said.y = centre_of_cell(wide(said.spot), around.cell_size, 0.5 * (around.cell_size == 1))
    else:
        first, stop = around.first[said.spot], around.first[said.spot + 1]
        if first < stop:
            said.spot, said.holder = around.to[first + int(luck * (stop - first))], -1


@steady
@kernel
def count_vain(heads: Array, tallies: Array, speech: Array, receipts: Array) -> None:
    """Note the remarks that were no news to those addressed."""
    for receipt in receipts:
        said = speech[receipt.speech]
        if receipt.verdict == BELIEVED or not (receipt.addressed and said.idle):
            continue
        head = heads[said.speaker]
        for row in range(head.start, head.start + head.count):
            if tallies[row].subject == said.subject and tallies[row].predicate == said.predicate:
                tallies[row].vain = min(tallies[row].vain + 1, 2**30)
