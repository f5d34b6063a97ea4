"""The menus and their shortcuts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from app.model.layouts import LAYOUTS
from app.model.points import Points
from app.scenes.registry import TABS
from ui.appearance import THEMES
from ui.controls.points_table import paste_points
from ui.dialogs.glossary import show_glossary
from ui.dialogs.help import CREDITS, SHORTCUTS, show_page
from ui.dialogs.manual_page import show_manual_page
from ui.dialogs.send_features import send_two_features
from ui.document import Document
from ui.plots.zooming import STEP
from ui.widgets import without_mnemonic
from ui.window.menu_commands import MenuCommands, MenuTargets

Option = TypeVar("Option")


class Menus(QObject):
    """What only the window itself can do is asked for by a signal."""

    quit_wanted = Signal()
    points_table_wanted = Signal()
    tab_chosen = Signal(str)

    def __init__(self, bar: QMenuBar, document: Document, targets: MenuTargets) -> None:
        super().__init__(bar)
        self._document = document
        self._targets = targets
        self._commands = MenuCommands(document, targets)
        self._parent = bar.window()  # of the dialogs, the pop-up menus and the shortcuts
        self.plot = QMenu(self._parent)  # also opened by each panel's own button
        self.lesson = QMenu("This &lesson", bar)  # likewise, by the lesson's panel
        self.all = QMenu(self._parent)  # stands in for the menu bar while presenting
        builders = {
            "&File": self._file,
            "&Edit": self._edit,
            "&Data": self._data,
            "&View": self._view,
            "&Teach": self._teach,
            "&Help": self._help,
        }
        for title, build in builders.items():
            menu = bar.addMenu(title)
            build(menu)
            self.all.addMenu(menu)

    def _add(self, menu: QMenu, text: str, action: Callable[[], object], *keys: str) -> QAction:
        made = menu.addAction(text)
        made.triggered.connect(lambda: self._document.finish_typing() and action())
        if keys:
            made.setShortcuts([QKeySequence(key) for key in keys])
            self._parent.addAction(made)  # the shortcut must outlive a hidden menu bar
        return made

    def _add_for_plot(self, menu: QMenu, text: str, action: Callable[[], object], key: str) -> None:
        self.plot.addAction(self._add(menu, text, action, key))

    def _one_of(
        self,
        menu: QMenu,
        options: Mapping[Option, str],
        chosen: Option,
        choose: Callable[[Option], None],
    ) -> None:
        group = QActionGroup(menu)
        for option, text in options.items():
            action = group.addAction(self._add(menu, text, partial(choose, option)))
            action.setCheckable(True)
            action.setChecked(option == chosen)

    def refresh(self) -> None:
        self._refresh_undo()
        lesson_player = self._targets.lesson_player
        for action in self._in_lesson:
            action.setEnabled(lesson_player.lesson is not None)
        for action in self._for_student:
            action.setEnabled(lesson_player.lesson is not None and not lesson_player.needs_student)
        for action in self._only_in_homework:
            action.setVisible(lesson_player.is_homework)
        for action in self._not_in_homework:
            action.setVisible(not lesson_player.is_homework)
        for action in self._stepping:
            action.setEnabled(self._targets.player.available)

    def _file(self, menu: QMenu) -> None:
        file_actions = self._targets.file_actions
        exporter = self._targets.exporter
        self._add(menu, "&New lab", file_actions.new, "Ctrl+N")
        self._add(menu, "&Open…", file_actions.choose_and_open, "Ctrl+O")
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(lambda: self._list_recent(recent))
        self._add(menu, "&Save", file_actions.save, "Ctrl+S")
        self._add(menu, "Save &as…", partial(file_actions.save, rename=True), "Ctrl+Shift+S")
        menu.addSeparator()
        self._add_for_plot(menu, "&Export plot…", exporter.save_picture, "Ctrl+E")
        self._add_for_plot(menu, "Export n&umbers…", exporter.save_numbers, "Ctrl+Shift+E")
        menu.addSeparator()
        self._add(menu, "O&pen a lesson…", file_actions.choose_lesson)
        self._this_lesson(self.lesson)
        menu.addMenu(self.lesson)
        menu.addSeparator()
        self._add(menu, "&Quit", self.quit_wanted.emit, "Ctrl+Q")

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._targets.file_actions.recent:
            self._add(
                menu, without_mnemonic(str(path)), partial(self._targets.file_actions.open, path)
            )
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        exporter = self._targets.exporter
        self.undo = self._add(menu, "&Undo", self._commands.undo, "Ctrl+Z")
        self.redo = self._add(menu, "&Redo", self._commands.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._targets.marking.drawn.connect(self._refresh_undo)
        menu.addSeparator()
        self._add_for_plot(menu, "&Copy plot", exporter.copy_picture, "Ctrl+Shift+C")
        self._add_for_plot(menu, "Copy as co&mmand", exporter.copy_command, "Ctrl+K")
        self._add(menu, "&Paste points", partial(paste_points, self._document), "Ctrl+V")
        menu.addSeparator()
        control = self._targets.run_control
        self._add(menu, "&Hold curves", control.hold_curves, "Ctrl+G")
        self._add(menu, "Re&lease held curves", control.release_curves, "Ctrl+Shift+G")

    def _refresh_undo(self) -> None:
        self.undo.setEnabled(self._commands.can_undo)
        self.redo.setEnabled(self._commands.can_redo)

    def _data(self, menu: QMenu) -> None:
        document = self._document
        self._add(menu, "&New sample", self._targets.run_control.new_sample, "Ctrl+Shift+N")
        menu.addSeparator()
        for layout, name in LAYOUTS.items():
            words = name if name.isupper() else name.lower()
            self._add(menu, f"Generate: {words}", partial(self._commands.generate, layout))
        self._add(menu, "Fisher's &iris", self._commands.load_iris)
        menu.addSeparator()
        self._add(menu, "&Open a table…", self._targets.file_actions.choose_table, "Ctrl+I")
        send = partial(send_two_features, self._parent, document)
        self._add(menu, "Send two features to the &Line learner…", send)
        self._add(menu, "&Table of points", self.points_table_wanted.emit, "Ctrl+Shift+T")
        self._add(
            menu, "&Swap the classes", lambda: document.set_points(document.lab.points.swapped())
        )
        self._add(menu, "&Clear points", lambda: document.load_points(Points()))

    def _play(self, menu: QMenu) -> None:
        control = self._targets.run_control
        player = self._targets.player
        self._add(menu, "&Run or pause", control.run_or_pause, "Ctrl+R")
        self._add(menu, "&Stop", control.stop, "Ctrl+.")
        self._add(menu, "Re&play", control.replay_run, "Ctrl+Shift+R")
        menu.addSeparator()
        self._stepping = [
            self._add(menu, "Step &forward", partial(player.step, 1), "Ctrl+Right"),
            self._add(menu, "Step &back", partial(player.step, -1), "Ctrl+Left"),
        ]
        self._add(
            menu, "&Next page, or next example", partial(self._commands.turn_page, 1), "PgDown"
        )
        self._add(menu, "B&ack", partial(self._commands.turn_page, -1), "PgUp")

    def _this_lesson(self, menu: QMenu) -> None:
        lesson_player = self._targets.lesson_player
        hand_in = self._add(menu, "&Hand in…", lesson_player.show_last_page)
        export = self._add(menu, "Export &my answers…", self._targets.homework.export_answers)
        earlier = self._add(
            menu, "Ea&rlier answers…", self._targets.lesson_panel.show_earlier_answers
        )
        start_again = self._add(menu, "&Start again", lesson_player.rounds.start_again)
        self._for_student = [hand_in, export, earlier, start_again]
        self._only_in_homework = [hand_in]
        self._not_in_homework = [export, start_again]
        self._add(menu, "&Change student", self._commands.change_student)
        self._in_lesson = [self._add(menu, "&Leave the lesson", lesson_player.leave, "Ctrl+L")]

    def _teach(self, menu: QMenu) -> None:
        targets = self._targets
        self._add(menu, "&Present", targets.presenting.toggle, "F5", "F11", "Ctrl+Shift+P")
        menu.addSeparator()
        self._add(menu, "&Add this view as a step", targets.lesson_editor.add_view, "Ctrl+Shift+L")
        edit = self._add(menu, "&Edit this lesson", targets.lesson_editor.edit_lesson)
        self._in_lesson.append(edit)
        menu.addSeparator()
        hand_out = self._add(menu, "&Hand out…", targets.homework.hand_out)
        worksheets = self._add(menu, "&Worksheets and variants…", targets.homework.worksheet)
        self._not_in_homework += [edit, hand_out, worksheets]
        self._add(menu, "&Mark homework", targets.marking.open)

    def _view(self, menu: QMenu) -> None:
        targets = self._targets
        appearance = self._targets.appearance
        self._add(menu, "H&ome", targets.home.toggle, "F3", "Ctrl+J")
        tabs = menu.addMenu("Ta&bs")
        for number, tab in enumerate(TABS.values(), 1):
            self._add(tabs, tab.title, partial(self.tab_chosen.emit, tab.name), f"Ctrl+{number}")
        tabs.addSeparator()
        go_to_part = targets.key_order.go_to_part
        self._add(tabs, "&Next part of the window", partial(go_to_part, 1), "F6")
        self._add(tabs, "&Previous part of the window", partial(go_to_part, -1), "Shift+F6")
        self._play(menu.addMenu("&Play"))
        menu.addSeparator()
        self._add(menu, "Zoom &in\t+", partial(self._commands.zoom, STEP))
        self._add(menu, "Zoom o&ut\t−", partial(self._commands.zoom, 1 / STEP))
        self._add(menu, "&Reset zoom\t0", lambda: targets.plot_grid.active.canvas.zooming.reset())
        self._add(menu, "&Enlarge or restore the plot", targets.plot_grid.toggle_enlarged, "Ctrl+B")
        self._add_for_plot(menu, "Read as a &table", targets.exporter.show_numbers, "Ctrl+T")
        menu.addSeparator()
        self._add(menu, "&Larger text", partial(appearance.step_text_size, 1), "Ctrl++", "Ctrl+=")
        self._add(menu, "&Smaller text", partial(appearance.step_text_size, -1), "Ctrl+-")
        self._add(menu, "&Normal text", partial(appearance.step_text_size, 0), "Ctrl+0")
        self._one_of(menu.addMenu("T&heme"), THEMES, appearance.theme, appearance.set_theme)
        motion = menu.addAction("&Motion")
        motion.setCheckable(True)
        motion.setChecked(appearance.motion)
        motion.toggled.connect(appearance.set_motion)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Glossary", partial(show_glossary, self._parent), "F1", "Ctrl+Shift+H")
        self._add(menu, "&Shortcuts", partial(show_page, self._parent, SHORTCUTS))
        self._add(menu, "&Free entropy", partial(show_manual_page, self._parent, "free-entropy"))
        self._add(menu, "&Credits", partial(show_page, self._parent, CREDITS))
