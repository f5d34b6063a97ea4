"""The pages of the Help menu."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from app import RESOURCES, __version__
from app.plotting.terms import Term
from ui.dialogs.common import dialog_with_close
from ui.widgets import named


class HelpPage(NamedTuple):
    title: str
    file_name: str  # in resources/help


GLOSSARY = HelpPage("Glossary", "glossary.md")
SHORTCUTS = HelpPage("Shortcuts", "shortcuts.md")
CREDITS = HelpPage("Credits", "credits.md")


def show_page(window: QWidget, page: HelpPage) -> QTextBrowser:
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
    return browser


def show_term(window: QWidget, term: Term) -> None:
    """Show the glossary, with this term's meaning selected."""
    browser = show_page(window, GLOSSARY)
    browser.moveCursor(QTextCursor.MoveOperation.Start)
    browser.find(term.meaning, QTextDocument.FindFlag.FindCaseSensitively)
    browser.ensureCursorVisible()
