"""A sample of a long table is judged as the whole table would be."""

import pytest

from app.data.tables import extract, parse_sheet
from app.errors import LabError
from app.limits import MAX_POINTS

PAIR = "1.5,2,a\n2.5,1,b\n"
LONG = "x,y,label\n" + PAIR * 2 * MAX_POINTS


@pytest.mark.parametrize(
    "row", ["5.0 kg,1,b", "1,inf,a", "1,2,a,3", "1;2;a", "1,2,c", "a,b,c\n1,2,a"]
)
def test_a_faulty_row_gets_the_same_refusal_as_in_a_short_table(row):
    with pytest.raises(LabError) as short:
        extract(parse_sheet(f"x,y,label\n{PAIR}{row}\n"))
    with pytest.raises(LabError) as sampled:
        extract(parse_sheet(f"{LONG}{row}\n"), seed=1)
    assert str(sampled.value) == str(short.value).replace("Line 4", "Line 20002")


def test_rows_that_are_left_out_are_all_counted():
    text = LONG + "NA,1,a\n" * 7 + "1,2,c\n" * 3 + "1,2,A\nTotal,9,\n4.5,b\n"
    sample = extract(parse_sheet(text), classes=["a", "b"], seed=1)
    assert (len(sample.x), sample.drawn_from) == (MAX_POINTS, 20_001)
    assert (sample.skipped, sample.left_out, sample.passed_over) == (7, 3, [20_014])
    assert "“a”, “A” were read as one class" in sample.summary()
