"""What each kind of event holds, so that a rule or a reward cannot wait for one that never comes."""

from collections.abc import Iterable
from string import Formatter

from witting.core.errors import SettingError, unknown
from witting.core.events import EVENTS

#: The data that an event's words do not show.
_UNSPOKEN = {
    "awareness": ("rising",),
    "told": ("overheard",),
    "consumed": ("amount",),
    "gave_up": ("reason",),
    "said": ("tone",),
    "gestured": ("tone",),
    "recalled": ("rules",),
    "revised": ("rules",),
    "narrated": ("name",),
}
#: By role, the kinds of event in which no one has it.
_UNFILLED = {
    "character": ("emptied", "ignited", "burnt_out"),
    "subject": ("heard", "said", "gestured", "narrated", "ended"),
}


def data_keys(kind: str) -> list[str]:
    if kind == "received":
        from witting.minds.psyche.reception import Reception

        return list(Reception._fields)
    spoken = [key for _, key, _, _ in Formatter().parse(EVENTS[kind]) if key and key not in _UNFILLED]
    return [*spoken, *_UNSPOKEN.get(kind, ())]


def check_awaited(kind: str, role: str, where: Iterable[str]) -> None:
    """Refuse a role, or a key of its data, that no event of a kind has."""
    if kind in _UNFILLED[role]:
        [other] = _UNFILLED.keys() - {role}
        raise SettingError(f"the event {kind!r} has no {role}, so role must be {other}", ("role",))
    known = data_keys(kind)
    for key in where:
        if key not in known:
            error = unknown(f"{kind} event's key", key, known, "" if known else "It has no data.")
            raise SettingError(str(error), ("where", key))
