"""Which column each mark of the views of real data must be."""

import numpy as np
import pytest

from app.plotting.marks import Curve, Dots, Note, Region
from tests.app.topics.shown import Case, Shown

COMMITTEES = "n3", "n7", "bayes"
# An L: down the left side and along the foot. The third number is 0 where a stroke starts.
STROKES = {"real.strokes": [(0.2, 0.9, 0), (0.2, 0.1, 1), (0.8, 0.1, 1)]}


def from_the_top(shade):
    return shade.values[::-1]


def weights_as_pictures(shown):
    """The last picture is the mean. Its features are called pixel_ROW_COLUMN."""
    expected = np.zeros((8, 8))
    for feature, weight in zip(shown["feature"][:-1], shown["standardised"], strict=False):
        _, row, column = feature.split("_")
        expected[int(row), int(column)] = weight
    mean = from_the_top(shown.shades("vote")[-1])
    assert 2 * mean - 1 == pytest.approx(expected / np.abs(expected).max())


def weights_by_feature(shown):
    """The picture has a scale of its own, which its three numbers give."""
    notes = [mark for mark in shown.plot.visible if isinstance(mark, Note)]
    zero, end = notes[-2:]
    assert zero.text == "0"
    scale = (end.x[0] - zero.x[0]) / float(end.text)
    height_of = {note.text: note.y[0] for note in notes}
    y = np.array([height_of[feature] for feature in shown["feature"][:-1]])
    x = zero.x[0] + scale * shown["standardised"][:-1]
    spread = scale * shown["standardised_sd"][:-1]
    shown.has(Dots, "bayes", x, y)
    shown.has(Curve, "gibbs", np.append(x - spread, x + spread), np.tile(y, 2))


def gallery(shown):
    """The first rows of the table, each with its share in words and as a bar of its class."""
    notes = shown.marks(Note, "words", guide=True)
    shares = shown["share_right"][: len(notes)]
    assert [note.text for note in notes] == [f"{share:.0%}" for share in shares]
    for spot, example in zip(shown.plot.spots, shown["example"], strict=False):
        assert spot.words.startswith(f"Number {example:,.0f} of")
    classes = shown["class"][: len(notes)]
    for colour in ("positive", "negative"):
        frames = shown.mark(Curve, colour, guide=True)
        own = classes == float(frames.label.removeprefix("Truly "))
        bars = shown.marks(Region, "bar", colour=colour, guide=True)
        widths = [np.ptp(bar.x) for bar in bars]
        assert widths == pytest.approx(np.where(own, shares, 1 - shares))
        assert (
            frames.x[::6].tolist() == np.array([s.box[0] for s in shown.plot.spots])[own].tolist()
        )


def confusion_matrix(shown):
    texts = [note.text for note in shown.marks(Note, "words", guide=True)]
    for name in ("true_positives", "false_negatives", "false_positives", "true_negatives"):
        assert f"{shown[name][0]:.0f}_{name}".replace("_", "\n") in texts
    errors = [f"{shown[name][0]:.1%}" for name in ("error_positive", "error_negative")]
    assert [text for text in texts if text.endswith("%")] == errors


def roc(shown):
    shown.has(Curve, "bayes", shown["false_positive_rate"], shown["true_positive_rate"])


def pixels_of(pad):
    pixels = np.zeros((8, 8))
    pixels[pad["row"].astype(int), pad["column"].astype(int)] = pad["pixel"]
    return pixels


def pad(shown):
    shown.has(Curve, "strokes", [0.2, 0.2, 0.8], [0.9, 0.1, 0.1])
    shown.has(Dots, "strokes", 0.2, 0.9)
    pixels = pixels_of(shown)
    assert pixels[:4, :4].sum() > 0
    assert pixels[4:, 4:].sum() > 0
    assert pixels[:4, 4:].sum() == 0


def network(shown):
    """The input is what the pad exports. From the top down, each wire has its student's vote."""
    (picture,) = shown.shades("ink")
    assert 16 * from_the_top(picture) == pytest.approx(pixels_of(Shown("real-pad", STROKES)))
    vote_at = {}
    for colour, vote in (("positive", 1), ("negative", -1)):
        wires, _ = shown.marks(Curve, colour, guide=True)
        vote_at |= dict.fromkeys(wires.y[::3], vote)
    votes = [vote_at[height] for height in sorted(vote_at, reverse=True)]
    assert votes == shown["vote"][:7].tolist()
    assert set(votes) == {-1, 1}


def curves(shown):
    parts = {"test": ["test"], "train": ["train"], "both": ["test", "train"]}
    for part in parts[shown.lab.get("real.shown")]:
        for learner in ("gibbs", *COMMITTEES, "logistic"):
            shown.has_means(learner, shown["m"], f"{part}_{learner}", hollow=part == "test")
    shown.passes_through("baseline", shown["m"], shown["baseline"])


def claim(shown):
    for voter in COMMITTEES:
        shown.has_means(voter, shown["test_gibbs"], f"test_{voter}", hollow=True)
        shown.passes_through(voter, shown["test_gibbs"], shown[f"universal_{voter}"])
    shown.passes_through("gibbs", shown["test_gibbs"], shown["test_gibbs"])
    shown.passes_through("baseline", shown["test_gibbs"], shown["baseline"])


CASES = [
    Case("real-students", weights_as_pictures),
    Case("real-students", weights_by_feature, {"real.table": "iris"}),
    Case("real-wrong", gallery),
    Case("real-divided", gallery),
    Case("real-confusion", confusion_matrix),
    Case("real-roc", roc),
    Case("real-pad", pad, STROKES),
    Case("real-network", network, STROKES),
    *(Case("real-data", curves, {"real.shown": part}) for part in ("test", "train", "both")),
    Case("real-claim", claim),
]
