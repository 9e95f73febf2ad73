"""Laying one set of keys over another: a cast member over its type, an override over the file."""

from typing import Any

from witting.core.errors import WittingError, brief, unknown
from witting.scenario.document import Keys
from witting.scenario.shorthand import spelt_out

#: Mappings whose keys are the author's own names. An override cannot add to them, so a typo is caught.
_NAMED = {
    ("cast",): "cast member",
    ("types",): "type",
    ("factions",): "faction",
    ("space", "places"): "place",
}


def merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Merge mappings at every depth. Any other value, and a different mind, replaces what was there."""
    result = dict(base)
    for key, value in over.items():
        under = spelt_out(key, base.get(key))
        value = spelt_out(key, value) if isinstance(value, dict) else value
        both = isinstance(under, dict) and isinstance(value, dict)
        if both and (key != "mind" or under.keys() == value.keys()):
            value = merged(under, value)
        result[key] = value
    return result


def overridden(data: Any, path: str, value: Any) -> tuple[Any, Keys]:
    """A copy of ``data`` with ``value`` at a dotted path, and the keys that the path stands for."""
    steps = path.split(".")
    if not all(steps):
        raise WittingError("a key is words joined by dots, such as cast.ann.speed")
    keys: Keys = ()
    holders = []
    for step in steps:
        data = {} if data is None else spelt_out(keys[-1] if keys else None, data)
        key = _key(data, step, keys)
        holders.append(data.copy())
        data = data[key] if isinstance(data, list) else data.get(key)
        keys += (key,)
    for holder, key in zip(reversed(holders), reversed(keys), strict=True):
        holder[key] = value
        value = holder
    return value, keys


def _key(holder: Any, step: str, above: Keys) -> Any:
    if isinstance(holder, list):
        keys: dict[str, Any] = {str(index): index for index in range(len(holder))}
    elif isinstance(holder, dict):
        keys = {str(key): key for key in holder}
    else:
        raise WittingError(f"{above[-1]} is {brief(holder)}, which has no {brief(step)} inside it")
    if step not in keys and (above in _NAMED or isinstance(holder, list)):
        raise unknown(_NAMED.get(above, "index"), step, keys)
    return keys.get(step, step)
