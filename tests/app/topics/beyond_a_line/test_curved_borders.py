"""The scene Curved borders and the command `families`, without a window."""

import csv
import io
import json

import numpy as np
import pytest
from PIL import Image

from app import cli
from app.data.point_limit import sample_of
from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.model.settings import by_name
from app.running.experiment import Computed
from app.running.scheduler import Scheduler
from app.scenes import set_tables
from app.scenes.render import render
from app.topics.beyond_a_line.curved_borders import RING_EXAMPLE, XOR_EXAMPLE
from app.topics.beyond_a_line.curved_students import STUDENTS
from app.topics.beyond_a_line.families import FAMILIES

RING = DEFAULT.edit(RING_EXAMPLE.changes(DEFAULT))
XOR = DEFAULT.edit(XOR_EXAMPLE.changes(DEFAULT))
DRAFT = Shared.draft.to(True)


def curved(lab, **settings):
    return lab.edit(by_name({f"curved.{name}": value for name, value in settings.items()}))


def with_points(*rows):
    return DEFAULT.put(Shared.points.to(Points(tuple(Point(*row) for row in rows))))


def values(view, lab):
    return dict(render(view, lab).values)


def families(capsys, *words):
    assert cli.main(["run", "families", *map(str, words)]) == 0
    output = capsys.readouterr()
    return list(csv.DictReader(io.StringIO(output.out))), output.err


def test_the_border_on_the_ring_is_near_its_circle():
    (border,) = (mark for mark in render("curved-borders", RING).marks if mark.name == "bayes")
    radii = np.hypot(border.x - 0.5, border.y - 0.5)
    assert np.nanmax(np.abs(radii - (2 * np.pi) ** -0.5)) < 0.06


@pytest.mark.parametrize("inputs", [(), ("u2",), ("v2",), ("u2", "v2"), ("uv",)])
def test_only_the_product_lets_one_student_solve_xor(inputs):
    shown = values("curved-borders", curved(XOR, inputs=inputs))
    assert shown["Weights"] == str(3 + len(inputs))
    assert (shown["Best student's mistakes"] == "0 of 40") == (inputs == ("uv",))


def test_xor_says_nothing_of_the_vote_or_the_evidence_until_they_are_drawn():
    assert "Vote's mistakes" not in values("curved-borders", XOR)
    bars = render("families", curved(XOR, degrees=(1,), runs=1))
    (words,) = bars.marks
    assert "To see it" in words.text and not bars.values
    assert not bars.notice  # which would take the place of the caption
    shown = curved(XOR, inputs=("u2", "uv", "v2"), one_student=False, degrees=(1,), runs=1)
    assert "Vote's mistakes" in values("curved-borders", shown)
    assert "Favoured degree" in values("families", shown)


def test_no_best_student_is_claimed_without_two_classes():
    empty = render("curved-borders", curved(with_points(), one_student=True))
    assert "no points" in empty.caption and list(dict(empty.values)) == ["Weights"]
    assert "gibbs" not in {mark.name for mark in empty.marks}
    alike = render("curved-borders", curved(with_points((0.2, 0.4, 1)), one_student=True))
    assert "second class" in alike.caption and "curve" not in alike.caption


def test_a_draft_follows_a_point_and_leaves_no_trace_in_the_result_at_rest():
    def moved_to(x):
        return RING.put(Shared.points.to(RING.points.added(Point(x, 0.5, 1))))

    before = STUDENTS.final(moved_to(0.95))
    STUDENTS.final(moved_to(0.8))
    for x in np.linspace(0.8, 0.95, 6):
        draft = STUDENTS.final(moved_to(x).put(DRAFT))
    assert len(draft.weights) < len(before.weights)
    assert np.abs(draft.vote.positive - before.vote.positive[::3, ::3]).mean() < 0.03
    np.testing.assert_array_equal(STUDENTS.final(moved_to(0.95)).weights, before.weights)


@pytest.mark.parametrize(
    ("rows", "mistakes", "words"),
    [
        ([], None, "no points"),
        ([(0.3, 0.3, 1), (0.3, 0.3, -1)], "a tie", "tied everywhere"),
        ([(0.3, 0.3, 1)] * 3 + [(0.7, 0.6, -1)], "0 of 4", "pink border"),
        ([(x, y, 1) for x in (0.1, 0.9) for y in (0.1, 0.9)], "0 of 4", "one class"),
    ],
)
def test_degenerate_points_are_described_truly(rows, mistakes, words):
    lab = curved(with_points(*rows), degrees=(1, 2), runs=1)
    plot = render("curved-borders", lab)
    assert dict(plot.values).get("Vote's mistakes") == mistakes and words in plot.caption
    assert FAMILIES.final(lab)["share"].sum() == pytest.approx(1)


def test_the_evidence_is_dropped_when_a_drag_begins_and_starts_when_it_rests():
    now, labs = [0.0], [RING]
    scheduler = Scheduler(lambda _: {"bars": FAMILIES.of(labs[-1])}, pytest.fail, lambda: now[0])
    scheduler.advance()
    labs.append(XOR)
    scheduler.edited(dragging=True)
    scheduler.advance()
    assert [job.cancelled for job in scheduler.jobs] == [True]
    now[0] = 1.0
    scheduler.advance()
    assert [job.cancelled for job in scheduler.jobs] == [True, False]


def test_a_winner_is_named_only_when_every_run_has_ended():
    results = []
    lab = curved(RING, degrees=(1, 2), runs=6)
    Computed(results.append).get(FAMILIES.of(lab))
    assert [each.winner for each in results] == [None] * 6 + [2]
    assert np.isfinite(results[0]["ln_z"]).all() and not results[0]["trusted"].any()


def test_equal_evidence_has_no_winner_and_too_few_runs_are_marked():
    one_point = curved(with_points((0.2, 0.4, 1)), degrees=(1, 2, 3))
    assert values("families", one_point)["Favoured degree"] == "too close to call"
    plot = render("families", curved(one_point, runs=2))
    assert dict(plot.values)["Favoured degree"] == "uncertain"
    assert "cannot be trusted" in plot.notice
    assert [len(mark.x) for mark in plot.marks if getattr(mark, "shape", "") == "cross"] == [3]


def test_a_beta_that_ignores_the_noise_is_pointed_out():
    noisy = curved(DEFAULT.edit(Shared.noise.to(0.3)), degrees=(1, 3), runs=1)
    assert "If the labels are noisy" not in " ".join(FAMILIES.final(noisy).notices)
    assert "If the labels are noisy" in " ".join(FAMILIES.final(curved(noisy, beta=3)).notices)


def test_the_command_gives_the_reference_evidence(data, capsys):
    expected = json.loads((data / "models.json").read_text())["families"][:2]
    rows, _ = families(capsys, "--points", data / "shapes/ring.csv", "--beta", 1, "--degree", "1,2")
    assert [row["weights"] for row in rows] == ["3", "6"]
    for row, reference in zip(rows, expected, strict=True):
        assert float(row["ln_z"]) == pytest.approx(reference["ln_z"], abs=0.2)


def test_too_many_points_are_refused_and_a_sample_is_offered(tmp_path, capsys):
    lab = DEFAULT.edit(by_name({"data.count": 2001}))
    plot = render("curved-borders", lab)
    assert "up to 2,000" in plot.notice and not render("families", lab).marks
    assert len(lab.edit(plot.offer.changes).points) == 2000

    table = tmp_path / "many.csv"
    table.write_text("x,y,label\n" + "".join(f"{n},{n % 7},{n % 2}\n" for n in range(2001)))
    words = ["--points", str(table), "--degree", "1", "--beta", "0", "--runs", "1"]
    assert cli.main(["run", "families", *words]) != 0
    assert "Add --sample" in capsys.readouterr().err
    assert "a random 2,000" in families(capsys, *words, "--sample")[1]


def test_a_sample_keeps_a_rare_class():
    points = Points((Point(0.1, 0.1, 1),) * 4999 + (Point(0.9, 0.9, -1),))
    for seed in range(6):
        sample = sample_of(points, seed)
        assert len(sample) == 2000 and sample.items[-1].label == -1


def test_a_lesson_can_name_a_shape_which_has_no_true_line():
    lab = set_tables.apply(with_points((0.5, 0.5, 1)), {"points": "moons", "data.count": 12})
    assert lab.points == DEFAULT.edit(by_name({"data.layout": "moons", "data.count": 12})).points
    lab = lab.edit(by_name({"view.overlays": ("truth",)}))
    assert "truth" not in {mark.name for mark in render("line-points", lab).marks}


def test_the_points_play_as_a_gif(tmp_path):
    path = tmp_path / "borders.gif"
    assert cli.main(["plot", "curved-borders", "--set", "data.count=2", "-o", str(path)]) == 0
    with Image.open(path) as gif:
        assert gif.n_frames == 3
