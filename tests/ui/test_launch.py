"""What the real start does before Home appears."""

from tests.benchmarks.start_up import LAB, private_environment, start
from tests.paths import ROOT

SLOW_TO_LOAD = {
    *("scipy.special", "scipy.linalg", "scipy.optimize", "numba", "matplotlib", "typst", "pypdf"),
    *("openpyxl", "app.cli", "ui.lesson_editor.editor_panel", "ui.marking.results"),
}


def test_home_is_painted_before_anything_slow_is_loaded(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    *_, modules = start(LAB, private_environment(tmp_path))
    assert "ui.home.live_disc" in modules
    assert SLOW_TO_LOAD.isdisjoint(modules), SLOW_TO_LOAD.intersection(modules)
