import re
import sys

import pytest

from installer.startup import requirements

PINS = [line for line in requirements.PINS.read_text().splitlines() if not line.startswith("#")]


def plain(name):
    return name.lower().replace("_", "-")


def test_pins_are_exact():
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in PINS)


@pytest.mark.parametrize("group", ["app", "test", "build"])
def test_every_requirement_is_pinned_and_in_a_form_that_set_up_reads(group):
    pinned = {plain(pin.partition("==")[0]) for pin in PINS}
    for requirement in requirements.of(group):
        assert re.fullmatch(r"[\w-]+(>=[\d.]+)?", requirement)
        assert plain(requirement.partition(">=")[0]) in pinned


def test_an_absent_or_old_library_does_not_count(tmp_path, monkeypatch):
    (tmp_path / "some_library-1.9.0.dist-info").mkdir()
    (tmp_path / "some_library").mkdir()
    (tmp_path / "some_library" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert requirements.met("some-library>=1.9")
    assert not requirements.met("some-library>=1.10")
    assert not requirements.met("another-library")


@pytest.mark.parametrize(
    ("name", "module", "record"),
    [
        ("PySide6-Essentials", "PySide6", "PySide6_Essentials-6.4.2.dist-info"),
        ("PySide6-Essentials", "PySide6", "pyside6_essentials-6.4.2.dist-info"),
        ("PySide6-Essentials", "PySide6", "PySide6-6.4.2.dist-info"),
        ("pillow", "PIL", "Pillow-6.4.2.dist-info"),
        ("pillow", "PIL", "Pillow-6.4.2.egg-info"),
        ("tomli-w", "tomli_w", "tomli.w-6.4.2-py3.11.egg-info"),
    ],
)
def test_an_old_library_is_found_however_its_record_is_spelled(
    name, module, record, tmp_path, monkeypatch
):
    (tmp_path / record).mkdir()
    (tmp_path / f"{module}_extras-9.0.dist-info").mkdir()
    (tmp_path / module).mkdir()
    (tmp_path / module / "__init__.py").touch()
    monkeypatch.delitem(sys.modules, module, raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    assert requirements.met(f"{name}>=6.4")
    assert not requirements.met(f"{name}>=6.8")
