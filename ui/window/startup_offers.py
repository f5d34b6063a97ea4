"""What the window offers at its start: work left by a crash, or an unfinished lesson."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.errors import LabError
from app.lessons import Lesson
from app.model.lab import Lab
from app.words import counted
from ui.files.recovery import Recovery, Work
from ui.lessons.lesson_player import UNFINISHED
from ui.window.main_window import Window


def make_offers(window: Window) -> None:
    preferences = window.appearance.preferences
    unfinished = Path(str(preferences.value(UNFINISHED, "")))
    if _offer_recovery(window):
        return
    if os.path.isfile(unfinished):  # noqa: PTH113 (Path.is_file can raise)
        text = "A lesson was left unfinished."
        go_on = "Go on with it", partial(window.lesson_player.open, unfinished)
        window.offer.show_message(text, accept=go_on, dismiss=("Not now", None))


def _offer_recovery(window: Window) -> bool:
    """Offer the newest work that is left, labs first. Each answer is followed by the next offer."""

    def take_lab(lab: Lab) -> bool:
        if allowed := window.file_actions.may_drop_work():
            window.document.start(lab, saved=False)
        return allowed

    def take_lesson(lesson: Lesson) -> bool:
        if allowed := window.lesson_editor.may_drop():
            window.lesson_editor.start(lesson)
        return allowed

    return _offer(window, window.recovery, take_lab, "unsaved work", "lab") or _offer(
        window, window.lesson_recovery, take_lesson, "an unsaved lesson", "lesson"
    )


def _offer(
    window: Window, recovery: Recovery[Work], take: Callable[[Work], bool], what: str, noun: str
) -> bool:
    found = []
    for path in recovery.orphans():
        try:
            found.append((path, recovery.load(path)))
        except LabError:
            kept = recovery.set_aside(path)
            window.document.inform(
                f"A copy of unsaved work cannot be opened. It is kept as {kept}."
            )
    if not found:
        return False
    path, work = found[0]
    others = len(found) - 1

    def restore() -> None:
        if take(work) and recovery.keep():
            recovery.discard(path)
        _offer_recovery(window)

    def discard() -> None:
        recovery.discard(path)
        _offer_recovery(window)

    when = time.strftime("%d %B at %H:%M", time.localtime(path.stat().st_mtime))
    text = f"Perceptron Lab did not close normally on {when}, and had {what}."
    if others == 1:
        text += f" After this comes an older {noun}."
    elif others:
        text += f" After this come {counted(others, f'older {noun}')}."
    window.offer.show_message(text, "warning", ("Restore", restore), ("Discard", discard))
    return True
