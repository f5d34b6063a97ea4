"""The monkey's moves as a student who practises with a lesson."""

from functools import partial
from typing import get_args

from PySide6.QtTest import QTest

from app import lessons
from app.lessons.responses.kinds import Response
from tests.paths import DATA
from tests.ui.driver import CTRL
from tests.ui.lessons.homework_student import retype
from tests.ui.monkey.blind_moves import KEY, TEXTS
from tests.ui.monkey.moves import Moves, click
from ui.plots.canvas import Canvas

LESSON = DATA / "release-3" / "lesson.toml"  # it has every kind of answer
KINDS = get_args(Response)
STUDENTS = ["Ada", "ADA", "Bob", "<b>Eve & Co"]
STUDENT_NUMBERS = ["1", "002", "=ab 3"]


class LessonMoves(Moves):
    def goals(self):
        return {
            **{f"practice: {kind.__name__}": partial(self.practise, kind) for kind in KINDS},
            "answer a question": self.answer_a_question,
            "answer on the plot": self.answer_on_the_plot,
            "reach the last page": self.reach_the_last_page,
            "leave a lesson while it plays": self.leave_while_playing,
            "change student": self.change_student,
            "start again": self.start_again,
            "dialog: Earlier answers": self.read_earlier_answers,
        }

    def weights(self):
        return {
            self.use_a_lesson: 2,
            self.leave_while_playing: 0.5,
            self.answer_a_question: 1,
            self.answer_on_the_plot: 1,
            self.reach_the_last_page: 0.3,
            self.change_student: 1,
            self.start_again: 0.5,
        }

    def open(self, path):
        self.window.home.leave()
        self.driver.document.finish_typing()
        self.window.lesson_player.open(path)
        if self.window.lesson_player.needs_student:
            self.say_who()
        self.window.redraw_now()

    def open_a_first_lesson(self):
        """One of the first five, which are quick to compute."""
        self.open(self.random.choice(lessons.BUILT_IN[:5]))

    def say_who(self):
        self.window.redraw_now()
        panel = self.window.lesson_panel
        if self.window.lesson_player.is_homework:
            form = panel.homework_form
            retype(form.number, self.random.choice(STUDENT_NUMBERS))
        else:
            form = panel.student_form
        retype(form.name, self.random.choice(STUDENTS))
        click(form.start)
        self.monkey.answers.check_own_work()

    def go_to_a_step(self, kind):
        lesson_player = self.window.lesson_player
        steps = enumerate(lesson_player.lesson.steps)
        places = [place for place, step in steps if isinstance(step.response, kind)]
        lesson_player.go_to(self.random.choice(places))
        self.driver.settle()

    def give_an_answer(self):
        """Of whatever kind the step takes. Returns whether there is one now."""
        lesson_player, panel = self.window.lesson_player, self.window.lesson_panel
        if choices := [row.button for row in panel.answer.rows if row.isVisible()]:
            click(self.random.choice(choices))
        for box in (panel.answer.number, panel.answer.words):
            if box.isVisible():
                box.selectAll()
                QTest.keyClicks(box, self.random.choice(TEXTS))
        if lesson_player.step.on_picture:
            self.scribble()
        if lesson_player.step.on_picture and not lesson_player.answer_text:
            self.answer_by_keys()
        return bool(lesson_player.answer_text)

    def answer_by_keys(self):
        """Go to something on a plot, and pick it or drag it."""
        if canvas := self.monkey.blind.some(Canvas):
            canvas.setFocus()
            drag = [KEY.Key_D, KEY.Key_Right, KEY.Key_Up, KEY.Key_D]
            for key in [KEY.Key_N, *self.random.choice([[KEY.Key_Return], drag])]:
                QTest.keyClick(canvas, key)
            self.window.redraw_now()

    def practise(self, kind):
        """Give an answer of this kind, and have it checked."""
        lesson_player = self.window.lesson_player
        self.return_to_the_lab()
        self.open(LESSON)
        self.go_to_a_step(kind)
        if not lesson_player.answer_is_open:
            lesson_player.rounds.start_again()
        elif self.give_an_answer():
            self.driver.check()
            answer = lesson_player.answer
            self.done[f"practice: {kind.__name__}"] += bool(answer.committed or answer.first)

    def read_earlier_answers(self):
        self.start_again()
        self.driver.menu("This lesson", "Earlier answers")

    def answer_a_question(self):
        """Open a lesson if need be, go on to a question that is still open, and answer it."""
        lesson_player, panel = self.window.lesson_player, self.window.lesson_panel
        self.window.home.leave()
        if lesson_player.lesson is None or lesson_player.at_the_end or lesson_player.is_homework:
            lesson_player.open(self.random.choice(lessons.BUILT_IN))
        if lesson_player.needs_student:
            self.say_who()
        while not (
            lesson_player.asking
            and lesson_player.step.response
            and not lesson_player.answer.committed
        ):
            if lesson_player.at_the_end:
                self.monkey.answers.take_note()
                lesson_player.rounds.start_again()
                return
            lesson_player.go_forward()
        self.window.redraw_now()
        self.give_an_answer()
        click(panel.forward)
        self.window.redraw_now()
        if panel.give_up.isVisible():
            click(panel.give_up)
        self.done["answer a question"] += lesson_player.answer.committed and bool(
            lesson_player.answer.text
        )

    def use_a_lesson(self):
        if self.driver.document.in_lesson:
            QTest.keyClick(self.window, self.random.choice([KEY.Key_PageDown, KEY.Key_PageUp]))
        elif self.random.random() < 0.4:
            self.window.lesson_player.open(self.random.choice(lessons.BUILT_IN))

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

    def scribble(self):
        """Strokes on the plots, each of which may be undone or started over."""
        for _ in range(3):
            self.monkey.blind.use_canvas()
            self.monkey.blind.close_popup()
            self.window.redraw_now()
            chance = self.random.random()
            if chance < 0.2 and self.window.workspace.plot_answers.picks.can_undo:
                self.driver.menu("Edit", "Undo")
            elif chance < 0.3:
                click(self.window.workspace.answer_status.start_over)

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

    def change_student(self):
        """After an answer, so that there is something to leak."""
        lesson_player = self.window.lesson_player
        self.answer_a_question()
        self.monkey.answers.take_note()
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
        self.driver.document.finish_typing()  # a refused number would stop the command
        self.driver.drawn()  # which brings the menus up to date
        self.monkey.answers.take_note()
        before, lesson = lesson_player.answer, lesson_player.lesson
        self.driver.menu("This lesson", "Start again")
        if lesson_player.lesson is lesson:  # it is not offered in homework, or before a sign-in
            assert lesson_player.is_homework or lesson_player.needs_student or not lesson
        elif self.random.random() < 0.5:
            self.driver.menu("Edit", "Undo")
            after = lesson_player.answer
            if before.correct is None:  # its verdict may have arrived since
                after = after._replace(correct=None)
            assert after == before, f"{before} became {after}"
            self.done["start again"] += before.committed
