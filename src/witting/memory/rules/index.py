"""Finding the rules that match, without looking at those that do not.

Each rule is a path through a tree: its two emotions, then the motifs and beliefs that it needs, the rarest
first. A search follows only the branches that the recall satisfies.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product, takewhile

from witting.core.nested import ANY
from witting.memory.rules.rule import Rule

#: A motif or a belief, marked as which.
_Need = tuple[bool, str]


class _Branch:
    __slots__ = ("further", "rules")

    def __init__(self) -> None:
        self.further: dict[_Need, _Branch] = {}
        #: Those that need nothing more, the lowest threshold first.
        self.rules: list[Rule] = []


def _needs(motifs: Collection[str], beliefs: Collection[str]) -> set[_Need]:
    return {(False, motif) for motif in motifs} | {(True, belief) for belief in beliefs}


class Index:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._roots: dict[tuple[str | None, str], _Branch] = {}
        needs = [(rule, _needs(rule.trigger_motifs, rule.required_beliefs)) for rule in rules]
        uses = Counter(need for _, its in needs for need in its)
        for rule, its in sorted(needs, key=lambda pair: pair[0].conflict_threshold):
            branch = self._roots.setdefault(rule.emotional_state_shift, _Branch())
            for need in sorted(its, key=lambda need: (uses[need], need)):
                branch = branch.further.setdefault(need, _Branch())
            branch.rules.append(rule)

    def matching(
        self,
        motifs: Collection[str],
        beliefs: Collection[str],
        valence: str | None,
        emotion: str,
        dissonance: float,
    ) -> Iterator[Rule]:
        """The rules whose conditions all hold, in no particular order."""
        met, roots = _needs(motifs, beliefs), self._roots
        open_ = [roots[shift] for shift in product((valence, ANY), (emotion, ANY)) if shift in roots]
        while open_:
            branch = open_.pop()
            yield from takewhile(lambda rule: rule.conflict_threshold <= dissonance, branch.rules)
            open_ += (branch.further[need] for need in branch.further.keys() & met)
