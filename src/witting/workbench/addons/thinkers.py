"""Thinkers: the notebook, the choice of a model, and how well it complies."""

from dataclasses import asdict
from typing import Any

from witting.core.errors import WittingError
from witting.workbench.addons import Addon
from witting.workbench.bench import Bench
from witting.workbench.look import Look
from witting.world.world import World

_MOST_PAGES = 40
#: So many of the latest thoughts are shown on the map, for this many seconds each.
_MOST_SHOWN, _SHOWN_FOR = 3, 3.0


def _has_thinkers(world: World) -> bool:
    return bool(world._engine.thinking and len(world._engine.thinking.thinkers.roster.members))


def _thinker(look: Look) -> Any:
    return look.character and look.character.thinker


addon = Addon("thinkers", _has_thinkers, _thinker)


def model_of(bench: Bench) -> Any:
    """The model that the run on show would ask now, or ``None`` for the rules."""
    thinking = bench.run.head._engine.thinking
    return thinking and thinking.switchboard.model


@addon.part
def thoughts(look: Look) -> list[dict[str, Any]]:
    """What has just been thought, and by whom, if it leads to anything."""
    world = look.world
    with look.run.reading():
        entries = look.run.chronicle.latest(world.ticks, ["thought"], _MOST_SHOWN)
    names = dict.fromkeys(each.character for each in entries if world.time - each.time < _SHOWN_FOR)
    thinkers = {name: world[name].thinker for name in names if name is not None and name in world}
    return [
        {"name": name, "words": page.thought}
        for name, thinker in thinkers.items()
        for page in (thinker.notebook[-1:] if thinker else ())
        if page.directive != "none"
    ]


@addon.panel
def notebook(look: Look) -> list[dict[str, Any]]:
    """The newest thought first."""
    return [page.fields() for page in _thinker(look).notebook[: -_MOST_PAGES - 1 : -1]]


@addon.panel
def model(look: Look) -> dict[str, Any]:
    chosen, thinker = model_of(look.bench), _thinker(look)
    prompt = thinker.prompt
    return {
        "url": getattr(chosen, "url", None),
        "name": getattr(chosen, "name", None),
        "chosen": bool(chosen),
        "diagnostics": asdict(thinker.diagnostics),
        "prompt": "\n\n".join(f"[{message['role']}]\n{message['content']}" for message in prompt.messages),
        "tokens": prompt.tokens,
    }


@addon.command
def choose_model(bench: Bench, url: str | None, name: str = "") -> None:
    """Have every run ask a server, or with no ``url`` go by the rules."""
    from witting.minds.thinker.chat import ChatModel

    if bench.run.hosted:
        raise WittingError("only your own program can choose this world's model; fork the run to try another")
    chosen = None if url is None else ChatModel.of({"url": url} | ({"name": name} if name else {}))
    if chosen:
        # Anyone on this machine can reach the page, so a key goes only to the server that the command named.
        before = model_of(bench)
        named = isinstance(before, ChatModel) and before.url == chosen.url
        chosen = chosen.but(key_variable=before.key_variable if named else None)
    for run in bench.runs:
        if not run.hosted:
            run.head.use_model(chosen)
