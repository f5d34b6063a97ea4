"""The controls of the tab Real data that choose a table, its features and its classes."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QListWidget, QListWidgetItem, QMenu, QWidgetAction

from app.data.selection import Selection, first_sides, named_selection, problem_of, selection_of
from app.data.table_settings import TableData, TableName
from app.data.tables.fields import MOST_WORDS
from app.errors import LabError
from app.model.lab import Lab
from app.model.settings import Changes, resets_for
from app.words import counted
from ui.controls.inputs import ValueBox, labelled
from ui.controls.setting_editors import ChoiceEditor, TextEditor
from ui.icons import IconButton
from ui.widgets import below, column, named, row

Names = tuple[str, ...]


class TableEditor(ChoiceEditor[TableName]):
    """The list of tables, which asks for a file when the user has none of their own yet."""

    def send(self, value: TableName, gesture: object = None) -> None:
        lab = self.document.lab
        if value == "own" and lab[TableData.own] is None:
            self.revert()
            self.document.table_wanted.emit()
        elif value == "own" and lab[TableData.table] != "own":
            self.document.edit(
                TableData.table.to(value) | resets_for("table") | first_sides(lab, value)
            )
            self.revert()
        else:
            super().send(value, gesture)


class NamesEditor(TextEditor[Names]):
    """Names to type or to tick in a list. It shows those in use, even if the lab chose them."""

    needs_a_name = True

    def build(self) -> QBoxLayout:
        self.box = ValueBox(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        tip = f"{self.setting.title}: tick them in a list"
        self.choose = IconButton("down", tip, self._open_list)
        self.list = named(QListWidget(), self.setting.title)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._toggle)
        self.list.installEventFilter(self)
        self._menu = QMenu(self)
        holder = QWidgetAction(self._menu)
        holder.setDefaultWidget(self.list)
        self._menu.addAction(holder)
        return column(labelled(self.heading, row(self.box, self.choose, gap=2)), gap=2)

    def offered(self, lab: Lab) -> tuple[Names, tuple[int, ...]]:
        """All the names, and the places of those in use."""
        raise NotImplementedError

    def listed(self, lab: Lab) -> Names:
        """What the list shows for each name."""
        names, _ = self.offered(lab)
        return names

    def changes_for(self, lab: Lab, names: Names) -> Changes:
        return self.setting.to(names)

    def in_use(self, lab: Lab) -> Names:
        if problem_of(lab):
            return tuple(lab[self.setting])
        names, places = self.offered(lab)
        return tuple(names[place] for place in places)

    def show_lab(self, lab: Lab) -> None:
        super().show_lab(lab.put(self.setting.to(self.in_use(lab))))

    def send(self, value: Names, gesture: object = None) -> None:
        lab = self.document.lab
        with self.refusing_here():
            changes = self.changes_for(lab, value)
            if problem := problem_of(lab.edit(changes)):
                raise problem
            self.document.edit(changes)
        self.revert()

    def _open_list(self) -> None:
        with self.refusing_here():
            names = self.listed(self.document.lab)
            if not names:
                raise LabError("This table has none to choose from.")
            self.list.clear()
            self.list.addItems(names)
            self._tick_those_in_use()
            height = self.list.sizeHintForRow(0) * min(len(names), 12) + 6
            width = self.list.sizeHintForColumn(0) + 2 * self.fontMetrics().height()
            self.list.setFixedSize(min(max(width, self.width()), 2 * self.width()), height)
            self._menu.popup(below(self))
            self.list.setFocus()

    def _tick_those_in_use(self) -> None:
        _, places = self.offered(self.document.lab)
        for place in range(self.list.count()):
            state = Qt.CheckState.Checked if place in places else Qt.CheckState.Unchecked
            self.list.item(place).setCheckState(state)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = Qt.Key.Key_Space, Qt.Key.Key_Return
        pressed = event.type() == QEvent.Type.KeyPress and self.list.currentItem()
        if pressed and isinstance(event, QKeyEvent) and event.key() in keys:
            self._toggle(self.list.currentItem())
            return True
        return False

    def _toggle(self, item: QListWidgetItem) -> None:
        offered, places = self.offered(self.document.lab)
        names = tuple(offered[place] for place in sorted({*places} ^ {self.list.row(item)}))
        if names or not self.needs_a_name:
            self.send(names)
        else:
            self.document.inform("Tick another name first, since at least one is needed.")
        self._tick_those_in_use()


class FeaturesEditor(NamesEditor):
    def build(self) -> QBoxLayout:
        layout = super().build()
        self.box.setPlaceholderText("All")
        return layout

    def offered(self, lab: Lab) -> tuple[Names, tuple[int, ...]]:
        selection = named_selection(lab)
        return selection.table.features, selection.features

    def listed(self, lab: Lab) -> Names:
        selection = named_selection(lab)
        return tuple(_described(selection, i) for i in range(len(selection.table.features)))

    def in_use(self, lab: Lab) -> Names:
        return lab[TableData.features]


def _described(selection: Selection, feature: int) -> str:
    """Such as "age", or "sex (2 words, 11 gaps)"."""
    table = selection.table
    notes = []
    if words := table.words[feature]:
        notes.append(counted(len(words), "word"))
    elif feature in selection.marked:
        notes.append("categories")
    if gaps := int(table.gaps[feature]):
        notes.append(counted(gaps, "gap"))
    name = table.features[feature]
    return f"{name} ({', '.join(notes)})" if notes else name


class CategoriesEditor(NamesEditor):
    """It offers the features of numbers that have few enough values to be categories."""

    needs_a_name = False

    def build(self) -> QBoxLayout:
        layout = super().build()
        self.box.setPlaceholderText("None")
        return layout

    def offered(self, lab: Lab) -> tuple[Names, tuple[int, ...]]:
        selection = named_selection(lab)
        table = selection.table
        numbers = [feature for feature, words in enumerate(table.words) if not words]
        few = [
            i for i in numbers if i in selection.marked or table.different_values(i) <= MOST_WORDS
        ]
        marked = tuple(place for place, feature in enumerate(few) if feature in selection.marked)
        return tuple(table.features[feature] for feature in few), marked

    def in_use(self, lab: Lab) -> Names:
        return lab[TableData.categories]


class ClassesEditor(NamesEditor):
    @property
    def _label(self) -> int:
        return 1 if self.setting is TableData.positive else -1

    def offered(self, lab: Lab) -> tuple[Names, tuple[int, ...]]:
        selection = selection_of(lab)
        return selection.table.classes, selection.side(self._label)

    def changes_for(self, lab: Lab, names: Names) -> Changes:
        """A class that is taken from the other side leaves it. The last one swaps sides."""
        other = TableData.negative if self._label > 0 else TableData.positive
        this_side_alone = self.setting.to(names) | other.to(())
        if problem_of(lab):
            return this_side_alone
        selection = selection_of(lab)
        taken = selection_of(lab.put(this_side_alone)).side(self._label) if names else ()

        def left_on(label: int) -> Names:
            places = (place for place in selection.side(label) if place not in taken)
            return tuple(selection.table.classes[place] for place in places)

        return self.setting.to(names) | other.to(left_on(-self._label) or left_on(self._label))
