"""Reading a class's files: every file gives a hand-in or a cause, and none stops the rest."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from PIL import Image
from pypdf import PdfWriter

from app import lessons
from app.errors import LabError
from app.homework.hand_in import ATTACHMENT_NAME, PRACTICE_KIND, HandIn, dumps
from app.homework.marking import collecting, submitted_files
from app.homework.marking.attachment import attached_data
from app.homework.marking.collecting import Collection, Problem, Received
from app.homework.printing.pages import drawn
from app.homework.printing.paper import Paper
from app.lessons.fingerprints import fingerprints_of
from app.limits import MAX_FILE_BYTES
from tests.app.homework.hand_ins import quick_pdf


def lesson_asking(folder, *questions):
    steps = [f'[[step]]\ntitle = "Why"\nask = "{ask}"\nwords = true\n' for ask in questions]
    path = folder / "lesson.toml"
    path.write_text('version = 3\ntitle = "Week 1"\n' + "".join(steps))
    return lessons.load(path)


def hand_in_for(lesson, number="00123"):
    prints = fingerprints_of(lesson)
    return HandIn(
        prints.lesson_id,
        lesson.title,
        prints.lesson,
        tuple(prints.steps.values()),
        "Zoë",
        number,
        datetime(2026, 5, 4, tzinfo=UTC),
        ("Because 0.123456789.",) * len(lesson.steps),
    )


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def saved_again(pdf, change=lambda writer: None):
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    change(writer)
    content = io.BytesIO()
    writer.write(content)
    return content.getvalue()


def without_data(writer):
    del writer.root_object["/Names"]


def picture(kind):
    content = io.BytesIO()
    Image.new("RGB", (8, 8)).save(content, kind)
    return content.getvalue()


def stored(folder, files, form):
    if form == "zip":
        (folder / "CLASS.ZIP").write_bytes(zipped(files))
        return folder / "CLASS.ZIP"
    for name, content in files.items():
        path = folder / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder / "class"


def collected(source, lesson):
    files = Collection(source, lesson)
    turns = list(files)
    assert len(turns) == len(files)
    return {record.path: record for records in turns for record in records}


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return lesson_asking(tmp_path_factory.mktemp("lesson"), "One?", "Two?", "Three?")


@pytest.fixture(scope="module")
def pdf(lesson):
    return quick_pdf(hand_in_for(lesson))


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_the_layouts_of_learning_platforms_are_read(tmp_path, lesson, pdf, form):
    hand_ins = [hand_in_for(lesson, number) for number in ("00123", "b2", "c3", "d4")]
    second_try = replace(hand_ins[0], answers=("", "", "New"))
    files = {
        "Zoë Groß_17_assignsubmission_file/HOMEWORK.PDF": pdf,
        "Zoë Groß_17_assignsubmission_file/homework (1).pdf": saved_again(pdf),
        "Zoë Groß_17_assignsubmission_file/new.pdf": quick_pdf(second_try),
        "li_LATE_4_9_作业": quick_pdf(hand_ins[1]),
        "Abgaben/Ng_Al_7/up.zip": zipped({"a/b.pdf": quick_pdf(hand_ins[2]), "__MACOSX/a": b"x"}),
        "viewer.pdf": saved_again(quick_pdf(hand_ins[3])),
        "__MACOSX/._viewer.pdf": b"x",
        "Abgaben/Thumbs.db": b"x",
        ".DS_Store": b"x",
    }
    records = collected(stored(tmp_path, files, form), lesson)
    assert all(isinstance(record, Received) for record in records.values())
    assert {path: record.hand_in for path, record in records.items()} == {
        "Zoë Groß_17_assignsubmission_file/HOMEWORK.PDF": hand_ins[0],
        "Zoë Groß_17_assignsubmission_file/new.pdf": second_try,
        "li_LATE_4_9_作业": hand_ins[1],
        "Abgaben/Ng_Al_7/up.zip/a/b.pdf": hand_ins[2],
        "viewer.pdf": hand_ins[3],
    }


def test_each_bad_file_is_listed_with_its_cause(tmp_path, lesson, pdf, capfd):
    hand_in = hand_in_for(lesson)
    newer = json.dumps(json.loads(dumps(hand_in)) | {"version": 99})
    earlier = hand_in_for(lesson_asking(tmp_path, "One?", "2?", "3?"))
    files = {
        "is empty": b"",
        "not a PDF": b"<html>",
        "photo": picture("JPEG"),
        "a scan": picture("PDF"),
        "damaged or incomplete": pdf[: len(pdf) // 2],
        "lost its data": saved_again(pdf, without_data),
        "password": saved_again(pdf, lambda writer: writer.encrypt("secret")),
        "several hand-ins": saved_again(pdf, lambda w: w.add_attachment(ATTACHMENT_NAME, b"{}")),
        "practice answers": drawn(Paper(PRACTICE_KIND, "Week 1", 0, [])).pdf(),
        "a worksheet": drawn(Paper("Worksheet", "Week 1", 0, [])).pdf(),
        "office document": zipped({"[Content_Types].xml": b"x"}),
        "zip is damaged": zipped({"a.pdf": pdf})[:-30],
        "holds no files": zipped({}),
        "may hold 50 files": zipped({str(number): b"" for number in range(51)}),
        "larger than 20 MB": bytes(MAX_FILE_BYTES + 1),
        "more than the limit": quick_pdf(hand_in, " " * (MAX_FILE_BYTES + 9)),
        "newer release": quick_pdf(hand_in, newer),
        "another lesson": quick_pdf(hand_in_for(lesson_asking(tmp_path, "Other?"))),
        "Steps 2 and 3 differ": quick_pdf(earlier),
    }
    inner = {
        "a": zipped({"within a student's zip": zipped({"a.pdf": pdf})}),
        "b": zipped({"unusual method": pdf}, zipfile.ZIP_BZIP2),
    }
    records = collected(stored(tmp_path, files | inner | {"z.pdf": pdf}, "zip"), lesson)
    assert records.pop("z.pdf") == Received("z.pdf", hand_in)
    assert len(records) == len(files) + len(inner)
    for path, problem in records.items():
        assert path.split("/")[-1] in problem.cause
    assert records["another lesson"].number == "00123"
    assert records["Steps 2 and 3 differ"].hand_in == earlier
    assert capfd.readouterr() == ("", "")


def test_damage_to_the_data_never_changes_an_answer(pdf):
    data = attached_data(pdf)
    start = pdf.index(b"stream", pdf.index(b"/EmbeddedFile", pdf.index(b"application") - 80))
    refused = 0
    for place in range(start, pdf.index(b"endstream", start), 3):
        try:
            assert attached_data(pdf[:place] + bytes([pdf[place] ^ 1]) + pdf[place + 1 :]) == data
        except LabError:
            refused += 1
    assert refused > 50


def test_names_in_a_zip_are_only_shown(tmp_path, lesson, pdf):
    content = zipped({"../up\\Zoe__.pdf": pdf}).replace(b"Zoe__", "Zoe\u0308".encode())
    (tmp_path / "class").write_bytes(content)
    assert list(collected(tmp_path / "class", lesson)) == ["../up/Zoë.pdf"]
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


def test_links_out_of_the_folder_are_not_followed(tmp_path, lesson, pdf):
    folder = stored(tmp_path, {"note.txt": b"x"}, "folder")
    (tmp_path / "outside.pdf").write_bytes(pdf)
    with suppress(OSError):
        (folder / "file.pdf").symlink_to(tmp_path / "outside.pdf")
    if not (folder / "file.pdf").is_symlink():  # Wine makes none, and raises nothing
        pytest.skip("This user may not make links.")
    (folder / "folder").symlink_to(tmp_path, target_is_directory=True)
    (folder / "circle").symlink_to(folder, target_is_directory=True)
    records = collected(folder, lesson)
    assert list(records) == ["file.pdf", "folder", "note.txt"]
    assert all(isinstance(record, Problem) for record in records.values())
    assert "link out of the folder" in records["file.pdf"].cause


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (collecting, "MAX_SUBMITTED_FILES"),
        (collecting, "MAX_SUBMITTED_BYTES"),
        (submitted_files, "MAX_SUBMITTED_ENTRIES"),
    ],
)
def test_a_class_past_a_limit_is_refused_unread(tmp_path, lesson, monkeypatch, form, module, limit):
    source = stored(tmp_path, dict.fromkeys("abc", b"x"), form)
    monkeypatch.setattr(module, limit, 3)
    assert len(Collection(source, lesson)) == 3
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(LabError, match="limit"):
        Collection(source, lesson)


def test_a_source_that_cannot_be_read_is_refused(tmp_path, lesson, pdf):
    (tmp_path / "cut.zip").write_bytes(zipped({"a.pdf": pdf})[:-30])
    (tmp_path / "empty").mkdir()
    for name, cause in {"cut.zip": "damaged", "empty": "no files", "gone": "not exist"}.items():
        with pytest.raises(LabError, match=f"{name}. .*{cause}"):
            Collection(tmp_path / name, lesson)


def test_a_file_is_read_only_when_its_turn_comes(tmp_path, lesson, pdf):
    folder = stored(tmp_path, {"a.pdf": pdf, "b.pdf": pdf}, "folder")
    turns = iter(Collection(folder, lesson))
    assert isinstance(next(turns)[0], Received)
    (folder / "b.pdf").unlink()
    assert next(turns) == [Problem("b.pdf", "It does not exist.")]
