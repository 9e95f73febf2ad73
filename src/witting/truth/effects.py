"""What objects do to the bodies that consume them, inspect them or come near them."""

import math
from typing import Any, NamedTuple

from witting.core.columns import record
from witting.core.compile import Array, inline, kernel, steady, unsigned
from witting.core.encounters import BEAT, CONSUMING, HEALTH, NEARING, RESOURCES
from witting.core.guide import CUES

#: A description as kernels read it. ``change[how]`` is for ``CONSUMING``, ``INSPECTING``, ``NEARING``, and
#: then for standing in it. ``stock`` is the predicate that counts its portions, or zero.
SORT = record(
    change=("f8", (4, len(RESOURCES))),
    cue=("f8", len(CUES)),
    familiarity="f8",
    looks="i4",
    stock="u1",
    telling="?",
    radiant="?",
    movable="?",
    inspectable="?",
)
_STANDING = 3
#: Who lost health, and by what object.
HARM = record(who="i8", by="i8")


class Flesh(NamedTuple):
    """The bodies' columns. ``column[resource]`` is where a resource is in them, or -1."""

    level: Array
    has: Array
    column: Array


@inline
def shift(flesh: Flesh, who: int, resource: int, change: float) -> float:
    """Change one resource of a body that has it, within 0 to 1, and return by how much it moved."""
    column = flesh.column[resource]
    if column < 0 or not flesh.has[who, column]:
        return 0.0
    before: float = flesh.level[who, column]
    flesh.level[who, column] = after = min(max(before + change, 0.0), 1.0)
    return after - before


@steady
@kernel
def affect_bodies(
    ids: Array,
    objects: Array,
    amounts: Array,
    how: int,
    sort: Array,
    sorts: Array,
    flesh: Flesh,
    impacts: Array,
    harms: Array,
) -> int:
    """Returns how many ``harms`` there are."""
    count = 0
    for i in range(len(ids)):
        who, its, impact = ids[i], sorts[sort[objects[i]]], impacts[ids[i], how]
        if its.stock or how != CONSUMING:
            for resource in range(len(RESOURCES)):
                impact.change[resource] = shift(flesh, who, resource, its.change[how, resource] * amounts[i])
            impact.subject, impact.looks, impact.familiarity = objects[i], its.looks, its.familiarity
            poison = max(-its.change[CONSUMING, HEALTH], 0.0) + 0.0
            impact.poison = poison if how == CONSUMING or its.telling else math.nan
            harms[count].who, harms[count].by = who, objects[i]
            count += impact.change[HEALTH] < 0
    return count


@inline
def _bucket(thing: Any, pace: float, dx: int, dy: int, buckets: int) -> Any:
    """Neighbouring squares of a pace never share a bucket. Among places, ``pace`` is zero."""
    square = (
        math.floor(thing.x / pace) + dx + (math.floor(thing.y / pace) + dy) * 0x9E35 if pace else thing.spot
    )
    return unsigned(square & (buckets - 1))


@steady
@kernel
def radiate_to_bodies(
    ids: Array,
    dead: Array,
    sources: Array,
    sort: Array,
    sorts: Array,
    first: Array,
    following: Array,
    look: Array,
    pace: float,
    seconds: float,
    flesh: Flesh,
    impacts: Array,
    harms: Array,
) -> int:
    """A body's impact is of the object that harmed it most. Returns how many ``harms`` there are."""
    count = 0
    for bucket in range(len(first)):
        first[bucket] = -1
    for n in range(len(sources)):
        bucket = _bucket(look[sources[n]], pace, 0, 0, len(first))
        following[n], first[bucket] = first[bucket], n
    for who in ids:
        own, worst = look[who], 0.0
        for square in range(0 if dead[who] else 9 if pace else 1):
            n = first[_bucket(own, pace, square % 3 - 1, square // 3 - 1, len(first))]
            while n >= 0:
                source, thing, n = sources[n], look[sources[n]], following[n]
                away = (thing.x - own.x) ** 2 + (thing.y - own.y) ** 2 + (thing.z - own.z) ** 2
                if (
                    source == who
                    or not thing.shows
                    or (away > pace * pace if pace else thing.spot != own.spot)
                ):
                    continue
                its, inside = sorts[sort[source]], thing.spot == own.spot or 4 * away < pace * pace
                for resource in range(len(RESOURCES)):
                    rate = (its.change[NEARING, resource] + its.change[_STANDING, resource] * inside) / BEAT
                    moved = shift(flesh, who, resource, rate * seconds) if rate else 0.0
                    if resource == HEALTH and moved < worst:
                        worst, impact = moved, impacts[who, NEARING]
                        harms[count].who, harms[count].by = who, source
                        impact.subject, impact.looks, impact.rate = source, its.looks, -rate
                        impact.change[HEALTH] += moved
        count += worst < 0
    return count
