"""The settings that say which table is used, which parts of it, and what the user has added."""

from typing import Literal

from app.limits import MAX_ROWS
from app.model.kinds import Choice, Numbers, Vector, Vectors, WholeNumber, Words
from app.model.lab import Lab
from app.model.settings import Field, Fields, Section, Setting, resets_for
from app.model.table import Table

TableName = Literal["digits", "cancer", "iris", "penguins", "own"]
TABLES: dict[TableName, str] = {
    "digits": "Handwritten digits",
    "cancer": "Breast tumours",
    "iris": "Iris flowers",
    "penguins": "Palmer penguins",
    "own": "Your own table",
}
MOST_PEN_POINTS = 400


# fmt: off
class TableData(Section, prefix="real"):
    table = Setting[TableName](
        "digits", Choice(TABLES), "Table", "The data to learn from.", flag="--table",
        editor="table")
    own = Field[Table | None](None, users_data=lambda table: table)
    features = Setting[tuple[str, ...]](
        (), Words(), "Features", "The columns that the students see. Blank stands for all.",
        flag="--features", editor="features", reset_by=("table",))
    categories = Setting[tuple[str, ...]](
        (), Words(), "Categories",
        "Columns whose numbers are only names, so that each number gets a weight of its own.",
        flag="--categories", editor="categories", reset_by=("table",))
    positive = Setting[tuple[str, ...]](
        (), Words(), "Positive", "The classes labelled +1.", flag="--positive",
        editor="classes", reset_by=("table",))
    negative = Setting[tuple[str, ...]](
        (), Words(), "Negative", "The classes labelled −1.", flag="--negative",
        editor="classes", reset_by=("table",))
    added = Setting[tuple[int, ...]](
        (), Numbers(WholeNumber(0, MAX_ROWS - 1), most=200, empty="none"),
        "Added rows", "Rows that a click has added to the training examples, counted from 0.",
        reset_by=("table",))
    drawn = Setting[tuple[tuple[float, ...], ...]](
        (), Vectors(Vector(65)), "Drawn digits",
        "Each is the place of its class among the table's, and then its 64 pixels.",
        users_data=lambda drawings: drawings)
    strokes = Setting[tuple[tuple[float, ...], ...]](
        (), Vectors(Vector(3), most=MOST_PEN_POINTS), "Strokes on the pad",
        "Each is x and y from 0 to 1, and then 0 to start a stroke or 1 to go on with it.")
# fmt: on


# These decide which rows and columns are used.
SELECTION: Fields = (
    TableData.table,
    TableData.own,
    TableData.features,
    TableData.categories,
    TableData.positive,
    TableData.negative,
)


def with_own_table(
    lab: Lab,
    table: Table,
    positive: tuple[str, ...] = (),
    negative: tuple[str, ...] = (),
    *,
    categories: tuple[str, ...] = (),
) -> Lab:
    return lab.put(
        resets_for("table"),
        TableData.table.to("own"),
        TableData.own.to(table),
        TableData.categories.to(categories),
        TableData.positive.to(positive),
        TableData.negative.to(negative),
    )
