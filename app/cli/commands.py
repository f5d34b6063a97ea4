"""What the commands do, but for those that take a lesson."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from app import disk
from app.cli import options, own_table
from app.cli.arguments import Arguments, was_given
from app.data.point_limit import PointLimit
from app.errors import LabError
from app.limits import MAX_CURVED_POINTS
from app.model.lab import Lab
from app.model.settings import SETTINGS, Setting
from app.plotting import export
from app.plotting.columns import csv_text
from app.plotting.layout import SMALL, PageLayout
from app.running.experiment import Computed, Experiment, Result
from app.running.trials import THREADS, TrialExperiment, TrialResult
from app.scenes import runs, scene_export
from app.scenes.figures import figures
from app.scenes.navigation import home_of, scene_of, showing_view, tab_about_table
from app.scenes.registry import COMMANDS
from app.scenes.render import render
from app.scenes.scene import Command
from app.scenes.view import View


def notify(message: str) -> None:
    print(message, file=sys.stderr)


def _show_progress(result: Result) -> None:
    if isinstance(result, TrialResult) and sys.stderr.isatty():
        print(f"{result.done:,} trials", end="\r", file=sys.stderr, flush=True)


@contextmanager
def _printing() -> Iterator[None]:
    with disk.writing_to("to standard output"):
        try:
            yield
            sys.stdout.flush()
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # a closed pipe, there
                raise BrokenPipeError from None
            raise


def _write(content: bytes, output: Path | None) -> None:
    if output:
        disk.write_bytes(output, content)
        return
    with _printing():
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(content)
        else:  # IDLE's takes only text
            sys.stdout.write(content.decode())


def _output_kind(given: Arguments, *, animated: bool = False) -> str:
    """The format to write, such as "csv". An output that cannot be written is refused now."""
    if (output := given["output"]) is None:
        return "csv"
    disk.check_writable(output)
    for flag, table in (("--points", given.get("points")), ("--table", own_table.file_in(given))):
        with suppress(OSError):
            if table and output.samefile(table):
                raise LabError(f"-o would overwrite {output}, the table that {flag} reads.")
    return export.kind_of(output, animated)


def _with_view(view: View, lab: Lab) -> Lab:
    return lab if view in scene_of(lab).views else showing_view(lab, view)


def _picture(view: View, lab: Lab, kind: str, computed: Computed) -> bytes:
    return export.encode(render(view.name, _with_view(view, lab), computed), kind)


def _animation(view: View, lab: Lab, computed: Computed) -> bytes:
    from app.plotting.gif import gif  # Matplotlib loads slowly

    labs, pace = scene_export.frames(scene_export.playing(view, lab), computed)
    frames = [[render(view.name, each, computed)] for each in labs]
    return gif(frames, PageLayout(SMALL), pace)


def _ready_to_run(run: TrialExperiment[Any], lab: Lab, given: Arguments) -> Lab:
    """A saved run keeps its trial count. A default that the run refuses may be replaced."""
    if was_given(given, run.trials) or run.wanted(lab) == 0:
        lab = runs.started(lab, run)
    if given.get("threads") is not None:
        THREADS.set(options.THREADS.parse(given["threads"], "--threads"))
    refusal = run.refusal(lab)
    if refusal and refusal.automatic and not given["lab"]:
        for setting in refusal.settings:
            if not was_given(given, setting):
                value = refusal.changes[setting]
                lab = lab.edit(setting.to(value))
                notify(f"Using {setting.flag} {setting.kind.format(value)}, {refusal.automatic}.")
    if refusal := run.refusal(lab):
        if isinstance(refusal, PointLimit):
            raise refusal
        flags = ", ".join(setting.flag for setting in (*refusal.settings, *refusal.also_to_blame))
        raise LabError(f"{flags}: {refusal}" if flags else str(refusal))
    return lab


def _report_unused_flags(experiment: Experiment[Any], lab: Lab, given: Arguments) -> None:
    for setting, cure in experiment.unused(lab).items():
        if cure and isinstance(setting, Setting) and given.get(setting.path):
            notify(f"{setting.flag} has no effect without {cure}.")


def _advise(command: Command, lab: Lab, computed: Computed) -> None:
    if command.adviser:
        for notice in computed.get(command.adviser.of(lab)).notices:
            notify(notice)


def _with_defaults(command: Command, lab: Lab, given: Arguments) -> Lab:
    for setting, value in command.defaults.items():
        if not given["lab"] and not was_given(given, setting):
            lab = lab.edit(setting.to(value))
    return lab


def run(command: Command, given: Arguments) -> None:
    kind = _output_kind(given)
    flags = options.flags_of(command.experiment)
    lab = options.lab_from(given, flags, notify)
    lab = lab.edit(options.implied(home_of(command.view), given, flags))
    lab = _with_defaults(command, lab, given)
    try:
        content = _output_of(command, lab, given, kind)
    except PointLimit as limit:
        content = _output_of(command, _sampled(lab, limit, given), given, kind)
    _write(content, given["output"])


def _sampled(lab: Lab, limit: PointLimit, given: Arguments) -> Lab:
    """The Lab with a sample of its points, if --sample allows that."""
    if not given["points"]:
        raise limit
    if not given["sample"]:
        raise LabError(f"{limit} Add --sample to draw that many at random.")
    notify(f"Using a random {MAX_CURVED_POINTS:,} of the points, the most that this takes.")
    return lab.edit(limit.changes)


def _output_of(command: Command, lab: Lab, given: Arguments, kind: str) -> bytes:
    experiment = command.experiment
    if isinstance(experiment, TrialExperiment):
        lab = _ready_to_run(experiment, lab, given)
    _report_unused_flags(experiment, lab, given)
    alerts: list[str] = []

    def watch(result: Result) -> None:
        _show_progress(result)
        if result.alert and not alerts:
            alerts.append(result.alert)
            notify(result.alert)

    computed = Computed(watch)
    result = computed.get(experiment.of(lab))
    if command.report:
        notify(command.report(result))
    for notice in result.notices:
        if notice not in alerts:
            notify(notice)
    _advise(command, lab, computed)
    if kind == "csv":
        return csv_text(result.columns).encode()
    return _picture(command.view, lab, kind, computed)


def plot(view: View, given: Arguments) -> None:
    kind = _output_kind(given, animated=True)
    scene = home_of(view)
    names = (*(setting.path for setting in own_table.FLAGS.values()), "label", "encoding")
    if not scene.tab.about_table and (
        given["sample"] or any(given[name] is not None for name in names)
    ):
        title = tab_about_table().title
        raise LabError(f"--table and its options are only for the views of the tab {title}.")
    lab = options.lab_from(given, own_table.FLAGS if scene.tab.about_table else {}, notify)
    runs_now = scene.runs_when_plotted or (kind == "gif" and not scene.timeline)
    experiment = scene.experiment
    if experiment and not runs.draws_run(view, experiment, lab):
        experiment = None
    if experiment and runs_now and not was_given(given, experiment.stop_at):
        lab = _ready_to_run(experiment, lab, given)
    computed = Computed(_show_progress)
    content = (
        _animation(view, lab, computed) if kind == "gif" else _picture(view, lab, kind, computed)
    )
    if command := next((each for each in COMMANDS.values() if each.view is view), None):
        _advise(command, lab, computed)
    _write(content, given["output"])


def write_figures(folder: Path, kind: str) -> None:
    with disk.writing_to(f"into {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    for name, figure in figures().items():
        disk.check_writable(folder / f"{name}.{kind}")
        drawn = render(figure.view.name, figure.lab, Computed(_show_progress))
        for suffix in {kind, "csv"}:
            export.save(drawn, folder / f"{name}.{suffix}")
        notify(f"{name}: {figure.title}")


def list_settings() -> None:
    by_section = sorted(SETTINGS.items(), key=lambda item: item[0].rpartition(".")[0])
    with _printing():
        for path, setting in by_section:
            print(f"{path}={setting.kind.format(setting.default)}")
            print(f"    {setting.title}. {setting.help} Accepts {setting.kind.accepts}.")


def prepare() -> None:
    from numerics.warm_up import warm_up  # Numba loads slowly

    warm_up()
