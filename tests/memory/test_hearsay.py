"""What a listener makes of a report."""

import math
import random

import pytest

import witting as w
from witting.memory.stories import MOST_HOPS, MOST_WITNESSES


def inn(names="abcde", **settings):
    """People who hear each other and see nothing, so that each knows only what a test gives it."""
    places = w.Places()
    for place in ("inn", "yard", "barn"):
        places.add(place)
    world = w.World(places, dt=1)
    world.add("bush", at="yard", food_value=18)
    return world, *(world.add(name, at="inn", senses=[w.Hearing()], **settings) for name in names)


def whisper(world, teller, listener, value=None, predicate="food_value", **keywords):
    assert teller.tell(listener.name, "bush", predicate, value, private=True, **keywords)
    world.step()
    return listener.knows("bush", predicate)


def witness(world, character, value=18, place="yard"):
    """Have a character see the bush with this value, and come back."""
    world.set("bush", food_value=value, at=place)
    world.set(character.name, at=place, senses=[w.Nearby()])
    world.step()
    world.set(character.name, at="inn", senses=[w.Hearing()])


def test_a_relayed_fact_keeps_its_origin_and_its_age():
    world, a, b, c, *_ = inn()
    witness(world, a)
    world.run(100)
    whisper(world, a, b)
    fact = whisper(world, b, c)
    assert (fact.value, fact.provenance, fact.chain, fact.origin) == (18, "told", ["a", "b", "c"], "a")
    assert (fact.observed_at, fact.learned_at, fact.position) == (1, 103, "yard")
    assert fact.tellings == [("a", "b", 102, "inn"), ("b", "c", 103, "inn")]
    assert fact.confidence == pytest.approx(0.81 * math.exp(-102 / 86400))
    own = a.knows("bush", "food_value")
    assert (own.origin, own.tellings, own.witnesses, own.rival) == ("a", [], ["a"], None)


def test_independent_witnesses_raise_confidence_and_are_passed_on():
    world, a, b, c, d, _ = inn(memory=w.Memory(decay_time=math.inf))
    witness(world, a), witness(world, b)
    assert whisper(world, a, c).confidence == pytest.approx(0.9)
    assert whisper(world, b, c).confidence == pytest.approx(0.99)
    fact = whisper(world, c, d)
    assert (fact.confidence, sorted(fact.witnesses)) == (pytest.approx(1 - 0.19**2), ["a", "b"])


def test_a_merged_report_that_comes_back_round_changes_nothing():
    world, a, b, c, d, e = inn(memory=w.Memory(decay_time=math.inf))
    witness(world, a), witness(world, b)
    whisper(world, a, c)
    before = whisper(world, b, c)
    for _ in range(3):
        for teller, listener in ((c, d), (d, e), (e, c), (a, c), (e, a), (a, c)):
            whisper(world, teller, listener)
    assert c.knows("bush", "food_value") == before
    assert a.knows("bush", "food_value").provenance == "observed"


@pytest.mark.parametrize("witnesses", [1, 2, 3, MOST_WITNESSES + 3])
def test_in_any_order_of_tellings_only_a_new_witness_raises_confidence(witnesses):
    world, *people = inn([f"p{i}" for i in range(14)], memory=w.Memory(decay_time=math.inf))
    rng, counted = random.Random(witnesses), {each: set() for each in people}
    for each in people[:witnesses]:
        witness(world, each)
    for _ in range(400):
        teller, listener = rng.sample(people, 2)
        if teller.knows("bush", "food_value"):
            before, after = listener.knows("bush", "food_value"), whisper(world, teller, listener)
            assert len(set(after.witnesses)) == len(after.witnesses) <= MOST_WITNESSES
            if before and set(after.witnesses) <= counted[listener]:
                assert after.confidence == before.confidence
            counted[listener] |= set(after.witnesses)
    assert len(people[-1].knows("bush", "food_value").witnesses) == min(witnesses, MOST_WITNESSES)


@pytest.mark.parametrize("decay_time", [10, 86400, math.inf])
def test_old_news_never_replaces_a_fresher_sighting(decay_time):
    world, a, b, c, *_ = inn(memory=w.Memory(decay_time=decay_time), gossip=w.Gossip(topics=[], loss=0))
    witness(world, a, 18), witness(world, b, 18), witness(world, c, 3)
    whisper(world, a, c)
    fact = whisper(world, b, c)
    assert (fact.value, fact.provenance, fact.chain, fact.observed_at, fact.strength) == (
        3,
        "observed",
        ["c"],
        3,
        1,
    )
    assert (fact.rival.value, fact.rival.provenance, sorted(fact.rival.witnesses)) == (18, "told", ["a", "b"])


@pytest.mark.parametrize(("trust", "stands", "loses"), [(1, 3, 18), (0.6, 3, 18), (0.5, 18, 3)])
def test_later_news_wins_if_it_is_over_half_as_confident(trust, stands, loses):
    world, a, b, *_ = inn(gossip=w.Gossip(topics=[], trust=trust))
    witness(world, a, 18), witness(world, b, 3)
    fact = whisper(world, b, a)
    assert (fact.value, fact.rival.value, fact.rival.rival) == (stands, loses, None)


def test_two_witnesses_outweigh_one_of_the_same_time():
    world, a, b, c, d, _ = inn()
    for each, value in ((a, 1), (b, 2), (c, 2)):
        each.learn("bush", "food_value", value)
    assert [whisper(world, each, d).value for each in (a, b, c)] == [1, 1, 2]
    assert d.knows("bush", "food_value").rival.chain == ["a", "d"]


def test_nobody_is_talked_out_of_what_it_is_looking_at():
    world, a, b, *_ = inn(memory=w.Memory(refresh="1h"))
    world.place("bush", "inn")
    world.set("a", senses=[w.Nearby(), w.Hearing()])
    world.run(600)
    fact = whisper(world, b, a, 99)
    assert (fact.value, fact.rival.value) == (18, 99)


def test_a_lie_reads_as_the_truth_would():
    def overheard(value):
        world, a, b, *_ = inn()
        witness(world, a, value)
        whisper(world, a, b, None if value == 99 else 99)
        return b.facts(), b.heard

    assert overheard(18) == overheard(99)


def test_a_liar_is_not_taken_in_by_its_own_lie_but_the_forgetful_learn_again():
    world, a, b, c, *_ = inn()
    whisper(world, a, b, 99)
    assert whisper(world, b, a) is None
    witness(world, c), whisper(world, c, b)
    c.forget("bush")
    assert whisper(world, b, c).chain == ["c", "b", "c"]


def test_a_spot_found_empty_is_reported_by_whoever_looked():
    world, a, b, c, d, _ = inn()
    witness(world, a), whisper(world, a, b, predicate="location"), witness(world, c)
    witness(world, d, place="barn")
    world.set("b", at="yard", senses=[w.Nearby()])
    world.step()
    emptied = world.time
    world.set("b", at="inn", senses=[w.Hearing()])
    fact = whisper(world, b, c, predicate="location")
    assert (fact.value, fact.gone_at, fact.observed_at, fact.chain) == ("yard", emptied, 3, ["b", "c"])
    assert whisper(world, a, c, predicate="location").gone_at == emptied
    assert whisper(world, b, d, predicate="location").value == "barn"
    assert whisper(world, d, c, predicate="location").value == "barn"


def test_saying_that_a_spot_is_empty_moves_only_those_who_expected_it_there():
    world, a, b, c, *_ = inn()
    witness(world, a), witness(world, b, place="barn")
    c.tell(None, "bush", value="yard", gone=True)
    world.step()
    assert [(each.knows("bush").value, each.knows("bush").gone_at) for each in (a, b)] == [
        ("yard", 2),
        ("barn", None),
    ]


def test_trust_goes_by_speaker_then_faction_then_default():
    world, a, b, c, d, e = inn(memory=w.Memory(decay_time=math.inf))
    world.set("e", gossip=w.Gossip(topics=[], trust=0, trust_in={"a": 0.5, "faction:watch": 0.8}))
    world.crowd(["a", "b"]).set(faction="watch")
    world.set("b", gossip=w.Gossip(topics=[], loss=0.5))
    strengths = []
    for each in (a, b, c, d):
        fact = whisper(world, each, e, 5)
        strengths.append(fact and fact.strength)
        e.forget("bush")
    assert strengths == [pytest.approx(0.45), pytest.approx(0.4), None, None]


def test_a_shared_fact_shows_the_faction_in_its_chain():
    world, a, b, c, *_ = inn()
    world.crowd(["a", "b"]).set(faction="watch")
    world.place("b", "barn")
    witness(world, a)
    assert b.knows("bush") is None
    assert a.share("bush")
    world.step()
    fact = b.knows("bush")
    assert (fact.provenance, fact.chain, fact.observed_at) == ("faction", ["a", "faction:watch", "b"], 1)
    assert (a.knows("bush").provenance, c.knows("bush"), c.heard) == ("observed", None, [])
    world.place("b", "inn")
    assert whisper(world, b, c, predicate="location").chain == ["a", "faction:watch", "b", "c"]


def test_a_faction_hears_of_an_empty_spot_and_of_a_return():
    world, a, b, c, *_ = inn(faction="watch")
    witness(world, a), a.share("bush"), witness(world, b)
    witness(world, c, place="barn"), c.forget("bush")
    world.set("c", at="yard", senses=[w.Nearby()])
    world.step()
    world.set("c", at="inn")
    assert (b.knows("bush").gone_at, c.knows("bush").gone_at) == (None, 4)
    c.share("bush")
    world.step()
    assert b.knows("bush").gone_at == 4
    witness(world, a), a.share("bush"), world.step()
    assert (b.knows("bush").gone_at, c.knows("bush").gone_at) == (None, None)


def test_a_full_memory_keeps_to_its_capacity():
    world, a, b, *_ = inn()
    world.set("b", memory=w.Memory(capacity=3))
    for name in world.add_many("stone", at=["barn"] * 10).names:
        a.tell("b", name, value="barn")
    world.step()
    assert len(b.facts()) == 3


def test_a_chain_that_goes_round_for_ever_stays_bounded():
    world, a, b = inn("ab", gossip=w.Gossip(topics=[], loss=0))
    witness(world, a)
    for _ in range(MOST_HOPS // 2 + 20):
        for teller, listener in ((a, b), (b, a)):
            teller.tell(listener.name, "bush")
            teller.forget("bush")
            world.step()
    fact = a.knows("bush")
    assert (len(fact.tellings), fact.chain[0], fact.chain[-1]) == (MOST_HOPS, "a", "a")


def test_endless_quarrels_leave_the_stories_bounded():
    world, *people = inn()
    rng, sizes = random.Random(0), []
    for _ in range(1500):
        rng.choice(people).tell(None, "bush", "food_value", rng.choice([None, None, 1, 2, 3]))
        world.step()
        sizes.append(len(world._engine.knowledge.facts.stories.rows))
    assert max(sizes) < 300
    assert world.metrics()["believed"] > 1000
