"""The pen of the pad, without a window."""

from app.data.table_settings import MOST_PEN_POINTS, TableData
from app.model.lab import DEFAULT
from app.scenes.tool import Pointer
from app.topics.real_data.draw_a_digit import PAD, SCENE, draw_pad
from app.topics.real_data.settings import Real


def pointer(lab, x, y):
    return Pointer(x, y, lab, draw_pad(lab), lambda x, y: (x, y))


def dragged(lab, first, *path):
    start = pointer(lab, *first)
    for place in path:
        lab = lab.edit(PAD.tool.drag(start, pointer(lab, *place)))
    return lab


def test_each_drag_is_a_stroke_of_its_own_and_a_click_is_a_dot():
    lab = dragged(DEFAULT, (0.1, 0.1), (0.105, 0.1), (0.3, 0.1), (0.3, 0.105), (0.3, 0.5))
    lab = dragged(lab, (0.6, 0.6), (0.7, 0.7))
    lab = lab.edit(PAD.tool.click(pointer(lab, 0.9, 0.9)))
    assert lab[TableData.strokes] == (
        *((0.1, 0.1, 0), (0.3, 0.1, 1), (0.3, 0.5, 1)),
        *((0.6, 0.6, 0), (0.7, 0.7, 1)),
        (0.9, 0.9, 0),
    )


def test_a_full_pad_takes_no_more_ink():
    full = DEFAULT.edit(TableData.strokes.to(((0.5, 0.5, 0),) * MOST_PEN_POINTS))
    assert dragged(full, (0.1, 0.1), (0.3, 0.1)) == full
    assert "full" in draw_pad(full).notice


def test_the_pen_draws_only_for_a_table_of_digits():
    place = pointer(DEFAULT.edit(TableData.table.to("iris")), 0.5, 0.5)
    assert PAD.tool.drag(place, place) is None
    assert not PAD.tool.click(place)


def test_another_table_resets_what_was_chosen_for_the_last():
    assert set(SCENE.controls.implies[TableData.table]) == {
        TableData.features,
        TableData.categories,
        TableData.positive,
        TableData.negative,
        TableData.added,
        Real.m,
    }
