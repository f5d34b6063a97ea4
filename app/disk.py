"""Reading within the size limit, and writing all or nothing."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.errors import LabError
from app.limits import MAX_FILE_BYTES
from app.words import shortened

_TEMPORARY_NAME = ".perceptron-lab-*.tmp"


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise LabError(f"The file {shortened(str(path), 300)} does not exist.") from None
    except ValueError:
        name = shortened(repr(path.name))
        raise LabError(f"Cannot read {name}: no file's path can hold such a character.") from None
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise LabError(f"Cannot read {shortened(str(path), 300)}: {cause}.") from None
    if len(content) > most:
        raise LabError(f"{path.name} is larger than {most // 10**6} MB, the limit.")
    return content


@contextmanager
def writing_to(place: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LabError(f"Cannot write {place}: {error.strerror}.") from None


@contextmanager
def _replacing(path: Path) -> Iterator[None]:
    """Windows only says that access is denied when another program has the file open."""
    try:
        yield
    except PermissionError:
        if sys.platform != "win32" or not os.access(path, os.W_OK):
            raise
        raise LabError(
            f"Cannot write {path}: it seems to be open in another program, such as Excel. "
            "Close it there, or choose another name."
        ) from None


@contextmanager
def _temporary_beside(path: Path) -> Iterator[Path]:
    """An empty file in the same folder. Only making one tells whether the folder can be written."""
    if path.is_dir():
        raise LabError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise LabError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    temporary = path.resolve().with_name(_TEMPORARY_NAME.replace("*", secrets.token_hex(6)))
    temporary.touch(exist_ok=False)
    try:
        if path.is_file():
            with _replacing(path):
                os.close(os.open(path, os.O_WRONLY))
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Refuse before long work what would be refused after it."""
    with writing_to(path), _temporary_beside(path):
        pass


def clear_temporary_files(folder: Path, pattern: str = _TEMPORARY_NAME) -> None:
    """Remove those that a killed program left. One that is being written is only moments old."""
    with suppress(OSError):
        for temporary in folder.glob(pattern):
            if time.time() - temporary.stat().st_mtime > 60:
                temporary.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    """Write a temporary file and rename it, so that a crash leaves the old file or the new."""
    with writing_to(path), _temporary_beside(path) as temporary:
        clear_temporary_files(temporary.parent)
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        with _replacing(path):
            temporary.replace(path.resolve())
