"""Diffusion, everywhere at once.

A step is ``v += emission - loss * v + rate * sum(permeability * (neighbour - v))``.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from witting.core.checks import numbers, whole
from witting.core.compile import Array, inline, kernel, unsigned
from witting.core.errors import WittingError
from witting.space.links import Links
from witting.space.thin import NORTH, WEST

_TOLERANCE = 1e-9


class Channels(NamedTuple):
    """What drives each channel. ``emission`` has the values' axes, and all but the last may be 1 long."""

    rate: Array
    loss: Array
    emission: Array


class Mixing(NamedTuple):
    """How a space mixes: ``step(*permeabilities, values, channels, out)``.

    ``shape`` is that of one channel, and ``widest`` the greatest sum of permeabilities round one spot.
    """

    step: Callable[..., None]
    permeabilities: tuple[Array, ...]
    shape: tuple[int, ...]
    widest: float


def cell_mixing(permeability: Array, sides: Array | None) -> Mixing:
    """Each cell mixes with its four neighbours, as freely as the less permeable of the two allows.

    Nothing passes the thin walls in ``sides``.
    """
    padded = np.pad(permeability.astype(np.float64, order="C"), 1)
    west = np.minimum(padded[1:-1, :-1], padded[1:-1, 1:])
    north = np.minimum(padded[:-1, 1:-1], padded[1:, 1:-1])
    if sides is not None:
        west[:, :-1][sides & WEST > 0] = north[:-1][sides & NORTH > 0] = 0
    widest = (west[:, :-1] + west[:, 1:] + north[:-1] + north[1:]).max()
    return Mixing(step_cells, (west, north), permeability.shape, float(widest))


def link_mixing(links: Links, through: str) -> Mixing:
    """Each place mixes with those that it is linked to."""
    permeability = links.permeability(through)
    widest = np.bincount(links.to, permeability).max(initial=0)
    step = partial(step_links, links.first, links.to)
    return Mixing(step, (permeability,), (len(links.first) - 1,), float(widest))


def diffuse(mixing: Mixing, values: Any, rate: Any, loss: Any, emission: Any, steps: int) -> Array:
    """Check a user's settings, and return the values after some steps."""
    shape, widest = mixing.shape, mixing.widest
    steps = whole(steps, "steps", 0)
    given = _field(values, "values")
    if given.shape not in (shape, given.shape[:1] + shape):
        raise WittingError(f"values must have shape {shape}, or channels before that, not {given.shape}")
    count = len(given) if given.ndim > len(shape) else 1
    rate, loss = _per_channel(rate, "rate", count), _per_channel(loss, "loss", count)
    for channel in np.flatnonzero(loss + rate * widest > 1 + _TOLERANCE):
        raise WittingError(
            f"diffusion would be unstable in channel {channel}: loss {loss[channel]:g} + rate "
            f"{rate[channel]:g} x {widest:g}, the greatest sum of permeabilities round one spot, is above 1; "
            "lower them, and take more steps"
        )
    emitted = _field(emission, "emission")
    if emitted.shape not in ((), shape, given.shape):
        raise WittingError(f"emission must be a number, or have the shape of values, not {emitted.shape}")
    if emitted.ndim == 0:
        emitted = np.full(shape[-1], emitted)
    emitted = emitted.reshape((1,) * (len(shape) + 1 - emitted.ndim) + emitted.shape)
    dtype = np.float32 if given.dtype == np.float32 else np.float64
    kernel_ready = partial(np.require, dtype=dtype, requirements=("C", "W"))
    channels = Channels(*map(kernel_ready, (rate, loss, emitted)))
    step = partial(mixing.step, *map(kernel_ready, mixing.permeabilities))
    current: Array = kernel_ready(given).reshape(count, *shape)
    buffers = [np.empty_like(current) for _ in range(min(steps, 2))]
    for turn in range(steps):
        step(current, channels, buffers[turn % 2])
        current = buffers[turn % 2]
    return (current if steps else current.copy()).reshape(given.shape)


def _field(value: Any, what: str) -> Array:
    """Finite numbers, left as float32 if they are."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and np.isfinite(value).all():
        return value
    return numbers(value, what)


def _per_channel(value: Any, what: str, count: int) -> Array:
    array = numbers(value, what, 0)
    if array.shape not in ((), (count,)):
        raise WittingError(f"{what} must be a number, or one for each of {count} channels, not {array.shape}")
    return np.broadcast_to(array, count)


@inline
def _mixed(rows: tuple[Array, ...], x: Any, left: Any, right: Any, rate: float, loss: float) -> float:
    above, here, below, west, north, south, emission = rows
    value = here[x]
    across = west[x] * (here[left] - value) + west[x + unsigned(1)] * (here[right] - value)
    down = north[x] * (above[x] - value) + south[x] * (below[x] - value)
    mixed: float = value + (emission[x] - loss * value + rate * (across + down))
    return mixed


@inline
def step_row(
    west: Array, north: Array, plane: Array, y: int, emitted: Array, rate: float, loss: float, row: Array
) -> None:
    """``west[y, x]`` is the permeability to the left, and ``north[y, x]`` upwards; the map's edge has 0."""
    height, width = plane.shape
    above, below = plane[max(y - 1, 0)], plane[min(y + 1, height - 1)]
    rows = above, plane[y], below, west[y], north[y], north[y + 1], emitted
    first, last = unsigned(0), unsigned(width - 1)
    # The ends are done apart, which leaves a loop that the compiler can vectorise.
    row[first] = _mixed(rows, first, first, unsigned(min(1, width - 1)), rate, loss)
    row[last] = _mixed(rows, last, unsigned(max(width - 2, 0)), last, rate, loss)
    for x in range(width - 2):
        row[unsigned(x + 1)] = _mixed(rows, unsigned(x + 1), unsigned(x), unsigned(x + 2), rate, loss)


@kernel
def step_cells(west: Array, north: Array, values: Array, channels: Channels, out: Array) -> None:
    emission = channels.emission
    for channel in range(len(values)):
        rate, loss = channels.rate[channel], channels.loss[channel]
        for y in range(values.shape[1]):
            emitted = emission[channel % emission.shape[0], y % emission.shape[1]]
            step_row(west, north, values[channel], y, emitted, rate, loss, out[channel, y])


@kernel
def step_links(
    first: Array, to: Array, permeability: Array, values: Array, channels: Channels, out: Array
) -> None:
    for channel in range(len(values)):
        rate, loss = channels.rate[channel], channels.loss[channel]
        for place in range(values.shape[1]):
            value, inflow = values[channel, place], 0.0
            for link in range(first[place], first[place + 1]):
                inflow += permeability[link] * (values[channel, to[link]] - value)
            emitted = channels.emission[channel % len(channels.emission), place]
            out[channel, place] = value + (emitted - loss * value + rate * inflow)
