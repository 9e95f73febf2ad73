"""What a decision leaves for Python to do: opinions to write, episodes to keep, and events to announce."""

import numpy as np

from witting.core.columns import record
from witting.core.compile import Array, inline
from witting.core.predicates import NUMBER
from witting.memory.facts import NO_FACT
from witting.minds.advice import VETOES
from witting.minds.forager.records import CONFLICTS, OPINIONS, VALENCE, Self
from witting.minds.forager.settings import Forager
from witting.minds.knowledge import Knowledge

#: Tidings are taken up a ``batch`` at a time: the opinions; everyone's first episode, then everyone's second,
#: and so on; and then each kind of event.
TIDING = record(value="f8", salience="f8", who="i4", subject="i4", what="i4", batch="i4")
#: A decision has room for this many.
MOST_TIDINGS = 32
_OPINIONS, _FIRST_EPISODES, _FIRST_EVENT = 0, 1, MOST_TIDINGS + 1

_EPISODES = ("ate", "drank", "inspected", "was hurt by", "shied from", "fled", "sheltered", "answered")
ATE, DRANK, INSPECTED, WAS_HURT, SHIED_FROM, FLED_FROM, SHELTERED_IN, ANSWERED = range(len(_EPISODES))
_EVENTS = ("trusted", "vetoed", "shied", "fled", *CONFLICTS)
TRUSTED, VETOED, SHIED, FLED, TORN_BY = range(5)


@inline
def _tell(me: Self, batch: int, what: int, subject: int, value: float, salience: float) -> None:
    tally = me.tally
    if tally.told < len(me.tidings):
        tiding, tally.told = me.tidings[tally.told], tally.told + 1
        tiding.batch, tiding.who, tiding.what, tiding.subject = batch, tally.who, what, subject
        tiding.value, tiding.salience = value, salience


@inline
def opine(me: Self, role: int, subject: int, value: float) -> None:
    _tell(me, _OPINIONS, role - VALENCE, subject, value, 0.0)


@inline
def recount(me: Self, episode: int, subject: int, value: float) -> None:
    """What was bad stands out more than what was good."""
    salience = 0.2 + max(0.8 * value, -1.5 * value)
    _tell(me, _FIRST_EPISODES + me.tally.episodes, episode, subject, value, salience)
    me.tally.episodes += 1


@inline
def announce(me: Self, event: int, subject: int, value: float) -> None:
    _tell(me, _FIRST_EVENT + event, event, subject, value, 0.0)


class Clerk:
    """Takes up tidings."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, common = knowledge, knowledge.common
        self._predicates = np.array([common.predicates.id(name) for name in OPINIONS], np.uint8)
        self._episodes = np.array([common.symbols.enter(words) for words in _EPISODES])

    def take_up(self, tidings: Array) -> None:
        """They have to be in order of id."""
        batches, start = tidings["batch"], 0
        tidings = tidings.take(batches.argsort(kind="stable"))
        for batch, count in enumerate(np.bincount(batches).tolist()):
            if count:
                its, start = tidings[start : start + count], start + count
                if batch == _OPINIONS:
                    self.write(its["who"], its["subject"], its["what"], its["value"])
                elif batch < _FIRST_EVENT:
                    self._remember(its)
                else:
                    self._announce(batch - _FIRST_EVENT, its)

    def write(self, ids: Array, subjects: Array | int, opinions: Array | int, values: Array | float) -> None:
        """Make facts of opinions, which are indexes into ``OPINIONS``."""
        facts = NO_FACT.repeat(len(ids))
        facts["keeper"], facts["subject"], facts["observed"] = ids, subjects, self._knowledge.common.clock.now
        facts["predicate"], facts["value"], facts["form"] = self._predicates[opinions], values, NUMBER
        self._knowledge.facts.write(facts)

    def _remember(self, tidings: Array) -> None:
        self._knowledge.episodes.write(
            tidings["who"],
            self._episodes[tidings["what"]],
            source=Forager.keyword,
            value=tidings["value"],
            salience=tidings["salience"],
            subjects=tidings["subject"],
            where=self._knowledge.selves.own.take(tidings["who"]),
        )

    def _announce(self, event: int, tidings: Array) -> None:
        news, ids, subjects = self._knowledge.news, tidings["who"], tidings["subject"]
        if event not in (TRUSTED, VETOED):
            news.append((_EVENTS[event], ids, subjects))
            return
        for n, value in enumerate(tidings["value"].tolist()):
            data = {"trust": value} if event == TRUSTED else {"reason": VETOES[int(value)]}
            news.append((_EVENTS[event], ids[n : n + 1], subjects[n : n + 1], data))
