"""One topic uses another only through that package's `__init__`."""

import grimp

from app import topics

PACKAGES = [tab.__name__ for tab in topics.TABS]


def imports_of_insides(graph):
    """Each import of a topic's module from outside that topic's package."""
    return {
        (importer, module)
        for package in PACKAGES
        for module in graph.find_descendants(package)
        for importer in graph.find_modules_that_directly_import(module)
        if not f"{importer}.".startswith(f"{package}.")
    }


def test_no_topic_imports_the_insides_of_another():
    graph = grimp.build_graph("app", cache_dir=None)
    assert imports_of_insides(graph) == set()

    planted = ("app.topics.real_data.settings", "app.topics.perceptron.settings")
    graph.add_import(importer=planted[0], imported=planted[1])
    assert imports_of_insides(graph) == {planted}
