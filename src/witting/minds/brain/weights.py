"""The dendrites from drives to actions: weighing with them, and changing them."""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from witting.core.columns import Blocks
from witting.core.compile import Array, inline, kernel, unsigned, wide
from witting.core.machine import fetch
from witting.core.percepts import position_of
from witting.minds.brain.records import DROPPING, NO_ACTION, VERB_BITS, VERB_MASK, Weights

#: Rows of weights and of drives are padded to a multiple of this, which is one vector.
LANES = 4
#: A harmful action is weighed as if the drive that it raises were at least this high.
WARINESS = 0.25
#: What the verb lobe adds to an action's worth.
OBEDIENCE = 0.3
#: Weights that are nearer than this are put where they would meet, and then left alone.
_SETTLED = 1e-4


class Dendrites(Blocks):
    """The owner of the ``Weights``."""

    def __init__(self) -> None:
        row = np.zeros(LANES, np.float32)
        super().__init__(0.0, action=np.uint16(0), restless=False, short=row, long=row)

    @property
    def weights(self) -> Weights:
        return Weights(self.heads, **self.columns)

    def widen(self, drives: int) -> int:
        """Make room for so many drives, and return the length of a row."""
        if (missing := -(-drives // LANES) * LANES - self.columns["short"].shape[1]) > 0:
            for name in ("short", "long"):
                self.columns[name] = np.pad(self.columns[name], ((0, 0), (0, missing)))
        return int(self.columns["short"].shape[1])

    def rows_for(self, ids: Array, actions: Array) -> Array:
        """The row of each creature's action. One that is new has weights of zero."""
        ids, actions, rows = ids.astype(np.int64), actions.astype(np.uint16), np.empty(len(ids), np.int64)
        while _find_rows(self.weights, ids, actions, rows):
            self.grow(np.unique(ids[rows < 0]))
        return rows

    def learn(self, ids: Array, actions: Array, changes: Array, rates: Array) -> None:
        """Move each one's short-term weights towards the negated ``changes``, where those are not zero."""
        if len(ids) and len(drives := np.flatnonzero(changes)):
            rows = self.rows_for(ids, actions)
            short = self.columns["short"][np.ix_(rows, drives)]
            self.columns["short"][np.ix_(rows, drives)] = short + rates[:, None] * (-changes[drives] - short)
            self.columns["restless"][rows] = True

    def imprint(self, ids: Array, actions: Array, pairs: Array) -> None:
        """Set weights outright, from ``pairs[i, drive]`` of short- and long-term ones; NaN changes none."""
        rows = self.rows_for(ids, actions)
        which, drives = np.nonzero(~np.isnan(pairs[:, :, 0]))
        for term, name in enumerate(("short", "long")):
            self.columns[name][rows[which], drives] = pairs[which, drives, term]
        self.columns["restless"][rows] = (self.columns["short"][rows] != self.columns["long"][rows]).any(
            axis=1
        )


@kernel
def _find_rows(weights: Weights, ids: Array, actions: Array, rows: Array) -> bool:
    """Returns whether any block has to grow. Such a block's ``need`` counts every row that it lacks."""
    short = False
    for who in ids:
        weights.heads[who].need = weights.heads[who].count
    for i in range(len(ids)):
        head = weights.heads[ids[i]]
        index = position_of(weights.action[head.start : head.start + head.count], actions[i])
        if index < 0:
            head.need += 1
            if head.count < head.room:
                index, row = head.count, head.start + head.count
                head.count += 1
                weights.action[row], weights.restless[row] = actions[i], False
                for drive in range(weights.short.shape[1]):
                    weights.short[row, drive] = weights.long[row, drive] = 0.0
        rows[i] = head.start + index if index >= 0 else -1
        short |= index < 0
    return short


@intrinsic  # type: ignore[untyped-decorator]
def _worth(typing: Any, weights: Any, drives: Any) -> Any:
    """The sum of drive x weight, in four lanes. Numba would not put a sum on vectors without ``fastmath``."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), LANES)
        zero, wariness = ir.Constant(vector, [0.0] * LANES), ir.Constant(vector, [WARINESS] * LANES)
        rows = [
            context.make_array(kind)(context, builder, each)
            for kind, each in zip(signature.args, arguments, strict=True)
        ]
        starts = [builder.bitcast(row.data, vector.as_pointer()) for row in rows]
        total = cgutils.alloca_once_value(builder, zero)
        with cgutils.for_range(builder, builder.udiv(rows[0].nitems, rows[0].nitems.type(LANES))) as loop:
            weight, drive = (builder.load(builder.gep(each, [loop.index]), align=4) for each in starts)
            wary = builder.and_(
                builder.fcmp_ordered("<", weight, zero), builder.fcmp_ordered("<", drive, wariness)
            )
            term = builder.fmul(weight, builder.select(wary, wariness, drive))
            builder.store(builder.fadd(builder.load(total), term), total)
        a, b, c, d = (builder.extract_element(builder.load(total), ir.IntType(32)(i)) for i in range(LANES))
        return builder.fadd(builder.fadd(a, b), builder.fadd(c, d))

    return types.float32(weights, drives), generate


@inline
def row_of(weights: Weights, who: int, action: int) -> int:
    """The row of a creature's action, or -1."""
    head = weights.heads[who]
    index = position_of(weights.action[head.start : head.start + head.count], np.uint16(action))
    return head.start + index if index >= 0 else -1


@inline
def worth(weights: Weights, row: int, drives: Array) -> float:
    """What an action promises to do for the drives as they stand."""
    return _worth(weights.short[unsigned(row)], drives)  # type: ignore[no-any-return]


@inline
def _is_told(conduct: Any, action: int) -> bool:
    named = conduct.told_category < 0 or conduct.told_category == action >> VERB_BITS
    return bool(conduct.told > 0 and conduct.told_verb == action & VERB_MASK and named)


@inline
def winner(
    weights: Weights, who: int, stimulus: Array, drives: Array, conduct: Any, scripts: Array
) -> tuple[int, float]:
    """The combination lobe: the action with the highest score, and that score. A tie goes to the lowest."""
    head, best, most = weights.heads[who], NO_ACTION, -math.inf
    for row in range(head.start, head.start + head.count):
        action = wide(weights.action[unsigned(row)])
        ease = stimulus[unsigned(action >> VERB_BITS)]
        if ease > 0:
            told = OBEDIENCE * conduct.told if _is_told(conduct, action) else 0.0
            score = ease * (worth(weights, row, drives) + told)
            if score > most or (score == most and action < best):
                best, most = action, score
    for category in range(len(stimulus) if conduct.told > 0 else 0):
        action, score = (
            category << VERB_BITS | conduct.told_verb,
            stimulus[category] * OBEDIENCE * conduct.told,
        )
        fits = (category == 0) == (scripts[conduct.told_verb] >= DROPPING)
        wins = score > 0 and (score > most or (score == most and action < best))
        if fits and wins and _is_told(conduct, action) and row_of(weights, who, action) < 0:
            best, most = action, score
    return best, most


@inline
def _fetch_rows(weights: Weights, who: int, stimulus: Array) -> None:
    head = weights.heads[who]
    for row in range(head.start, head.start + head.count):
        if stimulus[unsigned(weights.action[unsigned(row)] >> VERB_BITS)] > 0:
            fetch(weights.short, row)


@kernel
def find_winners(
    weights: Weights,
    ids: Array,
    stimulus: Array,
    drives: Array,
    conduct: Array,
    scripts: Array,
    actions: Array,
    scores: Array,
) -> int:
    """``winner`` for each, given a row of ``stimulus`` and of ``drives``."""
    for i in range(len(ids)):
        if i + 1 < len(ids):
            _fetch_rows(weights, wide(ids[i + 1]), stimulus[i + 1])
        actions[i], scores[i] = winner(weights, wide(ids[i]), stimulus[i], drives[i], conduct[0], scripts)
    return 0


@inline
def reinforce(weights: Weights, temper: Any, who: int, action: int, reward: float) -> None:
    """Accentuate all that is known of an action, or with a negative ``reward`` attenuate it."""
    row = row_of(weights, who, action) if action != NO_ACTION and temper.learning else -1
    if row >= 0:
        weights.restless[row] = True
        for drive in range(weights.short.shape[1]):
            weight = weights.short[row, drive]
            weights.short[row, drive] = min(max(weight + temper.learning_rate * reward * abs(weight), -1), 1)


@kernel
def reinforce_all(weights: Weights, temper: Array, ids: Array, actions: Array, rewards: Array) -> None:
    for i in range(len(ids)):
        reinforce(weights, temper[ids[i]], wide(ids[i]), wide(actions[i]), rewards[i])


@inline
def updates(temper: Any, now: int, dt: int) -> int:
    """How many of a brain's updates fall in the last step."""
    interval = int(temper.interval * 1e6 + 0.5)
    return now // interval - (now - dt) // interval


@kernel
def relax(weights: Weights, tempers: Array, ids: Array, now: int, dt: int) -> None:
    """Move each short- and long-term weight towards the other, once for each update."""
    for who in ids:
        temper, head = tempers[who], weights.heads[who]
        times, rates = updates(temper, now, dt), temper.recovery + temper.consolidation
        if times == 0 or not temper.learning or (rates == 0 and temper.long_term):
            continue
        # The gap shrinks by a fixed share, round a mean that never moves.
        share, left = temper.consolidation / rates if temper.long_term else 1.0, (1.0 - rates) ** times
        for row in range(head.start, head.start + head.count):
            if weights.restless[row]:
                short, long, restless = weights.short[row], weights.long[row], False
                for drive in range(len(short)):
                    gap = np.float64(short[drive]) - long[drive]
                    mean = long[drive] + share * gap
                    gap *= left if temper.long_term and abs(gap) > _SETTLED else 0.0
                    short[drive], long[drive] = mean + (1.0 - share) * gap, mean - share * gap
                    restless |= gap != 0
                weights.restless[row] = restless
