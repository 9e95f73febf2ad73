"""A world's fields, as the host reads them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from witting.core.compile import Array
from witting.core.errors import unknown

if TYPE_CHECKING:
    from witting.world.engine import Engine


class FieldsView(Mapping[str, Array]):
    """Each channel's level, from 0 to 1, as things stand: ``[y, x]`` on a grid, and else by spot."""

    def __init__(self, engine: "Engine") -> None:
        self._truth = engine.truth

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._truth.fields.names) if self._truth.fields else ())

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __contains__(self, name: object) -> bool:
        return name in list(iter(self))

    def __getitem__(self, name: str) -> Array:
        if self._truth.fields is None or name not in self:
            raise unknown("channel", name, self)
        return self._truth.fields.felt(name)
