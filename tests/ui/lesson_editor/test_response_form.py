"""The editor saves no wrong answer key, and says what data it saves."""

from dataclasses import replace

from app import lessons
from app.data.built_in_tables import built_in
from app.data.table_settings import TableData, with_own_table
from app.model.settings import by_name
from tests.ui.driver import naming, spin
from tests.ui.lesson_editor.test_lesson_editor import write


def ask_for_a_number(driver):
    driver.show("learning-curves")
    driver.menu("Teach", "Add this view")
    driver.activate()
    form = driver.window.editor_panel.form
    write(driver, form.ask, "How large?")
    driver.choose(form.response.kind, "A number")
    return form


def test_a_fixed_answer_beside_a_varied_setting_blocks_saving(driver, tmp_path):
    editor, form = driver.window.editor_panel, ask_for_a_number(driver)
    write(driver, form.response.number.right.box, "1,200")
    assert "1.2 or 1200" in editor.notices.text.words
    write(driver, form.response.number.right.box, "1/4")
    assert not editor.notices.isVisible() and not form.same_answer.isVisible()
    driver.click(form.more)
    write(driver, form.variants.values, "0,1 0,2")
    driver.click(editor.save)
    assert "variants change Label noise" in driver.window.message.text.words
    driver.click(form.same_answer)
    driver.answer(naming(tmp_path / "a.toml"))
    driver.click(editor.save)
    (step,) = lessons.load(tmp_path / "a.toml").steps
    assert (step.response.right, step.for_variant(2).answer.noise) == (0.25, 0.2)
    write(driver, form.variants.values, "0.3; 0.4")
    assert not form.same_answer.isChecked() and editor.notices.isVisible()


def test_a_setting_is_offered_with_the_value_that_its_text_will_show(driver):
    editor, form = driver.window.editor_panel, ask_for_a_number(driver)
    driver.type("noise", "0.1")
    driver.click(form.use["answer"])
    for box, value in ((form.ask, "0"), (form.explain, "0.1")):
        box.setFocus()
        driver.click(editor.quote)
        driver.choose(editor.picker.source, "The settings")
        assert next(each.value for each in editor.picker.quotes if each.name == "noise") == value
        driver.click(editor.picker.cancel)


def test_saving_says_what_data_the_file_holds_and_leaves_the_authors_table_whole(driver, tmp_path):
    table = replace(built_in("iris"), name="mine.csv")
    lab = with_own_table(driver.lab, table, ("setosa",), ("virginica",))
    driver.document.commit(lab.edit(by_name({"real.features": ["petal_width"]})))
    driver.show("real-students")
    driver.menu("Teach", "Add this view")
    driver.answer(naming(tmp_path / "a.toml"))
    driver.click(driver.window.editor_panel.save)
    assert "100 rows of a table, with 1 feature (“petal_width”)" in driver.window.message.text.words
    assert lessons.load(tmp_path / "a.toml").steps[0].answer[TableData.own].values.shape == (100, 1)
    assert driver.window.lesson_editor.edited.step.answer[TableData.own] is table


def test_no_choice_is_the_right_one_until_it_is_selected(driver):
    editor, form = driver.window.editor_panel, ask_for_a_number(driver)
    choice = form.response.choice
    driver.choose(form.response.kind, "A choice")
    choice.choices.setPlainText("Gibbs\nBayes\nHebb")
    driver.settle()
    assert not choice.right.currentText()
    assert "Select the right choice" in editor.notices.text.words
    driver.choose(choice.right, "B")
    assert not editor.notices.isVisible()
    choice.choices.setPlainText("Gibbs\nHebb")
    driver.settle()
    assert not choice.right.currentText() and editor.notices.isVisible()


def test_the_chosen_row_of_an_open_list_can_be_read(driver):
    kinds = ask_for_a_number(driver).response.kind
    driver.click(kinds)
    spin(0.05)
    rows = kinds.view()
    row = rows.visualRect(rows.currentIndex())
    picture = rows.viewport().grab().toImage()
    ground = picture.pixelColor(picture.width() - 8, row.center().y())
    letters = kinds.palette().highlightedText().color()
    kinds.hidePopup()
    assert abs(ground.lightness() - letters.lightness()) > 100
