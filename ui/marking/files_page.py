"""What needs the lecturer's eye: files that were not marked, and students with several hand-ins."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import Row
from app.homework.marking.collecting import Problem, Received
from app.words import counted, isolated, shortened
from ui.marking import cell_texts
from ui.marking.session import MarkingSession
from ui.theme import GAP, styled
from ui.widgets import Text, button, column, named, row

_LONGEST_PATH = 160


def waiting(marking: Marking) -> int:
    return len(marking.problems) + sum(student.must_choose for student in marking.rows)


def _of_problem(problem: Problem) -> str:
    owner = f" ({isolated(problem.name)}, {problem.number})" if problem.number else ""
    return f"{isolated(shortened(problem.path, _LONGEST_PATH))}{owner}\nNot marked. {problem.cause}"


def _of_hand_in(student: Row, received: Received) -> str:
    if received != student.received:
        status = "This one does not count."
    elif student.must_choose:
        status = "This one counts until you choose."
    else:
        status = "This one counts."
    time = received.hand_in.written_time
    name = isolated(shortened(received.hand_in.name))
    answers = counted(sum(map(bool, received.hand_in.answers)), "answer")
    return (
        f"{isolated(shortened(received.path, _LONGEST_PATH))}\n"
        f"One of {len(student.hand_ins)} hand-ins of {cell_texts.student(student)}. "
        f"It is signed {name}, dated {time}, and has {answers}. "
        f"{student.differences} {status}"
    )


def _notes(marking: Marking) -> list[str]:
    return [
        f"{cell_texts.student(student)}: {cell.question.label}\n{cell.note}"
        for student in marking.rows
        for cell in student.cells
        if cell.note
    ]


class FilesPage(QWidget):
    def __init__(self, session: MarkingSession) -> None:
        super().__init__()
        self._session = session
        self._entries: list[Problem | tuple[Row, Received]] = []
        self.heading = styled(Text(), "subheading")
        self.list = named(QListWidget(), "Files with problems")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._draw_buttons)
        self.choose = button("Count this hand-in", self._choose)
        self.dismiss = button("Take it off the list", self._dismiss)
        buttons = row(self.choose, self.dismiss, None)
        self.setLayout(column(self.heading, self.list, buttons, gap=GAP, stretch=self.list))

    def draw(self) -> None:
        marking = self._session.marking
        assert marking
        place = max(self.list.currentRow(), 0)
        several = [student for student in marking.rows if len(student.hand_ins) > 1]
        rivals = [(student, received) for student in several for received in student.hand_ins]
        self.list.clear()
        self._entries = [*marking.problems, *rivals]
        self.list.addItems([_of_problem(problem) for problem in marking.problems])
        self.list.addItems([_of_hand_in(*pair) for pair in rivals])
        self.list.addItems(_notes(marking))
        self.list.setCurrentRow(min(place, self.list.count() - 1))
        self.heading.set_text(
            f"{counted(len(marking.problems), 'file')} not marked, and "
            f"{counted(len(several), 'student')} with more than one hand-in"
            if self._entries
            else "No file has a problem"
        )
        self._draw_buttons()

    def take_focus(self) -> None:
        self.list.setFocus()

    @property
    def _entry(self) -> Problem | tuple[Row, Received] | None:
        place = self.list.currentRow()
        return self._entries[place] if 0 <= place < len(self._entries) else None

    def _draw_buttons(self) -> None:
        self.dismiss.setEnabled(isinstance(self._entry, Problem))
        self.choose.setEnabled(self._entry is not None and not self.dismiss.isEnabled())

    def _choose(self) -> None:
        if (entry := self._entry) and not isinstance(entry, Problem):
            student, received = entry
            self._session.edit(lambda marking: marking.choose(student.key, received))

    def _dismiss(self) -> None:
        if isinstance(problem := self._entry, Problem):
            self._session.edit(lambda marking: marking.dismiss(problem))
