"""The first course often shows a scene's picture without the curves that its run is for."""

from app import lessons


def test_no_run_button_covers_a_picture_that_needs_no_run(driver):
    (path,) = (each for each in lessons.BUILT_IN if each.stem == "04-training-and-test")
    window = driver.window
    window.lesson_player.open(path)
    driver.settle()
    driver.click(window.lesson_panel.answer.rows[0].button)
    driver.click(window.lesson_panel.forward)
    driver.settle()
    assert window.lesson_player.revealed
    assert not any(panel.run_hint.isVisible() for panel in window.plot_grid.panels.values())
