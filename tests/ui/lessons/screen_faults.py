"""What is wrong with the look of a lesson's step: text that is cut, or parts that scroll."""

from PySide6.QtWidgets import QLabel


def _is_cut(label):
    if label.wordWrap():
        return label.heightForWidth(label.width()) > label.height() + 2
    return label.sizeHint().width() > label.width() + 2


def screen_faults(window):
    """A sentence for each fault."""
    panel = window.lesson_panel
    faults = []
    if hidden := panel.area.verticalScrollBar().maximum():
        faults.append(f"The panel scrolls by {hidden} pixels.")
    if hidden := window.workspace.plot_area.verticalScrollBar().maximum():
        faults.append(f"The plots scroll by {hidden} pixels.")
    for label in panel.findChildren(QLabel):
        if label.isVisible() and label.text() and _is_cut(label):
            faults.append(f"The text “{getattr(label, 'words', label.text())[:40]}” is cut.")
    for plot in window.workspace.panels_on_show:
        if plot.isVisible() and not plot.title.is_whole:
            faults.append(f"The title of {plot.name} is cut.")
    for path, control in window.sidebar.controls.items():
        seen = control.visibleRegion().boundingRect().width()
        if control.isVisible() and not control.minimumSizeHint().width() <= control.width() == seen:
            faults.append(f"The control {path} is cut.")
    values = window.run_bar.values
    if values.width_needed > values.width() + 24:
        faults.append("The values are cut.")
    return faults
