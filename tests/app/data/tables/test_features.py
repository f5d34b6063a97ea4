"""The user's own table of features: reading it, naming it on the command line, and saving it."""

import base64
import json
import zlib

import numpy as np
import pytest

from app import RESOURCES, cli
from app.cli.reproduce import needs_saved_lab
from app.data.built_in_tables import built_in
from app.data.selection import selection_of
from app.data.table_settings import TableData, with_own_table
from app.data.tables.features import make_table, read_feature_sheet
from app.data.tables.fields import read_fields
from app.data.two_features import two_features
from app.errors import LabError
from app.files import labfile
from app.files.packing import pack_table, unpack_table
from app.model.lab import DEFAULT, Held, Shared
from app.model.table import Table

IRIS = RESOURCES / "data" / "iris.csv"


@pytest.fixture
def read(tmp_path):
    def read(text, features=None):
        (path := tmp_path / "t.csv").write_text(text, encoding="utf-8")
        fields = read_fields(read_feature_sheet(path))
        return make_table(fields, "t", len(fields.columns) - 1, features)

    return read


@pytest.mark.parametrize("name", ["iris", "cancer", "digits"])
@pytest.mark.parametrize("marks", [",.", ";,", "\t,"])
def test_any_saved_form_gives_the_numbers_that_numpy_reads(read, name, marks):
    text = (RESOURCES / "data" / f"{name}.csv").read_text().translate(str.maketrans(",.", marks))
    table, plain = read(f"My data\n\n{text}\nSource: a book\n").table, built_in(name)
    assert np.array_equal(table.values, plain.values[:, np.ptp(plain.values, axis=0) > 0])
    assert (table.classes, table.members.tolist()) == (plain.classes, plain.members.tolist())


def test_what_is_left_out_is_named(read):
    found = read(
        "id,who,a,same,rare,a,class\n17,Al,1,5,,2,type 10\n4,Bo,NA,5,,3,Type 2\n"
        "9,Cy,3,5,7,5,type 2\n8,Di,0.5,5,,1,TYPE 10\n"
    )
    assert (found.table.features, found.table.classes) == (("a", "a (2)"), ("Type 2", "type 10"))
    np.testing.assert_array_equal(found.table.values, [[1, 2], [np.nan, 3], [3, 5], [0.5, 1]])
    for part in ("IDs: “id”", "text: “who”", "empty: “rare”", "constant: “same”", "1 gap, in “a”"):
        assert part in found.summary()


@pytest.mark.parametrize("text", ["v;kind\n1,5;a\n7;b\n3;a\n", "1.5,a\n7,b\n3,a\n"])
def test_one_feature_is_enough(read, text):
    table = read(text).table
    assert (table.values.tolist(), table.members.tolist()) == ([[1.5], [7], [3]], [0, 1, 0])


def test_a_label_of_measurements_is_doubted(read):
    assert "“b” looks like a measurement" in read("a,b\n1.5,0.1\n7,0.2\n3,0.3\n").summary()


def wide(count):
    return "".join(f"{n},{f'{n % 3}.5,' * count}{'ab'[n % 2]}\n" for n in range(6))


def test_the_most_features_fit_beside_ids_and_a_label(read):
    assert read(wide(999)).table.values.shape == (6, 999)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,class\n1,2,p\n3,4.o,q\n2,6,p\n", "Line 3, column “b”: “4.o” is not a number"),
        ("a,b,class\n1,2,x\n3,1e999,y\n2,6,x\n", "Line 3.*too large"),
        ("a,b,class\n1,2,x\n3,4,x\n", "only the class"),
        ("a,b,class\n" + "".join(f"1.{n},2,c{n}\n" for n in range(300)), "300 different values"),
        ("1,2,x\n" * 20_001, "more than 20,000 rows"),
        (wide(1000), "1,000 features"),
        ("a,b\nc,d\n", "no table with features"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(read, text, cause):
    with pytest.raises(LabError, match=cause):
        read(text)


def test_the_command_line(capsys, tmp_path):
    def run(*words):
        quick = ["run", "real-data", "--m", "4", "--trials", "2"]
        return cli.main([*quick, *map(str, words)]), *capsys.readouterr()

    sides = "--positive", "virginica", "--negative", "versicolor", "--features", "petal_length,4"
    own, shipped = run("--table", IRIS, *sides), run("--table", "iris", *sides)
    assert own[:2] == shipped[:2] and "150 rows of 2 features" in own[2]
    assert "“setosa”, “versicolor”, “virginica”" in run("--table", IRIS)[2]
    (path := tmp_path / "t.csv").write_text("a,label\n" + "1.5,-1\n7,+1\n" * 4)
    assert "Positive: -1. Negative: 1." in run("--table", path, "--positive", "-1")[2]
    assert "would overwrite" in run("--table", path, "-o", path)[2]
    lab = with_own_table(DEFAULT, built_in("iris"), ("setosa",))
    assert needs_saved_lab("real-data", lab)
    labfile.save(lab, saved := tmp_path / "a.plab")
    assert run("--lab", saved, "--table", "cancer")[:2] == (0, run("--table", "cancer")[1])


def test_a_shared_table_is_saved_once():
    lab = with_own_table(DEFAULT, built_in("cancer"))
    content = labfile.dumps(lab.put(Shared.held.to((Held("real", lab),) * 3)))
    opened = labfile.loads(content, "a")
    assert len(json.loads(content)["tables"]) == 1
    assert opened.held[2].lab[TableData.own] is opened[TableData.own] == built_in("cancer")


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rows": 10**9}, "20,000 rows"),
        ({"values": packed(bytes(10**7))}, "600 numbers"),
        ({"values": "?"}, "cannot be unpacked"),
        ({"values": packed(np.full(600, np.inf).tobytes())}, "infinite"),
        ({"words": [["a"]]}, "a list for each feature"),
        ({"words": [["a", "a"], [], [], []]}, "different names"),
        ({"words": [["a", "b"], [], [], []]}, "none of its feature's words"),
        ({"members": packed(bytes([9] * 150))}, "one of its classes"),
        ({"features": ["a"] * 4}, "different names"),
    ],
)
def test_a_damaged_table_is_refused(change, cause):
    with pytest.raises(LabError, match=cause):
        unpack_table(pack_table(built_in("iris")) | change)


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_of_many_rows_keeps_a_rare_class(seed):
    values = np.arange(40_000.0).reshape(-1, 2)
    table = Table("t", ("a", "b"), "c", ("p", "q"), values, (values[:, 0] == 10).astype(int))
    sample = two_features(selection_of(with_own_table(DEFAULT, table)), 1, 0, seed)
    assert len(set(sample.x)) == 5000 and sample.x[sample.labels < 0].tolist() == [11]
    assert "from 20,000 rows" in sample.summary()


def test_a_chosen_column_that_varies_only_in_a_dropped_row_is_constant(read):
    found = read("a,b,class\n1,5,p\n7,5,q\n2,6,\n3,5,q\n", features=[0, 1])
    assert found.table.features == ("a",) and "constant: “b”" in found.summary()


def test_rivals_for_the_label_are_named_and_student_numbers_are_left_out(tmp_path, capsys):
    rows = [f"{7001 + 13 * n},{n % 7},{'mf'[n % 2]},{('yes', 'no')[n % 3 > 0]}" for n in range(12)]
    (tmp_path / "t.csv").write_text("\n".join(["Student No,hours,sex,passed", *rows]))
    flags = ["--table", str(tmp_path / "t.csv"), "--m", "2", "--trials", "1"]
    assert cli.main(["run", "real-data", *flags]) != 0
    assert "could be any of “sex”, “passed”. Choose with --label" in capsys.readouterr().err
    assert cli.main(["run", "real-data", *flags, "--label", "passed", "--categories", "2"]) == 0
    told = capsys.readouterr().err
    assert "IDs: “Student No”" in told and "Positive: yes" in told
