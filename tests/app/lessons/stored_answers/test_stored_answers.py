"""Which stored answer belongs to which question, and what becomes of the others."""

import shutil
from dataclasses import replace

import pytest

from app import RESOURCES, lessons
from app.errors import LabError
from app.lessons.editing.edited_lesson import EditedLesson
from app.lessons.files import saving, toml_file
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.stored_answers.known_students import Students
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import REWRITTEN, SET_ASIDE, TOO_LATE, UNSURE, Answer
from app.model.lab import Shared

QUIZ = """version = 3
id = "quiz"
title = "Quiz"

[[step]]
id = "error"
title = "Bayes"
set = { view.scene = "learning-curves", noise = 0.1 }
vary.alpha = [1, 3]
in_sight = true
ask = "What is the error at the cursor, if q is {q}?"
right = "bayes"
within = 0.01
explain = "It is {bayes}."
numbers.bayes = "delta_bayes of learning-curves with curves.alpha={alpha}"
numbers.q = "q of learning-curves with curves.alpha={alpha}"

[[step]]
id = "side"
title = "Sides"
set = { view.scene = "points-and-lines", data.count = 12 }
ask = "Which class is larger?"
choices = ["Upper", "Lower"]
right = 1
"""
NO_IDS = "\n".join(line for line in QUIZ.splitlines() if not line.startswith("id ="))
NUMBER, CHOICE = Answer("0.2", committed=True), Answer("2", committed=True)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "progress"


@pytest.fixture
def opened(tmp_path, home):
    """Ada's progress in a lesson, given as a file or as the text of one."""

    def open_lesson(lesson, name="quiz.toml", student=None):
        path = lesson
        if isinstance(lesson, str):
            (path := tmp_path / name).write_text(lesson, encoding="utf-8")
        return Progress(lessons.load(path), student or Students(home).named("Ada"), path)

    return open_lesson


def answer_both(progress):
    progress.give(1, 0, NUMBER)
    progress.give(1, 1, CHOICE)


def both(progress):
    return progress.answer(1, 0), progress.answer(1, 1)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


MENDED = [
    ('title = "Quiz"', 'title = "Quiz 1"'),
    ('title = "Bayes"', 'title = "The vote"'),
    ("It is {bayes}", "We find {bayes}"),
    ("the error at", "the **error**  at"),
    ("within = 0.01", "within = 0.02"),
    ("right = 1", "right = 2"),
    ("[1, 3]", "[1, 4, 5]"),
    ("noise = 0.1", "noise = 0.1, line.beta = 3"),
]
REWRITTEN_BY = [
    (0, "the error", "the accuracy"),
    (0, "noise = 0.1", "noise = 0.3"),
    (0, "[1, 3]", "[3, 1]"),
    (0, "within = 0.01", "within = 0.01\npercent = true"),
    (0, '"q of learning-curves', '"r of learning-curves'),
    (1, '["Upper", "Lower"]', '["Lower", "Upper"]'),
    (1, "data.count = 12", 'points = "xor"'),
]


@pytest.mark.parametrize("text", [QUIZ, NO_IDS], ids=["ids", "no ids"])
@pytest.mark.parametrize(("old", "new"), MENDED)
def test_what_leaves_the_question_alone_keeps_its_answer(opened, text, old, new):
    answer_both(opened(text))
    progress = opened(changed(text, old, new))
    assert both(progress) == (NUMBER, CHOICE) and not progress.earlier(1)


@pytest.mark.parametrize("text", [QUIZ, NO_IDS], ids=["ids", "no ids"])
@pytest.mark.parametrize(("step", "old", "new"), REWRITTEN_BY)
def test_an_answer_to_a_rewritten_step_can_be_read_but_does_not_count(opened, text, step, old, new):
    answer_both(opened(text))
    progress = opened(changed(text, old, new))
    assert both(progress) == [(Answer(), CHOICE), (NUMBER, Answer())][step]
    question = ["What is the error at the cursor, if q is …?", "Which class is larger?"][step]
    earlier = [(question, ["0.2", "B. Lower"][step], REWRITTEN)]
    assert progress.rewritten(1, step) == earlier and not progress.rewritten(1, 1 - step)
    progress.give(1, step, Answer("1", committed=True))
    assert progress.answer(1, step).text == "1" and progress.earlier(1) == earlier
    assert both(opened(text)) == (NUMBER, CHOICE)


def test_answers_and_the_place_follow_their_steps_to_another_file(opened):
    answer_both(progress := opened(QUIZ))
    progress.go_to(1, 1)
    top, first, second = QUIZ.split("[[step]]")
    progress = opened("[[step]]".join([top, second, first]), "swapped.toml")
    assert both(progress) == (CHOICE, NUMBER) and (progress.variant, progress.step) == (1, 0)
    progress = opened("[[step]]".join([top, first]), "short.toml")
    assert [each.answer for each in progress.earlier(1)] == ["B. Lower"]


def test_lessons_with_one_title_and_a_question_in_common_do_not_collide(opened):
    answer_both(opened(QUIZ))
    assert both(opened(changed(QUIZ, '"quiz"', '"other"'))) == (Answer(), Answer())
    answer_both(opened(NO_IDS, "week1.toml"))
    other = opened(changed(NO_IDS, "noise = 0.1", "noise = 0.3"), "week2.toml")
    assert both(other) == (Answer(), Answer()) and not other.earlier(1)
    assert both(opened(changed(NO_IDS, '"Quiz"', '"Week 1"'), "moved.toml")) == (NUMBER, CHOICE)


def test_answers_survive_the_ids_that_the_editor_or_a_hand_adds(opened, tmp_path):
    answer_both(opened(NO_IDS))
    edited = EditedLesson(lessons.load(tmp_path / "quiz.toml"))
    edited.rename("Mended")
    edited.add(edited.step)
    edited.move(-1)
    edited.index = 2
    edited.change({"ask": "Which class is the larger?"})
    saving.save(edited.finished(), saved := tmp_path / "saved.toml")
    lesson = lessons.load(saved)
    assert lesson.id and len({step.id for step in lesson.steps} - {""}) == 3
    progress = opened(saved)
    assert [progress.answer(1, step) for step in range(3)] == [Answer(), NUMBER, Answer()]
    assert progress.rewritten(1, 2)[0].answer == "B. Lower"
    assert both(opened(QUIZ)) == (NUMBER, CHOICE)


@pytest.mark.parametrize("path", lessons.BUILT_IN, ids=lambda path: path.stem)
def test_saving_a_lesson_in_the_editor_rewrites_no_question(opened, tmp_path, path):
    progress, lesson = opened(path), lessons.load(path)
    for step in range(len(lesson.steps)):
        progress.give(3, step, Answer(str(step)))
    saving.save(EditedLesson(lesson).finished(), saved := tmp_path / "saved.toml")
    assert opened(saved).answer(3, 0).text == "0" and not opened(saved).earlier(3)


def test_a_second_window_cannot_change_a_locked_answer(opened):
    one, two = opened(QUIZ), opened(QUIZ)
    one.give(1, 0, NUMBER)
    two.give(1, 0, Answer("0.5", committed=True))
    two.give(1, 1, CHOICE)
    one.go_to(1, 1)
    assert both(one) == both(two) == both(opened(QUIZ)) == (NUMBER, CHOICE)
    assert [each[1:] for each in two.earlier(1)] == [("0.5", TOO_LATE)]


def test_every_round_can_be_brought_back_with_its_lab(opened):
    progress, lab = opened(QUIZ), lessons.Step().question.put(Shared.noise.to(0.4))
    answer_both(progress)
    progress.leave_lab(1, 0, lab)
    progress.give(2, 0, NUMBER)
    for text in ("0.3", "", "0.4"):
        progress.set_round(1, progress.new_round(1))
        assert both(progress) == (Answer(), Answer()) and not progress.lab(1, 0)
        progress.give(1, 0, Answer(text))
    progress, found = opened(QUIZ), []
    assert [each[1:] for each in progress.earlier(1)] == [
        (text, SET_ASIDE) for text in ("0.3", "0.2", "B. Lower")
    ]
    for _ in range(3):
        progress.set_round(1, progress.round_set_aside(1))
        found.append((progress.answer(1, 0).text, progress.lab(1, 0)))
    assert found == [("0.3", None), ("0.2", lab), ("0.4", None)]
    assert progress.answer(2, 0) == NUMBER


@pytest.mark.parametrize(
    "damage",
    [b'{"entry": "answer", "she', b"\xff\x00\n[]\n", b'{"entry": "sheet", "sheet": 3}\n'],
)
def test_a_damaged_line_costs_no_other_answer(opened, home, damage):
    opened(QUIZ).give(1, 0, NUMBER)
    (journal,) = home.rglob("*.jsonl")
    journal.write_bytes(journal.read_bytes() + damage)
    opened(QUIZ).give(1, 1, CHOICE)
    assert both(opened(QUIZ)) == (NUMBER, CHOICE)


def test_an_answer_that_cannot_be_written_counts_and_is_written_later(opened, home):
    home.write_text("a file in the folder's place")
    progress = opened(QUIZ)
    with pytest.raises(LabError, match="Cannot write"):
        progress.give(1, 0, NUMBER)
    assert progress.answer(1, 0) == NUMBER
    home.unlink()
    progress.give(1, 1, CHOICE)
    assert both(opened(QUIZ)) == (NUMBER, CHOICE)


def test_a_name_finds_its_student_however_it_is_typed_and_names_no_folder(home):
    students = Students(home)
    for name in ("Zoë  Müller", "../../Ada", "שרה"):
        students.remember(students.named(name))
    assert students.named(" ZOE\u0308 müller ").name == "Zoë Müller"
    assert [each.name for each in students.known()] == ["שרה", "../../Ada", "Zoë Müller"]
    assert {each.folder.parent for each in students.known()} == {home / "students"}
    assert [each.name for each in students.suggested("müll")] == ["Zoë Müller"]


@pytest.fixture
def earlier_student(data, home):
    """The one who has what release 2.0.0 stored."""
    shutil.copytree(data / "answers-2", home)
    (student,) = Students(home).known()
    return student


def as_release_2_answered(number, place, step, variant):
    """What tests/data/answers-2 holds for a step of a built-in lesson."""
    texts = {
        Choose: str(1 + (place + variant) % 2),
        Estimate: f"{number}.{place + 1}{variant}",
        Describe: f"Words for step {place + 1} of lesson {number}",
    }
    return Answer(texts[type(step.response)], committed=True) if step.response else Answer()


# Steps of lessons 7 to 12 that ask something else now. Their other steps' answers must count.
CHANGED_SINCE_RELEASE_2 = {
    *("is-a-vote-better", "the-vote-of-the-whole-arc", "does-the-lead-last"),
    *("votes-on-other-inputs", "surprise-with-wrong-labels"),
    *("two-rules-two-lines", "the-simplest-rule"),
}


@pytest.mark.parametrize("number", range(1, 19))
def test_release_2s_answers_to_built_in_lessons_count(opened, earlier_student, number):
    """Or else the question has changed, and its earlier answer can be read."""
    path = lessons.BUILT_IN[number - 1]
    progress = opened(path, student=earlier_student)
    places = {step.id: place for place, step in enumerate(lessons.load(path).steps)}
    old_path = RESOURCES / "lessons-2" / path.name[3:]
    old_steps = zip(toml_file.read(old_path)["step_ids"], lessons.load(old_path).steps, strict=True)
    for old_place, (step_id, old_step) in enumerate(old_steps):
        if step_id not in places or not old_step.response:
            continue
        for variant in (0, 3):
            found = progress.answer(variant, places[step_id])
            if found.text:
                assert found == as_release_2_answered(number, old_place, old_step, variant)
            else:
                assert progress.rewritten(variant, places[step_id]), step_id
            if 7 <= number <= 12:
                assert bool(found.text) == (step_id not in CHANGED_SINCE_RELEASE_2), step_id
    assert opened(path).answer(0, 0) == Answer()


def test_release_2s_work_is_found_in_a_built_in_lesson_that_has_changed(earlier_student):
    lesson = lessons.load(lessons.BUILT_IN[9])
    first, second, *others = lesson.steps
    ((noise, _),) = second.vary
    second = replace(second, vary=((noise, (0.2, 0.05)),))  # as in release 2
    steps = replace(first, ask="Which error can vanish?"), replace(second, title="New"), *others
    progress = Progress(replace(lesson, title="New", steps=steps), earlier_student)
    assert (progress.variant, progress.step) == (2, 1)
    assert progress.answer(2, 1) == Answer("0.2") and progress.lab(2, 1).noise == 0.25
    ((question, answer, _),) = progress.rewritten(2, 0)
    assert question.endswith("which can reach 0?") and answer == "B. Only ε"
    assert progress.answer(2, 0) == Answer()


def test_release_2s_answer_counts_in_one_of_two_lessons_and_stays_as_it_was(
    opened, earlier_student, data, home
):
    week1, week2 = (data / "lessons-2" / f"hw-week{week}.toml" for week in (1, 2))
    for _ in range(2):
        first, second = (opened(path, student=earlier_student) for path in (week1, week2))
        assert first.answer(0, 0)[:2] == ("0.145", True) and first.lab(0, 0).alpha == 4
        assert second.answer(0, 0) == Answer()
        assert [each[1:] for each in second.earlier(0)] == [("0.145", UNSURE)]
        second.go_to(0, 0)
    for path in (data / "answers-2").glob("*/*"):
        assert (home / path.parent.name / path.name).read_bytes() == path.read_bytes()
