"""The first page of marking: which lesson, and where its hand-ins are."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from app import lessons
from app.errors import LabError
from app.words import shortened
from ui.dialogs import file_choice
from ui.dialogs.lesson_choice import built_in_titles, lesson_to_open
from ui.marking.session import MarkingSession, last_lesson
from ui.theme import GAP, LARGE_GAP, MARGIN, styled
from ui.widgets import Text, button, centred, column, named, row

_WIDTH_LINES = 38
_ABOUT = (
    "Choose your own copy of the lesson, which has the answers, and the students' PDF files. "
    "The marking is saved as you go, and you can add late hand-ins to it."
)


def ask_for_zip(parent: QWidget) -> Path | None:
    return file_choice.file_to_open(parent, "Choose the hand-ins", "Hand-ins (*.zip *.pdf)")


def ask_for_folder(parent: QWidget) -> Path | None:
    return file_choice.folder_to_open(parent, "Choose the folder of hand-ins")


class StartForm(QWidget):
    def __init__(self, session: MarkingSession) -> None:
        super().__init__()
        self._session = session
        self._source: Path | None = None
        self._lesson_files = list(lessons.BUILT_IN)
        self.lesson = named(QComboBox(placeholderText="Built-in lessons"), "Lesson")
        self.lesson.addItems(built_in_titles())
        self.lesson.currentIndexChanged.connect(self.draw)
        self.lesson_file = button("Choose a file…", self._choose_lesson_file)
        self.source = styled(Text(), "muted")
        self.zip = button("Choose a zip…", lambda: self._take_source(ask_for_zip(self)))
        self.folder = button("Choose a folder…", lambda: self._take_source(ask_for_folder(self)))
        self.mark = styled(button("Mark", self._mark), "primary")
        self.last = Text()
        self.go_on = button("Go on with it", self._go_on)
        self._offer = styled(QFrame(), "info")
        self._offer.setLayout(row(self.last, self.go_on, margin=GAP, stretch=self.last))
        self._lay_out()

    def _lay_out(self) -> None:
        lesson = row(self.lesson_file, self.lesson, gap=GAP, stretch=self.lesson)
        source = row(self.zip, self.folder, self.source, gap=GAP, stretch=self.source)
        parts = (
            styled(Text("Mark homework"), "title"),
            self._offer,
            styled(Text(_ABOUT), "lead"),
            column(styled(Text("The lesson"), "strong"), lesson),
            column(styled(Text("The hand-ins"), "strong"), source),
            row(self.mark, None),
        )
        self._content = QWidget()
        self._content.setLayout(column(None, *parts, None, margin=MARGIN, gap=LARGE_GAP))
        self.setLayout(centred(self._content))

    def draw(self) -> None:
        self._content.setMaximumWidth(_WIDTH_LINES * self.fontMetrics().height())
        self.source.set_text(shortened(self._source.name) if self._source else "")
        self.mark.setEnabled(self._source is not None and self.lesson.currentIndex() >= 0)
        title = ""
        if path := last_lesson():
            with suppress(LabError):  # the file has been moved, and can be chosen again
                title = shortened(lessons.title_of(path))
        self.last.set_text(f"You last marked “{title}”.")
        self._offer.setVisible(bool(title))

    def take_focus(self) -> None:
        (self.lesson_file if self._offer.isHidden() else self.go_on).setFocus()

    def _choose_lesson_file(self) -> None:
        if path := lesson_to_open(self):
            self._lesson_files.append(path)
            self.lesson.addItem(shortened(path.name))
            self.lesson.setCurrentIndex(self.lesson.count() - 1)

    def _take_source(self, path: Path | None) -> None:
        self._source = path or self._source
        self.draw()

    def _mark(self) -> None:
        assert self._source
        self._session.start(self._lesson_files[self.lesson.currentIndex()], self._source)

    def _go_on(self) -> None:
        if path := last_lesson():
            self._session.go_on(path)
