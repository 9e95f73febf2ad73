"""What rules between tables are written with."""

from functools import cache
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError

from witting.core.columns import Blocks
from witting.core.compile import Array
from witting.core.errors import SaveError, brief


def is_all(mask: Any) -> bool:
    """Several times quicker than ``np.all`` on the small arrays that most are."""
    return bool(np.count_nonzero(mask) == mask.size if isinstance(mask, np.ndarray) else mask)


def require(holds: Any, otherwise: str) -> None:
    """Refuse the state unless a rule holds, in every row of a mask."""
    if not is_all(holds):
        raise SaveError(otherwise)


def owners_of(blocks: Blocks) -> Array:
    """The owner of each row of blocks that have just been restored, and so have no gaps."""
    return np.repeat(np.arange(len(blocks.heads)), blocks.heads["count"])


def is_distinct(owners: Array, values: Array) -> Any:
    """Whether no owner has a value twice."""
    return np.diff(np.sort(owners << 32 | values)).all()


def type_fault(value: Any, kind: Any) -> str | None:
    """What is wrong with an object that was made from JSON, going by the annotations of its class."""
    try:
        _adapter(kind).validate_python([value])
    except ValidationError as error:
        fault = error.errors()[0]
        return f"{'.'.join(map(str, fault['loc'][1:]))} holds {brief(fault['input'])}"
    return None


def require_type(value: Any, kind: Any, what: str) -> None:
    if fault := type_fault(value, kind):
        raise SaveError(f"in {what}, {fault}")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[kind], config=ConfigDict(strict=True, revalidate_instances="always"))
