"""An edit costs one computation, one build and one paint for each plot that it changes."""

from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest

from app.running.jobs import Job
from app.scenes.render import PlotInputs
from tests.ui.driver import Driver, private_application, spin


class Counts(QObject):
    def __init__(self, window, monkeypatch):
        super().__init__(window)
        self.computed, self.built, self.painted = Counter(), Counter(), Counter()
        begin, build = Job.__init__, PlotInputs.build

        def counted_begin(job, request, clock):
            self.computed[request] += 1
            begin(job, request, clock)

        def counted_build(sketch, *arguments):
            self.built[sketch.view.name] += 1
            return build(sketch, *arguments)

        monkeypatch.setattr(Job, "__init__", counted_begin)
        monkeypatch.setattr(PlotInputs, "build", counted_build)
        for name, panel in window.plot_grid.panels.items():
            panel.canvas.viewport().setObjectName(name)
            panel.canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted[watched.objectName()] += 1
        return False


@pytest.fixture
def patient(qtbot, tmp_path):
    """A window whose clock stands still, so that a frame waits for its jobs on any machine."""
    private_application(tmp_path)
    driver = Driver(clock=lambda: 0.0)
    yield driver
    driver.close()


@pytest.mark.parametrize(
    ("scene", "path", "experiments", "views"),
    [
        ("learning-curves", "noise", ["learning-curves"] * 2, ["learning-curves"]),
        ("weights", "axes.alpha_max", ["learning-curves"] * 2, ["weights-effect"]),
        (
            "how-many-examples",
            "line.beta",
            ["line-curves", "line-curves", "line-histogram"],  # on the axis, and far beyond it
            ["line-trained", "line-histogram"],
        ),
        (
            "points-and-lines",
            "line.beta",
            ["line-posterior", "posterior-map"],
            ["line-points", "line-plane"],
        ),
    ],
)
def test_an_edit_is_computed_built_and_painted_once(
    patient, monkeypatch, scene, path, experiments, views
):
    patient.show(scene)
    slider = patient.control(path).slider
    QTest.keyClick(slider, Qt.Key.Key_Left if slider.value() else Qt.Key.Key_Right)
    patient.settle()  # this first edit may lengthen a caption, which moves the plots
    spin(0.05)
    counts = Counts(patient.window, monkeypatch)
    QTest.keyClick(slider, Qt.Key.Key_Home if slider.value() > 50 else Qt.Key.Key_End)
    patient.settle()
    spin(0.05)
    assert sorted(r.experiment.name for r in counts.computed.elements()) == experiments
    assert counts.built == counts.painted == Counter(views)
