"""Plays every step of every lesson in the window, and checks what it claims against the numbers.

A claim gets the step's numbers `n`, and `plot`, which gives a view's Plot after the reveal.
`n.lab` is the answer's Lab, and `n.right` the number of the right choice, from 1. The variable
VARIANTS, such as 0,1,2,3,4, names other variants than the usual ones.
"""

import os
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app import lessons
from app.lessons.questions import Choose, Estimate
from tests.app.lessons.claims import first_steps, further, papers

CLAIMS = first_steps.CLAIMS | papers.CLAIMS | further.CLAIMS
VARIANTS = [int(each) for each in os.environ.get("VARIANTS", "0,1,2").split(",")]
CASES = [
    pytest.param(number, variant, id=f"{path.stem}-{variant}")
    for number, path in enumerate(lessons.BUILT_IN, 1)
    for variant in (VARIANTS if "vary" in path.read_text(encoding="utf-8") else [0])
]


@pytest.fixture
def earlier_trials():
    """They are kept, as the variants of a lesson have most of their runs in common."""


def answer_rightly(driver, step):
    box, values = driver.window.lesson_panel.answer, driver.window.lesson_panel.values
    if isinstance(step.response, Choose):
        driver.click(box.rows[step.response.right_choice(values) - 1].button)
    elif isinstance(step.response, Estimate):
        right = values.get(step.response.right, step.response.right)
        QTest.keyClicks(box.number, f"{right * 100**step.response.percent:.9g}")
    elif step.response:
        QTest.keyClicks(box.words, "I think so.")


def fits_the_window(driver):
    window = driver.window
    tallest = max(
        p.canvas.box.area.height() for p in window.plot_grid.panels.values() if p.isVisible()
    )
    return tallest >= window.height() / 2 and all(
        each.minimumSizeHint().width()
        <= each.width()
        == each.visibleRegion().boundingRect().width()
        for each in window.sidebar.controls.values()
        if not each.isHidden()
    )


@pytest.mark.parametrize(("number", "variant"), CASES)
def test_a_lesson_says_what_is_true_and_gives_the_lab_back(driver, number, variant):
    driver.type("noise", "0.123")
    window, own = driver.window, driver.lab
    panel, plot_grid = window.lesson_panel, window.plot_grid
    driver.lesson(lessons.BUILT_IN[number - 1])
    if variant:
        driver.type_into(panel.variant, str(variant))
    assert window.lesson_player.lesson.variant == variant
    for step in window.lesson_player.lesson.steps:
        driver.settle()
        assert panel.title.words == step.title and not step.notices
        if step.ask:
            assert panel.question.isVisible() and not panel.explanation.isVisible()
            assert not window.heading.sentences.isVisible() and not driver.values()
            assert plot_grid.cover.isVisible() == step.covered
            assert step.covered or fits_the_window(driver), step.title
            answer_rightly(driver, step)
            driver.click(panel.forward)
            driver.settle()
        assert panel.explanation.isVisible() and fits_the_window(driver), step.title
        texts = panel.question, panel.explanation, panel.suggestion, panel.answer.right
        assert not any(set("{}…") & set(s.text) for t in texts for s in t.spans if s.kind == "text")
        assert not step.formula or not panel.formula.pixmap().isNull()
        assert "✗" not in panel.answer.given.words or not step.response
        right = step.response.right_choice(panel.values) if step.choices else None
        numbers = SimpleNamespace(**{"lab": step.answer, "right": right, **panel.values})
        claims = CLAIMS[step.title](numbers, driver.plot)
        assert claims and all(claims), (step.title, claims, panel.values)
        driver.key(Qt.Key.Key_PageDown)
    assert window.lesson_player.at_the_end
    driver.click(panel.forward)
    assert driver.lab is own and not panel.isVisible()


def test_the_titles_of_steps_differ_and_each_has_its_claims():
    titles = [step.title for path in lessons.BUILT_IN for step in lessons.load(path).steps]
    assert sorted(titles) == sorted(CLAIMS)
