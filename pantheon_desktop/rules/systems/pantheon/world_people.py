"""A world's rulers, rival champions and creatures."""

from msgspec.structs import replace

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Fields, int_field, words_field
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.creation import PantheonCreator
from pantheon_desktop.rules.systems.pantheon.names import person_name
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES
from pantheon_desktop.rules.systems.pantheon.world_nations import terrain_in
from pantheon_desktop.rules.worlds import PersonMaker, Taken, WorldPart, unused_name

ANYWHERE = "Anywhere"
_TRIES = 40  # for an archetype that no other champion has


def _unused_name(species: str, gender: object, creator: PersonMaker, dice: Dice, taken: Taken) -> str:
    era = creator.world.era()
    return taken.add(
        unused_name(lambda: person_name(species, gender, era, creator.rules, dice, taken), taken)
    )


def _manner(nation: Fields, rules: Rulebook, dice: Dice, taken: Taken) -> str:
    ends = {key: "High" if int_field(nation, key) >= 4 else "Low" for key in ("nobility", "capability")}
    suited = (row for row in rules.rows("world.manners") if ends.items() <= row.items())
    return taken.pick_unused(dice, (row["name"] for row in suited))


def in_office(ruler: WorldPart, nation: WorldPart, rules: Rulebook, is_first: bool) -> WorldPart:
    """Give a ruler the title and story of the nation's government, which may have changed since the roll.

    Real dice can give two nations one government. Only the first of their rulers has its story.
    """
    office = rules.row("world.rulers", nation.fields["government"])
    title = office.get(ruler.notes["gender"].lower()) or office.get("female") or "Ruler"
    story = office.get("story") if is_first else ""
    text = " ".join(filter(None, (f"{title} of {{nation}}.", story, ruler.notes["manner"])))
    return replace(ruler, text=text)


def roll_ruler(
    nation: WorldPart, has_rival: bool, creator: PersonMaker, dice: Dice, taken: Taken
) -> WorldPart:
    """Roll who leads a nation. `in_office` gives the words."""
    rules, species = creator.rules, nation.fields["species"]
    office = rules.row("world.rulers", nation.fields["government"])
    is_for_women = "female" in office and "male" not in office
    gender = "Female" if is_for_women else pick(dice, ("Female", "Male"))
    age = pick(dice, ("Adult", "Mature", "Mature"))
    if species == "Orc":  # Orcs are male until later life.
        age = "Mature" if gender == "Female" else "Adult"
    given: Fields = {}
    if isinstance(creator, PantheonCreator):
        given = {"species": species, "gender": gender, "age": age, "true_spirit": None, "background": None}
        given["class"] = office.get("class", "Upper")
        if skills := words_field(office, "skills"):
            given["skills"] = [{"name": name, "level": 2} for name in skills]
    secrets = [
        row["name"] for row in rules.rows("world.secrets") if has_rival or "{rival}" not in row["name"]
    ]
    return WorldPart(
        _unused_name(species, gender, creator, dice, taken),
        creator.generate(dice, given).fields,
        secret=taken.pick_unused(dice, secrets),
        notes={"gender": gender, "manner": _manner(nation.fields, rules, dice, taken)},
    )


def roll_champion(home: WorldPart, creator: PersonMaker, dice: Dice, taken: Taken) -> WorldPart:
    species = home.fields["species"]
    for _ in range(_TRIES):
        person = creator.generate(dice, {"species": species}, villain=True)
        if f"archetype: {person.fields['archetype']}" not in taken:
            break
    archetype = creator.rules.row("pantheon.villains", person.fields["archetype"])
    taken.add(f"archetype: {person.fields['archetype']}")
    return WorldPart(
        _unused_name(species, person.fields.get("gender"), creator, dice, taken),
        person.fields,
        taken.pick_unused(dice, (row["name"] for row in creator.rules.rows("world.quirks"))),
        f"{person.fields['archetype']}. {archetype.get('drive', '')}".strip(),
    )


def _creature_figures(row: Fields) -> Fields:
    digits = (int(digit) for digit in str(row.get("attributes", "")) if digit in "0123456789")
    figures: Fields = dict(zip(ATTRIBUTES, digits, strict=False))
    figures |= {"armour": row.get("armour") or None, "large": row.get("sort") == "Large" or None}
    if weapon := row.get("weapon"):
        figures["weapons"] = [{"name": weapon}]
        if "damage" in row:  # It is not on the list of weapons.
            is_nimble = int_field(figures, "agility") > int_field(figures, "strength")
            figures["weapons"][0] |= {"lead": "Agility" if is_nimble else "Strength", "damage": row["damage"]}
    return figures


def roll_creature(where: str, creator: PersonMaker, dice: Dice, taken: Taken) -> WorldPart | None:
    """Roll a creature of an epoch or a land, or else one that is found anywhere. There may be none left."""
    unused = [row for row in creator.rules.rows("world.creatures") if row["name"] not in taken]

    def found_in(place: str) -> list[Fields]:
        wanted = terrain_in(place) or fold(place)
        return [row for row in unused if (terrain_in(own := str(row.get("where"))) or fold(own)) == wanted]

    if not (rows := found_in(where) or found_in(ANYWHERE)):
        return None
    row = pick(dice, rows)
    is_many, is_large = row.get("sort") == "Many", row.get("sort") == "Large"
    is_ours = isinstance(creator, PantheonCreator)
    figures = _creature_figures(row) if is_ours else creator.creature_fields(is_many, is_large)
    words = {"nature": row.get("nature"), "tactics": row.get("tactics"), "stock": is_many or None}
    return WorldPart(taken.add(row["name"]), words | figures, row.get("about", ""))
