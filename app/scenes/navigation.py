"""What is on show, and the ways to go elsewhere. None of this changes what is taught."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from app.model.kinds import Choice, Names, Switch, Words
from app.model.lab import Lab
from app.model.settings import Part, Section, Setting, Settings, defaults_of
from app.scenes.registry import MODES, SCENES, TABS, VIEWS, scenes_in_each_mode
from app.scenes.scene import FIRST_MODE, Layout, Scene, Tab
from app.scenes.view import View


# fmt: off
class Navigation(Section, prefix="view"):
    scenes = Setting[tuple[str, ...]](
        (), Names(), "Other scenes", "What the other tabs show, each as SCENE:MODE:PLOT+PLOT.",
        part=Part.NAVIGATION)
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
    values = Setting[tuple[str, ...]](
        (), Words(), "Values", "The only labelled values that a lesson's step shows, or none.",
        part=Part.NAVIGATION)
# fmt: on

PEN = "pen"  # among a step's controls, the choice of the class that a click adds
NO_CONTROLS = ("none",)
NO_VALUES = ("none",)


class Place(NamedTuple):
    """What a tab shows. It is remembered, as text, while another tab is on show."""

    scene: str
    mode: str = FIRST_MODE
    plots: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Place":
        scene, _, rest = text.partition(":")
        mode, _, plots = rest.partition(":")
        return cls(scene, mode or FIRST_MODE, tuple(name for name in plots.split("+") if name))

    def __str__(self) -> str:
        mode = "" if self.mode == FIRST_MODE else self.mode
        return f"{self.scene}:{mode}:{'+'.join(self.plots)}".rstrip(":")


def scene_of(lab: Lab) -> Scene:
    """The scene on show, with its mode applied."""
    return SCENES[lab[Navigation.scene]].in_mode(lab[Navigation.mode])


def scenes_on(tab: Tab) -> list[Scene]:
    return [scene for scene in SCENES.values() if scene.tab is tab]


def tab_about_table() -> Tab:
    """The tab whose scenes learn from the Lab's table."""
    return next(tab for tab in TABS.values() if tab.about_table)


def home_of(view: View) -> Scene:
    """The scene and mode that a view belongs to.

    One that opens on the view comes first, and of those, the one that has the view's name.
    """
    homes = [scene for scene in scenes_in_each_mode() if view in scene.views]
    return min(homes, key=lambda scene: (view in scene.layout.more, scene.name != view.name))


def visible_views(lab: Lab) -> list[View]:
    scene = scene_of(lab)
    views = scene.views
    enlarged_names = lab[Navigation.enlarged]
    chosen = [view for name in lab[Navigation.plots] for view in views if view.name == name]
    enlarged = [view for view in views if view.name in enlarged_names]
    return enlarged[:1] or chosen or scene.layout.views


def layout_of(lab: Lab) -> Layout:
    """Of two or three chosen plots, the first stands on the left. More than that fill two rows."""
    scene = scene_of(lab)
    views = visible_views(lab)
    if views == scene.layout.views:
        return scene.layout
    first, *others = views
    if len(views) <= 3:
        return Layout(tuple((first, other) for other in others) or ((first,),))
    columns = (len(views) + 1) // 2
    upper = views[:columns]
    lower = [below or above for above, below in zip_longest(upper, views[columns:])]
    return Layout((tuple(upper), tuple(lower)))


def while_showing(*views: View) -> Callable[[Lab], bool]:
    """A condition for `Controls.only_with`: one of these plots is on show."""
    return lambda lab: any(view in views for view in visible_views(lab))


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
    before = set(visible_views(lab))
    after = before | {view} if shown else before - {view} or before
    views = [each for each in scene.views if each in after]
    names = () if views == scene.layout.views else tuple(each.name for each in views)
    return lab.put(Navigation.plots.to(names))


def with_mode(lab: Lab, mode: str) -> Lab:
    """Switch the scene on show to one of its modes, which opens on its own plots."""
    return showing(lab, lab[Navigation.scene], mode)


def _places(lab: Lab) -> dict[Tab, Place]:
    """What each visited tab shows. The limits that a lesson's step sets are not remembered."""
    chosen = () if lab[Navigation.controls] else lab[Navigation.plots]
    plots = tuple(name for name in chosen if name in VIEWS)
    here = Place(lab[Navigation.scene], lab[Navigation.mode], plots)
    places = (*map(Place.parse, lab[Navigation.scenes]), here)
    return {SCENES[place.scene].tab: place for place in places if place.scene in SCENES}


def showing(lab: Lab, scene: str, mode: str = FIRST_MODE) -> Lab:
    """Go to a scene, and remember the one that each other tab was left on."""
    tab = SCENES[scene].tab
    others = tuple(sorted(str(place) for other, place in _places(lab).items() if other is not tab))
    unrestricted = defaults_of(
        Navigation.enlarged, Navigation.plots, Navigation.controls, Navigation.values
    )
    if SCENES[scene].in_mode(mode) is SCENES[scene]:
        mode = FIRST_MODE
    place = Navigation.scene.to(scene) | Navigation.mode.to(mode)
    return lab.put(place, Navigation.scenes.to(others), unrestricted)


def showing_view(lab: Lab, view: View) -> Lab:
    """Go to a view's scene and mode, and add the view if it is not shown there at first."""
    home = home_of(view)
    lab = showing(lab, home.name, home.mode_name)
    return with_plot(lab, view, shown=True)


def on_tab(lab: Lab, tab: str) -> Lab:
    """Go to a tab, as it was left."""
    if scene_of(lab).tab.name == tab:
        return lab
    place = _places(lab).get(TABS[tab]) or Place(scenes_on(TABS[tab])[0].name)
    plots = tuple(name for name in place.plots if name in VIEWS)
    return showing(lab, place.scene, place.mode).put(Navigation.plots.to(plots))


def showing_points(lab: Lab) -> Lab:
    """Go to where the points are edited, on this tab if it can be, unless that is in sight."""
    editors = [view for view in VIEWS.values() if view.tool.edits_points]
    if any(view in visible_views(lab) for view in editors):
        return lab
    on_this_tab = [view for view in editors if home_of(view).tab is scene_of(lab).tab]
    return showing_view(lab, (on_this_tab or editors)[0])
