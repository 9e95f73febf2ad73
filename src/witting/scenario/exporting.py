"""A scenario's settings as JSON, for a game to keep with its assets and to send to the bridge."""

import json
import math
from typing import Any

from witting.scenario.document import Document, walk
from witting.scenario.features import as_written
from witting.scenario.loading import Scenario

#: Stands for an infinite number, which JSON lacks.
INFINITY = "Infinity"
#: The mappings whose keys are names, among which 8 and "8" differ.
_BY_NAME = ("cast", "places", "knows")


def as_json_text(scenario: Scenario, space: Any) -> str:
    """What it extends and its overrides are written in. What tools read is left out.

    So is a map file, but not the features of the ``space`` that was built from it, which the rest may name.
    """
    data = {key: each for key, each in scenario.document.data.items() if key not in ("expect", "learning")}
    _check_names(scenario.document, data)
    if scenario.document.value(("space", "file")) is not None:
        del data["space"]
        if features := as_written(space.features):
            data["features"] = features
    return json.dumps(spelling_infinity(data), indent=2)


def _check_names(document: Document, data: dict[str, Any]) -> None:
    for keys, value in walk(data, ()):
        for name in value if keys[-1] in _BY_NAME and isinstance(value, dict) else ():
            if isinstance(name, int):
                cause = f"JSON's keys are text, so the name {name} cannot be exported as a number"
                raise document.error((*keys, name), f'{cause}; write "{name}" wherever it is used')


def spelling_infinity(value: Any) -> Any:
    """A copy in which each infinite number is the text that stands for it."""
    if isinstance(value, dict):
        return {key: spelling_infinity(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [spelling_infinity(each) for each in value]
    return INFINITY if value == math.inf else value
