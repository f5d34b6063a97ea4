"""Tables of features with words, gaps and codes, and the choice of their label."""

import numpy as np
import pytest

from app.data.tables import features, fields
from app.data.tables.feature_columns import describe_columns
from app.data.tables.features import evident_sides, make_table, read_feature_sheet
from app.data.tables.fields import TooManyRows, read_fields
from app.data.tables.labels import evident_label, label_candidates
from app.errors import LabError
from tests.paths import DATA

WORDS = "sky,wind,sailed\nclear,calm,y\ngrey,,n\nclear,gusty,y\nGrey,calm,n\n?,gusty,n\n"


def sample(name):
    return read_fields(read_feature_sheet(DATA / "tables" / name))


@pytest.fixture
def typed(tmp_path):
    def typed(text, seed=None):
        (path := tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return read_fields(read_feature_sheet(path), seed)

    return typed


def cells_of(table):
    return [[table.cell_text(i, value) for i, value in enumerate(row)] for row in table.values]


@pytest.mark.parametrize(
    "text",
    [
        WORDS,
        WORDS.replace(",", ";"),
        "Log of the club,,\n\n" + WORDS + "Source: the log\n",
        WORDS.replace("Grey", "sky,wind,sailed\nGrey"),
        WORDS.partition("\n")[2],
        "@relation r\n@attribute sky string\n@attribute wind string\n@attribute s {y,n}\n@data\n"
        + WORDS.partition("\n")[2].lower().replace(",,", ",?,"),
    ],
    ids=range(6),
)
def test_a_table_of_words_alone(typed, text):
    table = make_table(typed(text), "t", 2).table
    sky, wind = zip(*cells_of(table), strict=True)
    assert sky == ("clear", "grey", "clear", "grey", "missing")
    assert wind == ("calm", "missing", "gusty", "calm", "gusty")
    assert table.members.tolist() == [1, 0, 1, 0, 0] and evident_sides(table) == (("y",), ("n",))


def test_a_first_row_with_a_gap_and_the_word_y_is_no_header(typed):
    table = make_table(typed("a,b,won\n,5,y\n1,2,n\n3,4,y\n,,n\n7,8,\n"), "t", 2).table
    assert table.features == ("a", "b") and table.gaps.tolist() == [2, 1]
    assert table.members.tolist() == [1, 0, 1, 0]


def test_gaps_cost_no_row():
    read = make_table(sample("scattered-gaps.csv"), "t", 5)
    rows = np.genfromtxt(DATA / "tables" / "scattered-gaps.csv", delimiter=",", skip_header=1)
    np.testing.assert_array_equal(read.table.values, rows[:, :5])
    assert f"Filled {np.isnan(rows[:, :5]).sum()} gaps" in read.summary()


def test_codes_and_student_numbers_are_left_out(typed):
    assert "as codes: “booking”" in make_table(sample("mixed-codes.csv"), "t", 0).summary()
    grades = (DATA / "awkward" / "grades.csv").read_text()
    for text in (grades, grades.replace("matrikel", "kennung")):
        table = make_table(typed(text), "t", 4).table
        assert table.features == ("hours", "sleep", "income") and evident_sides(table) is None


def test_a_slip_is_refused_but_a_word_that_recurs_makes_categories(typed):
    rows = "".join(f"{n % 3},{n}.5,{'ab'[n % 2]}\n" for n in range(12))
    slip = typed(f"children,size,kind\n{rows}3+,1,a\n")
    with pytest.raises(LabError, match=r"Line 14, column “children”: “3\+” is not a number"):
        make_table(slip, "t", 2)
    marked = make_table(slip, "t", 2, categories=[0]).table
    recurring = typed(f"children,size,kind\n{rows}" + "3+,1,a\n" * 3)
    assert marked.words == make_table(recurring, "t", 2).table.words == (("0", "1", "2", "3+"), ())


@pytest.mark.parametrize(("count", "role"), [(30, "feature"), (31, "left out")])
def test_the_most_words_of_a_feature(typed, count, role):
    text = "town,size,kind\n" + "".join(f"t{n % count},{n}.5,{n % 2}\n" for n in range(99))
    town = describe_columns(typed(text + ",1,0\n"))[0]
    assert (town.role(), town.different, town.gaps) == (role, count, 1)


def test_na_is_a_class_once_it_is_named():
    regions = sample("na-class.csv")
    assert "“NA” counts as missing" in make_table(regions, "t", 2).summary()
    assert make_table(regions, "t", 2, named=["NA"]).table.class_sizes.tolist() == [6, 6, 6]


@pytest.mark.parametrize(
    ("name", "candidates"), [("label-first.csv", [0, 3]), ("label-not-last.csv", [0, 1])]
)
def test_the_label_is_never_guessed(name, candidates):
    assert evident_label(sample(name)) is None and label_candidates(sample(name)) == candidates


@pytest.mark.parametrize(
    ("header", "label"),
    [("Target,v,w\n", 0), ("u,v,class\n", None), ("", 2), ("label,v,target\n", None)],
)
def test_what_makes_a_label_evident(typed, header, label):
    assert evident_label(typed(header + "a,1.5,p\nb,2.5,p\na,3.5,q\nb,4.5,q\n")) == label


def test_a_sample_is_seeded_keeps_a_rare_class_and_checks_every_row(typed, monkeypatch):
    monkeypatch.setattr(fields, "MAX_ROWS", 50)
    monkeypatch.setattr(features, "MAX_ROWS", 50)
    text = "v,kind\n" + "".join(f"{n}.5,a\n" for n in range(500)) + "500.5,b\n"
    with pytest.raises(TooManyRows):
        typed(text)
    one, again, other = (make_table(typed(text, seed), "t", 1) for seed in (1, 1, 2))
    assert one.table == again.table != other.table and "from 501" in one.summary()
    assert one.table.class_sizes.tolist() == other.table.class_sizes.tolist() == [49, 1]
    assert np.all(np.diff(one.table.values[:, 0]) > 0)
    with pytest.raises(LabError, match="Line 503"):
        make_table(typed(text + "4.o,a\n", 1), "t", 1)


def test_measurements_with_a_unit_are_no_codes(typed):
    rows = "".join(f"{n}.5{' kg' * (n > 40)},{n % 7},{'ab'[n % 2]}\n" for n in range(50))
    with pytest.raises(LabError, match="Line 43, column “mass”"):
        make_table(typed("mass,age,kind\n" + rows), "t", 2)
