"""The characters who have one kind of sense or mind, with each one's settings as columns."""

import math
from typing import Any, Generic, TypeVar, get_args

import numpy as np

from witting.core.columns import Columns, Ids, as_bytes, blank, packed, record
from witting.core.compile import Array
from witting.core.errors import SaveError
from witting.core.names import Symbols
from witting.core.settings import Settings

_S = TypeVar("_S", bound=Settings)
_NUMBERS = {float: "f8", int: "i8", bool: "?"}


class Roster(Columns, Generic[_S]):
    """``member[id]``, ``settings[id]`` and any further columns.

    A kernel reads a setting as ``settings[id].range``. A number that may be ``None`` is then NaN, and a
    setting that is no number is the id of its symbol.
    """

    def __init__(self, kind: type[_S], symbols: Symbols, **blanks: Any) -> None:
        self._kind, self._symbols = kind, symbols
        self._formats = {name: _format(field.annotation) for name, field in kind.model_fields.items()}
        self._members: Array | None = None
        self._last: tuple[_S | None, tuple[Any, ...]] = None, ()
        super().__init__(member=False, settings=blank(record(**self._formats or {"unused": "?"})), **blanks)

    def enrol(self, ids: Ids, settings: _S) -> None:
        """Make these members, or change their settings."""
        self.member[ids] = True
        self._members = None
        if self._formats:
            self.settings[ids] = self._row(settings)

    def _row(self, settings: _S) -> tuple[Any, ...]:
        """The last is remembered, since characters who are added one by one mostly share their settings."""
        if settings is not self._last[0]:
            self._last = (
                settings,
                tuple(self._encode(name, getattr(settings, name)) for name in self._formats),
            )
        return self._last[1]

    def _encode(self, name: str, value: Any) -> Any:
        if self._formats[name] == "i4":
            return self._symbols.enter(value)
        return math.nan if value is None else value

    def settings_of(self, who: int) -> _S:
        """A member's settings."""
        values = zip(self._formats.items(), self.settings[who].item(), strict=False)
        return self._kind.of({name: self._decode(form, value) for (name, form), value in values})

    def _decode(self, form: str, value: Any) -> Any:
        return self._symbols[value] if form == "i4" else None if value != value else value

    def check(self) -> list[_S]:
        """Refuse restored settings that ``enrol`` could not have written. Returns each group in use."""
        rows, members = packed(self.settings), self.members
        if any(rows[name][~self.member].any() for name in self._formats):
            raise SaveError(f"it has {self._kind.__name__} settings that belong to nobody")
        groups = []
        for who in members[np.unique(as_bytes(rows[members]), return_index=True)[1]].tolist():
            groups.append(settings := self.settings_of(who))
            for name, value, held in zip(self._formats, self._row(settings), rows[who].item(), strict=False):
                if value != held and value == value:
                    raise SaveError(f"its {self._kind.__name__} setting {name} is not as Witting writes it")
        return groups

    def has(self, who: int) -> bool:
        return who < len(self.member) and bool(self.member[who])

    def clear(self, ids: Ids) -> None:
        super().clear(ids)
        self._members = None

    @property
    def members(self) -> Array:
        """The ids of all members, in order."""
        if self._members is None:
            self._members = np.flatnonzero(self.member).astype(np.uint32)
        return self._members


def _format(annotation: Any) -> str:
    """A setting's dtype; ``i4`` stands for a symbol."""
    options = list(get_args(annotation))
    if (
        len(options) == 2
        and options[1] is type(None)
        and getattr(options[0], "__origin__", options[0]) is float
    ):
        return "f8"
    return _NUMBERS.get(annotation, "i4")
