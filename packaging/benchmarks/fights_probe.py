"""A fight on the d20 sheets, in the real window."""

from benchmarks.window_probe import SAMPLES, Probe, application
from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import blows, combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.rules.blows import Save
from pantheon_desktop.rules.systems.freeform import D20_CREATURE

TARGETS = {"Damage to 20 targets": (1 / 7, 1 / 7)}
CROWD = 20


def make_fight(path):
    """Turn the campaign to another game first, since its own has no saves."""
    with Campaign.open(path) as campaign:
        with campaign.edit("Change the game") as edit:
            edit.set(SETTINGS_ID, {"system": "freeform"})
        designs.save(campaign, designs.read_file(D20_CREATURE))
        claw = {"name": "Claw", "to_hit": 4, "damage": "1d6 + 2", "damage_type": "slashing"}
        fields = {"max_hit_points": 9000, "dexterity": 14, "resistances": ["fire"], "actions": [claw]}
        with campaign.edit("Add") as edit:
            imp = records.create(edit, "creature", "Imp", fields)
        combat.add_record(campaign, imp.id, RandomDice(1), CROWD)
        combat.next_turn(campaign)


def measure(path, seed):
    application()
    make_fight(path)
    probe = Probe(path, seed)
    order = blows.Order(dict.fromkeys(range(1, CROWD + 1), ""), "8d6", "fire", Save("Dexterity", 15, True))
    for _ in range(SAMPLES):
        probe.time("Damage to 20 targets", blows.strike, probe.campaign, order, RandomDice(seed))
    probe.window.close()
    return probe.times
