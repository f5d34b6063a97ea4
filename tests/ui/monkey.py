"""A seeded monkey that clicks, drags and types all over the window."""

import random
from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSlider,
    QTableView,
)

from app import RESOURCES, lessons
from app.data.table_settings import TableData
from app.model.lab import Shared
from app.plotting.columns import csv_text, drawn_columns
from app.plotting.marks import Shade
from app.running.cache import clear_caches
from app.running.experiment import Computed
from app.running.trials import forget_checkpoints
from app.scenes import runs
from app.scenes.figures import figures
from app.scenes.navigation import scene_of
from app.scenes.registry import SCENES
from app.scenes.render import render
from app.topics.perceptron.message_passing_run import SEARCHES, Hard
from app.topics.real_data.draw_a_digit import PAD
from app.topics.real_data.draw_a_digit import SCENE as PAD_SCENE
from tests.ui.answer_book import AnswerBook
from tests.ui.driver import CTRL, LEFT, NONE, RIGHT, spin, table_dialog
from tests.ui.editor_moves import EditorMoves, click
from tests.ui.plots.screen import turn_wheel
from tests.ui.watchdog import Watchdog
from ui.plots.canvas import Canvas

KEY = Qt.Key
KEYS = [KEY.Key_Space, KEY.Key_PageDown, KEY.Key_PageUp, KEY.Key_Delete, KEY.Key_L, KEY.Key_Tab]
KEYS += [KEY.Key_Left, KEY.Key_Right, KEY.Key_Escape, KEY.Key_Insert, KEY.Key_Return, KEY.Key_F5]
KEYS += [KEY.Key_F3, KEY.Key_N, KEY.Key_D, KEY.Key_Up]
WITH_CTRL = [KEY.Key_Z] * 4 + [KEY.Key_Y, KEY.Key_G, KEY.Key_B, KEY.Key_R, KEY.Key_V, KEY.Key_T]
WITH_CTRL += [KEY.Key_Right, KEY.Key_Period, KEY.Key_Plus, KEY.Key_Minus, KEY.Key_0, KEY.Key_L]
TEXTS = [
    "0",
    "1",
    "0.5",
    "0.1",
    "3",
    "12",
    "-1",
    "1e6",
    "1e-9",
    "",
    "x",
    "0,1",
    "1,3,5",
    "0:2:5",
    "<b>",
]
STUDENTS = ["Ada", "ADA", "Bob", "<b>Eve & Co"]


class Monkey:
    def __init__(self, driver, seed):
        self.driver, self.window, self.random = driver, driver.window, random.Random(seed)
        self.watchdog = Watchdog(driver.document, driver.window.lesson_editor, self.random)
        self.answers = AnswerBook(driver.window.lesson_player)
        self.editor = EditorMoves(driver, self.random)
        self.goals = {  # each with the move that aims at it
            **{scene: partial(self.visit, scene) for scene in SCENES},
            "draw a digit": self.draw_a_digit,
            "open a table": self.open_a_table,
            "answer a question": self.answer_a_question,
            "answer on the plot": self.answer_on_the_plot,
            "reach the last page": self.reach_the_last_page,
            "choose a figure": self.choose_a_figure,
            "leave a lesson while it plays": self.leave_while_playing,
            "change student": self.change_student,
            "start again": self.start_again,
            **{name: partial(self.use_the_editor, name) for name in self.editor.by_name},
        }
        self.done = Counter()  # how often each goal was reached
        self.weights = {
            self.click_button: 10,
            self.use_canvas: 12,
            self.zoom: 4,
            self.sweep_slider: 6,
            self.type_text: 4,
            self.pick: 6,
            self.press_key: 10,
            self.change_tab: 2,
            self.use_menu: 2,
            self.use_files: 2,
            self.use_a_lesson: 2,
            self.choose_a_figure: 1,
            self.leave_while_playing: 0.5,
            self.use_the_editor: 8,
            self.answer_a_question: 1,
            self.answer_on_the_plot: 1,
            self.reach_the_last_page: 0.3,
            self.change_student: 1,
            self.start_again: 0.5,
            self.visit: 3,
            self.draw_a_digit: 0.5,
            self.open_a_table: 0.5,
        }

    @property
    def missed(self):
        return [goal for goal in self.goals if not self.done[goal]]

    def reach(self, goal):
        """A move can fail by chance, as when the monkey cancels a question, so it is repeated."""
        for _ in range(30):
            if not self.done[goal]:
                self.act(self.goals[goal])

    def act(self, move=None):
        """Make this move, or a random one, and close whatever it has opened."""
        move = move or self.random.choices(list(self.weights), list(self.weights.values()))[0]
        self.watchdog.before()
        move()
        self.watchdog.after(move)
        self.answers.take_note()
        spin(self.random.choice([0, 0, 0.002, 0.02]))
        if popup := QApplication.activePopupWidget():
            QTest.keyClick(popup, KEY.Key_Escape)
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                assert dialog is not self.window.error_report, dialog.detailedText()
                dialog.close()
        self.driver.activate()

    def some(self, kind):
        found = self.window.centralWidget().findChildren(kind)
        usable = [
            w for w in found if w.isVisible() and w.isEnabled() and min(w.size().toTuple()) > 2
        ]
        if issubclass(kind, QAbstractScrollArea):  # the pointer cannot hover out of sight
            usable = [w for w in usable if not w.viewport().visibleRegion().isEmpty()]
        return self.random.choice(usable) if usable else None

    def spot(self, widget):
        """A place in the part of the widget that is in sight, since it may be scrolled."""
        seen = widget.visibleRegion().boundingRect()
        if seen.isEmpty():
            seen = widget.rect()
        offset = (self.random.randint(1, max(side - 1, 1)) for side in seen.size().toTuple())
        return seen.topLeft() + QPoint(*offset)

    def stroke(self, widget, button=LEFT):
        QTest.mousePress(widget, button, NONE, self.spot(widget))
        for _ in range(self.random.choice([0, 0, 2, 5])):
            QTest.mouseMove(widget, self.spot(widget))
            if self.random.random() < 0.3:
                self.window.redraw_now()
        QTest.mouseRelease(widget, button, NONE, self.spot(widget))

    def click_button(self):
        if button := self.some(QAbstractButton):
            QTest.mouseClick(button, LEFT, NONE, QPoint(2, button.height() // 2))

    def use_canvas(self):
        if widget := self.some(self.random.choice([Canvas] * 5 + [QTableView, QListWidget])):
            widget.setFocus()
            QTest.mouseMove(widget.viewport(), self.spot(widget.viewport()))
            self.stroke(widget.viewport(), self.random.choice([LEFT, LEFT, RIGHT]))

    def zoom(self):
        """Turn the wheel over a plot, and then pan it."""
        if canvas := self.some(Canvas):
            pixel = self.spot(canvas.viewport()).toPointF()
            turn_wheel(canvas, pixel, self.random.choice([-3, 1, 5, 40]))
            self.stroke(canvas.viewport(), Qt.MouseButton.MiddleButton)

    def sweep_slider(self):
        if slider := self.some(QSlider):
            self.stroke(slider)

    def type_text(self):
        if box := self.some(self.random.choice([QLineEdit] * 3 + [QPlainTextEdit])):
            box.setFocus()
            box.selectAll()
            QTest.keyClicks(box, self.random.choice(TEXTS))
            if self.random.random() < 0.7:
                QTest.keyClick(box, KEY.Key_Return)

    def use_files(self):
        """Save, New or Open, perhaps with a number still being typed; or a change from outside."""
        key = self.random.choice([KEY.Key_S, KEY.Key_S, KEY.Key_N, KEY.Key_O, None])
        if key is None:
            self.watchdog.change_the_file()
            return
        noise, typed = self.window.sidebar.controls.get("noise"), self.random.randrange(50) / 100
        if typing := key == KEY.Key_S and noise and noise.isVisible():
            noise.box.setFocus()
            noise.box.selectAll()
            QTest.keyClicks(noise.box, str(typed))
        QTest.keyClick(QApplication.focusWidget() or self.window, key, CTRL)
        # In the editor, Save turns to a step that has a mistake. Undo then brings the number back.
        labs = (
            self.driver.document.history.labs
            if self.window.lesson_editor.on_show
            else [self.driver.lab]
        )
        assert not typing or typed in [lab.noise for lab in labs]

    def use_a_lesson(self):
        if self.driver.document.in_lesson:
            QTest.keyClick(self.window, self.random.choice([KEY.Key_PageDown, KEY.Key_PageUp]))
        elif self.random.random() < 0.4:
            self.window.lesson_player.open(self.random.choice(lessons.BUILT_IN))

    def choose_a_figure(self):
        document = self.driver.document
        document.finish_typing()
        own, name = document.own_lab, self.random.choice(list(figures()))
        self.driver.figure(name)
        assert document.own_lab == own
        in_editor = self.window.lesson_editor.on_show and document.lab == figures()[name].lab
        self.done["choose a figure"] += document.figure == name or in_editor

    def leave_while_playing(self):
        document, player = self.driver.document, self.window.player
        document.finish_typing()
        own = document.own_lab
        self.window.lesson_player.open(lessons.BUILT_IN[0])
        self.driver.drawn()
        player.toggle()
        played = player.playing
        self.driver.key(KEY.Key_L, CTRL)
        assert document.own_lab == own and not player.playing
        self.done["leave a lesson while it plays"] += played

    def answer_a_question(self):
        """Open a lesson if need be, go on to a question that is still open, and answer it."""
        lesson_player, panel = self.window.lesson_player, self.window.lesson_panel
        self.window.home.leave()
        if lesson_player.lesson is None or lesson_player.at_the_end:
            lesson_player.open(self.random.choice(lessons.BUILT_IN))
        if lesson_player.needs_student:
            self.say_who()
        while not (
            lesson_player.asking
            and lesson_player.step.response
            and not lesson_player.answer.committed
        ):
            if lesson_player.at_the_end:
                self.answers.take_note()
                lesson_player.rounds.start_again()
                return
            lesson_player.go_forward()
        self.window.redraw_now()
        if choices := [row.button for row in panel.answer.rows if row.isVisible()]:
            click(self.random.choice(choices))
        for box in (panel.answer.number, panel.answer.words):
            if box.isVisible():
                box.selectAll()
                QTest.keyClicks(box, self.random.choice(TEXTS))
        if lesson_player.step.on_picture:
            self.scribble()
        click(panel.forward)
        self.window.redraw_now()
        if panel.give_up.isVisible():
            click(panel.give_up)
        self.done["answer a question"] += lesson_player.answer.committed and bool(
            lesson_player.answer.text
        )

    def scribble(self):
        """Strokes on the plots, each of which may be undone or started over."""
        for _ in range(3):
            self.use_canvas()
            if popup := QApplication.activePopupWidget():
                QTest.keyClick(popup, KEY.Key_Escape)
            self.window.redraw_now()
            chance = self.random.random()
            if chance < 0.2 and self.window.workspace.plot_answers.picks.can_undo:
                self.driver.menu("Edit", "Undo")
            elif chance < 0.3:
                click(self.window.workspace.answer_status.start_over)

    def open_a_first_lesson(self):
        """One of the first five, which are quick to compute."""
        self.window.home.leave()
        self.driver.document.finish_typing()
        self.window.lesson_player.open(self.random.choice(lessons.BUILT_IN[:5]))
        if self.window.lesson_player.needs_student:
            self.say_who()

    def answer_on_the_plot(self):
        lesson_player = self.window.lesson_player
        self.open_a_first_lesson()
        steps = lesson_player.lesson.steps
        lesson_player.go_to(self.random.choice([n for n, s in enumerate(steps) if s.on_picture]))
        self.driver.drawn()
        if lesson_player.answer_is_open:
            self.scribble()
            self.done["answer on the plot"] += bool(lesson_player.answer_text)
            click(self.window.lesson_panel.forward)

    def reach_the_last_page(self):
        lesson_player = self.window.lesson_player
        self.open_a_first_lesson()
        lesson_player.go_to(len(lesson_player.lesson.steps) - 1)
        for _ in range(5):
            self.window.redraw_now()
            self.driver.key(KEY.Key_PageDown)
        self.window.redraw_now()
        self.done["reach the last page"] += self.window.last_page.isVisible()

    def say_who(self):
        self.window.redraw_now()
        form = self.window.lesson_panel.student_form
        form.name.selectAll()
        QTest.keyClicks(form.name, self.random.choice(STUDENTS))
        click(form.start)
        self.answers.check_own_work()

    def change_student(self):
        """After an answer, so that there is something to leak."""
        lesson_player = self.window.lesson_player
        self.answer_a_question()
        self.answers.take_note()
        before = lesson_player.student
        self.driver.menu("This lesson", "Change student")
        self.window.redraw_now()
        if lesson_player.needs_student:
            assert not self.window.lesson_panel.answer.isVisible() and not lesson_player.answer.text
            self.say_who()
            self.done["change student"] += lesson_player.student != before

    def start_again(self):
        """Undo, if it follows, brings back every answer."""
        lesson_player = self.window.lesson_player
        self.answer_a_question()
        self.answers.take_note()
        before = lesson_player.answer
        self.driver.menu("This lesson", "Start again")
        if lesson_player.lesson and self.random.random() < 0.5:
            self.driver.menu("Edit", "Undo")
            assert lesson_player.answer == before
            self.done["start again"] += before.committed

    def use_the_editor(self, name=None):
        """With no `name`, the editor is opened now and then, and worked while it is on show."""
        if name or self.window.lesson_editor.on_show or self.random.random() < 0.2:
            name = name or self.random.choice(list(self.editor.by_name))
            self.editor.open()
            self.done[name] += self.editor.by_name[name]()

    def visit(self, scene=None):
        """Click a card on Home: by default that of the scene least visited."""
        scene = scene or min(SCENES, key=self.done.__getitem__)
        self.driver.scene(scene)
        self.window.redraw_now()
        self.done[scene] += (
            scene_of(self.driver.lab).name == scene and self.window.plot_grid.isVisible()
        )

    def draw_a_digit(self):
        self.visit(PAD_SCENE.name)
        self.driver.drawn()
        before, panel = (
            self.driver.lab[TableData.strokes],
            self.window.plot_grid.panels.get(PAD.name),
        )
        if panel and panel.isVisible() and panel.plot:
            start, end = ((self.random.random(), self.random.random()) for _ in range(2))
            self.driver.drag(PAD.name, start, end)
        self.done["draw a digit"] += len(self.driver.lab[TableData.strokes]) > len(before) + 1

    def open_a_table(self):
        """Click about in the dialog, and open the table if that leaves a valid choice."""
        self.driver.document.finish_typing()
        name = self.random.choice(["iris.csv", "penguins.csv"])
        self.window.file_actions.open(RESOURCES / "data" / name)
        dialog = table_dialog()
        for _ in range(8):
            if self.random.random() < 0.2:
                click(self.random.choice(list(dialog.use_buttons.values())))
            box = self.random.choice(dialog.page.findChildren(QComboBox))
            QTest.keyClick(box, self.random.choice([KEY.Key_Down, KEY.Key_Up]))
            cells = self.random.choice(dialog.page.findChildren(QTableView)).viewport()
            QTest.mouseClick(cells, LEFT, NONE, self.spot(cells))
        assert dialog.ok_button.isEnabled() == dialog.page.is_ready and dialog.page.message
        click(dialog.ok_button)
        self.done["open a table"] += 1

    def pick(self):
        if combo := self.some(QComboBox):
            QTest.keyClick(combo, self.random.choice([KEY.Key_Down, KEY.Key_Down, KEY.Key_Home]))

    def press_key(self):
        keys, modifiers = self.random.choice([(KEYS, NONE), (WITH_CTRL, CTRL)])
        target = QApplication.focusWidget() or self.window
        QTest.keyClick(target, self.random.choice(keys), modifiers)

    def change_tab(self):
        tabs = self.window.tabs
        QTest.mouseClick(
            tabs, LEFT, NONE, tabs.tabRect(self.random.randrange(tabs.count())).center()
        )

    def use_menu(self):
        """Any item that opens no file dialog."""
        menus = [action.menu() for action in self.window.menuBar().actions()]
        menus = [*menus[1:5], self.window.menus.lesson]
        items = self.random.choice(menus).actions()
        items += [each for item in items if item.menu() for each in item.menu().actions()]
        self.random.choice([a for a in items if a.text() and "…" not in a.text()]).trigger()

    def check(self):
        """Let the window come to rest. Every plot must then equal a fresh computation."""
        window, document = self.window, self.driver.document
        window.home.leave()
        window.player.pause()
        if window.lesson_player.asking or window.lesson_player.covering:
            window.lesson_player.leave()
        self.answers.check_stored()
        click(window.editor_panel.picker.cancel)
        document.amend(shortened_runs(document.lab))
        self.driver.settle()
        forget_checkpoints()
        clear_caches()
        for name, panel in window.plot_grid.panels.items():
            if panel.isVisible():
                assert picture_of(panel.plot) == picture_of(render(name, document.lab, Computed()))
                assert not panel.canvas.status.isVisible()


def shortened_runs(lab):
    """The monkey can ask for hours of simulation, so runs are cut short before the wait."""
    for run in runs.all_runs():
        large = max(lab.get("simulation.dimension"), lab.get("histogram.dimension")) > 150
        most = 0 if large else 2
        if run is SEARCHES:  # a trial takes a second at the usual size
            most = 0 if lab[Hard.dimension] > Hard.dimension.default else 1
        lab = runs.stopped_at(lab, run, min(run.wanted(lab), most))
    held = tuple(each._replace(lab=shortened_runs(each.lab)) for each in lab.held)
    return lab.put(Shared.held.to(held))


def picture_of(plot):
    shades = [mark.values.tobytes() for mark in plot.visible if isinstance(mark, Shade)]
    return (
        plot.title,
        plot.subtitle,
        plot.caption,
        plot.values,
        plot.notice,
        plot.x,
        plot.y,
        csv_text(drawn_columns(plot)),
        shades,
    )
