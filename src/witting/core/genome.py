"""A genome: all that a kind of creature is born with, as data."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from witting.core.clock import parse_seconds
from witting.core.errors import SettingError, brief, unknown
from witting.core.genes import (
    FUNCTIONS,
    SIGNALS,
    Category,
    Changes,
    Chemical,
    Emitter,
    Reaction,
    Receptor,
    Verb,
)
from witting.core.settings import Number, Seconds, Settings
from witting.core.written import Written

STANDARD, SELF = "standard", "self"
STANDARD_FILE = Path(__file__).with_name("standard_genome.yaml")
#: The stage of a genome that lists none.
_ONLY_STAGE = "adult"


def _section(name: str, kind: type[Settings], *, listed: bool = False) -> BeforeValidator:
    """Reads a mapping of names to entries, or if ``listed`` also plain names. An error names its entry."""

    def read(given: Any) -> Any:
        if listed and isinstance(given, list | tuple) and all(isinstance(each, str) for each in given):
            given = dict.fromkeys(given)
        if not isinstance(given, dict):
            return {} if given is None else given
        entries = {}
        for key, entry in given.items():
            try:
                entries[key] = kind.of(entry)
            except SettingError as error:
                raise SettingError(f"{brief(key)} in {name}: {error}", (name, key, *error.path)) from None
        return entries

    written: Any = dict[str, kind | None]  # type: ignore[valid-type]
    return BeforeValidator(read, json_schema_input_type=written | list[str] if listed else written | None)


def _scripted(verbs: dict[str, Verb]) -> dict[str, Verb]:
    return {name: verb.called(name) for name, verb in verbs.items()}


def _by_age(stages: dict[str, float]) -> dict[str, float]:
    return dict(sorted(stages.items(), key=lambda stage: stage[1]))


def _by_stage(given: Any) -> Any:
    """A stage may be left empty. Instincts that are under no stage are the commonest slip."""
    if not isinstance(given, dict):
        return {} if given is None else given
    for key, each in given.items():
        if isinstance(each, dict) and any(isinstance(change, int | float) for change in each.values()):
            raise SettingError(
                f"instincts go by stage, then action, then drive, as in {{{_ONLY_STAGE}: {{eat food: "
                f"{{hunger: -0.4}}}}}}; under {brief(key)} one of those is missing",
                ("instincts", key),
            )
    return {stage: {} if each is None else each for stage, each in given.items()}


class Genome(Written):
    """What a kind of creature can tell apart, do and want, with its chemistry and its instincts.

    With ``extends``, the entries given are laid over those of another genome, name by name, and ``False``
    takes an entry or a whole section away.
    """

    extends: str | None = Field(default=None, exclude=True, repr=False)
    """``standard``, to start from the standard genome; in Python, also any ``Genome``."""
    categories: Annotated[dict[str, Category], _section("categories", Category, listed=True)] = Field(
        default_factory=dict, max_length=255
    )
    """The kinds of thing that it tells apart. ``self`` is always the first."""
    verbs: Annotated[dict[str, Verb], _section("verbs", Verb, listed=True), AfterValidator(_scripted)] = (
        Field(min_length=1, max_length=64)
    )
    """What it can do."""
    drives: Annotated[dict[str, Chemical], _section("drives", Chemical, listed=True)] = Field(
        min_length=1, max_length=64
    )
    """The levels that it wants lower. Up, down, in, out and wait take it through lifts and doors."""
    chemicals: Annotated[dict[str, Chemical], _section("chemicals", Chemical, listed=True)] = Field(
        default_factory=dict, max_length=192
    )
    """Its other levels. The brain takes up any of ``reward`` or ``punishment``, as a tickle or a slap."""
    reactions: Annotated[dict[str, Reaction], _section("reactions", Reaction)] = Field(default_factory=dict)
    """By a name of your own."""
    emitters: Annotated[dict[str, Emitter], _section("emitters", Emitter)] = Field(default_factory=dict)
    """By a name of your own."""
    receptors: Annotated[dict[str, Receptor], _section("receptors", Receptor)] = Field(default_factory=dict)
    """By a name of your own."""
    stages: Annotated[dict[str, Seconds], AfterValidator(_by_age)] = Field(
        default_factory=lambda: {_ONLY_STAGE: 0.0}, min_length=1
    )
    """The age in seconds at which each life stage begins. The first is 0."""
    instincts: Annotated[dict[str, dict[str, Changes]], BeforeValidator(_by_stage)] = Field(
        default_factory=dict
    )
    """By stage, and then by action such as ``eat food``: the changes of drives that it expects of it."""
    interval: Annotated[Number, BeforeValidator(parse_seconds)] = Field(default=0.8, ge=0.01, le=3600)
    """The seconds between updates of its chemistry."""

    @classmethod
    def standard(cls) -> "Genome":
        """Forty categories, fourteen verbs and twenty drives, with a chemistry and instincts to live by."""
        return _standard()

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, given: Any) -> Any:
        given = dict(given)
        if isinstance(base := given.pop("extends", None), Genome):
            given = _laid_over(base.model_dump(), given)
        elif base == STANDARD:
            given = _laid_over(_standard_data(), given)
        elif base is not None:
            raise SettingError(str(unknown("genome to extend", base, [STANDARD])), ("extends",))
        categories = given.get("categories") or {}
        if isinstance(categories, dict):
            given["categories"] = {SELF: None} | categories
        elif isinstance(categories, list | tuple):
            given["categories"] = [SELF, *categories]
        return given

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._check_words()
        ages = list(self.stages.values())
        if ages[0] != 0 or len(set(ages)) < len(ages):
            raise SettingError("a genome's first stage begins at 0, and no two begin together", ("stages",))
        for path, what, name, known in self._references():
            if name not in known:
                where = f"{brief(path[1])} in {path[0]}"
                raise SettingError(f"{where} names an {unknown(what, name, known)}", path)
        for stage, instincts in self.instincts.items():
            for action in instincts:
                try:
                    self.action(action)
                except SettingError as error:
                    raise SettingError(f"an instinct: {error}", ("instincts", stage, action)) from None
        levels = [each.sets for each in self.receptors.values() if each.sets not in FUNCTIONS]
        for name, receptor in self.receptors.items():
            if levels.count(receptor.sets) > 1:
                raise SettingError(f"two receptors set {receptor.sets}; keep one", ("receptors", name))
        return self

    def _check_words(self) -> None:
        """Categories, verbs and drives are spoken, so each has to be one word with one meaning."""
        for section in ("categories", "verbs", "drives", "chemicals"):
            for name in getattr(self, section):
                if name.split() != [name]:
                    raise SettingError(f"{brief(name)} in {section} must be one word", (section, name))
        self._check_distinct(("categories", "verbs", "drives"), {})
        of_a_body = dict.fromkeys((*SIGNALS, *FUNCTIONS), "the signals and functions of a body")
        self._check_distinct(("drives", "chemicals"), of_a_body)

    def _check_distinct(self, sections: tuple[str, ...], taken: dict[str, str]) -> None:
        """``taken`` says where each name that is already in use stands."""
        for section in sections:
            for name in getattr(self, section):
                if other := taken.get(name.casefold()):
                    raise SettingError(f"{brief(name)} is in {section}, and also in {other}", (section, name))
                taken[name.casefold()] = section

    def _references(self) -> Iterator[tuple[tuple[str, ...], str, str, Collection[str]]]:
        """Each use of a name: where it stands, what it should be, the name, and those that there are."""
        levels = self.levels
        for key, verb in self.verbs.items():
            yield from ((("verbs", key, name), "chemical", name, levels) for name in verb.changes)
        for key, reaction in self.reactions.items():
            named = (*reaction.takes, *reaction.gives)
            yield from ((("reactions", key, name), "chemical", name, levels) for name in named)
        for key, emitter in self.emitters.items():
            yield ("emitters", key, "signal"), "chemical or signal", emitter.signal, [*levels, *SIGNALS]
            yield ("emitters", key, "chemical"), "chemical", emitter.chemical, levels
            if emitter.stage is not None:
                yield ("emitters", key, "stage"), "stage", emitter.stage, self.stages
        for key, receptor in self.receptors.items():
            yield ("receptors", key, "chemical"), "chemical", receptor.chemical, levels
            yield ("receptors", key, "sets"), "chemical or function", receptor.sets, [*levels, *FUNCTIONS]
        for stage, instincts in self.instincts.items():
            yield ("instincts", stage), "stage", stage, self.stages
            for key, changes in instincts.items():
                yield from ((("instincts", key, name), "drive", name, self.drives) for name in changes)

    @property
    def levels(self) -> dict[str, Chemical]:
        """The drives, and then the other chemicals."""
        return self.drives | self.chemicals

    def action(self, words: str) -> tuple[str, str]:
        """The verb and the category of an action such as ``"eat food"``. That of ``"rest"`` is ``self``."""
        verb, *rest = words.split() or [""]
        if verb not in self.verbs:
            raise SettingError(str(unknown("verb", verb, self.verbs)))
        if not self.verbs[verb].has_object:
            if rest not in ([], [SELF]):
                raise SettingError(f"{verb} has no object, so {brief(words)} is no action")
            return verb, SELF
        if len(rest) != 1 or rest == [SELF]:
            raise SettingError(f"{brief(words)} is no action: {verb} takes one category, other than self")
        if rest[0] not in self.categories:
            raise SettingError(str(unknown("category", rest[0], self.categories)))
        return verb, rest[0]


def _laid_over(base: dict[str, Any], given: dict[str, Any], path: tuple[str, ...] = ()) -> dict[str, Any]:
    """Sections, entries and their settings merge by name. What is deeper is replaced whole."""
    merged, depth = dict(base), len(path)
    for key, value in given.items():
        if depth == 0 and isinstance(value, list | tuple):
            value = dict.fromkeys(map(str, value))
        if value is False and key in base and not isinstance(base[key], bool):
            del merged[key]
        elif value is False and depth == 1:
            raise SettingError(str(unknown(f"entry of {path[0]} to take away", key, base)), (*path, key))
        elif isinstance(value, dict) and isinstance(base.get(key), dict) and depth < 2:
            merged[key] = _laid_over(base[key], value, (*path, key))
        elif value is not None or key not in base or depth == 2:
            merged[key] = value
    return merged


@cache
def _standard_data() -> dict[str, Any]:
    import yaml

    data: dict[str, Any] = yaml.load(STANDARD_FILE.read_bytes(), yaml.CSafeLoader)
    return data


@cache
def _standard() -> Genome:
    return Genome.of(_standard_data())
