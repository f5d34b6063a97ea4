"""The Help menu's pages of shortcuts and credits."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from app import RESOURCES, __version__
from ui.dialogs.common import dialog_with_close
from ui.widgets import named


class HelpPage(NamedTuple):
    title: str
    file_name: str  # in resources/help


SHORTCUTS = HelpPage("Shortcuts", "shortcuts.md")
CREDITS = HelpPage("Credits", "credits.md")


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
    dialog, _ = dialog_with_close(window, page.title, browser)
    dialog.show()
