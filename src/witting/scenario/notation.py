"""YAML text as plain data, within limits on its size, and plain data as YAML text.

libyaml parses, for speed. Values are typed as in YAML 1.2, so ``no`` and ``10:30`` are text.
"""

import json
import re
from typing import Any

import yaml
from yaml import MappingNode, MarkedYAMLError, Node, ScalarNode, SequenceNode
from yaml.composer import Composer

from witting.core.errors import brief

MOST_DEPTH = 32
#: The most characters that a document may hold once every alias is written out.
MOST_EXPANDED = 4_000_000
_MOST_DIGITS = 100

_TOO_DEEP = f"lists and mappings may be nested at most {MOST_DEPTH} deep"
#: Numbers in round brackets or in none. Inside ``{}`` or ``[]``, YAML cuts them off at the first comma.
_TUPLE = re.compile(r"\( *-?[\d.]+((, *-?[\d.]+){1,2} *\))?|-?[\d.]+(, -?[\d.]+){1,2}")
_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*[\[{]")
_PAIR = re.compile(rb"(\\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2}))|\\\\")
_TAG = "tag:yaml.org,2002:"
_DIGITS = "[0-9][0-9_]*"
#: What each type looks like without quotes, and the characters that it can start with.
_TYPES = {
    "null": ("~|null|Null|NULL|", ["", *"~nN"]),
    "bool": ("true|True|TRUE|false|False|FALSE", "tTfF"),
    "int": (rf"[-+]?({_DIGITS}|0b[01][01_]*|0o[0-7][0-7_]*|0x[0-9a-fA-F][0-9a-fA-F_]*)", "-+0123456789"),
    "float": (
        rf"[-+]?(({_DIGITS}(\.[0-9_]*)?|\.{_DIGITS})([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))|\.(nan|NaN|NAN)",
        "-+.0123456789",
    ),
    "merge": ("<<", "<"),
}
#: The tags of plain data, and the kind of node that each belongs on.
_KINDS = {_TAG + name: ScalarNode for name in (*_TYPES, "str")} | {
    _TAG + "seq": SequenceNode,
    _TAG + "map": MappingNode,
}


class Reader(Composer, yaml.CSafeLoader):
    """Reads one document. Its faults are raised as PyYAML's errors.

    The nodes are put together in Python, since libyaml's own recursion has no limit.
    """

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def __init__(self, content: bytes | str) -> None:
        yaml.CSafeLoader.__init__(self, content)
        Composer.__init__(self)
        self._depth = 0
        #: For each alias: its parent, its index or key's node there, its own event, and what it stands for.
        self.aliases: list[tuple[Node | None, Any, Any, Node]] = []

    def nodes(self) -> Node | None:
        """The checked tree, unless the document is empty."""
        if (root := self.get_single_node()) is not None:
            self._measure(root, 0, {})
        return root

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        if self._depth > MOST_DEPTH:
            raise _fault(event, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor in self.anchors:
                self.aliases.append((parent, index, event, self.anchors[event.anchor]))
        else:
            self.anchors.pop(event.anchor, None)  # A name may be given again.
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def _measure(self, node: Node, depth: int, sizes: dict[tuple[Node, int], int]) -> int:
        """Check a node, and return its size with aliases written out, without writing them out."""
        if depth > MOST_DEPTH:
            raise _fault(node, _TOO_DEEP)
        if _KINDS.get(node.tag) is not type(node):
            raise _fault(node, f"a scenario is plain data, and cannot hold {brief(node.tag)} here")
        if isinstance(node, ScalarNode):
            if node.tag == _TAG + "int" and len(node.value) > _MOST_DIGITS:
                raise _fault(node, f"a whole number may have at most {_MOST_DIGITS} digits")
            if not node.style and _TUPLE.fullmatch(node.value):
                raise _fault(node, "write a position as [3, 1], or put this text in quotes")
            return len(node.value) + 1
        if (node, depth) not in sizes:
            mapped = isinstance(node, MappingNode)
            children = [part for pair in node.value for part in pair] if mapped else node.value
            size = sizes[node, depth] = 1 + sum(self._measure(each, depth + 1, sizes) for each in children)
            if size > MOST_EXPANDED:
                raise _fault(node, f"aliases may expand to at most {MOST_EXPANDED:,} characters")
            if mapped:
                self._check_keys(children[::2])
        return sizes[node, depth]

    def _check_keys(self, keys: list[Node]) -> None:
        """No two may be alike as text, as ``1`` and ``"1"`` are, or in value, as ``1`` and ``01`` are."""
        firsts: dict[Any, Node] = {}
        for key in keys:
            if not isinstance(key, ScalarNode):
                raise _fault(key, "a key must be a word or a number")
            worded = key.tag in (_TAG + "str", _TAG + "merge")
            forms = [key.value] if worded else [key.value, self.construct_object(key)]
            for form in forms:
                if form in firsts:
                    line = firsts[form].start_mark.line + 1
                    raise _fault(key, f"duplicate key {brief(key.value)}, first given on line {line}")
            for form in forms:
                firsts[form] = key


class _Writer(yaml.CSafeDumper):
    """Quotes whatever either version of YAML would take for something other than text."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> Node:
        node = super().represent_data(data.tolist() if hasattr(data, "tolist") else data)
        if isinstance(node, ScalarNode) and (_TUPLE.fullmatch(node.value) or not node.value.isprintable()):
            node.style = "|" if "\n" in node.value else '"'
        return node


def _whole_number(_: Any, node: ScalarNode) -> int:
    digits = node.value.replace("_", "")
    return int(digits, 10 if digits.lstrip("-+").isdigit() else 0)


Reader.add_constructor(_TAG + "int", _whole_number)
Reader.add_constructor(_TAG + "merge", lambda _, node: node.value)
for _name, (_pattern, _starts) in _TYPES.items():
    for _user in (Reader, _Writer):
        _user.add_implicit_resolver(_TAG + _name, re.compile(rf"(?:{_pattern})\Z"), list(_starts))


def mended_json(content: bytes) -> bytes:
    """JSON is YAML, but for its way of escaping a character such as an emoji, which is written out."""
    if not _JSON.match(content):
        return content
    return _PAIR.sub(lambda found: json.loads(b'"%s"' % found[0]).encode() if found[1] else found[0], content)


def as_yaml(data: Any, flow: bool | None = None) -> str:
    """``data`` as a document. The innermost lists and mappings go on one line, or with ``flow`` all do."""
    return yaml.dump(
        data, Dumper=_Writer, default_flow_style=flow, allow_unicode=True, sort_keys=False, width=1 << 30
    )


def syntax_fault(error: MarkedYAMLError, content: bytes) -> tuple[int, str]:
    """The line and the cause, in plain words where a common slip explains it."""
    assert error.problem_mark and error.problem
    lines = content.splitlines()
    line = min(error.problem_mark.line + 1, len(lines))
    for number, text in enumerate(lines[:line], 1):
        if number >= line - 1 and "\N{NO-BREAK SPACE}".encode() in text:
            return number, "this line has a no-break space where YAML needs an ordinary one"
    text = lines[line - 1]
    if text.lstrip().startswith(b"`"):
        return line, "YAML cannot start anything with `; delete the fence round a pasted example"
    if re.match(rb"[ -]*\t", text) and re.search("tab|cannot start", error.problem):
        return line, "YAML is indented with spaces, and this line has a tab"
    if "Unicode character escape" in error.problem:
        return line, r"YAML has no surrogate escapes; write the character itself, or as in \U0001F642"
    if "nesting depth" in error.problem:
        return line, _TOO_DEEP
    if "cannot start any token" in error.problem:
        return line, "put text in quotes if it starts with one of @ ` % | >"
    if error.problem.startswith("mapping values are not allowed"):
        return line, "unexpected ':'; check the indentation, or put the text in quotes"
    if error.problem == "found unexpected ':'" or re.search(rb"\w:[\[{]", text):
        return line, "YAML needs a space after each colon, as in `at: [3, 1]`"
    if error.context and error.context_mark:
        return line, f"{error.problem} ({error.context}, from line {error.context_mark.line + 1})"
    return line, error.problem


def _fault(where: Any, message: str) -> MarkedYAMLError:
    return MarkedYAMLError(problem=message, problem_mark=where.start_mark)
