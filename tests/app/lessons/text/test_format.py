"""Version 2 of the lesson format: text, answers and variants."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import lessons
from app.errors import LabError
from app.files import labfile
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.text import markup
from app.lessons.text.markup import Span
from app.lessons.text.recipes import computed
from app.model.lab import DEFAULT
from app.plotting.formula import formula_png
from app.running.experiment import Computed


def load(folder, text, version=2):
    (path := folder / "mine.toml").write_text(f"version = {version}\n{text}", encoding="utf-8")
    return lessons.load(path)


@given(st.text("ab $*[]\\{}\n1", max_size=30))
def test_escaped_text_is_shown_as_it_stands(text):
    assert markup.spans(markup.escaped(text)) == [Span(text)] * bool(text)


def test_markup():
    assert markup.filled(r"*a $\frac{x}{y}$* **{x}** [[prior]]", {"x": 2.0}, DEFAULT) == [
        Span("a ", "text", "italic"),
        Span(r"\frac{x}{y}", "math", "italic"),
        Span(" "),
        Span("2", "text", "bold"),
        Span(" "),
        Span("prior", "term"),
    ]
    for plain in ("$5 and $6", "$5-$6", "2 * 3 * 4", "[0, 1]"):
        assert markup.spans(plain) == [Span(plain)]


def test_version_1_keeps_its_dollar_signs_and_stars(tmp_path):
    text = r"$x$ and *y* and [[z]] and \$ {noise}"
    (step,) = load(tmp_path, f"[[step]]\nask = '{text}'", version=1).steps
    assert markup.filled(step.ask, {}, DEFAULT) == [Span(text.replace("{noise}", "0"))]


@pytest.mark.parametrize(
    "tex", [r"a\hspace{1e9}b", r"a\hspace{99999999}b", "{" * 999, r"\input{x}"]
)
def test_a_formula_cannot_take_all_memory_or_read_a_file(tex):
    with pytest.raises(LabError, match="cannot be typeset"):
        formula_png(tex, 14, "black")


def test_a_lab_lies_inside_the_lesson_or_beside_it(tmp_path):
    labfile.save(DEFAULT, tmp_path / "far.plab")
    (folder := tmp_path / "lessons").mkdir()
    for name in ("../far.plab", (tmp_path / "far.plab").as_posix()):
        with pytest.raises(LabError, match="outside the lesson's folder"):
            load(folder, f"[[step]]\nlab = '{name}'")
        assert "outside" in load(folder, f"[[step]]\nlab = '{name}'", 1).steps[0].notices[0]
    assert load(folder, "[[step]]\nlab.noise = 0.1").steps[0].question.noise == 0.1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("choices = ['a', 'b']", "asks for one thing"),
        ("choices = ['a', 'b']\nright = 3", "from 1 to 2"),
        ("choices = ['a', 'b']\nright = 'min x y'", "from 1 to 2"),
        ("right = 'x'", "name of one"),
        ("right = nan", "must be a number"),
        ("right = 1\nwithin = 'much'", "within must"),
        ("right = 1\nwords = true", "asks for one thing"),
        ("vary.noise = 0.1", "square brackets"),
        ("vary.noise = [2]", "noise accepts"),
        ("lab.points = 1", "number of one in the file"),
        ("lab.held = [1]", "held must"),
        (f"explain = '{'a' * 5001}'", "5,000 characters"),
    ],
    ids=range(12),
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(LabError, match=f"step 1: .*{cause}"):
        load(tmp_path, f"[[step]]\nask = '?'\n{text}")


def test_a_new_key_in_an_old_lesson_names_the_cure(tmp_path):
    with pytest.raises(LabError, match="version = 3"):
        load(tmp_path, "[[step]]\nwords = true", version=1)


def test_variants_go_round_their_values_and_their_answers_are_computed(tmp_path):
    lesson = load(
        tmp_path,
        """vary.seed = true
        [[step]]
        reveal = { hold = true, noise = 0.1 }
        vary = { alpha = [1, 3], noise = [0.2, 0.3, 0.4] }
        numbers.q = "q of learning-curves with curves.alpha={alpha} noise=0"
        numbers.two = "q of learning-curves at alpha=3 with noise=0"
        """,
    )
    steps = [lesson.for_variant(variant).steps[0] for variant in range(5)]
    assert [step.answer.alpha for step in steps] == [2, 1, 3, 1, 3]
    assert [step.answer.noise for step in steps] == [0.1, 0.2, 0.3, 0.4, 0.2]
    for step in steps:
        assert step.question.noise == 0 and step.answer.held[0].lab == step.question
    assert len({step.question.points for step in steps}) == 5
    first, second = (computed(step.numbers, Computed()) for step in steps[1:3])
    assert first["q"] < second["q"] == pytest.approx(second["two"])
    assert lesson.for_variant(2).for_variant(0) is lesson


def test_marking():
    share = Estimate("x", 0.02, relative=False, percent=True)
    verdicts = [
        share.mark(typed, {"x": 0.13}).correct for typed in ("15", "11 %", "12,5", "0.13", "")
    ]
    assert verdicts == [True, True, True, False, None]
    assert share.mark("15", {"x": 0.13})[:2] == ("15%", "13% ± 2 percentage points")
    assert [Estimate(-200.0).mark(typed, {}).correct for typed in ("−209", "-211")] == [True, False]
    assert share.mark("13", {"x": float("nan")}).correct is None
    assert Choose(("a", "b"), "max x y").mark("2", {"x": 1, "y": 2}) == ("B. b", "B. b", True)
