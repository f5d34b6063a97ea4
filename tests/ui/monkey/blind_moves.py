"""The monkey's clicks, drags and keys, which fall on whatever is on show."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSlider,
    QTableView,
)

from tests.ui.driver import CTRL, LEFT, NONE, RIGHT
from tests.ui.monkey.moves import Moves
from tests.ui.plots.screen import turn_wheel
from ui.plots.canvas import Canvas

KEY = Qt.Key
KEYS = [KEY.Key_Space, KEY.Key_PageDown, KEY.Key_PageUp, KEY.Key_Delete, KEY.Key_L, KEY.Key_Tab]
KEYS += [KEY.Key_Left, KEY.Key_Right, KEY.Key_Escape, KEY.Key_Insert, KEY.Key_Return, KEY.Key_F5]
KEYS += [KEY.Key_F3, KEY.Key_N, KEY.Key_D, KEY.Key_Up]
WITH_CTRL = [KEY.Key_Z] * 4 + [KEY.Key_Y, KEY.Key_G, KEY.Key_B, KEY.Key_R, KEY.Key_V, KEY.Key_T]
WITH_CTRL += [KEY.Key_Right, KEY.Key_Period, KEY.Key_Plus, KEY.Key_Minus, KEY.Key_0, KEY.Key_L]
TEXTS = [
    "0",
    "1",
    "0.5",
    "0.1",
    "3",
    "12",
    "-1",
    "1e6",
    "1e-9",
    "",
    "x",
    "0,1",
    "1,3,5",
    "0:2:5",
    "<b>",
]


class BlindMoves(Moves):
    def weights(self):
        return {
            self.click_button: 10,
            self.use_canvas: 12,
            self.zoom: 4,
            self.sweep_slider: 6,
            self.type_text: 4,
            self.pick: 6,
            self.press_key: 10,
            self.change_tab: 2,
            self.use_menu: 2,
        }

    def some(self, kind):
        found = self.window.centralWidget().findChildren(kind)
        usable = [
            w for w in found if w.isVisible() and w.isEnabled() and min(w.size().toTuple()) > 2
        ]
        if issubclass(kind, QAbstractScrollArea):  # the pointer cannot hover out of sight
            usable = [w for w in usable if not w.viewport().visibleRegion().isEmpty()]
        return self.random.choice(usable) if usable else None

    def spot(self, widget):
        """A place in the part of the widget that is in sight, since it may be scrolled."""
        seen = widget.visibleRegion().boundingRect()
        if seen.isEmpty():
            seen = widget.rect()
        offset = (self.random.randint(1, max(side - 1, 1)) for side in seen.size().toTuple())
        return seen.topLeft() + QPoint(*offset)

    def stroke(self, widget, button=LEFT):
        QTest.mousePress(widget, button, NONE, self.spot(widget))
        for _ in range(self.random.choice([0, 0, 2, 5])):
            QTest.mouseMove(widget, self.spot(widget))
            if self.random.random() < 0.3:
                self.window.redraw_now()
        QTest.mouseRelease(widget, button, NONE, self.spot(widget))

    def click_button(self):
        if button := self.some(QAbstractButton):
            QTest.mouseClick(button, LEFT, NONE, QPoint(2, button.height() // 2))

    def use_canvas(self):
        if widget := self.some(self.random.choice([Canvas] * 5 + [QTableView, QListWidget])):
            widget.setFocus()
            QTest.mouseMove(widget.viewport(), self.spot(widget.viewport()))
            self.stroke(widget.viewport(), self.random.choice([LEFT, LEFT, RIGHT]))

    def zoom(self):
        """Turn the wheel over a plot, and then pan it."""
        if canvas := self.some(Canvas):
            pixel = self.spot(canvas.viewport()).toPointF()
            turn_wheel(canvas, pixel, self.random.choice([-3, 1, 5, 40]))
            self.stroke(canvas.viewport(), Qt.MouseButton.MiddleButton)

    def sweep_slider(self):
        if slider := self.some(QSlider):
            self.stroke(slider)

    def type_text(self):
        if box := self.some(self.random.choice([QLineEdit] * 3 + [QPlainTextEdit])):
            box.setFocus()
            box.selectAll()
            QTest.keyClicks(box, self.random.choice(TEXTS))
            if self.random.random() < 0.7:
                QTest.keyClick(box, KEY.Key_Return)

    def pick(self):
        if combo := self.some(QComboBox):
            QTest.keyClick(combo, self.random.choice([KEY.Key_Down, KEY.Key_Down, KEY.Key_Home]))

    def press_key(self):
        keys, modifiers = self.random.choice([(KEYS, NONE), (WITH_CTRL, CTRL)])
        target = QApplication.focusWidget() or self.window
        QTest.keyClick(target, self.random.choice(keys), modifiers)

    def change_tab(self):
        tabs = self.window.tabs
        QTest.mouseClick(
            tabs, LEFT, NONE, tabs.tabRect(self.random.randrange(tabs.count())).center()
        )

    def use_menu(self):
        """Any item that opens no file dialog."""
        menus = [action.menu() for action in self.window.menuBar().actions()]
        menus = [*menus[1:5], self.window.menus.lesson]
        items = self.random.choice(menus).actions()
        items += [each for item in items if item.menu() for each in item.menu().actions()]
        items = [each for each in items if each.isVisible() and each.text()]
        self.random.choice([each for each in items if "…" not in each.text()]).trigger()

    def close_popup(self):
        if popup := QApplication.activePopupWidget():
            QTest.keyClick(popup, KEY.Key_Escape)

    def use_dialog(self, dialog):
        """Type into its boxes, and step through its lists."""
        for box in dialog.findChildren(QLineEdit):
            if box.isVisible():
                QTest.keyClicks(box, self.random.choice(TEXTS))
        for combo in dialog.findChildren(QComboBox):
            if combo.isVisible():
                QTest.keyClick(combo, KEY.Key_Down)
