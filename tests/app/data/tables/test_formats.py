"""Tables as programs save them."""

import zipfile

import numpy as np
import openpyxl
import pytest

from app.data.tables import OLD_ENCODINGS, extract, read_sheet
from app.errors import LabError
from app.limits import MAX_FILE_BYTES
from tests.paths import DATA

AS_SAVED = sorted((DATA / "as-saved").iterdir())


@pytest.fixture
def baseline(data):
    return np.loadtxt(data / "baseline.csv", delimiter=",", skiprows=1)


def table(path):
    sample = extract(read_sheet(path))
    return np.column_stack([sample.x, sample.y, sample.labels])


def save_workbook(path, *worksheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(worksheets):
        worksheet = book.create_sheet() if number else book.active
        for row in rows:
            worksheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("path", AS_SAVED, ids=lambda path: path.name)
def test_every_saved_form_gives_the_same_points(path, baseline):
    np.testing.assert_array_equal(table(path), baseline)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("empty.csv", "empty"),
        ("infinite.csv", "Line 5.*infinite"),
        ("no-label-column.csv", "no label column"),
        ("text-in-number.csv", "Line 8.*“0.3l” is not a number"),
        ("three-classes.csv", "“a”, “b”, “c”"),
        ("absent.csv", "does not exist"),
        (".", "is a folder"),
    ],
)
def test_refused_files(data, name, message):
    with pytest.raises(LabError, match=message):
        table(data / "refused" / name)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *[(names, "utf-8") for names in ["α,β", "長,高", "ก,ข", "أ,ب", "😀,−", "=<b>,$x$"]],
        *[(names, "cp1252") for names in ["Länge,Höhe", "año,espèce", "µm,€"]],
        *[("длина,高", encoding) for encoding in ["utf-8-sig", "utf-16", "utf-32"]],
    ],
)
def test_names_are_kept_as_typed(tmp_path, names, encoding):
    path = tmp_path / "names.csv"
    path.write_text(f"{names},c\n1,2,a\n", encoding=encoding)
    sample = extract(read_sheet(path))
    assert f"{sample.x_name},{sample.y_name}" == names


OLD_NAMES = {
    "windows-1252": "Länge,año",
    "windows-1250": "długość,šířka",
    "windows-1257": "ilgis,aukštis ū",
    "windows-1251": "длина,ширина",
    "windows-1253": "μήκος,πλάτος",
    "windows-1254": "genişlik,sınıf",
    "windows-1255": "אורך,רוחב",
    "windows-1256": "الطول,العرض",
    "windows-1258": "dài,cân đo",
    "cp874": "ความยาว,ความกว้าง",
    "gbk": "长度,宽度",
    "cp950": "長度,寬度",
    "cp932": "長さ,表",  # whose last byte is a backslash
    "cp949": "길이,너비",
    "mac-roman": "Länge,espèce",
}


@pytest.mark.parametrize("chosen", OLD_ENCODINGS)
def test_a_chosen_encoding_is_used_and_named_but_unicode_needs_none(tmp_path, chosen):
    path = tmp_path / "names.csv"
    for saved in (chosen, "utf-8", "utf-16"):
        path.write_text(f"{OLD_NAMES[chosen]},c\n1,2,a\n", encoding=saved)
        sample = extract(read_sheet(path, chosen))
        assert f"{sample.x_name},{sample.y_name}" == OLD_NAMES[chosen]
        assert (f"read as {chosen}" in sample.summary()) == (saved == chosen)


def test_a_workbook_with_notes_a_title_and_a_margin(tmp_path, baseline):
    rows = [["Homework"], [], [None, "x", "y", "label"]]
    rows += [[None, x, y, bool(label > 0)] for x, y, label in baseline]
    rows[5] += [None, "a note at the side"]
    path = save_workbook(tmp_path / "book.XLSX", [["Read me first"]], rows)
    np.testing.assert_array_equal(table(path), baseline)


def test_a_fault_in_a_workbook_names_its_row(tmp_path):
    rows = [["x", "y", "label"], [1, 2, "a"], [], ["many", 2, "a"]]
    with pytest.raises(LabError, match="Row 4, column “x”"):
        table(save_workbook(tmp_path / "book.xlsx", rows))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"\x89PNG\r\n" + bytes(range(256)), "not a text file"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged"),
        (lambda: b"$FL2@(#) SPSS DATA FILE", "an SPSS file"),
        (lambda: b"<stata_dta><header>", "a Stata file"),
        (lambda: b"RDX3\nX\n", "an R file"),
        (lambda: b"PK\x03\x04 and no more", "damaged"),
        (lambda: bytes(MAX_FILE_BYTES + 1), "larger than 20 MB"),
    ],
)
def test_files_that_are_not_tables(tmp_path, content, message):
    path = tmp_path / "table.csv"
    path.write_bytes(content())
    with pytest.raises(LabError, match=message):
        read_sheet(path)


def test_a_workbook_that_unpacks_past_the_limit(tmp_path):
    path = save_workbook(tmp_path / "book.xlsx", [[1, 2, "a"]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(MAX_FILE_BYTES))
    with pytest.raises(LabError, match="unpacks to more than 20 MB"):
        read_sheet(path)


def test_a_stray_cell_far_from_the_table_is_refused_before_it_fills_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "a"])
    book.active["ZZ20000"] = "oops"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(LabError, match="row 20,000 and column ZZ"):
        read_sheet(tmp_path / "book.xlsx")


def test_xls_and_ods_give_the_same_points(data):
    old, open_document = (table(data / "tables" / f"six-rows.{kind}") for kind in ("xls", "ods"))
    assert old.shape == (6, 3) and np.array_equal(old, open_document)
