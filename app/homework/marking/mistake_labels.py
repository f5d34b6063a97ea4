"""Names for a question's answers that hold in every variant. They quote the lesson alone."""

import math
import re
import unicodedata

from app.lessons import Step
from app.lessons.answer_marking import SHORT_SKETCH
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose
from app.lessons.text.markup import filled
from app.model.lab import Shared

_SYMBOLS = {"cdot": "·", "times": "×", "le": "≤", "ge": "≥", "approx": "≈", "infty": "∞"}


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    letter = name.upper().replace("LAMBDA", "LAMDA")  # as Unicode spells it
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {letter}")
    except KeyError:
        return _SYMBOLS.get(name, name)


def _without_tex(formula: str) -> str:
    """The words in a plot cannot be typeset."""
    formula = re.sub(r"\\[dt]?frac(\{[^{}]*\})(\{[^{}]*\})", r"\1/\2", formula)
    formula = re.sub(r"\\([A-Za-z]+)", _symbol, formula)
    formula = re.sub(r"\{(\w)\}", r"\1", formula)
    return formula.replace("{", "(").replace("}", ")")


def for_every_variant(text: str, step: Step) -> str:
    """One of the step's texts as a plain line, with "…" for each number that may vary."""
    varying = [*dict(step.recipes), REACHED, *(setting.path for setting, _ in step.vary)]
    if step.vary_seed:
        varying.append(Shared.seed.path)
    parts = filled(text, dict.fromkeys(varying, math.nan), step.question)
    line = "".join(_without_tex(part.text) if part.kind == "math" else part.text for part in parts)
    return " ".join(line.split())


def _choice_label(step: Step, number: int) -> str:
    """A choice has no letter, since each variant has an order of its own."""
    text = for_every_variant(step.choices[number - 1], step)
    return f"{text} (choice {number} as written)" if "…" in text else text


def right_label(step: Step) -> str:
    if isinstance(step.response, Choose) and isinstance(step.response.right, int):
        return f"Right: {_choice_label(step, step.response.right)}"
    return "Right" if step.is_marked else "Full points"


def _side_label(step: Step, side: str) -> str:
    response = step.response
    if isinstance(response, PickPlace | PickPoint) and response.y is None:
        return "Too far left" if side == "low" else "Too far right"
    return f"Result too {side}" if isinstance(response, Goal) else f"Too {side}"


def mistake_label(step: Step, mistake: str) -> str:
    """`mistake` is a Verdict's. The label is empty if the lesson has no name for it."""
    hints = dict(step.hints)
    if mistake in (str(number) for number, _ in step.shown_choices):
        return _choice_label(step, int(mistake))
    if isinstance(step.response, PickCurve) and mistake in step.response.among:
        return f"The curve “{mistake}”"
    if mistake in ("low", "high"):
        return _side_label(step, mistake)
    if mistake == SHORT_SKETCH:
        return "The sketch is too short"
    if mistake in hints:
        first_sentence = re.split(r"(?<=[.?!]) ", for_every_variant(hints[mistake], step))[0]
        return f"“{first_sentence}”"
    return ""
