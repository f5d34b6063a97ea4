"""Take the attached data out of a hand-in's PDF, or say why the file has none."""

import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pypdf import PdfReader, apply_configuration
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError
from pypdf.generic import EmbeddedFile, StreamObject

from app.errors import LabError
from app.homework.hand_in import ATTACHMENT_NAME, HAND_IN_KIND, PRACTICE_KIND
from app.limits import MAX_FILE_BYTES

# pypdf would otherwise print a line for each fault in a file.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_PYPDF_LIMITS = {
    "maximum_declared_stream_length": MAX_FILE_BYTES,
    "array_based_stream_maximum_output_length": MAX_FILE_BYTES,
    "ascii85_maximum_output_length": MAX_FILE_BYTES,
    "brotli_maximum_output_length": MAX_FILE_BYTES,
    "lzw_maximum_output_length": MAX_FILE_BYTES,
    "run_length_maximum_output_length": MAX_FILE_BYTES,
    "zlib_maximum_output_length": MAX_FILE_BYTES,
    "stream_decoding_work_maximum_length": 2 * MAX_FILE_BYTES,
    "zlib_maximum_recovery_input_length": 100_000,
    "stream_parsing_work_maximum_count": 200_000,
    "page_tree_maximum_entries": 2_000,
    "xform_maximum_invocations_per_extraction": 200,
}

_ASK = "Ask for the PDF that the lab wrote on handing in."
_DAMAGED = "The PDF is damaged or incomplete. Ask for it again."
_PICTURE_STARTS = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*")

# By the word that begins the title and the first page of each PDF that the lab writes.
_CAUSES = {
    HAND_IN_KIND: "It is a hand-in that was printed or saved again, and so lost its data.",
    PRACTICE_KIND: "It holds practice answers from a lesson, and is not a hand-in.",
    "Worksheet": "It is a worksheet, and not a hand-in.",
    "Answer key": "It is an answer key, and not a hand-in.",
    "Feedback": "It is feedback, and not a hand-in.",
}


def attached_data(content: bytes) -> bytes:
    """A file without a hand-in's data raises a LabError."""
    if b"%PDF-" not in content[:1024]:
        raise LabError(f"{_why_no_pdf(content)} {_ASK}")
    if b"%%EOF" not in content:  # pypdf would take seconds to search a large file for its end
        raise LabError(_DAMAGED)
    with _reading_pdf():
        reader = PdfReader(io.BytesIO(content))
        found = {
            _checked_content(file)
            for file in reader.attachment_list
            if ATTACHMENT_NAME in (file.name, file.alternative_name)
        }
        if not found:
            raise LabError(f"{_why_no_data(reader)} {_ASK}")
    if len(found) > 1:
        raise LabError(f"It holds the data of several hand-ins. {_ASK}")
    return found.pop()


@contextmanager
def _reading_pdf() -> Iterator[None]:
    try:
        # Without its decoder of JBIG2 pictures, pypdf never starts another program.
        with apply_configuration(None, jbig2dec_binary=None, **_PYPDF_LIMITS):
            yield
    except LabError:
        raise
    except (FileNotDecryptedError, DependencyError):  # the latter for want of a cipher
        raise LabError(f"The PDF is locked with a password. {_ASK}") from None
    except LimitReachedError:
        raise LabError(f"The PDF is damaged, or unpacks to more than the limit. {_ASK}") from None
    except Exception:  # a damaged file can make pypdf raise an error of any kind
        raise LabError(_DAMAGED) from None


def _checked_content(file: EmbeddedFile) -> bytes:
    """pypdf passes over a wrong checksum, which would let damage change an answer unnoticed."""
    content = file.content
    streams = file.pdf_object["/EF"]
    stream = streams["/F" if "/F" in streams else "/UF"]  # type: ignore[index, operator]
    if stream.get("/Filter") in ("/FlateDecode", ["/FlateDecode"]):
        unpacker = zlib.decompressobj()
        unpacker.decompress(StreamObject.get_data(stream), MAX_FILE_BYTES)
        if not unpacker.eof:
            raise LabError(_DAMAGED)
    return content


def _why_no_pdf(content: bytes) -> str:
    if not content:
        return "The file is empty."
    if content.startswith(_PICTURE_STARTS) or content[4:11] == b"ftyphei":
        return "It is a photo or a scan, and not a PDF."
    return "It is not a PDF."


def _why_no_data(reader: PdfReader) -> str:
    text = reader.pages[0].extract_text().strip()
    if not text:
        return "It has neither data nor text, so it is probably a scan."
    title = str(reader.metadata.title) if reader.metadata else ""
    for kind, cause in _CAUSES.items():
        if title.startswith(f"{kind}:") or text.startswith(kind.upper()):
            return cause
    return "It is a PDF without a hand-in's data."
