"""The monkey's moves that open the dialogs which no other move aims at."""

from functools import partial

from tests.ui.monkey.moves import Moves, click

QUESTION = """version = 3
title = "One question"
[[step]]
set.view.scene = "own-line"
ask = "How much is $1 + 1$?"
right = 2
"""
MENU_ITEMS = {  # by the name that the watchdog gives to the dialog
    "dialog: Glossary": ("Help", "Glossary"),
    "dialog: Shortcuts": ("Help", "Shortcuts"),
    "dialog: Credits": ("Help", "Credits"),
    "dialog: Where the free entropy comes from": ("Help", "Free entropy"),
    "dialog: Read as a table": ("View", "Read as a table"),
    "dialog: Send two features to the Line learner": ("Data", "Send two features"),
    "file: Export numbers": ("File", "Export numbers"),
}


class DialogMoves(Moves):
    def __init__(self, monkey):
        super().__init__(monkey)
        self.short_lesson = self.watchdog.folder / "short.toml"
        self.short_lesson.write_text(QUESTION, encoding="utf-8")

    def goals(self):
        return {
            **{name: partial(self.choose, *item) for name, item in MENU_ITEMS.items()},
            "dialog: Export plot": self.export_plot,
            "progress: Export animation": self.start_an_animation,
            "dialog: Worksheet": self.write_a_worksheet,
            "progress: Worksheet": self.write_a_worksheet,
            "dialog: Export my answers": self.export_answers,
            "progress: Export my answers": self.export_answers,
            "question: Unsaved work": self.drop_unsaved_work,
            "question: Changed on disk": self.save_over_a_change,
            "dialog: Take steps from other lessons": self.take_steps,
            "question: Save lesson": self.save_a_lesson_twice,
        }

    def choose(self, menu, item):
        self.return_to_the_lab()
        self.driver.drawn()
        self.driver.menu(menu, item)

    def _show_a_quick_scene(self):
        """One that can be played, and whose plots never take long."""
        self.return_to_the_lab()
        self.monkey.lab.visit("teacher")
        self.driver.drawn()

    def export_plot(self):
        self._show_a_quick_scene()
        kind = self.random.choice(["png", "svg", "pdf"])
        with self.watchdog.agreeing(self.watchdog.folder / f"plot.{kind}"):
            self.driver.menu("File", "Export plot")

    def start_an_animation(self):
        """It is cancelled, since a GIF takes many seconds."""
        self._show_a_quick_scene()
        with self.watchdog.agreeing(self.watchdog.folder / "plot.gif"):
            self.driver.menu("File", "Export plot")

    def _write_a_pdf(self, menu, item):
        self.return_to_the_lab()
        self.monkey.lessons.open(self.short_lesson)
        path = self.watchdog.folder / "paper.pdf"
        path.unlink(missing_ok=True)
        with self.watchdog.agreeing(path):
            self.driver.menu(menu, item)
        assert path.read_bytes().startswith(b"%PDF")

    def write_a_worksheet(self):
        self._write_a_pdf("Teach", "Worksheets")

    def export_answers(self):
        self._write_a_pdf("This lesson", "Export my answers")

    def drop_unsaved_work(self):
        self.choose("Edit", "Paste points")
        self.choose("Data", "Swap the classes")
        self.choose("File", "New lab")

    def save_over_a_change(self):
        """In the editor or in a figure, Save would save something else."""
        self.return_to_the_lab()
        with self.watchdog.agreeing():
            self.window.lesson_editor.close()
        self.choose("File", "Save as")
        self.watchdog.change_the_file()
        self.choose("File", "Save")

    def take_steps(self):
        self.return_to_the_lab()
        self.monkey.editor.open()
        with self.watchdog.agreeing():
            click(self.window.editor_panel.take)

    def save_a_lesson_twice(self):
        """Under two names, so that the lab asks whether the second is a new lesson."""
        self.return_to_the_lab()
        self.monkey.lessons.open(self.short_lesson)
        with self.watchdog.agreeing(self.watchdog.folder / "draft.toml"):
            self.driver.menu("Teach", "Edit this lesson")
        for name in ("first.toml", "second.toml"):
            with self.watchdog.agreeing(self.watchdog.folder / name):
                self.driver.menu("File", "Save as")
