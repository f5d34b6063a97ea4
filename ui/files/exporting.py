"""Exporting the active plot: as a file, on the clipboard, as a table or as a command."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from app import disk
from app.errors import LabError
from app.files import labfile
from app.model.lab import Lab
from app.plotting import export
from app.plotting.columns import drawn_columns, spreadsheet_csv, window_columns
from app.plotting.plot import Plot
from app.plotting.workbook import xlsx_bytes
from app.running.experiment import Columns
from app.scenes.navigation import visible_views
from app.scenes.settings_sheet import settings_sheet
from app.scenes.view import View
from app.words import counted
from ui.dialogs import file_choice
from ui.dialogs.plot_table import show_numbers
from ui.document import Document
from ui.plots.plot_grid import PlotGrid

_ANSWER_FIRST = "That could give the answer away. It works again once the answer is shown."


def _noise_remark(lab: Lab, columns: Columns) -> str:
    """For exported points, how many labels noise has flipped. It starts with a space."""
    flipped = lab.points.flip_count(lab.noise)
    if not flipped or tuple(columns) != lab.points.column_names:
        return ""
    return f" As in the plot, label noise has flipped {counted(flipped, 'label')}."


def _as_drawn(plot: Plot) -> Plot:
    """Without the words and numbers that a lesson holds back while it asks."""
    return replace(
        plot, caption="", notice="", values=(), columns=None, named_columns=None, compared=()
    )


class Exporter:
    def __init__(self, document: Document, plot_grid: PlotGrid) -> None:
        self._document = document
        self._plot_grid = plot_grid

    @property
    def _is_asking(self) -> bool:
        visit = self._document.history.visit
        return bool(visit and visit.lesson and not visit.revealed)

    def _refuse_while_asking(self) -> None:
        """A file or a command can hold more than is drawn, such as a hidden teacher."""
        if self._is_asking:
            raise LabError(_ANSWER_FIRST)

    def _allowed(self, plot: Plot | None) -> Plot:
        if not self._plot_grid.cover.isHidden():
            raise LabError(_ANSWER_FIRST)
        if plot is None:
            raise LabError("The plot is still being computed.")
        return _as_drawn(plot) if self._is_asking else plot

    def _plot(self) -> Plot:
        return self._allowed(self._plot_grid.active.plot)

    def _picture(self) -> Plot:
        """The active plot within the range on screen. Its numbers are always exported whole."""
        panel = self._plot_grid.active
        return self._allowed(panel.plot_on_screen or panel.plot)

    def save_picture(self) -> None:
        from ui.dialogs.export_plot import ExportDialog, Shown  # Matplotlib loads slowly

        with self._document.reporting_errors():
            self._refuse_while_asking()
            plot_grid = self._plot_grid
            lab = self._document.lab
            shown = {plot_grid.active.view: Shown(self._picture(), plot_grid.active.geometry())}
            for view in visible_views(lab):
                if (panel := plot_grid.panels.get(view.name)) and panel.plot_on_screen:
                    shown[view] = Shown(panel.plot_on_screen, panel.geometry())
            dialog = ExportDialog(plot_grid.window(), lab, shown, plot_grid.active.view)
            if dialog.exec():
                self._document.inform(dialog.outcome)
            dialog.deleteLater()

    def save_numbers(self, columns: Columns | None = None) -> None:
        with self._document.reporting_errors():
            columns = columns or window_columns(self._plot()) or drawn_columns(self._plot())
            self._save_columns(self._plot_grid.active.view, self._document.lab, columns)

    def _save_columns(self, view: View, lab: Lab, columns: Columns) -> None:
        """The Lab is the one that gave the columns, and may no longer be the one on show."""
        with self._document.reporting_errors():
            self._refuse_while_asking()
            path = file_choice.file_to_save(
                self._plot_grid, "Export numbers", view.name, file_choice.TABLES
            )
            if not path:
                return
            if path.suffix.lower() == ".xlsx":
                disk.write_bytes(path, xlsx_bytes(columns, settings_sheet(view, lab)))
            else:
                disk.write_bytes(path, spreadsheet_csv(columns))
            self._document.inform(f"Exported {path}.{_noise_remark(lab, columns)}")

    def copy_picture(self) -> None:
        with self._document.reporting_errors():
            image = QImage.fromData(export.encode(self._picture(), "png"))
            QApplication.clipboard().setImage(image)
            self._document.inform("The plot is on the clipboard.")

    def show_numbers(self) -> None:
        with self._document.reporting_errors():
            save = partial(self._save_columns, self._plot_grid.active.view, self._document.lab)
            show_numbers(self._plot_grid.window(), self._plot(), save)

    def copy_command(self) -> None:
        from app.cli.reproduce import command_for, needs_saved_lab  # it brings every command

        view = self._plot_grid.active.name
        lab = self._document.lab
        saved = None
        with self._document.reporting_errors():
            self._refuse_while_asking()
            if needs_saved_lab(view, lab):
                title = "Save the lab that the command will read"
                saved = file_choice.file_to_save(self._plot_grid, title, view, {"plab": "Lab"})
                if not saved:
                    return
                labfile.save(lab, saved)
                self._document.check_file()
            command = command_for(view, lab, saved)
            QApplication.clipboard().setText(command)
            self._document.inform(f"Copied: {command}")
