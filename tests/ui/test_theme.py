"""Text stands out from whatever it is written on, in both themes."""

from itertools import product

import pytest

from app.plotting.palette import contrast
from ui import theme


def test_contrast_matches_the_published_values():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#767676", "#FFFFFF") == pytest.approx(4.54, abs=0.005)
    assert contrast("#FFFFFF", "#0000FF") == pytest.approx(8.59, abs=0.005)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_every_colour_of_text_can_be_read_on_every_surface(colours):
    texts = "ink", "muted", "accent", "good", "bad", "warning"
    surfaces = "page", "panel", "hover", "accent_fill", "good_fill", "bad_fill", "warning_fill"
    pairs = [*product(texts, surfaces), ("on_accent", "accent"), ("on_accent", "accent_hover")]
    for text, surface in pairs:
        assert contrast(getattr(colours, text), getattr(colours, surface)) >= 4.5, (text, surface)
