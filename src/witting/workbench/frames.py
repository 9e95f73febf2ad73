"""Frames: what a tab is sent. Each has only the parts that changed since the tab's last."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from witting.workbench import beliefs, overlays, truth
from witting.workbench.addons import addons_of
from witting.workbench.chronicle import YOURS, Entry
from witting.workbench.ground import layout, point_of
from witting.workbench.look import Look, View
from witting.workbench.panels import PANELS, ROUTINE

if TYPE_CHECKING:
    from witting.workbench.bench import Bench

#: The timeline is at least this many ticks long, and has room for this many marks.
_SHORTEST, _MARKS = 600, 100
#: Once there are this many marks, commoner kinds of event would only blur them.
_ENOUGH_MARKS = 12
_NO_PANEL = {"name": None, "names": list(PANELS)}


class Viewer:
    """One tab. It is sent a frame only when it ``is_ready``, having drawn the one before."""

    def __init__(self, send: Callable[[dict[str, Any]], None]) -> None:
        self.send, self.view = send, View()
        self.is_ready, self.version = False, -1
        self._sent: dict[str, Any] = {}

    def look(self, view: View) -> None:
        """Change what it looks at. Frames begin with the first view."""
        self.view, self.is_ready = view, self.is_ready or not self._sent

    def show(self, bench: "Bench") -> None:
        look = Look(bench, self.view)
        parts = dict(self._sent)
        makers = {name: make for addon in addons_of(look.world) for name, make in addon.parts.items()}
        for name, make in (_PARTS | makers | {"status": _status}).items():
            try:
                parts[name] = make(look)
            except Exception as error:  # The rest of the page can still be used.
                bench.stop(error)
                if name == "panel":
                    parts["panel"] = _NO_PANEL
                elif name in makers:
                    parts["addons"] = []
        fresh = {name: part for name, part in parts.items() if self._is_new(name, part)}
        self._sent = parts
        self.send({"bench": bench.id, "parts": fresh})

    def _is_new(self, name: str, part: Any) -> bool:
        return name not in self._sent or (self._sent[name] is not part and self._sent[name] != part)


def _horizon(look: Look) -> int:
    """The timeline's end. It doubles as the run grows, so that marks mostly stay put."""
    first, last = look.run.recording.first, look.run.recording.last
    return first + _SHORTEST * int(2 ** math.ceil(math.log2(max((last - first) / _SHORTEST, 1))))


def _status(look: Look) -> dict[str, Any]:
    bench, run, world = look.bench, look.run, look.world
    with run.reading():
        first, last, horizon = run.recording.first, run.recording.last, _horizon(look)
    return {
        "id": bench.id,
        "name": bench.source.name,
        "scenario": run.scenario is not None,
        "hosted": run.hosted,
        "saved": bench.source.saved,
        "resets": not bench.source.hosted,
        "seed": str(world.seed),
        "tick": world.ticks,
        "time": world.time,
        "dt": world.dt,
        "first": min(first, world.ticks),
        "last": last,
        "horizon": horizon,
        "playing": bench.playing,
        "speed": bench.speed,
        "rate": bench.rate,
        "pace": bench.pace,
        "task": run.script and f"Replaying to tick {run.script.last:,}",
        "fault": bench.fault,
        "steered": run.steering and run.steering.name,
        "run": run.id,
        "runs": [{"id": each.id, "label": f"Run {each.id}: {each.label}"} for each in bench.runs],
    }


def _marks(look: Look) -> list[dict[str, Any]]:
    """For each stretch of the timeline, the rarest event in it. What the user did always shows."""
    chronicle, marks = look.run.chronicle, dict[int, Entry]()
    with look.run.reading():
        first, last = look.run.recording.first, look.run.recording.last
        width = math.ceil((_horizon(look) - first) / _MARKS)
        for kind in sorted(chronicle.entries, key=lambda kind: (kind != YOURS, chronicle.counts[kind])):
            if kind in ROUTINE or len(marks) >= _ENOUGH_MARKS:
                continue
            entries = chronicle.entries[kind]
            index = bisect_left(entries, (first,))
            while index < len(entries) and entries[index].tick <= last:
                stretch = (entries[index].tick - first) // width
                marks.setdefault(stretch, entries[index])
                index = bisect_left(entries, (first + (stretch + 1) * width,), index)
    return [marks[stretch]._asdict() for stretch in sorted(marks)]


def _features(look: Look) -> list[dict[str, Any]]:
    """A map's named points and paths, which are drawn while the panel that lists its reading is open."""
    if not look.space.dims or look.view.panel != "world":
        return []
    features = look.space.features
    shapes = {name: [at] for name, at in features.points.items()} | dict(features.paths)
    return [
        {"name": name, "points": [point_of(look.space, at) for at in each]} for name, each in shapes.items()
    ]


def _panel(look: Look) -> dict[str, Any]:
    """The panel asked for; or, if this world has none of that name, its first."""
    addons = [addon for addon in addons_of(look.world) if addon.concerns(look)]
    panels = {name: make for addon in addons for name, make in addon.panels.items()} | PANELS
    name = look.view.panel if look.view.panel in panels else next(iter(panels))
    return {"name": name, "names": list(panels), "data": panels[name](look)}


_PARTS: dict[str, Callable[[Look], Any]] = {
    "addons": lambda look: [file for addon in addons_of(look.world) for file in addon.files],
    "layout": lambda look: layout(look.space),
    "cast": lambda look: look.cast.part,
    "poses": lambda look: truth.poses(look.world),
    "doors": lambda look: truth.doors(look.world),
    "features": _features,
    "overlays": overlays.offered,
    "channels": lambda look: list(look.world.fields),
    "fields": overlays.fields,
    "belief": beliefs.belief,
    "question": beliefs.question,
    "marks": _marks,
    "panel": _panel,
}
