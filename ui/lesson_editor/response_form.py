"""The kind of answer that a step takes, and which answer is right."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from app.errors import LabError
from app.lessons.loading import tolerance
from app.lessons.questions import LETTERS, Choose, Describe, Estimate, Response, read_number
from app.lessons.saving import written_tolerance
from ui.controls.inputs import Combo
from ui.lesson_editor.boxes import TextBox, fill_line, line_box, tick_box
from ui.widgets import button, column, row

_KINDS = {type(None): "Nothing", Choose: "A choice", Estimate: "A number", Describe: "A few words"}


class ResponseForm(QWidget):
    """It remembers what was typed for one kind of answer while another is chosen."""

    edited = Signal(object, object)  # the response, and the box that it was typed in
    pick_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._choose = Choose((), 1)
        self._estimate = Estimate("")
        self.kind = Combo("Kind of answer")
        self.right_choice = Combo("Right choice")
        self.kind.addItems(list(_KINDS.values()))
        self.choices = TextBox("Choices", "One choice on each line")
        self.right = line_box("Right answer", "A number")
        self.pick = button("Pick…", self.pick_wanted.emit, "Let the lab compute the right answer")
        self.within = line_box("Tolerance", "A distance such as 0.01, or a share such as 5%")
        self.percent = tick_box("Asked in per cent")
        self.percent.setToolTip("The student types 25 where the right answer is 0.25.")
        self._for_choice = QWidget()
        self._for_number = QWidget()
        right_choice = row(QLabel("Right choice"), self.right_choice, stretch=self.right_choice)
        self._for_choice.setLayout(column(self.choices, right_choice, gap=4))
        within = row(QLabel("Within"), self.within, self.percent, stretch=self.within)
        within.setStretch(2, 2)
        right = row(QLabel("Right answer"), self.right, self.pick)
        self._for_number.setLayout(column(right, within, gap=4))
        kind = row(QLabel("The student answers with"), self.kind, stretch=self.kind)
        self.setLayout(column(kind, self._for_choice, self._for_number, gap=4))
        self.kind.activated.connect(lambda: self._emit_edited(None))
        self.choices.textChanged.connect(self._take_choices)
        self.right_choice.activated.connect(self._take_right_choice)
        self.right.textEdited.connect(self._take_right)
        self.within.textEdited.connect(self._take_within)
        self.percent.clicked.connect(self._take_percent)

    def fill(self, response: Response | None) -> None:
        self._choose = response if isinstance(response, Choose) else Choose((), 1)
        self._estimate = estimate = response if isinstance(response, Estimate) else Estimate("")
        self.kind.setCurrentIndex(list(_KINDS).index(type(response)))
        self.choices.fill("\n".join(" ".join(each.split()) for each in self._choose.choices))
        fill_line(self.right, str(estimate.right))
        fill_line(self.within, str(written_tolerance(estimate)) if estimate.within >= 0 else "")
        self.percent.setChecked(estimate.percent)
        self._arrange()

    @property
    def _response(self) -> Response | None:
        return (None, self._choose, self._estimate, Describe())[self.kind.currentIndex()]

    def _arrange(self) -> None:
        self._for_choice.setVisible(isinstance(self._response, Choose))
        self._for_number.setVisible(isinstance(self._response, Estimate))
        self.right_choice.clear()
        lettered = zip(LETTERS, self._choose.choices, strict=False)
        for number, (letter, text) in enumerate(lettered, 1):
            self.right_choice.addItem(f"{letter}. {text[:60]}", number)
        if isinstance(right := self._choose.right, str):
            self.right_choice.addItem(f"Computed: {right}", right)
        self.right_choice.setCurrentIndex(self.right_choice.findData(right))

    def _emit_edited(self, box: QWidget | None) -> None:
        self._arrange()
        self.edited.emit(self._response, box)

    def _take_choices(self) -> None:
        """The right choice follows its text, if lines are put in above it."""
        lines = tuple(filter(None, map(str.strip, self.choices.toPlainText().split("\n"))))
        before = self._choose.choices
        right = self._choose.right
        if isinstance(right, int) and len(lines) != len(before) and 0 < right <= len(before):
            right = lines.index(before[right - 1]) + 1 if before[right - 1] in lines else right
        self._choose = Choose(lines, right)
        self._emit_edited(self.choices)

    def _take_right_choice(self) -> None:
        self._choose = replace(self._choose, right=self.right_choice.currentData())
        self._emit_edited(None)

    def set_right(self, name: str) -> None:
        fill_line(self.right, name)
        self._take_right(name)

    def _take_right(self, text: str) -> None:
        right: str | float = text.strip()
        with suppress(LabError):
            right = read_number(text)
        self._estimate = replace(self._estimate, right=right)
        self._emit_edited(self.right)

    def _take_within(self, text: str) -> None:
        within = -1.0  # a mistake, which the step's review will name
        relative = False
        with suppress(LabError):
            if text.strip().endswith("%"):
                within, relative = tolerance(text)
            else:
                within = read_number(text)
        self._estimate = replace(self._estimate, within=within, relative=relative)
        self._emit_edited(self.within)

    def _take_percent(self, percent: bool) -> None:
        self._estimate = replace(self._estimate, percent=percent)
        self._emit_edited(None)
