"""A scenario as YAML again: the text of its own file, edited only where it is overridden."""

import codecs
import io
import re
import textwrap
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

import yaml
from yaml import CollectionNode, MappingNode, ScalarNode

from witting.scenario.document import Document, Keys
from witting.scenario.notation import Reader, as_yaml

_COLON, _COMMENT = re.compile(r"[ \t]*:"), re.compile("#.*")


def dump(document: Document) -> str:
    """The document's own file, with its overrides written in."""
    if not document.content:
        return as_yaml(document.data)
    wide = document.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(io.BytesIO(document.content), "utf-16" if wide else "utf-8-sig").read()
    if not document.overridden:
        return text
    old = new = Document.parse(document.source, document.content).data
    for keys in document.overridden:
        new = _with(new, document.data, keys)
    return _Editor(text).changed(old, new)


def _with(own: Any, data: Any, keys: Keys) -> Any:
    """A file's ``own`` value with what ``data`` has at ``keys``. Only what leads there is copied."""
    own = {} if own is None and isinstance(data, dict) else own
    if not keys or not isinstance(data, dict | list) or not isinstance(own, type(data)):
        return data
    key, listed, own = keys[0], isinstance(data, list), copy(own)
    if listed and len(own) != len(data):
        return data
    if key in (range(len(data)) if listed else data):
        own[key] = _with(own[key] if listed else own.get(key), data[key], keys[1:])
    return own


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class _Editor:
    """Finds the least change to a text that makes it hold other data."""

    def __init__(self, text: str) -> None:
        self._text, self._reader = text, Reader(text)
        self._root = self._reader.nodes()
        self._aliases = {(parent, index): event for parent, index, event, _ in self._reader.aliases}
        #: The lists and mappings that are changed in part.
        self._entered: set[Any] = set()

    def changed(self, old: Any, new: Any) -> str:
        if not self._is_editable(self._root, old, new):
            return as_yaml(new)
        edits = list(self._edits(self._root, old, new))
        edits += self._written_out(edits[:])
        pieces, done = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [self._text[done:start], text]
            done = end
        return "".join([*pieces, self._text[done:]])

    def _written_out(self, edits: list[_Edit]) -> Iterator[_Edit]:
        """An alias of what has been changed keeps the value that it had."""

        def is_replaced(item: Any) -> bool:
            return any(start <= item.start_mark.index < end for start, end, _ in edits)

        for _, _, event, node in self._reader.aliases:
            if not is_replaced(event) and (node in self._entered or is_replaced(node)):
                value = _inline(self._reader.construct_document(node))
                yield _Edit(event.start_mark.index, event.end_mark.index, value)

    def _is_editable(self, node: Any, old: Any, new: Any) -> bool:
        """Whether a node can be changed in part. A mapping can if it is written ``key: value`` throughout."""
        if not isinstance(node, CollectionNode) or not node.value or type(old) is not type(new):
            return False
        if not isinstance(node, MappingNode):
            return len(old) == len(new)
        plain = all(_COLON.match(self._text, key.end_mark.index) for key, _ in node.value)
        braced = not node.flow_style or self._text.startswith("}", node.end_mark.index - 1)
        return plain and braced and (node, None) not in self._aliases and list(old) == list(new)[: len(old)]

    def _edits(self, node: Any, old: Any, new: Any) -> Iterator[_Edit]:
        self._entered.add(node)
        mapped = isinstance(node, MappingNode)
        children = {
            self._reader.construct_object(index) if mapped else index: (index, child)
            for index, child in (node.value if mapped else enumerate(node.value))
        }
        for key, (index, child) in children.items():
            if (mapped and key not in new) or old[key] is new[key]:
                continue
            if (node, index) not in self._aliases and self._is_editable(child, old[key], new[key]):
                yield from self._edits(child, old[key], new[key])
            else:
                yield self._replacing(node, index, child, new[key])
        for key in new if mapped else ():
            if key not in children and (key not in old or old[key] is not new[key]):
                yield self._adding(node, f"{_inline(key)}: {_inline(new[key])}")

    def _replacing(self, parent: Any, index: Any, node: Any, value: Any) -> _Edit:
        written, text = self._aliases.get((parent, index), node), _inline(value)
        start, end = written.start_mark.index, self._end(parent, index, node)
        was = self._text[start:end]
        if was.startswith("|") and (margin := re.search(r"\n( +)\S", was)):
            header, _, lines = as_yaml(value).partition("\n")
            if header in ("|", "|-"):  # Such as a map, which stays a picture.
                text = header + "\n" + textwrap.indent(textwrap.dedent(lines), margin[1]).rstrip("\n")
        text += was[len(was.rstrip("\n")) :]
        if isinstance(parent, MappingNode):
            start, lead, column = index.end_mark.index, ": ", index.start_mark.column + 2
        else:
            lead, column = "" if was else " ", written.start_mark.column
        # Comments in the old value go before the new one.
        kept = [f"{comment}\n{' ' * column}" for at, comment in self._comments if start <= at < end]
        return _Edit(start, end, "".join([lead, *kept, text]))

    @cached_property
    def _comments(self) -> list[tuple[int, str]]:
        """Each with its position. The scanner skips them, so they lie between its tokens."""
        found, done = [], 0
        token: Any
        for token in yaml.scan(self._text, Reader):
            gap = _COMMENT.finditer(self._text, done, token.start_mark.index)
            found += [(comment.start(), comment[0]) for comment in gap]
            done = max(done, token.end_mark.index)
        return found

    def _adding(self, node: Any, pair: str) -> _Edit:
        """New keys go last, since the order of a cast matters."""
        key, end = node.value[-1][0], self._end(node, *node.value[-1])
        if node.flow_style:
            return _Edit(end, end, f", {pair}")
        line = " " * key.start_mark.column + pair
        if (at := self._text.find("\n", end - 1)) < 0:
            return _Edit(len(self._text), len(self._text), f"\n{line}")
        return _Edit(at + 1, at + 1, f"{line}\n")

    def _end(self, parent: Any, index: Any, node: Any) -> int:
        """Where a value stops. A block's own mark would take in the comments after it."""
        written = self._aliases.get((parent, index), node)
        if written is not node or isinstance(node, ScalarNode) or node.flow_style:
            return int(written.end_mark.index)
        last = node.value[-1] if isinstance(node, MappingNode) else (len(node.value) - 1, node.value[-1])
        return self._end(node, *last)


def _inline(value: Any) -> str:
    """A value on one line, as it may stand anywhere."""
    return as_yaml([value], flow=True).strip()[1:-1]
