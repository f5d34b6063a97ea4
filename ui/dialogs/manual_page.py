"""A page of the manual to which a lesson links, with its formulas typeset."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from app.errors import LabError
from app.lessons.text.manual_pages import manual_pages
from ui.dialogs.reading import dialog_with_close
from ui.widgets import named

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$([^$]+)\$", re.DOTALL)
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands for a picture in a document's text


def _text_of(name: str) -> str:
    pages = manual_pages()
    if name not in pages:
        raise LabError(f"The lab has no page named “{name[:40]}”.")
    return pages[name].read_text(encoding="utf-8")


def _write(browser: QTextBrowser, text: str) -> None:
    """Show the Markdown, with a picture in the place of each formula."""
    from app.plotting.formula import formula_png  # Matplotlib loads slowly

    ratio = browser.devicePixelRatioF()
    size = browser.fontInfo().pixelSize() * ratio
    colour = browser.palette().text().color().name()
    pictures: dict[str, QImage] = {}

    def picture_of(formula: re.Match[str]) -> str:
        tex = " ".join((formula[1] or formula[2]).split())
        picture = QImage.fromData(formula_png(tex, size * (1.1 if formula[1] else 1), colour))
        picture.setDevicePixelRatio(ratio)
        name = f"formula-{formula.start()}"
        pictures[name] = picture
        return f"![formula]({name})"

    browser.setMarkdown(_FORMULA.sub(picture_of, text))  # this clears the document's pictures
    document = browser.document()
    for name, picture in pictures.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)


def _space_out(document: QTextDocument, line_height: int) -> None:
    """Part the paragraphs, and indent each formula that stands alone."""
    document.setDocumentMargin(line_height)
    block = document.begin()
    while block.isValid():
        form = block.blockFormat()
        form.setTopMargin(line_height if form.headingLevel() > 1 else 0)
        form.setBottomMargin(line_height / 2)
        form.setLeftMargin(2 * line_height if block.text() == _PICTURE else 0)
        QTextCursor(block).setBlockFormat(form)
        block = block.next()


def show_manual_page(window: QWidget, name: str) -> None:
    text = _text_of(name)
    title = text.partition("\n")[0].lstrip("# ")
    browser = named(QTextBrowser(openLinks=False), title)
    browser.ensurePolished()
    _write(browser, text)
    _space_out(browser.document(), window.fontMetrics().height())
    dialog, _ = dialog_with_close(window, title, browser)
    dialog.show()
