"""How each goal of the built-in lessons is reached, by real clicks and keys.

A function is given the driver and the step, with the question's own view on show. It must work in
every variant, and leaves Check to its caller. Every module in this folder is imported.
"""

import importlib
import pkgutil

SOLUTIONS = {}  # by the lesson's name, as in its file's name, and the step's id
MISSES = {}


def _registering(table, key):
    def register(function):
        assert key not in table, key
        table[key] = function
        return function

    return register


def solves(lesson, step):
    return _registering(SOLUTIONS, (lesson, step))


def misses(lesson, step):
    """A wrong first try, for a goal where one careless move will not do."""
    return _registering(MISSES, (lesson, step))


def import_all():
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
