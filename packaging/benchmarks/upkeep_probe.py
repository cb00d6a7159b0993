"""Reshaping a campaign, and the dialogs that look through all of it, in the real window."""

from msgspec.structs import replace

from benchmarks.campaigns import HERO, HUB
from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign import designs, kind_changes, merging, records
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.model.sheets import Field, Section

RUNS = 3
DIALOGS = {
    "print_sheets": "Open the print dialog",
    "design_sheet": "Open the sheet designer",
    "edit_calendar": "Open the calendar's editor",
    "move_to_folder": "Open the list of folders",
}
ROLL, BROKEN, GRAPH = "Roll a character", "List the broken links", "Open the graph of all relations"
TRASH, KIND, MERGE = "Trash a record with 500 links", "Change its kind", "Merge it into another"
SHEET, CALENDAR = "Add a field to every character's sheet", "Rename the months"
TARGETS = dict.fromkeys([*DIALOGS.values(), ROLL, BROKEN, GRAPH, TRASH, KIND], (1, 1.5))
TARGETS |= {MERGE: (2, 2), SHEET: (2, 20), CALENDAR: (1, 2)}


def _look_through(probe):
    for command, row in DIALOGS.items():
        probe.open(HERO)
        probe.time(row, probe.window.run_command, command)
        application().activeModalWidget().reject()
    probe.time(ROLL, probe.window.run_command, "quick_character")
    probe.time(BROKEN, probe.bridge.go, "broken-links")
    probe.time(GRAPH, probe.bridge.go, "relations")


def _reshape(probe):
    campaign, hub = probe.campaign, records.find(probe.campaign, HUB).id
    other = records.add(campaign, "place", "The New Hub").id
    months = tuple(replace(month, name=f"{month.name}e") for month in campaign.calendar.months)
    calendar, same = replace(campaign.calendar, months=months), {at: at for at in range(1, len(months) + 1)}
    sections = (Section("facts", (Field("motto"),), "More"),)
    probe.open(HERO)
    for row, action in {
        TRASH: lambda: records.change_all(campaign, "Trash", [hub], trashed=True),
        KIND: lambda: kind_changes.change_kind(campaign, [hub], "faction"),
        MERGE: lambda: merging.merge(campaign, hub, other),
        CALENDAR: lambda: clock.set_calendar(campaign, calendar, same),
        SHEET: lambda: designs.save(
            campaign, replace(designs.current(campaign, "character"), sections=sections)
        ),
    }.items():
        probe.time(row, action)
        campaign.undo()


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    for _ in range(RUNS):
        _look_through(probe)
    _reshape(probe)
    probe.window.close()
    return probe.times
