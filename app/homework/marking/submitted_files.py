"""The files in a folder or a zip from other people. They are only ever read, and into memory."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from app.errors import LabError
from app.limits import MAX_FILE_BYTES, MAX_SUBMITTED_ENTRIES
from app.words import printable

_LITTER = {"__macosx", ".ds_store", "thumbs.db", "ehthumbs.db", "desktop.ini", ".directory"}
_LITTER_PREFIXES = ("._", "~$", ".~lock.")
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "Index/Document.iwa"}
_HAS_PASSWORD = 0x1
_HAS_UTF8_NAME = 0x800
_MOST_BYTES_OF_ZIP_INDEX = 400 * MAX_SUBMITTED_ENTRIES
_TOO_LARGE = f"It is larger than {MAX_FILE_BYTES // 10**6} MB, the limit for one file."


class TooManyEntries(LabError):
    def __init__(self) -> None:
        super().__init__(
            f"It holds more than the limit of {MAX_SUBMITTED_ENTRIES:,} files and folders."
        )


class SubmittedFile(NamedTuple):
    path: str  # to show, and never to open
    size: int
    read: Callable[[], bytes]  # works until the next file is taken, and may raise LabError


def submitted_files(source: Path) -> Iterator[SubmittedFile]:
    """The files of a folder or a zip in the order of their names, or else the one file itself."""
    with _reading_disk():
        if source.is_dir():
            yield from _files_in_folder(source.resolve())
        elif source.is_file() and (_has_zip_suffix(source) or zipfile.is_zipfile(source)):
            yield from _files_in_zip_on_disk(source, prefix="")
        else:
            yield _file_on_disk(source, _shown(source.name))


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def files_in_zip(content: bytes, path: str) -> list[SubmittedFile]:
    with _reading_zip():
        return _members(zipfile.ZipFile(io.BytesIO(content)), prefix=f"{path}/")


def _shown(name: str) -> str:
    return printable(unicodedata.normalize("NFC", name))


def _is_litter(path: str) -> bool:
    parts = path.lower().split("/")
    return any(part in _LITTER or part.startswith(_LITTER_PREFIXES) for part in parts)


def _refused(path: str, cause: str) -> SubmittedFile:
    def refuse() -> bytes:
        raise LabError(cause)

    return SubmittedFile(path, 0, refuse)


# Folders


@contextmanager
def _reading_disk() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise LabError("It does not exist.") from None
    except OSError as error:
        raise LabError(f"It cannot be read: {error.strerror}.") from None


def _has_zip_suffix(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _files_in_folder(root: Path) -> Iterator[SubmittedFile]:
    waiting = _entries_last_first(root)
    count = len(waiting)
    while waiting:
        if count > MAX_SUBMITTED_ENTRIES:
            raise TooManyEntries
        path = waiting.pop()
        shown = _shown(path.relative_to(root).as_posix())
        if _is_litter(shown):
            continue
        try:
            with _reading_disk():
                target = Path(os.path.realpath(path))
                if not target.is_relative_to(root):
                    raise LabError("It is a link out of the folder, and so it is not followed.")
                if target != path and target.exists():
                    continue  # what it links to is read in its own place
                if path.is_dir():
                    entries = _entries_last_first(path)
                    count += len(entries)
                    waiting += entries
                elif path.is_file() and _has_zip_suffix(path):
                    yield from _files_in_zip_on_disk(path, prefix=f"{shown}/")
                else:
                    yield _file_on_disk(path, shown)
        except LabError as error:
            yield _refused(shown, str(error))


def _entries_last_first(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(os.listdir(folder), reverse=True)]  # noqa: PTH208


def _file_on_disk(path: Path, shown: str) -> SubmittedFile:
    size = path.stat().st_size
    if not path.is_file():
        return _refused(shown, "It is not an ordinary file.")
    if size > MAX_FILE_BYTES:
        return _refused(shown, _TOO_LARGE)
    return SubmittedFile(shown, size, partial(_read_from_disk, path, size))


def _read_from_disk(path: Path, size: int) -> bytes:
    with _reading_disk(), path.open("rb") as file:
        return file.read(size)


# Zips


class _ZipOnDisk(io.FileIO):
    """zipfile takes in a zip's whole index with one read, so a long read means too many files."""

    has_read_index = False

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.has_read_index and (size or 0) > _MOST_BYTES_OF_ZIP_INDEX:
            raise TooManyEntries
        return super().read(size)


@contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError):
        raise LabError("The zip is damaged or incomplete.") from None


def _files_in_zip_on_disk(path: Path, *, prefix: str) -> Iterator[SubmittedFile]:
    with _ZipOnDisk(path) as file:
        with _reading_zip():
            archive = zipfile.ZipFile(file)
        file.has_read_index = True
        yield from _members(archive, prefix=prefix)


def _members(archive: zipfile.ZipFile, *, prefix: str) -> list[SubmittedFile]:
    if len(archive.infolist()) > MAX_SUBMITTED_ENTRIES:
        raise TooManyEntries
    if _OFFICE_PARTS.intersection(archive.namelist()):
        raise LabError("It is an office document, such as one from Word, and not a PDF.")
    named = [(_member_name(member), member) for member in archive.infolist()]
    files = [
        _member_file(archive, member, prefix + name)
        for name, member in named
        if not name.endswith("/") and not _is_litter(name)
    ]
    if not files:
        raise LabError("The zip holds no files.")
    return sorted(files, key=lambda file: file.path)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and some Windows programs use backslashes."""
    name = member.filename
    if not member.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _shown(name.replace("\\", "/"))


def _member_file(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> SubmittedFile:
    if member.flag_bits & _HAS_PASSWORD:
        return _refused(path, "It is in a zip that is locked with a password.")
    if member.file_size > MAX_FILE_BYTES:
        return _refused(path, _TOO_LARGE)
    # With the other methods, zipfile cannot limit how much a few bytes unpack to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return _refused(path, "Its zip is packed by an unusual method. Unpack the zip first.")
    return SubmittedFile(path, member.file_size, partial(_read_member, archive, member))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with _reading_zip(), archive.open(member) as file:
        return file.read(member.file_size + 1)  # reading past the end checks the checksum
