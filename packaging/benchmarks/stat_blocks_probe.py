"""Import a bestiary of 330 creatures, each about as long as a dragon."""

import json

from benchmarks.processes import whole_process
from pantheon_desktop.campaign.campaign import Campaign
from tests.exchange.stat_blocks.bestiary import KEYS

IMPORT = "Import 330 stat blocks, whole process"
INTO = "Import them into the campaign, which is backed up first"
TARGETS = {IMPORT: (10, 10), INTO: (20, 110)}


def measure(path, seed):
    long = KEYS | {"actions": KEYS["actions"] * 3, "legendary_actions": KEYS["actions"] * 2}
    source, fresh, times = path.with_name("bestiary.json"), path.with_stem("imported"), []
    source.write_text(json.dumps([long | {"name": f"Newt {at}", "hp": seed + at} for at in range(330)]))
    for _ in range(3):
        Campaign.create(fresh, "freeform").close()
        times.append(whole_process("import", fresh, source))
        fresh.unlink()
    return {IMPORT: times, INTO: [whole_process("import", path, source)]}
