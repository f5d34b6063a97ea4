"""Unsaved work is kept in a file until the window closes, so that a crash or a kill loses none.

Each window locks its own file. A file whose lock is free was left by a window that died.
The user's tables lie beside it in files of their own, so that each is written only once.
"""

import json
import uuid
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QLockFile, QObject, QTimer, SignalInstance

from app import disk
from app.errors import LabError
from app.files import labfile
from app.files.packing import pack_table, unpack_table
from app.lessons import SUFFIX, Lesson
from app.lessons.files import loading, saving
from app.model.lab import Lab
from app.model.table import Table
from ui.document import Document
from ui.folders import data_folder
from ui.lesson_editor.lesson_editor import LessonEditor

DELAY_MS = 1000
Work = TypeVar("Work")


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it
    return lock


def _table_file(path: Path, key: str) -> Path:
    return path.with_suffix(f".{key}.table")


def _clear_tables(path: Path, but: Collection[str] = ()) -> None:
    needed = {_table_file(path, key) for key in but}
    with suppress(OSError):
        for file in set(path.parent.glob(f"{path.stem}.*.table")) - needed:
            file.unlink()


class Recovery(QObject, Generic[Work]):
    """Keeps a copy of one kind of work in a folder of its own. A subclass says how to write it."""

    def __init__(
        self, document: Document, changed: SignalInstance, folder: Path, suffix: str
    ) -> None:
        super().__init__(document)
        self._document = document
        self._changed = changed
        self._folder = folder
        self._suffix = suffix
        self._path = self._folder / f"{uuid.uuid4().hex}{self._suffix}"
        with suppress(OSError):  # `keep` will say so
            self._folder.mkdir(parents=True, exist_ok=True)
        self._locks = {self._path: _lock_of(self._path)}
        self._locks[self._path].tryLock(0)
        self._kept: Work | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep_unless_dragging)
        changed.connect(self._schedule)

    def _unsaved(self) -> Work | None:
        raise NotImplementedError

    def _encode(self, work: Work) -> tuple[bytes, dict[str, Table]]:
        raise NotImplementedError

    def _decode(self, path: Path, table: Callable[[str], Table]) -> Work:
        raise NotImplementedError

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _keep_unless_dragging(self) -> None:
        """Writing a file would make a drag stutter."""
        if self._document.dragging:
            self._timer.start()
        else:
            self.keep()

    def keep(self) -> bool:
        """Bring the copy up to date, and return whether that worked."""
        work = self._unsaved()
        if work is self._kept:
            return True
        try:
            content, tables = self._encode(work) if work else (b"", {})
            for key, table in tables.items():
                if not (file := _table_file(self._path, key)).exists():
                    disk.write_bytes(file, json.dumps(pack_table(table)).encode())
            if work:
                disk.write_bytes(self._path, content)
            else:
                self._path.unlink(missing_ok=True)
            _clear_tables(self._path, but=tables)
            self._kept = work
        except (LabError, OSError) as error:
            if not self._warned:
                self._warned = True
                self._document.inform(f"Work cannot be kept safe from a crash. {error}")
        return work is self._kept

    def load(self, path: Path) -> Work:
        @cache
        def table(key: str) -> Table:
            return unpack_table(json.loads(labfile.read(_table_file(path, key))))

        return self._decode(path, table)

    def orphans(self) -> list[Path]:
        """The files that dead windows left, newest first, now locked against other windows."""
        disk.clear_temporary_files(self._folder, ".*.tmp")
        with suppress(OSError):
            files = (*self._folder.glob(f"*{self._suffix}"), *self._folder.glob("*.lock"))
            for path in {each.with_suffix(self._suffix) for each in files} - self._locks.keys():
                if (lock := _lock_of(path)).tryLock(0):
                    self._locks[path] = lock
        ages = {}
        for path in self._locks.keys() - {self._path}:
            try:
                ages[path] = -path.stat().st_mtime
            except OSError:  # the window had nothing unsaved, and left only its lock
                _clear_tables(path)
                self._locks.pop(path).unlock()
        return sorted(ages, key=ages.__getitem__)

    def set_aside(self, path: Path) -> Path:
        """A file that cannot be opened is kept under another name, and not offered again."""
        with suppress(OSError):
            path.replace(path.with_suffix(".damaged"))
        self._locks.pop(path).unlock()
        return path.with_suffix(".damaged")

    def discard(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink(missing_ok=True)
        _clear_tables(path)
        self._locks.pop(path).unlock()

    def close(self) -> None:
        """A dead window's file that was neither restored nor discarded is offered next time."""
        self._timer.stop()
        self._changed.disconnect(self._schedule)
        self.discard(self._path)
        for lock in self._locks.values():
            lock.unlock()


class LabRecovery(Recovery[Lab]):
    def __init__(self, document: Document) -> None:
        super().__init__(document, document.changed, data_folder("recovery"), labfile.SUFFIX)

    def _unsaved(self) -> Lab | None:
        return self._document.own_lab if self._document.unsaved else None

    def _encode(self, work: Lab) -> tuple[bytes, dict[str, Table]]:
        return labfile.dumps(work, with_tables=False), labfile.tables_in(work)

    def _decode(self, path: Path, table: Callable[[str], Table]) -> Lab:
        return labfile.loads(labfile.read(path), path.name, table)


class VisitRecovery(LabRecovery):
    """Keeps the data that the user has added to a lesson or a figure. They come back as a lab.

    It keeps the Lab at one place in `History.visit_work`, and makes another for the next place.
    """

    def __init__(self, document: Document, place: int = 0) -> None:
        super().__init__(document)
        self._place = place
        self._next: VisitRecovery | None = None

    def _unsaved(self) -> Lab | None:
        return next(iter(self._document.history.visit_work[self._place :]), None)

    def keep(self) -> bool:
        if not self._next and len(self._document.history.visit_work) > self._place + 1:
            self._next = VisitRecovery(self._document, self._place + 1)
        kept = super().keep()
        return self._next.keep() and kept if self._next else kept

    def close(self) -> None:
        super().close()
        if self._next:
            self._next.close()


class LessonRecovery(Recovery[Lesson]):
    def __init__(self, document: Document, lesson_editor: LessonEditor) -> None:
        folder = Path(f"{data_folder('recovery')}-lessons")
        super().__init__(document, lesson_editor.changed, folder, SUFFIX)
        self._lesson_editor = lesson_editor

    def _unsaved(self) -> Lesson | None:
        return self._lesson_editor.edited.lesson if self._lesson_editor.unsaved else None

    def _encode(self, work: Lesson) -> tuple[bytes, dict[str, Table]]:
        return saving.dumps_unfinished(work)

    def _decode(self, path: Path, table: Callable[[str], Table]) -> Lesson:
        return loading.load(path, table)
