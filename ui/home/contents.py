"""All that Home shows: the introduction, the courses, the scenes and the figures."""

from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from app.lessons.courses import Course, CourseLesson, courses
from app.lessons.stored_answers.sheets import Outcome
from app.lessons.stored_answers.students import Student
from app.scenes.figures import figures
from app.scenes.navigation import scenes_on
from app.scenes.registry import TABS
from app.scenes.thumbnails import thumbnail_path
from app.words import counted, figure_label, isolated, shortened
from ui.appearance import Appearance
from ui.home.card import Card
from ui.home.card_grid import CardGrid, FoldedCardGrid
from ui.home.introduction import Introduction
from ui.theme import GAP, LARGE_GAP, MARGIN, Style, styled
from ui.widgets import column, row

_WIDEST_EMS = 96


def _label(text: str, style: Style) -> QLabel:
    return styled(QLabel(text, textFormat=Qt.TextFormat.PlainText), style)


def _state_of(lesson: CourseLesson) -> str:
    if (score := lesson.score) and score.is_done:
        if score.count(Outcome.UNMARKED):
            return "✓ Done"
        return f"✓ {score.words} right" + (", on a repeat" if score.repeated else "")
    if lesson.step:
        return f"Step {lesson.step} of {lesson.steps}"
    return counted(lesson.cover.minutes, "minute") if lesson.cover.minutes else ""


def _progress_in(course: Course, student: Student | None) -> str:
    if not any(lesson.step for lesson in course.lessons):
        return counted(len(course.lessons), "lesson")
    whose = f" by {isolated(shortened(student.name, 24))}" if student and student.name else ""
    return f"{course.done} of {len(course.lessons)} done{whose}"


class HomeContents(QWidget):
    lesson_chosen = Signal(Path)
    scene_chosen = Signal(str)
    figure_chosen = Signal(str)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.introduction = Introduction(appearance)
        self.lesson_cards: dict[Path, Card] = {}
        self.scene_cards: dict[str, Card] = {}
        self.figure_cards: dict[str, Card] = {}
        self.progress_labels: dict[str, QLabel] = {}  # under each course's title
        self.grids: list[CardGrid] = []
        self._next_lesson = Path()
        self._column = column(self.introduction, gap=GAP)
        self.setLayout(self._column)
        self._add_courses()
        self.scenes_heading = self._add_heading("Every scene")
        self._add_scenes()
        self.figures_heading = self._add_heading("The papers’ figures")
        self._add_figures()
        self._column.addStretch()
        self.introduction.main_button.clicked.connect(self._choose_next_lesson)
        appearance.changed.connect(self._fit_margins)

    def _add_heading(self, text: str) -> QLabel:
        heading = _label(text, "heading")
        self._column.addSpacing(MARGIN)
        self._column.addWidget(heading)
        return heading

    def _add_grid(self, title: str, grid: CardGrid) -> QLabel:
        """Returns the label for a remark beside the title."""
        remark = _label("", "muted")
        remark.setMinimumWidth(1)
        self._column.addLayout(row(_label(title, "subheading"), remark, None, gap=LARGE_GAP))
        self._column.addWidget(grid)
        self._column.addSpacing(LARGE_GAP)
        self.grids.append(grid)
        return remark

    def _add_courses(self) -> None:
        for course in courses(None):
            cards = []
            for lesson in course.lessons:
                card = Card(self._appearance, f"{lesson.number}. {lesson.cover.title}")
                card.setToolTip(lesson.cover.question)
                card.clicked.connect(partial(self.lesson_chosen.emit, lesson.path))
                self.lesson_cards[lesson.path] = card
                cards.append(card)
            grid = FoldedCardGrid(cards, self._appearance)
            self.progress_labels[course.title] = self._add_grid(course.title, grid)

    def _add_scenes(self) -> None:
        for tab in TABS.values():
            cards = []
            for scene in scenes_on(tab):
                picture = thumbnail_path(scene)
                card = Card(self._appearance, scene.title, scene.question, picture=picture)
                card.clicked.connect(partial(self.scene_chosen.emit, scene.name))
                self.scene_cards[scene.name] = card
                cards.append(card)
            self._add_grid(tab.title, CardGrid(cards, self._appearance))

    def _add_figures(self) -> None:
        """A figure's name is that of its paper and its number, as in line-3."""
        for paper, names in groupby(figures(), lambda name: name.partition("-")[0]):
            cards = []
            for name in names:
                card = Card(self._appearance, figures()[name].title, figure_label(name))
                card.clicked.connect(partial(self.figure_chosen.emit, name))
                self.figure_cards[name] = card
                cards.append(card)
            self._add_grid(f"The {paper} paper", CardGrid(cards, self._appearance))

    def show_progress(self, student: Student | None) -> None:
        """The main button leads through the courses, in the order in which they are shown."""
        listed = courses(student)
        following = next(filter(None, (course.next_lesson for course in listed)), None)
        for course in listed:
            self.progress_labels[course.title].setText(_progress_in(course, student))
            for lesson in course.lessons:
                card = self.lesson_cards[lesson.path]
                card.set_words(card.title, _state_of(lesson), is_done=lesson.done)
                is_under_way = lesson is course.next_lesson and lesson.step > 0
                card.is_current = lesson is following or is_under_way
        lesson = following or listed[0].lessons[0]
        is_begun = following and (lesson.step or listed[0].done)
        verb = "Continue:" if is_begun else "Start"
        self.introduction.main_button.setText(f"{verb} lesson {lesson.number}")
        self._next_lesson = lesson.path
        for grid in self.grids:
            grid.arrange()

    def _choose_next_lesson(self) -> None:
        self.lesson_chosen.emit(self._next_lesson)

    def _fit_margins(self) -> None:
        side = max((self.width() - _WIDEST_EMS * self._appearance.em) // 2, MARGIN + GAP)
        self._column.setContentsMargins(side, LARGE_GAP, side, MARGIN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_margins()
