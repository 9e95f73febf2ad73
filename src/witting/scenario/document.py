"""YAML as plain data, with limits on its size and a way back from any value to its line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from witting.core.errors import SettingError, UnknownNameError, WittingError, brief
from witting.scenario.shapes import mapping, sequence
from witting.space.sources import Files

MOST_BYTES = 1_000_000
MOST_DEPTH = 32
#: The most characters that a document may hold once every alias is written out.
MOST_EXPANDED = 4_000_000
_MOST_DIGITS = 100

#: The keys and list indices that lead to a value.
Keys: TypeAlias = tuple[Any, ...]

_TOO_DEEP = f"lists and mappings may be nested at most {MOST_DEPTH} deep"
#: Numbers in round brackets or in none. Inside ``{}`` or ``[]``, YAML cuts them off at the first comma.
_TUPLE = re.compile(r"\( *-?[\d.]+((, *-?[\d.]+){1,2} *\))?|-?[\d.]+(, -?[\d.]+){1,2}")
_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {_TAG + name for name in ("null", "bool", "int", "float", "str", "seq", "map", "merge")}


class ScenarioError(WittingError):
    """A fault in a scenario. The message starts with the file and, if there is one, the ``line``."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Document:
    """``data``, and the name of its ``source``. ``root`` is the YAML node that it came from, if any."""

    def __init__(self, source: str, data: Any = None, root: Any = None, content: bytes = b"") -> None:
        self.source = source
        self.data = data
        self.content = content
        self._root = root
        self._pairs: dict[MappingNode, dict[str, tuple[Any, Any]]] = {}
        #: The document that this one extends, whose data is merged into ``data``.
        self.base: Document | None = None
        #: The places in ``data`` whose values no longer come from the source.
        self.overridden: list[Keys] = []
        #: The files that it names, as they were read. Copies of the document share them.
        self.files = Files()

    @classmethod
    def parse(cls, source: str, content: bytes) -> "Document":
        yaml = YAML(typ="safe", pure=True)
        yaml.Composer = _ShallowComposer
        yaml.composer.warn_double_anchors = False
        try:
            root = yaml.compose(content)
            if root is None:
                return cls(source)
            _measure(root, 0, {})
            return cls(source, yaml.constructor.construct_document(root), root, content)
        except ReaderError as error:
            line = len(content[: error.position + 1].splitlines())
            raise _error(source, line, "this is not plain text; save the file as UTF-8") from None
        except MarkedYAMLError as error:
            raise _error(source, *_syntax_fault(error, content)) from None
        except (ValueError, OverflowError, LookupError, AssertionError) as error:
            # ruamel lets these out on such as `!!int x` and `%YAML 1.9`.
            raise _error(source, None, f"a value or directive cannot be read: {error}") from None

    @classmethod
    def read(cls, path: Path) -> "Document":
        try:
            with path.open("rb") as file:
                content = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise ScenarioError(f"cannot read {path}: {error.strerror}") from None
        if len(content) > MOST_BYTES:
            raise ScenarioError(f"{path}: a scenario may be at most {MOST_BYTES:,} bytes")
        return cls.parse(str(path), content)

    def entries(self, *keys: Any, like: str = "{key: value}") -> list[tuple[Keys, Any]]:
        """The full keys and the value of each entry in the mapping at ``keys``."""
        with self.blaming(keys):
            return [((*keys, key), value) for key, value in mapping(self.value(keys), like=like).items()]

    def items(self, *keys: Any) -> list[tuple[Keys, Any]]:
        """The full keys and the value of each item in the list at ``keys``."""
        with self.blaming(keys):
            return [((*keys, index), item) for index, item in enumerate(sequence(self.value(keys)))]

    def error(self, keys: Keys, message: str) -> ScenarioError:
        """The error for a fault in the value at ``keys``."""
        for override in reversed(self.overridden):
            if keys and override[: len(keys)] == keys[: len(override)] and not self._written(keys, override):
                return _error(self.source, None, f"override {dotted(override)}: {message}")
        if self._root is None:
            return ScenarioError(message if self.source in message else f"{self.source}: {message}")
        holder = self._holder(keys)
        return _error(
            holder.source, holder._trace(keys)[0], f"{dotted(keys)}: {message}" if keys else message
        )

    @contextmanager
    def blaming(self, keys: Keys, *fallbacks: Keys) -> Iterator[None]:
        """Pin any error on the value that it speaks of, under ``keys`` or ``fallbacks``, else on ``keys``."""
        try:
            yield
        except ScenarioError:
            raise
        except WittingError as error:
            raise self.error(self._culprit(error, [keys, *fallbacks]), str(error)) from error.__cause__

    def _culprit(self, error: WittingError, scopes: Sequence[Keys]) -> Keys:
        inside = [found for scope in scopes for found in _walk(self.value(scope), scope)]
        if isinstance(error, UnknownNameError):
            for keys, value in inside:
                if keys[-1] == error.name or (isinstance(value, str | int) and value == error.name):
                    return keys
        clues = list(reversed(error.path)) if isinstance(error, SettingError) else []
        # What a message is about stands before its verb, or before the example and the value that it shows.
        about = re.split(" must |, as in |, not ", str(error))[0]
        for clue in [*clues, *re.findall(r"\w+", about), *re.findall(r"\w+", about.lower())]:
            for keys, _ in inside:
                if keys[-1] in (clue, f"{clue}s") or (keys[-1] == "at" and clue in ("position", "positions")):
                    return keys
        return scopes[0]

    def value(self, keys: Keys) -> Any:
        """The value at ``keys``, or ``None``."""
        value = self.data
        for key in keys:
            listed = isinstance(value, list) and isinstance(key, int)
            value = value[key] if listed else value.get(key) if isinstance(value, dict) else None
        return value

    def _written(self, keys: Keys, override: Keys) -> bool:
        """Whether ``keys`` lead to something in the file that is larger than the override."""
        return len(keys) < len(override) and self._holder(keys)._trace(keys)[1] == len(keys)

    def _holder(self, keys: Keys) -> "Document":
        """This document or one that it extends: the one in which most of ``keys`` are written."""
        _, depth, replaces = self._trace(keys)
        if self.base is None or replaces:
            return self
        other = self.base._holder(keys)
        return other if other._trace(keys)[1] > depth else self

    def _trace(self, keys: Keys) -> tuple[int | None, int, bool]:
        """The line of as many of ``keys`` as are in the file, their number, and whether they met a list."""
        node, line, listed = self._root, None, False
        for depth, key in enumerate(keys):
            listed |= isinstance(node, SequenceNode)
            if isinstance(node, SequenceNode) and isinstance(key, int) and key < len(node.value):
                label = node = node.value[key]
            elif isinstance(node, MappingNode) and str(key) in (pairs := self._pairs_of(node)):
                label, node = pairs[str(key)]
            else:
                return line, depth, listed
            line = label.start_mark.line + 1
        return line, len(keys), listed

    def _pairs_of(self, node: MappingNode) -> dict[str, tuple[Any, Any]]:
        """A mapping's nodes by key, kept so that a warning about each of a large cast is quick."""
        if node not in self._pairs:
            self._pairs[node] = {pair[0].value: pair for pair in node.value}
        return self._pairs[node]


def _error(source: str, line: int | None, message: str) -> ScenarioError:
    return ScenarioError(f"{source}, line {line}: {message}" if line else f"{source}: {message}", line)


def dotted(keys: Keys) -> str:
    return ".".join(str(key)[:60] for key in keys)


def _walk(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    """Everything inside a value, outermost first."""
    level = [(keys, value)]
    while level := [
        ((*above, key), item)
        for above, held in level
        if isinstance(held, dict | list)
        for key, item in (held.items() if isinstance(held, dict) else enumerate(held))
    ]:
        yield from level


def _fault(mark: Any, message: str) -> MarkedYAMLError:
    return MarkedYAMLError(problem=message, problem_mark=mark)


def _syntax_fault(error: MarkedYAMLError, content: bytes) -> tuple[int, str]:
    """The line and the cause, in plain words where a common slip explains it."""
    line = error.problem_mark.line + 1
    for number, text in enumerate(content.splitlines()[:line], 1):
        if number >= line - 1 and "\N{NO-BREAK SPACE}".encode() in text:
            return number, "this line has a no-break space where YAML needs an ordinary one"
    if "'`'" in error.problem:
        return line, "YAML cannot start anything with `; delete the fence round a pasted example"
    if "'\\t'" in error.problem:
        return line, "YAML is indented with spaces, and this line has a tab"
    if error.problem == "mapping values are not allowed here":
        return line, "unexpected ':'; check the indentation, or put the text in quotes"
    if re.search(rb"\w:[\[{]", b"".join(content.splitlines()[line - 1 : line])):
        return line, "YAML needs a space after each colon, as in `at: [3, 1]`"
    if error.context and error.context_mark:
        return line, f"{error.problem} ({error.context}, from line {error.context_mark.line + 1})"
    return line, str(error.problem)


class _ShallowComposer(Composer):
    """Refuses deep nesting as it is met, before the recursion can run away."""

    _nesting = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self._nesting > MOST_DEPTH:
            raise _fault(self.parser.peek_event().start_mark, _TOO_DEEP)
        self._nesting += 1
        node = super().compose_node(parent, index)
        self._nesting -= 1
        return node


def _measure(node: Any, depth: int, sizes: dict[tuple[int, int], int]) -> int:
    """Check a node, and return its size with aliases written out, without writing them out."""
    if depth > MOST_DEPTH:
        raise _fault(node.start_mark, _TOO_DEEP)
    if (id(node), depth) in sizes:
        return sizes[id(node), depth]
    if node.tag in (_TAG + "timestamp", _TAG + "value"):
        node.tag = _TAG + "str"
    if node.tag not in _PLAIN_TAGS:
        raise _fault(node.start_mark, f"a scenario is plain data, and cannot hold {brief(str(node.tag))}")
    if node.tag == _TAG + "int" and len(node.value) > _MOST_DIGITS:
        raise _fault(node.start_mark, f"a whole number may have at most {_MOST_DIGITS} digits")
    if isinstance(node, ScalarNode):
        if not node.style and _TUPLE.fullmatch(node.value):
            raise _fault(node.start_mark, "write a position as [3, 1], or put this text in quotes")
        return len(node.value) + 1
    children = node.value
    if isinstance(node, MappingNode):
        _check_keys([key for key, _ in node.value])
        children = [part for pair in node.value for part in pair]
    size = sizes[id(node), depth] = 1 + sum(_measure(child, depth + 1, sizes) for child in children)
    if size > MOST_EXPANDED:
        raise _fault(node.start_mark, f"aliases may expand to at most {MOST_EXPANDED:,} characters")
    return size


def _check_keys(keys: list[Any]) -> None:
    firsts: dict[str, Any] = {}
    for key in keys:
        if not isinstance(key, ScalarNode):
            raise _fault(key.start_mark, "a key must be a word or a number")
        if (first := firsts.setdefault(key.value, key)) is not key:
            message = f"duplicate key {brief(key.value)}, first given on line {first.start_mark.line + 1}"
            raise _fault(key.start_mark, message)
