"""Weka's ARFF format."""

import pytest

from app.data.tables import extract, parse_sheet, read_sheet
from app.errors import LabError

HEADER = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {p,q}\n@data\n"
CLEAN = HEADER + "1.234,2,p\n3,1,q\n"


def read(text, *choices):
    return extract(parse_sheet(text), *choices)


def test_files(data):
    seeds = extract(read_sheet(data / "awkward" / "seeds.arff"))
    assert (seeds.x_name, seeds.positive, list(seeds.y)) == ("length", "round", [1, 1.5, 4, 5])
    leaves = extract(read_sheet(data / "awkward" / "quoted.arff"))
    assert (leaves.x_name, list(leaves.x)) == ("leaf length", [7.5, 8, 4, 4.5])
    assert (leaves.positive, list(leaves.labels)) == ("oak", [1, 1, -1, -1])
    with pytest.raises(LabError, match=r"Line 7 .* 4 values for 3 attributes"):
        extract(read_sheet(data / "awkward" / "extra-cell.arff"))


def with_column(kind, value):
    header = HEADER.replace("@data", f"@attribute more {kind}\n@data")
    return header + f"1.234,2,p,{value}\n3,1,q,?\n"


VALID = {
    "capitals": CLEAN.replace("@attribute", "@ATTRIBUTE").replace("real", "INTEGER"),
    "remarks": "% one\n" + CLEAN.replace("\n", " % it's {2}, or 3\n\n"),
    "spaces": CLEAN.replace(",", " , "),
    "tabs": HEADER + "1.234\t2\tp\n3\t1\tq\n",
    "quoted values": HEADER.replace("p,q", "'p', \"q\"") + "'1.234',2,\"p\"\n3,1,'q'\n",
    "no space before a list": CLEAN.replace("c {", "c{"),
    "a range": CLEAN.replace("a real", "a real [0, 5]"),
    "a last comma": HEADER + "1.234,2,p,\n3,1,q,\n",
    "numbers as names": CLEAN.replace(" a ", " 2019 ").replace(" b ", " 2020 "),
    "a string": with_column("string", r"'it\'s 5%, {or} so'"),
    "a date": with_column('date "dd/MM/yyyy HH:mm"', '"01/02/2024 10:00"'),
    "shares as classes": with_column("{50%,75%}", "50%"),
    "classes with spaces": with_column("{big one, small one}", "big one"),
}


@pytest.mark.parametrize("form", VALID)
def test_a_valid_form_is_read(form):
    sample = read(VALID[form], ["1", "2", "3"])
    assert (list(sample.x), list(sample.y), list(sample.labels)) == ([1.234, 3], [2, 1], [1, -1])
    assert sample.summary() == "Read 2 points; “p” is positive and “q” is negative."


def test_names_in_any_script_and_missing_values():
    sample = read(CLEAN.replace(" a ", " 'größe cm' ").replace("p", "süß") + "?,1,q\n")
    assert (sample.x_name, sample.positive, sample.skipped) == ("größe cm", "süß", 1)


def test_declared_classes_are_never_merged_or_missing():
    text = HEADER.replace("p,q", "p,P,NA") + "1,1,p\n2,2,P\n3,3,NA\n"
    with pytest.raises(LabError, match="more than two classes: “p”, “P”, “NA”"):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "1,2,z\n", "Line 8 .* “z” for “c”, which is not one of “p”, “q”"),
        (CLEAN + "1,two,p\n", "Line 8 .* “two” for “b”, which is not a number"),
        (CLEAN + "1,2\n", "Line 8 .* 2 values for 3 attributes"),
        (CLEAN + "{0 1, 2 p}\n", "is sparse"),
        (CLEAN + "1,2,p,{5}\n", "has a weight"),
        (CLEAN.replace("b real", "b relational"), "Line 3 .* a table in each row"),
        (CLEAN.replace("b real", "b"), "Line 3 .* should be"),
        ("@relation r\n", "@data"),
        ("@relation r\n@data\n1,2,p\n", "3 values for 0 attributes"),
        (HEADER, "no points"),
    ],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(LabError, match=message):
        read(text)
