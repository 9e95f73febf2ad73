"""Biochemistry: a genome's emitters, reactions, half-lives and receptors, at work on bodies."""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import SECOND
from witting.core.columns import record
from witting.core.compile import Array, inline, kernel
from witting.core.genes import FUNCTIONS, SIGNALS, Emitter, Receptor
from witting.core.genome import Genome
from witting.core.maths import exp, log
from witting.truth.bodies import Bodies

#: An emitter or a receptor. ``reads`` and ``writes`` are columns of the bodies, or below zero the
#: complement of an index in ``SIGNALS`` or ``FUNCTIONS``. ``side`` is -1 for a gene that works ``below``.
GENE = record(
    **dict.fromkeys(("threshold", "side", "gain", "nominal"), "f8"),
    from_age="i8",
    reads="i4",
    writes="i4",
    digital="?",
)
#: Up to four columns, with what each gains for one unit of reaction; ``share`` reacts in an update.
REACTION = record(share="f8", amount=("f8", 4), column=("i4", 4))
#: The share of a level that is ``left`` after an update.
DECAY = record(left="f8", column="i4")

#: Less than this of a chemical is none.
_TRACE = 1e-12


class Recipe(NamedTuple):
    emitters: Array
    reactions: Array
    decays: Array
    receptors: Array


def _left(half_life: float, seconds: float) -> float:
    return exp(-log(2.0) * seconds / half_life) if half_life else 0.0


def recipe_of(genome: Genome, bodies: Bodies) -> Recipe:
    """For bodies that have all of the genome's levels."""
    seconds = genome.interval

    def column(name: str, others: tuple[str, ...] = ()) -> int:
        return ~others.index(name) if name in others else bodies.names.index(name)

    def gene(each: Emitter | Receptor, gain: float, nominal: float = 0, age: float = 0) -> tuple[Any, ...]:
        if isinstance(each, Emitter):
            reads, writes = column(each.signal, SIGNALS), column(each.chemical)
        else:
            reads, writes = column(each.chemical), column(each.sets, FUNCTIONS)
        side = -1 if each.below else 1
        return each.threshold, side, gain, nominal, round(age * SECOND), reads, writes, each.digital

    emitters = [
        gene(each, each.gain * seconds, age=genome.stages[each.stage] if each.stage else 0)
        for each in genome.emitters.values()
    ]
    receptors = [gene(each, each.gain, each.nominal) for each in genome.receptors.values()]
    reactions = np.zeros(len(genome.reactions), REACTION)
    for row, reaction in zip(reactions, genome.reactions.values(), strict=True):
        amounts = [(name, -amount) for name, amount in reaction.takes.items()] + list(reaction.gives.items())
        row["share"] = 1 - _left(reaction.half_life, seconds)
        for index, (name, amount) in enumerate(amounts):
            row["column"][index], row["amount"][index] = column(name), amount
    decays = [
        (_left(each.half_life, seconds), column(name))
        for name, each in genome.levels.items()
        if each.half_life is not None
    ]
    return Recipe(np.array(emitters, GENE), reactions, np.array(decays, DECAY), np.array(receptors, GENE))


@inline
def _output(gene: Any, value: float) -> float:
    past = (value - gene.threshold) * gene.side
    return gene.nominal + (0.0 if past <= 0 else gene.gain if gene.digital else gene.gain * past)  # type: ignore[no-any-return]


@inline
def _clamped(level: float) -> float:
    return min(max(level, 0.0), 1.0)


@inline
def _react(reaction: Any, level: Array) -> None:
    extent = math.inf
    for i in range(4):
        if reaction.amount[i] < 0:
            extent = min(extent, level[reaction.column[i]] / -reaction.amount[i])
    for i in range(4):
        column = reaction.column[i]
        level[column] = _clamped(level[column] + reaction.amount[i] * reaction.share * extent)


@kernel
def metabolise(
    recipe: Recipe, levels: Array, ids: Array, ages: Array, signals: Array, updates: int, functions: Array
) -> None:
    """Run so many updates. ``ages``, ``signals`` and ``functions`` have a row for each of ``ids``.

    A function is left at the most that any of its receptors gave in any update.
    """
    for i in range(len(ids)):
        level = levels[ids[i]]
        for _ in range(updates):
            for gene in recipe.emitters:
                if ages[i] >= gene.from_age:
                    signal = level[gene.reads] if gene.reads >= 0 else signals[i, ~gene.reads]
                    level[gene.writes] = _clamped(level[gene.writes] + _output(gene, signal))
            for reaction in recipe.reactions:
                _react(reaction, level)
            for decay in recipe.decays:
                left = level[decay.column] * decay.left
                level[decay.column] = left if left > _TRACE else 0.0
            for gene in recipe.receptors:
                output = _clamped(_output(gene, level[gene.reads]))
                if gene.writes >= 0:
                    level[gene.writes] = output
                else:
                    functions[i, ~gene.writes] = max(functions[i, ~gene.writes], output)
