"""A recall with 10,000 rules loaded, beside one with 100. Five rules match in each."""

import random
from functools import partial

import witting as w
from benchmarks.timing import Row, side_by_side

MATCHING = 5
EPISODE = {"subjective_overlay": "warmth", "valence": "reverence", "motif": ["moon", "stone", "cup"]}
HELD = ["Faith.A", "Faith.B"]


def _rules(count: int) -> w.RecallRules:
    """Each of the others fails on just one condition, so that no single lookup rules them all out."""
    rng, rules = random.Random(count), []
    for number in range(count):
        rule = {
            "rule_id": f"rule{number}",
            "trigger_motifs": rng.sample(EPISODE["motif"], 2),
            "required_beliefs": [rng.choice(HELD)],
            "emotional_state_shift": ["reverence", "grief"],
            "conflict_threshold": 0.5,
            "mutation": {"subjective_overlay": "Replace('warmth', 'chill')", "valence": "override('grief')"},
        }
        misses = [
            {"trigger_motifs": [*rule["trigger_motifs"], f"motif{rng.randrange(count)}"]},
            {"required_beliefs": [*rule["required_beliefs"], f"Faith.{rng.randrange(count)}"]},
            {"emotional_state_shift": ["reverence", rng.choice(["dread", "wonder"])]},
            {"conflict_threshold": rng.uniform(0.8, 1)},
        ]
        rules.append(rule if number < MATCHING else rule | rng.choice(misses))
    return w.RecallRules(rules)


def measure(quick: bool) -> list[Row]:
    episode = w.Episode(**EPISODE)
    jobs = [partial(_rules(count).recall, episode, HELD, "grief", 0.75) for count in (10_000, 100)]
    assert all(len(job().scores) == MATCHING for job in jobs)
    many, few = side_by_side(jobs, rounds=5 if quick else 25, calls=200)
    return [Row("A recall among 10,000 rules", "the same among 100", many, few, 1 / 3)]
