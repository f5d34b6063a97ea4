"""A lesson that is saved and opened equals itself, and the numbers on offer can be quoted."""

import tomllib
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, assume, given, reject, settings
from hypothesis import strategies as st

from app import lessons
from app.data import table_points, tables
from app.data.built_in_tables import built_in
from app.data.table_settings import with_own_table
from app.errors import LabError
from app.lessons import Lesson, Step, step_views
from app.lessons.editing import quoting
from app.lessons.editing.edited_lesson import EditedLesson, review
from app.lessons.files import saving
from app.lessons.model import checked
from app.lessons.privacy import without_unused_data
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.step_faults import faults
from app.lessons.text.recipes import computed, requests_of
from app.model.lab import DEFAULT, Shared
from app.model.settings import SETTINGS, by_name
from app.running.experiment import Computed
from app.scenes.hold import holding
from app.scenes.navigation import showing, visible_views
from app.scenes.registry import SCENES
from app.scenes.render import PlotInputs
from tests.app.labs import labs, values

_AWKWARD = st.sampled_from(["\r\n", "\n", '"""', "'''", "\\", "$x$", "[step]\n", " ", "{noise}"])
_TEXT = st.lists(st.text(max_size=8) | _AWKWARD, max_size=4).map("".join)
_WORDS = _TEXT.map(lambda text: f"{text}?")
_RESPONSES = st.one_of(
    st.none(),
    st.just(Describe()),
    st.builds(Choose, st.tuples(_WORDS, _WORDS), st.sampled_from([1, 2, "min c twice"])),
    st.builds(
        Estimate, st.just("c") | st.floats(-1e9, 1e9), st.floats(0, 1e3), *[st.booleans()] * 2
    ),
)
_VARIED = st.sampled_from([each for path, each in SETTINGS.items() if path != "seed"]).flatmap(
    lambda each: st.tuples(
        st.just(each), st.lists(values(each.kind), min_size=1, max_size=3).map(tuple)
    )
)


@st.composite
def steps(draw):
    question = draw(labs)
    step = Step(
        *(draw(_TEXT), draw(_WORDS), draw(_TEXT), draw(_TEXT), draw(_TEXT)),
        *(question, draw(st.just(question) | labs)),
        (("c", "c of coefficient"), ("twice", "c + c")),
        *(draw(_RESPONSES), draw(st.booleans())),
        tuple(draw(st.lists(_VARIED, max_size=2, unique_by=lambda pair: pair[0].path))),
        draw(st.booleans()),
    )
    try:
        step = checked(replace(step, same_answer=draw(st.booleans())))
    except LabError:
        reject()
    assume(not faults(step))
    return step


@settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.builds(Lesson, _TEXT, st.lists(steps(), min_size=1, max_size=2).map(tuple)))
def test_any_lesson_comes_back_equal(tmp_path, lesson):
    saving.save(lesson, tmp_path / "any.toml")
    assert lessons.load(tmp_path / "any.toml") == lesson
    content, apart = saving.dumps_unfinished(lesson)
    (tmp_path / "unfinished.toml").write_bytes(content)
    assert lessons.load(tmp_path / "unfinished.toml", apart.__getitem__) == lesson


@pytest.mark.parametrize("path", lessons.BUILT_IN, ids=lambda path: path.stem)
def test_a_built_in_lesson_comes_back_equal_and_can_be_edited(path, tmp_path):
    lesson = lessons.load(path)
    saving.save(lesson, tmp_path / "copy.toml")
    assert lessons.load(tmp_path / "copy.toml") == lesson
    edited = EditedLesson(lesson).finished()
    assert edited.learnt == lesson.learnt
    assert edited.steps == tuple(map(without_unused_data, lesson.steps))


def test_even_the_shortest_step_has_its_heading_and_keeps_its_line_ends():
    text = saving.dumps(Lesson("T", (Step(), Step(ask="a\r\nb")))).decode()
    assert text.count("[[step]]\n") == 2 and tomllib.loads(text)["step"][1]["ask"] == "a\r\nb"


def test_every_scene_makes_a_step_without_slips():
    for name in SCENES:
        step = review(step_views.new_step(showing(DEFAULT, name))).step
        assert not step.notices and 1 <= len(step_views.shown_controls(step.question)) <= 3
        assert quoting.setting_quotes(step.answer)


def test_the_spheres_theory_is_not_offered_beside_a_plot_of_the_cubes():
    lab = showing(DEFAULT, "hard")
    assert "learning-curves" not in quoting.experiments_of(lab)
    assert "learning-curves" in quoting.experiments_of(showing(DEFAULT, "committees"))


def test_a_quote_at_the_cursor_follows_the_variant():
    step = step_views.new_step(showing(DEFAULT, "learning-curves").edit(Shared.alpha.to(1.234)))
    place = quoting.places_in("learning-curves", step.answer)[0]
    reading = quoting.reading_at(place, "learning-curves", step.answer)
    quote = quoting.column_quotes(place, reading, Computed().get(reading.request))[0]
    name, recipes = quoting.quoted(step, quote)
    assert (quote.value, name) == ("1.23", "alpha_2")
    step = replace(step, recipes=recipes, vary=((SETTINGS["alpha"], (7.5,)),))
    assert computed(step.for_variant(1).numbers, Computed()) == {"alpha_2": 7.5}


def saved_with(scene, changes, recipes):
    """The file of a step on this scene, by an author with points, a table and a drawing."""
    sample = tables.extract(tables.parse_sheet("sleep,study,who\n1,2,ann\n3,1,bob\n2,5,bob"))
    lab = DEFAULT.put(Shared.points.to(table_points.imported(sample, 1)))
    lab = with_own_table(lab, replace(built_in("iris"), classes=("ann", "bob", "cy")))
    lab = holding(
        showing(lab.put(by_name({"real.strokes": ((0.123, 0.5, 0.0),)})), "points-and-lines")
    )
    step = step_views.new_step(showing(lab, scene).edit(by_name(dict(changes))))
    step = replace(step, explain="{n}" if recipes else "", recipes=recipes)
    lesson = EditedLesson(Lesson("T", (step,))).finished()
    return saving.dumps(lesson).decode()


@pytest.mark.parametrize(
    ("scene", "changes", "recipes", "kept"),
    [
        ("capacity", {}, (), set()),
        ("points-and-lines", {}, (), {"[[points]]", "ann"}),
        ("capacity", {}, (("n", "ln_z of line-run"),), {"[[points]]", "ann"}),
        ("real-data", {}, (), {"[[tables]]", "ann"}),
        ("real-pad", {}, (), {"[[tables]]", "ann", "0.123"}),
        ("real-data", {"real.table": "iris"}, (), set()),
    ],
)
def test_a_saved_lesson_has_only_the_data_that_it_uses(scene, changes, recipes, kept):
    text = saved_with(scene, changes, recipes)
    assert {each for each in ("[[points]]", "[[tables]]", "ann", "0.123") if each in text} == kept


@pytest.mark.parametrize("path", lessons.BUILT_IN, ids=lambda path: path.stem)
def test_leaving_out_unused_data_changes_no_plot(path):
    def asked(step):
        labs = step.question, step.answer
        plots = [PlotInputs(view, lab).requests for lab in labs for view in visible_views(lab)]
        return plots, requests_of(step.numbers), step.covered

    for step in lessons.load(path).steps:
        assert asked(without_unused_data(step)) == asked(step)
