"""Rules that can never fire."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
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
        valence = rule.emotional_state_shift[0]
        return self.motifs.issuperset(rule.trigger_motifs) and (valence == ANY or valence in self.valences)

    def undergo(self, filed: Mapping[str | None, list[Rule]]) -> set[str]:
        """Take in every rule that suits it, or comes to, and return their names."""
        fired: set[str] = set()
        while True:
            near = (rule for motif in (None, *self.motifs) for rule in filed.get(motif, ()))
            if not (ready := [rule for rule in near if rule.name not in fired and self.suits(rule)]):
                return fired
            for rule in sorted(ready, key=lambda each: each.name):
                fired.add(rule.name)
                self._take_in(rule)

    def _take_in(self, rule: Rule) -> None:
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
    possible = [rule for rule in rules if not causes[rule.name]]
    uses = Counter(motif for rule in possible for motif in rule.trigger_motifs)
    # Each rule is filed under its rarest motif, so that a prospect meets only those that it might suit.
    filed, carriers = defaultdict[str | None, list[Rule]](list), defaultdict[str | None, list[Prospect]](list)
    for rule in possible:
        filed[min(rule.trigger_motifs, key=uses.__getitem__, default=None)].append(rule)
    fired = set[str]().union(*(prospect.undergo(filed) for prospect in prospects))
    for prospect in prospects:
        for motif in (None, *prospect.motifs):
            carriers[motif].append(prospect)
    for index, rule in enumerate(rules):
        if rule.name not in fired:
            likely = min((carriers[motif] for motif in (None, *rule.trigger_motifs)), key=len)
            yield index, _never(rule, causes[rule.name] or _unwritten(rule, likely))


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
