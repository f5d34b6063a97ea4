"""Opening a table, as the points of the Line learner or as the features of Real data."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from app.data import table_points, tables
from app.data.table_file import TableFile
from app.errors import LabError
from app.limits import MAX_POINTS
from app.scenes import runs
from app.scenes.importing import with_new_table
from app.scenes.navigation import scene_of
from app.words import counted
from ui.appearance import Appearance
from ui.dialogs.open_table.dialog import TableDialog, Use
from ui.dialogs.open_table.features_page import FeaturesPage
from ui.dialogs.open_table.points_page import PointsPage
from ui.document import Document

TABLE_FILES = "*.csv *.tsv *.txt *.xlsx *.xls *.ods *.arff"


def _with_file_name(error: LabError, path: Path) -> LabError:
    return error if path.name in str(error) else LabError(f"{path.name}: {error}")


def _last_encoding() -> str:
    """How tables that are not Unicode are read. It suits the user's language, so it is kept."""
    chosen = str(QSettings().value("encoding"))
    return chosen if chosen in tables.OLD_ENCODINGS else tables.WESTERN


class Importer:
    def __init__(self, window: QWidget, document: Document, appearance: Appearance) -> None:
        self._window = window
        self._document = document
        self._appearance = appearance

    def open(self, path: Path, *, always_ask: bool = False) -> None:
        """Show the dialog. Evident points need none, unless the tab Real data is on show."""
        file = TableFile(path, _last_encoding(), self._document.lab.seed)
        wants_features = scene_of(self._document.lab).tab.about_table
        if not file.is_table and not file.depends_on_encoding:
            error = file.feature_sheet if wants_features else file.point_sheet
            assert isinstance(error, LabError)
            raise _with_file_name(error, path)
        if wants_features or not file.looks_like_points:
            self._ask(file, "features")
        elif always_ask:
            self._ask(file, "points")
        else:
            self._take_evident_points(file)

    def _take_evident_points(self, file: TableFile, *, sampled: bool = False) -> None:
        """The dialog asks if the table leaves the columns or the classes in doubt."""
        sheet = file.point_sheet
        assert isinstance(sheet, tables.Sheet)
        try:
            sample = tables.extract(sheet, seed=file.seed if sampled else None)
        except tables.NeedsChoice:
            self._ask(file, "points", sampled=sampled)
        except tables.TooManyPoints as error:
            take_sample = partial(self._take_evident_points, file, sampled=True)
            offer = f"Use a random {MAX_POINTS:,}", take_sample
            self._document.inform(f"{file.path.name}: {error}", "error", offer)
        except LabError as error:
            offer = "Choose columns…", partial(self._ask, file, "points", sampled=sampled)
            self._document.inform(str(_with_file_name(error, file.path)), "error", offer)
        else:
            self._take_points(sample, file)

    def _ask(self, file: TableFile, use: Use, *, sampled: bool = False) -> None:
        dialog = TableDialog(file, use, self._appearance, sampled=sampled, parent=self._window)
        dialog.open_then(partial(self._take_choice, dialog))

    def _take_choice(self, dialog: TableDialog) -> None:
        QSettings().setValue("encoding", dialog.file.encoding)
        page = dialog.page
        if isinstance(page, PointsPage) and page.sample:
            self._take_points(page.sample, dialog.file, page.logs)
        elif isinstance(page, FeaturesPage) and page.imported:
            document = self._document
            read = page.imported
            lab = with_new_table(document.lab, read.table, *page.sides, categories=read.categories)
            document.commit(runs.on_arrival(document.lab, lab))
            document.inform(f"Read {counted(len(read.table.members), 'row')}.")

    def _take_points(
        self, sample: tables.Sample, file: TableFile, logs: table_points.Logs = table_points.LINEAR
    ) -> None:
        with self._document.reporting_errors():
            self._document.import_points(table_points.imported(sample, file.seed, logs))
            message = (
                f"{file.path.name}: {sample.summary()}{table_points.scale_remark(sample, logs)}"
            )
            if not any(logs) and any(piled := table_points.piled_up(sample)):
                offer = "Use a log scale", partial(self._take_points, sample, file, piled)
                self._document.inform(message, offer=offer)
            elif sample.old_encoding:
                offer = "Change the encoding…", partial(self._ask, file, "points")
                self._document.inform(message, offer=offer)
            else:
                self._document.inform(message)
