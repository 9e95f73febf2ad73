"""What things do when a verb is done to them."""

import json
from typing import Any, Literal

import numpy as np
from pydantic import Field

from witting.core import checks
from witting.core.columns import Columns, Ids
from witting.core.common import Common
from witting.core.errors import SettingError, WittingError, brief
from witting.core.genes import Changes
from witting.core.settings import Number, Seconds, Settings, Whole

#: Anything can be approached, and a thing with a response to ``get`` can be picked up.
APPROACH, PICK_UP = "approach", "get"


class Response(Settings):
    """What happens when one verb is done to a thing. A verb to which it has no response fails."""

    changes: Changes = Field(default_factory=dict)
    """How the levels of the doer's body change. A brain learns from these amounts."""
    inflicts: Changes = Field(default_factory=dict)
    """How the levels of the thing's own body change."""
    used_up: bool = False
    """Whether the thing is gone afterwards. Such a thing can be picked up."""
    takes: Number = Field(default=0, ge=0)
    """How much of its ``food_value`` is taken. With less than that left, the verb fails."""
    recharge: Seconds = 0
    """The seconds for which every verb then fails on it."""
    sound: str | None = Field(default=None, min_length=1)
    """The kind of a sound that it makes. The name of a category draws brains to that."""
    makes: dict[str, Any] | None = None
    """The keywords of ``add`` for something that it gives out, by default where it stands."""
    most: Whole = Field(default=3, ge=1, le=1000)
    """With this many of what it ``makes`` in the world, the verb fails."""
    leads_to: Any = None
    """A position to which the doer is taken at once, as by a door or a teleporter."""
    calls: str | None = None
    """The name of a lift, which it calls to its room."""
    rides: Literal["up", "down"] | None = None
    """For a lift: the way that it takes the doer, by one stop."""


def read_responses(given: Any) -> dict[str, Response]:
    """Check a mapping from verbs to responses."""
    if not isinstance(given, dict | None):
        example = "{'eat': {'changes': {'hunger': -0.4}}}"
        raise WittingError(f"responses must map verbs to what happens, as in {example}, not {brief(given)}")
    read = {}
    for verb, response in (given or {}).items():
        try:
            read[checks.word(verb, "a verb")] = Response.of(response)
        except SettingError as error:
            raise SettingError(f"the response to {brief(verb)}: {error}", (verb, *error.path)) from None
    return read


class Responses(Columns):
    """``table[id]`` is the symbol of a thing's responses, and ``ready[id]`` when it has recharged."""

    def __init__(self, common: Common) -> None:
        super().__init__(table=np.int32(0), ready=np.int64(0))
        self._common = common
        self._read: dict[int, dict[str, Response]] = {0: {}}

    def give(self, ids: Ids, text: str | None) -> None:
        """``text`` is the JSON of checked responses: as a plain symbol, they would lose their keys' order."""
        self.fit(len(self._common.names))
        self.table[ids] = self._common.symbols.enter(text and {"responses": text})

    def of(self, table: int) -> dict[str, Response]:
        if table not in self._read:
            self._read[table] = read_responses(json.loads(self._common.symbols[table]["responses"]))
        return self._read[table]
