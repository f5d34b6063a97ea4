"""Examples as walls in weight space.

An example (x, s) is the plane a·w = 0 with the normal a = s x/|x|. A student on the side
a·w > 0 gets it right. One on the other side pays the energy β.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.perceptron.inputs import directions
from numerics.steps import Steps

_PRODUCTS_PER_STEP = 300_000_000


class Walls(NamedTuple):
    normals: Floats
    costs: Floats  # the energy on the wrong side of each wall; infinite without noise
    gram: Floats  # a_j·a_k


def build_walls(inputs: Floats, labels: Floats, beta: float) -> Steps[Walls]:
    if beta == 0:
        inputs = inputs[:0]
        labels = labels[:0]
    kept, net_labels = _merge_parallel(inputs, labels)
    count = len(kept)
    dimension = inputs.shape[1]
    # Writing an entry into fresh memory takes as long as some 400 products.
    rows = _PRODUCTS_PER_STEP // max(count * (dimension + 400), 1)
    blocks = [slice(start, start + rows) for start in range(0, count, rows)]
    normals = np.empty((count, dimension))
    gram = np.empty((count, count))
    for block in blocks:
        normals[block] = directions(inputs[kept[block]]) * np.sign(net_labels[block, None])
        yield
    for block in blocks:
        np.matmul(normals[block], normals.T, out=gram[block])
        yield
    return Walls(normals, beta * np.abs(net_labels), gram)


def _merge_parallel(inputs: Floats, labels: Floats) -> tuple[Integers, Floats]:
    """The index of one input for each set of equal or opposite ones, and the set's net label.

    Inputs on the cube repeat when N is small. Their walls coincide, and must be crossed as one:
    a particle would otherwise have to pay for a crossing that the next wall refunds.
    """
    # Two inputs have the same projection on an arbitrary direction only if they are equal.
    arbitrary = np.random.default_rng(0).standard_normal(inputs.shape[1])
    projections = np.einsum("kn,n->k", inputs, arbitrary)
    _, first, group = np.unique(np.abs(projections), return_index=True, return_inverse=True)
    orientations = np.sign(projections)
    net_labels = orientations[first] * np.bincount(group, weights=orientations * labels)
    return first[net_labels != 0], net_labels[net_labels != 0]
