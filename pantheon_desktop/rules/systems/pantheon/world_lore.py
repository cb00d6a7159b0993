"""A world's gods, history and scattered peoples."""

from collections.abc import Collection

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import words_field
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.worlds import Taken, WorldPart, unused_name

# The ages of history, each with how many years ago it may have been. An omen was this year.
AGES = {"Gods": (280, 400), "Nations": (70, 220), "War": (18, 45), "Reign": (1, 6), "Omen": (0, 0)}
_HOUSES = ("Fane", "Fane", "Temple", "Temple", "Temple", "Grand temple")


def roll_god(rules: Rulebook, dice: Dice, taken: Taken, other_gods: Collection[str]) -> WorldPart:
    rows = rules.rows("world.gods")
    row = taken.pick(
        dice, [row for row in rows if row.get("house") not in taken] or rows, lambda row: row["name"]
    )
    beginnings = rules.value("world.god_beginnings")
    endings = words_field(row, "endings") or rules.value("world.god_endings")
    # Gods whose names start or end alike get mixed up at the table.
    beginnings = [b for b in beginnings if not any(name.startswith(b) for name in other_gods)] or beginnings
    endings = [e for e in endings if not any(name.endswith(e) for name in other_gods)] or endings
    name = taken.add(unused_name(lambda: pick(dice, beginnings) + pick(dice, endings), taken))
    acts = {key: [{"name": row[key]}] for key in ("pleasing", "displeasing") if row.get(key)}
    notes = {
        "house": taken.name(dice, [row.get("house") or f"The House of {name}"]),
        "tier": pick(dice, _HOUSES),
        "about": row.get("about", ""),
        "quarrel": taken.pick(dice, rules.value("world.god_quarrels")),
    }
    return WorldPart(
        name, {"domains": words_field(row, "domains"), **acts}, f"Called {row['name']}.", notes=notes
    )


def roll_event(age: str, has_rivals: bool, rules: Rulebook, dice: Dice, taken: Taken) -> WorldPart | None:
    """Roll an event of one age, if the list has one left."""
    rows = [
        row
        for row in rules.rows("world.history")
        if row.get("age") == age and row["name"] not in taken
        if has_rivals or "{rival}" not in row.get("story", "")
    ]
    if not rows:
        return None
    row, (least, most) = pick(dice, rows), AGES[age]
    years_ago = least + dice.roll(most - least + 1) - 1
    return WorldPart(taken.add(row["name"]), text=row.get("story", ""), notes={"years_ago": years_ago})


def people_called(species: str, rules: Rulebook) -> str:
    return str(rules.row("world.peoples", species).get("plural", species))


def roll_diaspora(species: str, rules: Rulebook, dice: Dice, taken: Taken) -> WorldPart:
    story = taken.pick(dice, [row["name"] for row in rules.rows("world.diasporas")])
    names = [f"The {word} {people_called(species, rules)}" for word in ("Scattered", "Landless", "Far-flung")]
    return WorldPart(taken.name(dice, names), text=story)
