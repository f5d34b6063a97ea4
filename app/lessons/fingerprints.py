"""Fingerprints show whether a hand-in answers the questions that a lesson asks today.

Nothing that decides a mark goes into them. So a right answer, a bound, a tolerance or the points
can be mended after handing out, and none of these can be guessed from a fingerprint.
"""

from typing import Any, NamedTuple

from app.lessons import embedded_labs
from app.lessons.asked import Asked
from app.lessons.identity import digest, identified
from app.lessons.model import Lesson, Step
from app.lessons.responses.questions import Choose
from app.model.lab import Shared
from app.model.settings import Setting

_DECIDES_THE_MARK = "goal", "numbers", "bounds"


class Fingerprints(NamedTuple):
    lesson_id: str
    lesson: str
    steps: dict[str, str]  # by id, in the lesson's order


def fingerprints_of(lesson: Lesson) -> Fingerprints:
    """They are the same for a lesson and its students' copy, in any variant."""
    written = identified(lesson.as_written or lesson)
    steps = {step.id: step.fingerprint or _of_step(step) for step in written.steps}
    return Fingerprints(written.id, digest(written.variant_count, steps), steps)


def _of_step(step: Step) -> str:
    if not step.ask:
        return digest()
    asked = Asked(step, 0)
    stored = asked.stored
    choices = list(step.choices)
    if isinstance(step.response, Choose) and not step.response.keep_order:
        choices.sort()  # they are shuffled by their texts, however they are listed
        choices.append("shuffled")
    task = stored.get("task", {})
    return digest(
        stored["words"][0],
        choices,
        stored["kind"],
        sorted(stored["numbers"].items()),
        {key: task[key] for key in sorted(task) if key not in _DECIDES_THE_MARK},
        asked.relevant_labs,
        _variation(step, quotes_numbers=bool(stored["numbers"])),
    )


def _variation(step: Step, *, quotes_numbers: bool) -> list[tuple[str, Any, list[bool]]]:
    """What variants change in the question: each setting, its values, and the Labs that follow."""
    labs = [step.question, *(held for _, held in step.question.held)]
    if quotes_numbers:
        labs.append(step.answer)
    varied: dict[Setting[Any], Any] = {
        setting: [embedded_labs.written(setting, value) for value in values]
        for setting, values in step.vary
    }
    if step.vary_seed:
        varied[Shared.seed] = True
    found = []
    for setting in sorted(varied, key=lambda each: each.path):
        following = [lab[setting] == step.answer[setting] for lab in labs]
        if any(following):
            found.append((setting.path, varied[setting], following))
    return found
