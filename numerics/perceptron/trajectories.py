"""The compiled loops of `sampler` and `tempering`, which explain the methods.

They share one file because Numba compiles a cached kernel again only when its own file changes.
"""

import math

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.kernels import njit

# A quarter of a period: with no wall in the way, it makes the next draw independent of the last.
LONGEST_DURATION = math.pi / 2

# A trajectory of duration T meets about mT/π walls. It may meet m and this many more.
_SPARE_EVENTS = 1000
# On a ladder, a trajectory may meet this many times the walls that it is tuned to meet.
_PATIENCE = 8
_WORK_PER_STEP = 6_000_000  # in array elements updated
_TOUCHING = 1e-100


@njit(nogil=True, cache=True, error_model="numpy")
def run_chain(
    normals: Floats,
    costs: Floats,
    gram: Floats,
    position: Floats,
    sides: Floats,
    duration: float,
    rng: Generator,
    draws: Floats,
    stride: int,
    done: int,
) -> int:
    """Do one step's worth of trajectories, and return how many are done in all."""
    count, dimension = normals.shape
    work = 0
    while done < len(draws) * stride and work < _WORK_PER_STEP:
        events = _move(normals, costs, gram, position, sides, duration, count + _SPARE_EVENTS, rng)
        _copy(position, draws[done // stride], 1.0)
        done += 1
        work += _work_of(events, count, dimension)
    return done


@njit(nogil=True, cache=True, error_model="numpy")
def sweep_ladder(
    normals: Floats,
    costs: Floats,
    gram: Floats,
    coldness: Floats,
    durations: Floats,
    positions: Floats,
    sides: Floats,
    rng: Generator,
    draws: Floats,
    stride: int,
    done: int,
    tune: bool,
) -> int:
    """Do one step's worth of sweeps over the ladder, and return how many are done in all."""
    count, dimension = normals.shape
    wanted = 4 * dimension
    scaled = np.empty(count)
    energies = np.empty(len(coldness))
    work = 0
    while done < len(draws) * stride and work < _WORK_PER_STEP:
        for rung in range(len(coldness)):
            for k in range(count):
                scaled[k] = coldness[rung] * costs[k]
            place = positions[rung]
            side = sides[rung]
            duration = durations[rung]
            events = _move(normals, scaled, gram, place, side, duration, _PATIENCE * wanted, rng)
            work += _work_of(events, count, dimension)
            if tune:
                durations[rung] = min(duration * (wanted / (events + 1)) ** 0.3, LONGEST_DURATION)
            energies[rung] = 0.0
            for k in range(count):
                energies[rung] += costs[k] * (side[k] < 0)
        # Even and odd pairs take turns, so a particle that is climbing tends to climb on.
        for cold in range(done % 2, len(coldness) - 1, 2):
            gain = (coldness[cold] - coldness[cold + 1]) * (energies[cold] - energies[cold + 1])
            if rng.random() < math.exp(min(gain, 0.0)):
                _trade(positions[cold], positions[cold + 1])
                _trade(sides[cold], sides[cold + 1])
        for i in range(dimension):
            draws[done // stride, i] = positions[0, i]
        done += 1
    return done


@njit()
def _trade(one: Floats, other: Floats) -> None:
    for i in range(len(one)):
        one[i], other[i] = other[i], one[i]


@njit()
def _work_of(events: int, count: int, dimension: int) -> int:
    return (events + dimension) * (count + dimension + 100)


@njit(error_model="numpy")
def _move(
    normals: Floats,
    costs: Floats,
    gram: Floats,
    position: Floats,
    sides: Floats,
    duration: float,
    limit: int,
    rng: Generator,
) -> int:
    """Follow one trajectory, or stay if it meets `limit` walls. Return the number that it met."""
    count, dimension = normals.shape
    w = np.empty(dimension)
    v = np.empty(dimension)
    new_sides = np.empty(count)
    # No wall depends on |w|, so it can be drawn afresh from the prior, like the velocity.
    length = math.sqrt(rng.chisquare(dimension))
    for i in range(dimension):
        w[i] = length * position[i]
        v[i] = rng.standard_normal()
    _copy(sides, new_sides, 1.0)
    # A fixed duration could resonate with the walls.
    events = _fly(normals, costs, gram, w, v, new_sides, duration * (0.5 + rng.random()), limit)
    # The reverse of an overlong trajectory is as long, so rejecting it keeps detailed balance.
    if events < limit:
        _copy(w, position, 1 / math.sqrt(_dot(w, w)))
        _copy(new_sides, sides, 1.0)
    return events


@njit(error_model="numpy")
def _fly(
    normals: Floats,
    costs: Floats,
    gram: Floats,
    w: Floats,
    v: Floats,
    sides: Floats,
    time: float,
    limit: int,
) -> int:
    """Move w, v and the sides along one trajectory, and return the number of walls met."""
    count = len(normals)
    # The fields h = a·w and their speeds u = a·v oscillate just as w and v do.
    fields = np.empty(count)
    speeds = np.empty(count)
    scratch = np.empty(count)
    for k in range(count):
        fields[k] = _dot(normals[k], w)
        speeds[k] = _dot(normals[k], v)

    for events in range(limit):
        wall, cotangent = _next_wall(fields, speeds, sides, scratch)
        wait = math.atan2(1.0, cotangent)
        if wait >= time:
            _oscillate(w, v, math.cos(time), math.sin(time))
            return events
        time -= wait
        sine = 1 / math.sqrt(1 + cotangent**2)
        _oscillate(w, v, cotangent * sine, sine)
        _oscillate(fields, speeds, cotangent * sine, sine)

        speed, sides[wall] = _meet_wall(speeds[wall], sides[wall], costs[wall])
        kick = speed - speeds[wall]
        _add(v, normals[wall], kick)
        _add(speeds, gram[wall], kick)
    return limit


@njit()
def _meet_wall(speed: float, side: float, cost: float) -> tuple[float, float]:
    """The speed and side after meeting a wall, such that u²/2 plus the cost is conserved."""
    if side > 0:
        if speed**2 > 2 * cost:
            return -math.sqrt(speed**2 - 2 * cost), -1.0
        return abs(speed), 1.0
    if math.isinf(cost):
        # Only before the version space is reached. Such a wall lets the particle in and never out,
        # so a random start ratchets its way there.
        return abs(speed), 1.0
    return math.sqrt(speed**2 + 2 * cost), 1.0


@njit(fastmath=True, error_model="numpy")
def _next_wall(fields: Floats, speeds: Floats, sides: Floats, keys: Floats) -> tuple[int, float]:
    """The first wall to be met, and cot t at that time: h cos t + u sin t = 0 at cot t = −u/h."""
    # No trajectory lasts until cot t = −2, so 2 + cot t is positive for every wall that matters.
    for k in range(len(fields)):
        keys[k] = 2 - sides[k] * speeds[k] / max(sides[k] * fields[k], _TOUCHING)
    # Positive floats are ordered like their bits. Read as integers, and in two separate loops,
    # they are searched with vector instructions, which halves the cost of a trajectory.
    bits = keys.view(np.int64)
    largest = wall = 0
    for k in range(len(bits)):
        largest = max(largest, bits[k])
    if largest == 0:
        return 0, -2.0
    for k in range(len(bits)):
        wall = max(wall, k if bits[k] == largest else 0)
    return wall, keys[wall] - 2


@njit(fastmath=True)
def _oscillate(x: Floats, v: Floats, cosine: float, sine: float) -> None:
    for i in range(len(x)):
        x[i], v[i] = x[i] * cosine + v[i] * sine, v[i] * cosine - x[i] * sine


# Numba's array expressions allocate, and are slow to compile. These three loops stand in for them.


@njit(fastmath=True)
def _add(target: Floats, source: Floats, factor: float) -> None:
    for i in range(len(target)):
        target[i] += factor * source[i]


@njit()
def _copy(source: Floats, target: Floats, factor: float) -> None:
    for i in range(len(target)):
        target[i] = factor * source[i]


@njit(fastmath=True)
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total
