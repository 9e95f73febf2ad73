"""The saves of each released format, which every later release has to open whole.

``python -m tests.released.test_saves`` writes those that the present format lacks. None is ever rewritten.
"""

import json
import zlib
from pathlib import Path

import pytest

import witting as w
from witting.scenario import bundled_names
from witting.world.saves import FORMAT

HERE = Path(__file__).parent
TICKS = 200


def contents(world):
    """What users stored, by the public names alone."""

    def held(one):
        facts = [
            [fact.subject, fact.predicate, fact.value, fact.observed_at, fact.chain] for fact in one.facts()
        ]
        episodes = [episode.subjective_overlay or episode.event for episode in one.episodes()]
        return {"position": one.position, "body": dict(one.body), "facts": facts, "episodes": episodes}

    things = {str(name): held(world[name]) for name in world}
    # A level's spots are saved as numbers, and its floor is laid anew from the mesh, so that has to agree.
    floor = {"floor": zlib.crc32(world.space.floor.round(3).tobytes())} if world.space.dims == 3 else {}
    return json.loads(json.dumps({"time": world.time, "things": things, **floor}))


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/*.witting")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_released_save_opens_whole_and_goes_on(path):
    world = w.World.load(path)
    assert contents(world) == json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    world.run(ticks=20)
    assert world.ticks == TICKS + 20


def test_the_present_format_has_a_save_of_each_scenario():
    assert {path.stem for path in HERE.glob(f"format{FORMAT}/*.witting")} >= set(bundled_names())


if __name__ == "__main__":
    for name in bundled_names():
        if not (path := HERE / f"format{FORMAT}" / f"{name}.witting").exists():
            world = w.load_scenario(name)
            world.run(ticks=TICKS)
            path.parent.mkdir(exist_ok=True)
            world.save(path)
            path.with_suffix(".json").write_text(json.dumps(contents(world)) + "\n", encoding="utf-8")
