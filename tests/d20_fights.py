"""Four heroes, a wyrm and six bog imps, on the d20 sheets."""

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from tests.d20 import add_ranger, add_wyrm
from tests.helpers import add


def attack(name, to_hit, damage, kind):
    return {"name": name, "to_hit": to_hit, "damage": damage, "damage_type": kind}


def add_heroes(campaign):
    def hero(name, **fields):
        return add(campaign, "character", name, shared=True, player="P", level=9, **fields)

    twice = [{"name": "Quick arm", "text": "Can attack twice in a turn."}]
    blaze = {"name": "Blaze", "level": 2, "damage": "8d6", "damage_type": "fire"}
    mend = {"name": "Mending word", "level": 1, "damage": "1d4 + 3", "damage_type": "healing"}
    slots = [{"name": "First", "uses": "4/day"}, {"name": "Second", "uses": "2/day"}]
    return [
        hero(
            "Brannock",
            max_hit_points=90,
            armour_class=18,
            traits=twice,
            actions=[attack("Axe", 8, "1d12 + 4", "slashing")],
        ),
        hero(
            "Isolde",
            max_hit_points=60,
            spell_modifier=3,
            spell_slots=slots,
            actions=[attack("Staff", 4, "1d6", "bludgeoning")],
            spells=[blaze | {"save": "DC (Spell save DC) Dexterity, half"}],
        ),
        hero(
            "Tobin",
            max_hit_points=70,
            armour_class=17,
            resistances=["acid"],
            spells=[mend],
            spell_slots=slots,
            actions=[attack("Mace", 6, "1d6 + 2", "bludgeoning")],
        ),
        add_ranger(campaign, max_hit_points=75),
    ]


def add_imp(campaign, **fields):
    usual = {"armour_class": 15, "max_hit_points": 7, "dexterity": 14, "stock": True}
    return add(
        campaign,
        "creature",
        "Bog imp",
        **usual | {"actions": [attack("Hook", 4, "1d6 + 2", "slashing")]} | fields,
    )


def add_great_wyrm(campaign):
    mud = {
        "name": "Mud",
        "damage": "10d8",
        "damage_type": "acid",
        "save": "DC 16 Dex, half",
        "uses": "Recharge 5–6",
    }
    actions = [
        {"name": "Flurry", "text": "It makes three attacks: one with its bite and two with its claws."},
        attack("Bite", 10, "2d10 + 6 plus 1d8", "piercing, acid"),
        attack("Claw", 10, "2d6 + 6", "slashing"),
        attack("Tail", 10, "2d8 + 6", "bludgeoning"),
        mud | {"text": "It spews a line of scalding mud, 60 feet long."},
    ]
    legendary = [
        {"name": "Sniff", "text": "It searches for the hidden."},
        {"name": "Tail attack", "text": "It lashes out."},
        {"name": "Thrash", "damage": "2d6 + 6", "save": "DC 17 Dexterity", "uses": "Costs 2"},
    ]
    return add_wyrm(
        campaign, actions=actions, legendary_actions=legendary, condition_immunities=["frightened"]
    )


def add_lair(campaign):
    add_heroes(campaign)
    foes = [{"who": add_great_wyrm(campaign).id}, {"who": add_imp(campaign).id, "count": 6}]
    return add(campaign, "encounter", "The sunken lair", foes=foes)


def in_order(campaign, *names):
    """Put these first, and the rest as they joined, and begin the round afresh."""
    with combat.step(campaign, "Order") as (_, referee):
        for who in list(referee.fight.combatants):
            referee.set_initiative(who, 30 - names.index(who.name) if who.name in names else 20 - who.key)
        referee.fight.turn = None
        referee.next_turn()


def begin(campaign, *records):
    for record in records:
        combat.add_record(campaign, record.id, RandomDice(0))
    in_order(campaign)
