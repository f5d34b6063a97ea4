"""The kinds of value that a setting can take.

A kind checks a value (from a file or a widget), parses it (from a flag or a box) and writes it
back as text. A value that does not fit raises ValueError.
"""

from app.model.kinds.base import Kind
from app.model.kinds.choices import Choice, Choices, Options, Switch
from app.model.kinds.names import Names, Words
from app.model.kinds.numbers import Grid, Number, Numbers, Numeric, WholeNumber
from app.model.kinds.vectors import Intercept, Line, Slope, TwoPlaces, Vector, Vectors

__all__ = [
    "Choice",
    "Choices",
    "Grid",
    "Intercept",
    "Kind",
    "Line",
    "Names",
    "Number",
    "Numbers",
    "Numeric",
    "Options",
    "Slope",
    "Switch",
    "TwoPlaces",
    "Vector",
    "Vectors",
    "WholeNumber",
    "Words",
]
