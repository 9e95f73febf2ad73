"""Files of recall rules."""

import json
import os
import re
from pathlib import Path
from typing import Any, Self

from witting.core.errors import SettingError, WittingError, brief
from witting.memory.rules.rulebook import Rulebook
from witting.scenario.document import Document, ScenarioError
from witting.scenario.extending import SUFFIXES

#: YAML takes tens of times as long to read as JSON.
_MOST_JSON_BYTES, _MOST_YAML_BYTES = 64_000_000, 6_000_000
#: A shift written with an arrow after a quoted word, which is neither JSON nor YAML.
_ARROW = re.compile(
    r"""(?P<key>emotional_state_shift["']?\s*:[\s\[-]*)["'](?P<before>[^"'\n]*)["']"""
    r"""\s*=>\s*(?:["'](?P<quoted>[^"'\n]*)["']|(?P<bare>\w+))"""
)
#: JSON rules that follow one another, which is no YAML whatever the file is called.
_IN_A_ROW = re.compile(r"^\}[\s,]*^\{", re.MULTILINE)
_GAP = re.compile(r"[\s,]*")


class RecallRules(Rulebook):
    """Rules that change an episode when it is recalled: a list of ``Rule``, or of their keywords.

    ``emotions`` is the vocabulary, as words with values from -1 to 1. The other keywords are
    ``allow_composition``, ``latent`` and the score's four weights.
    """

    @classmethod
    def load(cls, path: str | os.PathLike[str], **options: Any) -> Self:
        """Read a JSON or YAML list of rules, or a mapping with ``rules`` and any of the keywords."""
        document = read_rules(path)
        whole = isinstance(document.data, dict)
        given = (document.data if whole else {"rules": document.data}) | options
        try:
            return cls(**{str(key): value for key, value in given.items()})
        except SettingError as error:
            in_rules = bool(error.path) and isinstance(error.path[0], int)
            raise document.error(("rules",) * (whole and in_rules) + error.path, str(error)) from None
        except WittingError as error:
            raise document.error((), str(error)) from None


def read_rules(path: Any) -> Document:
    """A file whose data is a list of rules, or a mapping with ``rules``."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise WittingError(f"rules are read from the path of a file, not {brief(path)}")
    file = Path(path)
    is_yaml = file.suffix.lower() in SUFFIXES
    text = _text(file, _MOST_YAML_BYTES if is_yaml else _MOST_JSON_BYTES)
    text = _ARROW.sub(r'\g<key>"\g<before> => \g<quoted>\g<bare>"', text)
    if is_yaml and not (text.lstrip().startswith("{") and _IN_A_ROW.search(text)):
        document = Document.parse(str(file), text.encode())
    else:
        document = Document(str(file), _json(file, text))
    if document.data is None:
        raise ScenarioError(f"{file}: the file is empty")
    if isinstance(document.data, dict) and "rules" not in document.data:
        document.data = [document.data]
    if not isinstance(document.data, list | dict):
        raise ScenarioError(f"{file}: expected a list of rules, not {brief(document.data)}")
    return document


def is_rules(path: str) -> bool:
    """Whether a file looks like rules, and not like a scenario or a map."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        start = file.read(_MOST_YAML_BYTES)
    return bool(re.search(rb"\b(trigger_motifs|mutation|rule_id)[\"']?\s*:", start)) and not re.search(
        rb"\b(space|extends|culture|layers|levels)[\"']?\s*:", start
    )


def _text(file: Path, most: int) -> str:
    if os.path.exists(file) and not os.path.isfile(file):
        raise ScenarioError(f"cannot read {file}: it is not a file")
    try:
        if file.stat().st_size > most:
            raise ScenarioError(f"{file}: rules may be at most {most:,} bytes in this format")
        return file.read_text("utf-8-sig")
    except OSError as error:
        raise ScenarioError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ScenarioError(f"{file}: this is not UTF-8 text; save the file as UTF-8") from None


def _json(file: Path, text: str) -> Any:
    """One JSON value, or a list of several that follow one another."""
    decoder, values, at = json.JSONDecoder(object_pairs_hook=_without_repeats), [], 0
    try:
        while (gap := _GAP.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise ScenarioError(
            f"{file}, line {error.lineno}: this is not JSON: {error.msg}", error.lineno
        ) from None
    except (ValueError, RecursionError) as error:
        raise ScenarioError(f"{file}: {error}") from None
    return values[0] if len(values) == 1 else values or None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"duplicate key {brief(key)}; for two operators on one field, give a list")
        found[key] = value
    return found
