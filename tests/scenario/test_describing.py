import json
import sys
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import witting as w
from experiments.descriptions import Case, cases, is_right, properties
from witting.scenario.describing import lexicon, meanings

plainly = partial(w.describe_object, embeddings=False)


def test_the_lexicon_alone_reads_the_tuning_set():
    tuning = cases("tuning")
    assert sum(is_right(case, embeddings=False) for case in tuning) >= 0.95 * len(tuning)


def test_the_shared_descriptions_are_read_rightly(shared_data):
    listed = json.loads((shared_data / "object_descriptions.json").read_text(encoding="utf-8"))
    assert [
        each for each in listed if not is_right(Case(each["text"], {*each["has"]}, {*each["lacks"]}))
    ] == []


@pytest.mark.parametrize(
    ("thing", "quality", "has"),
    [
        ("soup", "hot", "hot"),
        ("snake", "dangerous", "dangerous"),
        ("bell", "noisy", "loud"),
        ("dog", "friendly", "social"),
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "a {} that is not {}",
        "a {} that isn\N{RIGHT SINGLE QUOTATION MARK}t {}",
        "{}, no longer {}",
        "a {} (never {})",
        "a non-{1} {0}",
    ],
)
def test_a_denial_takes_a_property_away(thing, quality, has, form):
    assert has in properties(plainly(f"a {quality} {thing}"))
    assert has not in properties(plainly(form.format(thing, quality)))


@pytest.mark.parametrize("thing", ["apple", "wolf", "campfire", "puppy"])
@pytest.mark.parametrize(
    "form", ["a fake {}", "a drawing of a {}", "a stone shaped like a {}", "a {}-shaped box"]
)
def test_a_likeness_has_none_of_its_models_properties(thing, form):
    assert properties(plainly(thing))
    assert not properties(plainly(form.format(thing)))


def test_hot_sweet_fruit_has_a_whole_truth():
    truth = plainly("  Hot sweet\nred FRUIT ")
    assert (truth["label"], truth["glyph"], truth.reader) == (
        "Hot sweet red FRUIT",
        "fruit_red",
        "the lexicon alone",
    )
    assert len(truth["emissions"]) == 8
    assert truth["effects"]["on_consume"]["hunger"] < 0 < truth["effects"]["on_consume"]["temperature"]
    assert truth["sensory_words"] == {"visual": ["red"], "smell": ["sweet", "food"], "touch": ["hot"]}
    assert json.loads(json.dumps(truth)) == truth


WORDS = [*list(lexicon.kinds())[::40], *list(lexicon.qualities())[::15]]
GRAMMAR = [
    "not",
    "of",
    "with",
    "no",
    "like",
    "that",
    ",",
    "and",
    "free",
    "made of",
    "without",
    "removed",
    "is a",
]


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(GRAMMAR) | st.text(max_size=9), max_size=20))
def test_any_words_give_a_bounded_object(words):
    truth = plainly(" ".join(["a", *words]))
    assert all(amount == 0 or 0.3 <= amount <= 1 for amount in truth["emissions"].values())
    assert all(-1 <= amount <= 1 for changes in truth["effects"].values() for amount in changes.values())


@pytest.mark.parametrize("text", ["", " \n", None, 7, "a" * 501])
def test_what_is_no_description_is_refused(text):
    with pytest.raises(w.WittingError, match="a description"):
        plainly(text)


def test_embeddings_place_words_that_the_lexicon_lacks():
    for text, has in {"a doggo": "social", "a crocodilian": "dangerous", "a flautist": "social"}.items():
        truth = w.describe_object(text)
        assert (properties(truth), truth.reader) == ({has}, "the lexicon with sentence embeddings")
    assert properties(plainly("a doggo")) == set()


def test_a_long_word_may_be_misspelt():
    assert [properties(plainly(text)) for text in ("bananna", "a campfyre")] == [{"edible"}, {"hot", "light"}]


def test_a_creature_eats_what_was_described_as_food_and_not_its_likeness():
    hungers = []
    for text in ("a ripe pear", "a wax pear"):
        world = w.World(w.Grid.from_text("......"), dt=0.5)
        world.add("creature", at=(0, 0), mind=w.Forager(), body={"hunger": 0.8})
        world.add("pear", at=(3, 0), **plainly(text))
        world.run(ticks=15)
        hungers.append(world["creature"].body["hunger"])
    assert hungers[0] < 0.5 < 0.8 < hungers[1]


def test_without_the_extra_the_lexicon_serves_and_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(meanings, "load", meanings.load.__wrapped__)
    truth = w.describe_object("ice")
    assert properties(truth) == {"cold"}
    assert truth.reader.startswith("the lexicon alone")
    assert 'pip install ".[words]"' in truth.reader


def test_a_named_model_reads_it_and_the_lexicon_stands_in_if_that_fails():
    def oracle(prompt):
        assert prompt.messages[-1]["content"] == "\"a 'zorb'\""
        return '{"loud": true, "health": 99}'

    truth = w.describe_object('a "zorb"', oracle)
    assert (properties(truth), truth.reader) == ({"loud"}, "the model oracle")
    for model in (
        lambda prompt: 1 / 0,
        lambda prompt: "Brr.",
        lambda prompt: {"hot": "no"},
        lambda prompt: {},
    ):
        truth = plainly("ice", model)
        assert properties(truth) == {"cold"}
        assert "since the model failed" in truth.reader
