"""The rows of a file in Weka's ARFF format.

SciPy's reader is not used, because it refuses much valid ARFF and drops a row's extra values.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from app.data.tables.cells import listed, quoted
from app.data.tables.rows import Row
from app.errors import LabError
from app.words import counted

_QUOTED = "|".join(rf"{mark}(?:[^{mark}\\]|\\.)*+{mark}" for mark in "'\"")
# A quoted value, a mark, a comment or a bare word. The sign in 50% starts no comment.
_TOKEN = re.compile(rf"{_QUOTED}|[,{{}}]|%.*|[^\s,{{}}%]+(?:(?<=\d)%(?=[,}}]|$))?")
_PLAIN_ROW = re.compile(r"[\w.?+,-]+")
_ESCAPES = {"n": " ", "r": " ", "t": " "}
_NUMERIC = ("numeric", "real", "integer")


class _Attribute(NamedTuple):
    name: str
    numeric: bool = False
    choices: frozenset[str] = frozenset()  # of a nominal one

    def fault(self, value: str) -> str:
        """Why this attribute cannot have the value, or nothing."""
        if value in ("?", ""):
            return ""
        if self.choices and value not in self.choices:
            return f"is not one of {listed(sorted(self.choices))}"
        if self.numeric:
            try:
                float(value)
            except ValueError:
                return "is not a number"
        return ""


def is_arff(text: str) -> bool:
    return next(_lines(text), (0, ""))[1].lower().startswith("@relation")


def arff_rows(text: str) -> Iterator[Row]:
    """The attributes' names, and then the rows of data."""
    lines = _lines(text)
    next(lines)  # the relation's name
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            yield number, [attribute.name for attribute in attributes]
            break
        attributes.append(_attribute(number, line))
    else:
        raise LabError("This ARFF file has no line that says @data.")
    for number, line in lines:
        yield number, _row(number, line, attributes)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, io.StringIO(text, newline=None)), 1)
    return ((number, line) for number, line in lines if line and line[0] != "%")


def _error(number: int, line: str, fault: str) -> LabError:
    return LabError(f"Line {number} of this ARFF file, {quoted(line)}, {fault}.")


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _unquoted(token: str) -> str:
    if not re.fullmatch(_QUOTED, token):
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _values(tokens: list[str]) -> list[str]:
    """Commas part the values. Where there is no comma, spaces do."""
    if "," not in tokens:
        return [_unquoted(token) for token in tokens]
    words: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            words.append([])
        else:
            words[-1].append(_unquoted(token))
    return [" ".join(each) for each in words]


def _attribute(number: int, line: str) -> _Attribute:
    match _tokens(line):
        case [keyword, name, "{", *choices, "}"] if keyword.lower() == "@attribute":
            return _Attribute(_unquoted(name), choices=frozenset(_values(choices)))
        case [keyword, name, kind, *_] if keyword.lower() == "@attribute":
            if kind.lower() in (*_NUMERIC, "string", "date"):
                return _Attribute(_unquoted(name), numeric=kind.lower() in _NUMERIC)
            if kind.lower() == "relational":
                raise _error(number, line, "puts a table in each row, which the lab does not read")
    kinds = "numeric, string, date or a list in braces"
    raise _error(number, line, f"should be @data, or @attribute with a name and then {kinds}")


def _row(number: int, line: str, attributes: list[_Attribute]) -> list[str]:
    if _PLAIN_ROW.fullmatch(line):  # Most rows are, and this is far quicker.
        values = line.split(",")
    else:
        tokens = _tokens(line)
        if "{" in tokens:
            form = "is sparse" if tokens[0] == "{" else "has a weight"
            raise _error(number, line, f"{form}, which the lab does not read")
        values = _values(tokens)
    if values[len(attributes) :] == [""]:  # The row ends in a comma.
        values.pop()
    if len(values) != len(attributes):
        wanted = counted(len(attributes), "attribute")
        raise _error(number, line, f"has {counted(len(values), 'value')} for {wanted}")
    for attribute, value in zip(attributes, values, strict=True):
        if fault := attribute.fault(value):
            cause = f"has {quoted(value)} for {quoted(attribute.name)}, which {fault}"
            raise _error(number, line, cause)
    return values
