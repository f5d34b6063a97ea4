"""Marking a class, keeping that marking, and its gradebook."""

import csv
import json
import shutil
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import cli, lessons
from app.errors import LabError
from app.homework import hand_in
from app.homework.marking import class_verdicts
from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import State
from app.homework.marking.collecting import Problem, Received
from app.homework.marking.gradebook import write_gradebook
from app.homework.marking.saved_marking import folder_for, put_aside
from app.lessons import answer_marking as step_marking
from app.lessons.answer_marking import MarkingInputs
from app.lessons.fingerprints import fingerprints_of
from app.lessons.stored_answers.student_numbers import variant_of
from app.running.experiment import Computed
from tests.app.homework.hand_ins import quick_pdf

FILE = Path(__file__).with_name("to_mark.toml")
CHOICE, NUMBER, GOAL, WORDS = 1, 2, 3, 4


def line(left, right):
    return json.dumps({"set": {"line.own": [0, left, 1, right]}})


@pytest.fixture(scope="module")
def lesson():
    return lessons.load(FILE)


@pytest.fixture
def folder(lesson, tmp_path, monkeypatch):
    monkeypatch.setenv("PERCEPTRON_LAB_MARKING", str(tmp_path / "marking"))
    return folder_for(lesson)


def received(lesson, student, *, name="Ann", day=1, choice="", number="", goal="", words=""):
    prints = fingerprints_of(lesson)
    steps = tuple(prints.steps.values())
    time = datetime(2026, 3, day, tzinfo=UTC)
    answers = "", choice, number, goal, words
    head = prints.lesson_id, lesson.title, prints.lesson, steps
    return Received(f"{student}-{day}.pdf", hand_in.HandIn(*head, name, student, time, answers))


def marked(lesson, *records, folder=None):
    marking = Marking(lesson, folder)
    list(marking.add(records))
    return marking


def points(row):
    return [cell.points for cell in row.cells]


def rewritten(tmp_path, old, new):
    path = tmp_path / "mended.toml"
    path.write_text(FILE.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return lessons.load(path)


def verdict_of_the_window(step, text):
    inputs = MarkingInputs(step, text)
    computed = Computed()
    return inputs.verdict({name: computed.get(each) for name, each in inputs.requests.items()})


@settings(max_examples=30)
@given(
    student=st.text("0123456789aB", min_size=1, max_size=8),
    shown=st.integers(0, 3),
    miss=st.sampled_from([0, 0.004, -0.004, 0.006, -0.006, None]),
    typed=st.text(max_size=6),
    goal=st.builds(line, st.floats(0.1, 0.3), st.floats(0.7, 0.9)) | st.text(max_size=6),
    claimed=st.integers(0, 9),
)
def test_any_answer_is_marked_as_the_lesson_marks_it_whatever_the_hand_in_claims(
    lesson, student, shown, miss, typed, goal, claimed
):
    steps = lesson.for_variant(variant_of(student, 5)).steps
    error = verdict_of_the_window(steps[NUMBER], "").values["error"]
    number = typed if miss is None else f"{error + miss:.6f}"
    honest = received(lesson, student, choice=str(shown + 1), number=number, goal=goal)
    claims = {"variant": claimed, "variants": 1, "points": claimed, "correct": True, "total": 7}
    data = json.loads(hand_in.dumps(honest.hand_in)) | claims
    data["steps"] = [step | claims for step in data["steps"]]

    (row,) = marked(lesson, Received("a.pdf", hand_in.loads(json.dumps(data)))).rows

    expected = [
        1 if steps[CHOICE].shown_choices[shown][1] == "two" else 0,
        2 if verdict_of_the_window(steps[NUMBER], number).correct else 0,
        1 if verdict_of_the_window(steps[GOAL], goal).correct else 0,
        0,
    ]
    assert points(row) == expected
    assert miss is None or expected[1] == (2 if abs(miss) < 0.005 else 0)


def test_each_variant_is_computed_once_and_not_again_after_a_restart(lesson, folder, monkeypatch):
    counts = Counter()

    class Counting(Computed):
        def get(self, request):
            counts[request] += request not in self._known
            return super().get(request)

    monkeypatch.setattr(class_verdicts, "Computed", Counting)
    students = [received(lesson, str(n), number=f"0.{n}") for n in range(30)]
    first = marked(lesson, *students, folder=folder)
    again = marked(lesson, *students, folder=folder)
    assert set(counts.values()) == {1}
    assert len(counts) == 5  # the number of each variant
    assert [row.total for row in again.rows] == [row.total for row in first.rows]


def test_cancelling_changes_nothing(lesson, folder):
    marking = marked(lesson, received(lesson, "1"), folder=folder)
    steps = marking.add([received(lesson, "2", number="0.3", words="So.")])
    assert next(steps).done == 1
    steps.close()
    assert len(marking.rows) == len(Marking(lesson, folder).rows) == 1


def test_hand_marks_survive_a_restart_late_hand_ins_and_a_mended_answer(lesson, folder, tmp_path):
    ann = received(lesson, "1", choice="1", number="9", goal=line(0.2, 0.8), words="So.")
    marking = marked(lesson, ann, Problem("scan.pdf", "It is a scan."), folder=folder)
    assert marking.rows[0].total is None
    marking.give("1", WORDS, 1.5)
    marking.give("1", CHOICE, 0.5)
    moved = replace(ann, path="again/ann.pdf")
    marking = marked(lesson, moved, received(lesson, "2"), folder=folder)
    assert [row.total for row in marking.rows] == [3, 0]
    assert [each.subject for each in marking.listed()] == ["scan.pdf"]

    mended = rewritten(tmp_path, 'right = "error"', "right = 9\nsame_answer = true")
    marking = Marking(mended, folder_for(mended))
    assert marking.needs_computing
    assert points(marking.rows[0]) == [0.5, None, None, 1.5]
    list(marking.mark(None))
    assert points(marking.rows[0]) == [0.5, 2, 1, 1.5]
    marking.give("1", WORDS, None)
    row = Marking(mended, folder).rows[0]
    assert (row.points, row.open_marks, row.total) == (3.5, 1, None)


def test_a_hand_mark_keeps_its_share_of_changed_points(lesson, folder, tmp_path):
    marked(lesson, received(lesson, "1", words="So."), folder=folder).give("1", WORDS, 1.5)
    marking = Marking(rewritten(tmp_path, "points = 3", "points = 10"), folder)
    assert marking.rows[0].total == 5
    assert "1.5 of 3" in marking.listed()[0].cause
    with pytest.raises(LabError, match="from 0 to 10"):
        marking.give("1", WORDS, 11)


def test_a_second_hand_in_is_listed_and_takes_no_mark_of_a_replaced_answer(lesson, folder):
    first = received(lesson, "a1", number="9", words="First.")
    marking = marked(lesson, first, folder=folder)
    marking.give("a1", WORDS, 3)
    marking.give("a1", NUMBER, 1)
    list(marking.add([received(lesson, "A 1", day=2, number="9", words="Second.")]))
    assert points(marking.row("a1")) == [0, 1, 0, None]
    both, replaced = marking.listed()
    assert "a1-1.pdf" in both.cause
    assert "A 1-2.pdf" in both.cause
    assert "does not count" in replaced.cause

    marking.choose("a1", first)
    marking = Marking(lesson, folder)
    assert (marking.row("a1").total, marking.listed()) == (4, [])
    list(marking.add([received(lesson, "a1", day=3)]))
    assert (marking.row("a1").total, marking.row("a1").must_choose) == (4, True)


def test_a_goal_that_cannot_be_computed_is_open_and_is_tried_again(lesson, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(step_marking, "MAX_GOAL_SECONDS", -1)
        marking = marked(lesson, received(lesson, "1", goal=line(0.2, 0.8)))
    (row,) = marking.rows
    assert (row.cells[2].state, row.cells[2].points, row.total) == (State.NOT_COMPUTED, None, None)
    assert "takes too long" in marking.listed()[0].cause
    list(marking.mark(None))
    assert marking.rows[0].total == 1


def test_two_windows_keep_each_others_marks(lesson, folder):
    one = marked(lesson, *(received(lesson, n, words="So.") for n in "12"), folder=folder)
    other = Marking(lesson, folder)
    one.give("1", WORDS, 1)
    other.give("2", WORDS, 2)
    assert [row.total for row in Marking(lesson, folder).rows] == [1, 2]


def test_a_damaged_marking_is_refused_and_can_be_put_aside(lesson, folder):
    marked(lesson, received(lesson, "1"), folder=folder)
    (folder / "decisions.json").write_text('{"version": 1, "marks": [3]}')
    with pytest.raises(LabError, match=r"decisions\.json is damaged"):
        Marking(lesson, folder)
    assert (put_aside(folder) / "hand-ins.json").exists()
    assert Marking(lesson, folder).rows == []


def test_the_gradebook_keeps_text_as_text_and_leaves_open_marks_empty(lesson, tmp_path):
    marking = marked(
        lesson,
        received(lesson, "00123", name="=1+1", goal=line(0.2, 0.8)),
        received(lesson, "00124", name="Zoë 李", words="So."),
    )
    write_gradebook(marking, tmp_path / "marks.csv")
    assert (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines() == [
        "\ufeffStudent number,Name,Step 2,Step 3,Step 4,Step 5,Total,Remark",
        "00123,'=1+1,0,0,1,0,1,",
        "00124,Zoë 李,0,0,0,,,1 mark is open. The points so far are 0.",
    ]
    write_gradebook(marking, tmp_path / "marks.xlsx")
    _, first, second = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.rows
    assert [(cell.value, cell.data_type) for cell in first[:2]] == [("00123", "s"), ("=1+1", "s")]
    assert [cell.value for cell in second[1:7]] == ["Zoë 李", 0, 0, 0, None, None]


def test_the_command_uses_the_windows_marks_and_lists_problems(lesson, folder, tmp_path, capsys):
    ann = received(lesson, "007", goal=line(0.2, 0.8), words="So.")
    marked(lesson, ann, received(lesson, "8"), folder=folder).give("007", WORDS, 2)
    saved = {path: path.read_bytes() for path in folder.iterdir()}
    (tmp_path / "class" / "ann").mkdir(parents=True)
    (tmp_path / "class" / "ann" / "work.pdf").write_bytes(quick_pdf(ann.hand_in))
    (tmp_path / "class" / "cut.pdf").write_bytes(b"%PDF-1.7")
    source = shutil.make_archive(tmp_path / "download", "zip", tmp_path / "class")
    output = tmp_path / "marks.csv"

    assert cli.main(["mark", str(FILE), source, "-o", str(output)]) == 0

    _, row = csv.reader(output.read_text().splitlines())
    assert row == ["007", "Ann", "0", "0", "1", "2", "3"]
    errors = capsys.readouterr().err
    assert "cut.pdf: " in errors
    assert "1 more student" in errors
    assert saved == {path: path.read_bytes() for path in folder.iterdir()}
    assert cli.main(["mark", str(FILE), source, "-o", str(tmp_path / "marks.xls")]) == 2
