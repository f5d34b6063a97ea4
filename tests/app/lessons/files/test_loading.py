"""Lessons as a lecturer writes them."""

import pytest

from app import lessons
from app.errors import LabError
from app.files import labfile
from app.files.version_2 import old_defaults
from app.lessons.text.recipes import evaluate, fill, requests_of
from app.model.lab import DEFAULT, Shared
from app.running.experiment import Computed
from app.scenes.navigation import NO_VALUES, Navigation
from app.topics.perceptron.theory import overlap_at


def computed(numbers):
    return {name: Computed().get(request) for name, request in requests_of(numbers).items()}


def test_a_lesson_is_written_from_saved_labs(tmp_path):
    labfile.save(DEFAULT.edit(Shared.noise.to(0.1)), tmp_path / "noisy.plab")
    labfile.save(DEFAULT.edit(Shared.noise.to(0.25)), tmp_path / "noisier.plab")
    (path := tmp_path / "mine.toml").write_text(
        """title = "Mine"
        [[step]]
        lab = "noisy.plab"
        ask = "Well?"
        [[step]]
        continue = true
        answer_lab = "noisier.plab"
        explain = "At λ = {noise:.0%}, C is {c:.2f} <b>"
        numbers.c = "c of coefficient with curves.noise=0.25"
        """,
        encoding="utf-8-sig",
    )
    first, second = lessons.load(path).steps
    assert first.covered and not second.covered
    assert (second.question.noise, second.answer.noise) == (0.1, 0.25)
    values = evaluate(second.numbers, computed(second.numbers))
    assert fill(second.explain, values, second.answer) == "At λ = 25%, C is 3.77 <b>"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = ", "not valid TOML"),
        ('title = "Empty"', r"\[\[step\]\]"),
        ("version = 4", "another version"),
        ("step = [1]", "step 1: A step must be a table"),
        ('[[step]]\nquestion = "?"', "no key 'question'"),
        ("[[step]]\nask = 3", "ask must be text"),
        ('[[step]]\n[[step]]\nlab = "lost.plab"', "step 2: .*does not exist"),
        ("[[step]]\nset.noise = 2", "noise accepts"),
        ('[[step]]\nset.points = "moon"', "points accepts one of"),
        ('[[step]]\nfigure = "line-99"', "figure accepts"),
        ('[[step]]\nexplain = "{lab.__class__}"', "neither"),
        ("[[step]]\nnumbers.x = \"__import__('os')\"", "COLUMN of EXPERIMENT"),
    ],
)
def test_a_mistake_is_named_with_its_step(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(LabError, match=cause):
        lessons.load(path)


def second_step(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(f"[[step]]\n[[step]]\n{text}", encoding="utf-8")
    return lessons.load(path).steps[1]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('numbers.x = "delta_bayes of learning-curves with alpha=1"', "Write curves.alpha=1."),
        ('numbers.x = "c of coefficient with noise=0.1"', "Write curves.noise=0.1."),
        ('numbers.x = "q of learning-curves with prior=peaked"', "It reads curves.alpha"),
        ('set.run = "false"', "Write run = false"),
        ("reveal.hold = 1", "Write hold = true"),
        ('set = { run = true, view.scene = "points-and-lines" }', "nothing to run"),
        ('set.simulation.trials = "10.000"', "read as 10."),
        ('explain = "{noise:5d}"', "such as :.2f"),
        ('explain = "{ noise }"', "no spaces"),
        ('explain = "{nois:.2e}"', "spelling"),
        ('explain = "{curves.committee:.1f}"', "takes no format"),
        ('title = "At {noise}"', "Move it"),
        ('figure = "line-3"\ncontinue = true', "leave out continue"),
        (r'formula = "\beta"', "single quotes"),
        ("formula = '$x$'", "dollar signs"),
    ],
)
def test_a_slip_that_opens_gets_a_notice_with_its_step_and_cure(tmp_path, text, cure):
    step = second_step(tmp_path, text)
    (notice,) = step.notices
    assert notice.startswith("Step 2: ") and cure in notice
    assert fill(step.explain, {}, step.answer) is not None


def test_what_was_plainly_meant_is_done(tmp_path):
    assert second_step(tmp_path, 'set.run = "false"').question == old_defaults()
    step = second_step(tmp_path, r'formula = "$\frac{\theta}{\rho} \neq \beta$"')
    assert step.formula == r"\frac{\theta}{\rho} \neq \beta"
    step = second_step(tmp_path, 'set.noise = 0.001\nexplain = "{noise:.2e} in {0, 1}"')
    assert fill(step.explain, {}, step.answer) == "1.00e−03 in {0, 1}" and not step.notices


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r'lab = "a\u0000"', "step 2: .*such a character"),
        (r'answer_lab = "\u0000/a.plab"', "step 2: .*such a character"),
        (f'lab = "{"a" * 5000}"', "step 2: "),
        ("set" + ".a" * 3000 + " = 1", "nested"),
        ("[step.set" + '."a"' * 200_000 + "]", "nested"),
        ("set = " + ("{" + "a." * 90 + "a = ") * 40 + "1" + "}" * 40, "nested"),
        ("set.noise = " + "[" * 3000 + "]" * 3000, "nested"),
        (r'formula = "\delta"', "formula in single quotes"),
    ],
    ids=range(8),
)
def test_an_unreadable_lesson_gets_a_short_cause(tmp_path, text, cause):
    with pytest.raises(LabError, match=cause) as refusal:
        second_step(tmp_path, text)
    assert len(str(refusal.value)) < 500


@pytest.mark.parametrize("path", lessons.BUILT_IN, ids=lambda path: path.stem)
def test_a_built_in_lesson_has_no_slips_and_shows_the_alpha_of_its_q(path):
    for step in lessons.load(path).steps:
        assert not step.notices
        for lab in (step.question, step.answer):
            shows_alpha = lab[Navigation.values] != NO_VALUES
            is_density = (lab.get("view.scene"), lab.get("view.mode")) == ("y-density", "first")
            if is_density and shows_alpha:
                q = overlap_at(lab, lab.alpha).q[0]
                assert q == pytest.approx(lab.get("density.q"), abs=0.001)
