"""A world's headline numbers."""

import math
from typing import get_args

import numpy as np

from witting.core.clock import NEVER
from witting.core.events import EVENTS
from witting.core.percepts import THING
from witting.minds.advice import FATES
from witting.world.accuracy import assess
from witting.world.engine import Engine

#: The kinds of event that no metric counts under their own name.
_UNCOUNTED = {"noticed", "lost", "awareness", "heard", "gone", "outcome", "bumped", "door", "consumed"}
_UNCOUNTED |= {"thought", "said", "gestured", "received", "narrated", "ended"}
_TOTALS = ("believed", "food_eaten", "water_drunk", "lives", "games_won", "games_lost", "model_calls")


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


def unlisted(engine: Engine) -> dict[str, float]:
    """What a metric is while ``metrics`` leaves it out: a count is 0, and a mean over no one is no number."""
    from witting.minds.psyche.triggers import Stance
    from witting.minds.thinker.notebook import VERDICTS

    counts = [*(kind for kind in EVENTS if kind not in _UNCOUNTED), *_TOTALS, *get_args(Stance)]
    counts += [*(f"thoughts_{each}" for each in VERDICTS), *(f"directives_{each}" for each in FATES)]
    return dict.fromkeys(counts, 0.0) | {f"mean_{name}": math.nan for name in engine.truth.bodies.names}
