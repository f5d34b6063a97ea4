"""A lesson as a value. Its texts are markup, but for the titles."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from app.errors import LabError
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.kinds import OnPlot, Response
from app.lessons.responses.picks import PickCurve, PickPlace
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.text import formulas, markup
from app.lessons.text.manual_pages import manual_pages
from app.lessons.text.recipes import (
    Recipes,
    check_placeholders,
    check_title,
    fields_read,
    parse_recipes,
    requests_of,
)
from app.limits import MAX_HOMEWORK_VARIANTS, MAX_LESSON_STEPS, MAX_STEP_POINTS
from app.model.lab import DEFAULT, Held, Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import Changes, Field, Setting
from app.plotting.terms import terms_in
from app.running.experiment import Request
from app.scenes.navigation import NO_CONTROLS, PEN, Navigation, scene_of, visible_views
from app.scenes.view import Legends

Vary = tuple[tuple[Setting[Any], tuple[Any, ...]], ...]  # each setting, and its values in turn

USUAL_VARIANT_COUNT = 30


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
    hint: str = ""  # after a wrong first try that none of the `hints` fits
    hints: tuple[tuple[str, str], ...] = ()  # each mistake's key, and what to say to it
    read_more: str = ""  # the name of a page of the manual
    own_points: float | None = None  # in homework, if not the usual
    # A step of a students' copy has these two, since it lacks what they are computed from.
    variants: tuple[Step, ...] = field(default=(), repr=False)
    fingerprint: str = ""
    # Slips that do not keep the lesson from opening, each with its cure.
    notices: tuple[str, ...] = field(default=(), compare=False)

    @property
    def points(self) -> float:
        """What a right answer earns in homework."""
        if self.response is None:
            return 0
        return 1 if self.own_points is None else self.own_points

    @property
    def covered(self) -> bool:
        """With one Lab for both, the plots themselves are the answer, and are hidden until then."""
        return self.question == self.answer and not self.in_sight and not self.on_picture

    @property
    def on_picture(self) -> bool:
        """Whether it is answered with a goal, a pick or a sketch."""
        return isinstance(self.response, Goal | OnPlot)

    @property
    def is_marked(self) -> bool:
        """Whether the lab can say if an answer is right."""
        return self.response is not None and not isinstance(self.response, Describe)

    @property
    def plot_name(self) -> str:
        """The plot on which a pick or a sketch is given."""
        named = self.response.on if isinstance(self.response, OnPlot) else ""
        return named or visible_views(self.question)[0].name

    @property
    def labs(self) -> tuple[Lab, ...]:
        """Its two views, and the Labs of their held curves."""
        views = self.question, self.answer
        return *views, *(held_lab for lab in views for _, held_lab in lab.held)

    @property
    def choices(self) -> tuple[str, ...]:
        return self.response.choices if isinstance(self.response, Choose) else ()

    @property
    def shown_choices(self) -> list[tuple[int, str]]:
        """Each choice's number as written, and its text, in the order of this variant."""
        return self.response.shown if isinstance(self.response, Choose) else []

    @property
    def model_answer(self) -> str:
        own = self.response.model_answer if isinstance(self.response, Describe) else ""
        return own or self.explain

    @property
    def texts(self) -> tuple[str, ...]:
        """Those of its texts that are markup."""
        hints = self.hint, *(text for _, text in self.hints)
        return self.ask, self.explain, self.suggestion, *self.choices, *hints, self.model_answer

    @property
    def numbers_for_marking(self) -> set[str]:
        """The names of the numbers that decide a mark or a hint."""
        named = self.response.numbers_named if self.response else set()
        return named | (dict(self.hints).keys() & dict(self.recipes).keys())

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

    @property
    def _goal_table(self) -> dict[str, str]:
        if not isinstance(self.response, Goal) or self.fingerprint:  # a copy's goal has no recipe
            return {}
        recipe = self.response.recipe
        table = dict(self.recipes_for(self.response.built_from))
        return table if recipe in table else {**table, REACHED: recipe}

    def goal_recipes(self, lab: Lab, notify: Callable[[str], None] = lambda _: None) -> Recipes:
        """How a goal's number is computed from this Lab. It is the last of the recipes."""
        return parse_recipes(self._goal_table, lab, notify)

    @property
    def goal_reads(self) -> set[Field[Any]]:
        """The fields of the question's view on which a goal's number depends."""
        return fields_read(self._goal_table, self.question)

    @property
    def goal_requests(self) -> list[Request[Any]]:
        """What a goal computes before the student has changed anything."""
        return list(requests_of(self.goal_recipes(self.question)).values())

    def for_variant(self, variant: int) -> Step:
        """Variant K takes the Kth of each list of values, going round, and adds K to the seed.

        This is done to the answer's Lab. The question's and the held Labs follow wherever they
        agree with it, so that what a step changes at Reveal still starts where it did.
        """
        if self.variants:
            return self.variants[(variant - 1) % len(self.variants)]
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

        step = replace(self, question=varied(self.question), answer=varied(self.answer))
        if isinstance(self.response, Choose):
            return replace(step, response=self.response.for_variant(variant))
        return step


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    variant: int = 0  # 0 is the lesson as written
    as_written: Lesson | None = field(default=None, compare=False, repr=False)
    id: str = ""  # as for a step
    content_id: str = field(default="", compare=False)  # of its file, which stands in for the id
    learnt: tuple[str, ...] = ()  # a few lines for the last page
    # Whether Play and Run are withheld while they could give an answer away.
    withholds_play: bool = field(default=True, compare=False)
    variant_count: int = USUAL_VARIANT_COUNT  # how many variants its homework has
    is_students_copy: bool = False  # its steps take answers, but do not know the right ones

    def __post_init__(self) -> None:
        count = self.variant_count
        if type(count) is not int or not 1 <= count <= MAX_HOMEWORK_VARIANTS:
            raise LabError(f"variants must be a whole number from 1 to {MAX_HOMEWORK_VARIANTS}.")
        if len(self.steps) > MAX_LESSON_STEPS:
            raise LabError(f"A lesson has at most {MAX_LESSON_STEPS} steps.")
        ids = [step.id for step in self.steps if step.id]
        if repeated := next((each for each in ids if ids.count(each) > 1), None):
            raise LabError(f"Two steps have the id {repeated[:40]!r}. Give each an id of its own.")

    @property
    def varies(self) -> bool:
        return any(step.vary or step.vary_seed for step in self.steps)

    @property
    def remark_on_variants(self) -> str:
        """What to tell someone who prints a variant, if the variants hardly differ."""
        if self.varies:
            return ""
        responses = (step.response for step in self.steps)
        if any(isinstance(each, Choose) and not each.keep_order for each in responses):
            return "The variants differ only in the order of the choices. Each has its own key."
        return "All variants of this lesson are alike."

    def require_answers(self, purpose: str) -> None:
        """Refuse a students' copy. `purpose` follows the words "it cannot"."""
        if self.is_students_copy:
            raise LabError(
                f"This is a students' copy, which holds no answers, so it cannot {purpose}. "
                "Use the lesson from which it was handed out."
            )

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
        hint=step.hint.strip(),
        hints=tuple((key, text.strip()) for key, text in step.hints if text.strip()),
    )
    numbers = step.numbers
    quotable = {*numbers, REACHED} if isinstance(step.response, Goal) else set(numbers)
    parts = [span for text in step.texts for span in markup.spans(text)]
    check_placeholders(" ".join(s.text for s in parts if s.kind == "text"), quotable, notify)
    check_title(step.title, numbers, notify)
    for term in (s.text for s in parts if s.kind == "term" and not terms_in(s.text, True)):
        notify(f"The glossary has no term “{term[:40]}”. Leave out its square brackets.")
    if step.read_more and step.read_more not in manual_pages():
        raise LabError(f"read_more accepts one of {', '.join(manual_pages())}.")
    if isinstance(step.own_points, bool) or not 0 <= (step.own_points or 0) <= MAX_STEP_POINTS:
        raise LabError(f"points must be a number from 0 to {MAX_STEP_POINTS:,}.")
    if step.response:
        step.response.check(set(numbers))
        if not step.ask:
            raise LabError("A step that takes an answer must ask a question.")
    step.goal_recipes(step.question)  # parsing the goal may raise
    notices += _unknown_names(step) + _unused_hints(step)
    return replace(_with_sketched_curve_hidden(step), notices=tuple(dict.fromkeys(notices)))


def _with_sketched_curve_hidden(step: Step) -> Step:
    """The curve to be sketched is hidden in the question's view, and shown in the answer's."""
    if not isinstance(step.response, Sketch):
        return step
    entry = f"{step.plot_name}:{step.response.curve}"
    asking = tuple(sorted({*step.question[Legends.hidden], entry}))
    revealed = tuple(each for each in step.answer[Legends.hidden] if each != entry)
    return replace(
        step,
        question=step.question.put(Legends.hidden.to(asking)),
        answer=step.answer.put(Legends.hidden.to(revealed)),
    )


def _hint_keys(step: Step) -> list[str] | None:
    """The mistakes that hints can name. It is None where only the plot knows its marks' names."""
    measured = ["low", "high", *step.numbers]
    match step.response:
        case Choose(choices):
            return [str(number) for number in range(1, len(choices) + 1)]
        case PickCurve(among):
            return list(among)
        case Estimate() | Goal() | PickPlace(has_one_axis=True):
            return measured
        case PickPlace():
            return []
    return None


def _unused_hints(step: Step) -> list[str]:
    """A notice for each hint that no answer can bring up."""
    if not step.is_marked:
        has_hints = step.hint or step.hints
        return ["Only an answer that the lab marks gets a hint. Leave it out."] if has_hints else []
    keys = _hint_keys(step)
    cure = f"A hint here may be for {', '.join(keys)}." if keys else "Write it as the step's hint."
    unused = [key for key, _ in step.hints if keys is not None and key not in keys]
    return [f"The hint for {key[:40]} is never shown. {cure}" for key in unused]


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
