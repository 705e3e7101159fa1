"""The import contracts order the packages. This looks at the files within them."""

from graphlib import TopologicalSorter

import grimp


def test_no_file_is_in_a_cycle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("suchas", cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
