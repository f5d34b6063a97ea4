"""What a screen reader is told of a plot, and when."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible

from app.model.lab import Shared
from app.plotting.plot import Value
from tests.ui.driver import Driver, private_application, spin, until
from ui.plots import speech

VIEW = "learning-curves"


@pytest.fixture
def driver(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(speech, "SETTLING_MS", 10)
    private_application(tmp_path)
    driver = Driver()
    until(driver.canvas(VIEW).accessibleDescription)
    yield driver
    driver.close()


@pytest.fixture
def said(driver, monkeypatch):
    """The announcements that are handed to Qt."""
    messages = []
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: messages.append(event.message())
    )
    return messages


def told(canvas):
    reader = QAccessible.queryAccessibleInterface(canvas)
    return reader.text(QAccessible.Text.Name), reader.text(QAccessible.Text.Description)


def test_a_changed_result_is_described_and_announced_once(driver, said):
    canvas = driver.canvas(VIEW)
    before = told(canvas)
    driver.document.edit(Shared.noise.to(0.2))
    until(lambda: said)
    plot = driver.plot(VIEW)
    name, description = told(canvas)
    assert name == plot.title and description != before[1]
    assert "Gibbs: from 0.5 at 0" in description and plot.caption in description
    assert all(f"{label}: {text}" in said[-1] for label, text in plot.values)
    said.clear()
    driver.document.edit(Shared.seed.to(7))  # the theory does not depend on it
    driver.settle()
    spin(0.05)
    assert not said


def test_nothing_is_put_into_words_for_a_draft(driver, said):
    canvas = driver.canvas(VIEW)
    plot = replace(canvas.drawn, values=(Value("Error", "12%"),))
    canvas.draw(plot, draft=True)
    spin(0.05)
    assert not said and "12%" not in told(canvas)[1]
    canvas.draw(plot)
    until(lambda: said == ["Error: 12%."])


def test_what_lies_under_the_keys_pointer_is_spoken(driver, said):
    canvas = driver.canvas(VIEW)
    canvas.setFocus()
    driver.key(Qt.Key.Key_N)
    driver.key(Qt.Key.Key_N)
    assert said[0].endswith("α = 2") and said[1].startswith("Gibbs")
    assert said[1:] == [canvas.readout.text()]


def test_a_question_is_not_answered_aloud(driver, said):
    driver.lesson(next(path for path in driver.window.home.contents.lesson_cards))
    driver.settle()
    spin(0.05)
    canvas = driver.window.plot_grid.active.canvas
    assert canvas.drawn.values and told(canvas)[1]
    assert ": ".join(canvas.drawn.values[0]) not in told(canvas)[1] + "".join(said)
