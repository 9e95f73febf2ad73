from copy import copy, deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from witting.scenario.document import Document
from witting.scenario.writing import dump

#: Every way of laying a value out.
LAYOUTS = """\
# The top.
zoë🙂: "quoted"   # aligned
empty:
map: |
    ..#
    ...

  # after the map
base: &base
  x: &one 1\t# a tab
  inner: &inner {p: [1, 2], q: , r: *one}
twin: *base
heir:
  <<: *base
  y: two
    lines
rows:
- a: 1  # first
  b: [*inner, k: v]
-
- - deep
  - >
    folded
flow: {
  a: 1,  # in flow
  b: {}, c: [], d: {lone},
}
odd:
  ? explicit
  : 1
aliased:
  *one : key
7: last"""

VALUES = st.recursive(
    st.sampled_from([None, True, 1e-7, 1e22, "no", "1e3", "010", "<<", "a: b", "1, 2", "..\n#.\n", " .\n."])
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("abx"), inner, max_size=2),
    max_leaves=3,
)


def places(value, keys=()):
    if isinstance(value, dict):
        yield (*keys, "new")
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*keys, key)
            yield from places(each, (*keys, key))


def put(data, keys, value):
    data = copy(data)
    data[keys[0]] = put(data[keys[0]], keys[1:], value) if keys[1:] else deepcopy(value)
    return data


def overriding(document, keys, value):
    document.data = put(document.data, keys, value)
    document.overridden.append(keys)
    return document


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data())
def test_what_is_written_reads_back_as_the_overridden_data(draws):
    document = Document.parse("", LAYOUTS.encode())
    for _ in range(draws.draw(st.integers(1, 4))):
        overriding(document, draws.draw(st.sampled_from(list(places(document.data)))), draws.draw(VALUES))
    text = dump(document)
    assert repr(Document.parse("", text.encode()).data) == repr(document.data)
    assert all(each in text for each in ("# The top.", "# aligned", "# a tab", "# in flow", "# first"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("keys", "value", "before", "after"),
    [
        (("zoë🙂",), 5, '"quoted"', "5"),
        (("flow", "a"), "no", "a: 1,", "a: 'no',"),
        (("map",), "#\n.\n", "    ..#\n    ...\n", "    #\n    .\n"),
        (("heir", "x"), 2, "    lines\n", "    lines\n  x: 2\n"),
        (("new",), {"a": [1]}, "7: last", "7: last\nnew: {a: [1]}"),
    ],
)
def test_nothing_else_in_the_file_changes(keys, value, before, after, encoding):
    document = Document.parse("", LAYOUTS.replace("\n", "\r\n").encode(encoding))
    assert dump(overriding(document, keys, value)) == LAYOUTS.replace(before, after)
