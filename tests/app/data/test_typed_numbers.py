"""One rule for the numbers typed in the window."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.data import typed_numbers
from app.errors import LabError
from app.model.settings import SETTINGS
from app.scenes.registry import SCENES
from tests.app.labs import values

IN_BOXES = sorted(
    {each.path for scene in SCENES.values() for each in scene.settings} - {"prior.intercept"}
)


@pytest.mark.parametrize(
    ("path", "text", "value", "told"),
    [
        ("noise", "0,1", 0.1, ""),
        ("noise", "0.125", 0.125, ""),
        ("noise", "5%", 0.05, ""),
        ("line.beta", "1.250", 1.25, ""),
        ("alpha", "1,25", 1.25, ""),
        ("line.beta", "1,250", 1.25, "read as 1.25."),
        ("alpha", "10.000", 10, "read as 10."),
        ("simulation.trials", "10.000", 10_000, "read as 10000."),
        ("simulation.trials", "1,000", 1000, "read as 1000."),
        ("simulation.trials", "1 000", 1000, ""),
        ("simulation.trials", "10.0", 10, ""),
        ("line.seen", "All", None, ""),
        ("simulation.alpha", "0,5", (0, 5), "2 values, 0 and 5."),
        ("simulation.alpha", "0,05", (0.05,), "read as 0.05."),
        ("simulation.alpha", "0.5,1,2", (0.5, 1, 2), ""),
        ("simulation.alpha", "0, 5", (0, 5), ""),
        ("simulation.alpha", "0,5; 1,5", (0.5, 1.5), ""),
        ("simulation.alpha", "0,5 1,5", (0.5, 1.5), "2 values, 0.5 and 1.5."),
        ("simulation.alpha", "0,5:1,5:3", (0.5, 1, 1.5), ""),
        ("line.noises", "0,1", (0.1,), "read as 0.1."),
        ("trained.m", "1,000", (1000,), "read as 1000."),
        ("trained.m", "0:10.000:2", (0, 10_000), "0:10000:2"),
        ("curves.committee", "3,7", (3, 7), ""),
        ("prior.slope", "0,5", (0, 5), "2 values, 0 and 5."),
        ("prior.slope", "1,0", (1, 1), "read as 1."),
        ("prior.slope", "−0,5; 0,5", (-0.5, 0.5), ""),
        ("data.true_line", "0,1 0,5", (0.1, 0.5), ""),
    ],
)
def test_text_that_can_mean_two_things_comes_with_a_note(path, text, value, told):
    read = typed_numbers.read(SETTINGS[path], text)
    assert read.value == value
    assert told in read.note and bool(told) == bool(read.note)


def test_a_comma_with_two_possible_meanings_is_refused_in_a_box_and_in_a_cell():
    with pytest.raises(LabError, match="could mean 1 or 1000"):
        typed_numbers.read(SETTINGS["alpha"], "1,000")
    with pytest.raises(LabError, match=r"could mean −1\.2 or −1200"):
        typed_numbers.coordinate("-1,200")


@pytest.mark.parametrize("text", ["1,5", "1.2.3", "1e999", "nan", "", "1:2", "9" * 500])
@pytest.mark.parametrize("path", ["simulation.trials", "circle.seen"])
def test_what_is_no_count_is_refused(path, text):
    with pytest.raises(LabError, match="whole number"):
        typed_numbers.read(SETTINGS[path], text)


@pytest.mark.parametrize("path", IN_BOXES)
@given(st.data())
def test_what_a_box_shows_reads_back_the_same(path, data):
    setting = SETTINGS[path]
    value = data.draw(values(setting.kind))
    assert typed_numbers.read(setting, setting.kind.format(value)).value == value


@given(st.text("0123456789.,;: -e", max_size=9))
def test_a_cell_and_a_box_agree(text):
    try:
        value = typed_numbers.read(SETTINGS["alpha"], text).value
    except LabError:
        return
    assert typed_numbers.coordinate(text).value == value


def test_flags_and_files_keep_their_meaning():
    assert SETTINGS["simulation.alpha"].parse("0,05") == (0, 5)
    assert SETTINGS["simulation.trials"].parse("10.000") == 10
