"""Noticing: of all that is in line of sight, what is made out, and how soon.

It thins the lists that a pass of sight has made. Where there is no darkness, concealment, periphery or
delay, it does not run at all.
"""

from typing import Any

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.meters import Meters
from witting.core.percepts import PLACE, Percepts
from witting.core.predicates import CONCEALMENT, COVER
from witting.core.roster import Roster
from witting.core.threads import Scratch, share
from witting.senses.eyes import CLEAR_AIR, KEEN, Murk, clarity_of_place, clarity_of_point, cover_at
from witting.senses.levellight import LevelLight
from witting.senses.light import FULL, Light
from witting.senses.lines import LineKeeper, Lines
from witting.space.level.rays import BODY_POINTS
from witting.space.points import pace_of
from witting.truth.truth import Truth

_CLOSE_CELLS = 1.5
#: The columns that a roster of ``Sight`` needs for noticing.
COLUMNS = {"looked": np.int64(NEVER)}


class Surroundings:
    """Light and cover as they stood when last worked out."""

    def __init__(self, truth: Truth) -> None:
        self._truth, self._light = truth, Light(truth)
        self._cover, self._covered = np.zeros(0), np.zeros(0, np.int64)
        self._level = LevelLight(truth) if truth.common.space.dims == 3 else None

    @property
    def murky(self) -> bool:
        """Whether anything but a wall could hide a thing from a plain eye."""
        truth = self._truth
        return truth.common.ambient < 1 or bool(truth.things.used & (1 << CONCEALMENT | 1 << COVER))

    def murk(self, keen: Array, meters: Meters, lines: Lines | None) -> Murk:
        truth, lit = self._truth, CLEAR_AIR.lit
        width = truth.common.space.width if lines else 1 << 16
        rest = width, meters.heads, meters.columns["meter"]
        if self._level:
            lit = self._level.lit() if truth.common.ambient < 1 else lit
            return Murk(keen, truth.common.ambient, lit, self._level.cover(), *rest)
        if truth.common.ambient < 1:
            if lines:
                self._light.light_cells(lines)
            else:
                self._light.light_places()
            lit = self._light.lit
        if len(ids := truth.things.having(COVER)) or len(self._covered):
            size, spots = lines.opaque.size if lines else len(truth.places), truth.things.look["spot"][ids]
            if len(self._cover) != size:
                self._cover = np.zeros(size)
            self._cover[self._covered] = 0
            self._covered = (spots >> 16) * width + (spots & 0xFFFF)
            np.maximum.at(self._cover, self._covered, truth.things.value[ids, COVER])
        return Murk(keen, truth.common.ambient, lit, self._cover, *rest)


class Noticing:
    """The noticing of all who have one world's ``Sight``."""

    def __init__(self, truth: Truth, roster: Roster[Any], meters: Meters) -> None:
        self._truth, self._roster, self.meters = truth, roster, meters
        self.surroundings = Surroundings(truth)
        self._aside, self._lines_aside = Surroundings(truth), LineKeeper(truth)
        self._murk: Murk | None = None
        self.keen = CLEAR_AIR.keen
        self._slow = self._wary = np.zeros(0, np.bool_)
        self._any_wary = False
        self._where = Scratch(lambda size: np.zeros(size, np.uint32))

    def survey(self, awake: Array) -> None:
        common, settings = self._truth.common, self._roster.settings
        self.keen = keen = np.zeros(len(settings), KEEN)
        keen["min_light"], keen["peripheral"] = settings["min_light"], settings["peripheral"]
        near = _CLOSE_CELLS * pace_of(common.space)
        keen["close"] = np.where(np.isnan(settings["close_range"]), near, settings["close_range"])
        for field, setting in (("delay", "reaction_delay"), ("notice", "notice_time"), ("fade", "fade_time")):
            keen[field] = np.round(settings[setting] * SECOND)
        self._slow = (keen["delay"] > 0) | (keen["notice"] > 0)
        self._wary = self._slow | (settings["peripheral_fov"] > settings["fov"])
        self._any_wary = bool(self._wary[awake].any())
        self.meters.fit(len(settings))
        self.meters.heads["count"][: len(settings)][~self._slow] = 0

    def resume(self) -> None:
        """Sight has been switched off, and the time since each last looked is not to count as watching."""
        looked, meters, now = self._roster.looked, self.meters.columns["meter"], self._truth.common.clock.now
        ids = np.flatnonzero(looked != NEVER)
        rows, gaps = self.meters.rows(ids), np.repeat(now - looked[ids], self.meters.heads["count"][ids])
        meters["since"][rows] += gaps * (meters["since"][rows] != NEVER)
        looked[ids] = now

    def applies_to(self, ids: Array) -> Array:
        """A mask of those whose lists have to be thinned."""
        return np.ones(len(ids), np.bool_) if self.surroundings.murky else self._wary[ids]

    @property
    def murk(self) -> Murk:
        """What the last pass used; in a world that has just been loaded, what the next would."""
        return self._murk or self.murk_now()

    def murk_now(self) -> Murk:
        """The murk as things stand, worked out aside so that ``murk`` stays as it is."""
        self._truth.things.settle()
        lines = self._lines_aside.update(0) if self._truth.common.space.dims == 2 else None
        return self._aside.murk(self.keen, self.meters, lines)

    def thin(self, percepts: Percepts, eyes: Array, lines: Lines | None = None) -> None:
        """Drop from a pass what is not made out or not yet noticed. Among places there are no ``eyes``."""
        if not (self._any_wary or self.surroundings.murky):
            self._murk = CLEAR_AIR
            return
        truth, heads, common = self._truth, self.meters.heads, self._truth.common
        due = percepts.due[self.applies_to(percepts.due)]
        slow = due[self._slow[due]]
        heads["need"][slow] = heads["count"][slow] + percepts.heads["count"][percepts.owner[slow]]
        self.meters.grow(slow)
        self._murk = murk = self.surroundings.murk(self.keen, self.meters, lines)
        things = truth.things
        inputs = percepts._replace(due=due), murk, eyes, things.look, things.value, self._roster.looked

        def job(lane: int, first: int, stop: int) -> int:
            return _thin(*inputs, common.clock.now, self._where.of(lane, len(common.names)), first, stop)

        share(job, len(due), 300, common.threads)
        if "awareness" in truth.events.wanted:
            self._announce(slow)

    def _announce(self, slow: Array) -> None:
        truth, meters = self._truth, self.meters.columns["meter"].take(self.meters.rows(slow))
        owners, names = np.repeat(slow, self.meters.heads["count"][slow]), truth.common.names.of
        moved = meters["level"] != meters["was"]
        for who, subject, was, now in sorted(
            (who, *meter)
            for who, meter in zip(
                owners[moved].tolist(), meters[["subject", "was", "level"]][moved].tolist(), strict=True
            )
        ):
            for level in sorted(
                truth.common.symbols[self._roster.settings[who]["levels"]], reverse=now < was
            ):
                if (was >= level) != (now >= level):
                    way = "rose to" if now > was else "fell below"
                    truth.events.emit(
                        "awareness", names[who], names[subject], level=level, rising=now > was, way=way
                    )


def light_levels(murk: Murk, size: int) -> Array:
    """The light on each of ``size`` cells or places, as ``eyes.light_at`` gives it."""
    return np.minimum(murk.ambient + (murk.lit / FULL if len(murk.lit) else np.zeros(size)), 1)


@inline
def hiding_of(murk: Murk, value: Array, subject: int, spot: int) -> float:
    """How well a thing is hidden, by its own concealment and by cover; what gives cover does not get it."""
    own = value[subject, CONCEALMENT] if value.shape[1] > CONCEALMENT else 0.0
    gives_cover = value.shape[1] > COVER and value[subject, COVER] > 0
    return 1 - (1 - own) * (1 if gives_cover else 1 - cover_at(murk, spot))


@inline
def clarity_of(
    murk: Murk, eyes: Array, look: Array, value: Array, who: int, subject: int, signal: float
) -> float:
    """The clarity of a thing that is in line of sight. In a level, ``signal`` tells how much of it shows."""
    thing = look[subject]
    hiding = hiding_of(murk, value, subject, thing.spot)
    if len(eyes):
        clarity = clarity_of_point(murk, who, eyes[who], thing.x, thing.y, thing.z, thing.spot, hiding)
        return clarity * int(signal) / BODY_POINTS if eyes[who].tall and clarity > 0 else clarity
    return clarity_of_place(murk, who, thing.spot == look[who].spot, signal, thing.spot, hiding)


@steady
@kernel
def _thin(
    percepts: Percepts,
    murk: Murk,
    eyes: Array,
    look: Array,
    value: Array,
    looked: Array,
    now: int,
    where: Array,
    first: int,
    stop: int,
) -> int:
    for i in range(first, stop):
        who = percepts.due[i]
        view, head, keen = percepts.heads[percepts.owner[who]], murk.heads[who], murk.keen[who]
        seen, signal = percepts.subject[view.start :], percepts.signal[view.start :]
        meters = murk.meters[head.start :]
        slow, elapsed, kept, count = keen.delay > 0 or keen.notice > 0, now - looked[who], 0, 0
        if slow:
            looked[who] = now
        for row in range(head.count):
            if meters[row].level > 0 or meters[row].since != NEVER:
                meters[count] = meters[row]
                where[meters[count].subject] = count
                meters[count].was, meters[count].level = meters[count].level, -1.0
                count += 1
        old = count

        for n in range(view.count):
            subject = seen[n]
            clarity = clarity_of(murk, eyes, look, value, who, subject, signal[n])
            noticed = clarity > 0
            if slow and noticed and subject != who and look[subject].shows != PLACE:
                row = wide(where[subject])
                if row >= old or meters[row].subject != subject:
                    row, count = count, count + 1
                    new = meters[row]
                    new.subject, new.since, new.was, new.acquired = subject, NEVER, 0.0, False
                noticed = _glimpse(meters[row], keen, look[subject], clarity, elapsed, now)
            seen[kept], signal[kept] = subject, signal[n]
            kept += noticed
        view.count, head.count = kept, count

        # A level that is still below zero marks a subject that was not in sight.
        for row in range(old):
            meter = meters[row]
            if meter.level < 0:
                meter.level, meter.since = max(meter.was - elapsed / max(keen.fade, 1.0), 0.0), NEVER
                meter.acquired &= meter.level > 0
    return 0


@inline
def _glimpse(meter: Any, keen: Any, thing: Any, clarity: float, elapsed: int, now: int) -> bool:
    """Raise a meter for a pass in which its subject is in sight, and return whether it is noticed."""
    if meter.since == NEVER:
        meter.since = now
    meter.x, meter.y, meter.z, meter.spot = thing.x, thing.y, thing.z, thing.spot
    meter.glimpsed, meter.level = now, meter.was
    watched = now - meter.since - keen.delay
    if meter.acquired or (watched >= 0 and keen.notice == 0):
        meter.level = 1.0
    elif watched > 0:
        meter.level += clarity * min(watched, elapsed) / keen.notice
    if meter.level >= 1 - 1e-9:
        meter.level, meter.acquired = 1.0, True
    return bool(meter.acquired)
