"""A page of the manual to which a lesson links, with its formulas typeset."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from app import FREE_ENTROPY_PAGE, RESOURCES
from app.errors import LabError
from ui.dialogs.common import dialog_with_close
from ui.widgets import named

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$([^$]+)\$", re.DOTALL)


def _text_of(name: str) -> str:
    paths = FREE_ENTROPY_PAGE, *(RESOURCES / "help").glob("*.md")
    pages = {path.stem: path for path in paths}
    if name not in pages:
        raise LabError(f"The lab has no page named “{name[:40]}”.")
    return pages[name].read_text(encoding="utf-8")


def _with_pictures(text: str, browser: QTextBrowser) -> str:
    """Replace each formula by a picture of it, which the browser's document is given."""
    from app.plotting.formula import formula_png  # Matplotlib loads slowly

    ratio = browser.devicePixelRatioF()
    size = browser.fontInfo().pixelSize() * ratio
    colour = browser.palette().text().color().name()

    def picture_of(formula: re.Match[str]) -> str:
        tex = " ".join((formula[1] or formula[2]).split())
        picture = QImage.fromData(formula_png(tex, size * (1.2 if formula[1] else 1), colour))
        picture.setDevicePixelRatio(ratio)
        name = f"formula-{formula.start()}"
        browser.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(name), picture
        )
        return f"![formula]({name})"

    return _FORMULA.sub(picture_of, text)


def show_manual_page(window: QWidget, name: str) -> None:
    text = _text_of(name)
    title = text.partition("\n")[0].lstrip("# ")
    browser = named(QTextBrowser(openLinks=False), title)
    browser.setMarkdown(_with_pictures(text, browser))
    browser.document().setDocumentMargin(window.fontMetrics().height())
    dialog, _ = dialog_with_close(window, title, browser)
    dialog.show()
