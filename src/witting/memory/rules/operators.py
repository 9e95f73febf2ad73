"""The six operators of a mutation. Their text is parsed, and never evaluated."""

import re
from typing import Any, NamedTuple

from witting.core.errors import WittingError, brief, unknown
from witting.memory.episode import HEAVIEST, LONGEST_TEXT, LONGEST_WORD

TEXTS = ("subjective_overlay", "event", "location")
LISTS = ("motif", "belief_influence", "thread_link")
VALENCE, WEIGHT = "valence", "recall_weight"
#: An episode's field, by each key that a mutation may have.
FIELDS = {field: field for field in (*TEXTS, *LISTS, VALENCE)} | {
    "bias_weight": WEIGHT,
    "event_type": "event",
    "location_id": "location",
    "emotional_valence": VALENCE,
    "motif_tag": "motif",
    "belief_references": "belief_influence",
    "thread_linkages": "thread_link",
}
#: Each operator's number of arguments, and the fields that it can change.
OPERATORS = {
    "replace": (2, (*TEXTS, *LISTS)),
    "override": (1, (*TEXTS, *LISTS, VALENCE)),
    "append": (1, LISTS),
    "remove": (1, LISTS),
    "recontextualize": (2, (*TEXTS, *LISTS)),
    "bias_weight": (1, (WEIGHT,)),
}

_EXAMPLES = {VALENCE: "override('grief')", WEIGHT: "bias_weight(0.9)"}
#: A backslash before anything else stands for itself.
_ESCAPES = {"\\'": "'", '\\"': '"', "\\\\": "\\", "\\n": "\n"}

#: Rules lengthen no list beyond this.
_MOST_WORDS = 256

_ARGUMENT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"""
_CALL = re.compile(r"(\w+)\s*\((.*)\)", re.DOTALL)
_ARGUMENTS = re.compile(rf"(?:(?:{_ARGUMENT})(?:\s*,\s*(?:{_ARGUMENT}))*)?", re.DOTALL)


class Operation(NamedTuple):
    """One operator, on one field of an episode."""

    field: str
    operator: str
    arguments: tuple[Any, ...]

    def on(self, value: Any) -> Any:
        """What becomes of the field's value. A list is given, and comes back, as a tuple."""
        first, last = self.arguments[0], self.arguments[-1]
        if self.field == WEIGHT:
            return min(value * first, HEAVIEST)
        if self.field not in LISTS:
            return first if self.operator == "override" else self._reworded(value, LONGEST_TEXT)
        if self.operator == "override":
            return (first,)
        if self.operator == "append":
            words = [*value, last] if len(value) < _MOST_WORDS else value
        elif self.operator == "remove":
            words = [word for word in value if word != first]
        else:
            words = [self._reworded(word, LONGEST_WORD) for word in value]
        return tuple(dict.fromkeys(filter(None, words)))

    def _reworded(self, text: Any, longest: int) -> Any:
        old, new = self.arguments
        if self.operator == "recontextualize" or not isinstance(text, str):
            return new if text == old else text
        # A rule that replaces a word with more of itself would otherwise double the text at each recall.
        length = len(text) + text.count(old) * (len(new) - len(old))
        return text.replace(old, new) if length <= longest else text


def parse(key: str, text: str) -> Operation:
    """Read one entry of a mutation, such as ``motif: append('ash')``."""
    if key not in FIELDS:
        raise unknown("mutation field", key, [*TEXTS, *LISTS, VALENCE, "bias_weight"])
    field, call = FIELDS[key], _CALL.fullmatch(text.strip())
    if call is None:
        example = _EXAMPLES.get(field, "append('ash')" if field in LISTS else "Replace('warm', 'cold')")
        raise WittingError(f"{key} must be an operator, such as {example}, not {brief(text)}")
    operator, inside = call[1].lower(), call[2].strip()
    if operator not in OPERATORS:
        raise unknown("operator", call[1], OPERATORS)
    if not _ARGUMENTS.fullmatch(inside):
        raise WittingError(
            f"cannot read the arguments of {brief(text)}: put each text in straight quotes, "
            "with a backslash before a quote inside it"
        )
    count, fields = OPERATORS[operator]
    if field not in fields:
        fitting = [name for name, (_, others) in OPERATORS.items() if field in others]
        raise WittingError(f"{operator} cannot change {key}; use {' or '.join(fitting)}")
    arguments = tuple(map(_argument, re.findall(_ARGUMENT, inside, re.DOTALL)))
    if len(arguments) != count:
        raise WittingError(f"{operator} takes {count} argument{'s' * (count > 1)}, in {brief(text)}")
    operation = Operation(field, operator, arguments)
    _check_arguments(operation, text)
    return operation


def _argument(token: str) -> str | float:
    if token[0] not in "'\"":
        return float(token)
    return re.sub(r"\\.", lambda found: _ESCAPES.get(found[0], found[0]), token[1:-1])


def _check_arguments(operation: Operation, text: str) -> None:
    field, operator, arguments = operation
    if field == WEIGHT:
        if not isinstance(arguments[0], float) or not 0 <= arguments[0] <= HEAVIEST:
            raise WittingError(f"bias_weight takes a number from 0 to {HEAVIEST:,.0f}, in {brief(text)}")
        return
    longest = LONGEST_TEXT if field in TEXTS else LONGEST_WORD
    if not all(isinstance(each, str) and len(each) <= longest for each in arguments):
        raise WittingError(
            f"{operator} takes quoted text of at most {longest:,} characters, in {brief(text)}"
        )
    if not arguments[0] and not (operator == "override" and field in TEXTS):
        raise WittingError(f"the first argument of {operator} is empty, in {brief(text)}")
