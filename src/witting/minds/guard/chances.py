"""The map of a thorough search: the chance that the target is in each square metre of floor.

The target is taken to pick a hiding place, run there by the shortest way, and now and then to creep on.
Patches are listed in order of walking distance from the anchor, so each comes after its parent.
"""

import math
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.compile import Array, inline, kernel, wide
from witting.space.frontier import Frontier, bar, offer, restart
from witting.space.ground import Ground, centre, flood, neighbour, node_at, patch_of, spot_at

#: In metres: the walk at which a hiding place is half as likely as one at the anchor.
_NEARBY = 3.0
#: In metres a second: the slowest that a target is taken to run.
_RUNNING = 2.5
#: The share of a patch's still chance that creeps to each neighbour in a second.
_CREEPING = 0.1
#: The chance that the target is hidden somewhere near at once, as after a teleport or a jump.
_UNFORESEEN = 0.1
#: What the patches that have never been seen are worth besides their chances, as a share of all that is left.
#: However wrong the model is about a target, the search then comes to each of them in the end.
_DOUBT = 0.5
#: The most of its runners that a patch hands on at once, and the most such strides in one update.
_STRIDE, _MOST_STRIDES = 0.8, 200


@kernel
def chart(
    anchor: Any,
    points: Array,
    beliefs: Array,
    barred: Array,
    ground: Ground,
    frontier: Frontier,
    labels: Array,
) -> int:
    """Divide the floor nearest to the anchor into patches, with each walk in ``stop``; return how many."""
    start, count = node_at(ground, wide(anchor.spot)), 0
    restart(frontier)
    offer(frontier, start, start, 0.0, 0.0)
    for spot in barred:
        bar(frontier, node_at(ground, wide(spot)))
    while True:
        node = flood(ground, frontier, math.inf)
        if node < 0:
            return count
        (square, off_centre), label, cost = patch_of(ground, node), count, frontier.cost[node]
        for way in range(8):
            near = neighbour(ground, node, way)
            if near >= 0 and _settled(frontier, near) and patch_of(ground, near)[0] == square:
                label = labels[near]
        if label == len(points):
            return count
        labels[node], point, belief = label, points[label], beliefs[label]
        if label == count:
            belief.parent, belief.stop = labels[frontier.parent[node]], cost / ground.metre
            for side in range(4):
                belief.near[side] = label
        if label == count or off_centre < patch_of(ground, node_at(ground, wide(point.spot)))[1]:
            point.spot, point.seen = spot_at(ground, node), NEVER
            point.x, point.y, point.z = centre(ground, wide(point.spot))
        count += label == count
        for side in range(4):
            near = neighbour(ground, node, 2 * side)
            if near >= 0 and _settled(frontier, near) and labels[near] != label:
                belief.near[side], beliefs[labels[near]].near[side ^ 2] = labels[near], label


@inline
def _settled(frontier: Frontier, node: int) -> bool:
    return bool(frontier.slot[node] < 0 and 0 <= frontier.cost[node] < math.inf)


@inline
def guess(rule: Any, lead: Any, points: Array, beliefs: Array) -> None:
    """Say how likely each patch of a new chart is as a hiding place, and start the target at the anchor."""
    speed, total = math.sqrt(lead.vx**2 + lead.vy**2), 0.0
    for n in range(len(beliefs)):
        belief, dx, dy = beliefs[n], points[n].x - lead.x, points[n].y - lead.y
        away = speed * math.sqrt(dx * dx + dy * dy)
        along = max((dx * lead.vx + dy * lead.vy) / away, 0.0) if away else 0.0
        nearness = 1 / (1 + (belief.stop / _NEARBY) ** 2)
        belief.stop = belief.weight = (1 + rule.direction_weight * along) * nearness
        belief.prior, belief.checked, belief.untold = nearness * nearness, False, False
        total += belief.prior
    for n in range(len(beliefs) - 1, 0, -1):
        beliefs[beliefs[n].parent].weight += beliefs[n].weight
    for n in range(len(beliefs)):
        belief = beliefs[n]
        belief.share = belief.weight / beliefs[belief.parent].weight if n else 0.0
        belief.stop, belief.prior = belief.stop / belief.weight, _UNFORESEEN * belief.prior / total
        belief.still, belief.running = belief.prior, (1 - _UNFORESEEN) * (n == 0)


@inline
def spread(lead: Any, beliefs: Array, metre: float, elapsed: int) -> None:
    """Let time pass on the map."""
    seconds = elapsed / SECOND
    walk = max(math.sqrt(lead.vx**2 + lead.vy**2) / metre, _RUNNING) * seconds
    strides = min(math.ceil(walk / _STRIDE), _MOST_STRIDES)
    for _ in range(strides):
        moving, creeping = min(walk / strides, 1.0), _CREEPING * min(seconds / strides, 1.0)
        for n in range(len(beliefs) - 1, -1, -1):
            belief = beliefs[n]
            belief.still += belief.running * moving * belief.stop
            belief.running += (beliefs[belief.parent].running * belief.share - belief.running) * moving
            for side in range(2):
                other = beliefs[belief.near[side]]
                flow = (belief.still - other.still) * creeping
                belief.still, other.still = belief.still - flow, other.still + flow


@inline
def clear(belief: Any) -> None:
    """The patch has been seen to be empty."""
    belief.still, belief.running, belief.checked = 0.0, 0.0, True


@inline
def foresee(beliefs: Array) -> float:
    """Weigh each patch by the chance that the target is there or is running there, and return the sum."""
    total = unseen = 0.0
    for belief in beliefs:
        arriving = beliefs[belief.parent].weight * belief.share if belief.share else 0.0
        belief.weight = belief.running + arriving
    for belief in beliefs:
        belief.weight = belief.still + belief.weight * belief.stop
        total, unseen = total + belief.weight, unseen + belief.prior * (not belief.checked)
    if not unseen:
        return total
    for belief in beliefs:
        belief.weight += 0.0 if belief.checked else _DOUBT * total * belief.prior / unseen
    return total * (1 + _DOUBT)
