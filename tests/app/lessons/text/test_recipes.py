"""Recipes for numbers, where an experiment also has columns of words."""

import pytest

from app.errors import LabError
from app.lessons.editing.quoting import rows_of
from app.lessons.text.recipes import computed, parse_recipes
from app.model.lab import DEFAULT
from app.running.experiment import Computed
from app.scenes.registry import COMMANDS


@pytest.mark.parametrize("recipe", ["outcome of downhill", "weight of real-weights at feature=1"])
def test_a_column_of_words_is_refused(recipe):
    with pytest.raises(LabError, match="holds words"):
        computed(parse_recipes({"it": recipe}, DEFAULT), Computed())


def test_only_rows_that_a_number_names_are_offered():
    assert rows_of(COMMANDS["real-weights"].experiment.final(DEFAULT)) == []
    assert rows_of(COMMANDS["downhill"].experiment.final(DEFAULT))[0].after == "at step=0"
