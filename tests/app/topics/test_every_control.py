"""Every control on show does something: moving it changes a mark, an axis or a labelled value."""

from app.data.seen_points import SeenPoints
from app.errors import LabError
from app.model.kinds import Choice, Choices, Numbers, Numeric, Switch
from app.model.lab import Shared
from app.model.settings import NO_CHANGES
from app.scenes.navigation import scene_of, useful_settings, with_plot
from app.scenes.registry import SCENES
from tests.app.topics.scenes import drawn, every_scene, opened, picture

# What to type into a control whose kind has no obvious neighbouring value.
TYPED = {
    "data.true_line": ["-0.5,0.7"],
    "prior.slope": ["0.3", "-1,1"],
    "prior.intercept": ["normal:0.4,0.1"],
    "real.positive": ["1", "7"],
    "real.negative": ["0", "7"],
    "real.categories": ["pixel_3_3"],
    "real.features": ["20,21,28,29,36,37"],
}


def other_numbers(kind, value):
    low, high = kind.slider or (kind.low, kind.high)
    value = low if value is None else value
    if kind.whole:
        return [value - 2, value + 2, value + 1, value - 1, value // 2, low, value * 2]
    return [value + (high - value) / 20, (value + low) / 2, low, high]


def other_values(setting, value):
    """Values near this one, which a user could give. Some may be out of range."""
    match setting.kind:
        case Switch():
            return [not value]
        case Choice(options):
            return list(options)
        case Choices(options):
            return [tuple({*value} ^ {option}) for option in (*value, *options)]
        case Numeric() as kind:
            return other_numbers(kind, value)
        case Numbers(item):
            more = other_numbers(item, value[-1] if value else None)
            return [value[:-1], *((*value, each) for each in more)]
    typed = [setting.parse(text) for text in TYPED.get(setting.path, ())]
    return typed or list(setting.kind.presets.values())


def moved(lab, setting):
    """Labs in which the control has been moved, as the window would make them."""
    implied = scene_of(lab).controls.implies.get(setting, NO_CHANGES)
    for value in other_values(setting, lab[setting]):
        try:
            edited = lab.edit(setting.to(value) | implied)
        except LabError:
            continue
        if edited[setting] != lab[setting]:
            yield edited


def pictures(lab):
    return [picture(plot) for plot in drawn(lab)]


def idle(lab, settings):
    """The paths of those controls that change nothing."""
    before = pictures(lab)
    return [
        setting.path
        for setting in settings
        if setting is not SeenPoints.teacher_labels  # which changes what the next click does
        and not any(pictures(each) != before for each in moved(lab, setting))
    ]


@every_scene
def test_every_control_on_show_changes_the_picture(scene):
    lab = opened(scene)
    tried = set(useful_settings(lab))
    found = idle(lab, useful_settings(lab))
    added = [with_plot(lab, view, shown=True) for view in scene.layout.more]
    switches = [
        each for each in useful_settings(lab) if isinstance(each.kind, Switch | Choice | Choices)
    ]
    switched = [each for setting in switches for each in moved(lab, setting)]
    for other in (*added, *switched, *moved(lab, Shared.noise)):
        appearing = [each for each in useful_settings(other) if each not in tried]
        tried.update(appearing)
        found += idle(other, appearing) if appearing else []
    assert not found, f"These do nothing: {' '.join(found)}"


def test_a_control_that_the_picture_ignores_is_found():
    lab = opened(SCENES["teacher"])
    assert idle(lab, [Shared.alpha]) == ["alpha"]
