"""A YAML file's data, with a way back from any value to its line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from yaml import MappingNode, MarkedYAMLError, SequenceNode
from yaml.reader import ReaderError

from witting.core.errors import SettingError, UnknownNameError, WittingError
from witting.scenario.notation import Reader, mended_json, syntax_fault
from witting.scenario.shapes import mapping, sequence
from witting.space.sources import Files

MOST_BYTES = 1_000_000

#: The keys and list indices that lead to a value.
Keys: TypeAlias = tuple[Any, ...]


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
        reader = Reader(content := mended_json(content))
        try:
            if (root := reader.nodes()) is None:
                return cls(source)
            return cls(source, reader.construct_document(root), root, content)
        except ReaderError as error:
            line = len(content[: error.position + 1].splitlines())
            raise _error(source, line, "this is not plain text; save the file as UTF-8") from None
        except MarkedYAMLError as error:
            raise _error(source, *syntax_fault(error, content)) from None
        except (ValueError, LookupError) as error:
            # PyYAML lets these out on such as `!!int x`.
            raise _error(source, None, f"a value cannot be read: {error}") from None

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

    @contextmanager
    def blaming_deeply(self, key: str) -> Iterator[None]:
        """As ``blaming``, for settings that know the whole way to a bad value."""
        with self.blaming((key,)):
            try:
                yield
            except SettingError as error:
                raise self.error((key, *error.path), str(error)) from None

    def _culprit(self, error: WittingError, scopes: Sequence[Keys]) -> Keys:
        inside = [found for scope in scopes for found in walk(self.value(scope), scope)]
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


def walk(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    """Everything inside a value, outermost first."""
    level = [(keys, value)]
    while level := [
        ((*above, key), item)
        for above, held in level
        if isinstance(held, dict | list)
        for key, item in (held.items() if isinstance(held, dict) else enumerate(held))
    ]:
        yield from level
