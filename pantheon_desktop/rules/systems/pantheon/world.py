"""A Pantheon world, as named parts that can each be kept or rolled again."""

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, d66, pick, shuffled
from pantheon_desktop.model.records import Fields, words_field
from pantheon_desktop.rules.creation import load_creator
from pantheon_desktop.rules.names import epoch_number, fresh
from pantheon_desktop.rules.rulebook import Rulebook

RATINGS = ("wealth", "stability", "military_power", "decency", "tolerance", "nobility", "capability")
MOST_PLAYERS = 10
MOST_NATIONS = 24


class WorldPart(Struct, frozen=True):
    name: str
    fields: Fields = {}
    text: str = ""
    rival: int = 0  # a nation's rival, or a champion's home: a count along the nations
    quarrel: str = ""


# Keyed "epoch", "goal", "team", "rival team", then "nation 0", "god 0", "rival god 0", "champion 0" and so on.
World = dict[str, WorldPart]


def parts(world: World, kind: str) -> dict[str, WorldPart]:
    return {key: part for key, part in world.items() if key.rpartition(" ")[0] == kind and key[-1].isdigit()}


def rival_of(world: World, key: str) -> str | None:
    others = [other for other in parts(world, "nation") if other != key]
    return others[world[key].rival % len(others)] if others else None


def roll_nation(rules: Rulebook, dice: Dice, taken: set[str]) -> WorldPart:
    row = rules.rolled("pantheon.nations", d66(dice))
    ratings = {key: dice.roll(6) for key in RATINGS}
    species = row.get("species", "Human")
    lists = rules.rows("world.nation_names")
    names = words_field(rules.row("world.nation_names", species) or lists[0], "names") or ["Nowhere"]
    ranked = sorted(shuffled(dice, RATINGS), key=ratings.__getitem__)
    ends = [(ranked[-1], "high")] * (ratings[ranked[-1]] >= 4) + [(ranked[0], "low")] * (
        ratings[ranked[0]] <= 3
    )
    said = [rules.row("world.reputations", key.replace("_", " ")).get(end) for key, end in ends]
    line = ", where ".join(
        filter(None, (pick(dice, rules.value("world.lands")), " but ".join(filter(None, said))))
    )
    return WorldPart(
        fresh(lambda: pick(dice, names), taken),
        {"species": species, "government": row["name"], **ratings},
        f"{line}.",
        dice.roll(1000),
        pick(dice, rules.value("world.quarrels")),
    )


def epoch_part(row: Fields) -> WorldPart:
    return WorldPart(row["name"], text=f"Like {row['feel']}." if row.get("feel") else "")


def goal_part(goal: str, rules: Rulebook, dice: Dice) -> WorldPart:
    threats = [row["name"] for row in rules.rows("world.threats") if row.get("goal") == goal]
    return WorldPart(goal, text=pick(dice, threats or [""]))


def _roll_god(rules: Rulebook, dice: Dice, taken: set[str], titles: set[str]) -> WorldPart:
    options = rules.rows("world.gods")
    row = pick(dice, [row for row in options if f"Called {row['name']}." not in titles] or options)
    beginnings, endings = (rules.value(f"world.god_{half}") for half in ("beginnings", "endings"))
    # Gods whose names start or end alike get mixed up at the table.
    beginnings = [b for b in beginnings if not any(name.startswith(b) for name in taken)] or beginnings
    endings = [e for e in endings if not any(name.endswith(e) for name in taken)] or endings
    name = fresh(lambda: pick(dice, beginnings) + pick(dice, endings), taken)
    acts = {key: [{"name": row[key]}] for key in ("pleasing", "displeasing") if row.get(key)}
    return WorldPart(name, {"domains": words_field(row, "domains"), **acts}, f"Called {row['name']}.")


def roll_world(rules: Rulebook, system_id: str, dice: Dice, players: int, nations: int, keep: World) -> World:
    keys = ["epoch", "goal", "team", "rival team", *(f"nation {at}" for at in range(nations))]
    keys += [f"{kind} {at}" for kind in ("god", "rival god", "champion") for at in range(players)]
    world = {key: keep[key] for key in keys if key in keep}

    def roll(key: str) -> WorldPart:
        taken = {part.name for part in world.values()}
        match key.rstrip(" 0123456789"):
            case "epoch":
                return epoch_part(rules.rolled("pantheon.epochs", dice.roll(6)))
            case "goal":
                return goal_part(pick(dice, rules.rows("world.goals"))["name"], rules, dice)
            case "team" | "rival team":
                return WorldPart(fresh(lambda: pick(dice, rules.value("world.teams")), taken))
            case "nation":
                return roll_nation(rules, dice, taken)
            case "god" | "rival god":
                return _roll_god(rules, dice, taken, {part.text for part in world.values()})
        home = dice.roll(nations) - 1
        creator = load_creator(system_id, rules, epoch_number(world["epoch"].name, rules))
        given = {"species": world[f"nation {home}"].fields["species"]}
        person = creator.generate(dice, given, taken, villain=True)
        return WorldPart(person.name, person.fields, person.body, home)

    for key in keys:
        if key not in world:
            world[key] = roll(key)
    return {key: world[key] for key in keys}
