"""A hand-in's data is read strictly."""

import json
from datetime import UTC, datetime

import pytest

from app.errors import LabError
from app.homework.hand_in import HandIn, dumps, loads

TIME = datetime(2026, 3, 1, 12, tzinfo=UTC)
HAND_IN = HandIn("week-1", "Week 1", "abc", ("a", "b"), "Zoë 李", "00123x", TIME, ("2", ""))
VERSION_1 = {
    "format": "perceptron-lab hand-in",
    "version": 1,
    "lesson": "week-1",
    "title": "Week 1",
    "fingerprint": "abc",
    "name": "Zoë 李",
    "number": "00123x",
    "time": "2026-03-01T12:00:00+00:00",
    "steps": [{"fingerprint": "a", "answer": "2"}, {"fingerprint": "b", "answer": ""}],
}


def test_version_1_is_written_and_read_and_a_mark_in_it_is_passed_over():
    assert json.loads(dumps(HAND_IN)) == VERSION_1
    assert loads(json.dumps(VERSION_1 | {"mark": 100, "variant": 3})) == HAND_IN


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer release"),
        ({"version": True}, "no version"),
        ({"format": "other"}, "does not say"),
        ({"number": 123}, "number is missing"),
        ({"number": " "}, "no student number"),
        ({"name": "x" * 201}, "over 200"),
        ({"time": "2026-03-01T12:00"}, "time"),
        ({"time": "0001-01-01T00:00+10:00"}, "time"),
        ({"steps": []}, "from 1 to"),
        ({"steps": [None]}, "fingerprint is missing"),
    ],
)
def test_a_damaged_member_is_named(change, cause):
    with pytest.raises(LabError, match=cause):
        loads(json.dumps(VERSION_1 | change))


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\xfd", b"[]", b"[" * 5000])
def test_other_content_is_refused(content):
    with pytest.raises(LabError, match="damaged"):
        loads(content)
