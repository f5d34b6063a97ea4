"""The dialog around the two pages: the switch between them, the encoding and the message."""

from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QStackedWidget, QTableWidget, QWidget

from app.data.table_file import TableFile
from app.data.tables import OLD_ENCODINGS
from app.errors import LabError
from ui.appearance import Appearance
from ui.banner import Banner
from ui.dialogs.forms import FormDialog
from ui.dialogs.open_table.features_page import FeaturesPage
from ui.dialogs.open_table.page import Page, caption
from ui.dialogs.open_table.points_page import PointsPage
from ui.tab_order import order_tab_key
from ui.theme import GAP, LARGE_GAP
from ui.widgets import button, column, named, row

Use = Literal["points", "features"]
_USES: dict[Use, str] = {
    "points": "Points, for the Line learner",
    "features": "Features, for Real data",
}


class TableDialog(FormDialog):
    """Once it is accepted, `page` holds the points or the features, and `file` the encoding."""

    def __init__(
        self,
        file: TableFile,
        use: Use,
        appearance: Appearance,
        *,
        sampled: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent, f"Open a table: {file.path.name}")
        self.file = file
        self.use = use
        self._appearance = appearance
        self._sampled = sampled
        self._pages: dict[Use, Page] = {}  # each is made when it is first shown
        self._stack = QStackedWidget()
        self.use_buttons = {
            each: button(text, partial(self._show_page, each)) for each, text in _USES.items()
        }
        self.encoding_box = named(QComboBox(), "Text encoding")
        for name, script in OLD_ENCODINGS.items():
            self.encoding_box.addItem(f"{script} ({name})", name)
        self.encoding_box.setCurrentIndex(self.encoding_box.findData(file.encoding))
        self.encoding_box.setToolTip("If the names below look garbled, choose their script.")
        self.encoding_box.activated.connect(self._choose_encoding)
        self.summary = Banner(closable=False)
        self.warning = Banner(closable=False)
        self.ok_button.setText("Open")
        self._lay_out()
        self.ok_button.setDefault(True)
        self._show_page(use)
        self.page.setFocus()
        self.resize_in_lines(66, 38)

    @property
    def page(self) -> Page:
        return self._pages[self.use]

    def _lay_out(self) -> None:
        switch = QFrame()
        switch.setObjectName("switch")
        switch.setLayout(row(*self.use_buttons.values(), margin=2, gap=0))
        for each in self.use_buttons.values():
            each.setCheckable(True)
            each.setAutoDefault(False)
        encoding = QWidget()
        encoding.setLayout(row(caption("&Encoding", self.encoding_box), self.encoding_box))
        top = row(switch, None, encoding, gap=LARGE_GAP)
        messages = column(self.warning, self.summary)
        bottom = row(messages, column(None, self.buttons), gap=LARGE_GAP, stretch=messages)
        self.setLayout(
            column(top, self._stack, bottom, margin=LARGE_GAP, gap=GAP, stretch=self._stack)
        )
        encoding.setVisible(self.file.depends_on_encoding)

    def _show_page(self, use: Use) -> None:
        self.use = use
        if use not in self._pages:
            self._pages[use] = self._make_page()
            self._stack.addWidget(self.page)
            self.page.changed.connect(self._show_outcome)
        self._stack.setCurrentWidget(self.page)
        for each, switch in self.use_buttons.items():
            switch.setChecked(each == use)
        order_tab_key(self)
        self._show_outcome()

    def _make_page(self) -> Page:
        file = self.file
        if self.use == "features":
            if isinstance(file.fields, LabError):
                return Page(str(file.fields))
            return FeaturesPage(file, file.fields)
        if isinstance(file.point_sheet, LabError):
            return Page(str(file.point_sheet))
        return PointsPage(file, file.point_sheet, self._appearance, sampled=self._sampled)

    def _choose_encoding(self) -> None:
        """Names and words all change with the encoding, so the file is read afresh."""
        if self.encoding_box.currentData() == self.file.encoding:
            return
        self.file = replace(self.file, encoding=self.encoding_box.currentData())
        for page in self._pages.values():
            self._stack.removeWidget(page)
            page.deleteLater()
        self._pages.clear()
        self._show_page(self.use)

    def _show_outcome(self) -> None:
        page = self.page
        self.summary.show_message(page.message, page.tone)
        self.warning.show_message(page.warning, "warning")
        self.ok_button.setEnabled(page.is_ready)
        # A screen reader that is on a control then also tells what came of the choice.
        for kind in (QComboBox, QCheckBox, QTableWidget):
            for control in page.findChildren(kind):
                control.setAccessibleDescription(f"{page.warning} {page.message}".strip())
