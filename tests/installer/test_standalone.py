import ast
import subprocess
import sys

import pytest

from installer import ROOT
from installer.standalone import unused


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", ["ui", "app", "numerics"])
def test_the_lab_imports_nothing_that_the_frozen_app_leaves_out(layer):
    left_out = tuple(f"{module}." for module in unused.MODULES)
    for path in (ROOT / layer).rglob("*.py"):
        assert not [name for name in imported_names(path) if f"{name}.".startswith(left_out)], path


def test_the_frozen_app_keeps_all_that_the_ode_solver_loads():
    script = "import sys, scipy.integrate; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {name for name in loaded if name.startswith("scipy.")} & set(unused.MODULES)


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/styles/qmodernwindowsstyle.dll", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
    ],
)
def test_each_system_keeps_its_qt_plugins(name, kept):
    assert unused.keeps(name) == kept
