"""The scene's question, and under it the sentences on what to see and touch, or a notice."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.plotting.plot import Plot
from app.scenes.scene import Scene
from ui.appearance import Appearance
from ui.banner import NO_BUTTON, Banner
from ui.document import Document
from ui.plots.term_text import TermText
from ui.theme import GAP, LARGE_GAP, MARGIN, SMALL_GAP, styled
from ui.widgets import Text

RESERVED_LINES = 2


class SceneHeading(QWidget):
    """Its height changes only in `make_room`, and never shrinks while the scene lasts.

    Until then, a notice that needs more room waits just above the bottom bar.
    """

    def __init__(
        self, document: Document, appearance: Appearance, area: QWidget, bottom_bar: QWidget
    ) -> None:
        super().__init__(area)
        self._document = document
        self._appearance = appearance
        self._bottom_bar = bottom_bar
        self.question = styled(Text(), "heading")
        self.question.setParent(self)
        self.sentences = TermText(appearance)
        self.sentences.setParent(self)
        self.notice = Banner(closable=False)
        self.notice.setParent(area)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._page: object = None
        self._room = 0  # the height that is kept for the sentences or the notice

    def draw(self, scene: Scene | None, plots: list[Plot], warning: Plot | None) -> None:
        """With no scene, there is only the notice of the plot `warning`."""
        page = scene, self._appearance.em
        if page != self._page:
            self._page = page
            self._room = 0
        self.question.setVisible(scene is not None)
        self.sentences.setVisible(scene is not None)
        if scene:
            self.question.set_text(scene.question or scene.title, shrink=True)
            parts = [plot.caption for plot in plots] + [plot.hint for plot in plots]
            words = " ".join(dict.fromkeys(filter(None, parts)))
            colours = dict(item for plot in plots for item in plot.coloured_words.items())
            self.sentences.set_words(words, colours, about_lines=scene.about_lines)
        self._show_notice(warning)
        self._place()

    def _show_notice(self, plot: Plot | None) -> None:
        if plot is None:
            self.notice.hide()
            return
        offer = plot.offer
        cure = (offer.label, partial(self._document.edit, offer.changes)) if offer else NO_BUTTON
        self.notice.show_message(plot.notice, "warning", cure)

    @property
    def _text_width(self) -> int:
        return self.width() - 2 * MARGIN

    @property
    def _top_of_room(self) -> int:
        if self.question.isHidden():
            return SMALL_GAP
        return LARGE_GAP - SMALL_GAP + self.question.height_at(self._text_width) + SMALL_GAP

    def make_room(self) -> None:
        needs = [self._room]
        if not self.sentences.isHidden():
            needs.append(RESERVED_LINES * self.sentences.line_height + SMALL_GAP)
            needs.append(self.sentences.height_at(self._text_width))
        if not self.notice.isHidden():
            needs.append(self.notice.height_at(self._text_width))
        self._room = max(needs)
        self.setFixedHeight(self._top_of_room + self._room)
        self._place()

    def _place(self) -> None:
        width = self._text_width
        top = self._top_of_room
        self.question.setGeometry(MARGIN, LARGE_GAP - SMALL_GAP, width, self.question.height())
        height = 0 if self.notice.isHidden() else self.notice.height_at(width)
        takes_the_room = 0 < height <= self._room
        self.sentences.setGeometry(MARGIN, top, width, 0 if takes_the_room else self._room)
        if takes_the_room:
            self.notice.setGeometry(MARGIN, self.y() + top, width, self._room)
        elif height:
            self.notice.setGeometry(MARGIN, self._bottom_bar.y() - height - GAP, width, height)
        if height:
            self.notice.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._room = 0
            self.make_room()
