"""Writing a lesson in the window, by real clicks and keys."""

import math

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from app import RESOURCES, lessons
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.scenes.navigation import Navigation
from app.topics.perceptron.theory import overlap_at
from tests.ui.driver import CTRL, LEFT, NONE, Driver, naming, pressing, until
from ui.window.startup_offers import make_offers

Key, Button = Qt.Key, QMessageBox.StandardButton


def write(driver, box, text):
    box.setFocus()
    QTest.keyClick(box, Key.Key_A, CTRL)
    for number, line in enumerate(text.split("\n")):
        if number:
            QTest.keyClick(box, Key.Key_Return)
        QTest.keyClicks(box, line)
    driver.drawn()


def pick(driver, opener, name):
    picker = driver.window.editor_panel.picker
    driver.click(opener)
    until(lambda: driver.window.idle and picker.quotes)
    item = picker.list.topLevelItem([quote.name for quote in picker.quotes].index(name))
    QTest.mouseClick(picker.list.viewport(), LEFT, NONE, picker.list.visualItemRect(item).center())
    driver.key(Key.Key_Return)


def write_homework(driver):
    editor, form = driver.window.editor_panel, driver.window.editor_panel.form
    driver.menu("Teach", "Add this view")
    write(driver, editor.title, "Noise homework")
    write(driver, form.title, "Wrong labels")
    write(driver, form.ask, "What does *noise* do to the error?")
    driver.choose(form.response.kind, "A choice")
    write(driver, form.response.choice.choices, "It falls\nIt rises")
    driver.choose(form.response.choice.right, "B")
    driver.type("noise", "0.1")
    driver.click(form.use["answer"])

    driver.type("alpha", "3.3")
    driver.key(Key.Key_L, CTRL | Qt.KeyboardModifier.ShiftModifier)
    write(driver, form.ask, "Read off the error of Gibbs.")
    driver.click(form.in_sight)
    driver.choose(form.response.kind, "A number")
    pick(driver, form.response.number.right.pick, "delta_gibbs")
    write(driver, form.response.number.within, "0.01")
    write(driver, form.explain, "It is .")
    driver.key(Key.Key_Left)
    pick(driver, editor.quote, "delta_gibbs")
    driver.click(form.more)
    write(driver, form.variants.values, "0.05; 0.2")
    driver.click(form.controls.boxes["weights"])
    driver.click(form.more)

    driver.click(editor.add)
    write(driver, form.ask, "Why does a vote help?")
    driver.choose(form.response.kind, "A few words")


def test_a_homework_is_written_previewed_saved_and_opened(driver, tmp_path):
    window, own, path = driver.window, driver.lab, tmp_path / "homework.toml"
    editor, edited = window.editor_panel, lambda: window.lesson_editor.edited.finished()
    write_homework(driver)
    assert (
        window.width() == 1280
        and window.plot_grid.width() > 600
        and window.plot_grid.height() > 450
    )
    written = edited()
    driver.click(editor.delete)
    assert len(edited().steps) == 2
    driver.click(editor.undo)
    driver.click(editor.up)
    assert edited().steps[1] == written.steps[2]
    driver.click(editor.down)
    editor.steps.setFocus()
    driver.key(Key.Key_Up)

    driver.click(editor.preview)
    assert not editor.isVisible() and window.lesson_panel.question.words.startswith("Read off")
    driver.type_into(window.lesson_panel.answer.number, "0.2")
    driver.reveal()
    driver.settle()
    error = math.acos(overlap_at(driver.lab, 3.3).q[0]) / math.pi
    assert window.lesson_panel.feedback.explanation.words == f"It is {error:.3g}."
    driver.click(window.lesson_panel.bar.exit)
    assert editor.isVisible() and driver.lab.alpha == 3.3

    driver.answer(naming(path))
    driver.key(Key.Key_S, CTRL)
    driver.click(editor.exit)
    assert driver.lab == own and not window.isWindowModified()
    driver.open(path)
    assert window.lesson_player.lesson == written
    first, second, third = written.steps
    assert (first.question.noise, first.answer.noise) == (0, 0.1)
    assert first.response == Choose(("It falls", "It rises"), 2)
    assert second.response == Estimate("delta_gibbs", 0.01, relative=False)
    assert second.in_sight and second.for_variant(2).answer.noise == 0.2
    assert second.question[Navigation.controls] == ("noise", "alpha")
    assert third.response == Describe()

    driver.menu("Teach", "Edit this lesson")
    write(driver, editor.title, "Second edition")
    driver.click(editor.save)
    assert lessons.load(path).title == "Second edition"


def test_a_built_in_lesson_is_saved_elsewhere_and_unsaved_work_is_asked_about(driver, tmp_path):
    window, editor = driver.window, driver.window.editor_panel
    driver.open(lessons.BUILT_IN[0])
    driver.menu("Teach", "Edit this lesson")
    write(driver, editor.title, "Mine")
    driver.answer(naming(RESOURCES / "lessons" / "mine.toml"))
    driver.click(editor.save)
    assert not (RESOURCES / "lessons" / "mine.toml").exists() and window.lesson_editor.unsaved
    driver.answer(pressing(Button.Cancel))
    assert not window.close()
    driver.answer(pressing(Button.Cancel))
    driver.click(editor.exit)
    driver.open(lessons.BUILT_IN[0])
    driver.answer(pressing(Button.Save), naming(tmp_path / "mine.toml"))
    driver.menu("Teach", "Edit this lesson")
    assert lessons.load(tmp_path / "mine.toml").title == "Mine" != editor.title.text()


def test_a_draft_with_a_mistake_is_not_saved_but_survives_a_crash(driver):
    window, form = driver.window, driver.window.editor_panel.form
    driver.menu("Teach", "Add this view")
    write(driver, form.ask, "Is it {nothing}?")
    assert "{nothing} is neither" in window.editor_panel.notices.text.words
    driver.choose(form.response.kind, "A number")
    write(driver, form.response.number.within, "about")
    driver.click(window.editor_panel.save)
    assert window.message.text.words.startswith("Mend step 1")
    keeper = window.lesson_recovery
    until(lambda: keeper._kept is window.lesson_editor.edited.lesson)
    keeper._path.with_stem("dead").write_bytes(keeper._path.read_bytes())

    after = Driver()
    make_offers(after.window)
    after.click(after.window.offer.accept)
    assert after.window.lesson_editor.edited.lesson == window.lesson_editor.edited.lesson
    for each in (after, driver):
        each.answer(pressing(Button.Discard))
        each.click(each.window.editor_panel.exit)
    after.close()
    assert not list(keeper._path.parent.glob("dead*"))
