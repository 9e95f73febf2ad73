import json

import pytest

from witting.scenario.document import MOST_BYTES, Document, ScenarioError
from witting.scenario.notation import MOST_DEPTH

TEXT = "cast:\n  zoë: {at: [1, 2]}\n"
DATA = {"cast": {"zoë": {"at": [1, 2]}}}


def parse(content):
    return Document.parse("case.yaml", content.encode() if isinstance(content, str) else content).data


def refusal(content):
    with pytest.raises(ScenarioError) as caught:
        parse(content)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert parse(TEXT.replace("\n", newline).encode(encoding)) == DATA


def test_a_legacy_encoding_is_refused_with_its_line_and_the_cure():
    assert (
        refusal(TEXT.encode("cp1252")) == "case.yaml, line 2: this is not plain text; save the file as UTF-8"
    )


def test_words_and_dates_stay_text():
    assert parse("[no, on, 2024-13-01, 10:30, =]") == ["no", "on", "2024-13-01", "10:30", "="]


def test_numbers_are_read_as_in_yaml_1_2():
    data = parse("[010, 0o10, 0x10, 1_000, -3, 1e3, 1., -.5, .inf, 1.2.3, ., _, True, ~, <<]")
    assert data == [10, 8, 16, 1000, -3, 1000, 1, -0.5, float("inf"), "1.2.3", ".", "_", True, None, "<<"]
    assert [type(each) for each in data[4:6]] == [int, float]


def test_tabs_may_follow_a_colon_or_a_value():
    assert parse("a:\t1\t\nb: two\t# a remark\n") == {"a": 1, "b": "two"}


def test_json_reads_as_it_was_written():
    data = {"zoë🙂": ["\\🙂", r"\ud83d\ude42", 1e-07, None, "a/b"]}
    assert parse(json.dumps(data, indent="\t")) == data


def test_anchors_and_merges_work():
    data = parse("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}")
    assert data["b"] == {"x": 1, "y": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: duplicate key 'a', first given on line 1"),
        ("a: &a {x: 1}\nb:\n  <<: *a\n  y: 1\n  y: 2", "line 5: duplicate key 'y'"),
        ("1: a\n01: b", "line 2: duplicate key '01'"),
        ("a: 1\nb: @home", "line 2: put text in quotes"),
        ("a:\n  b: 1\n\tc: 2", "line 3: YAML is indented with spaces"),
        ("a:\n\tb: 1", "line 2: YAML is indented with spaces"),
        ("a: 1\n  b: 2", "line 2: unexpected ':'; check the indentation"),
        ("a: [1, 2\nb: 3\nc: 4", "from line 1"),
        ("a: 1\n[x]: 2", "line 2: a key must be a word or a number"),
        ("a: *nothing", "line 1: found undefined alias"),
        ("a: 1\n---\nb: 2", "line 2"),
        ("a:\xa0one\nb: 2", "line 1: this line has a no-break space"),
        ("a: 0x" + "f" * 200, "line 1: a whole number may have at most 100 digits"),
        ("a: !!int [1]", "line 1: a scenario is plain data"),
        ("!!map a: 1", "line 1: a scenario is plain data"),
        (r'a: "\ud83d\ude42"', "line 1: YAML has no surrogate escapes"),
        ("a: !!int many", "cannot be read"),
        ("a: !!python/name:os.getcwd", "line 1: a scenario is plain data"),
    ],
)
def test_bad_yaml_is_refused_with_its_cause(text, message):
    assert message in refusal(text)


def test_nesting_is_allowed_up_to_the_limit_and_no_further():
    assert parse("[" * MOST_DEPTH + "1" + "]" * MOST_DEPTH)
    for depth in (MOST_DEPTH + 1, 100_000):
        assert "nested at most 32 deep" in refusal("[" * depth + "1" + "]" * depth)


def test_nesting_through_aliases_counts_too():
    assert "nested at most" in refusal("&self [*self]")
    assert "nested at most" in refusal("\n".join(["- &n0 []", *(f"- &n{i + 1} [*n{i}]" for i in range(50))]))


@pytest.mark.parametrize("form", ["[{}]", "{{<<: [{}]}}"])
def test_aliases_cannot_multiply_without_bound(form):
    levels = [f"- &n{i + 1} " + form.format(", ".join([f"*n{i}"] * 9)) for i in range(12)]
    assert "aliases may expand to at most" in refusal("\n".join(["- &n0 {a: 1}", *levels]))


def test_an_oversized_file_is_refused_unread(tmp_path):
    path = tmp_path / "large.yaml"
    path.write_bytes(b"[" * (MOST_BYTES + 1))
    with pytest.raises(ScenarioError, match="at most 1,000,000 bytes"):
        Document.read(path)
