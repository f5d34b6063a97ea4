from app.scenes.navigation import showing


def test_a_plot_that_was_never_laid_out_does_not_appear_with_the_grid(driver):
    """The menus ask for the active plot even while a cover or Home hides the plots."""
    grid, lab = driver.window.plot_grid, driver.lab
    grid.hide()
    driver.document.history.amend(showing(lab, "noise"))
    unseen = grid.active
    driver.document.history.amend(lab)
    grid.show()
    assert grid.active.isVisible() and not unseen.isVisible()
