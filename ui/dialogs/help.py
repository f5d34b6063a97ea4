"""The Help menu's pages of shortcuts and credits."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QTextLength, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from app import RESOURCES, __version__
from ui.dialogs.reading import dialog_with_close
from ui.widgets import named


class HelpPage(NamedTuple):
    title: str
    file_name: str  # in resources/help


SHORTCUTS = HelpPage("Shortcuts", "shortcuts.md")
CREDITS = HelpPage("Credits", "credits.md")


def _space_out(table: QTextTable, padding: int) -> None:
    """Qt draws Markdown's tables with no room around their words."""
    form = table.format()
    form.setCellPadding(padding)
    form.setBottomMargin(4 * padding)
    share = QTextLength(QTextLength.Type.PercentageLength, 100 / table.columns())
    form.setColumnWidthConstraints([share] * table.columns())
    table.setFormat(form)


def show_page(window: QWidget, page: HelpPage) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keys = "\n".join(
        f"| {' or '.join(key.toString(native) for key in action.shortcuts())} "
        f"| {action.text().replace('&', '')} |"
        for action in window.actions()
    )
    text = (RESOURCES / "help" / page.file_name).read_text(encoding="utf-8")
    browser = named(QTextBrowser(openLinks=False), page.title)
    browser.setMarkdown(text.format(version=__version__, menu_keys=keys))
    padding = window.fontMetrics().height() // 3
    browser.document().setDocumentMargin(3 * padding)
    for frame in browser.document().rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _space_out(frame, padding)
    dialog, _ = dialog_with_close(window, page.title, browser)
    dialog.show()
