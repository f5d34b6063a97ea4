"""What main.py does before the window or a command takes over."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import main
from app import cli
from installer import ROOT, SetupError
from installer.startup import display, kernel_cache

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems have a display")
DISPLAY_NAMES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def start(*arguments, **variables):
    plain = {name: value for name, value in os.environ.items() if name not in DISPLAY_NAMES}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=plain | variables, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("arguments", [[], ["lab.plab"], ["missing.csv"], ["data/points"]])
def test_nothing_or_a_file_means_the_window(arguments):
    assert main.wants_window(arguments)


@pytest.mark.parametrize("arguments", [["figure"], ["line-curves"], ["-h"], ["a.csv", "b.csv"]])
def test_anything_else_goes_to_the_command_line(arguments):
    assert not main.wants_window(arguments)


def test_a_file_may_lack_a_suffix_but_never_hides_a_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    commands = re.findall(r"\{(.*?)\}", capsys.readouterr().out)[0].split(",")
    for name in ("points", *commands):
        Path(name).touch()
        assert main.wants_window([name]) == (name == "points")


def test_a_mistyped_command_lists_the_real_ones():
    result = start("main.py", "figure")
    assert result.returncode == 2
    assert "figures" in result.stderr


def test_an_old_python_is_told_so():
    result = start("-c", "import sys; sys.version_info = (3, 10, 0); import main")
    assert result.stderr.startswith("Perceptron Lab needs Python 3.11 or later")


def test_the_check_for_libraries_imports_none():
    script = "import main, sys; main.first_run.set_up(); print(*sys.modules)"
    result = start("-c", script)
    assert (result.returncode, result.stderr) == (0, "")
    assert not {"numpy", "PySide6", "matplotlib"} & set(result.stdout.split())


def test_a_command_that_computes_nothing_loads_no_slow_library():
    result = start("-c", "import main, sys; main.main(); print(*sys.modules)", "settings")
    loaded = set(result.stdout.split())
    assert "app.cli" in loaded and not {"numba", "scipy.optimize", "PySide6"} & loaded


@linux_only
@pytest.mark.parametrize(
    "variables",
    [{}, {"DISPLAY": "nonsense"}, {"WAYLAND_DISPLAY": os.devnull}, {"QT_QPA_PLATFORM": "xcb"}],
)
def test_without_a_display_it_points_to_the_command_line(variables):
    result = start("main.py", **variables)
    assert (result.returncode, result.stdout) == (2, "")
    assert "no display" in result.stderr
    assert "main.py --help" in result.stderr


@linux_only
def test_wayland_counts_only_while_it_listens(monkeypatch):
    for name in DISPLAY_NAMES:
        monkeypatch.delenv(name, raising=False)
    with tempfile.TemporaryDirectory() as folder:  # tmp_path can be too long to name a socket
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "screen")
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(f"{folder}/screen")
            server.listen()
            assert display.qt_platform() == "wayland"
        with pytest.raises(SetupError):
            display.qt_platform()


@pytest.mark.parametrize("home_is_writable", [True, False])
def test_a_frozen_app_has_somewhere_to_cache(home_is_writable, tmp_path, monkeypatch):
    home = tmp_path / "home"
    if not home_is_writable:
        home.touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setattr(kernel_cache, "FROZEN", True)
    monkeypatch.setattr(kernel_cache, "_user_cache", lambda: home)
    kernel_cache.place()
    folder = Path(os.environ["NUMBA_CACHE_DIR"])
    assert folder.is_dir()
    assert folder.is_relative_to(home) == home_is_writable


def test_a_folder_that_only_seems_writable_gets_no_kernels(tmp_path, monkeypatch):
    def write(path, content, real=Path.write_bytes):
        if path.is_relative_to(ROOT):
            raise PermissionError
        return real(path, content)

    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setattr(kernel_cache, "_user_cache", lambda: tmp_path)
    monkeypatch.setattr(Path, "write_bytes", write)
    kernel_cache.place()
    assert Path(os.environ["NUMBA_CACHE_DIR"]).is_relative_to(tmp_path)


@pytest.mark.parametrize("words", [["settings"], ["run", "learning-curves"]])
def test_a_reader_that_closes_the_pipe_is_no_error(words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "main.py", *words], cwd=ROOT, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_command_runs_with_no_console(tmp_path):
    script = "import sys, main; sys.stdout = sys.stderr = None; sys.exit(main.main())"
    result = start("-c", script, "run", "capacity", "--trials", "2", "-o", str(tmp_path / "a.csv"))
    assert result.returncode == 0 and (tmp_path / "a.csv").stat().st_size
