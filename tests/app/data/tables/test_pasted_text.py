"""Tables as people type and paste them."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.data.tables import (
    NeedsChoice,
    extract,
    parse_label,
    parse_number,
    parse_sheet,
    pasted_points,
)
from app.errors import LabError
from app.limits import MAX_POINTS
from app.plotting.columns import csv_text

ROWS = "0.5,2.5,a\n-1.5,3,a\n0.25,1,b\n4,0.5,b\n"
CLEAN = "len,wid,kind\n" + ROWS
POINTS = [(0.5, 2.5, 1), (-1.5, 3, 1), (0.25, 1, -1), (4, 0.5, -1)]


def read(text, columns=None, classes=None):
    return extract(parse_sheet(text), columns, classes)


def points(sample):
    return list(zip(sample.x, sample.y, sample.labels, strict=True))


def each_line(template, text=CLEAN):
    return "".join(template.format(line, n=n) + "\n" for n, line in enumerate(text.splitlines()))


SAME_TABLE = {
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned by spaces": each_line("  {} ").replace(",", "   "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": each_line('"{}"').replace(",", '", "').replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "separator hint": "sep=:\n" + CLEAN.replace(",", ":"),
    "Markdown": "| len | wid | kind |\n|---|--:|:-:|\n" + each_line(",{},", ROWS).replace(",", "|"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "Unicode minus": CLEAN.replace("-", "−"),
    "title": "Homework 3, Ann, Monday\n\n" + CLEAN,
    "export details": "Rows,4,\nRange,0,1\nAuthor,Ann,\n" + CLEAN,
    "group names": "Size,Size,\n" + CLEAN,
    "units": "len,wid,kind\n(cm),(mm),(text)\n" + ROWS,
    "bare units": "len,wid,kind\ncm,mm,\n" + ROWS,
    "header as a comment": "# " + CLEAN,
    "comments": "# one, two, three\n" + CLEAN.replace("0.25", "#9.5,9,b\n# 1,2,a\n0.25"),
    "comment after a row": CLEAN.replace("3,a", "3,a, # checked"),
    "heading between rows": CLEAN.replace("0.25", "Second day\n0.25"),
    "label first, with a note": "kind,len,wid\na,.5,2.5\na,-1.5,3\nLater\nb,.25,1\nb,4,.5",
    "repeated header": CLEAN.replace("0.25", "len,wid,kind\n0.25"),
    "repeated header after one row": CLEAN.replace("-1.5", "len,wid,kind\n-1.5"),
    "titles with numbers": "Week 3 2024\nGroup 2 5\nRange;0;1\n\n" + CLEAN,
    "UTF-16 without its mark": CLEAN.replace("\n", "\r\n").encode("utf-16-le").decode(),
    "second table with a title": CLEAN.replace("0.25", "Ben, 12 March\nLEN,Wid,Kind\n0.25"),
    "rows in brackets": "len,wid,kind\n" + each_line("({})", ROWS),
    "pairs in brackets": "len,wid,kind\n(0.5, 2.5), a\n(-1.5, 3), a\n(.25, 1), b\n(4, .5), b",
    "empty rows": CLEAN.replace("\n", "\n,,\n \n"),
    "footers": CLEAN + "Total,7,4\n(4 rows)\nSource: Ann, 2020\nPage 1 of 2\n",
    "row numbers": each_line("{n},{}").replace("0,len", "ID,len"),
    "numbered, with a total": each_line("{n},{}").replace("0,len", ",len") + "Sum,3.25,7,4\n",
    "numbered, with a German mean": each_line("{n},{}").replace("0,len", "Nr.,len")
    + "Mittelwert,0.8,1.75,0.5\n",
    "R's write.table": "len wid kind\n" + each_line('"1{n}",{}', ROWS).replace(",", " "),
    "rows end in a separator": "len,wid,kind\n" + each_line("{},", ROWS),
    "blank first column": each_line(",{}"),
    "remarks column": each_line("{},seen").replace("kind,seen", "kind,remarks"),
    "column named after a class": "len,wid,a\n" + ROWS,
    "labels in any case": CLEAN.replace("3,a", "3, A."),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_form_of_a_table_does_not_matter(form):
    sample = read(SAME_TABLE[form])
    assert points(sample) == POINTS
    assert (sample.x_name, sample.y_name, sample.positive, sample.skipped) == ("len", "wid", "a", 0)


@pytest.mark.parametrize("header", ["", "My points\n", "0,1,2\n", "2019,2020,class\n"])
def test_a_header_is_optional_and_may_be_numbers(header):
    assert points(read(header + ROWS)) == POINTS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("len,wid,kind\nabout 5,1,a\n" + ROWS, "Line 2, column “len”: “about 5” is not a number"),
        ("len,wid,kind\nfive,six,a\n" + ROWS, "Line 2.*“five”"),
        ("5cm,3cm,a\n" + ROWS, "Line 1, column 1: “5cm”"),
        (CLEAN + "0.3l,1,c\n", "Line 6.*“0.3l”"),
        (CLEAN + "1;2;a\n", "Line 6.*“1;2;a”"),
        ("a,1,2\nb,3,4\nb;5;6", "Line 3, “b;5;6”, uses another separator"),
        (CLEAN + CLEAN.replace(",", ";"), "Line 2 uses another separator than line 7"),
        ("x,y,c\n1,2,c\n" + ROWS.replace(",", "\t"), "Line 2 uses another separator"),
        (ROWS.replace(",", " ") + ROWS, "Line 1 uses another separator"),
        (each_line("{n},{}") + ROWS.replace(",", ";"), "Line 2 uses another separator"),
        ("2.400;850;a\n3.100;1.200;b", "Line 1.*could be 2.4 or 2400"),
        ("5\t850\ta\n6\t1.200\tb", "Line 2.*could be 1.2 or 1200"),
        ("5;850;a\n6;1,200;b", "Line 2.*could be 1.2 or 1200"),
        ("day;rain;c\n01.02.2024;0,5;a", "Line 2: “01.02.2024” is a date"),
        ("id,score,class\n1,0.5,a\n2,0.7,b", "“id” looks like row numbers.*--columns"),
        ("score,class\n0.5,1\n0.7,0", "no second coordinate"),
        (CLEAN + "mass,age,sex\n" + ROWS, "Line 6.*“mass”"),
        (CLEAN + "1,1e999,a\n", "Line 6, column “wid”.*infinite"),
        (CLEAN + "0,5,1,a\n", "Line 6 has 4 cells"),
        (CLEAN.replace("3,a", '3,"a'), "Line 3 opens a quotation mark"),
        ("x\ty\tc\n1,234\t5\ta\n", "Line 2.*could be 1.234 or 1234"),
        ("x,y,label\n", "no row holds two numbers"),
        ("x,y,label\n1,2,\n", "“label” is empty"),
        (",x,y\n0,0.5,1\n1,0.7,0\n", "no label column"),
        ("1," * 2000, "1,100 columns"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(LabError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("1.234,5,a", 1.234),
        ("1,234;5;a", 1.234),
        ("1,234\t0,5\ta", 1.234),
        ("1,234\t0.5\ta", 1234),
        ("1.234;0,5;a", 1234),
        ("1.2340;5;a\n2.345;6;b", 1.234),
        ("1.234\t850\ta", 1.234),
        ("1.234,5,a\n850,6,b", 1.234),
    ],
)
def test_other_cells_tell_a_decimal_mark_from_a_thousands_separator(text, x):
    assert read(text).x[0] == x


def test_a_point_among_semicolons_is_a_decimal_mark_and_any_doubt_is_told():
    doubtful, certain = read("2.400;85;a"), read("2.400;0.5;a")
    assert doubtful.x[0] == certain.x[0] == 2.4
    assert "“2.400” was read as a decimal mark" in doubtful.summary()
    assert "decimal" not in certain.summary()


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (CLEAN + "kind,len,wid\n" + "a,3.5,1.5\n" * 4, "Lines 7, 8, 9 and 1 more do not fit"),
        (CLEAN + "4.5.2,b\n4.5,b", "Lines 6, 7 do not fit"),
        ("len,wid,kind\n1.5 2.5,a\n" + ROWS, "Line 2 does not fit"),
        ("7.5,2.5,a\n" + CLEAN, "Line 1 does not fit"),
    ],
)
def test_no_row_that_may_be_a_point_is_dropped_in_silence(text, told):
    assert points(read(text)) == POINTS
    assert told in read(text).summary()


def test_plain_titles_and_totals_need_no_mention():
    text = "Homework 3\n# 1,2,a\nx1,x2,kind\n" + ROWS + "Total,7,4\nSource: Ann, 2020"
    assert read(text).summary() == "Read 4 points; “a” is positive and “b” is negative."
    assert read("1,2,A\n3,4,A").summary() == "Read 2 points; their only class, “A”, is positive."


def test_row_numbers_are_known_above_a_footer_in_any_language():
    sample = read(each_line("{n},{}").replace("0,len", "Nr.,len") + "Snitt,1,2,\n")
    assert (points(sample), sample.skipped) == (POINTS, 1)


def test_missing_values_are_skipped_and_counted():
    sample = read("len,wid,kind\nNA,NA,a\n#DIV/0!,1,a\n" + ROWS + "1,,b\n1,2,?\n1,2\n")
    assert points(sample) == POINTS
    assert sample.summary() == (
        "Read 4 points, skipped 5 rows with a missing value; “a” is positive and “b” is negative."
    )


@pytest.mark.parametrize(
    ("low", "high", "positive"),
    [
        ("+1", "−1", "1"),
        ("1.0", "0.0", "1"),
        ("TRUE", "FALSE", "TRUE"),
        ("+", "-", "+"),
        ("1", "2", "2"),
        ("cat", "None", "None"),
        ("$5", "=<b>", "=<b>"),
    ],
)
def test_labels_carry_their_sign_or_else_the_higher_class_is_positive(low, high, positive):
    assert read(f"0.5,0.1,{low}\n0.5,0.9,{high}").positive == positive


@pytest.mark.parametrize(("label", "sign"), [("red", 1), ("1", 1), ("-1", -1), ("0", -1)])
def test_one_row_is_a_table(label, sign):
    sample = read(f"0.5,0.25,{label}")
    assert points(sample) == [(0.5, 0.25, sign)]
    assert parse_label(sample.positive, sample.positive, sample.negative) == 1
    assert parse_label(sample.negative, sample.positive, sample.negative) == -1


@pytest.mark.parametrize(
    "text",
    [
        "Label,Y (cm),X (cm),z\n1,3,2,7.5\n0,5,4,8.5",
        "1,2,3\n-1,4,5\n1,NA,0.5\n1,6,NA",
        "a,2,3\nb,4,5",
        "1,2,3,1\n2,4,5,0",
        "x1,x2,y\n2,3,1\n4,5,0",
    ],
)
def test_evident_columns(text):
    sample = read(text)
    assert (list(sample.x), list(sample.y)) == ([2, 4], [3, 5])


def test_columns_and_classes_can_be_chosen():
    text = "a,b,c,kind\n1,2,3,p\n4,5,6,q\n7,8,9,r\n"
    with pytest.raises(NeedsChoice, match=r"“c”.*--columns X,Y,LABEL") as columns:
        read(text)
    with pytest.raises(NeedsChoice, match=r"“r”.*--classes POSITIVE,NEGATIVE") as classes:
        read(text, ["C", "1", "Kind"])
    assert "--" not in columns.value.cause + classes.value.cause
    sample = read(text, ["C", "1", "Kind"], ["P", "r"])
    assert points(sample) == [(3, 1, 1), (9, 7, -1)]
    assert "left out 1 row of other classes" in sample.summary()


@pytest.mark.parametrize(
    ("columns", "classes", "message"),
    [
        (["len", "wid"], None, "Three columns"),
        (["len", "4", "kind"], None, "no column “4”"),
        (["len", "1", "kind"], None, "different columns"),
        (["len", "kind", "wid"], None, "“a” is not a number"),
        (None, ["a", "a"], "different classes"),
        (None, ["?", "a"], "“\\?” marks a missing value"),
        (None, ["a", "c"], "No point has the class “c”.*“a”, “b”"),
    ],
)
def test_a_bad_choice_is_named(columns, classes, message):
    with pytest.raises(LabError, match=message):
        read(CLEAN, columns, classes)


def test_the_limit_counts_the_points_used_and_reads_no_further():
    full = "1,2,a\n" * MAX_POINTS
    assert len(read(full + "1,2,b\n3,4,c\n", classes=["b", "c"]).x) == 2
    assert len(read(full).x) == MAX_POINTS
    with pytest.raises(LabError, match="more than 5,000 points"):
        read(full + "1,2,a\nnever reached,2,a\n")


def test_pasted_rows_take_the_existing_classes():
    sample = pasted_points("0,5\t0,1\tBLUE\n1\t2\t-1\n3\t4\t+1\n", "red", "blue")
    assert points(sample) == [(0.5, 0.1, -1), (1, 2, -1), (3, 4, 1)]
    assert (sample.positive, sample.negative) == ("red", "blue")
    with pytest.raises(LabError, match="Line 2: “green” is not a class"):
        pasted_points("1\t2\tred\n3\t4\tgreen", "red", "blue")


@pytest.mark.parametrize("name", ["=2+2", "-", "-5", "@home", "'=a"])
def test_copied_rows_can_be_pasted_back(name):
    copied = csv_text({"x": np.ones(2), "y": np.ones(2), "class": np.array(["b", name])}, "\t")
    assert list(pasted_points(copied, name, "b").labels) == [-1, 1]


def test_a_class_name_wins_over_its_value_as_a_sign():
    assert [parse_label(text, "2", "1") for text in ["1", "2", "+1", "-1"]] == [-1, 1, 1, -1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 1,234 ", 1.234),
        ("−5E-1", -0.5),
        (",5", 0.5),
        ("5.", 5),
        ("1\u00a0234,5", 1234.5),
        ("1,234,567", 1234567),
        ("０．５", 0.5),
        ("50 %", 0.5),
        ("($5.50)", -5.5),
    ],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "nan", "-inf", "1e308", "1_0", "10²", "1.2.3", "1 2", "-5-"])
def test_typed_non_numbers(text):
    with pytest.raises(LabError):
        parse_number(text)


PIECES = ["1", "0", "2,5", "1.234", "x", "y", "label", "NA", "inf", "-", "#", '"', "\0", "sep="]


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, *",,,;\t \n\n", "1,2,", "3,4,a\n"])).map("".join))
def test_any_text_gives_finite_points_or_a_message(text):
    with contextlib.suppress(LabError):
        sample = read(text)
        assert np.isfinite([sample.x, sample.y]).all()
