"""Students who share an account, lessons that change, and boxes that cut nothing, in the window."""

import shutil

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QPlainTextEdit, QPushButton

from app import lessons
from app.limits import MAX_ANSWER_TEXT
from tests.ui.driver import CTRL, Driver, naming, pressing, until
from tests.ui.files.test_homework_export import text_of, typing
from tests.ui.lessons.test_lesson_player import HOMEWORK
from ui.controls.variant_box import VariantBox
from ui.widgets import Text

WORDS = 'version = 2\n[[step]]\nask = "Why?"\nwords = true'


@pytest.fixture
def homework(tmp_path):
    (path := tmp_path / "homework.toml").write_text(HOMEWORK, encoding="utf-8")
    return path


@pytest.fixture
def launch(driver):
    """Start the lab again on the same account, and open a lesson."""
    windows = []

    def launch_with(path, student=""):
        windows.append(Driver(student=student))
        windows[-1].open(path)
        return windows[-1]

    yield launch_with
    for each in windows:
        each.close()


def choose_and_reveal(driver, choice):
    driver.click(driver.window.lesson_panel.answer.rows[choice].button)
    driver.reveal()


def suggestions(driver):
    return [
        each for each in driver.window.lesson_panel.student_form.suggestions if each.isVisible()
    ]


def shows_no_work(driver):
    window, panel = driver.window, driver.window.lesson_panel
    parts = (
        panel.answer,
        panel.question,
        panel.student_row.variant,
        *window.plot_grid.panels.values(),
    )
    export = next(each for each in window.menus.lesson.actions() if "Export" in each.text())
    is_hidden = not any(part.isVisible() for part in parts) and not panel.bar.steps.results
    return panel.student_form.isVisible() and is_hidden and not export.isEnabled()


def export(driver, name, path):
    driver.answer(typing(QLineEdit, name), naming(path))
    driver.menu("This lesson", "Export my answers")
    return " ".join(text_of(path).split())


def earlier_answers():
    dialog = QApplication.activeModalWidget()
    return dialog, dialog.findChild(QPlainTextEdit).toPlainText()


def test_the_next_student_gets_nothing_of_the_last_ones(launch, homework, tmp_path):
    ada = launch(homework)
    ada.work_as("Ada & Co")
    ada.set_variant(2)
    choose_and_reveal(ada, 1)
    ada.click(ada.window.lesson_panel.forward)
    ada.click(ada.window.lesson_panel.bar.exit)

    bob = launch(homework)
    lesson_player = bob.window.lesson_player
    bob.key(Qt.Key.Key_PageDown)
    assert shows_no_work(bob) and [each.text() for each in suggestions(bob)] == [
        "Go on as Ada && Co"
    ]
    bob.work_as("Bob")
    assert (lesson_player.lesson.variant, lesson_player.index) == (0, 0)
    bob.set_variant(2)
    assert lesson_player.answer[:2] == ("", False)
    choose_and_reveal(bob, 0)
    handed_in = export(bob, "", tmp_path / "bob.pdf")
    assert "Bob" in handed_in and "Ada" not in handed_in and "wrong" in handed_in
    bob.menu("This lesson", "Start again")

    bob.work_as("ada & co")
    assert (lesson_player.lesson.variant, lesson_player.index) == (2, 1)
    assert lesson_player.progress.answer(2, 0)[:2] == ("2", True)
    assert "Bob (answered as Ada & Co)" in export(bob, "Bob", tmp_path / "borrowed.pdf")


def test_a_computer_of_ones_own_costs_one_click_and_no_name(launch, homework, tmp_path):
    first = launch(homework)
    (only_i,) = suggestions(first)
    assert only_i.text() == "Only I use this computer"
    first.click(only_i)
    choose_and_reveal(first, 1)
    first.open(lessons.BUILT_IN[0])
    assert first.window.lesson_panel.question.isVisible()
    second = launch(homework)
    second.click(*suggestions(second))
    assert second.window.lesson_panel.feedback.given.words == "You said: B. two"
    assert "answered as" not in export(second, "Eve", tmp_path / "eve.pdf")
    third = launch(homework)
    assert [each.text() for each in suggestions(third)] == ["Go on as Eve"]
    third.click(*suggestions(third))
    assert third.window.lesson_player.answer[:2] == ("2", True)


def test_undo_neither_signs_out_nor_leads_into_another_students_work(driver, homework):
    driver.open(homework)
    choose_and_reveal(driver, 1)
    driver.menu("This lesson", "Start again")
    driver.work_as("Bob")
    lesson_player = driver.window.lesson_player
    driver.key(Qt.Key.Key_Z, CTRL)
    assert lesson_player.sign_in.student.name == "Bob" and lesson_player.lesson is None
    driver.key(Qt.Key.Key_Y, CTRL)
    assert lesson_player.student.name == "Bob" and not lesson_player.answer.text
    driver.work_as("Ada")
    progress = driver.window.lesson_player.progress
    assert progress.answer(0, 0)[:2] == ("", False) and progress.earlier(0)[0].answer == "B. two"


def test_a_window_that_is_left_alone_asks_again_and_loses_nothing(driver, homework):
    driver.open(homework)
    driver.work_as("Bob")
    driver.click(driver.window.lesson_panel.answer.rows[1].button)
    driver.window.lesson_player.sign_in.idle_timer.start(0)
    until(lambda: shows_no_work(driver))
    driver.window.lesson_player.sign_in.idle_timer.setInterval(10**6)
    driver.click(*suggestions(driver))
    assert driver.window.lesson_panel.answer.rows[1].button.isChecked()


@pytest.mark.parametrize(("name", "offer"), [("Eve", "as Eve"), ("", "with the unnamed work")])
def test_release_2s_answers_are_offered_and_not_shown(launch, data, tmp_path, name, offer):
    shutil.copytree(data / "answers-2", tmp_path / "home" / "progress")
    QSettings().setValue("student", name)
    later = launch(lessons.BUILT_IN[9])
    assert shows_no_work(later) and suggestions(later)[0].text() == f"Go on {offer}"
    later.click(suggestions(later)[0])
    panel = later.window.lesson_panel
    assert panel.student_row.variant.text() == "2"
    later.click(panel.rewritten.accept)  # this variant has another noise now
    dialog, text = earlier_answers()
    assert "You said: 0.2" in text
    dialog.close()


def test_start_again_is_undone_at_once_or_after_a_restart(driver, launch, homework):
    driver.open(homework)
    lesson_player, panel = driver.window.lesson_player, driver.window.lesson_panel
    choose_and_reveal(driver, 1)
    driver.menu("This lesson", "Start again")
    assert lesson_player.answer[:2] == ("", False) and panel.answer.rows[0].button.isEnabled()
    driver.click(driver.window.message.accept)
    assert panel.feedback.given.words == "You said: B. two"
    driver.key(Qt.Key.Key_Y, CTRL)
    driver.click(panel.answer.rows[0].button)
    driver.key(Qt.Key.Key_Z, CTRL)
    assert lesson_player.answer[:2] == ("2", True)
    driver.key(Qt.Key.Key_Y, CTRL)
    assert lesson_player.answer[:2] == ("1", False)
    driver.click(panel.bar.exit)

    later = launch(homework, "Ada")
    later.menu("This lesson", "Earlier answers")
    dialog, text = earlier_answers()
    assert "You said: B. two" in text
    later.click(next(each for each in dialog.findChildren(QPushButton) if "Undo" in each.text()))
    assert later.window.lesson_panel.feedback.given.words == "You said: B. two"


def test_two_weeks_of_homework_with_one_title_each_have_their_own_answer(driver, data):
    box, said = driver.window.lesson_panel.answer, []
    for week, number in ((1, "0.145"), (2, "0.29"), (1, ""), (2, "")):
        driver.open(data / "lessons-2" / f"hw-week{week}.toml")
        if number:
            assert box.number.isVisible() and not box.text
            driver.type_into(box.number, number)
            driver.settle()
            driver.reveal()
        said.append(driver.window.lesson_player.answer[:2])
    assert said == [("0.145", True), ("0.29", True)] * 2


def test_a_second_window_shows_the_answer_that_the_first_has_locked(driver, launch, homework):
    driver.open(homework)
    second = launch(homework, "Ada")
    choose_and_reveal(driver, 0)
    second.click(second.window.lesson_panel.answer.rows[1].button)
    second.check()
    assert "Another window has locked" in second.window.message.text.words
    assert second.window.lesson_panel.feedback.given.words == "You said: A. <b>one</b>"
    assert launch(homework, "Ada").window.lesson_player.answer[:2] == ("1", True)


def test_reveal_locks_no_answer_that_only_another_window_shows(driver, launch, homework):
    driver.open(homework)
    second = launch(homework, "Ada")
    driver.click(driver.window.lesson_panel.answer.rows[0].button)
    driver.click(driver.window.lesson_panel.bar.exit)
    second.click(second.window.lesson_panel.forward)
    assert second.window.lesson_player.answer[:2] == ("1", False)
    assert second.window.lesson_panel.answer.rows[0].button.isChecked()


def test_a_rewritten_question_is_open_again_and_its_answer_can_be_read(driver, homework, tmp_path):
    driver.open(homework)
    panel = driver.window.lesson_panel
    choose_and_reveal(driver, 1)
    homework.write_text(HOMEWORK.replace('"two"', '"three"'), encoding="utf-8")
    driver.open(homework)
    assert panel.answer.rows[1].button.isEnabled() and not panel.answer.text
    driver.click(panel.rewritten.accept)
    dialog, text = earlier_answers()
    assert "You said: B. two" in text
    dialog.close()
    handed_in = export(driver, "", tmp_path / "ada.pdf")
    assert "does not count: B. two" in handed_in and "✓" not in handed_in


@pytest.mark.parametrize(("button", "kept"), [("No", ("2", True)), ("Yes", ("", False))])
def test_the_editor_saves_a_new_version_or_a_new_lesson(driver, homework, tmp_path, button, kept):
    homework.write_text(HOMEWORK.replace("vary.alpha = [1, 3]", ""), encoding="utf-8")
    driver.open(homework)
    editor, saved = driver.window.editor_panel, tmp_path / "saved.toml"
    choose_and_reveal(driver, 1)
    driver.menu("Teach", "Edit this lesson")
    driver.type_into(editor.title, "Mended")
    driver.type_into(editor.form.title, "A title")
    driver.answer(naming(saved), pressing(getattr(QMessageBox.StandardButton, button)))
    driver.click(editor.save)
    before = lessons.load(saved)
    driver.click(editor.undo)
    driver.click(editor.duplicate)
    QTest.keyClicks(editor.form.ask, "Again: ")
    driver.click(editor.save)
    after = lessons.load(saved)
    ids = [step.id for step in after.steps]
    assert after.id == before.id != "" and ids.pop(1) not in ("", *ids)
    assert ids == [step.id for step in before.steps]
    driver.click(editor.exit)
    driver.open(saved)
    assert driver.window.lesson_player.answer[:2] == kept


def test_a_copy_of_a_built_in_lesson_is_a_lesson_of_its_own(driver):
    driver.open(lessons.BUILT_IN[0])
    built_in = driver.window.lesson_player.lesson
    driver.menu("Teach", "Edit this lesson")
    assert driver.window.lesson_editor.finished().id not in ("", built_in.id)


def paste(box, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(box, Qt.Key.Key_V, CTRL)


def test_a_long_answer_is_kept_whole_and_more_than_the_limit_is_refused(driver, tmp_path):
    (path := tmp_path / "words.toml").write_text(WORDS)
    driver.open(path)
    box, essay = (
        driver.window.lesson_panel.answer.words,
        "The vote errs less. " * 300 + "That is all.",
    )
    paste(box, essay)
    paste(box, "x" * MAX_ANSWER_TEXT)
    assert "may have 20,000 characters" in driver.window.message.text.words
    assert box.toPlainText() == essay
    driver.click(driver.window.lesson_panel.forward)
    assert driver.window.lesson_player.answer[:2] == (essay, True)
    assert "That is all." in export(driver, "", tmp_path / "essay.pdf")


def test_a_number_with_many_digits_is_not_cut(driver, data):
    driver.open(data / "lessons-2" / "hw-week1.toml")
    driver.type_into(driver.window.lesson_panel.answer.number, "1.45" + "0" * 40 + "e-1")
    driver.reveal()
    assert driver.window.lesson_panel.feedback.given.words.startswith("You said: 0.145")


@pytest.mark.parametrize("text", ["20261234", "-3", "1.5", "12a"])
def test_what_is_no_variant_is_refused(driver, homework, text):
    driver.open(homework)
    box = driver.window.lesson_panel.student_row.variant
    driver.set_variant(2)
    driver.type_into(box, text)
    assert f"from 0 to 9999, not “{text}”" in driver.window.message.text.words
    assert driver.window.lesson_player.lesson.variant == 2 and box.text() == "2"


def test_a_refused_variant_keeps_reveal_from_locking_an_answer(driver, homework):
    driver.open(homework)
    panel = driver.window.lesson_panel
    driver.click(panel.answer.rows[0].button)
    driver.click(panel.student_row.other_numbers)
    QTest.keyClicks(panel.student_row.variant, "20261234")
    driver.check()
    assert not driver.window.lesson_player.answer.is_checked
    assert "whole number" in driver.window.message.text.words


@pytest.mark.parametrize(
    ("item", "kind", "text", "refusal"),
    [
        ("Worksheet", VariantBox, "20261234", "from 0 to 9999"),
        ("Export my answers", QLineEdit, "n" * 201, "may have 200 characters"),
    ],
)
def test_a_form_refuses_what_is_too_long(driver, homework, item, kind, text, refusal):
    said = []

    def try_and_cancel(dialog):
        typing(kind, text)(dialog)
        said.extend(each.words for each in dialog.findChildren(Text) if each.isVisible())
        dialog.reject()

    driver.open(homework)
    driver.answer(try_and_cancel)
    driver.menu("Teach" if item == "Worksheet" else "This lesson", item)
    assert refusal in " ".join(said)


def test_a_plots_title_that_is_too_long_is_refused_and_not_cut(driver):
    seen = []

    def type_a_title(dialog):
        dialog.title.selectAll()
        paste(dialog.title, "t" * 121)
        until(lambda: dialog.problem.words)
        seen.append((dialog.problem.words, dialog.save.isEnabled()))
        QTest.keyClick(dialog.title, Qt.Key.Key_Backspace)
        until(lambda: "120" not in dialog.problem.words)
        seen.append((dialog.problem.words, dialog.save.isEnabled()))
        dialog.reject()

    driver.answer(type_a_title)
    driver.menu("File", "Export plot")
    assert "may have 120 characters" in seen[0][0] and not seen[0][1] and seen[1] == ("", True)


def test_a_long_list_is_not_cut(driver):
    driver.open(lessons.BUILT_IN[0])
    driver.menu("Teach", "Edit this lesson")
    box, values = driver.window.editor_panel.form.variants.values, "; ".join(["0.12345"] * 5000)
    box.selectAll()
    paste(box, values)
    assert box.text() == values
