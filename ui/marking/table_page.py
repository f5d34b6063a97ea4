"""The table of students and questions, with the chosen cell's answer beside it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLabel, QLineEdit, QTableView, QWidget

from ui.appearance import Appearance
from ui.dialogs import questions
from ui.marking import cell_texts
from ui.marking.cell_panel import CellPanel
from ui.marking.marks_model import FIRST_QUESTION, NAME, NUMBER, MarksModel
from ui.marking.session import MarkingSession
from ui.marking.signs import Sign, picture_of
from ui.theme import GAP, LARGE_GAP, SMALL_GAP, styled
from ui.widgets import column, named, row

_PANEL_EMS = 29


class TablePage(QWidget):
    def __init__(self, session: MarkingSession, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self._appearance = appearance
        self._sized_for: object = None
        self.model = MarksModel(appearance)
        self.view = named(QTableView(wordWrap=False), "Marks")
        self.view.setTabKeyNavigation(False)
        self.view.setModel(self.model)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.view.selectionModel().currentChanged.connect(self._draw_cell)
        self.view.installEventFilter(self)
        self.search = named(QLineEdit(placeholderText="Find a student"), "Find a student")
        self.search.textEdited.connect(self._find)
        self.search.returnPressed.connect(self.take_focus)
        self.panel = CellPanel(session, appearance)
        self.panel.points.given.connect(self.take_focus)
        self._signs = {sign: QLabel() for sign in Sign}
        legend = [
            row(picture, styled(QLabel(sign.value), "small"), gap=SMALL_GAP)
            for sign, picture in self._signs.items()
        ]
        top = row(self.search, *legend, None, gap=LARGE_GAP)
        body = row(self.view, self.panel, gap=0, stretch=self.view)
        self.setLayout(column(top, body, gap=GAP, stretch=body))

    def draw(self) -> None:
        assert self._session.marking
        appearance = self._appearance
        before = self.view.currentIndex()
        self.model.follow(self._session.marking)
        if not self.view.currentIndex().isValid():
            self._select(min(max(before.row(), 0), self.model.rowCount() - 1))
        for sign, label in self._signs.items():
            label.setPixmap(
                picture_of(sign, appearance.colours, appearance.em, appearance.pixel_ratio)
            )
        self._size_cells()
        self._size_panel()
        self._draw_cell()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_panel()

    def _size_panel(self) -> None:
        self.panel.setFixedWidth(min(_PANEL_EMS * self._appearance.em, self.width() // 2))

    def take_focus(self) -> None:
        self.view.setFocus()

    def remove_student(self) -> None:
        student = self.model.rows[self.view.currentIndex().row()]
        question = (
            f"Remove {cell_texts.student(student)} from the marking? Their file stays where it is, "
            "and comes back with Look again unless you delete it."
        )
        if questions.confirm(self, "Remove a student", question):
            self._session.edit(lambda marking: marking.remove(student.key))

    def _size_cells(self) -> None:
        """By the size of text alone, since measuring every row would be slow."""
        em = self._appearance.em
        if em != self._sized_for:
            self._sized_for = em
            self.view.verticalHeader().setDefaultSectionSize(2 * em)
            self.view.horizontalHeader().setDefaultSectionSize(round(5.4 * em))
            self.view.setColumnWidth(NUMBER, 7 * em)
            self.view.setColumnWidth(NAME, 12 * em)

    def _select(self, student: int) -> None:
        question = max(self.view.currentIndex().column(), FIRST_QUESTION)
        self.view.setCurrentIndex(self.model.index(student, question))

    def _find(self, text: str) -> None:
        for place, student in enumerate(self.model.rows):
            if text.strip().casefold() in f"{student.number} {student.name}".casefold():
                self._select(place)
                return

    def _draw_cell(self) -> None:
        """A student's number, name or total shows their first answer."""
        index = self.view.currentIndex()
        self.panel.setVisible(index.isValid())
        if index.isValid():
            student = self.model.rows[index.row()]
            self.panel.draw(student, self.model.cell_at(index) or student.cells[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        is_on_answer = self.model.cell_at(self.view.currentIndex()) is not None
        return is_on_answer and self.panel.points.take_key(event)
