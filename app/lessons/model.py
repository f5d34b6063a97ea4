"""A lesson as a value. Its texts are markup, but for the titles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from app.errors import LabError
from app.lessons import formulas, markup
from app.lessons.questions import Choose, Response
from app.lessons.recipes import Recipes, check_placeholders, check_title, parse_recipes
from app.limits import MAX_LESSON_STEPS
from app.model.lab import DEFAULT, Held, Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import Changes, Setting
from app.plotting.terms import terms_in
from app.scenes.navigation import NO_CONTROLS, PEN, Navigation, scene_of

Vary = tuple[tuple[Setting[Any], tuple[Any, ...]], ...]  # each setting, and its values in turn


@dataclass(frozen=True)
class Step:
    title: str = ""
    ask: str = ""
    explain: str = ""
    formula: str = ""
    suggestion: str = ""
    question: Lab = DEFAULT
    answer: Lab = DEFAULT
    recipes: tuple[tuple[str, str], ...] = ()  # each number's name, and how it is computed
    response: Response | None = None
    in_sight: bool = False  # the plots are there to be read from, though they are the answer's
    vary: Vary = ()
    vary_seed: bool = False
    id: str = ""  # what stored answers know it by; a file need not give one
    same_answer: bool = False  # the author's word that a fixed right answer fits every variant
    # Slips that do not keep the lesson from opening, each with its cure.
    notices: tuple[str, ...] = field(default=(), compare=False)

    @property
    def covered(self) -> bool:
        """With one Lab for both, the plots themselves are the answer, and are hidden until then."""
        return self.question == self.answer and not self.in_sight

    @property
    def labs(self) -> tuple[Lab, ...]:
        """Its two views, and the Labs of their held curves."""
        views = self.question, self.answer
        return *views, *(held_lab for lab in views for _, held_lab in lab.held)

    @property
    def choices(self) -> tuple[str, ...]:
        return self.response.choices if isinstance(self.response, Choose) else ()

    @property
    def texts(self) -> tuple[str, ...]:
        """Those of its texts that are markup."""
        return self.ask, self.explain, self.suggestion, *self.choices

    @cached_property
    def numbers(self) -> Recipes:
        return parse_recipes(dict(self.recipes), self.answer)

    def recipes_for(self, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """The recipes of these numbers, and of the numbers from which they are computed."""
        used = set(names)
        for name, recipe in reversed(self.recipes):
            if name in used and " of " not in recipe:
                used.update(recipe.split())
        return tuple(pair for pair in self.recipes if pair[0] in used)

    def for_variant(self, variant: int) -> Step:
        """Variant K takes the Kth of each list of values, going round, and adds K to the seed.

        This is done to the answer's Lab. The question's and the held Labs follow wherever they
        agree with it, so that what a step changes at Reveal still starts where it did.
        """
        values = {setting: each[(variant - 1) % len(each)] for setting, each in self.vary}
        if self.vary_seed:
            values[Shared.seed] = (self.answer.seed + variant) % 2**32

        def varied(lab: Lab) -> Lab:
            changes = Changes(
                {key: new for key, new in values.items() if lab[key] == self.answer[key]}
            )
            held = tuple(Held(tab, varied(held_lab)) for tab, held_lab in lab.held)
            redrawn = lab.points.generated and changes.keys() & {Shared.seed, *LAYOUT_SETTINGS}
            lab = lab.put(changes, Shared.held.to(held))
            return lab.regenerated() if redrawn else lab

        return replace(self, question=varied(self.question), answer=varied(self.answer))


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    variant: int = 0  # 0 is the lesson as written
    as_written: Lesson | None = field(default=None, compare=False, repr=False)
    id: str = ""  # as for a step
    content_id: str = field(default="", compare=False)  # of its file, which stands in for the id

    def __post_init__(self) -> None:
        if len(self.steps) > MAX_LESSON_STEPS:
            raise LabError(f"A lesson has at most {MAX_LESSON_STEPS} steps.")
        ids = [step.id for step in self.steps if step.id]
        if repeated := next((each for each in ids if ids.count(each) > 1), None):
            raise LabError(f"Two steps have the id {repeated[:40]!r}. Give each an id of its own.")

    @property
    def varies(self) -> bool:
        return any(step.vary or step.vary_seed for step in self.steps)

    def for_variant(self, variant: int) -> Lesson:
        written = self.as_written or self
        if not variant:
            return written
        steps = tuple(step.for_variant(variant) for step in written.steps)
        for number, step in enumerate(steps, 1):
            try:
                _ = step.numbers  # parsing the recipes may raise
            except LabError as error:
                raise LabError(f"In variant {variant}, step {number}: {error}") from None
        return replace(written, steps=steps, variant=variant, as_written=written)


def checked(step: Step) -> Step:
    """The step as a file holds it, with notices of its slips. A mistake raises a LabError."""
    notices = list(step.notices)
    notify = notices.append
    if isinstance(step.response, Choose):
        choices = tuple(choice.strip() for choice in step.choices)
        step = replace(step, response=replace(step.response, choices=choices))
    step = replace(
        step,
        title=step.title.strip(),
        ask=step.ask.strip(),
        explain=step.explain.strip(),
        suggestion=step.suggestion.strip(),
        formula=formulas.mended(step.formula, notify),
    )
    numbers = step.numbers
    parts = [span for text in step.texts for span in markup.spans(text)]
    check_placeholders(" ".join(s.text for s in parts if s.kind == "text"), numbers, notify)
    check_title(step.title, numbers, notify)
    for term in (s.text for s in parts if s.kind == "term" and not terms_in(s.text, True)):
        notify(f"The glossary has no term “{term[:40]}”. Leave out its square brackets.")
    if step.response:
        step.response.check(set(numbers))
        if not step.ask:
            raise LabError("A step that takes an answer must ask a question.")
    notices += _unknown_names(step)
    return replace(step, notices=tuple(dict.fromkeys(notices)))


def _unknown_names(step: Step) -> list[str]:
    """A notice for each plot or control that the step names, but neither of its scenes has."""
    labs = step.question, step.answer
    scenes = [scene_of(lab) for lab in labs]
    offered = {
        Navigation.plots: [view.name for scene in scenes for view in scene.views],
        Navigation.controls: [setting.path for scene in scenes for setting in scene.settings],
    }
    return [
        f"The scene has no {name[:40]} among its {setting.label.lower()}. "
        f"It has {', '.join(dict.fromkeys(names))}."
        for setting, names in offered.items()
        for name in dict.fromkeys(name for lab in labs for name in lab[setting])
        if name not in (*names, PEN, *NO_CONTROLS)
    ]
