"""The base of every group of settings: frozen, checked on creation, and with plain errors."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, Self, get_args

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from witting.core.clock import LONGEST, parse_seconds
from witting.core.errors import SettingError, brief, unknown

#: Pydantic's label for the branch of a union that it tried, which is no key of the user's.
_BRANCH = re.compile(r"\]$|^(constrained-)?(str|int|float|bool)$")


def _plain(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {value}")
    return value.item() if isinstance(value, np.generic) else value


#: A finite number.
Number = Annotated[float, BeforeValidator(_plain), Field(allow_inf_nan=False)]
Whole = Annotated[int, BeforeValidator(_plain)]
#: A distance in the space's units, which may be ``math.inf``.
Distance = Annotated[float, Field(ge=0), BeforeValidator(_plain)]
#: A position in any space: coordinates, a place, or a room and a distance along it.
Position = tuple[Number, ...] | tuple[str | Whole, Number] | str | Whole
#: Seconds, or text such as ``"2h"``.
Seconds = Annotated[Number, Field(ge=0, le=LONGEST), BeforeValidator(parse_seconds)]
#: Seconds above zero, which may be ``math.inf``.
Lifetime = Annotated[float, Field(gt=0), BeforeValidator(_plain), BeforeValidator(parse_seconds)]


class Settings(BaseModel):
    """A frozen group of settings. A field's docstring is its help."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, validate_default=True, defer_build=True, use_attribute_docstrings=True
    )

    def __init__(self, /, *unnamed: Any, **settings: Any) -> None:
        owner = type(self)
        if unnamed:
            example = next(iter(owner.model_fields), "setting")
            raise SettingError(f"{owner.__name__} takes keywords, as in {owner.__name__}({example}=...)")
        try:
            super().__init__(**settings)
        except ValidationError as error:
            raise _plain_error(owner, error) from None
        except TypeError as error:
            # Pydantic hands a nested group its mapping as keywords.
            if "keywords must be strings" not in str(error):
                raise
            raise SettingError(
                f"somewhere in {owner.__name__}, a number, true, false or null stands for a setting's name"
            ) from None

    def __setattr__(self, name: str, value: Any) -> None:
        raise SettingError(
            f"{type(self).__name__} settings are frozen; .but({name}=...) gives a changed copy"
        )

    def given(self) -> dict[str, Any]:
        """The keywords that make these settings again."""
        return dict(self)

    def but(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        return type(self)(**self.given() | changes)

    @classmethod
    def of(cls, given: Any) -> Self:
        """Accept an instance, a mapping of its keywords, or ``None`` for the defaults."""
        if isinstance(given, cls):
            return given
        if given is not None and not isinstance(given, dict):
            example = next(iter(cls.model_fields), "setting")
            raise SettingError(
                f"expected {cls.__name__} settings, not {brief(given)}; name each, as in {{{example}: ...}}"
            )
        build: Callable[..., Self] = cls
        return build(**{str(key): value for key, value in (given or {}).items()})


def settings_in(hint: Any) -> type[Settings] | None:
    """The group of settings that an annotation allows, if there is one."""
    kinds = (hint, *get_args(hint))
    return next((kind for kind in kinds if inspect.isclass(kind) and issubclass(kind, Settings)), None)


def _plain_error(owner: type[Settings], error: ValidationError) -> SettingError:
    faults = error.errors()
    fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
    path = tuple(key for key in fault["loc"] if not _BRANCH.search(str(key)))
    where = " ".join([owner.__name__, ".".join(map(str, path))]).strip()
    if fault["type"] == "extra_forbidden":
        return SettingError(str(unknown(f"{owner.__name__} setting", path[-1], owner.model_fields)), path)
    if fault["type"] == "missing":
        return SettingError(f"{where} is required", path)
    if fault["type"] == "value_error":
        return SettingError(f"{where} {fault['ctx']['error']}", path)
    return SettingError(f"{where} {fault['msg'].removeprefix('Input ')}, not {brief(fault['input'])}", path)
