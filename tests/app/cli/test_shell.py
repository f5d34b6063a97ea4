"""What differs between Linux, Windows and macOS: shells, streams and files that are in use."""

import io
import subprocess
import sys

import pytest

from app import cli, disk
from app.cli import shell
from app.cli.reproduce import command_for
from app.errors import LabError
from app.files import labfile
from app.model.lab import DEFAULT

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="others do not lock open files")


def test_a_copied_command_runs_in_the_shell_from_any_folder(tmp_path):
    (folder := tmp_path / "O'Brien" / "R&D").mkdir(parents=True)
    labfile.save(DEFAULT, saved := folder / "lab(1).plab")
    line = command_for("learning-curves", DEFAULT, saved).removeprefix("& ")
    subprocess.run(line, shell=True, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "learning-curves.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["lab", r"C:\O'Brien\R&D\lab(1).plab"], 'lab "C:\\O\'Brien\\R&D\\lab(1).plab"'),
        (["lab", "--slope", "-0.5,1", "-o", "a.png"], 'lab --slope "-0.5,1" -o a.png'),
        (["lab", "it's $5"], "lab 'it''s $5'"),
        ([r"C:\My Lab\lab.exe", "run"], r'& "C:\My Lab\lab.exe" run'),
    ],
)
def test_quoting_for_powershell(words, line):
    assert shell.for_powershell(words) == line


def test_the_standalone_app_names_its_console_program(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "Perceptron Lab.exe"))
    monkeypatch.setattr(shell.shutil, "which", lambda name: str(tmp_path / "other" / name))
    assert shell.program() == [str(tmp_path / "perceptron-lab.exe")]
    monkeypatch.setattr(shell.shutil, "which", lambda name: str(tmp_path / name))
    assert shell.program() == ["perceptron-lab"]


def test_numbers_reach_a_stream_of_text_and_have_no_byte_order_mark(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    assert cli.main(["run", "learning-curves"]) == 0
    assert sys.stdout.getvalue().startswith("alpha,")


@windows_only
def test_a_file_that_another_program_has_open_is_named_so_and_kept(tmp_path):
    (path := tmp_path / "curves.csv").write_bytes(b"old")
    with path.open("rb"), pytest.raises(LabError, match="open in another program"):
        disk.write_bytes(path, b"new")
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]
