"""Settings as a state holds them. A fork takes the very settings back, and only a load reads them again."""

import json
from functools import cached_property
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from witting.core.nested import Nested
from witting.core.settings import Settings

_S = TypeVar("_S", bound=Settings)
#: By class and text, the settings that have been written and are still in use.
_IN_USE: WeakValueDictionary[tuple[type, str], Any] = WeakValueDictionary()


class Written(Nested):
    """Settings that are saved as one text."""

    @property
    def text(self) -> str:
        """All of them as JSON. Two groups are the same if this is."""
        return self._text

    # What is cached has a private name, since pydantic would list it among the settings.
    @cached_property
    def _text(self) -> str:
        text = json.dumps(self.model_dump(exclude_defaults=True))
        _IN_USE[type(self), text] = self
        return text

    @classmethod
    def from_text(cls, text: str) -> Self:
        found: Self = _IN_USE.get((cls, text)) or cls.of(json.loads(text))
        return found


class _Dump(dict[str, Any]):
    __slots__ = ("source",)
    source: Any


def dumped(settings: Settings, **options: Any) -> dict[str, Any]:
    """Settings that nobody will change, as JSON data. The options are those of ``model_dump``."""
    data = _Dump(settings.model_dump(mode="json", **options))
    data.source = settings
    return data


def revived(kind: type[_S], data: Any) -> _S:
    """Settings from what ``dumped`` gave, or from the JSON of that."""
    found: _S = data.source if isinstance(data, _Dump) else kind.of(data)
    return found
