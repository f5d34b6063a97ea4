"""The monkey's rule for answers: one that is locked stays its student's, and is never gone."""

from app import lessons
from app.lessons.stored_answers.progress import Progress


class AnswerBook:
    def __init__(self, lesson_player):
        self.lesson_player = lesson_player
        self.locked = {}  # by the student's folder, the lesson's file, variant, round and step
        self._students = {}
        self._last_frame = {}

    def _on_show(self):
        """The text of each step's locked answer, or None."""
        lesson_player = self.lesson_player
        if not (lesson_player.student and lesson_player.path):
            return {}
        self._students[lesson_player.student.folder] = lesson_player.student
        variant = lesson_player.lesson.variant
        sheet = (
            lesson_player.student.folder,
            lesson_player.path,
            variant,
            lesson_player.progress.round(variant),
        )
        answers = (
            lesson_player.progress.answer(variant, step)
            for step in range(len(lesson_player.lesson.steps))
        )
        texts = (each.text if each.committed else None for each in answers)
        return {(*sheet, step): text for step, text in enumerate(texts)}

    def take_note(self):
        for key, text in self._on_show().items():
            assert self.locked.get(key, text) == text, "a locked answer has changed"
            if text is not None:
                self.locked[key] = text

    def note_late_verdicts(self):
        """A verdict locks its answer in a later frame, which may be the last with that lesson."""
        on_show = self._on_show()
        for key, text in on_show.items():
            if text is not None and key in self._last_frame:
                self.locked.setdefault(key, text)
        self._last_frame = on_show

    def check_own_work(self):
        """A student who has just come sees the answers that they locked, and no others."""
        for key, text in self._on_show().items():
            assert self.locked.get(key) == text, f"{key}: {self.locked.get(key)!r}, not {text!r}"

    def check_stored(self):
        """Read everything again from the disk, as the next launch would."""
        for sheet in {key[:4] for key in self.locked}:
            folder, path, variant, number = sheet
            progress = Progress(lessons.load(path), self._students[folder], path)
            texts = {key[4]: text for key, text in self.locked.items() if key[:4] == sheet}
            if progress.round(variant) == number:
                assert all(progress.answer(variant, n)[:2] == (texts[n], True) for n in texts)
            else:
                assert len(progress.earlier(variant)) >= sum(map(bool, texts.values()))
