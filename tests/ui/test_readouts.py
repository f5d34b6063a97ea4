"""The window says how it read text, and what lies under the pointer now."""

from app.model.settings import by_name


def test_a_box_or_a_cell_says_how_it_read_doubtful_text(driver):
    message = driver.window.message
    driver.show("learning-curves")
    driver.type("noise", "0,1")
    assert driver.lab.noise == 0.1 and not message.isVisible()
    driver.type("simulation.trials", "10.000")
    assert driver.lab.get("simulation.trials") == 10_000
    assert message.isVisible() and "read as 10000" in message.text.words
    driver.show("points-and-lines")
    driver.type("prior.slope", "0,5")
    assert message.isVisible() and "0 and 5" in message.text.words
    driver.type_into(driver.control("prior.intercept").boxes[1], "2,000")
    assert "could mean 2 or 2000" in driver.control("prior.intercept").error.words
    model = driver.window.table.model
    model.show_lab(driver.lab)
    model.setData(model.index(0, 0), "1,000")
    assert driver.lab.points.x[0] != 1 and "could mean 1 or 1000" in message.text.words
    model.setData(model.index(0, 0), "1.000")
    assert driver.lab.points.x[0] == 1 and "read as 1." in message.text.words


def test_a_readout_follows_the_lab_under_a_resting_pointer(driver):
    driver.show("learning-curves")
    canvas = driver.canvas("learning-curves")
    driver.hover("learning-curves", 3, 0.45)
    before, height = canvas.readout.text(), canvas.highlighted[0].y[0]
    driver.document.edit(by_name({"noise": 0.2}))
    driver.settle()
    assert canvas.readout.isVisible() and canvas.readout.text() != before
    assert canvas.highlighted[0].y[0] > height


def test_highlights_follow_the_lab_and_end_with_the_scene(driver):
    driver.show("points-and-lines")
    square, plane = driver.canvas("line-points"), driver.canvas("line-plane")
    driver.hover("line-points", driver.lab.points.x[0], driver.lab.points.y[0])
    assert square.highlighted and plane.highlighted
    driver.document.set_points(driver.lab.points.without(range(40)))
    driver.settle()
    assert not square.highlighted and not plane.highlighted and "vote" in square.readout.text()
    driver.document.undo()
    driver.settle()
    assert square.highlighted and plane.highlighted
    driver.show("learning-curves")
    assert not square.highlighted and not plane.highlighted


def test_a_lesson_shows_its_notices_on_opening_and_at_their_step(driver, tmp_path):
    (path := tmp_path / "mine.toml").write_text("[[step]]\n[[step]]\n[[step]]\nformula = '$x$'")
    driver.open(path)
    panel, shown = driver.window.lesson_panel, []
    for _ in range(2):
        shown.append(panel.notices.isVisible())
        driver.click(panel.forward)
    assert shown == [True, False] and panel.notices.isVisible()
    assert panel.notices.text.words.startswith("Step 3: Leave out the dollar")
    assert not panel.feedback.formula.pixmap().isNull()
