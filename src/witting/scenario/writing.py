"""A scenario as YAML again, with its overrides written in and its comments kept."""

import io
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.anchor import Anchor
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from witting.scenario.document import Document, Keys

#: The indentation of the first item of a list that is the value of a top-level key.
_DASH = re.compile(rb"^\S.*:\s*(?:#.*\s*)*?^( *)- ", re.MULTILINE)


def dump(document: Document) -> str:
    """The document's own file, changed only where it is overridden."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1 << 20
    yaml.composer.warn_double_anchors = False
    offset = len(dash[1]) if (dash := _DASH.search(document.content)) else 2
    yaml.indent(mapping=2, sequence=offset + 2, offset=offset)
    tree = yaml.load(document.content) if document.content else _styled(document.data, flow=False)
    for keys in document.overridden:
        _write(tree, document.data, keys)
    text = io.StringIO()
    yaml.dump(tree, text)
    return text.getvalue()


def _write(node: Any, data: Any, keys: Keys) -> None:
    """Follow the keys for as long as the file has the data's shape, and write the rest whole."""
    for depth, key in enumerate(keys, 1):
        if key not in (range(len(data)) if isinstance(data, list) else data):
            return
        value, child = data[key], node[key] if isinstance(node, list) else node.get(key)
        if child is None and isinstance(value, dict):
            child = CommentedMap()
        if depth == len(keys) or not isinstance(value, dict | list) or not isinstance(child, type(value)):
            node[key] = _styled(value)
            return
        inherited = isinstance(node, CommentedMap) and key not in dict(node.non_merged_items())
        node[key] = _unshared(child) if inherited or _is_anchored(child) else child
        node, data = node[key], value


def _is_anchored(node: Any) -> bool:
    return node.yaml_anchor() is not None


def _unshared(node: Any) -> Any:
    """A copy of what aliases share, so that a change to it is a change in one place."""
    copy = type(node)(node)
    node.copy_attributes(copy)
    setattr(copy, Anchor.attrib, Anchor())
    if isinstance(node, CommentedMap):
        for key, value in copy.items():
            if isinstance(value, dict | list) and not _is_anchored(value):
                copy[key] = _unshared(value)
    else:
        copy[:] = [_unshared(each) if isinstance(each, dict | list) else each for each in node]
    return copy


def _styled(value: Any, flow: bool = True) -> Any:
    """A plain value, to be written as a person would."""
    value = value.tolist() if hasattr(value, "tolist") else value
    node: Any
    if isinstance(value, dict):
        node = CommentedMap({key: _styled(each, flow) for key, each in value.items()})
    elif isinstance(value, list | tuple):
        node, flow = CommentedSeq(map(_styled, value)), True
    else:
        return LiteralScalarString(value) if isinstance(value, str) and "\n" in value else value
    if flow:
        node.fa.set_flow_style()
    return node
