"""What is on show, and the ways to go elsewhere. None of this changes what is taught."""

from collections.abc import Callable

from app.model.kinds import Choice, Names, Switch, Words
from app.model.lab import Lab
from app.model.settings import Part, Section, Setting, Settings, defaults_of
from app.scenes.registry import FIRST_MODE, MODES, SCENES, TABS, VIEWS, scenes_in_each_mode
from app.scenes.scene import Layout, Scene, Tab
from app.scenes.view import Cell, View


# fmt: off
class Navigation(Section, prefix="view"):
    scenes = Setting[tuple[str, ...]](
        (), Names(), "Other scenes", "What the other tabs show.", part=Part.NAVIGATION)
    scene = Setting(
        "teacher", Choice(SCENES), "Show", "What the tab shows.", part=Part.NAVIGATION)
    mode = Setting(
        FIRST_MODE, Choice(MODES), "Mode", "Which of its modes the scene shows, if it has any.",
        part=Part.NAVIGATION)
    table = Setting(
        False, Switch(), "Table of points", "Whether the points are listed beside the plots.",
        part=Part.NAVIGATION)
    enlarged = Setting[tuple[str, ...]](
        (), Names(), "Enlarged", "The view that fills its tab.", part=Part.NAVIGATION)
    plots = Setting[tuple[str, ...]](
        (), Words(), "Plots", "The plots on show, if not those that the scene opens on.",
        part=Part.NAVIGATION)
    controls = Setting[tuple[str, ...]](
        (), Words(), "Controls", "The only controls that a lesson's step shows, or none.",
        part=Part.NAVIGATION)
# fmt: on

PEN = "pen"  # among a step's controls, the choice of the class that a click adds
NO_CONTROLS = ("none",)


def scene_of(lab: Lab) -> Scene:
    """The scene on show, with its mode applied."""
    return SCENES[lab[Navigation.scene]].in_mode(lab[Navigation.mode])


def scenes_on(tab: Tab) -> list[Scene]:
    return [scene for scene in SCENES.values() if scene.tab is tab]


def tab_about_table() -> Tab:
    """The tab whose scenes learn from the Lab's table."""
    return next(tab for tab in TABS.values() if tab.about_table)


def home_of(cell: Cell) -> Scene:
    """The scene that a view belongs to: the one of the same name, or else the first that has it."""
    homes = [scene for scene in scenes_in_each_mode() if cell in scene.cells]
    return next((scene for scene in homes if scene.name == cell.name), homes[0])


def visible_cells(lab: Lab) -> list[Cell]:
    scene = scene_of(lab)
    cells = scene.cells
    chosen = [cell for name in lab[Navigation.plots] for cell in cells if cell.name == name]
    enlarged = [cell for cell in cells if cell.name in lab[Navigation.enlarged]]
    return enlarged[:1] or chosen or scene.layout.cells


def layout_of(lab: Lab) -> Layout:
    """Of a few chosen plots, the first stands on the left, and the others are stacked beside it."""
    scene = scene_of(lab)
    first, *others = visible_cells(lab)
    if [first, *others] == scene.layout.cells:
        return scene.layout
    return Layout(tuple((first, other) for other in others) or ((first,),))


def visible_views(lab: Lab) -> list[View]:
    """The views on show. There is always at least one, since the menus need a plot to act on."""
    views = [cell for cell in visible_cells(lab) if isinstance(cell, View)]
    return views or scene_of(lab).views[:1]


def while_showing(*views: View) -> Callable[[Lab], bool]:
    """A condition for `Controls.only_with`: one of these plots is on show."""
    return lambda lab: any(view in views for view in visible_cells(lab))


def useful_settings(lab: Lab) -> Settings:
    """Those of the scene's settings whose controls do something now."""
    scene = scene_of(lab)
    return tuple(each for each in scene.settings if scene.controls.shows(each, lab))


def has_table(lab: Lab) -> bool:
    """Whether the scene on show offers the table of points."""
    return scene_of(lab).edits_points


def table_is_open(lab: Lab) -> bool:
    return lab[Navigation.table] and has_table(lab)


def with_plot(lab: Lab, view: View, *, shown: bool) -> Lab:
    """Add one of the scene's plots to those on show, or take it away. The last one stays."""
    scene = scene_of(lab)
    lab = lab.put(defaults_of(Navigation.enlarged))
    before = set(visible_cells(lab))
    after = before | {view} if shown else before - {view} or before
    cells = [cell for cell in scene.cells if cell in after]
    names = () if cells == scene.layout.cells else tuple(cell.name for cell in cells)
    return lab.put(Navigation.plots.to(names))


def with_mode(lab: Lab, mode: str) -> Lab:
    """Switch the scene on show to one of its modes, which opens on its own plots."""
    return showing(lab, lab[Navigation.scene], mode)


def showing(lab: Lab, scene: str, mode: str = FIRST_MODE) -> Lab:
    """Go to a scene, and remember the one that each other tab was left on."""
    known = [name for name in (*lab[Navigation.scenes], lab[Navigation.scene]) if name in SCENES]
    by_tab = {SCENES[name].tab: name for name in known}
    others = tuple(sorted(name for tab, name in by_tab.items() if tab is not SCENES[scene].tab))
    unrestricted = defaults_of(Navigation.enlarged, Navigation.plots, Navigation.controls)
    if SCENES[scene].in_mode(mode) is SCENES[scene]:
        mode = FIRST_MODE
    place = Navigation.scene.to(scene) | Navigation.mode.to(mode)
    return lab.put(place, Navigation.scenes.to(others), unrestricted)


def showing_view(lab: Lab, view: View) -> Lab:
    """Go to a view's scene and mode, and add the view if it is not shown there at first."""
    home = home_of(view)
    lab = showing(lab, home.name, home.mode.name if home.mode else FIRST_MODE)
    return with_plot(lab, view, shown=True)


def on_tab(lab: Lab, tab: str) -> Lab:
    candidates = (lab[Navigation.scene], *lab[Navigation.scenes], *SCENES)
    scene = next(name for name in candidates if name in SCENES and SCENES[name].tab.name == tab)
    return lab if scene == lab[Navigation.scene] else showing(lab, scene)


def showing_points(lab: Lab) -> Lab:
    """Go to where the points are edited, unless that is in sight."""
    editors = [view for view in VIEWS.values() if view.tool.edits_points]
    in_sight = any(view in visible_cells(lab) for view in editors)
    return lab if in_sight else showing_view(lab, editors[0])
