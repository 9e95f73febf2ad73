"""Every character's episodes.

Each episode is a row, which is all that a plain one needs, so that a crowd's are written at once. One with
words of its own, or a history, also has an ``Episode`` on the side, which goes when its row does.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Blocks, Columns, Ids, State, blank, record
from witting.core.common import Common
from witting.core.compile import Array, kernel
from witting.core.written import dumped, revived
from witting.memory.emotions import DEFAULT_EMOTIONS, value_of, word_for
from witting.memory.episode import BLANK, Citation, Episode
from witting.memory.facts import Facts
from witting.space.points import NOWHERE, WHERE, Pinpoint, position_at

#: ``event``, ``motif`` and ``source`` are symbols. ``stamp`` is its keeper's count of writes when it last
#: happened or was recalled. A ``rich`` row has an ``Episode`` on the side.
EPISODE = record(
    **dict.fromkeys(("x", "y", "z", "value", "salience", "weight"), "f8"),
    time="i8",
    **dict.fromkeys(("number", "stamp", "times", "event", "motif", "source", "subject", "spot"), "i4"),
    rich="?",
)
_NO_EPISODE = blank(EPISODE, weight=1, times=1, subject=-1, spot=-1)
#: An episode is half as prominent once this many have been written since.
_CROWDING = 16


class Episodes:
    """A character keeps as many as its ``Memory.episodes``; the least prominent gives way."""

    def __init__(self, common: Common, facts: Facts) -> None:
        self._common, self._facts = common, facts
        self._blocks = Blocks(1.0, row=blank(EPISODE))
        self._keepers = Columns(writes=np.int32(0))
        #: By id and number. These are replaced, and never changed, so forks and readers can share them.
        self._rich: dict[int, dict[int, Episode]] = {}
        self.used = False
        #: The world's vocabulary.
        self.emotions: Mapping[str, float] = DEFAULT_EMOTIONS

    def write(
        self,
        ids: Array,
        event: str | Array,
        *,
        source: str,
        value: Any = 0.0,
        salience: Any = 0.5,
        subjects: Any = -1,
        motif: tuple[str, ...] = (),
        where: Array | None = None,
    ) -> None:
        """Give each of these distinct characters a plain episode, at the present time.

        ``value``, ``salience`` and ``subjects`` (ids) are one for all or one each, and ``where`` has a record
        with a spot and coordinates for each. One with the same event and subject is renewed instead.
        ``event`` may be a symbol for each.
        """
        if not len(ids):
            return
        symbols, rows = self._common.symbols, _NO_EPISODE.repeat(len(ids))
        rows["event"] = symbols.enter(event) if isinstance(event, str) else event
        rows["source"], rows["motif"] = map(symbols.enter, (source, motif))
        rows["value"], rows["salience"] = value, salience
        rows["subject"], rows["time"] = subjects, self._common.clock.now
        if where is not None:
            rows[WHERE] = where[WHERE]
        self._file(ids.astype(np.int64), rows)

    def add(self, who: int, episode: Episode, where: Pinpoint = NOWHERE) -> Episode | None:
        """Give one character an episode that happens now. Return it as kept, or ``None`` with no room."""
        common, valence, value = self._common, episode.valence, episode.value
        named = None if valence is None else value_of(valence, self.emotions)
        value = (named or 0.0) if value is None else value
        rows = np.full(1, _NO_EPISODE)
        rows["rich"], rows["salience"], rows["weight"] = True, episode.salience, episode.recall_weight
        rows["value"], rows["time"], rows[WHERE] = value, common.clock.now, where
        self._file(np.array([who]), rows)
        if not (number := int(rows["number"][0])):
            return None
        position = position_at(common.space, *where)
        kept = episode.changed(
            number=number,
            time=common.clock.now / SECOND,
            valence=valence or word_for(value, self.emotions),
            value=value,
            position=position,
            location=self._place(where[0]) if episode.location is None else episode.location,
        )
        self._rich.setdefault(who, {})[number] = kept
        return kept.changed()

    def _file(self, ids: Array, rows: Array) -> None:
        self._fit()
        self.used, heads = True, self._blocks.heads
        room = self._facts.owners.episodes[ids]
        heads["most"][ids], heads["need"][ids] = room, np.minimum(heads["count"][ids] + 1, room)
        self._blocks.grow(ids)
        lost = np.zeros(len(ids), np.int64)
        _file(ids, rows, heads, self._blocks.columns["row"], self._keepers.writes, lost)
        for index in np.flatnonzero(lost).tolist() if self._rich else ():
            del self._rich[int(ids[index])][int(lost[index])]

    def _fit(self) -> None:
        self._facts.cover_names()
        for part in (self._blocks, self._keepers):
            part.fit(len(self._common.names))

    def _place(self, spot: int) -> Any:
        """The name of a spot, in a space whose spots have names."""
        space = self._common.space
        return None if space.dims or spot < 0 else space.names[spot]

    def _rows(self, who: int) -> Array:
        column = self._blocks.columns["row"]
        return column[self._blocks.span(who)] if who < len(self._blocks.heads) else column[:0]

    def _ranked(self, who: int) -> tuple[Array, Array]:
        """The indexes of a character's rows, the most prominent first, and each row's prominence."""
        rows = self._rows(who)
        since = self._keepers.writes[who] - rows["stamp"] if len(rows) else 0
        prominence = rows["salience"] * rows["weight"] / (1 + since / _CROWDING)
        return np.lexsort((-rows["number"], -prominence)), prominence

    def of(self, who: int, limit: int | None = None) -> list[Episode]:
        """Copies of a character's episodes, the most prominent first. Reading is no recall."""
        return [episode.changed() for episode, _ in self.weighed(who, limit)]

    def weighed(self, who: int, limit: int | None = None) -> list[tuple[Episode, float]]:
        """The episodes themselves, which must not be changed or handed to users, each with its prominence."""
        order, prominence = self._ranked(who)
        rows, order, rich = self._rows(who), order[:limit], self._rich.get(who, {})
        ranked = zip(order.tolist(), rows["number"][order].tolist(), prominence[order].tolist(), strict=True)
        return [(rich.get(number) or self._plain(who, rows[at]), worth) for at, number, worth in ranked]

    def numbered(self, who: int, number: int) -> Episode | None:
        """A copy of one of a character's episodes."""
        rows = self._rows(who)
        for row in rows[rows["number"] == number]:
            return self._rich[who][number].changed() if row["rich"] else self._plain(who, row)
        return None

    def motifs(self, who: int) -> set[str]:
        """Every motif in a character's episodes."""
        plain = (self._common.symbols[each] or () for each in set(self._rows(who)["motif"].tolist()))
        return set[str]().union(*plain, *(each.motif for each in self._rich.get(who, {}).values()))

    def writes(self, ids: Array) -> Array:
        """How many episodes each of these characters has written."""
        self._fit()
        counts: Array = self._keepers.writes[ids]
        return counts

    def plain_since(self, ids: Array, writes: Array) -> tuple[Array, Array]:
        """The keeper and the row of each plain episode that has come since these counts of ``writes``."""
        fresh = self.writes(ids) > writes
        ids, writes = ids[fresh], writes[fresh]
        counts, rows = self._blocks.heads["count"][ids], self._blocks.columns["row"][self._blocks.rows(ids)]
        kept = (rows["stamp"] > np.repeat(writes, counts)) & ~rows["rich"]
        return np.repeat(ids, counts)[kept], rows[kept]

    def _plain(self, who: int, row: Any) -> Episode:
        x, y, z, value, salience, _, time, number, _, times, event, motif, source, about, spot, _ = row.item()
        common = self._common
        symbols, position = common.symbols, position_at(common.space, spot, x, y, z)
        subject, when = common.names.of[about] if about >= 0 else None, time / SECOND
        return BLANK.changed(
            event=symbols[event],
            location=self._place(spot),
            valence=word_for(value, self.emotions),
            motif=list(symbols[motif]),
            value=value,
            salience=salience,
            subject=subject,
            source=symbols[source],
            cites=(Citation(subject, "event", symbols[event], when, "lived", (common.names.of[who],)),),
            number=number,
            time=when,
            position=position,
            times=times,
        )

    def revise(self, who: int, episode: Episode) -> None:
        """Keep an episode as a recall left it, in place of the one with its number. It is fresh again."""
        rows = self._rows(who)
        for index in np.flatnonzero(rows["number"] == episode.number).tolist():
            row = rows[index]
            row["rich"], row["value"], row["weight"] = True, episode.value, episode.recall_weight
            row["motif"], row["stamp"] = 0, self._keepers.writes[who]
            self._rich.setdefault(who, {})[episode.number] = episode.changed()

    def bequeath(self, who: int, heir: int) -> None:
        """Give a character a copy of all another's episodes, in place of its own."""
        self.clear(heir)
        rows, heads = self._rows(who).copy(), self._blocks.heads
        heads["need"][heir], self.used = len(rows), True
        self._blocks.grow(np.array([heir]))
        heads["count"][heir], self._keepers.writes[heir] = len(rows), self._keepers.writes[who]
        self._rows(heir)[:] = rows
        self._rich[heir] = dict(self._rich.get(who, {}))
        self.trim(heir)

    def trim(self, ids: Ids) -> None:
        """Drop the least prominent of what these characters have no room for."""
        if not self.used:
            return
        self._fit()
        ids, room = np.atleast_1d(ids), self._facts.owners.episodes
        for who in ids[self._blocks.heads["count"][ids] > room[ids]].tolist():
            rows = self._rows(who)
            kept = np.zeros(len(rows), np.bool_)
            kept[self._ranked(who)[0][: room[who]]] = True
            for number in rows["number"][rows["rich"] & ~kept].tolist():
                del self._rich[who][number]
            self._blocks.keep(who, kept)

    def clear(self, who: int) -> None:
        """Drop all of a character's episodes."""
        self._fit()
        self._blocks.release(who)
        self._keepers.clear(who)
        self._rich.pop(who, None)

    def state(self, count: int) -> State | None:
        if not self.used:
            return None
        rich = [
            [who, dumped(kept[number])] for who, kept in sorted(self._rich.items()) for number in sorted(kept)
        ]
        return {"blocks": self._blocks.state(count), "keepers": self._keepers.state(count), "rich": rich}

    def restore(self, state: State | None, count: int) -> None:
        if state is None:
            return
        self.used = True
        self._blocks.restore(state["blocks"], count)
        self._keepers.restore(state["keepers"], count)
        for who, fields in state["rich"]:
            episode = revived(Episode, fields)
            self._rich.setdefault(who, {})[episode.number] = episode


@kernel
def _file(ids: Array, new: Array, heads: Array, rows: Array, writes: Array, lost: Array) -> None:
    """File ``new[i]`` for ``ids[i]``, and number it. ``lost[i]`` numbers a rich one that gave way."""
    for i in range(len(ids)):
        who, episode = ids[i], new[i]
        head = heads[who]
        if head.most == 0:
            continue
        writes[who] += 1
        episode.value, episode.salience = min(max(episode.value, -1), 1), min(max(episode.salience, 0), 1)
        episode.number = episode.stamp = writes[who]
        same, faintest, least = -1, head.start, np.inf
        for at in range(head.start, head.start + head.count):
            row = rows[at]
            plain = not (row.rich or episode.rich)
            if plain and row.event == episode.event and row.subject == episode.subject:
                same = at
                break
            prominence = row.salience * row.weight / (1 + (writes[who] - row.stamp) / _CROWDING)
            if prominence < least or (prominence == least and row.number < rows[faintest].number):
                faintest, least = at, prominence
        if same >= 0:
            episode.number, episode.times = rows[same].number, min(rows[same].times + 1, 2**30)
            rows[same] = episode
        elif head.count < head.most:
            rows[head.start + head.count] = episode
            head.count += 1
        else:
            lost[i] = rows[faintest].number if rows[faintest].rich else 0
            rows[faintest] = episode
