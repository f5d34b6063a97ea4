"""A control offers what its setting declares: a remark, a suggestion, and presets."""

import math

import pytest

from app.model.settings import by_name


def test_the_suggestion_sets_the_value_and_the_remark_follows_it(driver):
    driver.document.edit(by_name({"noise": 0.2}))
    driver.show("points-and-lines")
    beta = driver.control("line.beta")
    driver.click(beta.suggestion)
    assert driver.lab.get("line.beta") == pytest.approx(math.log(0.8 / 0.2) / 2)
    assert beta.remark.text() == "assumes λ = 0.2"


def test_a_matched_beta_is_shown_briefly_and_assumes_the_noise_as_typed(driver):
    driver.show("points-and-lines")
    driver.type("noise", "0.225")
    beta = driver.control("line.beta")
    driver.click(beta.suggestion)
    assert (beta.box.text(), beta.remark.text()) == ("0.618", "assumes λ = 0.225")


def test_a_value_that_is_no_preset_is_shown_as_custom(driver):
    driver.show("points-and-lines")
    combo = driver.control("prior").combo
    assert combo.currentText().startswith("Uniform")
    driver.type("prior.slope", "0.1,0.3")
    assert (combo.currentIndex(), combo.placeholderText()) == (-1, "Custom")
    driver.choose(combo, "Any")
    assert driver.lab.get("prior") == "any"
