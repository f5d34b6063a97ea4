"""A solution of a goal, for the key. Answers are tried, and marked as a student's would be."""

import json
from itertools import product
from typing import Any

import numpy as np

from app.lessons.answer_marking import StepMarker
from app.lessons.responses.goals import REACHED, Goal
from app.model.kinds import Numeric, TwoPlaces, Vector, Vectors
from app.model.lab import Lab
from app.model.settings import Setting
from app.scenes.navigation import scene_of

_NUMBERS_TRIED = 32
_ARROWS_TRIED = 72
_LINE_DIRECTIONS = 720
_ARROW_LENGTH = 0.7


def solution(goal: Goal, marker: StepMarker) -> str:
    """The answer's view if it meets the goal, or else the best answer tried. Empty if none does."""
    step = marker.step
    authors = goal.text_of(step.question, step.answer)
    if marker.mark(authors).correct:
        return authors
    texts = [json.dumps(answer) for answer in _answers(goal, step.question)]
    verdicts = {text: marker.mark(text) for text in texts}
    reached = {text: each.values[REACHED] for text, each in verdicts.items() if each.correct}
    low, high = goal.limits(marker.values)
    return max(reached, key=lambda text: min(reached[text] - low, high - reached[text]), default="")


def _answers(goal: Goal, lab: Lab) -> list[dict[str, Any]]:
    """There are too many to try if the student may change more than one thing."""
    if goal.may_add + len(goal.may_set) > 1:
        return []
    if goal.may_add:
        return [{"add": [row]} for row in _points(lab)]
    (setting,) = goal.may_set
    return [{"set": {setting.path: value}} for value in _values(setting, lab)]


def _points(lab: Lab) -> list[list[float]]:
    """A grid over the square, with a label that a teacher overrules, or else over the circle."""
    if scene_of(lab).edits_points:
        return [[x / 10, y / 10, 1] for x, y in product(range(1, 10), repeat=2)]
    grid = product(range(-9, 10), repeat=2)
    return [[x / 10, y / 10] for x, y in grid if 0 < x**2 + y**2 < 100]


def _values(setting: Setting[Any], lab: Lab) -> list[Any]:
    match setting.kind:
        case Numeric() as kind:
            return _numbers(kind)
        case TwoPlaces() if lab.points.items:
            return [_line_with_fewest_mistakes(lab)]
        case Vectors(item=Vector(size=3)) if lab[setting]:
            return _turned_arrows(lab[setting])
    return []


def _numbers(kind: Numeric[Any]) -> list[float]:
    """Round numbers from one end of the slider to the other."""
    low, high = kind.slider or (kind.low, kind.high)
    spaced = np.geomspace if kind.log and low > 0 else np.linspace
    numbers = [float(f"{each:.2g}") for each in spaced(low, high, _NUMBERS_TRIED)]
    return list(dict.fromkeys(round(each) if kind.whole else each for each in numbers))


def _turned_arrows(rows: tuple[tuple[float, ...], ...]) -> list[Any]:
    """The last row is a number of examples seen and then an arrow, which is turned full circle."""
    *earlier, (seen, _, _) = rows
    angles = np.linspace(0, 2 * np.pi, _ARROWS_TRIED, endpoint=False)
    tips = _ARROW_LENGTH * np.column_stack([np.cos(angles), np.sin(angles)])
    return [[*earlier, (seen, *tip)] for tip in tips.tolist()]


def _line_with_fewest_mistakes(lab: Lab) -> list[float]:
    """Two places on it. Of equally good lines, it is the one in the widest gap between points."""
    x, y, labels = lab.points.labelled(lab.noise)
    points = np.column_stack([x, y])
    lines = []
    for angle in np.linspace(0, 2 * np.pi, _LINE_DIRECTIONS, endpoint=False):
        along = np.array([np.cos(angle), np.sin(angle)])
        heights = points @ (-along[1], along[0])  # positive on the left
        order = np.argsort(heights)
        surplus = np.cumsum(labels[order])[:-1]  # the mistakes of each cut, less a constant
        gaps = np.diff(heights[order])
        for cut in np.lexsort((-gaps, surplus))[:1]:
            middle = points[order[cut : cut + 2]].mean(axis=0)
            lines.append((surplus[cut], -gaps[cut], [*middle, *(middle + 0.01 * along)]))
    return min(lines)[2] if lines else []
