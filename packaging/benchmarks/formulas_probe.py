"""An edit that 50 formulas depend on, in the real window."""

from benchmarks.window_probe import SAMPLES, Probe, application
from pantheon_desktop.campaign import designs, records
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.sheets import Field, Section

EDIT = "Change a number that 50 formulas need"
TARGETS = {EDIT: (1 / 7, 1)}


def design():
    """Half of the formulas name the number, and half name another formula."""
    formulas = [
        f"floor((Might - {at}) / 2)" if at < 25 else f"max(n{at - 25}, 0) + Might" for at in range(50)
    ]
    results = [
        Field(f"n{at}", "derived", formula=formula, signed=True) for at, formula in enumerate(formulas)
    ]
    fields = (Field("might", "number", default=10), *results)
    sections = tuple(Section("ratings", fields[at::3], "Figures", "third") for at in range(3))
    return Design("engine", "Engine", BARE, sections=sections)


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    designs.save(probe.campaign, design())
    binding = probe.open(records.add(probe.campaign, "engine", "The great crane").name).binding
    for at in range(SAMPLES):
        probe.time(EDIT, binding.set, Field("might", "number"), 20 + 2 * at)
    probe.window.close()
    return probe.times
