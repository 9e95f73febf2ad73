"""Rules that can never fire."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from witting.core.nested import ANY
from witting.memory.rules.operators import VALENCE
from witting.memory.rules.rule import Rule
from witting.memory.rules.rulebook import Rulebook, dissonance_of


@dataclass
class Prospect:
    """Every motif and valence that one episode has, or that rules could ever give it."""

    motifs: set[str]
    valences: set[str]

    def suits(self, rule: Rule) -> bool:
        return self.motifs.issuperset(rule.trigger_motifs) and rule.emotional_state_shift[0] in (
            ANY,
            *self.valences,
        )

    def take_in(self, rule: Rule) -> None:
        for operation in rule.operations:
            if operation.field == VALENCE:
                self.valences.add(operation.arguments[0])
            elif operation.field == "motif" and operation.operator != "remove":
                self.motifs.update(*(operation.on((motif,)) for motif in [*self.motifs, ""]))


def self_defeating(rules: Iterable[Rule], contradictions: bool = True) -> Iterator[tuple[int, str]]:
    """The index of each rule that no character could fire, or that would do nothing, and why.

    Without ``contradictions``, no belief is at odds with another.
    """
    for index, rule in enumerate(rules):
        before, after = rule.emotional_state_shift
        shifts = before != after or before == ANY
        if rule.conflict_threshold > (most := dissonance_of(shifts, contradictions, 2)):
            lack = "no beliefs at odds" if shifts else f"no shift from {before}"
            yield index, _never(rule, f"with {lack}, dissonance is at most {most}, below its threshold")
        elif not rule.operations:
            yield index, f"rule {rule.name!r} changes nothing"


def unreachable(
    rules: Rulebook, prospects: list[Prospect], beliefs: Collection[str], emotions: Collection[str]
) -> Iterator[tuple[int, str]]:
    """The same for rules that these episodes, beliefs and emotions never meet, even by way of other rules.

    It errs towards silence. ``prospects`` grow by all that the rules could add.
    """
    causes = {rule.name: _unmet(rule, beliefs, emotions) for rule in rules}
    possible, fired = [rule for rule in rules if not causes[rule.name]], set[str]()
    for prospect in prospects:
        waiting = possible
        while ready := {rule.name: rule for rule in waiting if prospect.suits(rule)}:
            waiting = [rule for rule in waiting if rule.name not in ready]
            fired |= ready.keys()
            for rule in ready.values():
                prospect.take_in(rule)
    for index, rule in enumerate(rules):
        if rule.name not in fired:
            yield index, _never(rule, causes[rule.name] or _unwritten(rule, prospects))


def _unmet(rule: Rule, beliefs: Collection[str], emotions: Collection[str]) -> str | None:
    if missing := [belief for belief in rule.required_beliefs if belief not in beliefs]:
        return f"nobody comes to believe {missing[0]}"
    emotion = rule.emotional_state_shift[1]
    return None if emotion == ANY or emotion in emotions else f"nobody comes to feel {emotion}"


def _unwritten(rule: Rule, prospects: list[Prospect]) -> str:
    motifs = " and ".join(rule.trigger_motifs) or "any motif"
    if not any(each.motifs.issuperset(rule.trigger_motifs) for each in prospects):
        return f"nothing comes to carry {motifs}"
    return f"nothing that carries {motifs} comes to have the valence {rule.emotional_state_shift[0]}"


def _never(rule: Rule, cause: str) -> str:
    return f"rule {rule.name!r} can never fire: {cause}"
