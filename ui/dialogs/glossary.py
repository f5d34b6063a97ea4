"""The glossary, with its search. Hovering over a term shows the same definitions."""

import html

from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from app.plotting.terms import LINE, Term, search
from ui.dialogs.reading import dialog_with_close
from ui.widgets import named


def _table_row(term: Term) -> str:
    scope = " <i>(for lines)</i>" if term.section == LINE else ""
    name = f"<b>{html.escape(term.name)}</b>{scope}"
    return f"<tr><td width='28%'>{name}</td><td>{html.escape(term.meaning)}</td></tr>"


def _page(typed: str) -> str:
    if rows := "".join(map(_table_row, search(typed))):
        return f"<table width='100%' cellpadding='6'>{rows}</table>"
    return "<p>No term or meaning has these letters.</p>"


def show_glossary(window: QWidget) -> None:
    box = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the glossary")
    browser = named(QTextBrowser(openLinks=False), "Glossary")
    browser.setHtml(_page(""))
    box.textChanged.connect(lambda typed: browser.setHtml(_page(typed)))
    box.returnPressed.connect(browser.setFocus)
    dialog, buttons = dialog_with_close(window, "Glossary", box, browser)
    close = buttons.button(buttons.StandardButton.Close)
    close.setAutoDefault(False)  # or Enter in the search box would press it
    dialog.show()
    box.setFocus()
