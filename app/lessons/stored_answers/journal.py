"""A file that only grows, with one JSON object on each line.

Nothing in it is ever overwritten, so neither a second window nor a crash can take an entry away,
and a damaged line costs that line alone.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from app import disk

Entry = dict[str, Any]


class Journal:
    """With no `path`, the entries stay in memory."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._written: list[Entry] = []
        self._unwritten: list[Entry] = []
        self._bytes_read = 0
        self.read_on()

    @property
    def entries(self) -> list[Entry]:
        return self._written + self._unwritten

    def read_on(self) -> bool:
        """Take in what has been added to the file, and return whether there was anything."""
        if self._path is None:
            return False
        added = b""
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._bytes_read)
            added = file.read()
        whole_lines = added[: added.rfind(b"\n") + 1]
        self._bytes_read += len(whole_lines)
        for line in whole_lines.splitlines():
            with suppress(ValueError, RecursionError):
                if isinstance(entry := json.loads(line), dict):
                    self._written.append(entry)
        return bool(whole_lines)

    def add(self, entry: Entry) -> None:
        """It counts at once, and reaches the file with the next `write` that succeeds."""
        self._unwritten.append(entry)

    def write(self) -> None:
        if self._path is None or not self._unwritten:
            return
        lines = "".join(f"{json.dumps(entry)}\n" for entry in self._unwritten).encode()
        with disk.writing_to(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                if file.tell() > self._bytes_read:  # a crash may have left half a line
                    lines = b"\n" + lines
                file.write(lines)
                file.flush()
                os.fsync(file.fileno())
        self._unwritten = []
        self.read_on()
