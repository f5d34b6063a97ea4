"""A lesson's document of version 1 or 2, with its settings converted to today's.

What has the wrong shape is passed on as it is, for the reader to refuse.
"""

import re
from typing import Any

from app.files.version_2 import is_on, upgraded_controls, upgraded_settings
from app.scenes.set_tables import flattened

_SWITCH_IN_RECIPE = re.compile(r"prior\.any=(\S+)")


def upgraded(document: dict[str, Any]) -> dict[str, Any]:
    steps = [_step(step) if isinstance(step, dict) else step for step in document["step"]]
    return {**document, "vary": _vary(document.get("vary", {})), "step": steps}


def _step(step: dict[str, Any]) -> dict[str, Any]:
    converters = {
        **dict.fromkeys(("set", "reveal", "lab", "answer_lab"), _settings),
        **dict.fromkeys(("ask", "explain", "try", "choices"), _text),
        "controls": upgraded_controls,
        "vary": _vary,
        "numbers": _recipes,
    }
    return {key: converters[key](old) if key in converters else old for key, old in step.items()}


def _settings(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    settings = upgraded_settings(dict(flattened(table)))
    if isinstance(settings.get("held"), list):
        settings["held"] = [_settings(held) for held in settings["held"]]
    return settings


def _prior(switch: Any) -> str:
    return "any" if is_on(switch) else "uniform"


def _vary(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    lists = dict(flattened(table))
    if isinstance(lists.get("prior.any"), list):
        lists["prior"] = [_prior(switch) for switch in lists.pop("prior.any")]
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
    return _SWITCH_IN_RECIPE.sub(lambda match: f"prior={_prior(match[1])}", recipe)
