"""A seeded monkey that clicks, drags and types all over the window."""

import random
from collections import Counter

from PySide6.QtWidgets import (
    QDialog,
)

from tests.ui.driver import spin
from tests.ui.monkey.answer_book import AnswerBook
from tests.ui.monkey.blind_moves import BlindMoves
from tests.ui.monkey.dialog_moves import DialogMoves
from tests.ui.monkey.editor_moves import EditorMoves
from tests.ui.monkey.fresh_plots import check_plots
from tests.ui.monkey.homework_moves import HomeworkMoves
from tests.ui.monkey.lab_moves import LabMoves
from tests.ui.monkey.lesson_moves import LessonMoves
from tests.ui.monkey.moves import click
from tests.ui.monkey.watchdog import Watchdog


class Monkey:
    def __init__(self, driver, seed):
        self.driver = driver
        self.window = driver.window
        self.random = random.Random(seed)
        self.done = Counter()  # how often each goal was reached
        self.watchdog = Watchdog(self.window, self.random, self.done)
        self.answers = AnswerBook(self.window.lesson_player)
        self.window.workers.frame_due.connect(self.answers.note_late_verdicts)
        self.blind = BlindMoves(self)
        self.lab = LabMoves(self)
        self.lessons = LessonMoves(self)
        self.editor = EditorMoves(self)
        self.homework = HomeworkMoves(self)
        self.dialogs = DialogMoves(self)
        self.goals = {}
        self.weights = {self.aim_at_a_rare_goal: 2}
        for group in (self.blind, self.lab, self.lessons, self.editor, self.homework, self.dialogs):
            self.goals |= group.goals()
            self.weights |= group.weights()

    @property
    def missed(self):
        return [goal for goal in self.goals if not self.done[goal]]

    def aim_at_a_rare_goal(self):
        goals = self.random.sample(list(self.goals), len(self.goals))
        self.goals[min(goals, key=self.done.__getitem__)]()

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
        self.blind.close_popup()
        self.close_dialogs()

    def close_dialogs(self):
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                assert dialog is not self.window.error_report, dialog.detailedText()
                self.watchdog.take_note(dialog)
                self.blind.use_dialog(dialog)
                dialog.close()
        self.driver.activate()

    def check(self):
        """Let the window come to rest, and check the stored answers and the plots."""
        window = self.window
        window.home.leave()
        window.marking.leave()
        window.player.pause()
        if window.lesson_player.asking or window.lesson_player.covering:
            window.lesson_player.leave()
        self.answers.check_stored()
        click(window.editor_panel.picker.cancel)
        check_plots(self.driver)
