"""A lesson's document of version 1 or 2, with its settings converted to today's.

What has the wrong shape is passed on as it is, for the reader to refuse.
"""

import re
from typing import Any

from app.files.version_2 import (
    DEFAULT_SCENE,
    is_on,
    new_name,
    upgraded_assumed_noise,
    upgraded_controls,
    upgraded_lab,
    upgraded_settings,
    upgraded_view,
)
from app.scenes.set_tables import flattened

_SWITCH_IN_RECIPE = re.compile(r"prior\.any=(\S+)")
_SCENE_IN_RECIPE = re.compile(r"(?<=view\.scene=)\S+")
_NOISE_IN_RECIPE = re.compile(r"(?<=real\.assumed_noise=)\S+")
_ON_SHOW = "view.scene", "view.plots", "view.enlarged"

OnShow = dict[str, Any]  # those settings, with their old values, as far as the document gives them


def upgraded(document: dict[str, Any]) -> dict[str, Any]:
    steps = []
    on_show: OnShow = {"view.scene": DEFAULT_SCENE}
    for step in document["step"]:
        if not isinstance(step, dict):
            steps.append(step)
            continue
        question, on_show = _on_show(step, on_show)
        steps.append(_with_views(_step(step), question, on_show))
    return {**document, "vary": _vary(document.get("vary", {})), "step": steps}


def _on_show(step: dict[str, Any], before: OnShow) -> tuple[OnShow, OnShow]:
    """What a step's question showed, and what its answer did. Each builds on what came before."""
    if "lab" in step:
        before = _on_show_in_lab(step["lab"])
    elif "figure" in step:
        before = {}
    elif not step.get("continue"):
        before = {"view.scene": DEFAULT_SCENE}
    limit = {"view.plots": step["plots"]} if "plots" in step else {}
    question = before | _on_show_in(step.get("set")) | limit
    answer = _on_show_in_lab(step["answer_lab"]) | limit if "answer_lab" in step else question
    return question, answer | _on_show_in(step.get("reveal"))


def _on_show_in_lab(lab: Any) -> OnShow:
    """Nothing for a lab in a file of its own, which is converted when it is read."""
    return {"view.scene": DEFAULT_SCENE} | _on_show_in(lab) if isinstance(lab, dict) else {}


def _on_show_in(table: Any) -> OnShow:
    pairs = flattened(table) if isinstance(table, dict) else ()
    return {path: value for path, value in pairs if path in _ON_SHOW}


def _with_views(step: dict[str, Any], question: OnShow, answer: OnShow) -> dict[str, Any]:
    """The step, with `set` and `reveal` saying in full what is on show."""
    step = dict(step)
    for key, on_show in (("set", question), ("reveal", answer)):
        view = upgraded_view(on_show) if "view.scene" in on_show else {}
        if view and isinstance(step.get(key, {}), dict):
            step[key] = step.get(key, {}) | view
            if key == "set" and isinstance(step.get("plots"), list):
                step["plots"] = view["view.plots"]
    return step


def _step(step: dict[str, Any]) -> dict[str, Any]:
    converters = {
        **dict.fromkeys(("set", "reveal"), _settings),
        **dict.fromkeys(("lab", "answer_lab"), _lab),
        **dict.fromkeys(("ask", "explain", "try", "choices"), _text),
        "controls": upgraded_controls,
        "vary": _vary,
        "numbers": _recipes,
    }
    return {key: converters[key](old) if key in converters else old for key, old in step.items()}


def _settings(table: Any) -> Any:
    return upgraded_settings(dict(flattened(table))) if isinstance(table, dict) else table


def _lab(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    settings = upgraded_lab(dict(flattened(table)))
    if isinstance(settings.get("held"), list):
        settings["held"] = [_lab(held) for held in settings["held"]]
    return settings


def _prior(switch: Any) -> str:
    return "any" if is_on(switch) else "uniform"


def _vary(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    lists = dict(flattened(table))
    if isinstance(lists.get("prior.any"), list):
        lists["prior"] = [_prior(switch) for switch in lists.pop("prior.any")]
    if isinstance(lists.get("view.scene"), list):
        lists["view.scene"] = [new_name(scene) for scene in lists["view.scene"]]
    if isinstance(noises := lists.get("real.assumed_noise"), list):
        lists["real.assumed_noise"] = [upgraded_assumed_noise(noise) for noise in noises]
    return lists


def _text(text: Any) -> Any:
    if isinstance(text, list):
        return [_text(each) for each in text]
    return text.replace("{prior.any}", "{prior}") if isinstance(text, str) else text


def _recipes(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {name: _recipe(recipe) for name, recipe in table.items()}


def _recipe(recipe: Any) -> Any:
    if not isinstance(recipe, str):
        return recipe
    recipe = _SCENE_IN_RECIPE.sub(lambda match: new_name(match[0]), recipe)
    recipe = _NOISE_IN_RECIPE.sub(lambda match: upgraded_assumed_noise(match[0]), recipe)
    return _SWITCH_IN_RECIPE.sub(lambda match: f"prior={_prior(match[1])}", recipe)
