"""The forms for a choice, a number and a few words."""

from PySide6.QtWidgets import QLabel

from app.lessons.files.saving import written_tolerance
from app.lessons.responses.questions import LETTERS, Choose, Describe, Estimate
from ui.controls.inputs import Combo
from ui.lesson_editor.boxes import TextBox, fill_combo, fill_line, line_box, tick_box
from ui.lesson_editor.kind_form import KindForm
from ui.lesson_editor.number_box import NumberBox, read_tolerance
from ui.widgets import column, row

_NOT_SELECTED = 0


class ChoiceForm(KindForm[Choose]):
    def __init__(self) -> None:
        super().__init__("A choice", Choose((), _NOT_SELECTED))
        self.choices = TextBox("Choices", "One choice on each line")
        self.right = Combo("Right choice")
        self.keep_order = tick_box("Keep this order in every variant")
        right = row(QLabel("Right choice"), self.right, stretch=self.right)
        self.setLayout(column(self.choices, right, self.keep_order, gap=4))
        self.choices.textChanged.connect(self._take_choices)
        self.right.activated.connect(lambda: self._change(right=self.right.currentData()))
        self.keep_order.clicked.connect(lambda on: self._change(keep_order=on))

    def _fill_boxes(self) -> None:
        self.choices.fill("\n".join(" ".join(each.split()) for each in self.response.choices))
        self.keep_order.setChecked(self.response.keep_order)
        self._list_choices()

    def _list_choices(self) -> None:
        lettered = enumerate(zip(LETTERS, self.response.choices, strict=False), 1)
        labels: dict[int | str, str] = {
            number: f"{letter}. {text[:60]}" for number, (letter, text) in lettered
        }
        if isinstance(right := self.response.right, str):
            labels[right] = f"Computed: {right}"
        fill_combo(self.right, labels, right)

    def _take_choices(self) -> None:
        """The right choice follows its text as lines come and go, and is unselected if it goes."""
        lines = tuple(filter(None, map(str.strip, self.choices.toPlainText().split("\n"))))
        before = self.response.choices
        right = self.response.right
        if isinstance(right, int) and len(lines) != len(before) and 0 < right <= len(before):
            text = before[right - 1]
            right = lines.index(text) + 1 if text in lines else _NOT_SELECTED
        self._change(self.choices, choices=lines, right=right)
        self._list_choices()


class NumberForm(KindForm[Estimate]):
    def __init__(self) -> None:
        super().__init__("A number", Estimate(""))
        self.right = NumberBox("Right answer")
        self.within = line_box("Tolerance", "A distance such as 0.01, or a share such as 5%")
        self.percent = tick_box("Asked in per cent")
        self.percent.setToolTip("The student types 25 where the right answer is 0.25.")
        within = row(QLabel("Within"), self.within, self.percent, stretch=self.within)
        within.setStretch(2, 2)
        self.setLayout(column(self.right, within, gap=4))
        self.right.edited.connect(
            lambda right: self._change(self.right, right="" if right is None else right)
        )
        self.within.textEdited.connect(self._take_within)
        self.percent.clicked.connect(lambda on: self._change(percent=on))

    def _fill_boxes(self) -> None:
        estimate = self.response
        self.right.fill(estimate.right)
        fill_line(self.within, str(written_tolerance(estimate)) if estimate.within >= 0 else "")
        self.percent.setChecked(estimate.percent)

    def _take_within(self, text: str) -> None:
        within, relative = read_tolerance(text)
        self._change(self.within, within=within, relative=relative)


class WordsForm(KindForm[Describe]):
    def __init__(self) -> None:
        super().__init__("A few words", Describe())
        hint = "A model answer to compare with, if it is not the explanation"
        self.model_answer = box = TextBox("Model answer", hint, lines=2)
        self.setLayout(column(box))
        box.textChanged.connect(lambda: self._change(box, model_answer=box.toPlainText().strip()))

    def _fill_boxes(self) -> None:
        self.model_answer.fill(self.response.model_answer)
