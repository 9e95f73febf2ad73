"""A world's headline numbers."""

import math

import numpy as np

from witting.core.clock import NEVER
from witting.core.percepts import THING
from witting.world.accuracy import assess
from witting.world.engine import Engine


def metrics(engine: Engine) -> dict[str, float]:
    """Means are over characters. Totals that come from characters leave out those who were removed."""
    things, facts, bodies = engine.truth.things, engine.knowledge.facts, engine.truth.bodies
    characters = np.flatnonzero(things.traits["character"])
    count, slots, keepers = max(len(characters), 1), facts.slots, facts.owners.keeper[characters]
    located = np.count_nonzero(slots.columns["observed"][slots.rows(characters)] != NEVER)
    seen = engine.knowledge.sensed.pairs() & 0xFFFFFFFF
    accuracy = assess(engine, characters)
    found = {
        "characters": len(characters),
        "things": int(np.count_nonzero(things.traits["kind"] == THING)) - len(characters),
        "mean_perceived": int(np.count_nonzero(things.traits["kind"][seen] == THING)) / count,
        "mean_subjects": int(slots.heads["count"][characters].sum()) / count,
        "mean_facts": int(located + facts.details.heads["count"][characters].sum()) / count,
        "share_true": accuracy.true,
        "mean_fact_age": accuracy.age,
        "facts_written": int(keepers["writes"].sum()),
        "evictions": int(keepers["evictions"].sum()),
        "distance_walked": math.fsum(engine.arbiter.plans.walk["walked"].tolist()),
        "sounds_heard": 0,
    }
    for index, name in enumerate(bodies.names):
        if levels := bodies.level[bodies.has[:, index], index].tolist():
            found[f"mean_{name}"] = math.fsum(levels) / len(levels)
    return found | engine.truth.totals | (engine.thinking.metrics() if engine.thinking else {})
