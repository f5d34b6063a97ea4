"""Export plot: a preview of the figure, with its size and words to choose."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial, reduce
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from app import disk
from app.errors import LabError
from app.limits import MAX_FRAMES
from app.model.lab import Lab
from app.plotting.formula import check_typed_formula
from app.plotting.layout import PageLayout, Size
from app.plotting.page import measure, page
from app.plotting.plot import Plot
from app.plotting.typed_text import TypedText, as_typed, formulas_in
from app.plotting.zoom import zoomed_like
from app.running.experiment import Computed
from app.scenes.navigation import scene_of, visible_views
from app.scenes.render import render
from app.scenes.scene_export import page_layout, plays
from app.scenes.view import View
from app.words import printable
from ui.controls.inputs import TypingBox
from ui.dialogs import file_choice
from ui.dialogs.animation import make_gif
from ui.dialogs.export_size import SizeRows
from ui.dialogs.forms import add_box
from ui.widgets import Text, column, named, row

_LONGEST = 120  # characters in a title or a label
_PIXELS_PER_INCH = 96
_PREVIEW_PIXELS = 1920  # along the longer side, at most
_NARROW = 4.5  # inches; a narrower figure of free height has its plots one under another
_MATHEMATICS_TIP = r"Mathematics goes between dollar signs, as in $\alpha = m/N$."
_CROWDED = "The words leave the plots little room. Enlarge the figure, or turn the caption off."

_TextPart = Literal["heading", "title", "subtitle", "x", "y"]  # what the user can type over


class Shown(NamedTuple):
    """A plot, and its place in the window."""

    plot: Plot
    place: QRect


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, lab: Lab, shown: Mapping[View, Shown], active: View
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export plot")
        self._lab = lab
        self._scene = scene_of(lab)
        self._plays = plays(lab)
        self._shown = shown
        self._active = active
        self._all = [view for view in visible_views(lab) if view in shown]
        # What the user has typed for each view. None stands for the whole scene.
        self._typed: dict[tuple[View | None, _TextPart], TypedText] = {}
        self._image = QImage()
        self._whole = False
        self.outcome = ""
        self._timer = QTimer(self, singleShot=True, interval=250)
        self._timer.timeout.connect(self._draw)

        form = self._form()
        self.preview = named(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), "Preview")
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.facts = Text(italic=True)
        side = QWidget()
        line = parent.fontMetrics().height()
        side.setLayout(column(form, self.facts, None))
        side.setFixedWidth(19 * line)
        body = row(side, self.preview, gap=12, stretch=self.preview)
        self.setLayout(column(body, self._buttons(), margin=10))
        self.save.setDefault(True)
        self.resize(min(68 * line, parent.width() - 60), min(36 * line, parent.height() - 60))
        self._show_choice()
        self._timer.start(0)

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        self.sizes = SizeRows(form, self._size_on_screen)
        self.sizes.changed.connect(self._draw_soon)
        self.what = add_box(form, "Sho&w")
        self.what.addItem("One plot", False)
        self.what.addItem("The whole scene", True)
        self.heading = self._add_line(form, "&Heading", "heading")
        self.which = add_box(form, "&Plot")
        self.which.addItems([self._shown[view].plot.title or view.name for view in self._all])
        self.which.setCurrentIndex(self._all.index(self._active))
        for box in (self.what, self.heading, self.which):
            form.setRowVisible(box, len(self._all) > 1)
        self.title = self._add_line(form, "&Title", "title")
        self.subtitle = self._add_line(form, "S&ubtitle", "subtitle")
        self.x_label = self._add_line(form, "&x axis", "x")
        self.y_label = self._add_line(form, "&y axis", "y")
        self.problem = Text(bold=True)
        form.addRow(self.problem)
        self.caption = QCheckBox("C&aption and values")
        self.caption.setChecked(True)
        form.addRow(self.caption)
        for box in (self.what, self.which):
            box.currentIndexChanged.connect(self._show_choice)
        self.caption.toggled.connect(self._show_choice)
        return form

    def _add_line(self, form: QFormLayout, caption: str, part: _TextPart) -> QLineEdit:
        box = named(TypingBox(), caption.replace("&", ""))
        box.textEdited.connect(partial(self._edited, part))
        form.addRow(caption, box)
        return box

    def _buttons(self) -> QDialogButtonBox:
        box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        box.rejected.connect(self.reject)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.copy = box.addButton("&Copy", role)
        self.animate = box.addButton("Save as &GIF…", role)
        self.save = box.addButton("Sa&ve…", role)
        self.copy.clicked.connect(self._copy)
        self.animate.clicked.connect(lambda: self._save({"gif": "Animated GIF"}))
        self.save.clicked.connect(lambda: self._save(file_choice.PICTURES))
        self.animate.setEnabled(self._plays)
        self.animate.setToolTip(
            f"Plays the scene from its start, in at most {MAX_FRAMES} frames."
            if self._plays
            else "This scene has no steps to play and no run."
        )
        return box

    @property
    def _views(self) -> list[View]:
        return self._all if self._whole else [self._active]

    def _edited(self, part: _TextPart, text: str) -> None:
        self._typed[None if part == "heading" else self._active, part] = TypedText(text)
        self._draw_soon()

    def _draw_soon(self) -> None:
        """Wait for a pause in the typing. Until then, a button draws first and so checks again."""
        self._allow_export(True)
        self._timer.start(250)

    def _allow_export(self, allowed: bool) -> None:
        self.copy.setEnabled(allowed)
        self.save.setEnabled(allowed)
        self.animate.setEnabled(allowed and self._plays)

    def _check_typed_text(self) -> None:
        """Only the text that this figure shows can stand in its way."""
        owners = (None, *self._all) if self._whole else (self._active,)
        for (owner, _), text in self._typed.items():
            if owner not in owners:
                continue
            if len(text) > _LONGEST:
                raise LabError(
                    f"A title or label may have {_LONGEST} characters. "
                    f"Shorten the one of {len(text):,}."
                )
            for formula in formulas_in(printable(text)):
                check_typed_formula(formula)

    def _show_choice(self) -> None:
        self._active = self._all[self.which.currentIndex()]
        self._whole = self.what.currentData()
        plot = self._with_typed_text(self._active, self._shown[self._active].plot)
        self.heading.setEnabled(self._whole)
        self.x_label.setEnabled(not plot.bare)
        self.y_label.setEnabled(not plot.bare)
        texts = {
            self.title: plot.title,
            self.subtitle: plot.subtitle,
            self.x_label: "" if plot.bare else plot.x.label,
            self.y_label: "" if plot.bare else plot.y.label,
        }
        for box, text in texts.items():
            box.setText(text if isinstance(text, TypedText) else as_typed(text))
            box.setCursorPosition(0)
        self.sizes.show_preset()
        self._timer.start(0)

    def _with_typed_text(self, view: View, plot: Plot) -> Plot:
        """The plot with the user's titles. A whole scene keeps only the captions it shows."""
        captioned = self._scene.layout.captions
        if self._whole and captioned and view not in captioned:
            plot = replace(plot, caption="")
        return replace(
            plot,
            title=self._typed.get((view, "title"), plot.title),
            subtitle=self._typed.get((view, "subtitle"), plot.subtitle),
            x=replace(plot.x, label=self._typed.get((view, "x"), plot.x.label)),
            y=replace(plot.y, label=self._typed.get((view, "y"), plot.y.label)),
        )

    def _plots(self) -> list[Plot]:
        return [self._with_typed_text(view, self._shown[view].plot) for view in self._views]

    def _frame(self, lab: Lab, computed: Computed) -> list[Plot]:
        """This runs in another thread, so it touches no widget."""
        plots = []
        for view in self._views:
            plot = zoomed_like(render(view.name, lab, computed), self._shown[view].plot)
            plots.append(self._with_typed_text(view, plot))
        return plots

    def _size_on_screen(self) -> Size:
        place = reduce(QRect.united, (self._shown[view].place for view in self._views))
        width = max(place.width() / _PIXELS_PER_INCH, 3)
        height = max(place.height() / _PIXELS_PER_INCH, 3)
        return Size(width, height, 11, dpi=2 * _PIXELS_PER_INCH)

    def _layout(self) -> PageLayout:
        size = self.sizes.size
        layout = PageLayout(size)
        if self._whole:
            heading = self._typed.get((None, "heading"), "")
            layout = replace(page_layout(self._lab, self._all, size), title=heading)
        layout = replace(layout, captions=self.caption.isChecked())
        return layout.stacked(self._plots()) if size.width < _NARROW and not size.height else layout

    def _draw(self) -> None:
        self._allow_export(False)
        if not self.sizes.checked_size():
            return
        try:
            self._check_typed_text()
            self._draw_preview()
        except LabError as error:
            self.problem.set_text(str(error))
        else:
            self._allow_export(True)

    def _draw_preview(self) -> None:
        layout = self._layout()
        plots = self._plots()
        measured = measure(plots, layout)
        width = measured.width / 72
        height = measured.height / 72
        dpi = layout.size.dpi
        preview_dpi = min(dpi, _PREVIEW_PIXELS / max(width, height))
        self._image = QImage.fromData(page(plots, layout, "png", preview_dpi))
        self._scale_preview()
        self.problem.set_text(_CROWDED if measured.crowded else "", shrink=True)
        self.facts.set_text(
            f"The figure is {width:.4g} × {height:.4g} inches, or {int(width * dpi)} × "
            f"{int(height * dpi)} pixels as a PNG. {_MATHEMATICS_TIP}"
        )

    def _scale_preview(self) -> None:
        if not self._image.isNull():
            ratio = self.devicePixelRatioF()
            smooth = Qt.TransformationMode.SmoothTransformation
            room = self.preview.size() * ratio
            keep = Qt.AspectRatioMode.KeepAspectRatio
            pixmap = QPixmap.fromImage(self._image.scaled(room, keep, smooth))
            pixmap.setDevicePixelRatio(ratio)
            self.preview.setPixmap(pixmap)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale_preview()

    def _is_ready(self) -> bool:
        """Draw the preview if it is due, and tell whether the figure can be made."""
        if self._timer.isActive():
            self._timer.stop()
            self._draw()
        return self.save.isEnabled()

    def _copy(self) -> None:
        if not self._is_ready():
            return
        image = QImage.fromData(page(self._plots(), self._layout(), "png"))
        QApplication.clipboard().setImage(image)
        self.outcome = "The plot is on the clipboard."
        self.accept()

    def _save(self, kinds: Mapping[str, str]) -> None:
        if not self._is_ready():  # Matplotlib must not draw a preview while a thread draws frames
            return
        name = self._scene.name if self._whole else self._active.name
        if not (path := file_choice.file_to_save(self, "Export plot", name, kinds)):
            return
        try:
            disk.check_writable(path)
            if (kind := path.suffix.lower()[1:]) == "gif":
                content = make_gif(self, self._lab, self._frame, self._layout())
            else:
                content = page(self._plots(), self._layout(), kind)
            if content:
                disk.write_bytes(path, content)
                self.outcome = f"Exported {path}."
                self.accept()
        except LabError as error:
            self.problem.set_text(str(error))
