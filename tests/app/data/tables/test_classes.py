"""Which labels are one class, and which class is positive, in both kinds of table."""

import openpyxl
import pytest

from app.data.selection import problem_of, selection_of
from app.data.table_settings import with_own_table
from app.data.tables import (
    NeedsChoice,
    classes_in,
    extract,
    parse_label,
    parse_sheet,
    pasted_points,
    read_sheet,
)
from app.data.tables.features import make_table, usual_sides
from app.data.tables.fields import read_fields
from app.errors import LabError
from app.model.lab import DEFAULT


def sheet_of(labels):
    """Each label lies higher than the last."""
    rows = (f"{n % 2}.5,{n}.5,{label}\n" for n, label in enumerate(labels.split(",")))
    return parse_sheet("len,wid,class\n" + "".join(rows))


def as_features(sheet, **options):
    fields = read_fields(sheet)
    return make_table(fields, "table", len(fields.columns) - 1, **options)


def test_genotypes_are_three_classes(data):
    sheet = read_sheet(data / "awkward" / "case.csv")
    with pytest.raises(NeedsChoice, match="“AA”, “Aa”, “aa”"):
        extract(sheet)
    sample = extract(sheet, classes=["AA", "aa"])
    assert (list(sample.x), list(sample.labels)) == ([1, 2, 5, 6], [1, 1, -1, -1])
    assert list(as_features(sheet).table.class_sizes) == [2, 2, 2]


@pytest.mark.parametrize("labels", ["A,a", "AABb,AaBb,aabb,wild", "Na,K,Cl", "EU,NA", "null,other"])
def test_labels_that_only_look_alike_or_missing_are_classes(labels):
    sheet = sheet_of(labels)
    assert classes_in(sheet, 2) == labels.split(",")
    assert set(as_features(sheet).table.classes) == set(labels.split(","))


def test_merged_spellings_are_named():
    sheet = sheet_of("Red,red,RED.,blue,blue")
    told = "The spellings “Red”, “red”, “RED.” were read as one class."
    assert list(extract(sheet).labels) == [-1, -1, -1, 1, 1]
    assert told in extract(sheet).summary() and told in as_features(sheet).summary()
    assert "“1.1”, “1.10”" in extract(sheet_of("1.1,1.10,2")).summary()
    assert "spellings" not in extract(sheet_of("red, red,blue")).summary()


def test_choosing_two_spellings_keeps_them_apart():
    sheet = sheet_of("A,a,B,A")
    assert list(extract(sheet, classes=["a", "A"]).labels) == [-1, 1, -1]
    assert list(extract(sheet, classes=["a", "b"]).labels) == [1, 1, -1, 1]
    assert list(as_features(sheet, named=["a", "A"]).table.class_sizes) == [2, 1, 1]
    assert [parse_label(text, "a", "A") for text in "aA"] == [1, -1]


def test_na_is_missing_unless_it_is_chosen():
    sheet = sheet_of("NA,EU,AS,eu,?")
    assert "The label “NA” counts as missing, unless" in extract(sheet).summary()
    assert classes_in(sheet, 2) == ["EU", "AS", "NA"]
    sample = extract(sheet, classes=["NA", "EU"])
    assert (list(sample.labels), sample.skipped, sample.left_out) == ([1, -1, -1], 1, 1)
    assert list(pasted_points("1,2,NA\n3,4,eu", "NA", "EU").labels) == [1, -1]


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ("pass,pass,fail,fail", "pass"),
        ("Yes,Yes,No,No", "Yes"),
        ("1,1,0,0", "1"),
        ("ash,ash,oak,oak", "oak"),
        ("oak,oak,ash,ash", "ash"),
        ("1,1,2,2", "2"),
    ],
)
def test_both_importers_choose_the_same_positive_class(labels, positive):
    sheet = sheet_of(labels)
    table = as_features(sheet).table
    assert extract(sheet).positive == positive
    assert usual_sides(table)[0] == (positive,)
    lab = with_own_table(DEFAULT, table, table.classes, table.classes)
    assert selection_of(lab.put(problem_of(lab).changes)).name(1) == positive


def test_both_importers_know_y_by_its_name():
    sheet = parse_sheet("y,x,kind\n1.5,9,ash\n2.5,7,ash\n8.5,1,oak\n9.5,3,oak\n")
    assert (extract(sheet).positive,) == usual_sides(as_features(sheet).table)[0] == ("oak",)


def test_a_class_whose_rows_are_all_faulty_is_not_dropped():
    with pytest.raises(LabError, match="Line 4, column “len”: “about 5” is not a number"):
        extract(parse_sheet("len,wid,kind\n1,2,a\n2,3,a\nabout 5,1,b\nabout 6,2,b\n"))


def test_a_row_whose_name_looks_like_a_comment_is_named():
    sheet = parse_sheet("tag,len,wid,class\nsun,1,2,a\n#rain,2,3,a\nfog,5,1,b\n")
    assert "Line 3 does not fit" in extract(sheet).summary()
    assert "as a comment: line 3" in as_features(sheet).summary()


def test_the_sheet_that_was_read_is_named(tmp_path):
    book = openpyxl.Workbook()
    for page in (book.active, book.create_sheet("Tuesday")):
        for row in (["x", "y", "label"], [1, 2, "a"], [3, 1, "b"]):
            page.append(row)
    book.active = 1
    book.save(tmp_path / "days.xlsx")
    sheet = read_sheet(tmp_path / "days.xlsx")
    assert "“Tuesday” was read" in extract(sheet).summary()
    assert "“Tuesday” was read" in as_features(sheet).summary()
