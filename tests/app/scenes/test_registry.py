"""The registry refuses a name that is taken."""

from dataclasses import replace

import pytest

from app.scenes.registry import SCENES, NameTaken, register
from app.scenes.scene import Topic


def test_a_second_scene_of_one_name_is_refused_and_the_first_stays():
    first = SCENES["points-and-lines"]
    with pytest.raises(NameTaken, match="scene named 'points-and-lines'"):
        register(Topic(scenes=(replace(first, title="Another"),)))
    assert SCENES["points-and-lines"] is first


def test_registering_a_scene_again_changes_nothing():
    before = list(SCENES.items())
    register(Topic(scenes=(SCENES["points-and-lines"],)))
    assert list(SCENES.items()) == before
