"""What import-linter cannot see: it compares siblings, so it misses a cycle through a package's `__init__`."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("pantheon_desktop", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "pantheon_desktop.ui.shell.app" in imports["pantheon_desktop.__main__"]  # Late imports count.
    TopologicalSorter(imports).prepare()  # Raises a CycleError that names the modules.
