"""mypy reports the mistakes that are easily made in a topic."""

import json
import subprocess
import sys
from pathlib import Path

from tests.paths import ROOT

EXAMPLE = (ROOT / "docs" / "example_topic.py").read_text(encoding="utf-8")
A_CHANGE = "Forgetting.kept.to(float(shares[nearest]))"

# Each has some text of the example topic, and what is written in its place.
MISTAKES = {
    "text_as_a_default": ("Setting(0.5,", 'Setting("0.5",'),
    "unknown_editor": ('flag="--kept"', 'flag="--kept", editor="slidr"'),
    "text_as_the_noise": (A_CHANGE, 'Shared.noise.to("0.1")'),
    "misspelt_key_in_a_change": (A_CHANGE, '{"nosie": 0.1}'),
    "misspelt_key_in_an_edit": ("now.lab.noise", 'now.lab.edit({"nosie": 0.1}).noise'),
    "misspelt_key_in_a_read": ("now.lab.noise", 'now.lab["nosie"]'),
    "misspelt_setting": ("Shared.noise", "Shared.nosie"),
    "misspelt_choice": ("not is_on_handle(start)", 'now.lab.weights == "spere"'),
    "misspelt_colour": ('"curve", "chosen"', '"curve", "bleu"'),
    "misspelt_need": ('given.theory["delta"]', 'given.theroy["delta"]'),
}


def test_each_mistake_is_reported_on_its_line_and_the_example_has_none(tmp_path):
    (tmp_path / "unchanged.py").write_text(EXAMPLE, encoding="utf-8")
    planted = set()
    for name, (right, wrong) in MISTAKES.items():
        assert EXAMPLE.count(right) == 1, name
        (tmp_path / f"{name}.py").write_text(EXAMPLE.replace(right, wrong), encoding="utf-8")
        line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
        planted.add((name, line))

    # One run checks all the copies, with the project's own options and cache.
    command = [sys.executable, "-m", "mypy", "--output=json", *tmp_path.glob("*.py")]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    messages = [json.loads(line) for line in result.stdout.splitlines() if line]
    copies = [each for each in messages if tmp_path.name in each["file"]]
    errors = [each for each in copies if each["severity"] == "error"]
    reported = {(Path(each["file"]).stem, each["line"]) for each in errors}
    assert reported == planted, result.stdout + result.stderr
