"""Every character's and faction's facts."""

import numpy as np

from witting.core import threads
from witting.core.clock import NEVER, SECOND
from witting.core.columns import Blocks, Columns, Ids, State, blank, stored
from witting.core.common import Common
from witting.core.compile import Array, kernel, steady, unsigned
from witting.core.errors import SaveError
from witting.core.percepts import GONE, IN_VIEW, VAGUE, Expected, Looks, Percepts
from witting.core.predicates import BELIEF, BLOCKS, LOCATION, LOCKED, MOST_PREDICATES, SYMBOL, signed
from witting.memory.eviction import choose_surplus
from witting.memory.hearsay import ROWS_EACH, new_scales, weigh
from witting.memory.ledger import CHECK, FACT, KEEPER, Details, Ledger, Scratch, Slots, scratch
from witting.memory.misses import MISS, Misses
from witting.memory.recall import most_room, poll, recall
from witting.memory.settings import OTHERS, Memory
from witting.memory.sparing import Cares
from witting.memory.speech import SPEECH
from witting.memory.stories import Stories
from witting.memory.writing import ask_room, note, remember

#: A fact to be filled in: of a subject whose whereabouts are unknown.
NO_FACT = blank(FACT, spot=-1, holder=-1, gone=NEVER)
_recall, _note = steady(recall), steady(note)
_UNUSED = np.zeros(0, np.int32)
_SILENCE = np.zeros(0, SPEECH)
_NOTHING_MISSED = np.zeros((0, 0), np.int64)


@kernel
def _mask_of(predicates: Array) -> int:
    mask = unsigned(0)
    for predicate in predicates:
        mask |= unsigned(1) << predicate
    return mask  # type: ignore[no-any-return]


class Facts:
    """The owner of the ledger. ``ledger.py`` describes the layout."""

    def __init__(self, common: Common) -> None:
        self._common = common
        self.slots = Blocks(
            1.0,
            subject=np.uint32(0),
            flags=np.uint16(0),
            check=blank(CHECK),
            spot=np.int32(0),
            coords=np.zeros(common.space.axes),
            guise=np.int32(0),
            observed=np.int64(0),
            gone=np.int64(0),
        )
        self.details = Blocks(
            0.2, slot=np.uint32(0), predicate=np.uint8(0), form=np.uint8(0), value=0.0, observed=np.int64(0)
        )
        self.owners = Columns(keeper=blank(KEEPER, faction=-1), own=np.int32(-1), episodes=np.int32(0))
        self.misses = Misses()
        #: The row of ``common.guises`` that each hunts. Minds set it, and so it is no part of the state.
        self._hunters = Columns(quarry=np.int32(-1))
        self.stories = Stories()
        #: Arrays of ``SPEECH`` records that have been said and not yet heard. They cite stories, as facts do.
        self.air: list[Array] = []
        #: A mask of the predicates that any fact may have.
        self.written = 0
        self._profiles: list[dict[str, float]] = [{}]
        self._rates = np.zeros((0, 0))
        self._ledger: Ledger | None = None
        self._expected: list[Expected] = []
        self._scratch = threads.Scratch(scratch)
        self._recalled, self._scales = np.zeros(0, FACT), new_scales()

    def fit(self) -> None:
        """Make room for every name."""
        for part in (self.slots, self.details, self.owners, self.misses, self._hunters):
            part.fit(len(self._common.names))
        self._ledger = None

    def cover_names(self) -> None:
        """``fit``, if a name has been made since, such as a sound's."""
        if len(self.owners.own) < len(self._common.names):
            self.fit()

    def has(self, who: int) -> bool:
        return who < len(self.owners.own) and bool(self.owners.own[who] >= 0)

    def give(self, ids: Ids, memory: Memory) -> None:
        """Give these characters a memory, or change its settings. A smaller one forgets its faintest."""
        self.fit()
        if memory.decay_time not in self._profiles:
            self._profiles.append(dict(memory.decay_time))
            self.predicates_changed()
        keeper = self.owners.keeper
        keeper["capacity"][ids] = self.slots.heads["most"][ids] = memory.capacity
        keeper["refresh"][ids] = round(memory.refresh * SECOND)
        keeper["profile"][ids] = self._profiles.index(memory.decay_time)
        self.owners.own[ids], self.owners.episodes[ids] = ids, memory.episodes
        ids = np.atleast_1d(ids)
        for who in ids[self.slots.heads["count"][ids] > 0].tolist():
            self._shrink(who, memory.capacity)
            self.slots.columns["check"][self.slots.span(who)] = 0

    def _shrink(self, who: int, capacity: int) -> None:
        count, work, now = int(self.slots.heads["count"][who]), self._work(0), self._common.clock.now
        if count > capacity:
            self.lose_sight(who)
            choose_surplus(self.ledger, self._cares(), who, now, work)
            self._drop_slots(who, work.victims[: count - capacity])
        self.slots.heads["room"][who] = min(self.slots.heads["room"][who], capacity)
        self.slots.heads["need"][who] = 0

    def settings_of(self, who: int) -> Memory:
        keeper = self.owners.keeper[who]
        decay_time = self._profiles[keeper["profile"]]
        return Memory(
            capacity=keeper["capacity"],
            refresh=keeper["refresh"] / SECOND,
            decay_time=decay_time,
            episodes=self.owners.episodes[who],
        )

    def take_away(self, ids: Ids) -> None:
        self.fit()
        self.slots.release(ids)
        self.details.release(ids)
        self.owners.clear(ids)
        self.misses.clear(ids)

    def join(self, ids: Ids, faction: int) -> None:
        """Let these characters read a faction's facts, or with -1 none."""
        self.fit()
        self.owners.keeper["faction"][ids] = faction
        self.misses.clear(ids)
        if faction >= 0:
            self.misses.seat(ids)
            self.misses.cover(int(self.slots.heads["count"][faction]))

    def hunt(self, ids: Ids, tag: str | None) -> None:
        """Have these characters always find room for whatever shows a tag; with ``None``, no longer."""
        self.fit()
        self._hunters.quarry[ids] = -1 if tag is None else self._common.guises.row(tag)

    def _cares(self) -> Cares:
        spared = self.written & 1 << self._common.predicates.id(BELIEF)
        if self.written & (1 << LOCKED | 1 << BLOCKS):
            spared |= 1 << LOCKED
        return Cares(spared, self._hunters.quarry, self._common.guises.table)

    def predicates_changed(self) -> None:
        """Take up new decay times, and look again at all that is in view."""
        self._rates, self._ledger = np.zeros((0, 0)), None
        self.slots.columns["check"]["due"] = 0

    def track_holders(self) -> None:
        """From now on, remember what each subject was inside."""
        if "holder" not in self.slots.columns:
            self.slots.add_column("holder", np.int32(0))
            self._ledger = None

    def make_room_for_stories(self, count: int) -> None:
        """Make sure that ``count`` stories can be added, dropping those that no fact cites."""
        stories, tables = self.stories, (self.slots, self.details)
        if stories.count + count <= len(stories.rows):
            return
        self._track_stories()
        everyone = np.arange(len(self.slots.heads))
        rows = [table.rows(everyone) for table in tables]
        cited = [table.columns["story"][used] for table, used in zip(tables, rows, strict=True)]
        kept, renumbered = stories.in_use(cited + [speech["story"] for speech in self.air])
        for speech in self.air:
            speech["story"] = renumbered[speech["story"]]
        for table, used, indexes in zip(tables, rows, cited, strict=True):
            table.columns["story"][used] = renumbered[indexes]
        stories.replace(kept, 2 * count + len(kept) + sum(map(len, rows)) // 64 + 64)
        self._ledger = None

    def words_in_use(self) -> set[int]:
        """The symbols that are the value of any fact, of any account behind one, or of any speech."""
        everyone, air = np.arange(len(self.slots.heads)), self.speech()
        tables = (table for table in (self.slots, self.details) if "story" in table.columns)
        cited = [table.columns["story"][table.rows(everyone)] for table in tables]
        stories, _ = self.stories.in_use([*cited, air["story"]])
        details = {
            name: self.details.columns[name][self.details.rows(everyone)] for name in ("value", "form")
        }
        values = (claims["value"][claims["form"] == SYMBOL] for claims in (details, stories, air))
        return {int(value) for each in values for value in np.unique(each)}

    def _track_stories(self) -> None:
        for table in (self.slots, self.details):
            if "story" not in table.columns:
                table.add_column("story", np.int32(0))

    @property
    def ledger(self) -> Ledger:
        """The arrays, for kernels. They hold only until the next change."""
        return self._ledger or self._gather()

    def _gather(self) -> Ledger:
        if not self._rates.size:
            self._rates = self._find_rates()
        lazy = {"holder": _UNUSED, "story": _UNUSED}
        slots = Slots(self.slots.heads, **lazy | self.slots.columns)
        details = Details(self.details.heads, **{"story": _UNUSED} | self.details.columns)
        owners, missed, seats = self.owners, self.misses.times, self.misses.seats
        self._ledger = Ledger(slots, details, owners.keeper, self._rates, self.stories.rows, missed, seats)
        where = slots.heads, slots.subject, slots.flags, slots.spot, slots.coords, slots.holder, slots.gone
        self._expected = [Expected(owners.own, *where, _NOTHING_MISSED, seats)]
        if missed.size:
            self._expected.append(Expected(owners.keeper["faction"].copy(), *where, missed, seats))
        return self._ledger

    def _find_rates(self) -> Array:
        predicates, rates = self._common.predicates, np.zeros((len(self._profiles), MOST_PREDICATES))
        for row, times in zip(rates, self._profiles, strict=True):
            for index, (name, spec) in enumerate(zip(predicates.names, predicates.specs, strict=True)):
                row[index] = 1 / (max(times.get(name, times.get(OTHERS, spec.decay_time)), 1e-9) * SECOND)
        return rates

    @property
    def expected(self) -> list[Expected]:
        """Where characters believe things to be: by their own facts, then by their factions'."""
        if self._ledger is None:
            self._gather()
        return self._expected

    def _work(self, lane: int) -> Scratch:
        return self._scratch.of(lane, len(self._common.names))

    def remember(self, percepts: Percepts, looks: Looks, channel: int, reads: int) -> None:
        """Take in one pass of one sense, which reads this mask of predicates."""
        common = self._common
        self.written |= reads
        inputs = looks, common.predicates.tolerances, channel, signed(reads), common.clock.now
        cares = self._cares()

        def job(lane: int, first: int, stop: int) -> int:
            return remember(ledger, cares, percepts, *inputs, self._work(lane), first, stop)

        while True:
            ledger = self.ledger
            if not threads.share(job, len(percepts.due), 1000, common.threads):
                return
            percepts = percepts._replace(due=percepts.due[self._grow(percepts.due)])

    def _grow(self, owners: Array) -> Array:
        short: Array = self.slots.grow(owners) | self.details.grow(owners)
        if short.any():
            self._ledger = None
        return short

    def look_again(self, ids: Array) -> None:
        """Have these characters check all that is in view in their next pass, since their senses changed."""
        if self.slots.heads["count"][ids].any():
            self.slots.columns["check"]["due"][self.slots.rows(ids)] = 0

    def lose_sight(self, ids: Ids, senses: int = IN_VIEW) -> None:
        """Take these characters' subjects out of the view of a mask of senses."""
        self.slots.columns["flags"][self.slots.rows(np.atleast_1d(ids))] &= np.uint16(0xFFFF & ~senses)

    def make_room(self, keepers: Array) -> None:
        """Make sure that one more fact fits for each time that a keeper is named."""
        keepers = keepers.astype(np.int64)
        if ask_room(self.slots.heads, keepers) + ask_room(self.details.heads, keepers):
            self._grow(np.unique(keepers))

    def write(self, facts: Array) -> int:
        """Write ``FACT`` records, and return how many found a slot."""
        self.make_room(facts["keeper"])
        self.written |= _mask_of(facts["predicate"].copy())
        return _note(self.ledger, self._cares(), facts, self._common.clock.now, self._work(0))

    def write_for_faction(self, fact: Array) -> None:
        """Write one ``FACT`` record whose keeper is a faction."""
        self.write(fact)
        self.follow_up(int(fact["keeper"][0]), fact["subject"][fact["predicate"] == LOCATION], _UNUSED)

    def follow_up(self, faction: int, moved: Array, confirmed: Array) -> None:
        """After writes to a faction's facts, drop the members' finds that a spot was empty, where outdated.

        The ``moved`` subjects have new locations, and the ``confirmed`` were seen again at their old ones.
        """
        span = self.slots.span(faction)
        subjects, observed = self.slots.columns["subject"][span], self.slots.columns["observed"][span]
        if self.misses.cover(len(subjects)):
            self._ledger = None
        if len(moved) or len(confirmed):
            slots = np.flatnonzero(np.isin(subjects, np.concatenate([moved, confirmed])))
            self.misses.outdate(
                self._members(faction), slots, observed[slots], np.isin(subjects[slots], moved)
            )

    def speech(self) -> Array:
        """All that is in the air, as one array that stays there."""
        if len(self.air) > 1:
            self.air = [np.concatenate(self.air, dtype=SPEECH)]
        return self.air[0] if self.air else _SILENCE

    def take_in(self, speech: Array, receipts: Array) -> None:
        """Weigh speech that is in the air, and give each of these ``RECEIPT`` records its verdict."""
        common, stories, done = self._common, self.stories, 0
        self.make_room(receipts["listener"])
        self.written |= _mask_of(speech["predicate"].copy())
        inputs = speech, receipts, common.predicates.tolerances, common.clock.now, self._scales, self._work(0)
        while done < len(receipts):
            self.make_room_for_stories(ROWS_EACH + min(len(receipts) - done, 100_000))
            done, stories.count = weigh(self.ledger, self._cares(), *inputs, done, stories.count)

    def _members(self, faction: int) -> Array:
        return np.flatnonzero(self.owners.keeper["faction"] == faction)

    def _slot(self, who: int, subject: int) -> int:
        found = np.flatnonzero(self.slots.columns["subject"][self.slots.span(who)] == subject)
        return int(found[0]) if len(found) else -1

    def forget(self, who: int, subject: int, predicate: int | None) -> None:
        """Drop one fact, or with no predicate all about a subject."""
        slot = self._slot(who, subject)
        if slot < 0:
            return
        slots, details, rows = self.slots.columns, self.details.columns, self.details.span(who)
        at, its = self.slots.span(who).start + slot, details["slot"][rows] == slot
        dropped = its & (details["predicate"][rows] == predicate)
        if predicate == LOCATION:
            slots["observed"][at], slots["spot"][at] = NEVER, -1
            slots["flags"][at] = slots["flags"][at] & ~np.uint16(GONE) | VAGUE
        slots["check"][at] = 0
        self.details.keep(who, ~dropped)
        if predicate is None or (slots["observed"][at] == NEVER and not (its & ~dropped).any()):
            self._drop_slots(who, np.array([slot]))

    def _drop_slots(self, who: int, dropped: Array) -> None:
        kept = np.ones(self.slots.heads["count"][who], np.bool_)
        kept[dropped] = False
        self.slots.keep(who, kept)
        owner = self.details.columns["slot"]
        self.details.keep(who, kept[owner[self.details.span(who)]])
        owner[self.details.span(who)] = (np.cumsum(kept) - 1)[owner[self.details.span(who)]]
        if self.misses.times.size and len(members := self._members(who)):
            self.misses.keep(members, kept)

    def room_to_recall(self, ids: Ids) -> Array:
        """An array that holds all the facts of any one of these characters."""
        ids = np.array(ids, np.int64, ndmin=1)
        most = most_room(self.slots.heads, self.details.heads, self.owners.keeper, ids)
        if most > len(self._recalled):
            self._recalled = np.zeros(2 * most, FACT)
        return self._recalled

    def recall(self, who: int, subject: int, predicates: int) -> Array:
        """A character's ``FACT`` records, which hold only until the next call. See ``recall.recall``."""
        if subject < 0 or len(self._recalled) < MOST_PREDICATES:
            self._recalled = np.zeros(MOST_PREDICATES, FACT) if subject >= 0 else self.room_to_recall(who)
        out = self._recalled
        return out[: _recall(self.ledger, who, subject, signed(predicates), self._common.clock.now, out)]

    def poll(self, ids: Array, subject: int, predicate: int) -> tuple[Array, Array]:
        """Those of these characters who have one fact, and the ``FACT`` record of each."""
        ids, out = ids.astype(np.int64), np.zeros(len(ids), FACT)
        count = poll(self.ledger, ids, subject, signed(1 << predicate), self._common.clock.now, out)
        return ids[:count], out[:count]

    def state(self, count: int) -> State:
        self.fit()
        slots, details = self.slots.state(count), self.details.state(count)
        slots["gone"][slots["flags"] & GONE == 0] = 0
        # The order of details depends on when their blocks grew, which is no part of the state.
        owner = np.repeat(np.arange(count), details["count"])
        order = np.argsort(owner << 32 | details["slot"].astype(np.int64) << 6 | details["predicate"])
        details |= {name: details[name][order] for name in self.details.columns}
        air = self.speech().copy()
        cited = [air["story"]] + [table["story"] for table in (slots, details) if "story" in table]
        stories, renumbered = self.stories.in_use(cited)
        for indexes in cited:
            indexes[:] = renumbered[indexes]
        state = {"slots": slots, "details": details, "owners": self.owners.state(count)}
        return state | {
            "misses": self.misses.records(),
            "stories": stories,
            "air": air,
            "written": self.written,
            "profiles": [dict(times) for times in self._profiles],
        }

    def restore(self, state: State, count: int) -> None:
        if "holder" in state["slots"]:
            self.track_holders()
        if "story" in state["slots"]:
            self._track_stories()
        self.slots.restore(state["slots"], count)
        self.details.restore(state["details"], count)
        self.owners.restore(state["owners"], count)
        self._restore_misses(stored(state, "misses", np.zeros(0, MISS)))
        self.stories.restore(state)
        self.air = [np.array(air, SPEECH)] if len(air := stored(state, "air", _SILENCE)) else []
        self.written = int(state["written"])
        self.slots.heads["most"][:count] = self.owners.keeper["capacity"]
        self._profiles = [Memory(decay_time=times).decay_time for times in state["profiles"]]
        self._rates, self._ledger = np.zeros((0, 0)), None

    def _restore_misses(self, found: Array) -> None:
        self.fit()
        factions = self.owners.keeper["faction"]
        shared = np.where(factions >= 0, self.slots.heads["count"][factions], 0)
        if (found["slot"] >= shared[found["who"]]).any():
            raise SaveError("a character has missed something that its faction does not know of")
        self.misses.seat(np.flatnonzero(factions >= 0))
        self.misses.cover(int(shared.max(initial=0)))
        self.misses.put(found)
