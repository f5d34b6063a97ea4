"""The monkey's moves in the lesson editor. Each returns whether it had its effect."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driver import CTRL, LEFT, NONE
from tests.ui.monkey.moves import Moves, click

WORDS = ["Why?", "*a* **b**", "$x^2$", "$\\frac{$", "[[overlap]]", "{noise}", "{nothing}", "<b>"]


class EditorMoves(Moves):
    def __init__(self, monkey):
        super().__init__(monkey)
        self.lesson_editor, self.editor = self.window.lesson_editor, self.window.editor_panel
        self.by_name = {
            "add a step": self.add,
            "type in a step": self.type,
            "quote a number": self.quote,
            "use this view": self.use_view,
            "reorder steps": self.reorder,
            "delete a step": self.delete,
            "undo in the editor": self.undo,
            "preview": self.preview,
            "close the editor": self.close,
        }

    def goals(self):
        return {name: partial(self.use, name) for name in self.by_name}

    def weights(self):
        return {self.use: 8}

    def use(self, name=None):
        """With no `name`, the editor is opened now and then, and worked while it is on show."""
        if name or self.window.lesson_editor.on_show or self.random.random() < 0.2:
            name = name or self.random.choice(list(self.by_name))
            self.open()
            self.done[name] += self.by_name[name]()

    def open(self):
        """Start a lesson, or go back to the one that is open."""
        self.window.home.leave()
        self.window.marking.leave()
        if not self.lesson_editor.is_open:
            self.lesson_editor.add_view()
        elif not self.lesson_editor.on_show:
            self.window.lesson_player.leave()
        self.window.redraw_now()
        click(self.editor.picker.cancel)
        self.window.redraw_now()

    def _changes_the_lesson(self, button):
        before = self.lesson_editor.edited.lesson
        return click(button) and self.lesson_editor.edited.lesson != before

    def _add_unless_enabled(self, *buttons):
        if not any(button.isEnabled() for button in buttons):
            self.add()

    def add(self):
        return self._changes_the_lesson(self.editor.add)

    def type(self):
        form, before = self.editor.form, self.lesson_editor.edited.step
        box = self.random.choice([form.title, form.ask, form.explain])
        box.setFocus()
        QTest.keyClick(box, Qt.Key.Key_A, CTRL)
        QTest.keyClicks(box, self.random.choice(WORDS))
        return self.lesson_editor.edited.step != before

    def quote(self):
        picker, before = self.editor.picker, self.lesson_editor.edited.step
        click(self.editor.quote)
        for combo in (picker.source, picker.place):
            for _ in range(self.random.randrange(3)):
                QTest.keyClick(combo, Qt.Key.Key_Down)
        self.window.redraw_now()
        if not picker.quotes:  # they may take hours, and the settings are always ready
            QTest.keyClick(picker.source, Qt.Key.Key_End)
            self.window.redraw_now()
        for _ in range(self.random.randrange(4)):
            QTest.keyClick(picker.list, Qt.Key.Key_Down)
        return click(picker.insert) and self.lesson_editor.edited.step != before

    def use_view(self):
        """After a change of scene, so that the view is not the step's own already."""
        tabs = self.window.tabs
        other = self.random.choice([n for n in range(1, tabs.count()) if n != tabs.currentIndex()])
        QTest.mouseClick(tabs, LEFT, NONE, tabs.tabRect(other).center())
        return self._changes_the_lesson(self.random.choice(list(self.editor.form.use.values())))

    def reorder(self):
        self._add_unless_enabled(self.editor.up, self.editor.down)
        before = self.lesson_editor.edited.index
        return (
            click(self.editor.up) or click(self.editor.down)
        ) and self.lesson_editor.edited.index != before

    def delete(self):
        self._add_unless_enabled(self.editor.delete)
        return self._changes_the_lesson(self.editor.delete)

    def undo(self):
        self._add_unless_enabled(self.editor.undo)
        return self._changes_the_lesson(self.editor.undo)

    def preview(self):
        """A step with a mistake stops the preview and is chosen. The monkey then deletes it."""
        click(self.editor.preview)
        if self.lesson_editor.on_show:
            click(self.editor.delete) or self.add()
        return self.window.lesson_player.lesson is not None

    def close(self):
        return click(self.editor.exit) and not self.lesson_editor.is_open
