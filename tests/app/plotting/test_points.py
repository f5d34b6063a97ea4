"""Imported points come out as they went in."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import cli
from app.data import table_points
from app.data.tables import extract, parse_sheet, pasted_points
from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.plotting.columns import csv_text, spreadsheet_csv
from app.plotting.points import named_point_columns


def lab_of(text, logs=table_points.LINEAR):
    return DEFAULT.put(Shared.points.to(table_points.imported(extract(parse_sheet(text)), 1, logs)))


def exported(lab):
    return csv_text(named_point_columns(lab))


@pytest.mark.parametrize("words", [["run"], ["plot"], ["run", "--log-scale", "x,y"]])
def test_the_command_line_gives_the_tables_units(words, data, tmp_path, capsys):
    path = data / "awkward" / "pass-fail.csv"
    source = ["--points", str(path)]
    if words == ["plot"]:
        labfile.save(lab_of(path.read_text()), tmp_path / "a.plab")
        source = ["--lab", str(tmp_path / "a.plab")]
    assert cli.main([words[0], "line-points", *words[1:], *source]) == 0
    rows = "x,y,label 8.5,2,1 7.5,1,1 9,3.5,1 1,8,-1 2.5,7,-1 3,9.5,-1"
    assert capsys.readouterr().out.split() == rows.split()


@pytest.mark.parametrize(
    "text",
    [
        "mass,size,kind\n0,-5,a\n10,0,b\n3.3,5,b\n",
        "time,charge,kind\n1700000000000.5,1.6e-19,a\n1700000000002,3.2e-19,b\n",
        "'=a,'@b,'+c\n2,3,'-ve\n4,1,'=1+1\n",
        '"size, cm",größe,Art\n2,3,"a, b"\n4,1,süß\n',
        "p,q,label\n0.1234567890123456,0.5,-2\n1,0,2\n",
        "u,v,genotype\n2,3,AA\n4,1,aa\n",
        "u,v,region\n2,3,NA\n4,1,EU\n",
    ],
)
def test_a_table_is_exported_as_it_was_written(text):
    assert exported(lab_of(text)) == text


@given(
    st.lists(st.integers(-(10**8), 10**8), min_size=3, max_size=9, unique_by=abs),
    st.integers(-30, 30),
    st.booleans(),
)
def test_values_survive_the_square_and_its_widening(digits, power, log):
    *first, last = values = [float(f"{abs(n) + 1 if log else n}e{power}") for n in digits]
    text = "x,y,label\n" + "".join(f"{value!r},5,a\n" for value in first)
    points = lab_of(text, (log, False)).points
    points = table_points.pasted(points, pasted_points(f"{last!r},5,a", "a", "b"))
    assert list(points.in_units[0]) == values
    assert set(points.in_units[1]) == {5}


def test_columns_of_one_name_are_all_exported():
    assert exported(lab_of("a,a,kind\n2,3,p\n4,1,q\n")).startswith("a,a (2),kind\n2,3,p\n")


def test_a_saved_lab_keeps_the_name_of_the_label():
    saved = labfile.dumps(lab_of("u,v,result\n2,3,p\n4,1,q\n"))
    assert exported(labfile.loads(saved, "a")).startswith("u,v,result\n")
    old = json.loads(saved)
    del old["points"]["label"]
    assert exported(labfile.loads(json.dumps(old).encode(), "a")).startswith("u,v,label\n")


def test_pasted_columns_are_known_by_their_names():
    sample = pasted_points("v\tu\tresult\n1\t2\tp", "p", "q", ("u", "v", "result"))
    assert (sample.x[0], sample.y[0]) == (2, 1)


def test_only_text_beyond_ascii_gets_a_byte_order_mark():
    assert spreadsheet_csv(named_point_columns(DEFAULT)).startswith(b"x,y,label\n")
    accented = named_point_columns(lab_of("u,v,Art\n2,3,süß\n4,1,b\n"))
    assert spreadsheet_csv(accented).startswith(b"\xef\xbb\xbfu,v,Art\n")
