"""The strip that names the figure being visited, and leads back to the user's own lab."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from app.scenes.figures import figures
from app.words import figure_label
from ui.document import Document
from ui.theme import GAP, LARGE_GAP, SMALL_GAP, styled
from ui.widgets import Text, button, row


class FigureBar(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.exit = styled(button("← Back to my lab", document.leave_visit), "link")
        self.title = Text(bold=True)
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        kept = styled(QLabel("Your own lab is kept."), "small")
        layout = row(self.exit, self.title, kept, gap=LARGE_GAP, stretch=self.title)
        layout.setContentsMargins(GAP, SMALL_GAP, LARGE_GAP, SMALL_GAP)
        self.setLayout(layout)
        self.hide()
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        name = self._document.figure
        self.setVisible(bool(name))
        if name:
            self.title.set_text(f"{figure_label(name)}: {figures()[name].title}", shrink=True)
