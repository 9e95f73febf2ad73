"""The first thing that stops a character from seeing a subject that is not shut away."""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.percepts import DOOR
from witting.core.senses import Sight
from witting.explain import probes
from witting.explain.words import Reason, number, span, where
from witting.senses import eyes
from witting.space.thin import SOLID
from witting.truth.truth import Truth


class Look:
    """One character's look at one subject. Each test that is reached adds to ``numbers``."""

    def __init__(self, truth: Truth, system: Any, who: int, subject: int) -> None:
        self._truth, self._system, self._who, self._subject = truth, system, who, subject
        self._sight: Sight = system.roster.settings_of(who)
        self._other = truth.common.names.of[subject]
        self._numbers: dict[str, Any] = {}
        self._clarity = 1.0

    def reason(self) -> Reason:
        stopped = self._along_line() if self._truth.common.space.dims else self._along_link()
        stopped = stopped or self._making_out() or self._noticing() or self._waiting()
        return stopped or self._because(None, "nothing stops it")

    def _because(self, cause: str | None, text: str, **numbers: Any) -> Reason:
        return Reason(Sight.keyword, cause, text, self._numbers | numbers)

    def _along_line(self) -> Reason | None:
        truth, sight, other = self._truth, self._sight, self._other
        in_level, fov = truth.common.space.dims == 3, sight.peripheral_fov or sight.fov
        found = (probes.look_in_level if in_level else probes.look_at)(
            truth, self._system, self._who, self._subject
        )
        self._numbers = {"distance": found.distance, "range": sight.range, "angle": found.angle, "fov": fov}
        if in_level:
            self._numbers["exposure"] = found.exposure
        if truth.things.traits[self._subject]["kind"] == DOOR and not sight.doors:
            return self._because("doors", "doors are perceived only with Sight(doors=True)")
        if not found.in_range:
            text = f"{other} is {number(found.distance)} away, beyond the range of {number(sight.range)}"
            return self._because("range", text)
        if not found.in_cone:
            cone = f"outside the cone of {number(fov / 2)}° either side"
            return self._because("angle", f"{other} is {number(found.angle)}° off its facing, {cone}")
        if not found.exposure:
            return self._hidden_in_level(found) if in_level else self._hidden_on_grid(found.blocker)
        self._note_murk(found.light, found.hiding, found.clarity)
        return None

    def _hidden_in_level(self, found: probes.Sighting) -> Reason:
        thing = {"blocker": str(self._truth.common.names.of[found.blocker])} if found.blocker >= 0 else {}
        blocked = (
            f"the line to its top is blocked by {thing.get('blocker', 'the level')} at {where(found.end)}"
        )
        return self._because(
            "blocked", f"no part of {self._other} shows: {blocked}", point=found.end, **thing
        )

    def _hidden_on_grid(self, spot: int) -> Reason:
        doors, index, cell = self._truth.doors, divmod(spot, 1 << 16), self._truth.common.space.centre(spot)
        if spot in doors.ids and doors.shut[index]:
            what = "the shut door at"
        else:
            what = "a wall at" if doors.opaque[index] & SOLID else "a thin wall before"
        return self._because("blocked", f"the line is blocked by {what} {where(cell)}", cell=cell)

    def _along_link(self) -> Reason | None:
        truth = self._truth
        here, there = (probes.place_of(truth, each) for each in (self._who, self._subject))
        signal = self._numbers["signal"] = probes.signal_between(truth, here, there, hops=1, through="light")
        if not signal:
            return self._because("blocked", f"no link passes light from {there} to {here}")
        self._note_murk(*probes.look_into(truth, self._system, self._who, self._subject, signal))
        return None

    def _note_murk(self, light: float, concealment: float, clarity: float) -> None:
        self._numbers |= {"light": light, "concealment": concealment}
        self._clarity = clarity

    def _making_out(self) -> Reason | None:
        sight, other, numbers = self._sight, self._other, self._numbers
        if self._clarity == eyes.PERIPHERAL:
            reach = sight.range * sight.peripheral
            text = (
                f"{other} is {number(numbers['angle'])}° off its facing, at the edge of its vision, "
                f"and {number(numbers['distance'])} away, where it sees only {number(reach)}"
            )
            return self._because("periphery", text, range=reach)
        if self._clarity == eyes.DARK:
            lack = (
                f"the light on {other} is {number(numbers['light'])}, and it needs {number(sight.min_light)}"
            )
            return self._because("dark", f"it is too dark: {lack}", min_light=sight.min_light)
        if self._clarity == eyes.CONCEALED:
            text = f"{other} has concealment {number(numbers['concealment'])}"
            return self._because("concealed", f"{text}, which takes that share off the range")
        numbers["clarity"] = self._clarity
        return None

    def _noticing(self) -> Reason | None:
        sight, meters = self._sight, self._system.views.meters.of(self._who)
        meter = next(iter(meters[meters["subject"] == self._subject]), None)
        if not (sight.reaction_delay or sight.notice_time) or (meter is not None and meter["acquired"]):
            return None
        level, watched = 0.0, 0.0
        if meter is not None:
            level = float(meter["level"])
            watched = 0.0 if meter["since"] == NEVER else int(meter["glimpsed"] - meter["since"]) / SECOND
        self._numbers |= {"in_sight_for": watched, "reaction_delay": sight.reaction_delay, "awareness": level}
        if watched < sight.reaction_delay:
            delay = f"less than the reaction delay of {span(sight.reaction_delay)}"
            return self._because(
                "reaction_delay", f"{self._other} has been in sight for {span(watched)}, {delay}"
            )
        rate = self._clarity / sight.notice_time if sight.notice_time else math.inf
        lack = f"needs {span((1 - level) / rate)} more to fill"
        return self._because("awareness", f"its awareness of {self._other} is {number(level)}, and {lack}")

    def _waiting(self) -> Reason | None:
        wait = int(self._system.roster.next_pass[self._who] - self._truth.common.clock.now) / SECOND
        if wait <= 0 or self._subject in self._system.views.of(self._who):
            return None
        text = f"nothing is in the way, but its next look is in {span(wait)}"
        return self._because("interval", text, next_look=wait)
