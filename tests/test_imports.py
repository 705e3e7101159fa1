"""The import contracts order the packages. This looks at the files within them."""

import importlib
import pkgutil
from graphlib import TopologicalSorter

import grimp
import pytest


def test_no_file_is_in_a_cycle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("suchas", cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()


@pytest.mark.parametrize("package", ["benchmarks", "training"])
def test_every_script_finds_what_it_imports(package):
    """No other test runs them, so a name that has moved would go unnoticed."""
    scripts = list(pkgutil.iter_modules(importlib.import_module(package).__path__))
    assert scripts
    for script in scripts:
        importlib.import_module(f"{package}.{script.name}")
