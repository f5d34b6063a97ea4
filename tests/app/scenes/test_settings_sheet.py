"""The sheet of settings in an exported workbook."""

import io

import numpy as np
import openpyxl
import pytest

from app.data.table_settings import with_own_table
from app.model.lab import DEFAULT
from app.model.settings import SETTINGS
from app.model.table import Table
from app.plotting.workbook import xlsx_bytes
from app.scenes.navigation import showing
from app.scenes.registry import SCENES, VIEWS
from app.scenes.settings_sheet import settings_sheet


@pytest.mark.parametrize("scene", SCENES)
def test_each_value_can_be_set_again_by_its_name(scene):
    lab = showing(DEFAULT, scene)
    _, *rows = settings_sheet(SCENES[scene].views[0], lab)
    named = {name: value for _, name, value in rows if name}
    assert named
    for name, value in named.items():
        assert SETTINGS[name].parse(str(value)) == lab.get(name)


def test_a_tables_names_stay_text():
    table = Table("=1+1", ("a",), "kind", ("=A1", "b"), np.ones((2, 1)), np.arange(2))
    lab = showing(with_own_table(DEFAULT, table, ("=A1",), ("b",)), "real-students")
    content = xlsx_bytes({"x": np.ones(1)}, settings_sheet(VIEWS["real-students"], lab))
    cells = openpyxl.load_workbook(io.BytesIO(content))["Settings"]["C"]
    assert {"=1+1", "=A1"} <= {cell.value for cell in cells if cell.data_type == "s"}
