"""``witting play``: a saga in the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from witting.cli.models import Models
from witting.cli.opening import Opened, Setup
from witting.cli.resuming import Game, take_up
from witting.cli.terminal import say
from witting.core.errors import WittingError
from witting.minds.thinker.asking import ModelError
from witting.world.saga.playing import Play
from witting.world.saga.records import Line

_WIDEST = 88


def play(opened: Opened, setup: Setup, save: Path | None, afresh: bool, models: Models) -> None:
    """Play until the saga or the input ends. Progress is saved after each choice."""
    if opened.world.saga is None:
        raise WittingError(f"{opened.name} has no saga to play; witting run and witting open take any world")
    game = take_up(opened, setup, save, afresh)
    models.connect(game.world)
    _Session(game).run()


class _Session:
    def __init__(self, game: Game) -> None:
        assert game.world.saga
        self._game, self._saga = game, game.world.saga
        self._voicing = True

    def run(self) -> None:
        game, saga, is_kept = self._game, self._saga, self._game.is_kept
        self._tell(saga.play())
        while key := self._ask():
            passage = saga.play(key)
            game.keep()
            is_kept = True
            self._tell(passage)
        if is_kept and not saga.over:
            say(f"Saved in {game.path}. {game.again}")

    def _tell(self, lines: list[Line]) -> None:
        for line in lines:
            if line.kind == "heading":
                say(f"{line.text}\n{'=' * len(line.text)}\n")
            elif line.kind != "choice":
                _paragraph(str(self._voiced(line)), "    " * (line.kind in ("memory", "belief", "legend")))
                say()

    def _voiced(self, line: Line) -> Line:
        try:
            return self._saga.voiced(line) if self._voicing else line
        except ModelError as error:
            self._voicing = False
            say(f"The model failed, so the story goes on as written: {error}", sys.stderr)
            return line

    def _ask(self) -> str | None:
        """The key of a choice, or ``None`` to stop. Other answers look things up."""
        choices = self._saga.choices
        keys = {str(number): each.key for number, each in enumerate(choices, 1)}
        keys |= {each.key.lower(): each.key for each in choices}
        for number, each in enumerate(choices, 1):
            _paragraph(f"{number}. {each.label}" + f" ({each.hint})" * bool(each.hint), "  ", "     ")
        menu = f"Type {'a number, or ' * bool(choices)}{', '.join(_LOOKS)} or quit."
        say(f"\n{menu}" if choices else f"The end. {menu}")
        while True:
            try:
                answer = input("> ").strip().lower().rstrip(".")
            except (EOFError, KeyboardInterrupt):
                answer = "quit"
            say()
            if answer in keys:
                return keys[answer]
            if answer in ("quit", "q", "exit"):
                return None
            looks = [look for name, look in _LOOKS.items() if answer and name.startswith(answer)]
            for text in looks[0](self._saga) if len(looks) == 1 else [menu]:
                indent = text[: len(text) - len(text.lstrip())]
                _paragraph(text.lstrip(), indent, indent + "  ")


def _paragraph(text: str, first: str = "", rest: str | None = None) -> None:
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    say(textwrap.fill(text, width, initial_indent=first, subsequent_indent=first if rest is None else rest))


def _memories(saga: Play) -> Iterator[str]:
    episodes = saga.hero.episodes() if saga.hero else []
    for episode in sorted(episodes, key=lambda each: each.number):
        assert saga.hero
        yield from (*saga.hero.why_remembers(episode).lines, "")
    yield from ["Nothing has happened yet."] * (not episodes)


def _beliefs(saga: Play) -> Iterator[str]:
    beliefs = saga.hero.beliefs() if saga.hero else []
    yield from (
        f"{each.kind}, {f'{each.strength:.0%}' if each.held else 'not held'}: {each.rhetoric}"
        for each in beliefs
    )
    yield from ["You believe nothing yet."] * (not beliefs)


def _self(saga: Play) -> Iterator[str]:
    life, body = saga.lives[-1], saga.hero.body if saga.hero else {}
    yield f"{life.name} feels {life.emotion}."
    yield from (f"  {share:.0%} {voice}" for voice, share in life.lens.items())
    yield from (f"The wish {wish}: {body.get(drive, 0):.0%}" for drive, wish in saga.settings.drives.items())


def _lives(saga: Play) -> Iterator[str]:
    for number, life in enumerate(saga.lives, 1):
        yield f"{number}. {life.name}: {', '.join(life.choices) or 'nothing yet'}"
        yield from (f"   {kind.replace('_', ' ')}: {text}" for kind, text in life.echoes)


def _tales(saga: Play) -> Iterator[str]:
    legend = saga.legend()
    for tale in legend:
        first, *rest = tale.lines
        yield from (first, *(f"  {line}" for line in rest), "")
    yield from ["No tale is told yet."] * (not legend)


_LOOKS: dict[str, Callable[[Play], Iterator[str]]] = {
    "memories": _memories,
    "beliefs": _beliefs,
    "self": _self,
    "lives": _lives,
    "tales": _tales,
}
