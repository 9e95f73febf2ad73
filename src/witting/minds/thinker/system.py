"""All of one world's Thinkers: what they keep, and how a reply takes effect."""

import hashlib
import math
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from witting.core.clock import NEVER, SECOND
from witting.core.columns import Ids, State, blank, record
from witting.core.compile import Array
from witting.core.data import pack, unpack
from witting.core.roster import Roster
from witting.core.settings import Number, Settings, Whole
from witting.core.streams import STREAM, Random, streams
from witting.memory.episode import Episode
from witting.minds.advice import FATES, NO_DIRECTIVE, STIRS, VETOES, read_priorities
from witting.minds.knowledge import Knowledge
from witting.minds.situation import Situation
from witting.minds.system import MindSystem
from witting.minds.thinker.cadence import NO_NOTES, URGENCY
from witting.minds.thinker.notebook import PAGES, VERDICTS, Diagnostics, Thought
from witting.minds.thinker.outlook import plain_choices, plain_situation
from witting.minds.thinker.reply import Reply
from witting.minds.thinker.rules import RULES
from witting.minds.thinker.settings import COOLDOWN, EVERY, PATIENCE, Habits
from witting.minds.thinker.wording import OPINION, belief_sentence, episode_sentence, labels_of
from witting.space.points import WHERE

_USAGE = record(latency="f8", calls="i8", prompt_tokens="i8", reply_tokens="i8", longest_prompt="i8")
_MOST_VALENCES, _MOST_RECALLED = 32, 5
#: The strength of a belief that a thought gives, and the salience in a prompt of one at full strength.
_CONVICTION, _BELIEF_SALIENCE = 0.7, 0.6


class Delivery(Settings):
    """What came of asking at ``asked``, in microseconds. A recording keeps these."""

    asked: Whole
    model: str
    verdict: Literal["valid", "invalid", "failed"] = "valid"
    reply: Reply | None = None
    error: str = ""
    prompt_tokens: Whole = Field(default=0, ge=0, le=10**9)
    reply_tokens: Whole = Field(default=0, ge=0, le=10**9)
    latency: Number = 0


class Thinkers:
    """``beat`` is in microseconds."""

    def __init__(self, knowledge: Knowledge, beat: int) -> None:
        self._knowledge, self._common, self.beat = knowledge, knowledge.common, beat
        self.roster = Roster(
            Habits,
            knowledge.common.symbols,
            stream=blank(STREAM),
            notes=NO_NOTES,
            verdicts=np.zeros(len(VERDICTS), np.int64),
            history=blank(_USAGE),
        )
        #: By character and subject: feelings about things, for a mind that keeps none.
        self._valences: dict[int, dict[int, float]] = {}
        self._notebooks: dict[int, tuple[Thought, ...]] = {}

    def enrol(self, ids: Array, habits: Habits) -> None:
        """One that has a Thinker already keeps its notebook."""
        common, roster = self._common, self.roster
        roster.fit(len(common.names))
        new = ids[~roster.member[ids]]
        roster.stream[new] = streams(common.seed, (common.names.of[who] for who in new.tolist()), "thinker")
        roster.enrol(ids, habits)
        self._knowledge.advice.open()["stirred"][new] = 0
        roster.notes["calm_at"][new] = common.clock.now
        for who in ids.tolist():
            roster.notes["due_at"][who] = common.clock.now + self._gap(who)

    def dismiss(self, ids: Ids) -> None:
        self.roster.fit(len(self._common.names))
        self.roster.clear(ids)
        for who in np.atleast_1d(ids).tolist():
            self._valences.pop(who, None)
            self._notebooks.pop(who, None)

    def _span(self, who: int, setting: str, beats: int) -> int:
        seconds = self.roster.settings[setting].item(who)
        return beats * self.beat if math.isnan(seconds) else round(seconds * SECOND)

    def _gap(self, who: int) -> int:
        return round(self._span(who, "every", EVERY) * (2 + 2 * Random(self.roster, who).random()) / 3)

    def by_urgency(self, ids: Array) -> Array:
        """The most urgent first. All grow more so as they wait, so that each has its turn."""
        notes = self.roster.notes[ids]
        every = np.nan_to_num(self.roster.settings["every"][ids] * SECOND, nan=EVERY * self.beat)
        urgency = (URGENCY * (notes["stirred_at"] != NEVER)).max(axis=1)
        return ids[np.argsort((notes["asked_at"] - self._common.clock.now) / every - urgency, kind="stable")]

    def _events(self, who: int, until: int) -> list[int]:
        """Those not yet thought about, the most urgent first."""
        times = self.roster.notes["stirred_at"][who].tolist()
        return sorted((k for k, time in enumerate(times) if NEVER < time <= until), key=lambda k: -URGENCY[k])

    def situation(self, who: int, mind: MindSystem | None) -> Situation:
        knowledge, names = self._knowledge, self._common.names.of
        situation = (mind and mind.situation(who)) or plain_situation(
            knowledge, who, self._valences.get(who, {})
        )
        situation.role = self._common.symbols[self.roster.settings["role"].item(who)] or situation.role
        about = knowledge.advice.rows["about"][who].tolist()
        situation.events = [
            (STIRS[event], names[about[event]] if about[event] >= 0 else None)
            for event in self._events(who, self._common.clock.now)
        ]
        situation.choices = situation.choices or plain_choices(situation)
        return situation

    def recollect(self, who: int, situation: Situation) -> Situation:
        """Add what a model is told besides: its episodes and beliefs. Reading them is no recall."""
        labels = labels_of(situation.things)
        for episode, prominence in self._knowledge.episodes.weighed(who, _MOST_RECALLED):
            situation.memories.append((prominence, episode_sentence(episode, labels)))
        if beliefs := self._knowledge.beliefs_if_any:
            for belief in [each for each in beliefs.of(who) if each.held][:_MOST_RECALLED]:
                words = belief_sentence(belief, self._common.names.of[who], labels)
                situation.memories.append((_BELIEF_SALIENCE * belief.strength, words))
        return situation

    def deliver(self, who: int, mind: MindSystem | None, delivery: Delivery, awake: bool) -> Thought:
        """Apply all of a reply or none of it, and write it in the notebook."""
        clock, note, reply = self._common.clock, self.roster.notes[who], delivery.reply
        verdict, error = self._verdict(who, delivery, awake)
        events = self._events(who, delivery.asked)
        usage = {name: getattr(delivery, name) for name in ("prompt_tokens", "reply_tokens", "latency")}
        parts = dict(reply) if reply and verdict == "valid" else {}
        named = [STIRS[event] for event in events]
        entry = Thought(
            clock.now / SECOND, clock.ticks, delivery.model, verdict, named, error, **parts, **usage
        )
        pages = self.notebook(who) if parts else self._notebooks.get(who, ())
        self._notebooks[who] = (*pages[1 - PAGES :], entry)
        if reply and parts:
            self._apply(who, mind, reply)
        note["waiting"], note["calm_at"] = False, clock.now + self._span(who, "cooldown", COOLDOWN)
        note["due_at"] = note["calm_at"]
        if verdict in ("valid", "invalid"):
            note["stirred_at"][events], note["due_at"] = NEVER, clock.now + self._gap(who)
            note["unsettled"] = note["stirred_at"].max() != NEVER
            note["calm_at"] = min(note["calm_at"], note["due_at"])
        self._tally(who, verdict, delivery)
        return entry

    def _verdict(self, who: int, delivery: Delivery, awake: bool) -> tuple[str, str]:
        late, reply = self._common.clock.now - delivery.asked, delivery.reply
        if reply is None:
            return "failed" if delivery.verdict == "failed" else "invalid", delivery.error
        if not awake:
            return "stale", "it had stopped deciding by then"
        if late > self._span(who, "patience", PATIENCE):
            return "stale", f"it came {late / SECOND:g} s after the question"
        named = [*reply.objects, *reply.beliefs, *([] if reply.target is None else [reply.target])]
        if any(self._common.names.find(name) < 0 for name in named):
            return "invalid", "it speaks of something that this world never had"
        return "valid", ""

    def _apply(self, who: int, mind: MindSystem | None, reply: Reply) -> None:
        knowledge, find, note = self._knowledge, self._common.names.find, self.roster.notes[who]
        target, span = -1 if reply.target is None else find(reply.target), round(reply.lifetime * self.beat)
        knowledge.advice.give(
            who, reply.directive, target, reply.strength, span, read_priorities(reply.priorities)
        )
        for name, change in reply.objects.items():
            if not (mind and mind.reappraise(who, find(name), change)):
                self._reappraise(who, find(name), change)
        for name, words in reply.beliefs.items():
            knowledge.beliefs.opine(who, f"{OPINION}{name}", words, _CONVICTION)
        if reply.memory:
            episode = Episode(
                event="thought", subjective_overlay=reply.memory, source="thinker", salience=0.4
            )
            knowledge.episodes.add(who, episode, knowledge.selves.own[WHERE][who].item())
        sealed = f"{note['seal']} {reply.model_dump()!a}".encode()
        note["seal"] = int.from_bytes(hashlib.blake2b(sealed, digest_size=7).digest())

    def _reappraise(self, who: int, subject: int, change: float) -> None:
        felt = self._valences.setdefault(who, {})
        felt[subject] = min(max(felt.pop(subject, 0.0) + change, -1.0), 1.0)
        if len(felt) > _MOST_VALENCES:
            del felt[next(iter(felt))]

    def _tally(self, who: int, verdict: str, delivery: Delivery) -> None:
        self.roster.verdicts[who, VERDICTS.index(verdict)] += 1
        if delivery.model != RULES:
            usage = self.roster.history[who]
            for name in ("latency", "prompt_tokens", "reply_tokens"):
                usage[name] += getattr(delivery, name)
            usage["calls"] += 1
            usage["longest_prompt"] = max(usage["longest_prompt"], delivery.prompt_tokens)

    def notebook(self, who: int) -> list[Thought]:
        """Oldest first. The last directive has its fate so far."""
        pages, advice = list(self._notebooks.get(who, ())), self._knowledge.advice
        for index in [at for at, page in enumerate(pages) if page.verdict == "valid"][-1:]:
            for row in (advice.ended[who], advice.rows[who]):
                if row["directive"] != NO_DIRECTIVE and row["since"] / SECOND == pages[index].time:
                    pages[index] = replace(pages[index], fate=FATES[row["fate"]], veto=VETOES[row["veto"]])
        return pages

    def diagnostics(self, who: int, model: str) -> Diagnostics:
        latency, calls, *tokens = self.roster.history[who].item()
        ignored, vetoed, followed = self._knowledge.advice.tally(np.array([who])).tolist()
        errors = [page.error for page in self._notebooks.get(who, ()) if page.error]
        counts: list[Any] = [*self.roster.verdicts[who].tolist(), followed, vetoed, ignored, calls, *tokens]
        counts += [latency / max(calls, 1), errors[-1] if errors else ""]
        return Diagnostics(model, bool(self.roster.notes["waiting"][who]), *counts)

    def state(self, count: int) -> State:
        valences = [[who, list(map(list, felt.items()))] for who, felt in sorted(self._valences.items())]
        return {"roster": self.roster.state(count), "valences": valences}

    def restore(self, state: State, count: int) -> None:
        self.roster.restore(state["roster"], count)
        self._valences = {who: dict(felt) for who, felt in state["valences"]}

    def share_with(self, twin: "Thinkers") -> None:
        """Give a fork the notebooks, whose pages never change."""
        twin._notebooks = dict(self._notebooks)

    def packed_notebooks(self) -> list[Any]:
        return [[who, [pack(page.fields()) for page in pages]] for who, pages in self._notebooks.items()]

    def unpack_notebooks(self, packed: list[Any]) -> None:
        self._notebooks = {who: tuple(Thought(**unpack(page)) for page in pages) for who, pages in packed}
