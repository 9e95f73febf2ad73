"""A sweep as a picture: a panel for each measure, with the first varied key across it."""

import json
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from witting.core.errors import WittingError
from witting.study.sweeps.results import CONFIDENCE, Estimate, shown

_MOST_PANELS, _ACROSS, _MOST_LINES, _MOST_TICKS = 9, 3, 10, 8


def draw(estimates: Mapping[str, list[Estimate]], about: dict[str, Any], path: Any) -> Figure:
    names = list(estimates)[:_MOST_PANELS]
    across = min(max(len(names), 1), _ACROSS)
    down = max(math.ceil(len(names) / across), 1)
    # Names are text, even with a dollar sign in them.
    with rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Figure(figsize=(max(3.6 * across, 6), 2.7 * down + 1), layout="constrained")
        title = os.path.basename(about["scenario"])
        figure.suptitle(
            f"{title}: means, with {CONFIDENCE:.0%} intervals" if names else "No run has succeeded"
        )
        for index, name in enumerate(names):
            _panel(figure.add_subplot(down, across, index + 1, title=name), estimates[name], about["vary"])
        if names and len(about["vary"]) > 1:
            lines: list[Any] = figure.axes[0].containers
            keys = ", ".join(list(about["vary"])[1:])
            labels = [str(line.get_label()) for line in lines]
            figure.legend(lines, labels, title=keys, loc="outside lower center", ncols=5, frameon=False)
        if path is not None:
            try:
                figure.savefig(path)
            except (OSError, ValueError) as error:
                raise WittingError(f"cannot write the plot {path}: {error}") from None
    return figure


def _panel(axes: Any, estimates: list[Estimate], vary: dict[str, list[Any]]) -> None:
    """Each combination of the other keys is a line, set a little aside so that their bars do not overlap."""
    key = next(iter(vary), "")
    values = vary.get(key, [""])
    numeric = all(type(each) in (int, float) and math.isfinite(each) for each in values)
    places = {json.dumps(each): each if numeric else index for index, each in enumerate(values)}
    lines: dict[str, dict[float, Estimate]] = {}
    for each in estimates:
        label = ", ".join(shown(value) for name, value in each.setting.items() if name != key)
        lines.setdefault(label, {})[places[json.dumps(each.setting.get(key, ""))]] = each
    count, span = min(len(lines), _MOST_LINES), np.ptp(list(places.values())) or 1
    for index, (label, points) in enumerate(list(lines.items())[:count]):
        x, mean, high = np.array([(at, points[at].mean, points[at].high) for at in sorted(points)]).T
        aside = (index - (count - 1) / 2) * 0.015 * span
        style = "o-" if numeric else "o"
        bars = axes.errorbar(x + aside, mean, high - mean, fmt=style, ms=4, capsize=3, label=label)
        for at, each in points.items():
            if each.blanks or not each.runs:
                _note_blanks(axes, at + aside, each, bars[0].get_color(), index)
    # A setting with no mean would otherwise fall outside the panel.
    axes.update_datalim([(at, 0) for at in places.values()], updatey=False)
    if not numeric or len(values) <= _MOST_TICKS:
        step = math.ceil(len(values) / _MOST_TICKS)
        axes.set_xticks(list(places.values())[::step], [shown(each)[:16] for each in values[::step]])
    axes.set_xlabel(key)
    axes.margins(x=0.1)
    axes.spines[["top", "right"]].set_visible(False)


def _note_blanks(axes: Any, x: float, estimate: Estimate, color: Any, line: int) -> None:
    """Say how many runs are behind a point; where there is none, at the foot of the panel."""
    axes.annotate(
        estimate.share if estimate.blanks else "failed",
        (x, estimate.mean if estimate.runs else 0),
        xycoords=("data", "data" if estimate.runs else "axes fraction"),
        xytext=(0, 5 + 8 * line),
        textcoords="offset points",
        ha="center",
        color=color,
        size=7,
    )
