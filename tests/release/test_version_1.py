"""What release 1.0.0 offered, which every later release must keep.

The files in tests/data/release-1 were written by that release, and are never written again. These
tests use only the command line and the window, so that no change to the modules can excuse one.
"""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

from app import cli
from tests.release import upgrade

DATA = Path(__file__).parents[1] / "data"
RELEASE = DATA / "release-1"
RECORD = json.loads((RELEASE / "record.json").read_text(encoding="utf-8"))


@pytest.fixture
def command(capsys):
    def output(line, *more):
        words = [word.replace("DATA", str(DATA)) for word in line.split()]
        try:
            status = cli.main([*words, *map(str, more)])
        except SystemExit as end:
            status = end.code
        out, err = capsys.readouterr()
        assert status == 0, err
        return out

    return output


def columns_in(text):
    names, *rows = csv.reader(io.StringIO(text))
    values = np.array([[float(cell or "nan") for cell in row] for row in rows])
    return dict(zip(names, values.T, strict=True))


def assert_still_offered(old, new):
    """New columns may stand anywhere, but the old ones keep their order."""
    assert [name for name in new if name in old] == list(old)


def assert_same_numbers(old, new, tolerance):
    """Sampled values may differ within their errors. All others must be equal."""
    assert_still_offered(old, new)
    for name, values in old.items():
        allowed = tolerance * np.maximum(1, np.abs(np.nan_to_num(values)))
        if f"{name}_se" in old:
            allowed += 4 * np.hypot(old[f"{name}_se"], new[f"{name}_se"])
        elif name.endswith("_se"):
            allowed += 3 * np.maximum(values, np.mean(values))
        elif name in ("density_students", "density_teacher"):
            allowed += 0.1
        assert np.array_equal(np.isnan(new[name]), np.isnan(values)), name
        assert not np.any(np.abs(new[name] - values) > allowed), name


def assert_same_run(recorded, output):
    """A long run is recorded only at every so many rows."""
    found = columns_in(output)
    assert {len(values) for values in found.values()} == {recorded["rows"]}
    assert_same_numbers(
        {name: np.array(values, dtype=float) for name, values in recorded["columns"].items()},
        {name: values[:: recorded["every"]] for name, values in found.items()},
        recorded.get("tolerance", 1e-10),  # it is larger where a differential equation is solved
    )


def test_the_other_commands_are_there(command):
    assert command("--version").startswith("Perceptron Lab ")
    assert command("prepare") == ""


def test_every_setting_keeps_its_name_and_its_default(command):
    lines = (line for line in command("settings").splitlines() if not line.startswith(" "))
    recorded = upgrade.upgraded_defaults(RECORD["settings"])
    assert recorded.items() <= dict(line.split("=", 1) for line in lines).items()


@pytest.mark.parametrize("path", RECORD["choices"])
def test_every_choice_is_still_accepted(command, path):
    for option in RECORD["choices"][path]:
        line = upgrade.upgraded_command(f"run cube-transition --set {path}={option}")
        assert command(line).startswith("noise")


@pytest.mark.parametrize("line", RECORD["runs"])
def test_a_run_gives_what_it_gave(command, line):
    assert_same_run(RECORD["runs"][line], command(upgrade.upgraded_command(line)))


def test_the_posterior_gives_as_many_lines_from_the_same_distribution(command):
    lines = columns_in(command(upgrade.upgraded_command("run line-posterior --beta 1 --seen 6")))
    assert_still_offered(["slope", "intercept"], lines)
    assert len(lines["slope"]) == 4096
    means = [lines["slope"].mean(), lines["intercept"].mean()]
    assert means == pytest.approx([0.256, 0.522], abs=0.02)


@pytest.mark.parametrize("view", RECORD["plots"])
def test_every_plot_keeps_its_name_and_its_columns(command, view):
    small = [f"--set={run}.trials=2" for run in ("histogram", "overlaps", "trained")]
    line = upgrade.upgraded_command(f"plot {view} --set simulation.dimension=6")
    header = command(line, *small).splitlines()[0]
    assert_still_offered(RECORD["plots"][view].split(","), header.split(","))


def test_the_18_figures_are_drawn_and_have_the_same_numbers(command, tmp_path):
    command("figures", tmp_path)
    recorded = list((RELEASE / "figures").iterdir())
    assert len(recorded) == 18
    for path in recorded:
        assert (tmp_path / f"{path.stem}.png").read_bytes().startswith(b"\x89PNG")
        old, new = (columns_in(each.read_text()) for each in (path, tmp_path / path.name))
        assert_still_offered(old, new)
        for name, values in old.items():
            assert new[name] == pytest.approx(values, rel=1e-10, abs=1e-10, nan_ok=True), path.name


@pytest.mark.parametrize("path", sorted((RELEASE / "labs").iterdir()), ids=lambda path: path.stem)
def test_a_saved_lab_opens_whole(driver, tmp_path, path):
    driver.open(path)
    old, new = (
        json.loads(each.read_text()) for each in (path, driver.saved_as(tmp_path / "a.plab"))
    )
    defaults = json.loads((RELEASE / "labs" / "untouched.plab").read_text())["settings"]
    for before, after in zip([old, *old.get("held", [])], [new, *new["held"]], strict=True):
        assert (
            upgrade.upgraded_settings(defaults | before["settings"]).items()
            <= after["settings"].items()
        )
        assert before["points"].items() <= after["points"].items()
        assert before.get("tab") == after.get("tab")


@pytest.mark.parametrize("name", RECORD["lesson"])
def test_a_lesson_that_relies_on_the_defaults_reads_as_it_did(driver, name):
    driver.open(RELEASE / name)
    assert driver.read_lesson() == RECORD["lesson"][name]


def test_the_changelog_gives_every_upgrade_step():
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    for step in upgrade.STEPS:
        assert f"`{step.with_run}`" in changelog and f"`{step.with_plot}`" in changelog
    for name in (*upgrade.NEW_DEFAULTS, *upgrade.REPLACED_SETTINGS):
        assert name in changelog
