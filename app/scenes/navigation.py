"""What is on show, and the ways to go elsewhere. None of this changes what is taught."""

from app.model.kinds import Choice, Names, Words
from app.model.lab import Lab
from app.model.settings import Part, Section, Setting, defaults_of
from app.scenes.registry import SCENES, TABS, VIEWS
from app.scenes.scene import Layout, Scene, Tab
from app.scenes.view import Cell, View


# fmt: off
class Navigation(Section, prefix="view"):
    scenes = Setting[tuple[str, ...]](
        (), Names(), "Other scenes", "What the other tabs show.", part=Part.NAVIGATION)
    scene = Setting(
        "teacher", Choice(SCENES), "Show", "What the tab shows.", part=Part.NAVIGATION)
    enlarged = Setting[tuple[str, ...]](
        (), Names(), "Enlarged", "The view that fills its tab.", part=Part.NAVIGATION)
    plots = Setting[tuple[str, ...]](
        (), Words(), "Plots", "The only plots that a lesson's step shows.", part=Part.NAVIGATION)
    controls = Setting[tuple[str, ...]](
        (), Words(), "Controls", "The only controls that a lesson's step shows, or none.",
        part=Part.NAVIGATION)
# fmt: on

PEN = "pen"  # among a step's controls, the choice of the class that a click adds
NO_CONTROLS = ("none",)


def scene_of(lab: Lab) -> Scene:
    return SCENES[lab[Navigation.scene]]


def scenes_on(tab: Tab) -> list[Scene]:
    return [scene for scene in SCENES.values() if scene.tab is tab]


def tab_about_table() -> Tab:
    """The tab whose scenes learn from the Lab's table."""
    return next(tab for tab in TABS.values() if tab.about_table)


def home_of(cell: Cell) -> Scene:
    """The scene that a view belongs to: the one of the same name, or else the first that has it."""
    homes = [scene for scene in SCENES.values() if cell in scene.cells]
    return next((scene for scene in homes if scene.name == cell.name), homes[0])


def visible_cells(lab: Lab) -> list[Cell]:
    cells = scene_of(lab).cells
    chosen = [cell for name in lab[Navigation.plots] for cell in cells if cell.name == name]
    return [cell for cell in cells if cell.name in lab[Navigation.enlarged]][:1] or chosen or cells


def layout_of(lab: Lab) -> Layout:
    """Of a few chosen plots, the first stands on the left, and the others are stacked beside it."""
    scene = scene_of(lab)
    first, *others = visible_cells(lab)
    if [first, *others] == scene.cells:
        return scene.layout
    return Layout(tuple((first, other) for other in others) or ((first,),))


def visible_views(lab: Lab) -> list[View]:
    """The views on show. There is always at least one, since the menus need a plot to act on."""
    views = [cell for cell in visible_cells(lab) if isinstance(cell, View)]
    return views or scene_of(lab).views[:1]


def showing(lab: Lab, scene: str) -> Lab:
    """Go to a scene, and remember the one that each other tab was left on."""
    known = [name for name in (*lab[Navigation.scenes], lab[Navigation.scene]) if name in SCENES]
    by_tab = {SCENES[name].tab: name for name in known}
    others = tuple(sorted(name for tab, name in by_tab.items() if tab is not SCENES[scene].tab))
    unrestricted = defaults_of(Navigation.enlarged, Navigation.plots, Navigation.controls)
    return lab.put(Navigation.scene.to(scene), Navigation.scenes.to(others), unrestricted)


def on_tab(lab: Lab, tab: str) -> Lab:
    candidates = (lab[Navigation.scene], *lab[Navigation.scenes], *SCENES)
    scene = next(name for name in candidates if name in SCENES and SCENES[name].tab.name == tab)
    return lab if scene == lab[Navigation.scene] else showing(lab, scene)


def showing_points(lab: Lab) -> Lab:
    """Go to where the points are edited, unless that is in sight."""
    editors = [view for view in VIEWS.values() if view.tool.edits_points]
    in_sight = any(view in visible_cells(lab) for view in editors)
    return lab if in_sight else showing(lab, home_of(editors[0]).name)
