"""A genome as one world reads it: its words as numbers, and its instincts in order."""

import re
from typing import Any

import numpy as np

from witting.core.clock import SECOND
from witting.core.compile import Array
from witting.core.genes import SCRIPTS
from witting.core.genome import Genome
from witting.core.names import Symbols
from witting.minds.brain.inputs import ADVICE_BITS
from witting.minds.brain.records import MEANING, VERB_BITS, VERB_MASK, Tables
from witting.space.rooms import WAYS

WAIT_DRIVE = "wait"


class Breed:
    def __init__(self, genome: Genome, symbols: Symbols) -> None:
        self.genome, self._symbols = genome, symbols
        self.categories, self.verbs = list(genome.categories), list(genome.verbs)
        self.drives = list(genome.drives)
        self.scripts = np.array(
            [SCRIPTS.index(each.script or "use") for each in genome.verbs.values()], np.uint8
        )
        self._words = np.array([symbols.enter(verb) for verb in self.verbs], np.int32)
        self._spoken = [
            {name.casefold(): index for index, name in enumerate(names)}
            for names in (self.verbs, self.categories, self.drives)
        ]
        # Backwards, so that a tag goes to the first category that has it; and without ``self``.
        listed = list(enumerate(genome.categories.items()))[:0:-1]
        self._tagged = {tag: index for index, (name, each) in listed for tag in (name, *each.tags)}
        self._meanings = np.zeros(0, MEANING)
        self._tables: tuple[tuple[int, int], Tables] | None = None
        instincts = [
            (age, action, {drive: -change for drive, change in changes.items()})
            for stage, age in genome.stages.items()
            for action, changes in genome.instincts.get(stage, {}).items()
        ]
        #: For each instinct in order: the age in microseconds from which it is due, its action and weights.
        self.instinct_ages = np.array([round(age * SECOND) for age, _, _ in instincts], np.int64)
        self.instincts = self.lessons([each[1:] for each in instincts])

    def action(self, words: str) -> int:
        verb, category = self.genome.action(words)
        return self.categories.index(category) << VERB_BITS | self.verbs.index(verb)

    def words(self, action: int) -> str:
        verb, category = self.verbs[action & VERB_MASK], action >> VERB_BITS
        return f"{verb} {self.categories[category]}" if category else verb

    def phrase(self, saying: int) -> str:
        """A complaint such as ``boredom``, or advice such as ``boredom: push toy``."""
        drive, action = self.drives[(saying & (1 << ADVICE_BITS) - 1) - 1], (saying >> ADVICE_BITS) - 1
        return f"{drive}: {self.words(action)}" if action >= 0 else drive

    def lessons(self, weights: list[tuple[str, dict[str, Any]]]) -> tuple[Array, Array]:
        """Actions with their weights by drive, as ``Dendrites.imprint`` takes them."""
        pairs = np.full((len(weights), len(self.drives), 2), np.nan, np.float32)
        for row, (_, by_drive) in enumerate(weights):
            for drive, weight in by_drive.items():
                pairs[row, self.drives.index(drive)] = weight
        return np.array([self.action(words) for words, _ in weights], np.int64), pairs

    def stage_at(self, age: int) -> str:
        return [name for name, start in self.genome.stages.items() if round(start * SECOND) <= age][-1]

    @property
    def meanings(self) -> Array:
        """A ``MEANING`` for every symbol so far."""
        known, count = len(self._meanings), len(self._symbols.texts)
        if known < count:
            new = np.array([self._meaning(self._symbols[index]) for index in range(known, count)], MEANING)
            self._meanings = np.concatenate([self._meanings, new], dtype=MEANING)
        return self._meanings

    def _meaning(self, value: Any) -> tuple[int, ...]:
        if isinstance(value, str):
            return -1, *self._understood(value.casefold())
        tags = [each for each in value if isinstance(each, str)] if isinstance(value, tuple) else []
        return min((self._tagged[tag] for tag in tags if tag in self._tagged), default=-1), -1, -1, -1

    def _understood(self, text: str) -> tuple[int, int, int]:
        """The first verb and the first noun in what is said, and the drive that it is about.

        A drive counts only alone or before a colon, since ``in``, ``up`` and ``wait`` are everyday words.
        """
        (verbs, nouns, drives), words = self._spoken, re.split(r"""[\s:;,.!?"'()]+""", text)
        verb, noun = (next((each[word] for word in words if word in each), -1) for each in (verbs, nouns))
        if noun < 0:
            noun = next((self._tagged[word] for word in words if word in self._tagged), -1)
        return verb, noun, drives.get(text.partition(":")[0].strip(" .!?"), -1)

    def tables(self, levels: list[str], channels: list[str]) -> Tables:
        """For a world whose bodies have these levels, and whose noses these channels."""
        sizes, genome = (len(levels), len(channels)), self.genome
        if self._tables is None or self._tables[0] != sizes:
            smells = [each.smell or f"{name}_smell" for name, each in genome.categories.items()]
            tables = Tables(
                np.array([each.pick == "random" for each in genome.categories.values()]),
                _indexes(smells, channels),
                self.scripts,
                self._words,
                _indexes(self.drives, levels),
                _indexes([*WAYS, WAIT_DRIVE], self.drives),
                self._meanings,
            )
            self._tables = sizes, tables
        return self._tables[1]._replace(meaning=self.meanings)


def _indexes(names: list[str], among: list[str]) -> Array:
    return np.array([among.index(name) if name in among else -1 for name in names], np.int32)
