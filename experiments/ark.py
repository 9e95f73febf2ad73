"""Experiments on brains.

The seeds of one arm share a world, in which each has a creature and decks of its own, joined to no others.
The creature's name, which holds the seed, keys its random stream.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import mean, median

import witting as w
from experiments.harness import SEEDS, Finding

DT, WIDTH, SPEED = 0.2, 10, 1.5
EAT, PLAY = {"hunger": -0.4}, {"boredom": -0.3}
NAVIGATION = {
    "push button": {"up": -0.5, "down": -0.5},
    "pull elevator": {"up": -1},
    "push elevator": {"down": -1},
    "rest": {"wait": -1},
}
#: Without food, a creature of ``genome(starving=True)`` lives about this many seconds.
STARVATION = 400


def genome(instincts: dict, hunger_rate: float = 0, starving: bool = False) -> w.Genome:
    """The standard categories and verbs, with one hunger, and no chemistry but for that."""
    standard = w.Genome.standard()
    emitters = {"need": {"chemical": "hunger", "gain": hunger_rate}}
    emitters |= {
        "waste": {"signal": "hunger", "threshold": 0.95, "digital": True, "chemical": "ruin", "gain": 0.01}
    }
    return w.Genome(
        categories=standard.categories,
        verbs=list(standard.verbs),
        drives=["hunger", "boredom", "up", "down", "in", "out", "wait"],
        chemicals={"ruin": {"half_life": 600}},
        emitters=emitters,
        receptors={"starve": {"chemical": "ruin", "threshold": 0.99, "digital": True, "sets": "death"}}
        if starving
        else {},
        instincts={"adult": instincts},
    )


class Fleet:
    """For each seed, ``length`` rooms in a row on each of ``decks``, with a lift between the last of them."""

    def __init__(self, seeds: Sequence[int], length: int = 1, decks: int = 1) -> None:
        rooms = w.Rooms()
        for index, seed in enumerate(seeds):
            for deck in range(decks):
                for number in range(length):
                    rooms.add(self.room(seed, number, deck), width=WIDTH, deck=index * decks + deck)
                    if number:
                        rooms.connect(self.room(seed, number - 1, deck), self.room(seed, number, deck))
            if decks > 1:
                rooms.lift(f"lift {seed}", [self.room(seed, length - 1, deck) for deck in range(decks)][::-1])
        self.seeds, self.luck = seeds, {seed: random.Random(seed) for seed in seeds}
        self.world = w.World(rooms, seed=seeds[0], dt=DT, threads=1, history=0)
        self.world.channel("food_smell", by="diffusion")
        #: By seed: the time and the words of all that its creature did to things, such as "eat food".
        self.deeds: dict[int, list[tuple[float, str]]] = defaultdict(list)
        self.world.on("used", self._note)

    @staticmethod
    def room(seed: int, number: int = 0, deck: int = 0) -> str:
        return f"room {seed} {deck} {number}"

    def _note(self, event: w.Event) -> None:
        thing = "food" if "/" in event.subject else event.subject.split()[0]
        self.deeds[int(event.character.split()[1])].append((event.time, f"{event.data['verb']} {thing}"))

    def put(self, category: str, number: int = 0, deck: int = 0, **keywords: object) -> None:
        """One for each seed, anywhere in a room."""
        for seed in self.seeds:
            at = self.room(seed, number, deck), self.luck[seed].uniform(0.5, WIDTH - 0.5)
            self.world.add(f"{category} {seed}", at=at, **{"tags": [category]} | keywords)

    def hatch(self, genes: w.Genome, body: dict, **settings: object) -> None:
        self.put("pip", mind=w.Brain(genome=genes, speak_every=None, **settings), body=body)

    def feed(self, number: int = 0, deck: int = 0, smell: float = 0) -> None:
        self.put("food", number, deck, responses={"eat": {"changes": EAT}}, emissions={"food_smell": smell})

    def first(self, seed: int, deed: str) -> float:
        return next((time for time, words in self.deeds[seed] if words == deed), math.inf)

    def run(self, seconds: float, until: str | None = None) -> None:
        """Stop early once every creature has done the deed ``until``."""
        while self.world.time < seconds and not all(
            self.first(seed, until) < math.inf for seed in self.seeds
        ):
            self.world.run(5)

    def share(self, test: Callable[[int], bool]) -> float:
        return mean(bool(test(seed)) for seed in self.seeds)

    def along(self, name: str) -> float:
        room, x = self.world[name].position
        return int(room.split()[-1]) * WIDTH + x


def _shares(
    claim: str, what: str, shares: tuple[float, float], control: str, bars: tuple[float, float]
) -> Finding:
    return Finding(
        claim,
        f"{shares[0]:.0%} {what}",
        f"{control}: {shares[1]:.0%}",
        f"at least {bars[0]:.0%}; control at most {bars[1]:.0%}",
        shares[0] >= bars[0] and shares[1] <= bars[1],
    )


def learning_sustains_life(seeds: Sequence[int]) -> Finding:
    """The food that its instinct wants makes it hungrier. Fruit, of which it knows nothing, feeds it."""

    def survivors(learning: bool) -> float:
        fleet = Fleet(seeds)
        fleet.put("food", responses={"eat": {"changes": {"hunger": 0.03}}})
        fleet.put("fruit", responses={"eat": {"changes": EAT}})
        fleet.hatch(genome({"eat food": EAT}, 0.0025, starving=True), {"hunger": 0.2}, learning=learning)
        while fleet.world.characters and fleet.world.time < 3 * STARVATION:
            fleet.world.run(20)
        return fleet.share(lambda seed: f"pip {seed}" in fleet.world)

    what, shares = "outlive three starvation periods", (survivors(True), survivors(False))
    return _shares("Learning sustains life", what, shares, "learning off", (0.8, 0.3))


def instincts_help(seeds: Sequence[int]) -> Finding:
    def first_meal(instincts: dict) -> float:
        fleet = Fleet(seeds)
        fleet.feed()
        fleet.hatch(genome(instincts), {"hunger": 0.8})
        fleet.run(200, until="eat food")
        return median(fleet.first(seed, "eat food") for seed in seeds)

    born, blank = first_meal({"eat food": EAT}), first_meal({})
    measured, control = f"first meal after a median {born:.1f} s", f"no instincts: {blank:.1f} s"
    return Finding("Instincts help", measured, control, "at most half", born <= blank / 2)


def a_half_strength_instinct_plans(seeds: Sequence[int]) -> Finding:
    """Pushing the dispenser has half the strength of eating. In the control it is the other way round."""

    def prompt(push: float, eat: float) -> float:
        fleet = Fleet(seeds)
        cheese = {"tags": ["food"], "responses": {"eat": {"changes": EAT, "used_up": True}}}
        fleet.put("dispenser", responses={"push": {"makes": cheese, "most": 10}})
        instincts = {"push dispenser": {"hunger": push}, "eat food": {"hunger": eat}}
        fleet.hatch(genome(instincts, hunger_rate=0.2), {"hunger": 1})
        fleet.run(150)

        def pushes(seed: int) -> list[int]:
            deeds = " ".join(words for _, words in fleet.deeds[seed]).split("eat food")[:-1]
            return [before.count("push dispenser") for before in deeds]

        return fleet.share(lambda seed: len(each := pushes(seed)) > 30 and max(each[0], each[30]) <= 2)

    what, shares = (
        "eat within two pushes, at first and after 30 meals",
        (prompt(-0.2, -0.4), prompt(-0.4, -0.2)),
    )
    return _shares("Half-strength trick", what, shares, "full, then half", (0.9, 0.3))


def a_toy_on_the_way_is_played_with(seeds: Sequence[int]) -> Finding:
    def playful(boredom: float) -> float:
        fleet = Fleet(seeds, length=6)
        fleet.put("toy", 2, responses={"push": {"changes": PLAY}})
        fleet.feed(5, smell=0.3)
        fleet.world.run(20)
        fleet.hatch(genome({"eat food": EAT, "push toy": PLAY}), {"hunger": 0.7, "boredom": boredom})
        fleet.run(150, until="eat food")
        reached = math.inf if boredom else -math.inf
        return fleet.share(
            lambda seed: fleet.first(seed, "push toy") < fleet.first(seed, "eat food") != reached
        )

    return _shares(
        "Opportunism", "play, then reach food", (playful(0.6), playful(0)), "not bored", (0.8, 0.2)
    )


def _in_time(fleet: Fleet, shortest: Callable[[int], float]) -> float:
    """The share who eat within three times the shortest time."""
    limits = {seed: 3 * shortest(seed) for seed in fleet.seeds}
    fleet.run(max(limits.values()), until="eat food")
    return fleet.share(lambda seed: fleet.first(seed, "eat food") <= limits[seed])


def smell_guides(seeds: Sequence[int]) -> Finding:
    """The food is six rooms away, and only begins to smell when the creature hatches."""

    def arrivals(smell: float) -> float:
        fleet = Fleet(seeds, length=7)
        fleet.feed(6, smell=smell)
        fleet.hatch(genome({"eat food": EAT}), {"hunger": 0.8})
        return _in_time(
            fleet, lambda seed: (fleet.along(f"food {seed}") - fleet.along(f"pip {seed}")) / SPEED
        )

    what = "arrive within 3 x the shortest time"
    return _shares(
        "Smell guides across six rooms", what, (arrivals(0.2), arrivals(0)), "no smell", (0.9, 0.3)
    )


def lifts_are_used(seeds: Sequence[int]) -> Finding:
    """The food is upstairs, and so is the lift: the shortest time includes its coming, and the ride."""

    def arrivals(navigation: dict) -> float:
        fleet = Fleet(seeds, length=2, decks=2)
        fleet.feed(deck=1, smell=0.2)
        fleet.hatch(genome({"eat food": EAT} | navigation), {"hunger": 0.8})

        def shortest(seed: int) -> float:
            shaft = fleet.along(f"lift {seed}")
            return (2 * shaft - fleet.along(f"food {seed}") - fleet.along(f"pip {seed}")) / SPEED + 2 * 3

        return _in_time(fleet, shortest)

    what, shares = "eat upstairs within 3 x the shortest time", (arrivals(NAVIGATION), arrivals({}))
    return _shares("Lift use", what, shares, "no navigation instincts", (0.8, 0.3))


def knowledge_survives_disappointment(seeds: Sequence[int]) -> Finding:
    """It tries three times to eat from a bare tree, which is then taken away for two minutes."""

    def kept(long_term: bool) -> float:
        fleet, tries = Fleet(seeds), defaultdict(int)

        def count(event: w.Event) -> None:
            tries[event.character] += 1
            if tries[event.character] == 3:
                fleet.world.remove(event.character.replace("pip", "food"))

        fleet.put("food", food_value=0, responses={"eat": {"changes": EAT, "takes": 1}})
        fleet.hatch(genome({"eat food": EAT}), {"hunger": 1}, long_term=long_term, curiosity=0)
        fleet.world.on("disappointed", count)
        fleet.world.run(130)
        return mean(
            fleet.world[f"pip {seed}"].mind.status.weights["eat food"]["hunger"].short / 0.4 for seed in seeds
        )

    both, one = kept(True), kept(False)
    return Finding(
        "Knowledge survives three disappointments",
        f"the weight recovers to {both:.1%}",
        f"one weight: {one:.1%}",
        "at least 60%; control 12.5%",
        both >= 0.6 and abs(one - 0.125) < 1e-4,
    )


def _favourite(seeds: Sequence[int], touch: str | None, touched: str, most: float) -> float:
    """The toy's share of all that is pushed in a minute, after a minute's touching for pushing one thing."""
    fleet, touches = Fleet(seeds), defaultdict(int)

    def respond(event: w.Event) -> None:
        if (
            event.subject.startswith(touched)
            and event.data["verb"] == "push"
            and touches[event.character] < most
        ):
            touches[event.character] += 1
            getattr(fleet.world, touch)(event.character)

    fleet.put("toy", responses={"push": {"changes": {"boredom": -0.3}}})
    for seed in seeds:
        at = fleet.world[f"toy {seed}"].position
        fleet.world.add(
            f"gadget {seed}", at=at, tags=["gadget"], responses={"push": {"changes": {"boredom": -0.2}}}
        )
    genes = genome({"push toy": {"boredom": -0.3}, "push gadget": {"boredom": -0.2}})
    fleet.hatch(genes.but(emitters={"mope": {"chemical": "boredom", "gain": 0.3}}), {"boredom": 1})
    if touch:
        fleet.world.on("used", respond)
    fleet.world.run(120)
    late = [words for seed in seeds for time, words in fleet.deeds[seed] if time > 60]
    return late.count("push toy") / len(late)


def slaps_teach(seeds: Sequence[int]) -> Finding:
    """It prefers a toy to a gadget, and is slapped each time that it pushes the toy."""
    slapped, spared = (_favourite(seeds, touch, "toy", math.inf) for touch in ("slap", None))
    measured, control = f"the toy gets {slapped:.0%} of pushes", f"no slaps: {spared:.0%}"
    return Finding("Slaps teach", measured, control, "at most half", slapped <= spared / 2)


def random_rewards_spoil_nothing(seeds: Sequence[int]) -> Finding:
    """Each creature is tickled or slapped at random, every 4 s on average. A few seeds get a short run.

    Its hunger is put up every 20 s, and what counts is whether it eats before the next time.
    """
    fleet, luck, rounds = Fleet(seeds), random.Random(seeds[0]), 1000 if len(seeds) >= SEEDS else 20
    fleet.feed()
    fleet.put("toy", responses={"push": {"changes": PLAY}})
    fleet.hatch(genome({"eat food": EAT, "push toy": PLAY}), {})
    world, rates = fleet.world, []
    crowd = world.crowd(world.characters)
    for _ in range(rounds):
        crowd.set(body={"hunger": 0.8, "boredom": 0.4})
        fleet.deeds.clear()
        for _ in range(10):
            world.run(2)
            for name in luck.sample(world.characters, len(seeds) // 2):
                luck.choice((world.tickle, world.slap))(name)
        rates.append(fleet.share(lambda seed: fleet.first(seed, "eat food") < math.inf))
    early, late = mean(rates[: rounds // 10]), mean(rates[-rounds // 10 :])
    weights = [
        x for each in crowd for row in each.mind.status.weights.values() for w in row.values() for x in w
    ]
    return Finding(
        f"{world.ticks:,} ticks of random reward spoil nothing",
        f"in the last tenth, {late:.0%} of the hungry eat; largest weight {max(map(abs, weights)):.2f}",
        f"in the first tenth: {early:.0%}",
        "within 10%; weights at most 1",
        abs(late - early) <= 0.1 * early and early > 0.5 and max(map(abs, weights)) <= 1,
    )


EXPERIMENTS = [
    learning_sustains_life,
    instincts_help,
    a_half_strength_instinct_plans,
    a_toy_on_the_way_is_played_with,
    smell_guides,
    lifts_are_used,
    knowledge_survives_disappointment,
    slaps_teach,
    random_rewards_spoil_nothing,
]
