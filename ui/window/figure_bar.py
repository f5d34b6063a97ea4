"""The strip that names the figure being visited, and leads back to the user's own lab."""

from app.scenes.figures import figures
from ui.banner import Banner
from ui.document import Document


class FigureBar(Banner):
    def __init__(self, document: Document) -> None:
        super().__init__(closable=False)
        self._document = document
        self._figure = ""
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._document.figure == self._figure:
            return
        self._figure = name = self._document.figure
        text = f"Figure {name}: {figures()[name].title}. Your own lab is kept." if name else ""
        self.show_message(text, accept=("Back to my lab", self._document.leave_visit))
