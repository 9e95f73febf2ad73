"""Calls to models, beside the tick and within one budget. None of this is part of a digest."""

import logging
import math
import time
from collections.abc import Iterator
from threading import Thread
from typing import Any

from witting.core.clock import SECOND
from witting.core.columns import State
from witting.core.errors import WittingError
from witting.minds.thinker.asking import ModelError, call, label_of
from witting.minds.thinker.question import Question
from witting.minds.thinker.settings import Budget, Model
from witting.minds.thinker.text import estimate_tokens, one_line

#: After a second failure in a row a model is left alone for this many real seconds, doubling to the most.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 60.0
_log = logging.getLogger("witting")


class Call(Thread):
    """One question to one model. ``result`` has the fields of a ``Delivery`` once it is ``over``.

    It is a daemon, so that a model which never answers cannot keep a program from ending.
    """

    def __init__(self, who: int, model: Model, question: Question, asked: int, board: "Switchboard") -> None:
        super().__init__(name="witting-thinker", daemon=True)
        self.who, self.model, self._question, self._board = who, model, question, board
        self.result: dict[str, Any] = {"asked": asked, "model": one_line(label_of(model), 200)}
        #: False once its character, or that one's Thinker, is gone.
        self.wanted = True
        #: A ``complaint`` goes to the log, and counts towards leaving the model alone.
        self.over, self.pause, self.complaint = False, 0.0, ""

    def run(self) -> None:
        started, result = time.monotonic(), self.result
        try:
            self._ask()
        except ModelError as error:
            result |= {"verdict": "failed", "error": one_line(error, 300)}
            self.pause, self.complaint = error.pause, "" if error.mended else result["error"]
        except BaseException as error:
            # Another library's message may hold a key, so it goes no further than the terminal.
            self.complaint = one_line(f"{type(error).__name__}: {error}", 300)
            result |= {"verdict": "failed", "error": f"the model raised {type(error).__name__}"}
        result["latency"], self.over = time.monotonic() - started, True
        self._board.ringing = True

    def _ask(self) -> None:
        prompt, result = self._question.prompt, self.result
        reply, prompt_tokens, reply_tokens = call(self.model, prompt)
        result["prompt_tokens"] = _count(prompt_tokens, prompt.tokens)
        result["reply_tokens"] = _count(reply_tokens, estimate_tokens(one_line(reply, 10_000)))
        try:
            result["reply"] = self._question.read(reply).model_dump()
        except WittingError as error:
            result |= {"verdict": "invalid", "error": one_line(error, 300)}


def _count(given: Any, estimate: int) -> int:
    return given if type(given) is int and 0 <= given < 10**9 else estimate


class Switchboard:
    """``model`` serves those who have none in ``own``. With ``wait``, a step waits for its replies."""

    def __init__(self) -> None:
        self.model: Model | None = None
        self.own: dict[int, Model] = {}
        self.wait, self.budget = False, Budget.model_construct()
        self.under_way: dict[int, Call] = {}
        #: Whether a call may have ended since ``ended`` last looked.
        self.ringing = False
        #: The calls made, and the part of the rate that was used up as of ``_spent_at``.
        self.calls, self._spent, self._spent_at = 0, 0.0, 0
        #: By the ``id`` of a model: its failures in a row, and the real time from which it may be called.
        self._troubles: dict[int, tuple[int, float, Model]] = {}

    def model_of(self, who: int) -> Model | None:
        return self.own.get(who, self.model)

    def connect(self, model: Model | None, wait: bool, budget: Budget | None) -> None:
        """Every model gets a fresh start."""
        self.model, self.wait, self.budget = model, wait, budget or self.budget
        self.ringing = True
        self._troubles.clear()

    @property
    def is_busy(self) -> bool:
        """Whether no more calls can be made until one ends, or the budget changes."""
        budget = self.budget
        spent = budget.most_calls is not None and self.calls >= budget.most_calls
        return spent or len(self.under_way) >= budget.at_once

    def has_room(self, now: int, dt: int) -> bool:
        """Whether the budget allows one more call. Unused calls do not pile up beyond a step's worth."""
        return not self.is_busy and self._owed(now) + 1 <= self.budget.at_once + self._earned(dt)

    def _earned(self, span: int) -> float:
        return self.budget.calls_per_minute * span / (60 * SECOND)

    def _owed(self, now: int) -> float:
        return max(self._spent - self._earned(now - self._spent_at), 0.0)

    def open_from(self, model: Model) -> float:
        """The real time from which a model may be called, as by ``time.monotonic``."""
        return self._troubles.get(id(model), (0, -math.inf))[1]

    def place(self, who: int, model: Model, question: Question, now: int) -> None:
        self.calls, self._spent, self._spent_at = self.calls + 1, self._owed(now) + 1, now
        self.under_way[who] = Call(who, model, question, now, self)
        self.under_way[who].start()

    def ended(self) -> Iterator[Call]:
        """The calls that are over, in the order that they were made."""
        self.ringing = False
        for made in list(self.under_way.values()):
            if self.wait:
                made.join()
            if made.over:
                del self.under_way[made.who]
                self._take_stock(made)
                yield made

    def _take_stock(self, made: Call) -> None:
        failures = self._troubles.pop(id(made.model), (0,))[0]
        if made.complaint:
            if not failures or made.pause == math.inf:
                ending = ", and will not be asked again" * (made.pause == math.inf)
                _log.warning("The model %r failed%s: %s", made.result["model"], ending, made.complaint)
            backoff = min(_FIRST_PAUSE * 2 ** min(failures - 1, 16), _LONGEST_PAUSE) if failures else 0.0
            pause = made.pause if self.wait else max(made.pause, backoff)
            self._troubles[id(made.model)] = failures + 1, time.monotonic() + pause, made.model

    def share_with(self, twin: "Switchboard") -> None:
        """Give a fork the same models."""
        twin.model, twin.own, twin.wait = self.model, dict(self.own), self.wait
        twin.budget, twin._troubles = self.budget, dict(self._troubles)

    def state(self) -> State:
        """What a save keeps: no model, but the name of each that is a plain function."""
        functions = [[who, getattr(model, "__name__", "")] for who, model in sorted(self.own.items())]
        spent = [self.calls, self._spent, self._spent_at]
        return {"budget": self.budget.model_dump(), "spent": spent, "functions": functions}

    def restore(self, state: State, functions: dict[str, Model]) -> None:
        self.budget, (self.calls, self._spent, self._spent_at) = Budget.of(state["budget"]), state["spent"]
        self.own = {who: functions[name] for who, name in state["functions"] if name in functions}
