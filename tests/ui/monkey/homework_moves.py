"""The monkey's moves with homework: handing out, answering, handing in and marking."""

import shutil
from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
)

from app import lessons
from app.lessons.responses.questions import Describe
from tests.ui.marking.lecturer import click_cell
from tests.ui.monkey.blind_moves import KEY
from tests.ui.monkey.lesson_moves import KINDS, LESSON
from tests.ui.monkey.moves import Moves, click

MARKING_KEYS = [KEY.Key_0, KEY.Key_1, KEY.Key_F, KEY.Key_Delete, KEY.Key_Down, KEY.Key_PageDown]
PAGES = ["table", "words", "files", "statistics"]


class HomeworkMoves(Moves):
    def __init__(self, monkey):
        super().__init__(monkey)
        self.students_copy = self.watchdog.folder / "for-students.toml"
        self.hand_ins = self.watchdog.folder / "hand-ins"
        self.feedback = self.watchdog.folder / "feedback"
        self.hand_ins.mkdir()
        self.feedback.mkdir()

    def goals(self):
        return {
            "dialog: Hand out": self.hand_out,
            "progress: Hand out": self.hand_out,
            "dialog: Before you hand it out": self.hand_out,
            **{f"homework: {kind.__name__}": partial(self.answer, kind) for kind in KINDS},
            "hand in": self.hand_in,
            "question: Hand in": self.hand_in,
            "progress: Hand in": self.hand_in,
            "mark a class": self.mark,
            "progress: Mark homework": self.mark,
            **{f"marking: {page}": partial(self.use_a_page, page) for page in PAGES},
            "question: Mark homework": self.mark_one_file,
            "export marks": self.export_marks,
            "question: Export marks": self.export_marks,
            "write feedback": self.write_feedback,
            "question: Write feedback": self.write_feedback,
            "progress: Write feedback": self.write_feedback,
        }

    def hand_out(self):
        self.return_to_the_lab()
        self.monkey.lessons.open(LESSON)
        with self.watchdog.agreeing(self.students_copy):
            self.driver.menu("Teach", "Hand out")
        assert lessons.load(self.students_copy).is_students_copy

    def open_homework(self):
        lesson_player = self.window.lesson_player
        if not self.students_copy.exists():
            self.hand_out()
            self.monkey.close_dialogs()
        self.return_to_the_lab()
        self.monkey.lessons.open(self.students_copy)
        assert lesson_player.is_homework and lesson_player.student.number

    def answer(self, kind):
        """Nothing may be locked or revealed in homework."""
        lesson_player = self.window.lesson_player
        self.open_homework()
        self.monkey.lessons.go_to_a_step(kind)
        self.done[f"homework: {kind.__name__}"] += self.monkey.lessons.give_an_answer()
        click(self.window.lesson_panel.forward)
        assert not (lesson_player.revealed or lesson_player.answer.committed)

    def hand_in(self):
        """With an answer in words, so that the lecturer has one to read."""
        self.answer(Describe)
        self.driver.menu("This lesson", "Hand in")
        self.window.redraw_now()
        path = self.hand_ins / f"{self.random.randrange(3)}.pdf"
        path.unlink(missing_ok=True)
        with self.watchdog.agreeing(path):
            assert click(self.window.hand_in_page.hand_in)
        assert path.read_bytes().startswith(b"%PDF")
        self.done["hand in"] += 1

    def _choose_files(self, source):
        if not any(self.hand_ins.iterdir()):
            self.hand_in()
        self.return_to_the_lab()
        self.driver.menu("Teach", "Mark homework")
        self.window.marking.session.close()
        start = self.window.marking.start
        with self.watchdog.agreeing(LESSON):
            assert click(start.lesson_file)
        with self.watchdog.agreeing(source):
            assert click(start.folder if source.is_dir() else start.zip)
        return start

    def mark(self):
        start = self._choose_files(self.hand_ins)
        with self.watchdog.agreeing():
            assert click(start.mark)
        assert self.window.marking.session.marking.rows
        self.done["mark a class"] += 1

    def mark_one_file(self):
        """The lab asks whether it belongs to the same class. Any answer may follow, or Cancel."""
        self.open_results()
        source = self.watchdog.folder / "late.pdf"
        shutil.copy(self.random.choice(sorted(self.hand_ins.iterdir())), source)
        click(self._choose_files(source).mark)

    def open_results(self):
        self.return_to_the_lab()
        self.driver.menu("Teach", "Mark homework")
        marking = self.window.marking.session.marking
        if not (marking and marking.rows and any(self.hand_ins.iterdir())):
            self.mark()
        return self.window.marking.results

    def use_a_page(self, name):
        results = self.open_results()
        page = getattr(results, name)
        if not click(results.switches[page]):
            self.hand_in()
            self.mark()
            return
        self.done[f"marking: {name}"] += page.isVisible()
        if page is results.table:
            marking = self.window.marking.session.marking
            student = self.random.randrange(len(marking.rows))
            click_cell(results, student, self.random.randrange(len(marking.questions)))
            click(page.panel.show_plot)
        for _ in range(4):
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, self.random.choice(MARKING_KEYS))

    def _open_the_table(self):
        """With a problem among the files, so that the lab asks before it writes anything."""
        results = self.open_results()
        click(results.switches[results.table])
        scan = self.hand_ins / "scan.pdf"
        scan.write_bytes(b"%PDF-1.4 and no more")
        with self.watchdog.agreeing():
            self.window.marking.session.look_again(self.hand_ins)
        scan.unlink()
        return results

    def export_marks(self):
        results = self._open_the_table()
        path = self.watchdog.folder / self.random.choice(["marks.csv", "marks.xlsx"])
        path.unlink(missing_ok=True)
        with self.watchdog.agreeing(path):
            click(results.export)
        self.done["export marks"] += path.exists()

    def write_feedback(self):
        results = self._open_the_table()
        for path in self.feedback.iterdir():
            path.unlink()
        with self.watchdog.agreeing(self.feedback):
            click(results.feedback)
        self.done["write feedback"] += any(self.feedback.iterdir())
