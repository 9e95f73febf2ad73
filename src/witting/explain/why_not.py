"""Why a character does not sense something: the first thing that stops each sense, as things stand."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from witting.core.clock import SECOND
from witting.core.names import Name
from witting.core.senses import Hearing, Nearby, Sight, Smell
from witting.explain import probes
from witting.explain.why_unseen import Look
from witting.explain.words import Explanation, Reason, number
from witting.minds.knowledge import Knowledge
from witting.senses.system import SenseSystem
from witting.truth.truth import Truth

#: A sound from more than this many times a listener's range is not followed round walls.
_FAR = 4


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
        self.truth, self.things, self.who, self.subject = truth, truth.things, who, subject
        self.name, self.other = truth.common.names.of[who], truth.common.names.of[subject]

    def stops_all(self, has_senses: bool, on: dict[str, bool]) -> Reason | None:
        for holds, cause, text in (
            (self.who == self.subject, "self", "no one is among its own percepts"),
            (not self.things.exists(self.subject), "absent", f"{self.other} is not in the world"),
            (not has_senses, "senseless", f"{self.name} has no senses"),
            (self.truth.is_dead(self.who), "dead", f"{self.name} is dead"),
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
            return self._own(name, system)
        if not self.things.look[self.subject]["shows"]:
            return self._shut_away(name)
        if name == Nearby.keyword:
            return self._nearby(system.roster.settings_of(self.who))
        return Look(self.truth, system, self.who, self.subject).reason()

    def _own(self, name: str, system: Any) -> Reason:
        if self.subject in system.views.of(self.who):
            return Reason(name, None, f"the function returned {self.other}")
        return Reason(name, "not_returned", f"the function did not return {self.other}")

    def _shut_away(self, name: str) -> Reason:
        holder = int(self.things.look[self.subject]["holder"])
        while not self.things.look[holder]["shut"]:
            holder = int(self.things.look[holder]["holder"])
        container = self.truth.common.names.of[holder]
        text = f"{self.other} is inside {container}, which is closed"
        return Reason(name, "shut_away", text, {"container": container})

    def _nearby(self, nearby: Nearby) -> Reason:
        here, there = (probes.place_of(self.truth, each) for each in (self.who, self.subject))
        reaching = partial(probes.signal_between, self.truth, here, there)
        signal = reaching(hops=nearby.hops)
        strength = f"the signal from {there} is {number(signal)}"
        if reaching(hops=nearby.hops, least=nearby.min_signal):
            cause, text = None, f"nothing stops it; {strength}"
        elif signal:
            cause, text = "signal", f"{strength}, below the least of {number(nearby.min_signal)}"
        elif reaching():
            cause, text = "range", f"{there} is more than {nearby.hops} links from {here}"
        else:
            cause, text = "blocked", f"no light or sound passes from {there} to {here}"
        numbers = {"hops": nearby.hops, "min_signal": nearby.min_signal, "signal": signal}
        return Reason(Nearby.keyword, cause, text, numbers)

    def _hearing(self, system: Any) -> Reason:
        """Hearing never tells who is there, so this is about a sound of loudness 1 from the subject."""
        reach = system.roster.settings["range"].item(self.who)
        straight = probes.distance(self.truth, self.who, self.subject)
        is_far = straight > _FAR * reach
        path = straight if is_far else probes.sound_from(self.truth, system, self.who, self.subject)
        numbers = {"path": path, "range": reach, "margin": reach - path if path < math.inf else -math.inf}
        sound, bound = f"a sound of loudness 1 from {self.other}", "at least " if is_far else ""
        route = f"its path counts as {bound}{number(path)}, against a range of {number(reach)}"
        if path == math.inf:
            cause, text = "blocked", f"no opening lets {sound} through"
        elif probes.carries(path, reach):
            cause, text = None, f"{sound} would be heard, though not who made it: {route}"
        else:
            cause, text = "range", f"{sound} would fall short by {bound}{number(path - reach)}: {route}"
        return Reason(Hearing.keyword, cause, text, numbers)
