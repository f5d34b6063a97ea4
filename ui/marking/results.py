"""The four pages of a marking, the switch between them, and the buttons under them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget, QWidget

from app.homework.marking.class_rows import State
from app.words import counted, shortened
from ui.appearance import Appearance
from ui.marking.exporting import export_marks, write_feedback
from ui.marking.files_page import FilesPage, waiting
from ui.marking.session import MarkingSession
from ui.marking.start_form import ask_for_folder, ask_for_zip
from ui.marking.statistics_page import StatisticsPage
from ui.marking.table_page import TablePage
from ui.marking.words_page import WordsPage
from ui.tab_order import order_tab_key
from ui.theme import GAP, LARGE_GAP, styled
from ui.widgets import Text, button, column, row, rule

Page = TablePage | WordsPage | FilesPage | StatisticsPage


class Results(QWidget):
    page_chosen = Signal()

    def __init__(self, session: MarkingSession, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self._appearance = appearance
        self.table = TablePage(session, appearance)
        self.words = WordsPage(session)
        self.files = FilesPage(session)
        self.statistics = StatisticsPage(session, appearance)
        self.page: Page = self.table
        self._names: dict[Page, str] = {
            self.table: "Marks",
            self.words: "Words",
            self.files: "Files",
            self.statistics: "Statistics",
        }
        self.switches = {
            page: button(name, partial(self.show_page, page)) for page, name in self._names.items()
        }
        self.title = styled(Text(), "heading")
        self.summary = styled(Text(), "muted")
        self.more = styled(button("More", lambda: None), "link")
        self.more.setMenu(self._more_menu())
        tip = "Read the lesson and the hand-ins again. Your own marks are kept."
        self.look_again = button("Look again", session.look_again, tip)
        self.feedback = button("Write feedback…", partial(write_feedback, session))
        self.export = styled(button("Export marks…", partial(export_marks, session)), "primary")
        self._lay_out()

    def _more_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("Add hand-ins from a &zip or a PDF…", partial(self._add, is_folder=False))
        menu.addAction("Add hand-ins from a &folder…", partial(self._add, is_folder=True))
        self._remove = menu.addAction("&Remove the chosen student…", self.table.remove_student)
        menu.addSeparator()
        menu.addAction("Mark &other homework…", self._session.close)
        return menu

    def _add(self, *, is_folder: bool) -> None:
        if source := ask_for_folder(self) if is_folder else ask_for_zip(self):
            self._session.look_again(source)

    def _lay_out(self) -> None:
        self._switch = QFrame()
        self._switch.setObjectName("switch")
        self._switch.setLayout(row(*self.switches.values(), margin=2, gap=0))
        self._stack = QStackedWidget()
        for page, each in self.switches.items():
            each.setCheckable(True)
            self._stack.addWidget(page)
        buttons = self.more, self.look_again, self.feedback, self.export
        self._footer = QWidget()
        line = row(self.summary, *buttons, gap=GAP, stretch=self.summary)
        self._footer.setLayout(column(rule(), line, gap=GAP))
        parts = row(self.title, self._switch, stretch=self.title), self._stack, self._footer
        self.setLayout(column(*parts, margin=LARGE_GAP, gap=GAP, stretch=self._stack))
        order_tab_key(self)

    def show_page(self, page: Page) -> None:
        self.page = page
        self.draw()
        self.take_focus()
        self.page_chosen.emit()

    def take_focus(self) -> None:
        self.page.take_focus()

    def draw(self) -> None:
        """Only the page on show is drawn. In a lecture it is the one that names nobody."""
        marking = self._session.marking
        assert marking
        words = [cell for each in marking.rows for cell in each.cells if cell.state is State.WORDS]
        if not marking.rows:
            self.page = self.files
        elif self._appearance.presenting:
            self.page = self.statistics
        elif self.page is self.words and not words:
            self.page = self.table
        if self.page is self.statistics:
            self._session.document.inform("")  # a message may name a student's file
        self._switch.setVisible(not self._appearance.presenting)
        self._remove.setEnabled(self.page is self.table)
        counts: dict[Page, int] = {
            self.words: sum(cell.points is None for cell in words),
            self.files: waiting(marking),
        }
        for page, switch in self.switches.items():
            count = f" ({counts[page]:,})" if counts.get(page) else ""
            switch.setText(self._names[page] + count)
            switch.setChecked(page is self.page)
            switch.setEnabled(bool(marking.rows) or page is self.files)
        self.switches[self.words].setVisible(bool(words))
        self.feedback.setEnabled(bool(marking.rows))
        self.export.setEnabled(bool(marking.rows))
        self.title.set_text(shortened(marking.lesson.title))
        summary = [counted(len(marking.rows), "student")]
        if marking.open_marks:
            summary.append(f"{counted(marking.open_marks, 'answer')} open")
        if counts[self.files]:
            summary.append(f"{counted(counts[self.files], 'problem')} under Files")
        self.summary.set_text(", ".join(summary))
        self._footer.setVisible(self.page is not self.statistics)
        self._stack.setCurrentWidget(self.page)
        self.page.draw()
