"""Two features of a table with words and gaps, as points."""

from dataclasses import replace

import numpy as np
import pytest

from app.data.selection import selection_of
from app.data.table_settings import with_own_table
from app.data.two_features import two_features
from app.errors import LabError
from app.model.lab import DEFAULT
from tests.app.mixed_table import mixed_table

CROPS = mixed_table()


def sent(table, x, y):
    return two_features(selection_of(with_own_table(DEFAULT, table)), x, y, 1)


def test_rows_with_a_gap_are_left_out_and_counted():
    complete = [(x, y) for x, _, y, *_ in CROPS.values if not np.isnan(x + y)]
    sample = sent(CROPS, 0, 2)
    assert list(zip(sample.x, sample.y, strict=True)) == complete
    assert f"skipped {400 - len(complete)} rows" in sample.summary()


def test_words_and_a_class_of_gaps_are_refused_with_the_cause():
    with pytest.raises(LabError, match="“soil” holds words"):
        sent(CROPS, 0, 1)
    values = np.where(CROPS.members[:, None], np.nan, CROPS.values)
    with pytest.raises(LabError, match="No row of “poor”"):
        sent(replace(CROPS, values=values), 0, 2)
