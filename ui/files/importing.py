"""Importing a table, as the points of the Line learner or as the features of Real data."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QWidget

from app.data import datasets, tables
from app.data.tables.features import read_feature_sheet
from app.data.tables.fields import read_fields
from app.errors import LabError
from app.limits import MAX_POINTS
from app.scenes import runs
from app.scenes.importing import with_new_table
from app.scenes.navigation import scene_of
from ui.appearance import Appearance
from ui.dialogs import common
from ui.dialogs.import_features import FeaturesDialog
from ui.dialogs.import_points import ImportDialog
from ui.document import Document

TABLE_FILES = "*.csv *.tsv *.txt *.xlsx *.arff"


def _with_file_name(error: LabError, path: Path) -> LabError:
    return error if path.name in str(error) else LabError(f"{path.name}: {error}")


class Importer:
    def __init__(self, window: QWidget, document: Document, appearance: Appearance) -> None:
        self._window = window
        self._document = document
        self._appearance = appearance
        document.table_wanted.connect(self.choose_features, Qt.ConnectionType.QueuedConnection)

    @property
    def encoding(self) -> str:
        """How tables that are not Unicode are read. It suits the user's language, so it is kept."""
        chosen = str(QSettings().value("encoding"))
        return chosen if chosen in tables.OLD_ENCODINGS else tables.WESTERN

    def set_encoding(self, encoding: str) -> None:
        QSettings().setValue("encoding", encoding)
        self._document.inform(f"Tables that are not Unicode will now open as {encoding}.")

    def choose_columns(self) -> None:
        self._choose("Import points", partial(self._import_points, ask=True))

    def choose_features(self) -> None:
        self._choose("Import a table of features", self._import_features)

    def _choose(self, title: str, action: Callable[[Path], None]) -> None:
        if path := common.file_to_open(self._window, title, f"Tables ({TABLE_FILES})"):
            with self._document.reporting_errors():
                action(path)

    def open(self, path: Path) -> None:
        """Import features if the tab Real data is on show, and otherwise points."""
        if scene_of(self._document.lab).tab.about_table:
            self._import_features(path)
        else:
            self._import_points(path)

    def _import_points(self, path: Path, *, ask: bool = False, sampled: bool = False) -> None:
        """A dialog asks for the columns if `ask` is set, or if the table leaves them in doubt."""
        seed = self._document.lab.seed
        try:
            sheet = tables.read_sheet(path, self.encoding)
            if not ask:
                self._take_points(tables.extract(sheet, seed=seed if sampled else None), path)
                return
        except tables.NeedsChoice:
            pass
        except tables.TooManyPoints as error:
            offer = f"Use a random {MAX_POINTS:,}", partial(self._import_sample, path)
            self._document.inform(f"{path.name}: {error}", "error", offer)
            return
        except LabError as error:
            raise _with_file_name(error, path) from None
        dialog = ImportDialog(sheet, path.name, self._appearance, seed, sampled, self._window)

        def take() -> None:
            if dialog.sample:
                self._take_points(dialog.sample, path, dialog.logs)

        dialog.features_wanted.connect(lambda: self._import_features(path))
        dialog.open_then(take)

    def _import_sample(self, path: Path) -> None:
        with self._document.reporting_errors():
            self._import_points(path, sampled=True)

    def _take_points(
        self, sample: tables.Sample, path: Path, logs: datasets.Logs = datasets.LINEAR
    ) -> None:
        with self._document.reporting_errors():
            self._document.import_points(datasets.imported(sample, self._document.lab.seed, logs))
            message = f"{path.name}: {sample.summary()}{datasets.scale_remark(sample, logs)}"
            if not any(logs) and any(piled := datasets.piled_up(sample)):
                offer = "Use a log scale", lambda: self._take_points(sample, path, piled)
                self._document.inform(message, offer=offer)
            else:
                self._document.inform(message)

    def _import_features(self, path: Path) -> None:
        document = self._document

        def take() -> None:
            if read := dialog.imported:
                lab = with_new_table(document.lab, read.table, *dialog.sides)
                document.commit(runs.on_arrival(document.lab, lab))
                document.inform(f"{path.name}: {dialog.message.text()}")

        with document.reporting_errors():
            try:
                fields = read_fields(read_feature_sheet(path, self.encoding))
                dialog = FeaturesDialog(fields, path.name, self._window)
            except LabError as error:
                raise _with_file_name(error, path) from None
            dialog.open_then(take)
