"""The short ways in which a scenario may be written, spelt out so that the rest of the code sees one form."""

from typing import Any

from witting.minds.catalog import MINDS

_MAP_MARKS = set("#.+ \n")


def spelt_out_file(data: Any) -> Any:
    """A whole scenario, with its space and its lists of names in full."""
    if not isinstance(data, dict):
        return data
    named = {key: _by_name(data[key]) for key in data.keys() & {"predicates", "channels", "factions"}}
    return data | named | ({"space": _space(data["space"])} if "space" in data else {})


def spelt_out(key: Any, value: Any) -> Any:
    """Senses or a mind, as names with a mapping of settings each. Any other key's value is left."""
    if key not in ("mind", "senses"):
        return value
    if isinstance(value, dict):
        return {name: _settings(name, each) for name, each in value.items()}
    return _by_name([value] if isinstance(value, str) else value)


def _settings(name: Any, given: Any) -> Any:
    shorthand = MINDS[name].shorthand if name in MINDS else None
    return {shorthand: given} if shorthand and isinstance(given, str) else given


def _by_name(value: Any) -> Any:
    """A list of names, as names with no settings."""
    is_names = isinstance(value, list) and all(type(each) in (str, int) for each in value)
    return {name: {} for name in value} if is_names else value


def _space(space: Any) -> Any:
    if isinstance(space, str):
        return {"text" if "\n" in space or set(space) <= _MAP_MARKS else "file": space}
    if not isinstance(space, dict):
        return space
    full = space | {key: _by_name(space[key]) for key in space.keys() & {"places", "rooms"}}
    if isinstance(rows := space.get("text"), list) and all(isinstance(row, str) for row in rows):
        full["text"] = "".join(f"{row}\n" for row in rows)
    for key in ("links", "doors") if "rooms" in space else ("links",):
        if isinstance(space.get(key), list):
            full[key] = [{"between": each} if isinstance(each, list) else each for each in space[key]]
    return full
