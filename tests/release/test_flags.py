"""Every command keeps the flags that any release gave it."""

import json
import re
from collections import defaultdict

import pytest

from tests.paths import DATA
from tests.release.test_version_1 import command  # noqa: F401

# ruff: noqa: F811


def recorded_flags():
    by_command = defaultdict(set)
    for path in sorted(DATA.glob("release-*/record.json")):
        for words, flags in json.loads(path.read_text(encoding="utf-8"))["flags"].items():
            by_command[words].update(flags.split() if isinstance(flags, str) else flags)
    return by_command


@pytest.mark.parametrize(("words", "flags"), recorded_flags().items(), ids=list(recorded_flags()))
def test_every_command_keeps_its_flags(command, words, flags):
    offered = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", command(f"{words} --help"))
    assert flags <= set(offered)
