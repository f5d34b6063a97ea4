"""Tooltips that say what the terms under the pointer mean."""

import html
from collections.abc import Iterable

from PySide6.QtCore import QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip, QWidget

from app.plotting.terms import Term, terms_in
from app.scenes.registry import scenes_in_each_mode
from app.scenes.view import View


def meanings(text: str, view: View) -> list[str]:
    homes = (scene for scene in scenes_in_each_mode() if view in scene.views)
    about_lines = any(scene.about_lines for scene in homes)
    return [f"{term.name}: {term.meaning}" for term in terms_in(text, about_lines)]


def show_tip(event: QHelpEvent, widget: QWidget, lines: Iterable[str]) -> None:
    """The lines are plain text, and may be the user's own."""
    parts = (f"<p style='margin: 2px'>{html.escape(s)}</p>" for s in dict.fromkeys(lines) if s)
    QToolTip.showText(event.globalPos(), "".join(parts), widget)


def show_definition(widget: QWidget, on_screen: QPoint, term: Term) -> None:
    text = f"<p><b>{html.escape(term.name)}</b><br>{html.escape(term.meaning)}</p>"
    QToolTip.showText(on_screen, text, widget)
