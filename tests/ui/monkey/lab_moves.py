"""The monkey's moves outside lessons: scenes, figures, tables and saved labs."""

from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QTableView,
)

from app import RESOURCES
from app.data.table_settings import TableData
from app.scenes.figures import figures
from app.scenes.navigation import scene_of
from app.scenes.registry import SCENES, scenes_in_each_mode
from app.topics.real_data.draw_a_digit import PAD
from app.topics.real_data.draw_a_digit import SCENE as PAD_SCENE
from tests.ui.driver import CTRL, LEFT, NONE, table_dialog
from tests.ui.monkey.blind_moves import KEY
from tests.ui.monkey.moves import Moves, click


def mode_goal(scene):
    return f"{scene.name}: {scene.mode_name}"


class LabMoves(Moves):
    def goals(self):
        modes = [scene for scene in scenes_in_each_mode() if scene.modes]
        return {
            **{scene: partial(self.visit, scene) for scene in SCENES},
            **{mode_goal(scene): partial(self.choose_a_mode, scene) for scene in modes},
            "draw a digit": self.draw_a_digit,
            "open a table": self.open_a_table,
            "choose a figure": self.choose_a_figure,
        }

    def weights(self):
        return {
            self.use_files: 2,
            self.choose_a_figure: 1,
            self.visit: 3,
            self.draw_a_digit: 0.5,
            self.open_a_table: 0.5,
        }

    def visit(self, scene=None):
        """Click a card on Home: by default that of the scene least visited."""
        scene = scene or min(SCENES, key=self.done.__getitem__)
        self.driver.scene(scene)
        self.window.redraw_now()
        self.done[scene] += (
            scene_of(self.driver.lab).name == scene and self.window.plot_grid.isVisible()
        )

    def choose_a_mode(self, scene):
        self.visit(scene.name)
        if button := self.window.sidebar.modes.buttons.get(scene.mode_name):
            click(button)
        self.window.redraw_now()
        self.done[mode_goal(scene)] += mode_goal(scene_of(self.driver.lab)) == mode_goal(scene)

    def choose_a_figure(self):
        document = self.driver.document
        document.finish_typing()
        own, name = document.own_lab, self.random.choice(list(figures()))
        self.driver.figure(name)
        assert document.own_lab == own, f"{own.changed} became {document.own_lab.changed}"
        in_editor = self.window.lesson_editor.on_show and document.lab == figures()[name].lab
        self.done["choose a figure"] += document.figure == name or in_editor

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
        if len(self.driver.lab[TableData.strokes]) > len(before) + 1:
            self.done["draw a digit"] += 1
        else:  # the table may have no pictures
            with self.watchdog.agreeing():
                self.driver.menu("File", "New lab")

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
            QTest.mouseClick(cells, LEFT, NONE, self.monkey.blind.spot(cells))
        assert dialog.ok_button.isEnabled() == dialog.page.is_ready and dialog.page.message
        click(dialog.ok_button)
        self.done["open a table"] += 1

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
