"""A recall, in six stages: take the episode, match, score, resolve conflicts, mutate, and log."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from witting.core import checks
from witting.core.errors import SettingError, WittingError, brief
from witting.core.nested import ANY, Nested
from witting.core.settings import Number
from witting.core.spelling import suggesting
from witting.memory.emotions import DEFAULT_EMOTIONS, read_emotions, value_of
from witting.memory.episode import FIRST_KEPT, LAST_KEPT, Change, Conflict, Episode, Revision
from witting.memory.rules.index import Index
from witting.memory.rules.operators import LISTS, VALENCE
from witting.memory.rules.rule import Rule

#: A log of the rules that lost keeps so many.
_MOST_LOSERS = 32


class Ranking(Nested):
    """How rules that match are scored, and what becomes of those that come second."""

    match_weight: Number = 2.0
    """The score for each trigger motif."""
    belief_match_weight: Number = 1.5
    """The score for each required belief."""
    valence_shift_weight: Number = 1.2
    """The score for an emotional shift that is exact on both sides; half of it for one."""
    bias_weight: Number = 1.0
    """What the conflict threshold is multiplied by in the score."""
    allow_composition: bool = False
    """Whether further rules apply after the winner, where they are compatible with all before them."""
    latent: bool = False
    """Whether a rule that lost is tried in later recalls, whatever the episode's valence has become."""


@dataclass(frozen=True, slots=True)
class Recollection:
    """What a recall gave. Rules are named by id, the highest ranked first."""

    episode: Episode
    applied: list[str]
    suppressed: list[str]
    scores: dict[str, float]
    changes: list[Change]
    dissonance: float


def dissonance_of(shifted: bool, contradiction: float = 0.0, clashes: int = 0) -> float:
    """From a shift of emotion, the strongest contrary belief, and the count of clashing memories."""
    return round(0.5 * shifted + 0.25 * contradiction + 0.25 * min(1, clashes / 2), 9)


@suggesting
class Rulebook:
    """Rules, the vocabulary of ``emotions`` that they use, and the keywords of ``Ranking``."""

    def __init__(self, rules: Iterable[Any] = (), *, emotions: Any = None, **ranking: Any) -> None:
        if isinstance(rules, Mapping) or not checks.is_many(rules):
            raise WittingError(f"expected a list of rules, not {brief(rules)}")
        self.emotions = DEFAULT_EMOTIONS if emotions is None else read_emotions(emotions)
        self.ranking = Ranking(**ranking)
        self._rules: dict[str, Rule] = {}
        for index, given in enumerate(rules):
            try:
                self._enter(given)
            except SettingError as error:
                name = given.get("rule_id") if isinstance(given, dict) else getattr(given, "rule_id", None)
                place = f"rule {index + 1}: " if name is None else ""
                raise SettingError(f"{place}{error}", (index, *error.path)) from None
        self._listed = list(self._rules.values())
        self._index = Index(self._listed)

    def _enter(self, given: Any) -> None:
        rule = Rule.of(given)
        rule.check_emotions(self.emotions)
        if rule.name in self._rules:
            raise SettingError(f"there are two rules called {rule.name!r}")
        self._rules[rule.name] = rule

    def __len__(self) -> int:
        return len(self._rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._listed)

    def __getitem__(self, index: int) -> Rule:
        return self._listed[index]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self):,} rules>"

    def recall(
        self,
        episode: Episode,
        beliefs: Collection[str] = (),
        emotion: str | None = None,
        dissonance: float | None = None,
        *,
        time: float = 0.0,
        last_applied: Mapping[str, float] | None = None,
        barred: Collection[str] = (),
    ) -> Recollection:
        """Recall an episode while holding these beliefs and feeling this emotion. Nothing given is changed.

        By default the emotion is the episode's own, and the dissonance comes from their difference alone.
        ``last_applied`` says when each rule last applied, for ties. ``barred`` rules take no part.
        """
        if not isinstance(episode, Episode):
            raise WittingError(f"recall takes an Episode, not {brief(episode)}")
        valence, held = episode.valence, set(checks.words(beliefs, "beliefs"))
        emotion = valence if emotion is None else emotion
        if emotion is None:
            raise WittingError("an episode with no valence needs an emotion= to be recalled in")
        for word in (emotion, valence or emotion):
            value_of(word, self.emotions)
        if dissonance is None:
            dissonance = dissonance_of(valence != emotion)
        dissonance, time = checks.number(dissonance, "dissonance", 0, 1), checks.number(time, "time")

        matched = list(self._index.matching(episode.motif, held, valence, emotion, dissonance))
        revived = self._revived(episode, held, emotion, dissonance) if self.ranking.latent else []
        running = [rule for rule in matched + revived if rule.name not in barred]
        scores = {rule.name: self._score(rule, valence, emotion) for rule in running}
        running.sort(key=lambda rule: _rank(rule, scores, last_applied or {}))
        scores = {rule.name: scores[rule.name] for rule in running}
        winners, conflicts = self._resolve(running, time)
        applied, changes = [rule.name for rule in winners], _mutate(episode, winners)
        revision = Revision(
            time=time,
            emotion=emotion,
            dissonance=dissonance,
            changes=tuple(changes),
            applied=tuple(applied),
            suppressed=tuple(conflicts[:_MOST_LOSERS]),
            scores=tuple(scores.items())[: len(applied) + _MOST_LOSERS],
            revived=tuple(rule.name for rule in revived if rule.name in applied),
        )
        suppressed = [conflict.rule_id for conflict in conflicts]
        return Recollection(self._logged(episode, revision), applied, suppressed, scores, changes, dissonance)

    def _revived(self, episode: Episode, held: set[str], emotion: str, dissonance: float) -> list[Rule]:
        """The rules that lost before, and would match but for the episode's valence."""
        return [
            rule
            for rule in filter(None, map(self._rules.get, dict.fromkeys(episode.latent)))
            if rule.emotional_state_shift[0] not in (episode.valence, ANY)
            and rule.emotional_state_shift[1] in (emotion, ANY)
            and rule.conflict_threshold <= dissonance
            and held.issuperset(rule.required_beliefs)
            and set(episode.motif).issuperset(rule.trigger_motifs)
        ]

    def _score(self, rule: Rule, valence: str | None, emotion: str) -> float:
        weights, (before, after) = self.ranking, rule.emotional_state_shift
        return round(
            weights.match_weight * len(rule.trigger_motifs)
            + weights.belief_match_weight * len(rule.required_beliefs)
            + weights.valence_shift_weight * ((before == valence) + (after == emotion)) / 2
            + weights.bias_weight * rule.conflict_threshold,
            9,
        )

    def _resolve(self, ranked: list[Rule], time: float) -> tuple[list[Rule], list[Conflict]]:
        winners: list[Rule] = []
        conflicts, composing = [], self.ranking.allow_composition
        for rule in ranked:
            rivals = (each for each in winners if not (composing and each.composes_with(rule)))
            if rival := next(rivals, None):
                conflicts.append(Conflict(rule.name, time, rival.name))
            else:
                winners.append(rule)
        return winners, conflicts

    def _logged(self, episode: Episode, revision: Revision) -> Episode:
        """The episode with a recall's changes made, and noted."""
        fields: dict[str, Any] = {each.field: each.after for each in revision.changes}
        if VALENCE in fields:
            fields["value"] = self.emotions[fields[VALENCE]]
        if fields:
            first = {name: _field(episode, name) for name in fields} | dict(episode.first)
            history = (*episode.history, revision)
            dropped = max(len(history) - FIRST_KEPT - LAST_KEPT, 0)
            fields = {name: list(each) if name in LISTS else each for name, each in fields.items()}
            fields["history"] = history[:FIRST_KEPT] + history[FIRST_KEPT + dropped :]
            fields["first"], fields["omitted"] = tuple(first.items()), episode.omitted + dropped
        fields["conflict_overlay"] = [*episode.conflict_overlay, *revision.suppressed][-_MOST_LOSERS:]
        if self.ranking.latent:
            waiting = dict.fromkeys((*episode.latent, *(each.rule_id for each in revision.suppressed)))
            fields["latent"] = tuple(name for name in waiting if name not in revision.applied)[-_MOST_LOSERS:]
        return episode.changed(**fields)


def _rank(rule: Rule, scores: dict[str, float], last_applied: Mapping[str, float]) -> tuple[Any, ...]:
    name = rule.name
    return -scores[name], last_applied.get(name, float("-inf")), -len(rule.trigger_motifs), name


def _field(episode: Episode, name: str) -> Any:
    return tuple(getattr(episode, name)) if name in LISTS else getattr(episode, name)


def _mutate(episode: Episode, rules: list[Rule]) -> list[Change]:
    values: dict[str, Any] = {}
    changes = []
    for rule in rules:
        for operation in rule.operations:
            before = values.get(operation.field, _field(episode, operation.field))
            values[operation.field] = after = operation.on(before)
            if after != before:
                changes.append(Change(rule.name, operation.field, before, after))
    return changes
