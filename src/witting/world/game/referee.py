"""Makes a game's moves, applies its rules at the end of each step, and plays its demonstration."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from witting.core.clock import SECOND
from witting.core.columns import State
from witting.core.errors import SaveError, WittingError, brief, unknown
from witting.core.events import Event
from witting.core.intents import Intent
from witting.core.names import Name
from witting.core.nested import groups_in
from witting.memory.lens import fits
from witting.world.game.settings import (
    END,
    HERE,
    PLACING,
    Circumstances,
    Conditional,
    Deed,
    Game,
    Turn,
    placed,
)
from witting.world.handles import Entity
from witting.world.script import act_in_play

if TYPE_CHECKING:
    from witting.world.engine import Engine

_MOST_LINES = 100


@dataclass
class Score:
    """How far a game has come. Times are in microseconds."""

    #: By move or rule, how often it has happened, and when last.
    done: dict[str, tuple[int, int]] = field(default_factory=dict)
    lines: list[tuple[int, str]] = field(default_factory=list)
    result: str | None = None
    watched: Name | None = None
    #: The demonstration's turn, or ``None`` once it is over; whether it is walking; and when it arrived.
    turn: int | None = 0
    walking: bool = False
    arrived: int | None = None


def _unheeded(event: Event) -> None:
    """An event is built only if something listens. The referee reads them before they are delivered."""


class Referee:
    def __init__(self, engine: "Engine", game: Game) -> None:
        self.engine, self.game, self.score = engine, game, Score()
        #: While the rules are being tried, the events that came before anything that the game did.
        self._events: list[Event] = []
        awaited = {each.event for _, each in groups_in(game) if isinstance(each, Circumstances)}
        for kind in sorted(filter(None, awaited)):
            engine.truth.events.on(kind, _unheeded)

    @property
    def _now(self) -> int:
        return self.engine.common.clock.now

    def _find(self, name: Name) -> Entity | None:
        who = self.engine.common.names.find(name)
        return Entity(self.engine, who) if self.engine.truth.things.exists(who) else None

    # What can happen

    def left(self, name: str, deed: Deed) -> int | None:
        return deed.times and deed.times - self.score.done.get(name, (0, 0))[0]

    def _can_happen(self, name: str, deed: Deed) -> bool:
        if name in self.score.done and (
            self.left(name, deed) == 0 or self._now < self.score.done[name][1] + round(deed.cooldown * SECOND)
        ):
            return False
        return self.applies(deed)

    def applies(self, each: Conditional) -> bool:
        when, unless = each.when, each.unless
        return (not when or all(self._tests(when))) and not (unless and all(self._tests(unless)))

    def is_open(self, name: str) -> bool:
        player = self._find(self.game.player)
        return bool(
            player
            and player.awake
            and not self.score.result
            and self._can_happen(name, self.game.moves[name])
        )

    def _tests(self, wanted: Circumstances) -> Iterator[bool]:
        """Cheapest first. What has left the world meets no test."""
        done, world = self.score.done, self.engine.world
        yield all(name in done for name in wanted.after)
        yield self._now >= max((done[name][1] for name in wanted.after), default=0) + round(
            wanted.delay * SECOND
        )
        name = self.game.player if wanted.who is None else wanted.who
        if wanted.event:
            yield any(
                (event.kind, event.time, getattr(event, wanted.role)) == (wanted.event, world.time, name)
                and all(fits(event.data.get(key), each) for key, each in wanted.where.items())
                for event in self._events
            )
        if wanted.mood:
            yield name in world and world[name].mood in wanted.mood
        if wanted.perceives is not None:
            yield name in world and wanted.perceives in world[name].perceived
        if wanted.at is not None:
            yield name in world.near(wanted.at, wanted.within)
        if wanted.near is not None:
            yield wanted.near in world and name in world.near(world[wanted.near].position, wanted.within)

    # Making it happen

    def make_move(self, name: Any, at: Any) -> None:
        """A move of the host's, which also ends the demonstration."""
        if not isinstance(name, str) or name not in self.game.moves:
            raise unknown("move", name, self.game.moves)
        move = self.game.moves[name]
        if not self.is_open(name):
            raise WittingError(
                "the game is over" if self.score.result else f"{move.label}: not now. {move.hint}".strip()
            )
        if (at is None) != (move.reach is None):
            raise WittingError(f"the move {name!r} {'needs' if at is None else 'takes no'} at=")
        if not self._reaches(move.reach, at):
            raise WittingError(f"{move.label}: that is out of reach")
        if self._is_demonstrating():
            self._end_demo()
        self._happen(name, move, at)

    def _reaches(self, reach: float | None, at: Any) -> bool:
        if reach is None:
            return True
        route = self.engine.world.space.route(self.engine.world[self.game.player].position, at)
        return route is not None and route.length <= reach

    def _happen(self, name: str, deed: Deed, aim: Any = None) -> None:
        score = self.score
        score.done[name] = score.done.get(name, (0, 0))[0] + 1, self._now
        score.watched = score.watched if deed.watch is None else deed.watch
        if deed.text:
            score.lines = [*score.lines[1 - _MOST_LINES :], (self._now, deed.text)]
            self.engine.truth.events.emit("narrated", self.game.player, name=name, text=deed.text)
        for action in deed.do:
            for kind, given in action.items():
                player = self._find(self.game.player)
                if player or HERE not in map(given.get, PLACING):
                    keywords = placed(given, aim, player and player.position)
                    act_in_play(self.engine.world, f"the {kind} of {brief(name)}", kind, keywords)

    def step(self) -> None:
        score, self._events = self.score, list(self.engine.truth.events.waiting)
        if self._is_demonstrating():
            self._demonstrate(self.game.demo[score.turn or 0])
        for name, rule in self.game.rules.items():
            if not (rule.result and score.result) and self._can_happen(name, rule):
                self._happen(name, rule)
                if rule.result:
                    self._finish(rule.result)
        self._events = []

    def _finish(self, result: str) -> None:
        if self._is_demonstrating():
            self._end_demo()
        self.score.result, self.score.done[END] = result, (1, self._now)
        self.engine.truth.count(f"games_{result}", 1)
        self.engine.truth.events.emit("ended", self.game.player, result=result)

    # The demonstration

    def _is_demonstrating(self) -> bool:
        """It ends for good at any order but its own."""
        score, agenda, player = self.score, self.engine.knowledge.agenda, self._find(self.game.player)
        if score.turn is None:
            return False
        agenda.fit(len(self.engine.common.names))
        if not player or score.turn >= len(self.game.demo):
            score.turn = None
        elif agenda.ordered[player._who]:
            order = agenda.decode(player._who, agenda.order[player._who])
            goal, locate = self.game.demo[score.turn].to, self.engine.world.space.locate
            if not (score.walking and order and order.to is not None and locate(order.to) == locate(goal)):
                score.turn = None
        return score.turn is not None

    def _demonstrate(self, turn: Turn) -> None:
        score, world, player = self.score, self.engine.world, self.game.player
        if score.arrived is None:
            if turn.to is not None and not score.walking:
                world.order(player, Intent("go", to=turn.to))
                score.walking = True
                return
            if score.walking and not world[player].outcome:
                return
            world.order(player, None)
            score.walking, score.arrived = False, self._now
        if self._now < score.arrived + round(turn.wait * SECOND):
            return
        if turn.move is not None:
            move = self.game.moves[turn.move]
            if not (self.is_open(turn.move) and self._reaches(move.reach, turn.at)):
                return
            self._happen(turn.move, move, turn.at)
        score.turn, score.arrived = (score.turn or 0) + 1, None

    def _end_demo(self) -> None:
        self.engine.world.order(self.game.player, None)
        self.score.turn = None

    def state(self) -> State:
        score = dataclasses.asdict(self.score)
        score["done"] = [[name, *each] for name, each in self.score.done.items()]
        return {"game": self.game.text, "score": [score]}

    @classmethod
    def restored(cls, engine: "Engine", state: State) -> "Referee":
        referee, saved = cls(engine, Game.from_text(state["game"])), state["score"][0]
        done = {str(name): (int(times), int(last)) for name, times, last in saved["done"]}
        lines = [(int(time), str(text)) for time, text in saved["lines"]]
        referee.score = Score(**saved | {"done": done, "lines": lines})
        if referee.score.turn not in (None, *range(len(referee.game.demo) + 1)):
            raise SaveError("its game's demonstration stands at no turn")
        return referee
