"""Brains against NumPy, smells against SciPy, and the growth of a whole tick."""

import gc
import tracemalloc

import numpy as np
from scipy import ndimage

import witting as w
from benchmarks.timing import Row, side_by_side

MET = ["food", "toy", "plant", "tool", "pipkin", "hand", "door", "seed", "fruit", "button", "home", "egg"]
PRESENT, SMELLS = 6, 8
_ROOMS_ON_A_DECK, _CREATURES_IN_A_ROOM = 50, 4


def _scholar(luck: np.random.Generator) -> tuple[w.Brain, np.ndarray]:
    """A brain with a weight for every drive and action on twelve categories, and its whole lobe."""
    genome = w.Genome.standard()
    lobe, learnt = np.zeros((len(genome.categories), len(genome.verbs), len(genome.drives)), np.float32), {}
    for row, category in enumerate(genome.categories):
        for column, (verb, how) in enumerate(genome.verbs.items()):
            if category in (MET if how.has_object else ["self"]):
                lobe[row, column] = luck.uniform(-1, 1, len(genome.drives))
                learnt[f"{verb} {category}"] = dict(
                    zip(genome.drives, lobe[row, column].tolist(), strict=True)
                )
    return w.Brain(learnt=learnt), lobe


def _ship(count: int, creatures: int, mind: w.Brain) -> tuple[w.World, w.Crowd]:
    """Decks of rooms, each of which has some food, a toy, a plant and a tool, and some creatures."""
    rooms = w.Rooms()
    for number in range(count):
        rooms.add(f"r{number}", deck=number // _ROOMS_ON_A_DECK)
        if number % _ROOMS_ON_A_DECK:
            rooms.connect(f"r{number - 1}", f"r{number}")
    world, luck = w.World(rooms, dt=0.2, threads=1), np.random.default_rng(0)

    def scattered(many: int) -> list[tuple[str, float]]:
        return [(f"r{number % count}", luck.uniform(0, 10)) for number in range(many)]

    world.channel("food_smell", by="diffusion")
    eaten = {"eat": {"changes": {"hunger_carbohydrate": -0.1}}}
    world.add_many("food", scattered(count), tags=["food"], responses=eaten, emissions={"food_smell": 0.1})
    world.add_many("toy", scattered(count), tags=["toy"], responses={"push": {"changes": {"boredom": -0.1}}})
    for tag in ("plant", "tool"):
        world.add_many(tag, scattered(count), tags=[tag])
    return world, world.add_many("pip", scattered(creatures), tags=["pipkin"], mind=mind)


def _decision(count: int, rounds: int) -> Row:
    """The peer multiplies each whole lobe by its drives, scales by stimulus, and takes the argmax."""
    luck = np.random.default_rng(0)
    mind, lobe = _scholar(luck)
    _, crowd = _ship(1, count, mind)
    categories, verbs, width = lobe.shape
    lobes = np.tile(lobe.reshape(-1, width), (count, 1, 1))
    # No drive is under 0.25, so that the peer's plain product gives the same scores.
    drives, stimulus = (
        luck.uniform(0.25, 1, (count, width)).astype(np.float32),
        np.zeros((count, categories), np.float32),
    )
    met = np.flatnonzero(np.isin(list(w.Genome.standard().categories), MET))
    present = met[np.argsort(luck.random((count, len(MET))), axis=1)[:, :PRESENT]]
    np.put_along_axis(stimulus, present, luck.uniform(0.5, 1, present.shape), axis=1)
    stimulus[:, 0] = 0.5

    def theirs() -> np.ndarray:
        scores = (lobes @ drives[:, :, None]).reshape(count, categories, verbs) * stimulus[:, :, None]
        return scores.reshape(count, -1).argmax(axis=1)

    def ours() -> tuple[np.ndarray, ...]:
        return w.weigh_actions(crowd, stimulus, drives)

    verb, category, _ = ours()
    assert np.mean(category * verbs + verb == theirs()) > 0.999
    work = f"Stimulus to winner: {count:,} brains, {PRESENT} categories present"
    return Row(work, "NumPy, batched matrix product", *side_by_side([ours, theirs], rounds), 3)


def _size(count: int) -> Row:
    """What a world gains with each creature that has lived in it a while: brain, body, senses and facts."""
    mind = _scholar(np.random.default_rng(0))[0]

    def held(creatures: int) -> int:
        tracemalloc.start()
        world = _ship(count // _CREATURES_IN_A_ROOM, creatures, mind)[0]
        world.run(5)
        gc.collect()
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return used

    _ship(2, 8, mind)[0].run(5)
    work = f"A creature with every weight for {len(MET)} categories, in all"
    return Row(work, "the limit", (held(count + 1) - held(1)) / count / 1024, 32, 1, "KB")


def _smells(size: int, rounds: int) -> Row:
    """The peer convolves each smell with its four neighbours, and corrects for the walls among them."""
    luck, rate, loss = np.random.default_rng(0), 0.2, 0.01
    floor = luck.random((size, size)) > 0.2
    world = w.World(w.Grid(transparent=floor, walkable=floor), dt=0.1, threads=1)
    emission, cells = np.zeros((SMELLS, size, size)), np.argwhere(floor)
    for smell in range(SMELLS):
        world.channel(f"smell{smell}", by="diffusion", rate=rate, loss=loss, interval=0.1)
        sources = cells[luck.choice(len(cells), 50, replace=False)]
        world.add_many(f"source{smell}_", sources[:, ::-1], emissions={f"smell{smell}": 1})
        emission[smell, *sources.T] = 1
    world.add("nose", cells[0, ::-1], senses=[w.Smell()])
    cross, values = rate * np.array([[[0, 1, 0], [1, 0, 1], [0, 1, 0]]]), np.zeros_like(emission)
    kept = 1 - loss - ndimage.convolve(floor * 1.0, cross[0], mode="constant")

    def theirs() -> None:
        mixed = ndimage.convolve(values, cross, mode="constant")
        mixed *= floor
        values[:] *= kept
        values[:] += mixed
        values[:] += emission

    world.step(), theirs()
    times = side_by_side([world.step, theirs], rounds, calls=4)
    assert np.allclose(world.fields["smell0"], values[0] / (1 + values[0]), atol=1e-5)
    return Row(
        f"Diffusing {SMELLS} smells on {size}x{size}, with walls", "SciPy, ndimage.convolve", *times, 5
    )


def _growth(small: int, rounds: int) -> Row:
    worlds = [_ship(count // _CREATURES_IN_A_ROOM, count, w.Brain())[0] for count in (10 * small, small)]
    for world in worlds:
        world.run(10)
    large, little = side_by_side([world.step for world in worlds], rounds, calls=8)
    work = f"A whole tick, for each of {10 * small:,} creatures"
    return Row(work, f"Witting, for each of {small:,}", large / (10 * small), little / small, 0.8)


def measure(quick: bool) -> list[Row]:
    rounds = 3 if quick else 9
    return [_decision(10_000, rounds), _size(1000), _smells(512, rounds), _growth(1000, rounds)]
