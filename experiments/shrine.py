"""Experiments on the shrine. A run that is not played makes its own choices, by its seed and its drives."""

import random
from collections.abc import Sequence
from functools import cache

import witting as w
from experiments.harness import Finding
from witting.scenario import Scenario

DEEDS = ("ritual", "deface", "disengage")
PROFILES = ("empiricist", "mystic", "wounded")


@cache
def shrine() -> Scenario:
    return Scenario("shrine")


def play(world: w.World, *keys: str) -> str:
    """Make these choices, and any that come between with no alternative. Returns all that is told."""
    saga, lines = world.saga, []
    for key in keys:
        while len(saga.choices) == 1 and saga.choices[0].key != key:
            lines += saga.play(saga.choices[0].key)
        lines += saga.play(key)
    return " ".join(map(str, lines))


def live(world: w.World, profile: str, deed: str, words: str = "mimic") -> None:
    """Play one whole life."""
    play(world, profile, words, deed, "onward")


@cache
def _five_lives(seed: int) -> w.World:
    world = shrine().build(seed, threads=1)
    while not world.saga.over:
        world.step()
    return world


def choices_echo(seeds: Sequence[int]) -> Finding:
    """What the second life finds, after each of the three deeds."""

    def shrines(scenario: Scenario, seed: int) -> int:
        start, found = scenario.build(seed, threads=1), set()
        play(start, random.Random(seed).choice(PROFILES), "mimic")
        for deed in DEEDS:
            world = start.fork()
            play(world, deed, "onward")
            found.add(repr(world.saga.lives[-1].site))
        return len(found)

    afresh = shrine().with_overrides({"saga.inherit": False})
    fewest, most = (
        min(shrines(shrine(), seed) for seed in seeds),
        max(shrines(afresh, seed) for seed in seeds),
    )
    return Finding(
        "Choices echo",
        f"{fewest} shrines from 3 deeds",
        f"inheritance off: {most}",
        "3; control 1",
        (fewest, most) == (3, 1),
    )


def perception_is_subjective(seeds: Sequence[int]) -> Finding:
    def seen(start: w.World, profiles: Sequence[str]) -> tuple[int, int]:
        """How many descriptions there are, and how many shrines."""
        sagas = [start.fork().saga for _ in profiles]
        for saga, profile in zip(sagas, profiles, strict=True):
            saga.play(profile)
        return len({str(each.hero.view_of("shrine")) for each in sagas}), len(
            {repr(each.lives[0].site) for each in sagas}
        )

    starts = [shrine().build(seed, threads=1) for seed in seeds]
    varied = {seen(start, PROFILES) for start in starts}
    same = {seen(start, [PROFILES[start.seed % 3]] * 3) for start in starts}
    return Finding(
        "Perception is subjective",
        "{} descriptions of {} shrine".format(*min(varied)),
        "one profile: {} of {}".format(*max(same)),
        "3 of 1; control 1 of 1",
        (varied, same) == ({(3, 1)}, {(1, 1)}),
    )


def _drifted(world: w.World) -> bool:
    return any(each.valence != each.original.valence for each in world.saga.hero.episodes())


def memory_drifts(seeds: Sequence[int]) -> Finding:
    """In the control every life is a mystic held to reverence, who performs the rite."""
    constant = shrine().with_overrides({"saga.hero.emotion": "reverence"})

    def steady(seed: int) -> w.World:
        world = constant.build(seed, threads=1)
        while not world.saga.over:
            live(world, "mystic", "ritual")
        return world

    changed = sum(_drifted(_five_lives(seed)) for seed in seeds) / len(seeds)
    control = sum(_drifted(steady(seed)) for seed in seeds) / len(seeds)
    return Finding(
        "Memory drifts over five lives",
        f"{changed:.0%} of runs change a valence",
        f"constant emotion and beliefs: {control:.0%}",
        "at least 80%; control 0",
        changed >= 0.8 and control == 0,
    )


def rule_order_is_irrelevant(seeds: Sequence[int]) -> Finding:
    """Each seed shuffles the rules 20 times, and recalls the episodes of its run in three emotions."""
    differing = contested = 0
    for seed in seeds:
        world, rng = _five_lives(seed), random.Random(seed)
        culture, episodes = world.culture, [each.original for each in world.saga.hero.episodes()]
        outcomes = []
        for rules in [culture.rules] + [rng.sample(culture.rules, len(culture.rules)) for _ in range(20)]:
            book = w.RecallRules(rules, **dict(culture.ranking))
            outcomes.append(
                [
                    book.recall(each, list(culture.beliefs), emotion, 1)
                    for each in episodes
                    for emotion in ("grief", "clarity", "wonder")
                ]
            )
        differing += sum(each != outcomes[0] for each in outcomes)
        contested += sum(bool(each.suppressed) for each in outcomes[0])
    return Finding(
        "Rule order is irrelevant",
        f"{differing} of {20 * len(seeds):,} shuffles differ",
        f"unshuffled: {contested} recalls had a conflict",
        "none, with some conflicts",
        differing == 0 < contested,
    )


def is_traced(world: w.World, tale) -> bool:
    """Whether a tale comes from what a hero was seen to do, and its rules alone lead to its words."""
    first, culture = tale.memory.original, world.culture
    [(subject, _, deed, _, provenance, _)] = first.cites
    [life] = [each for each in world.saga.lives if each.name == subject]
    rules, words = {each.name: each for each in culture.rules + culture.retellings}, first.subjective_overlay
    for name in tale.rules:
        for operation in rules[name].operations:
            words = operation.on(words) if operation.field == "subjective_overlay" else words
    return provenance == "observed" and deed in life.marks.values() and words == tale.belief.rhetoric


def legends_differ_and_trace(seeds: Sequence[int]) -> Finding:
    """Twice as many runs as seeds. Two legends are the same if the events and the rules behind them are."""
    worlds = [_five_lives(seed) for seed in range(seeds[0], seeds[0] + 2 * len(seeds))]
    legends = [world.saga.legend() for world in worlds]
    events = {tuple(tale.memory.original.event for tale in legend) for legend in legends}
    rules = {tuple(tuple(tale.rules) for tale in legend) for legend in legends}
    tales = [(world, tale) for world, legend in zip(worlds, legends, strict=True) for tale in legend]
    traced, misquoted = sum(is_traced(*each) for each in tales), sum(bool(tale.rules) for _, tale in tales)
    return Finding(
        "Legends differ, and every tale traces",
        f"of {len(worlds)} legends, {len(events)} differ in events and {len(rules)} in rules",
        f"{traced} of {len(tales)} tales trace; {misquoted} misquote",
        "30% differ in each; all trace",
        min(len(events), len(rules)) >= 0.3 * len(worlds) and traced == len(tales),
    )


EXPERIMENTS = (
    choices_echo,
    perception_is_subjective,
    memory_drifts,
    rule_order_is_irrelevant,
    legends_differ_and_trace,
)
