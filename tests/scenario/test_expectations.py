import pytest

from witting.scenario import Scenario, ScenarioError
from witting.world.metrics import unlisted

HOUSE = """\
ticks: 30
predicates: {wearing: {}}
cast:
  maid: {at: [1, 1], senses: [sight]}
  thief: {at: [7, 1], wearing: cloak}
  chest: {at: [3, 3]}
  coin: {at: chest}
script:
  - {time: 1s, place: {name: thief, at: [2.2, 2]}}
  - {time: 2s, place: {name: thief, at: [7, 3]}}
  - {time: 2s, remove: {name: chest}}
expect:
"""


@pytest.fixture
def judge(write):
    def judge(*expectations):
        scenario = Scenario(write(HOUSE + "".join(f"  - {{{each}}}\n" for each in expectations)))
        return scenario.check(scenario.build())

    return judge


def test_expectations_that_hold_are_judged_in_order_of_time(judge):
    verdicts = judge(
        "who: maid, knows: {thief: {wearing: cloak, location: [2, 2]}}, does_not_perceive: thief",
        "time: 0.9s, who: maid, does_not_know: [thief]",
        "time: 1s, who: maid, perceives: [thief, chest], knows: thief",
        "who: maid, does_not_know: {thief: {wearing: hat}}, knows: {chest: {location: }}",
        "who: thief, at: [6, 3], within: 1",
        "time: 0, who: coin, at: chest",
        "metric: characters, at_least: 1, at_most: 1",
    )
    assert all(verdict.held for verdict in verdicts)
    assert [verdict.words.split("line ")[1][:2] for verdict in verdicts] == [
        "18",
        "14",
        "15",
        "13",
        "16",
        "17",
        "19",
    ]


@pytest.mark.parametrize(
    ("expectation", "words"),
    [
        ("time: 0.5s, who: maid, knows: thief", "line 13: expect.0: at 0.5s, maid knows nothing of thief"),
        ("who: maid, does_not_know: thief", "at 3s, maid knows of thief"),
        ("who: maid, knows: {thief: {wearing: hat}}", "wearing of thief is 'cloak', not 'hat'"),
        ("who: maid, knows: {thief: {location: [7, 3]}}", "location of thief is (2.2, 2), not (7, 3)"),
        ("who: maid, knows: {thief: {food_value: }}", "does not know the food_value of thief"),
        ("who: maid, perceives: thief", "maid does not perceive thief"),
        ("time: 1s, who: maid, does_not_perceive: thief", "maid perceives thief"),
        ("who: thief, at: [6, 3]", "thief is at (7, 3), not (6, 3)"),
        ("who: chest, at: [3, 3]", "chest is not in the world"),
        ("metric: characters, at_least: 2", "characters is 1, below 2"),
        ("metric: characters, at_most: 0", "characters is 1, above 0"),
        ("metric: games_won, at_least: 1", "games_won is 0, below 1"),
    ],
)
def test_a_failure_says_what_was_so_instead(judge, expectation, words):
    [verdict] = judge(expectation)
    assert not verdict.held and words in verdict.words


@pytest.mark.parametrize(
    ("expectation", "cause"),
    [
        ("who: maid, does_not_know: theif", "did you mean 'thief'"),
        ("who: maid, does_not_know: {thief: {waering: }}", "did you mean 'wearing'"),
        ("metric: charcters, at_most: 1", "did you mean 'characters'"),
        ("metric: games_lots, at_most: 0", "did you mean 'games_lost'"),
        ("metric: noticed, at_most: 0", "unknown metric 'noticed'"),
        ("who: maid, nows: thief", "did you mean 'knows'"),
        ("who: maid", "needs who with any of"),
        ("metric: characters", "at_least or at_most"),
        ("who: maid, at: [70, 1]", "off the map"),
    ],
)
def test_an_expectation_that_could_test_nothing_is_an_error(judge, expectation, cause):
    with pytest.raises(ScenarioError, match=f"line 13.*{cause}"):
        judge(expectation)


def test_it_can_ask_about_a_sound_and_about_what_has_yet_to_be_added(write):
    scenario = Scenario(
        write("""
        cast: {maid: {at: [1, 1], senses: [sight, hearing]}}
        script: [{time: 1, add: {name: coin, at: [2, 1]}}, {time: 1, sound: {at: [2, 1], kind: clink}}]
        expect:
          - {time: 0.5, who: maid, does_not_know: [coin, "sound:clink"]}
          - {time: 0.5, who: maid, knows: {coin: {location: }}}
          - {time: 1, who: maid, knows: [coin, "sound:clink"]}
        """)
    )
    assert [each.held for each in scenario.check(scenario.build())] == [True, False, True]


@pytest.mark.parametrize(
    ("space", "at", "claims"),
    [
        ("{rooms: {a: {width: 9}, b: }}", "[a, 2]", ["a", "[a, 3], within: 1", "b", "[a, 4], within: 1"]),
        (
            "floor.obj",
            "[2, 0, 2]",
            ["[2, 0, 2]", "[2, 0, 3], within: 1", "[2, 0, 3]", "[2, 2, 2], within: 1"],
        ),
    ],
)
def test_positions_are_judged_among_rooms_and_in_levels(space, at, claims, write, tmp_path):
    (tmp_path / "floor.obj").write_text("v 0 0 0\nv 0 0 5\nv 5 0 5\nv 5 0 0\nf 1 2 3 4\n")
    expected = ", ".join(f"{{who: box, at: {claim}}}" for claim in claims)
    scenario = Scenario(write(f"space: {space}\nticks: 0\ncast: {{box: {{at: {at}}}}}\nexpect: [{expected}]"))
    assert [each.held for each in scenario.check(scenario.build())] == [True, True, False, False]


@pytest.mark.parametrize(
    "count", ["games_lost", "caught", "died", "food_eaten", "absorbed", "thoughts_failed"]
)
def test_a_count_of_what_has_not_happened_is_zero(judge, count):
    assert judge(f"metric: {count}, at_most: 0")[0].held


def test_a_mean_over_no_one_fails(write):
    text = "cast: {ann: {at: [1, 1], body: {hunger: 0}}}\nscript: [{time: 0, remove: ann}]\n"
    scenario = Scenario(write(text + "expect: [{time: 1, metric: mean_hunger, at_most: 1}]"))
    [verdict] = scenario.check(scenario.build())
    assert not verdict.held and "mean_hunger has no value" in verdict.words


@pytest.mark.parametrize("name", ["manor", "village"])
def test_each_count_that_a_run_makes_is_known_beforehand(name):
    scenario = Scenario(name)
    world = scenario.build()
    known = {*world.metrics(), *unlisted(world._engine)}
    world.run(ticks=scenario.ticks)
    assert set(world.metrics()) <= known
