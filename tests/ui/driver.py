"""Drives the real window with real clicks and keys. The tests, benchmarks and pictures share it."""

import os
import tempfile
import time

from PySide6.QtCore import QEvent, QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListView, QMenu

from app.scenes.navigation import showing
from tests.app.labs import PAPERS
from tests.paths import DATA
from ui.dialogs.open_table.dialog import TableDialog
from ui.launch import configure
from ui.window.main_window import Window

LESSONS = DATA / "lessons-1"
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NONE, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


def private_application(folder=None):
    """The application, with preferences and recovery files that are not the user's own."""
    application = QApplication.instance() or QApplication([])
    configure(application)
    # A dark theme that an earlier window left behind would be taken for the desktop's.
    application.setPalette(QPalette(Qt.GlobalColor.lightGray))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    folder = str(folder or tempfile.mkdtemp())
    os.environ["PERCEPTRON_LAB_RECOVERY"] = f"{folder}/recovery"
    os.environ["PERCEPTRON_LAB_PROGRESS"] = f"{folder}/progress"
    os.environ["PERCEPTRON_LAB_MARKING"] = f"{folder}/marking"
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    QSettings().setValue("motion", "off")  # so that the pixels are the Plot's at once
    return application


def spin(seconds=0.0):
    """QTest.qWait would hold the interpreter, and starve the workers."""
    end = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if time.monotonic() >= end:
            return
        time.sleep(0.0005)


def until(condition, patience=120):
    """The longer the wait, the less often it looks, which leaves the processor to the workers."""
    began = time.monotonic()
    spin()
    while not condition():
        waited = time.monotonic() - began
        assert waited < patience, "the window never got there"
        time.sleep(min(0.0005 + waited / 50, 0.02))
        spin()


def naming(path):
    """For `Driver.answer`: type a name into a file dialog."""

    def type_the_name(dialog):
        box = dialog.findChild(QLineEdit, "fileNameEdit")
        dialog.findChild(QListView, "listView").clearSelection()  # as typing would
        box.setText(str(path))
        QTest.keyClick(box, Qt.Key.Key_Return)

    return type_the_name


def saving(dialog):
    """For `Driver.answer`: accept the preview of Export plot as it is."""
    QTest.mouseClick(dialog.save, LEFT)


def pressing(button):
    return lambda dialog: QTest.mouseClick(dialog.button(button), LEFT)


def table_dialog():
    until(lambda: isinstance(QApplication.activeModalWidget(), TableDialog), 10)
    return QApplication.activeModalWidget()


def pick(box, text):
    """Open a drop-down list, and click an item."""
    QTest.mouseClick(box, LEFT)
    view = box.view()
    index = box.model().index(box.findText(text), 0)
    view.scrollTo(index)
    place = view.visualRect(index).center()
    QTest.mouseMove(view.viewport(), place - QPoint(10, 0))  # it may be at the place already
    QTest.mouseMove(view.viewport(), place)
    QTest.mouseClick(view.viewport(), LEFT, NONE, place)
    assert box.currentText() == text


def tick(table, row, column):
    """Click the box in a cell."""
    table.scrollToItem(table.item(row, column))
    cell = table.visualItemRect(table.item(row, column))
    QTest.mouseClick(table.viewport(), LEFT, NONE, QPoint(cell.left() + 10, cell.center().y()))


def cells(table, column):
    return [table.item(row, column).text() for row in range(table.rowCount())]


class Driver:
    def __init__(self, size=(1280, 720), clock=time.perf_counter, lab=PAPERS, student="Ada"):
        """With no `lab`, the window stays as a first launch leaves it.

        With no `student`, a lesson asks whose work it is, as it does after any launch.
        """
        self.window = Window(clock)
        self.window.resize(*size)
        self.document = self.window.document
        if lab:
            self.document.start(lab)
        self.window.start()  # only now, so that it makes no plots and controls in vain
        if student:
            sign_in = self.window.lesson_player.sign_in
            sign_in.student = sign_in.students.named(student)
        self.window.show()
        self.activate()
        self.settle()

    @property
    def lab(self):
        return self.document.lab

    def close(self):
        self.window.lesson_editor.is_open = False
        self.document.start(self.lab)  # nothing is left to ask about
        assert self.window.close()
        self.window.deleteLater()
        spin()

    def activate(self):
        """With no window manager, the keyboard stays with a menu or dialog that has closed."""
        self.window.activateWindow()
        until(lambda: QApplication.focusWindow() is self.window.windowHandle())

    def settle(self):
        until(lambda: self.window.idle)
        spin()
        spin()

    def drawn(self):
        """Wait for the screen to follow the last edit, but not for slow work."""
        until(lambda: self.window.scheduler.up_to_date)
        spin(0.005)

    def plot(self, view):
        self.settle()
        return self.window.plot_grid.panels[view].plot

    def mark(self, view, name):
        return next(m for m in self.plot(view).visible if m.name == name and m.label)

    def canvas(self, view):
        return self.window.plot_grid.panels[view].canvas

    def show(self, scene):
        self.document.amend(showing(self.lab, scene))
        self.settle()

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        inside = QPoint(min(8, widget.width() // 2), widget.height() // 2)
        QTest.mouseClick(widget, LEFT, NONE, inside)
        self.drawn()

    def key(self, key, modifiers=NONE):
        self.activate()
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)
        self.drawn()

    def control(self, path):
        sidebar = self.window.sidebar
        if not sidebar.controls[path].isVisible() and not sidebar.more.isChecked():
            self.click(sidebar.more)
        return sidebar.controls[path]

    def pick_tab(self, title):
        tabs = self.window.tabs
        index = next(index for index in range(tabs.count()) if tabs.tabText(index) == title)
        QTest.mouseClick(tabs, LEFT, NONE, tabs.tabRect(index).center())
        self.drawn()

    def pick_scene(self, title):
        """Click the scene in the tab's list whose title starts so."""
        scenes = self.window.sidebar.scenes
        item = scenes.findItems(title, Qt.MatchFlag.MatchStartsWith)[0]
        QTest.mouseClick(scenes.viewport(), LEFT, NONE, scenes.visualItemRect(item).center())
        self.drawn()

    def pick_mode(self, label):
        buttons = self.window.sidebar.modes.buttons.values()
        self.click(next(each for each in buttons if each.text().startswith(label)))

    def add_plot(self, view):
        sidebar = self.window.sidebar
        if not sidebar.plot_ticks.isVisible():
            self.click(sidebar.more)
        if not sidebar.plot_ticks.boxes[view].isChecked():
            self.click(sidebar.plot_ticks.boxes[view])

    def values(self):
        """The labelled values in the bottom bar."""
        self.settle()
        return dict(self.window.run_bar.values.values)

    def _click_on_home(self, card):
        self.window.home.open()
        spin()
        if card.isHidden():
            self.click(card.parent().more)
        self.window.home.ensureWidgetVisible(card)
        self.click(card)

    def figure(self, name):
        self._click_on_home(self.window.home.contents.figure_cards[name])

    def lesson(self, path):
        self._click_on_home(self.window.home.contents.lesson_cards[path])

    def scene(self, name):
        self._click_on_home(self.window.home.contents.scene_cards[name])

    def type(self, path, text):
        self.type_into(self.control(path).box, text)

    def type_into(self, box, text):
        box.setFocus()
        QTest.keyClick(box, Qt.Key.Key_A, CTRL)
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.drawn()

    def choose(self, combo, text):
        """With the arrow keys, as a keyboard user does."""
        target = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert target >= 0
        while combo.currentIndex() != target:
            down = combo.currentIndex() < target
            QTest.keyClick(combo, Qt.Key.Key_Down if down else Qt.Key.Key_Up)
            self.drawn()

    def menu(self, title, text):
        """Open a menu, and click the item whose text starts so."""
        bar = self.window.menuBar()
        menu = next(m for m in bar.findChildren(QMenu) if m.title().replace("&", "") == title)
        menu.popup(bar.mapToGlobal(QPoint(0, bar.height())))
        item = next(a for a in menu.actions() if a.text().replace("&", "").startswith(text))
        QTest.mouseClick(menu, LEFT, NONE, menu.actionGeometry(item).center())
        self.drawn()

    def answer(self, *actions):
        """Let each action in turn deal with the next modal dialog."""

        def attend():
            if dialog := QApplication.activeModalWidget():
                if actions[1:]:
                    self.answer(*actions[1:])
                actions[0](dialog)
            else:
                QTimer.singleShot(5, self.window, attend)

        QTimer.singleShot(5, self.window, attend)

    def _at(self, view, x, y):
        return self.canvas(view).viewport(), self.canvas(view).pixel_at(x, y).toPoint()

    def hover(self, view, x, y):
        QTest.mouseMove(self.window.windowHandle(), self._in_window(view, x, y))

    def _in_window(self, view, x, y):
        viewport, point = self._at(view, x, y)
        return viewport.mapTo(self.window, point)

    def press(self, view, x, y, button=LEFT, modifiers=NONE):
        QTest.mousePress(self.window.windowHandle(), button, modifiers, self._in_window(view, x, y))

    def release(self, view, x, y, button=LEFT):
        QTest.mouseRelease(self.window.windowHandle(), button, NONE, self._in_window(view, x, y))

    def click_at(self, view, x, y, button=LEFT, modifiers=NONE):
        self.press(view, x, y, button, modifiers)
        self.release(view, x, y, button)
        self.drawn()

    def double_click_at(self, view, x, y):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, NONE, self._in_window(view, x, y))
        self.drawn()

    def drag(self, view, start, end, steps=5):
        self.press(view, *start)
        for step in range(1, steps + 1):
            self.hover(view, *(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
            spin(0.005)
        self.release(view, *end)
        self.drawn()

    def open(self, path):
        self.window.file_actions.open(path)
        self.settle()

    def open_table(self, path):
        """Choose a file through the menu, and give the dialog that follows."""
        self.answer(naming(path))
        self.menu("Data", "Open a table")
        return table_dialog()

    def saved_as(self, path):
        """Save the lab under a new name, through the dialog."""
        self.answer(naming(path))
        self.menu("File", "Save as")
        return path

    def work_as(self, name):
        """Change student in the open lesson."""
        panel = self.window.lesson_panel
        if not self.window.lesson_player.needs_student:
            self.click(panel.student_row.change)
        self.type_into(panel.student_form.name, name)

    def set_variant(self, variant):
        row = self.window.lesson_panel.student_row
        if not row.variant.isVisible():
            self.click(row.other_numbers)
        self.type_into(row.variant, str(variant))

    def choice_row(self, number):
        """The row of a choice, by its number as written. A variant may show it elsewhere."""
        shown = [each for each, _ in self.window.lesson_player.step.shown_choices]
        return self.window.lesson_panel.answer.rows[shown.index(number)]

    def check(self):
        """Press Check, or whatever the lesson's main button says, and wait for the result."""
        self.click(self.window.lesson_panel.forward)
        until(lambda: not self.window.lesson_player.checker.is_waiting)
        self.drawn()

    def reveal(self):
        """Go on to the step's answer, with whatever has been answered so far."""
        while self.window.lesson_player.asking:
            self.check()

    def read_lesson(self):
        """Reveal each step of the open lesson, give its question and its answer, and leave."""
        panel, pages = self.window.lesson_panel, []
        for _ in self.window.lesson_player.lesson.steps:
            self.reveal()
            self.settle()
            feedback = panel.feedback
            is_model = feedback.right.words.startswith("Model answer")
            told = feedback.right if is_model else feedback.explanation
            parts = panel.title, panel.question, told, panel.suggestion
            pages.append([part.words for part in parts if part.isVisible()])
            self.click(panel.forward)
        self.window.lesson_player.leave()
        self.drawn()
        return pages
