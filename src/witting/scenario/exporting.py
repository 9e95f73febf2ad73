"""A scenario's settings as JSON, for a game to keep with its assets and to send to the bridge."""

import json
import math
from typing import Any

from witting.scenario.loading import Scenario

#: Stands for an infinite number, which JSON lacks.
INFINITY = "Infinity"


def as_json_text(scenario: Scenario) -> str:
    """What it extends and its overrides are written in. A map file is left out, as is what tools read."""
    data = {key: each for key, each in scenario.document.data.items() if key not in ("expect", "learning")}
    if scenario.document.value(("space", "file")) is not None:
        del data["space"]
    return json.dumps(_finite(data), indent=2)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_finite(each) for each in value]
    return INFINITY if value == math.inf else value
