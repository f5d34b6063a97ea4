"""Which column each mark of the views of A hidden layer must be."""

import numpy as np
import pytest

from app.plotting.marks import Curve, Dots, Note
from tests.app.topics.shown import Case

XOR = {"data.layout": "xor", "noise": 0.0, "network.steps": 30}


def classes(shown, x, y):
    for name, label in ("positive", 1), ("negative", -1):
        own = shown["label"] == label
        shown.has(Dots, name, x[own], y[own])


def square(shown):
    classes(shown, shown["x"], shown["y"])
    shown.beside_the_table("units", "network", "wrong")


def diagram(shown):
    written = shown.marks(Note, "numbers")
    numbers = [float(note.text.replace("−", "-")) for note in written]
    assert numbers == pytest.approx(shown["weight"], abs=0.05)
    for name, sign in ("positive", 1), ("negative", -1):
        wires = sum(np.isnan(curve.x).sum() for curve in shown.marks(Curve, name, guide=True))
        has_sign = np.sign(shown["weight"]) == sign
        into_units = has_sign[: 3 * (len(has_sign) // 4)]  # each of these is drawn in two pieces
        assert wires == has_sign.sum() + into_units.sum()


def curves(shown):
    for name in "loss", "train", "test":
        shown.has(Curve, name, shown["step"][1:21], shown[name][1:21])


def plane(shown):
    classes(shown, shown["unit_1"], shown["unit_2"])
    shown.beside_the_table("network", "wrong")


CASES = [
    Case("hidden-square", square, XOR),
    Case("two-units", square, XOR),
    Case("hidden-diagram", diagram, XOR),
    Case("hidden-layer", curves, XOR | {"network.m": 25, "network.step": 20}),
    Case("two-units-plane", plane, XOR),
]
