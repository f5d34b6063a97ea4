from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionButton

from app import lessons
from app.scenes import thumbnails
from app.scenes.figures import figures
from app.scenes.navigation import scene_of
from app.scenes.registry import SCENES
from tests.ui.driver import CTRL, LEFT, NONE, Driver, spin

KEY = Qt.Key


def is_open(driver):
    shown = driver.window.home.isVisible()
    assert driver.window.plot_grid.isVisible() == (not shown)
    return shown


def click_tab(driver, index):
    tabs = driver.window.top_bar.tabs
    QTest.mouseClick(tabs, LEFT, NONE, tabs.tabRect(index).center())
    driver.drawn()


def opened(driver):
    driver.key(KEY.Key_F3)
    return driver.window.home.contents


def in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_every_scene_has_a_question_and_a_small_picture():
    """If not: python -m docs.redraw home"""
    wanted = {thumbnails.thumbnail_path(scene) for scene in SCENES.values()}
    assert wanted == set(thumbnails.FOLDER.iterdir())
    assert all(path.stat().st_size < 15_000 for path in wanted)
    assert all(scene.question.endswith("?") for scene in SCENES.values())


def test_the_ways_in_and_out(driver):
    lab = driver.lab
    tab = driver.window.top_bar.tabs.currentIndex()
    assert driver.window.home.widget() is None  # nothing is built before it is needed
    for enter, leave in [
        (lambda: driver.key(KEY.Key_F3), lambda: driver.key(KEY.Key_F3)),
        (lambda: driver.key(KEY.Key_J, CTRL), lambda: driver.key(KEY.Key_Escape)),
        (lambda: click_tab(driver, 0), lambda: click_tab(driver, tab)),
    ]:
        enter()
        assert is_open(driver)
        leave()
        assert not is_open(driver) and driver.lab is lab
    driver.key(KEY.Key_F3)
    driver.menu("Data", "Generate: XOR")
    assert not is_open(driver)


def test_page_down_and_space_only_scroll(driver):
    driver.show("teacher")
    lab = driver.lab
    bar = driver.window.home.verticalScrollBar()
    disc = opened(driver).introduction.disc
    driver.key(KEY.Key_PageDown)
    assert bar.value() > 0
    driver.key(KEY.Key_PageUp)
    assert bar.value() == 0
    disc.setFocus()
    driver.key(KEY.Key_Space)
    assert bar.value() > 0 and is_open(driver) and driver.lab is lab


def test_a_line_under_the_disc_says_why_the_student_turned_or_did_not(driver):
    introduction = opened(driver).introduction
    disc = introduction.disc

    def student():
        return next(mark.x[0].round(6) for mark in disc.drawn.marks if mark.name == "student")

    assert "labels" in introduction.remark.text()
    outcomes = set()
    for x, y in ((0.5, -0.6), (-0.7, -0.3), (0.1, 0.8), (0.8, 0.2), (-0.5, 0.6)):
        before = student()
        QTest.mouseClick(disc.viewport(), LEFT, NONE, disc.pixel_at(x, y).toPoint())
        turned = student() != before
        assert ("so it turned" if turned else "so it stayed") in introduction.remark.text()
        outcomes.add(turned)
    assert outcomes == {True, False}


def test_the_disc_takes_clicks_and_keys_and_leaves_the_lab_alone(driver):
    driver.menu("Data", "Generate: XOR")
    lab = driver.lab
    disc = opened(driver).introduction.disc

    def examples():
        return sum(len(mark.x) for mark in disc.drawn.marks if mark.label.startswith("Label"))

    before = examples()
    QTest.mouseClick(disc.viewport(), LEFT, NONE, disc.pixel_at(-0.5, 0.6).toPoint())
    assert examples() == before + 1
    for key in (KEY.Key_Down, KEY.Key_Down, KEY.Key_Return):
        driver.key(key)
    assert examples() == before + 2
    driver.key(KEY.Key_Z, CTRL)
    assert examples() == before + 1
    assert is_open(driver) and driver.lab is lab


def test_the_main_button_starts_the_first_course_and_later_continues_it():
    driver = Driver(lab=None, student=None)
    panel = driver.window.lesson_panel
    contents = opened(driver)
    assert contents.introduction.main_button.text() == "Start lesson 1"
    driver.key(KEY.Key_Return)
    driver.work_as("Ada")
    while not driver.window.last_page.isVisible():
        driver.key(KEY.Key_PageDown)
    questions = len(driver.window.lesson_player.score.results)
    driver.click(panel.bar.exit)
    assert is_open(driver)
    assert contents.lesson_cards[lessons.BUILT_IN[0]].detail == f"✓ 0 of {questions} right"
    driver.close()
    driver = Driver(lab=None, student=None)
    contents = opened(driver)
    assert contents.progress_labels["First steps"].text() == "1 of 6 done by Ada"
    assert contents.introduction.main_button.text() == "Continue: lesson 2"
    driver.click(contents.introduction.main_button)
    assert driver.window.lesson_player.path == lessons.BUILT_IN[1]
    driver.close()


def test_a_scene_a_figure_or_a_lesson_is_three_clicks_away(driver):
    window = driver.window
    click_tab(driver, 0)
    contents = window.home.contents
    assert list(contents.figure_cards) == list(figures()) and set(contents.scene_cards) == set(
        SCENES
    )
    driver.click(contents.introduction.figures_button)
    assert all(map(in_sight, contents.figure_cards.values()))
    driver.click(contents.figure_cards["line-1"])
    assert driver.document.figure == "line-1" and not is_open(driver)
    click_tab(driver, 0)
    driver.lesson(lessons.BUILT_IN[17])  # by way of the card that unfolds its course
    assert window.lesson_player.path == lessons.BUILT_IN[17]
    driver.click(window.lesson_panel.bar.exit)
    driver.click(contents.introduction.scenes_button)
    driver.click(contents.scene_cards["y-density"])
    assert scene_of(driver.lab).name == "y-density" and not is_open(driver)
    assert not driver.document.visiting and not driver.document.history.can_undo


def test_the_keys_reach_every_card_while_presenting(driver):
    contents = opened(driver)
    driver.key(KEY.Key_F5)
    spin(0.02)
    cards = [card for grid in contents.grids for row in grid.rows for card in row]
    for _ in range(4):
        driver.key(KEY.Key_Tab)
    for number, card in enumerate(cards):
        assert card.hasFocus() and in_sight(card)
        driver.key(KEY.Key_Tab if number % 2 and card is not cards[-1] else KEY.Key_Right)
    driver.key(KEY.Key_Up)
    assert QApplication.focusWidget() in contents.grids[-1].rows[-2]
    contents.scene_cards["y-density"].setFocus()
    driver.key(KEY.Key_Return)
    assert not is_open(driver) and scene_of(driver.lab).name == "y-density"


def test_neither_play_nor_a_half_typed_number_closes_it(driver):
    driver.show("learning-curves")
    box = driver.control("noise").box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "0.2")
    driver.key(KEY.Key_F3)
    assert is_open(driver) and driver.lab.noise == 0.2
    driver.show("teacher")
    driver.key(KEY.Key_R, CTRL)
    assert driver.window.player.playing
    driver.key(KEY.Key_F3)
    assert is_open(driver) and not driver.window.player.playing


def test_it_fits_a_narrow_window_and_needs_no_pictures(driver, monkeypatch, tmp_path):
    monkeypatch.setattr(thumbnails, "FOLDER", tmp_path)
    home = driver.window.home
    contents = opened(driver)
    driver.window.resize(760, 600)
    spin(0.05)
    for part in (*contents.scene_cards.values(), contents.introduction.sentences):
        assert part.mapTo(contents, QPoint(part.width(), 0)).x() < home.viewport().width()
    assert not contents.grab().isNull()


def test_a_tab_chosen_on_home_leaves_the_lesson_and_keeps_its_progress(driver):
    window = driver.window
    driver.lesson(lessons.BUILT_IN[0])
    for _ in range(3):
        driver.key(KEY.Key_PageDown)
    driver.key(KEY.Key_F3)
    driver.pick_tab("Line learner")
    assert window.tabs.isVisible() and not window.lesson_panel.isVisible()
    assert scene_of(driver.lab).name == "points-and-lines"
    driver.lesson(lessons.BUILT_IN[0])
    assert window.lesson_player.index == 1


def test_the_main_button_has_room_for_its_words_in_the_largest_text(driver):
    restyled = []
    driver.window.appearance.changed.connect(lambda: restyled.append(True))
    for _ in range(8):
        QTest.keyClick(driver.window, KEY.Key_Plus, CTRL)
    driver.settle()
    assert driver.window.appearance.is_tight and len(restyled) == 1
    button = opened(driver).introduction.main_button
    option = QStyleOptionButton()
    button.initStyleOption(option)
    room = button.style().subElementRect(QStyle.SubElement.SE_PushButtonContents, option, button)
    assert button.hasFocus()
    assert room.width() >= button.fontMetrics().horizontalAdvance(button.text())
