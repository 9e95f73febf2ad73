"""Why a character does not sense something: the first thing that stops each sense, as things stand."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from witting.core.clock import NEVER, SECOND
from witting.core.names import Name
from witting.core.percepts import DOOR
from witting.core.senses import Hearing, Nearby, Sight, Smell
from witting.explain import probes
from witting.explain.words import Explanation, number, span, where
from witting.minds.knowledge import Knowledge
from witting.senses import eyes
from witting.senses.system import SenseSystem
from witting.space.thin import SOLID
from witting.truth.truth import Truth


@dataclass(frozen=True, slots=True)
class Reason:
    """``cause`` is a word for what stops ``sense``, or ``None``. With no sense, it stops them all."""

    sense: str | None
    cause: str | None
    text: str
    numbers: dict[str, Any] = field(default_factory=dict)


@dataclass
class WhyNot(Explanation):
    """``perceived`` says whether the subject was in the character's last pass."""

    character: Name
    subject: Name
    time: float
    perceived: bool
    reasons: list[Reason]
    lines: list[str]


def why_not(
    truth: Truth,
    knowledge: Knowledge,
    senses: dict[str, SenseSystem],
    on: dict[str, bool],
    who: int,
    subject: int,
) -> WhyNot:
    case = _Case(truth, who, subject)
    own = {name: system for name, system in senses.items() if system.roster.has(who)}
    if general := case.stops_all(bool(own), on):
        reasons = [general]
    else:
        reasons = [
            case.examine(name, system) if on[name] else Reason(name, "off", "it is switched off")
            for name, system in own.items()
        ]
    perceived = subject in knowledge.sensed.perceived(who)
    lines = [
        f"{case.name} {'perceived' if perceived else 'did not perceive'} {case.other} in its last pass. "
        "As things stand:"
    ]
    lines += (f"- {f'{reason.sense}: ' if reason.sense else ''}{reason.text}." for reason in reasons)
    return WhyNot(case.name, case.other, truth.common.clock.now / SECOND, perceived, reasons, lines)


class _Case:
    """One character and one subject."""

    def __init__(self, truth: Truth, who: int, subject: int) -> None:
        truth.things.settle()
        self.truth, self.space, self.things, self.who, self.subject = (
            truth,
            truth.common.space,
            truth.things,
            who,
            subject,
        )
        self.name, self.other = truth.common.names.of[who], truth.common.names.of[subject]

    def stops_all(self, has_senses: bool, on: dict[str, bool]) -> Reason | None:
        for holds, cause, text in (
            (self.who == self.subject, "self", "no one is among its own percepts"),
            (not self.things.exists(self.subject), "absent", f"{self.other} is not in the world"),
            (not has_senses, "senseless", f"{self.name} has no senses"),
            (not self.things.traits[self.who]["awake"], "asleep", f"{self.name} is asleep"),
            (not on["perception"], "off", "perception is switched off"),
        ):
            if holds:
                return Reason(None, cause, text)
        return None

    def examine(self, name: str, system: Any) -> Reason:
        system.catch_up()
        if name == Hearing.keyword:
            return self._hearing(system)
        if name == Smell.keyword:
            return Reason(name, "no_identity", "a smell tells which way to go, but not what gives it off")
        if name not in (Sight.keyword, Nearby.keyword):
            gave = self.subject in system.views.of(self.who)
            return Reason(
                name,
                None if gave else "not_returned",
                f"the function {'returned' if gave else 'did not return'} {self.other}",
            )
        if not self.things.look[self.subject]["shows"]:
            holder = int(self.things.look[self.subject]["holder"])
            while not self.things.look[holder]["shut"]:
                holder = int(self.things.look[holder]["holder"])
            container = self.truth.common.names.of[holder]
            return Reason(
                name,
                "shut_away",
                f"{self.other} is inside {container}, which is closed",
                {"container": container},
            )
        if name == Nearby.keyword:
            return self._nearby(system.roster.settings_of(self.who))
        sight = system.roster.settings_of(self.who)
        stopped, numbers = (
            self._line_of_sight(system, sight) if self.space.dims else self._link_of_sight(system)
        )
        return stopped or self._making_out(sight, numbers) or self._noticing(system, sight, numbers)

    def _place(self, entity: int) -> Any:
        return self.space.centre(self.things.look[entity]["spot"])

    def _line_of_sight(self, system: Any, sight: Sight) -> tuple[Reason | None, dict[str, Any]]:
        if self.space.dims == 3:
            found, shown, end = probes.look_in_level(self.truth, system, self.who, self.subject)
        else:
            found, shown, end = probes.look_at(self.truth, system, self.who, self.subject), 1.0, None
        fov = sight.peripheral_fov or sight.fov
        numbers: dict[str, Any] = {
            "distance": found.distance,
            "range": sight.range,
            "angle": found.angle,
            "fov": fov,
        }
        if end:
            numbers["exposure"] = shown
        if self.things.traits[self.subject]["kind"] == DOOR and not sight.doors:
            cause, text = "doors", "doors are perceived only with Sight(doors=True)"
        elif not found.in_range:
            cause, text = (
                "range",
                f"{self.other} is {number(found.distance)} away, beyond the range of {number(sight.range)}",
            )
        elif not found.in_cone:
            cause = "angle"
            text = (
                f"{self.other} is {number(found.angle)}° off its facing, "
                f"outside the cone of {number(fov / 2)}° either side"
            )
        elif not shown:
            cause, numbers["point"], what = "blocked", end, "the level"
            if found.blocker >= 0:
                what = numbers["blocker"] = str(self.truth.common.names.of[found.blocker])
            text = f"no part of {self.other} shows: the line to its top is blocked by {what} at {where(end)}"
        elif found.blocker >= 0 and not end:
            cause, numbers["cell"] = "blocked", self.space.centre(found.blocker)
            door = (
                found.blocker in self.truth.doors.ids
                and self.truth.doors.shut[divmod(found.blocker, 1 << 16)]
            )
            solid = self.truth.doors.opaque[divmod(found.blocker, 1 << 16)] & SOLID
            what = "the shut door at" if door else "a wall at" if solid else "a thin wall before"
            text = f"the line is blocked by {what} {where(numbers['cell'])}"
        else:
            return None, numbers | {
                "light": found.light,
                "concealment": found.hiding,
                "clarity": found.clarity,
            }
        return Reason(Sight.keyword, cause, text, numbers), numbers

    def _link_of_sight(self, system: Any) -> tuple[Reason | None, dict[str, Any]]:
        here, there = self._place(self.who), self._place(self.subject)
        signal = self.space.spread(here, hops=1, through="light", min_signal=1e-300).get(there, 0.0)
        if not signal:
            return Reason(
                Sight.keyword, "blocked", f"no link passes light from {there} to {here}", {"signal": 0.0}
            ), {}
        light, hiding, clarity = probes.look_into(self.truth, system, self.who, self.subject, signal)
        return None, {"signal": signal, "light": light, "concealment": hiding, "clarity": clarity}

    def _making_out(self, sight: Sight, numbers: dict[str, Any]) -> Reason | None:
        clarity = numbers.pop("clarity")
        if clarity == eyes.PERIPHERAL:
            cause, numbers["range"] = "periphery", sight.range * sight.peripheral
            text = (
                f"{self.other} is {number(numbers['angle'])}° off its facing, at the edge of its vision, "
                f"and {number(numbers['distance'])} away, where it sees only {number(numbers['range'])}"
            )
        elif clarity == eyes.DARK:
            cause, numbers["min_light"] = "dark", sight.min_light
            text = (
                f"it is too dark: the light on {self.other} is {number(numbers['light'])}, "
                f"and it needs {number(sight.min_light)}"
            )
        elif clarity == eyes.CONCEALED:
            cause = "concealed"
            text = (
                f"{self.other} has concealment {number(numbers['concealment'])}, "
                f"which takes that share off the range"
            )
        else:
            numbers["clarity"] = clarity
            return None
        return Reason(Sight.keyword, cause, text, numbers)

    def _noticing(self, system: Any, sight: Sight, numbers: dict[str, Any]) -> Reason:
        now, meters = self.truth.common.clock.now, system.views.meters.of(self.who)
        meter = next(iter(meters[meters["subject"] == self.subject]), None)
        if (sight.reaction_delay or sight.notice_time) and not (meter is not None and meter["acquired"]):
            watched = (
                0.0
                if meter is None or meter["since"] == NEVER
                else int(meter["glimpsed"] - meter["since"]) / SECOND
            )
            numbers |= {"in_sight_for": watched, "reaction_delay": sight.reaction_delay}
            numbers["awareness"] = 0.0 if meter is None else float(meter["level"])
            if watched < sight.reaction_delay:
                text = (
                    f"{self.other} has been in sight for {span(watched)}, "
                    f"less than the reaction delay of {span(sight.reaction_delay)}"
                )
                return Reason(Sight.keyword, "reaction_delay", text, numbers)
            rate = numbers["clarity"] / sight.notice_time if sight.notice_time else math.inf
            text = (
                f"its awareness of {self.other} is {number(numbers['awareness'])}, "
                f"and needs {span((1 - numbers['awareness']) / rate)} more to fill"
            )
            return Reason(Sight.keyword, "awareness", text, numbers)
        wait = int(system.roster.next_pass[self.who] - now) / SECOND
        if wait > 0 and self.subject not in system.views.of(self.who):
            return Reason(
                Sight.keyword,
                "interval",
                f"nothing is in the way, but its next look is in {span(wait)}",
                numbers | {"next_look": wait},
            )
        return Reason(Sight.keyword, None, "nothing stops it", numbers)

    def _nearby(self, nearby: Nearby) -> Reason:
        here, there = self._place(self.who), self._place(self.subject)

        def signal(hops: int | None, least: float) -> float:
            return float(self.space.spread(here, hops=hops, min_signal=least).get(there, 0.0))

        numbers: dict[str, Any] = {
            "hops": nearby.hops,
            "min_signal": nearby.min_signal,
            "signal": signal(nearby.hops, 1e-300),
        }
        if signal(nearby.hops, nearby.min_signal):
            cause, text = None, f"nothing stops it; the signal from {there} is {number(numbers['signal'])}"
        elif numbers["signal"]:
            cause = "signal"
            text = (
                f"the signal from {there} is {number(numbers['signal'])}, "
                f"below the least of {number(nearby.min_signal)}"
            )
        elif signal(None, 1e-300):
            cause, text = "range", f"{there} is more than {nearby.hops} links from {here}"
        else:
            cause, text = "blocked", f"no light or sound passes from {there} to {here}"
        return Reason(Nearby.keyword, cause, text, numbers)

    def _hearing(self, system: Any) -> Reason:
        """Hearing never tells who is there, so this is about a sound of loudness 1 from the subject."""
        reach = system.roster.settings_of(self.who).range
        heard, path = probes.listen_to(self.truth, system, self.who, self.subject)
        numbers = {"path": path, "range": reach, "margin": reach - path if np.isfinite(path) else -math.inf}
        sound = f"a sound of loudness 1 from {self.other}"
        if path == math.inf:
            return Reason(Hearing.keyword, "blocked", f"no opening lets {sound} through", numbers)
        route = f"its path counts as {number(path)}, against a range of {number(reach)}"
        if heard:
            return Reason(
                Hearing.keyword, None, f"{sound} would be heard, though not who made it: {route}", numbers
            )
        return Reason(
            Hearing.keyword, "range", f"{sound} would fall short by {number(path - reach)}: {route}", numbers
        )
