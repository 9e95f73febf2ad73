"""All the brains in a world."""

import hashlib

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import Ids, State, blank
from witting.core.compile import Array
from witting.core.genome import STANDARD, Genome
from witting.core.grouping import groups
from witting.core.intents import NONE
from witting.core.scents import WHIFF
from witting.core.threads import Scratch, share
from witting.minds.brain import ground, status
from witting.minds.brain.breed import Breed
from witting.minds.brain.records import (
    CANDIDATE,
    CENTRE,
    IDLE,
    LIFE,
    NO_ACTION,
    NO_CONDUCT,
    NONE_GIVEN,
    NOTICE,
    PAUSING,
    STROLL,
    VERB_BITS,
    VERB_MASK,
    WORDS,
    Ground,
    Inputs,
    Lobes,
)
from witting.minds.brain.settings import Brain, Temper
from witting.minds.brain.thinking import think
from witting.minds.brain.weights import Dendrites, reinforce_all, relax
from witting.minds.history import Deliberation
from witting.minds.knowledge import Knowledge
from witting.minds.system import MindSystem

_NO_WHIFFS = np.zeros((0, 0), WHIFF)
_SEXES = ("female", "male")
#: A creature whose strongest drive is this far above a piece of advice's pull takes no notice of it.
_SELF_WILL = 0.3


def _seal(actions: Array, pairs: Array, dreamt: int | None) -> int:
    """A number that stands for these weights, in whatever order they are listed."""
    order = actions.argsort(kind="stable")
    sealed = actions[order].tobytes() + pairs[order].tobytes() + repr(dreamt).encode()
    return int.from_bytes(hashlib.blake2b(sealed, digest_size=7).digest()) + 1


class Brains(MindSystem):
    """Besides the ``Lobes``, the roster has ``life``, what was ``given``, and the last ``response``."""

    def __init__(self, knowledge: Knowledge) -> None:
        floats = dict.fromkeys(("stimulus", "drive", "response"), np.zeros(0, np.float32))
        records = {"conduct": NO_CONDUCT, "life": blank(LIFE), "given": NONE_GIVEN}
        super().__init__(knowledge, Temper, **records, notice=np.zeros(0, NOTICE), **floats)
        self.dendrites = Dendrites()
        self.breeds: list[Breed] = []
        self._found = Scratch(lambda size: np.zeros(size, CANDIDATE))

    # Coming and going

    def enrol(self, ids: Array, mind: Brain) -> None:
        """One that has this genome already keeps its age and its weights, unless it is given new ones."""
        roster, now = self.roster, self.knowledge.common.clock.now
        roster.fit(len(self.knowledge.common.names))
        number = self._breed_of(mind.genes)
        self.dismiss(ids[roster.member[ids] & (roster.life["breed"][ids] != number)])
        new, breed = ids[~roster.member[ids]], self.breeds[number]
        super().enrol(ids, Temper.model_construct(**{key: getattr(mind, key) for key in Temper.model_fields}))
        life, grown = roster.life, max(breed.genome.stages.values())
        life["breed"][new], life["born"][new] = number, now - round(grown * SECOND)
        life["male"][new] = roster.stream["key"][new] & 1
        if mind.age is not None:
            age = round(mind.age * SECOND)
            life["born"][self._newly_given(ids, "age", age)] = now - age
        if mind.sex is not None:
            life["male"][ids] = _SEXES.index(mind.sex)
        if mind.learnt is not None:
            lessons = breed.lessons(list(mind.learnt.items()))
            taught = self._newly_given(ids, "learnt", _seal(*lessons, mind.dreamt))
            self.dendrites.release(taught)
            life["dreamt"][taught] = self.due(breed, taught) if mind.dreamt is None else mind.dreamt
            self._imprint(taught, *lessons)
        elif len(new):
            life["dreamt"][new] = count = int(self.due(breed, new[:1])[0])
            self._imprint(new, *(each[:count] for each in breed.instincts))

    def _newly_given(self, ids: Array, setting: str, value: int) -> Array:
        """Note a setting's value, and return those who were last given another."""
        given = self.roster.given[setting]
        others: Array = ids[given[ids] != value]
        given[others] = value
        return others

    def _breed_of(self, genome: Genome) -> int:
        """A new genome takes the number of one that has died out, so that generations do not pile up."""
        texts = [breed.genome.text for breed in self.breeds]
        if genome.text in texts:
            return texts.index(genome.text)
        counts = np.bincount(self.roster.life["breed"][self.roster.members], minlength=len(texts) + 1)
        self._keep(number := int(counts.argmin()), genome)
        return number

    def _keep(self, number: int, genome: Genome) -> None:
        self.breeds[number : number + 1] = [Breed(genome, self.knowledge.common.symbols)]
        self._widen(len(genome.categories), len(genome.drives))

    def _widen(self, categories: int, drives: int) -> None:
        width = self.dendrites.widen(drives)
        for name in ("drive", "response"):
            self.roster.widen(name, width)
        for name in ("notice", "stimulus"):
            self.roster.widen(name, categories)

    def _imprint(self, ids: Array, actions: Array, pairs: Array) -> None:
        """Give every one of them all these weights, a few thousand creatures at a time."""
        for part in np.array_split(ids, len(ids) * pairs.size // 2**22 + 1):
            many = np.repeat(part, len(actions)), np.tile(actions, len(part))
            self.dendrites.imprint(*many, np.tile(pairs, (len(part), 1, 1)))

    def dismiss(self, ids: Ids) -> None:
        super().dismiss(ids)
        self.dendrites.fit(len(self.knowledge.common.names))
        self.dendrites.release(ids)

    def by_breed(self, ids: Array) -> list[tuple[Breed, Array]]:
        """Members, in groups that have one genome."""
        if len(self.breeds) == 1:
            return [(self.breeds[0], ids)] if len(ids) else []
        return [(self.breeds[number], group) for number, group in groups(ids, self.roster.life["breed"][ids])]

    def among(self, ids: Array) -> Array:
        """A mask of those that have a brain."""
        self.roster.fit(len(self.knowledge.common.names))
        return self.roster.member[ids]

    # Deciding

    def decide(self, ids: Array) -> None:
        knowledge, roster, common = self.knowledge, self.roster, self.knowledge.common
        scents, heard, agenda, selves = (
            knowledge.sensed.scents,
            self._heard(),
            knowledge.agenda,
            knowledge.selves,
        )
        if scents:
            scents.fit(len(common.names))
        ears = np.zeros(len(common.names) + 1, np.int64)
        if len(heard):
            np.cumsum(np.bincount(heard["listener"], minlength=len(common.names)), out=ears[1:])
        senses = knowledge.facts.ledger.slots, scents.whiff if scents else _NO_WHIFFS, heard, ears
        inputs = Inputs(selves.own, selves.level, *senses, agenda.intent, agenda.outcome)
        lobes = Lobes(
            roster.settings, roster.stream, roster.conduct, roster.notice, roster.stimulus, roster.drive
        )
        space = ground.ground_of(common.space)
        for breed, group in self.by_breed(ids):
            if self._think(breed, group, lobes, inputs, space):
                self._complete(breed, group)

    def _heard(self) -> Array:
        """This step's sounds. One that carried words, as from ``say``, has those for its kind."""
        sensed, common = self.knowledge.sensed, self.knowledge.common
        if not (len(sensed.heard) and sensed.encounters):
            return sensed.heard
        sensed.encounters.fit(len(common.names))
        heard = sensed.heard.copy()
        address = sensed.encounters.address[heard["listener"]]
        if (spoken := (address["time"] == common.clock.now) & (address["text"] != 0)).any():
            spoken &= heard["kind"] == common.symbols.enter("voice")
            heard["kind"][spoken] = address["text"][spoken]
        return heard

    def _think(self, breed: Breed, ids: Array, lobes: Lobes, inputs: Inputs, space: Ground) -> int:
        common, scents = self.knowledge.common, self.knowledge.sensed.scents
        tables = breed.tables(self.knowledge.levels, scents.names if scents else [])
        given = lobes, tables, inputs, space, self.dendrites.weights

        def job(lane: int, first: int, stop: int) -> int:
            found = self._found.of(lane, len(breed.categories))
            return think(ids[first:stop], *given, common.clock.now, common.clock.dt, found)

        return share(job, len(ids), 1000, common.threads)

    def _complete(self, breed: Breed, ids: Array) -> None:
        """Fill in the positions and the words that the kernel left open, and report disappointments."""
        knowledge, conduct, common = self.knowledge, self.roster.conduct, self.knowledge.common
        intent, unfinished = knowledge.agenda.intent, conduct["unfinished"][ids]
        if len(walkers := ids[unfinished == CENTRE]):
            points = ground.centres(common.space, intent["to"][walkers]).T
            intent["x"][walkers], intent["y"][walkers], intent["z"][walkers] = points
        if len(walkers := ids[unfinished == STROLL]):
            ways = np.column_stack([conduct["x"][walkers], conduct["y"][walkers]])
            spots, points = ground.stroll_ends(
                common.space, knowledge.selves.own[walkers], ways, conduct["luck"][walkers]
            )
            intent["to"][walkers] = conduct["goal"][walkers] = spots
            for axis, values in zip("xyz", points.T, strict=True):
                intent[axis][walkers] = conduct[axis][walkers] = values
        if len(speakers := ids[unfinished == WORDS]):
            sayings, which = np.unique(conduct["saying"][speakers], return_inverse=True)
            symbols = np.array([common.symbols.enter(breed.phrase(each)) for each in sayings.tolist()])
            intent["what"][speakers], conduct["saying"][speakers] = symbols[which], 0
        if len(let_down := ids[conduct["let_down"][ids]]):
            knowledge.news.append(("disappointed", let_down, let_down))

    def urgency(self, ids: Array) -> Array:
        strongest: Array = self.roster.drive[ids].max(axis=1)
        return np.maximum(strongest - _SELF_WILL, 0)

    # Learning

    def settle(self) -> None:
        """Let the weights of all, awake or not, relax for the last step."""
        clock = self.knowledge.common.clock
        relax(self.dendrites.weights, self.roster.settings, self.roster.members, clock.now, clock.dt)

    def due(self, breed: Breed, ids: Array) -> Array:
        """How many instincts each is old enough for."""
        ages = self.knowledge.common.clock.now - self.roster.life["born"][ids]
        return np.asarray(np.searchsorted(breed.instinct_ages, ages, side="right"))

    def dream(self, breed: Breed, ids: Array) -> None:
        """Have each of these sleepers rehearse an instinct that is due, for each of its updates."""
        clock, dreamt = self.knowledge.common.clock, self.roster.life["dreamt"]
        interval = np.round(self.roster.settings["interval"][ids] * SECOND).astype(np.int64)
        updates = clock.now // interval - (clock.now - clock.dt) // interval
        last = np.minimum(self.due(breed, ids), dreamt[ids] + updates)
        while len(dreamers := ids[dreamt[ids] < last]):
            self.dendrites.imprint(dreamers, *(each[dreamt[dreamers]] for each in breed.instincts))
            dreamt[dreamers] += 1

    def doing(self, ids: Array, time: int) -> Array:
        """The action that each has under way at a time, or ended within ``act_time``; else ``NO_ACTION``.

        A brain that no longer runs, as under an order, gave its action up in the last step that it took.
        """
        conduct = self.roster.conduct
        given_up = conduct["stepped"][ids] + self._dwelling(ids)
        until = np.where(conduct["phase"][ids] == PAUSING, conduct["until"][ids], given_up)
        return np.where(time <= until, conduct["action"][ids], NO_ACTION)

    def _dwelling(self, ids: Array) -> Array:
        microseconds: Array = (self.roster.settings["act_time"][ids] * SECOND).astype(np.int64)
        return microseconds

    def made_to(self, ids: Array, actions: Array) -> None:
        """Have each dwell on an action that it did not choose, as if it had just finished it."""
        conduct = self.roster.conduct
        conduct["action"][ids], conduct["phase"][ids] = actions, np.where(actions == NO_ACTION, IDLE, PAUSING)
        conduct["until"][ids] = self.knowledge.common.clock.now + self._dwelling(ids)
        conduct["issued"][ids], conduct["target"][ids], conduct["exploring"][ids] = NONE, -1, False

    def credited(self, breed: Breed, ids: Array, word: int, guise: int | None) -> Array:
        """The action that each has just done, by its verb's symbol and any thing's tags, or ``NO_ACTION``."""
        verb = int(breed.meanings[word]["verb"])
        if verb < 0:
            return np.full(len(ids), NO_ACTION)
        aimed = breed.genome.verbs[breed.verbs[verb]].has_object
        if aimed and guise is None:
            held = self.doing(ids, self.knowledge.common.clock.now)
            return np.where((held >= 0) & (held & VERB_MASK == verb), held, NO_ACTION)
        category = int(breed.meanings[guise]["category"]) if aimed else 0
        return np.full(len(ids), NO_ACTION if category < 0 else category << VERB_BITS | verb)

    def respond(self, breed: Breed, ids: Array, actions: Array, changes: dict[str, float]) -> None:
        """The response lobe: teach each that its action has changed its drives by so much."""
        roster, by_drive = self.roster, np.array([changes.get(drive, 0.0) for drive in breed.drives])
        if by_drive.any():
            roster.response[ids, : len(by_drive)] = by_drive
            taught = (actions != NO_ACTION) & roster.settings["learning"][ids]
            rates = roster.settings["learning_rate"][ids[taught]]
            self.dendrites.learn(ids[taught], actions[taught], by_drive, rates)

    def reward(self, ids: Array, actions: Array, rewards: Array) -> None:
        """Reinforce each one's action. A minus punishes."""
        reinforce_all(self.dendrites.weights, self.roster.settings, ids, actions, rewards)

    # Reading

    def mind_of(self, who: int) -> Brain:
        life = self.roster.life[who]
        genome = self.breeds[life["breed"]].genome
        named = STANDARD if genome.text == Genome.standard().text else genome
        return Brain.of(
            dict(self.roster.settings_of(who)) | {"genome": named, "sex": _SEXES[int(life["male"])]}
        )

    def status(self, who: int) -> status.BrainStatus:
        return status.status_of(self, who)

    def is_young(self, who: int) -> bool:
        """Whether one has yet to reach its last life stage."""
        life, now = self.roster.life[who], self.knowledge.common.clock.now
        stages = list(self.breeds[life["breed"]].genome.stages.values())
        return bool(now - life["born"] < stages[-1] * SECOND)

    def deliberation(self, who: int) -> Deliberation | None:
        return status.deliberation_of(self, who)

    def state(self, count: int) -> State:
        genomes = [breed.genome.text for breed in self.breeds]
        return super().state(count) | {"genomes": genomes, "dendrites": self.dendrites.state(count)}

    def restore(self, state: State, count: int) -> None:
        # The lobes may have been widened for a genome that has since given up its number.
        self._widen(state["roster"]["stimulus"].shape[1], state["roster"]["drive"].shape[1])
        for number, text in enumerate(state["genomes"]):
            self._keep(number, Genome.from_text(text))
        super().restore(state, count)
        self.dendrites.restore(state["dendrites"], count)
