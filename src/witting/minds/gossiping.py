"""All who gossip: their settings, their trust, and what they have told."""

from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Blocks, Columns, Ids, State, blank
from witting.core.compile import Array
from witting.core.predicates import signed
from witting.core.streams import STREAM, streams
from witting.memory.ledger import FACT
from witting.memory.speech import NOBODY, OWN_FACTION, SPEECH
from witting.minds.gossip import Gossip
from witting.minds.knowledge import Knowledge
from witting.minds.remarks import MANNER, TALLY, Desk, Gossips, Surroundings, count_vain, find_due, remark
from witting.space.level.geometry import NO_GEOMETRY

_UNLIMITED = 2**31 - 1
_NO_LINKS = np.zeros(0, np.int32)
_NO_CELLS = np.zeros((0, 0), np.bool_)


class Gossiping:
    """A character's ``manner`` is its index in ``_settings``. 0, the defaults, is for those with none."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._common = knowledge, knowledge.common
        self._columns = Columns(manner=np.int32(0), stream=blank(STREAM), due=np.int64(0), spent=np.int64(0))
        self._tallies = Blocks(0.5, tally=blank(TALLY))
        self._settings: list[Gossip] = [Gossip()]
        self._indexes: dict[str, int] = {}
        self._manners = np.zeros(0, MANNER)
        self._trusted: tuple[Any, Array, Array] | None = None
        self._mapped: tuple[Any, Surroundings] | None = None
        self._desk = Desk(np.zeros(0, FACT), *np.zeros((3, 0), np.int64))

    def _fit(self) -> None:
        self._columns.fit(len(self._common.names))
        self._tallies.fit(len(self._common.names))

    def equip(self, ids: Ids, gossip: Gossip | None) -> None:
        """Give these characters these settings, or with ``None`` take their gossip away."""
        self._fit()
        columns, common = self._columns, self._common
        if gossip is None:
            columns.clear(ids)
            self._tallies.release(ids)
            return
        ids = np.atleast_1d(ids)
        new = ids[columns.manner[ids] == 0]
        columns.stream[new] = streams(common.seed, (common.names.of[who] for who in new.tolist()), "gossip")
        columns.manner[ids], columns.spent[ids] = self._enter(gossip), 0
        # Room made now spares the steps in which a rumour reaches thousands.
        self._knowledge.facts.make_room(new)
        self._knowledge.facts.make_room_for_stories(len(new))
        self._tallies.heads["need"][new] = 1
        self._tallies.grow(new)
        # The keys are as good as random, and spread first remarks over one interval.
        phase = (columns.stream["key"][ids] >> np.uint64(11)) * 2.0**-53
        columns.due[ids] = common.clock.now + (phase * gossip.interval * SECOND).astype(np.int64)

    def _enter(self, gossip: Gossip) -> int:
        index = self._indexes.setdefault(repr(gossip), len(self._settings))
        if index == len(self._settings):
            self._settings.append(gossip)
        return index

    def settings_of(self, who: int) -> Gossip | None:
        manner = self._columns.manner
        return self._settings[manner[who]] if who < len(manner) and manner[who] else None

    @property
    def members(self) -> Array:
        return np.flatnonzero(self._columns.manner).astype(np.uint32)

    @property
    def manners(self) -> Array:
        """A ``MANNER`` for each of the settings."""
        if len(self._manners) < len(self._settings):
            new = [self._manner(gossip) for gossip in self._settings[len(self._manners) :]]
            self._manners = np.concatenate([self._manners, np.stack(new, dtype=MANNER)], dtype=MANNER)
        return self._manners

    def _manner(self, gossip: Gossip) -> Array:
        row = blank(MANNER, anyone=gossip.to == "anyone", interest=gossip.topics is None, tag=-1)
        row["overheard"], row["share"] = gossip.overheard, gossip.share
        for name in ("loudness", "trust", "loss", "min_confidence", "distortion", "exaggeration"):
            row[name] = getattr(gossip, name)
        for name in ("max_hops", "max_tellings", "give_up_after"):
            row[name] = getattr(gossip, name) or _UNLIMITED
        row["interval"], row["max_age"] = gossip.interval * SECOND, gossip.max_age * SECOND
        for name, interest in (gossip.topics or {}).items():
            row["interest"][self._common.predicates.id(name)] = interest
        row["topics"] = signed(sum(1 << bit for bit in np.flatnonzero(row["interest"]).tolist()))
        if gossip.to_tag is not None:
            row["tag"] = self._common.guises.row(gossip.to_tag)
        return row

    def _surroundings(self) -> Surroundings:
        space = self._common.space
        if self._mapped is None or self._mapped[0] is not space:
            if space.dims == 3:
                around = Surroundings(_NO_CELLS, 0.0, _NO_LINKS, _NO_LINKS, space.geometry)
            elif space.dims:
                around = Surroundings(
                    space.walkable.copy(), float(space.cell_size), _NO_LINKS, _NO_LINKS, NO_GEOMETRY
                )
            else:
                around = Surroundings(
                    _NO_CELLS, 0.0, np.array(space.links.first), np.array(space.links.to), NO_GEOMETRY
                )
            self._mapped = space, around
        return self._mapped[1]

    def choose(self, ids: Array) -> Array:
        """The ``SPEECH`` records of what these characters say in this step."""
        common, facts, columns = self._common, self._knowledge.facts, self._columns
        now = common.clock.now
        self._fit()
        facts.cover_names()
        gossips = Gossips(
            *(self.manners, columns.manner, columns.stream, columns.due, columns.spent),
            *(self._tallies.heads, self._tallies.columns["tally"]),
            *(common.guises.table, facts.owners.own, common.predicates.tolerances),
        )
        due = np.empty_like(ids)
        due = due[: find_due(gossips, facts.ledger, ids, now, due)]
        speech = np.zeros(len(due), SPEECH)
        if not len(due):
            return speech
        self._tallies.grow(due)
        gossips, found = gossips._replace(tallies=self._tallies.columns["tally"]), facts.room_to_recall(due)
        if self._desk.facts is not found or len(self._desk.first) < len(common.names):
            tally, chain = np.zeros((2, len(found)), np.int64)
            self._desk = Desk(found, tally, chain, np.full(len(facts.owners.own), -1, np.int64))
        speech = speech[: remark(gossips, facts.ledger, due, self._surroundings(), now, self._desk, speech)]
        return self._with_shares(speech) if self.manners["share"].any() else speech

    def _with_shares(self, speech: Array) -> Array:
        speakers = speech["speaker"]
        allied = self._knowledge.facts.owners.keeper["faction"][speakers] >= 0
        shared = speech.compress(self.manners["share"][self._columns.manner[speakers]] & allied)
        shared["to"], shared["idle"] = OWN_FACTION, shared["to"] == NOBODY
        return np.concatenate([speech.compress(speech["to"] != NOBODY), shared], dtype=SPEECH)

    def credit(self, speakers: Array, listeners: Array) -> Array:
        """What each telling multiplies a strength by: the listener's trust, less the speaker's loss."""
        self._fit()
        manners, manner = self.manners, self._columns.manner
        trust = manners["trust"][manner[listeners]]
        keys, values = self._trust_table()
        if len(keys):
            for trusted in (self._knowledge.facts.owners.keeper["faction"][speakers], speakers):
                wanted = manner[listeners].astype(np.int64) << 32 | trusted
                index = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
                trust = np.where(keys[index] == wanted, values[index], trust)
        credit: Array = trust * (1 - manners["loss"][manner[speakers]])
        return credit

    def _trust_table(self) -> tuple[Array, Array]:
        """Each ``manner << 32 | id`` that has a trust of its own, in order, and those trusts."""
        names = self._common.names
        sizes = len(names), len(self._settings)
        if self._trusted is None or self._trusted[0] != sizes:
            table = {
                index << 32 | names.find(name): trust
                for index, gossip in enumerate(self._settings)
                for name, trust in gossip.trust_in.items()
                if names.find(name) >= 0
            }
            keys = sorted(table)
            self._trusted = sizes, np.array(keys, np.int64), np.array([table[key] for key in keys])
        return self._trusted[1:]

    def discourage(self, speech: Array, receipts: Array) -> None:
        """Let gossips know which of their remarks brought no news to those addressed."""
        self._fit()
        count_vain(self._tallies.heads, self._tallies.columns["tally"], speech, receipts)

    def state(self, count: int) -> State:
        settings = [
            each.model_dump() | {"trust_in": list(each.trust_in.items())} for each in self._settings[1:]
        ]
        return {
            "columns": self._columns.state(count),
            "tallies": self._tallies.state(count),
            "settings": settings,
        }

    def restore(self, state: State, count: int) -> None:
        self._columns.restore(state["columns"], count)
        self._tallies.restore(state["tallies"], count)
        for each in state["settings"]:
            gossip = Gossip.of(each | {"trust_in": dict(each["trust_in"])})
            self._indexes[repr(gossip)] = len(self._settings)
            self._settings.append(gossip)
