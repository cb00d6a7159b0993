"""Pantheon's worlds: an epoch, a goal, nations, and two teams of gods. The other games borrow them."""

from collections.abc import Container
from typing import ClassVar

from msgspec.structs import replace

from pantheon_desktop.dice.sources import Dice, d66, pick, shuffled
from pantheon_desktop.model.records import Fields, int_field, words_field
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.names import epoch_number, epoch_row, person_name
from pantheon_desktop.rules.worlds import (
    VillainRoller,
    World,
    WorldGenerator,
    WorldPart,
    parts,
    rival_of,
    unused_name,
)

RATINGS = ("wealth", "stability", "military_power", "decency", "tolerance", "nobility", "capability")
_EPOCH_MOTIFS = {1: "waves", 2: "plait", 3: "quatrefoils", 4: "vine", 5: "laurel", 6: "girder"}
_PREMISE_LISTS = {"epoch": "pantheon.epochs", "goal": "world.goals"}


def roll_nation(rules: Rulebook, dice: Dice, taken: Container[str]) -> WorldPart:
    row = rules.rolled("pantheon.nations", d66(dice))
    ratings = {key: dice.roll(6) for key in RATINGS}
    species = row.get("species", "Human")
    lists = rules.rows("world.nation_names")
    names = words_field(rules.row("world.nation_names", species) or lists[0], "names") or ["Nowhere"]
    ranked = sorted(shuffled(dice, RATINGS), key=ratings.__getitem__)
    ends = []
    if ratings[ranked[-1]] >= 4:
        ends.append((ranked[-1], "high"))
    if ratings[ranked[0]] <= 3:
        ends.append((ranked[0], "low"))
    reputations = [rules.row("world.reputations", key.replace("_", " ")).get(end) for key, end in ends]
    line = ", where ".join(
        filter(None, (pick(dice, rules.value("world.lands")), " but ".join(filter(None, reputations))))
    )
    return WorldPart(
        unused_name(lambda: pick(dice, names), taken),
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
    name = unused_name(lambda: pick(dice, beginnings) + pick(dice, endings), taken)
    acts = {key: [{"name": row[key]}] for key in ("pleasing", "displeasing") if row.get(key)}
    return WorldPart(name, {"domains": words_field(row, "domains"), **acts}, f"Called {row['name']}.")


def _describe_nation(world: World, key: str) -> str:
    part = world[key]
    text = f"{part.fields['species']}, {part.fields['government']}. {part.text}"
    if rival := rival_of(world, key):
        text += f" At odds with {world[rival].name}: {part.quarrel[0].lower()}{part.quarrel[1:]}."
    return text + "\n" + " · ".join(f"{Field(rating).title} {part.fields[rating]}" for rating in RATINGS)


class PantheonWorlds(WorldGenerator):
    """Rolls from Pantheon's tables, with names that suit a species and an epoch."""

    premises: ClassVar = {"epoch": "Epoch", "goal": "Dramatic goal"}

    def roll_world(
        self, dice: Dice, players: int, nations: int, keep: World, roll_villain: VillainRoller
    ) -> World:
        rules = self.rules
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
                    return WorldPart(unused_name(lambda: pick(dice, rules.value("world.teams")), taken))
                case "nation":
                    return roll_nation(rules, dice, taken)
                case "god" | "rival god":
                    return _roll_god(rules, dice, taken, {part.text for part in world.values()})
            home = dice.roll(nations) - 1
            given = {"species": world[f"nation {home}"].fields["species"]}
            return replace(roll_villain(self.settings_of(world), given, taken), rival=home)

        for key in keys:
            if key not in world:
                world[key] = roll(key)
        return {key: world[key] for key in keys}

    def roll_nation(self, dice: Dice, taken: Container[str]) -> WorldPart:
        return roll_nation(self.rules, dice, taken)

    def roll_name(self, person: Fields, dice: Dice) -> str:
        epoch = epoch_number(self.settings, self.rules)
        return person_name(person.get("species"), person.get("gender"), epoch, self.rules, dice)

    def roll_motive(self, dice: Dice) -> tuple[Fields, str]:
        row = self.rules.rolled("pantheon.villains", d66(dice))
        return {"archetype": row["name"]}, f"> [!secret]\n> **{row['name']}.** {row.get('drive', '')}"

    def options(self, premise: str) -> list[str]:
        return [row["name"] for row in self.rules.rows(_PREMISE_LISTS[premise])]

    def choose(self, premise: str, name: str, dice: Dice) -> WorldPart:
        if premise == "epoch":
            return epoch_part(self.rules.row("pantheon.epochs", name))
        return goal_part(name, self.rules, dice)

    def outdated_by(self, world: World, premise: str) -> set[str]:
        """Return the champions if the epoch changes, since they are named and armed for it."""
        return set(parts(world, "champion")) if premise == "epoch" else set()

    def describe(self, world: World, key: str) -> str:
        part = world[key]
        match key.rstrip(" 0123456789"):
            case "nation":
                return _describe_nation(world, key)
            case "god" | "rival god":
                return f"{part.text} {show_value(part.fields['domains'])}."
            case "champion":
                from pantheon_desktop.markup.blocks import parse_blocks

                words = "".join(span.text for block in parse_blocks(part.text) for span in block.spans)
                return " ".join(filter(None, (part.fields.get("species"), words)))
        return part.text

    def settings_of(self, world: World) -> Fields:
        return {"epoch": world["epoch"].name, "goal": world["goal"].name}

    def introduction(self, world: World) -> str:
        return f"The epoch is {world['epoch'].name}."

    def motif(self) -> str:
        return _EPOCH_MOTIFS.get(int_field(epoch_row(self.settings, self.rules), "roll"), "")

    def primer_facts(self) -> dict[str, str]:
        epoch = epoch_row(self.settings, self.rules)
        return {"The age": ": think of ".join(str(epoch[key]) for key in ("name", "feel") if epoch.get(key))}
