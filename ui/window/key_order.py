"""The order in which Tab goes through the window, and F6 from one of its parts to the next."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from ui.plots.panel_keys import PanelKeys
from ui.tab_order import set_tab_order, tab_stops
from ui.window.workspace import Workspace


class KeyOrder:
    """The plots come straight after the list of scenes, and so before the many controls."""

    def __init__(
        self, workspace: Workspace, *, before: Sequence[QWidget], after: Sequence[QWidget]
    ) -> None:
        self._workspace = workspace
        self._before = before
        self._after = list(after)
        self._panel_keys: dict[str, PanelKeys] = {}

    def insert(self, part: QWidget, *, behind: QWidget) -> None:
        self._after.insert(self._after.index(behind) + 1, part)

    def _plot_stops(self) -> list[QWidget]:
        stops = []
        for panel in self._workspace.panels_on_show:
            if panel.name not in self._panel_keys:
                self._panel_keys[panel.name] = PanelKeys(panel)
            stops += self._panel_keys[panel.name].stops
        return stops

    def _parts(self) -> list[list[QWidget]]:
        """The stops of each part."""
        workspace = self._workspace
        scenes = workspace.sidebar.scenes
        return [
            *map(tab_stops, self._before),
            [scenes],
            self._plot_stops(),
            tab_stops(workspace.table),
            [stop for stop in tab_stops(workspace.sidebar) if stop is not scenes],
            tab_stops(workspace.heading) + tab_stops(workspace.run_bar),
            *map(tab_stops, self._after),
        ]

    def arrange(self) -> None:
        set_tab_order(chain.from_iterable(self._parts()))

    def go_to_part(self, direction: int) -> None:
        """Give the keyboard to the next part with 1, and to the one before with −1."""
        usable = (
            [stop for stop in part if stop.isVisible() and stop.isEnabled()]
            for part in self._parts()
        )
        parts = [part for part in usable if part]
        focused = QApplication.focusWidget()
        places = (place + direction for place, part in enumerate(parts) if focused in part)
        parts[next(places, 0) % len(parts)][0].setFocus(Qt.FocusReason.TabFocusReason)
