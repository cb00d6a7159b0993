"""Pantheon's worlds: an epoch, a goal, nations, two teams of gods, and all that goes with them.

The other games borrow them.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from pantheon_desktop.dice.sources import Dice, d66, pick
from pantheon_desktop.model.records import Fields, int_field, words_field
from pantheon_desktop.model.text import counted, listed, name_key
from pantheon_desktop.rules.systems.pantheon.names import epoch_number, epoch_row, person_name
from pantheon_desktop.rules.systems.pantheon.vocabulary import CHOICES, RATINGS
from pantheon_desktop.rules.worlds import (
    CreatorFor,
    Taken,
    World,
    WorldGenerator,
    WorldPart,
    WorldRequest,
    counted_key,
    filled_in,
    kind_of,
    number_of,
    parts,
    quarrels,
    rival_of,
)

if TYPE_CHECKING:
    from pantheon_desktop.mapmaking.request import MapRequest

_EPOCH_MOTIFS = {1: "waves", 2: "plait", 3: "quatrefoils", 4: "vine", 5: "laurel", 6: "girder"}
_PREMISE_LISTS = {"epoch": "pantheon.epochs", "goal": "world.goals"}


def _lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def _describe_nation(world: World, key: str) -> str:
    part = world[key]
    odds = (f"with {world[rival].name} ({_lower_first(why)})" for rival, why in quarrels(world)[key].items())
    lines = (
        f"{part.fields['species']}, {part.fields['government']}. {part.text}",
        f"At odds {listed(rivals, 30)}." if (rivals := list(odds)) else "",
        " · ".join(f"{title} {part.fields[rating]}" for rating, title in RATINGS.items()),
    )
    return "\n".join(filter(None, lines))


class PantheonWorlds(WorldGenerator):
    """Rolls from Pantheon's tables, with names that suit a species and an epoch."""

    premises: ClassVar = {"epoch": "Epoch", "goal": "Dramatic goal"}
    nation_dice = "Two for the d66, then one for each rating"

    def roll_world(self, dice: Dice, request: WorldRequest, creator_for: CreatorFor) -> World:
        from pantheon_desktop.rules.systems.pantheon.world_rolling import WorldRoller

        return WorldRoller(self, dice, request, creator_for).roll()

    def roll_nation(self, dice: Dice, taken: Taken, faces: str = "", land: str = "") -> WorldPart:
        from pantheon_desktop.rules.systems.pantheon.world_nations import roll_nation

        return roll_nation(self.rules, dice, taken, faces, land)

    def roll_name(self, person: Fields, dice: Dice) -> str:
        return person_name(person.get("species"), person.get("gender"), self.era(), self.rules, dice)

    def roll_motive(self, dice: Dice) -> tuple[Fields, str]:
        row = self.rules.rolled("pantheon.villains", d66(dice))
        return {"archetype": row["name"]}, f"> [!secret]\n> **{row['name']}.** {row.get('drive', '')}"

    def options(self, premise: str) -> list[str]:
        return [row["name"] for row in self.rules.rows(_PREMISE_LISTS[premise])]

    def choose(self, premise: str, name: str, dice: Dice) -> WorldPart:
        rules = self.rules
        if premise == "epoch":
            feel, years = rules.row("pantheon.epochs", name).get("feel"), rules.row("world.years", name)
            first = int_field(years, "from", 1000)
            year = first + dice.roll(max(int_field(years, "to", first) - first, 0) + 1) - 1
            return WorldPart(name, text=f"Like {feel}." if feel else "", notes={"year": year})
        threats = [row["name"] for row in rules.rows("world.threats") if row.get("goal") == name]
        aims = {side: rules.row("world.goals", name).get(side) for side in ("ours", "theirs")}
        return WorldPart(name, text=pick(dice, threats or [""]), notes=aims)

    def outdated_by(self, world: World, key: str) -> set[str]:
        if key == "epoch":  # People are named and armed for it.
            of_the_age = (other for other, part in parts(world, "creature").items() if "epoch" in part.notes)
            return {*parts(world, "ruler"), *parts(world, "champion"), *of_the_age}
        if kind_of(key) != "nation":
            return set()
        natives = parts(world, "ruler") | parts(world, "champion") | parts(world, "creature")
        at_home = (
            other for other, part in natives.items() if counted_key(world, "nation", part.nation) == key
        )
        return {"map", *(other for other in at_home if not world[other].notes.get("roams"))}

    def describe(self, world: World, key: str) -> str:
        part = world[key]
        text = part.text
        match kind_of(key):
            case "epoch" if "date" not in self.settings:
                text = f"{text} Play begins in the year {self.first_year(world)}."
            case "nation":
                return _describe_nation(world, key)
            case "god" | "rival god":
                house, tier = part.notes["house"], part.notes["tier"].lower()
                text += (
                    f" {', '.join(part.fields['domains'])}. Worshipped at {house}, a {tier} in {{nation}}."
                )
                if kind_of(key) == "rival god":
                    text += f" At odds with {{god}} ({_lower_first(part.notes['quarrel'])})."
            case "champion":
                text = f"Champion of {{rival god}}, from {{nation}}. {text}"
            case "creature" if not part.notes.get("roams"):
                text += " Found in {nation}."
            case "event":
                years = part.notes["years_ago"]
                text = f"{counted(years, 'year')} ago. {text}" if years else f"This year. {text}"
        return filled_in(world, key, text, lambda other: world[other].name).strip()

    def settings_of(self, world: World) -> Fields:
        return {"epoch": world["epoch"].name, "goal": world["goal"].name}

    def introduction(self, world: World) -> str:
        return f"The world is called {world['name'].name}, and its epoch is {world['epoch'].name}."

    def homelands(self, world: World) -> dict[str, list[str]]:
        from pantheon_desktop.rules.systems.pantheon.world_lore import people_called

        nations = parts(world, "nation")
        return {
            people_called(species, self.rules): [
                key for key in nations if nations[key].fields["species"] == species
            ]
            or [f"people {at}"]
            for at, species in enumerate(CHOICES["species"])
        }

    def first_year(self, world: World) -> int:
        return int_field(world["epoch"].notes, "year")

    def map_request(self, world: World, names: Iterable[str]) -> "MapRequest":
        from pantheon_desktop.mapmaking.request import MapRequest, NationBrief

        briefs = tuple(
            NationBrief(
                part.notes["land"],
                self.people_of(part.fields),
                (number_of(rival),) if (rival := rival_of(world, key)) else (),
            )
            for key, part in parts(world, "nation").items()
        )
        # All the names that a part could have, so that rolling one again renames no place.
        rules = self.rules
        reserved = [name for row in rules.rows("world.nation_names") for name in words_field(row, "names")]
        reserved += [*rules.value("world.world_names"), *rules.value("world.teams")]
        reserved += [str(row.get("house")) for row in rules.rows("world.gods")]
        era = epoch_number(self.settings_of(world), rules)
        taken = frozenset((*names, *map(name_key, reserved)))
        return MapRequest(world["map"].seed, era, briefs, taken, title=world["name"].name)

    def people_of(self, nation: Fields) -> str:
        return str(nation.get("species") or "").lower()

    def era(self) -> int:
        return epoch_number(self.settings, self.rules)

    def motif(self) -> str:
        return _EPOCH_MOTIFS.get(int_field(epoch_row(self.settings, self.rules), "roll"), "")

    def primer_facts(self) -> dict[str, str]:
        epoch = epoch_row(self.settings, self.rules)
        return {"The age": ": think of ".join(str(epoch[key]) for key in ("name", "feel") if epoch.get(key))}
