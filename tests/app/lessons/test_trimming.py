"""A saved lesson holds only the data that its steps use, and gives the same numbers with them."""

import random
from dataclasses import replace

import numpy as np
import pytest

from app import lessons
from app.data import table_points, tables
from app.data.built_in_tables import built_in
from app.data.table_settings import TableData, with_own_table
from app.errors import LabError
from app.files import labfile
from app.homework.hand_out import hand_out
from app.homework.printing.solving import Solver
from app.lessons import Lesson, Step, step_views
from app.lessons.asked import Asked
from app.lessons.editing.data_summary import data_held
from app.lessons.editing.edited_lesson import EditedLesson
from app.lessons.files import saving
from app.lessons.responses.goals import Goal
from app.lessons.responses.questions import Describe
from app.lessons.text.recipes import computed
from app.model.lab import DEFAULT, Shared
from app.model.settings import SETTINGS, by_name
from app.model.table import Table
from app.running.experiment import Computed
from app.scenes.hold import holding
from app.scenes.navigation import showing, visible_views
from app.scenes.render import render
from app.scenes.runs import run_of, started
from tests.app.mixed_table import mixed_table

QUICK = {"real.trials": 2, "real.m": [3], "real.examples": 3}
COLUMNS = "matrikel", "hours", "sleep", "income"
CLASSES = "expelled", "fail", "pass"


@pytest.fixture
def grades(data):
    cells = np.loadtxt(data / "awkward" / "grades.csv", str, delimiter=",", skiprows=1)
    members = np.searchsorted(CLASSES, cells[:, 4])
    return Table("grades.csv", COLUMNS, "class", CLASSES, cells[:, :4].astype(float), members)


@pytest.fixture
def save(tmp_path):
    """Gives the lesson as it opens, and the text of its file."""

    def saved(*steps):
        path = tmp_path / "lesson.toml"
        saving.save(EditedLesson(Lesson("T", steps)).finished(), path)
        return lessons.load(path), path.read_text(encoding="utf-8")

    return saved


def view_of(table, scene="real-students", features=("hours", "sleep"), sides=("pass", "fail")):
    lab = showing(with_own_table(DEFAULT, table, sides[:1], sides[1:]), scene)
    lab = lab.edit(by_name({**QUICK, "real.features": features}))
    return started(lab, run_of(lab)) if run_of(lab) else lab


def tables_in(lesson):
    return {table for step in lesson.steps for lab in step.labs if (table := lab[TableData.own])}


def shown(step):
    """Every number and word of the step's plots, and the numbers of its text."""
    source = Computed()
    found = [computed(step.numbers, source)]
    for lab in (step.question, step.answer):
        for view in visible_views(lab):
            plot = render(view.name, lab, source)
            found += [plot.values, plot.notice]
            for mark in plot.marks:
                found += [mark.label, mark.x, mark.y]
                found += [getattr(mark, "text", ""), getattr(mark, "values", 0)]
    return found


def test_only_the_chosen_columns_and_classes_are_saved_and_no_file_name(grades, save):
    lesson, text = save(step_views.new_step(view_of(grades)))
    (table,) = tables_in(lesson)
    assert (table.features, table.classes) == (("hours", "sleep"), ("fail", "pass"))
    assert np.array_equal(table.values, grades.values[grades.members > 0, 1:3])
    assert not [word for word in ("grades", "matrikel", "income", "expelled") if word in text]
    assert data_held(lesson) == (
        "It holds 12 rows of a table, with 2 features (“hours”, “sleep”) and 2 classes "
        "(“fail”, “pass”)."
    )


def test_a_goal_keeps_what_it_reads_and_the_columns_that_it_lets_the_student_choose(grades, save):
    plain = replace(step_views.new_step(view_of(grades, "real-data", ("hours",))), ask="Well?")
    goal = Goal("test_bayes of real-data", (TableData.features,), at_most=0.1)
    (table,) = tables_in(save(replace(plain, response=goal))[0])
    assert (table.features, table.classes) == (COLUMNS, CLASSES[1:])
    goal = Goal("test_bayes of real-data with real.features=income", (Shared.seed,), at_most=0.1)
    (table,) = tables_in(save(replace(plain, response=goal))[0])
    assert table.features == ("hours", "income")


def test_what_a_held_curve_a_number_or_a_variant_reads_is_kept(grades, save):
    lab = view_of(grades, "real-data", ("hours",))
    plain = step_views.new_step(lab)
    held = step_views.new_step(
        holding(lab.edit(by_name({"real.features": ["sleep"]}))).put(
            TableData.features.to(("hours",))
        )
    )
    recipe = "test_bayes of real-data with real.features=income real.negative=expelled"
    quoting = replace(plain, explain="{n}", recipes=(("n", recipe),))
    varied = replace(plain, vary=((SETTINGS["real.features"], (("hours",), ("matrikel",))),))
    for step, features, classes in (
        (plain, ("hours",), CLASSES[1:]),
        (held, ("hours", "sleep"), CLASSES[1:]),
        (quoting, ("hours", "income"), CLASSES),
        (varied, ("matrikel", "hours"), CLASSES[1:]),
    ):
        lesson, _ = save(step)
        (table,) = tables_in(lesson)
        assert (table.features, table.classes) == (features, classes)
        np.testing.assert_equal(shown(lesson.steps[0].for_variant(2)), shown(step.for_variant(2)))


def test_data_that_no_plot_shows_are_left_out(grades, save):
    """They lie in a held curve that is not drawn, in another tab, or behind another table."""
    secret = view_of(grades, "real-data", ("income",), ("expelled", "pass"))
    held = holding(secret).held
    sample = tables.extract(tables.parse_sheet("income,age,who\n1,2,ann\n3,1,bob\n2,5,bob"))
    with_points = showing(DEFAULT, "points-and-lines").put(
        Shared.points.to(table_points.imported(sample, 1))
    )
    planes = showing(DEFAULT, "points-and-lines").put(Shared.held.to(holding(with_points).held))
    views = [
        view_of(grades).put(Shared.held.to(held), Shared.points.to(with_points.points)),
        showing(secret, "capacity"),
        holding(showing(secret, "points-and-lines")),
        step_views.with_plots(planes, ["line-points"]),
        showing(DEFAULT, "real-data").put(
            TableData.own.to(grades), TableData.strokes.to(((0.123, 0.5, 0.0),))
        ),
    ]
    steps = [*map(step_views.new_step, views), Step(question=views[0], answer=views[1])]
    _, text = save(*steps)
    assert not [word for word in ("income", "expelled", "ann", "0.123") if word in text]
    lesson, text = save(*steps[1:5])
    assert "[[tables]]" not in text and "no table, points or drawings" in data_held(lesson)


def test_points_are_their_two_columns_and_their_two_classes(data, save):
    sheet = tables.read_sheet(data / "awkward" / "grades.csv")
    sample = tables.extract(sheet, ["hours", "sleep", "class"], ["pass", "fail"])
    lab = showing(DEFAULT, "points-and-lines").put(
        Shared.points.to(table_points.imported(sample, 1))
    )
    lesson, text = save(step_views.new_step(lab))
    assert lesson.steps[0].answer.points == lab.points and "grades" not in text
    assert data_held(lesson) == "It holds 12 points with the axes “hours” and “sleep”."


@pytest.mark.parametrize("seed", range(8))
def test_any_choice_of_columns_classes_and_clicked_rows_gives_the_same_plots(grades, save, seed):
    rng = random.Random(seed)

    def any_view():
        scene = rng.choice(["real-students", "real-vote", "real-data"])
        features = rng.sample(COLUMNS, rng.randrange(3))
        sides = tuple(rng.sample(CLASSES, rng.choice([0, 1, 2, 2, 2, 2])))
        lab = view_of(grades, scene, features, sides)
        return lab.edit(
            by_name({"real.added": rng.sample(range(18), 4)}),
            Shared.noise.to(0.1),
            Shared.seed.to(seed),
        )

    view = any_view()
    step = Step(question=view, answer=rng.choice([view, any_view()]))
    lesson, _ = save(step)
    np.testing.assert_equal(shown(lesson.steps[0]), shown(step))


def test_pictures_stay_whole_and_a_drawn_digit_keeps_its_class(save):
    digits = built_in("digits")
    lab = view_of(digits, "real-students", digits.features[20:30], ("8", "3"))
    drawn = [(label, *digits.values[row]) for row, label in enumerate((8, 5, 3))]
    step = step_views.new_step(lab.edit(by_name({"real.drawn": drawn})))
    lesson, _ = save(step)
    (table,) = tables_in(lesson)
    assert table.classes == ("3", "8") and "3 drawings" in data_held(lesson)
    np.testing.assert_equal(shown(lesson.steps[0]), shown(step))


def test_columns_named_like_pixels_are_scaled_as_before(grades, save):
    table = replace(grades, features=("matrikel", "pixel_1_1", "sleep", "pixel_1_2"))
    step = step_views.new_step(view_of(table, features=("pixel_1_1", "pixel_1_2")))
    np.testing.assert_equal(shown(save(step)[0].steps[0]), shown(step))


def test_clicked_rows_cannot_belong_to_two_tables(grades, save):
    step = step_views.new_step(
        view_of(grades, features=(), sides=()).edit(by_name({"real.added": [5]}))
    )
    with pytest.raises(LabError, match="Step 1 varies the table"):
        save(replace(step, vary=((TableData.table, ("own", "iris")),)))


def test_an_answer_counts_whatever_is_left_of_the_table_unless_its_own_rows_change(grades, save):
    def asking(table, **chosen):
        lab = view_of(table, **chosen)
        return Step(ask="Why?", response=Describe(), question=lab, answer=lab)

    step = asking(grades)
    stored = Asked(step, 0).stored
    other = asking(grades, features=("income", "sleep"), sides=("expelled", "fail"))
    for steps in ([step], [step, other]):
        assert Asked(save(*steps)[0].steps[0], 0).matches(stored)
    assert not Asked(other, 0).matches(stored)
    assert not Asked(asking(replace(grades, values=grades.values[::-1])), 0).matches(stored)


def test_words_and_gaps_are_saved_and_a_lesson_keeps_only_those_in_use(save):
    crops = mixed_table(60)
    members = np.where(crops.values[:, 1] == 0, 2, crops.members)
    table = replace(crops, classes=("good", "poor", "lost"), members=members)
    lab = view_of(table, features=("rain", "soil", "sun"), sides=("good", "poor"))
    lab = lab.put(TableData.categories.to(("SUN", "plot")))
    assert labfile.loads(labfile.dumps(lab), "lab") == lab
    assert replace(table, words=()) != table

    step = Step(question=lab, answer=lab)
    lesson, text = save(step)
    (left,) = tables_in(lesson)
    assert "loam" in text and not any(word in text for word in ("clay", '"yes"', '"plot"', ",plot"))
    soil = [left.cell_text(1, value) for value in left.values[:, 1]]
    assert soil == [table.cell_text(1, value) for value in table.values[members < 2, 1]]
    assert "missing" in soil
    assert lesson.steps[0].answer[TableData.categories] == ("SUN",)
    np.testing.assert_equal(shown(lesson.steps[0]), shown(step))


def test_a_students_copy_lacks_the_columns_that_only_an_answer_uses(grades, tmp_path):
    answer = view_of(grades, features=("hours", "income"))
    step = Step(ask="Why?", question=view_of(grades), answer=answer, response=Describe())
    path = tmp_path / "copy.toml"
    path.write_bytes(hand_out(Lesson("T", (step,), variant_count=2), Solver()))
    copy = lessons.load(path).for_variant(2)
    (table,) = tables_in(copy)
    assert table.features == ("hours", "sleep")
    np.testing.assert_equal(shown(copy.steps[0]), shown(replace(step, answer=step.question)))
