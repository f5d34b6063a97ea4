"""A goal, a pick or a sketch is given on the picture, by the mouse or by the keys alone."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QPushButton, QTableView

from app.lessons.on_plot.answer_marks import RIGHT, YOURS
from app.lessons.responses.picks import read_place
from app.lessons.responses.sketches import read_sketch
from tests.ui.driver import CTRL, LEFT
from tests.ui.lessons.playing import Student

Key = Qt.Key
CURVES = """set = { view.scene = "learning-curves", curves.committee = [], view.cursor = false }
plots = ["learning-curves"]
"""
SQUARE = """set = { view.scene = "points-and-lines", data.count = 6, data.true_line = [0, 0.5] }
plots = ["line-points"]
"""
TURN = """set.view.scene = "teacher"
goal = "delta_perceptron of two-weights"
may_set = ["circle.student"]
at_most = 0.05
"""
ADD = f"""{SQUARE}goal = "error of line-added"
may_add = 2
at_most = 0.5
"""
PLACE = f'{CURVES}pick = "place"\nright = {{ x = 3 }}\n'
POINT = f'{SQUARE}pick = "point"\nright = {{ x = 0 }}\n'
CURVE = f'{CURVES}pick = "curve"\namong = ["gibbs", "bayes"]\nright = 2\n'
SKETCH = f'{CURVES}sketch = "bayes"\n'


@pytest.fixture
def ask(driver, tmp_path):
    def open_lesson(step, controls="[]"):
        path = tmp_path / "lesson.toml"
        text = f'version = 3\n[[step]]\nask = "Do it."\ncontrols = {controls}\n{step}'
        path.write_text(text, encoding="utf-8")
        driver.open(path)
        return driver.window.lesson_player

    return open_lesson


def press(driver, *keys):
    for key in keys:
        driver.key(key)


def tab_to(driver, view):
    """A step begins at its title."""
    for _ in range(12):
        if not driver.canvas(view).hasFocus():
            driver.key(Key.Key_Backtab)
    assert driver.canvas(view).hasFocus()


def words_on(driver, view):
    return {mark.label for mark in driver.plot(view).legend if mark.name in (YOURS, RIGHT)}


def test_a_goal_lets_only_its_own_fields_change_and_starts_over(driver, ask):
    player = ask(TURN, controls='["noise"]')
    window, start = driver.window, driver.lab
    driver.drag("teacher", start.get("circle.teacher"), (0.7, -0.3))
    driver.click_at("teacher", -0.5, 0.5)
    assert "until you have answered. To answer, " in window.message.text.words
    driver.key(Key.Key_Space)
    assert driver.lab == start and not player.answer_text
    assert not window.sidebar.controls["noise"].isEnabled()
    assert not any(each.isVisible() for each in (window.run_bar.run, window.sidebar.unfold))
    tab_to(driver, "teacher")
    press(driver, Key.Key_N, Key.Key_N, Key.Key_D, Key.Key_Down, Key.Key_D)  # N skips the teacher
    assert set(driver.lab.changed) - set(start.changed) == set(player.step.response.may_set)
    assert player.answer_text
    driver.click(window.workspace.answer_status.start_over)
    assert driver.lab == start and not player.answer_text


def test_a_verdict_that_arrives_while_home_is_open_waits_behind_it(driver, ask):
    player, window = ask(ADD.replace("0.5\n", "1\n")), driver.window
    driver.click_at("line-points", 0.03, 0.97)
    QTest.mouseClick(window.lesson_panel.forward, LEFT)
    assert player.checker.is_waiting
    driver.key(Key.Key_F3)
    driver.settle()
    assert window.home.isVisible()
    driver.key(Key.Key_Escape)
    driver.settle()
    assert player.revealed and player.answer.correct


def test_added_points_are_counted_labelled_by_the_teacher_and_stay(driver, ask):
    ask(ADD)
    own = driver.lab.points.items
    prompt = driver.window.workspace.answer_status.prompt
    assert prompt.text() == "2 points left to add"
    driver.drag("line-points", own[0][:2], (0.5, 0.5))
    driver.hover("line-points", *own[1][:2])
    driver.key(Key.Key_Delete)
    assert driver.lab.points.items == own
    driver.click_at("line-points", 0.03, 0.97)
    driver.drag("line-points", (0.03, 0.97), (0.5, 0.1))
    assert prompt.text() == "1 point left to add"
    driver.click_at("line-points", 0.97, 0.03)
    driver.click_at("line-points", 0.5, 0.97)
    assert "no points left" in driver.window.message.text.words
    added = np.array([point[:3] for point in driver.lab.points.items[len(own) :]])
    assert added == pytest.approx(np.array([[0.03, 0.97, 1], [0.97, 0.03, -1]]), abs=0.01)


@pytest.mark.parametrize(
    ("step", "view", "keys"),
    [
        (PLACE, "learning-curves", [Key.Key_Up]),
        (POINT, "line-points", [Key.Key_N]),
        (CURVE, "learning-curves", [Key.Key_N, Key.Key_N]),
    ],
    ids=["place", "point", "curve"],
)
def test_a_pick_is_given_by_keys_and_the_right_one_shows_only_afterwards(
    driver, ask, step, view, keys
):
    player = ask(step)
    start = driver.lab
    tab_to(driver, view)
    press(driver, *keys, Key.Key_Return)
    assert words_on(driver, view) == {"Your pick"} and driver.lab == start
    assert not any(map(str.isdigit, driver.canvas(view).readout.text()))
    driver.key(Key.Key_PageDown)
    driver.settle()
    assert player.answer.correct and words_on(driver, view) == {"Your pick", "Right answer"}


def test_a_click_picks_the_nearest_curve_and_a_pick_is_there_on_return(driver, ask):
    player = ask(CURVE)
    gibbs = driver.mark("learning-curves", "gibbs")
    driver.click_at("learning-curves", 5, 0.45)
    assert not player.answer_text
    driver.click_at("learning-curves", 2, np.interp(2, gibbs.x, gibbs.y) - 0.01)
    driver.click(driver.window.lesson_panel.bar.exit)
    ask(CURVE)
    assert player.answer_text == "gibbs" and words_on(driver, "learning-curves") == {"Your pick"}


def test_a_place_follows_a_drag(driver, ask):
    player = ask(PLACE)
    driver.drag("learning-curves", (1, 0.3), (4, 0.2))
    assert read_place(player.answer_text) == pytest.approx((4, 0.2), abs=0.02)


def test_a_stroke_replaces_what_it_passes_and_the_true_curve_appears_on_the_same_axes(driver, ask):
    player = ask(SKETCH)
    view = "learning-curves"
    asked = driver.plot(view)
    assert "bayes" not in {mark.name for mark in asked.visible}
    assert not driver.window.run_bar.run.isVisible()
    driver.drag(view, (0.1, 0.4), (5.9, 0.4), steps=12)
    driver.drag(view, (4, 0.1), (2, 0.1))
    heights = np.interp([1, 2.2, 3, 3.8, 5], *read_sketch(player.answer_text))
    assert heights == pytest.approx([0.4, 0.1, 0.1, 0.1, 0.4], abs=0.005)
    Student(driver).answer(rightly=True)
    driver.check()
    shown = driver.plot(view)
    names = [mark.name for mark in shown.visible]
    assert player.answer.correct and (shown.x, shown.y) == (asked.x, asked.y)
    assert names.index(YOURS) < names.index("bayes")
    assert words_on(driver, view) == {"Your sketch", "True curve"}


def test_a_sketch_is_given_by_keys(driver, ask):
    player = ask(SKETCH)
    tab_to(driver, "learning-curves")
    press(driver, Key.Key_N, Key.Key_D, Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_D)
    press(driver, Key.Key_Right, Key.Key_Right, Key.Key_Return)
    x, y = read_sketch(player.answer_text)
    assert x == pytest.approx([0, 0.15, 0.3, 0.6], abs=0.01) and y[1] > y[2] == pytest.approx(y[3])
    driver.key(Key.Key_Delete)
    assert len(read_sketch(player.answer_text)[0]) == 3


@pytest.mark.parametrize(("controls", "added"), [("[]", 0), ('["pen"]', 1)])
def test_a_click_adds_a_point_only_if_the_step_is_about_that(driver, ask, controls, added):
    ask(f"{SQUARE}words = true\nin_sight = true", controls)
    driver.click_at("line-points", 0.03, 0.97)
    assert len(driver.lab.points) == 6 + added


def test_a_step_shows_the_values_that_it_names_while_asking(driver, ask):
    driver.show("teacher")
    first, *others = driver.values()
    ask(f'{TURN}values = ["{first}"]')
    assert others and list(driver.values()) == [first]


def test_a_question_to_the_teacher_stays_until_the_try_is_checked(driver, ask):
    player = ask(ADD.replace("at_most = 0.5", 'at_most = -1\ngoal_name = "Area {lost}"'))
    start_over = driver.window.workspace.answer_status.start_over
    for x in (0.03, 0.97):  # the first try, and the second
        driver.click_at("line-points", x, 0.97)
        asked = driver.lab
        driver.key(Key.Key_Z, CTRL)
        driver.drawn()
        assert driver.lab == asked and len(asked.points) == 7 and not start_over.isEnabled()
        driver.check()
        if player.asking:
            driver.click(start_over)
            assert len(driver.lab.points) == 6
    assert "Area {lost}:" in driver.window.lesson_panel.feedback.given.text()


@pytest.mark.parametrize("step", [PLACE, SKETCH], ids=["place", "sketch"])
def test_undo_and_redo_go_stroke_by_stroke(driver, ask, step):
    player = ask(step)
    texts = [""]
    for height in (0.3, 0.1):
        driver.drag("learning-curves", (1, height), (4, height))
        texts.append(player.answer_text)
    assert len(set(texts)) == 3
    for key, place in [(Key.Key_Z, 1), (Key.Key_Z, 0), (Key.Key_Y, 1), (Key.Key_Y, 2)]:
        driver.key(key, CTRL)
        driver.drawn()
        assert player.answer_text == texts[place] and player.asking


def test_the_table_and_the_description_leave_out_a_hidden_curve(driver, ask):
    ask(SKETCH)
    driver.key(Key.Key_T, CTRL)
    (table,) = (each for each in driver.window.findChildren(QTableView) if each.isVisible())
    model = table.model()
    assert model.headerData(0, Qt.Orientation.Horizontal) == "series"
    series = " ".join({model.data(model.index(row, 0)) for row in range(model.rowCount())})
    canvas = driver.canvas("learning-curves")
    canvas.speech.describe_now()
    for words in (series, canvas.accessibleDescription()):
        assert "Gibbs" in words and "Bayes" not in words
    assert table.window().findChild(QComboBox).count() == 1


def test_a_covered_plot_cannot_be_copied_read_or_exported(driver, ask):
    player = ask(f"{CURVES}words = true")
    assert player.covering
    exporter = driver.window.exporter
    ways = exporter.copy_picture, exporter.copy_command, exporter.show_numbers
    for way in (*ways, exporter.save_numbers, exporter.save_picture):
        driver.document.inform("")
        way()
        assert "give the answer away" in driver.window.message.text.words


def test_a_step_that_names_its_controls_shows_no_buttons_of_its_scene(driver, ask):
    ask('set.view.scene = "curved-borders"\nwords = true\nin_sight = true', '["curved.inputs"]')
    window = driver.window

    def buttons():
        return {each.text() for each in window.findChildren(QPushButton) if each.isVisible()}

    unwanted = {"Try XOR", "Show an example", "New sample"}
    assert not buttons() & unwanted
    driver.reveal()
    assert not buttons() & unwanted
    driver.click(window.sidebar.unfold)
    driver.drawn()
    assert "Try XOR" in buttons()


@pytest.mark.parametrize(("controls", "offered"), [("[]", False), ('["line.seen"]', True)])
def test_play_waits_for_a_choice_unless_the_step_names_its_setting(driver, ask, controls, offered):
    ask(f'{SQUARE}choices = ["Yes", "No"]\nright = 1\n', controls)
    play = driver.window.run_bar.run
    assert play.isVisible() == offered
    Student(driver).answer(rightly=True)
    driver.click(driver.window.lesson_panel.forward)
    driver.settle()
    assert play.isVisible()
