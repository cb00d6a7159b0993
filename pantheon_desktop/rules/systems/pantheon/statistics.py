"""What follows from a Pantheon sheet: Health, Defence, skills and weapons."""

from msgspec import Struct

from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import SECRET_ROW
from pantheon_desktop.rules.action_keys import keyed_rows
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES, attribute_key

UNARMED = "Unarmed"


class Skill(Struct, frozen=True):
    """A skill as one character has it."""

    name: str
    attribute: str
    level: int
    type: str

    @property
    def cap(self) -> int:
        return 2 if self.type == "General" else 5


class Weapon(Struct, frozen=True):
    """A weapon as one character wields it."""

    name: str
    lead: str
    family: str
    size: str
    damage: int | None  # in these hands; unknown for a bow without a Strength
    ranged: bool


def attribute(fields: Fields, key: str) -> int | None:
    value = fields.get(key)
    return value if type(value) is int else None


def _attribute_named(label: object, default: str) -> str:
    return key if (key := attribute_key(label)) in ATTRIBUTES else default


def skill_from(row: Fields, rules: Rulebook) -> Skill:
    known = rules.row("pantheon.skills", row.get("name")) | row
    lead = _attribute_named(known.get("attribute"), "wits")
    return Skill(
        str(row.get("name", "")), lead, int_field(row, "level", 1), str(known.get("type", "General"))
    )


def merged_skills(table: list[Fields]) -> list[Fields]:
    """Join the rows that name one skill, adding their levels. A GM-only row stays apart from the others."""
    merged: dict[object, Fields] = {}
    for at, row in enumerate(table):
        key = (fold(str(row["name"])), bool(row.get(SECRET_ROW))) if row.get("name") else at
        if first := merged.get(key):
            row = row | first | {"level": int_field(first, "level", 1) + int_field(row, "level", 1)}
        merged[key] = row
    return list(merged.values())


def skills(fields: Fields, rules: Rulebook) -> list[Skill]:
    return [skill_from(row, rules) for row in merged_skills(rows_field(fields, "skills")) if row.get("name")]


def skill_level(fields: Fields, name: str, known_to_player: bool = False) -> int:
    own = (row for row in rows_field(fields, "skills") if name and fold(str(row.get("name"))) == fold(name))
    return sum(int_field(row, "level", 1) for row in own if not (known_to_player and row.get(SECRET_ROW)))


def _listed_weapon(name: object, rules: Rulebook) -> Fields:
    """Return the list's row, found by its whole name or by either side of one like "Dagger/Knife"."""
    wanted = fold(str(name))
    halves = (row for row in rules.rows("pantheon.weapons") if wanted in fold(row["name"]).split("/"))
    return rules.row("pantheon.weapons", name) or next(halves, {})


def _listed_damage(fields: Fields, size: str, family: str, rules: Rulebook) -> int | None:
    damage = int_field(rules.row("pantheon.sizes", size), "damage", 3)
    if size != "Bow" and fold(family) != "bows":
        return damage
    if (strength := attribute(fields, "strength")) is None:
        return None
    return damage - 1 if strength < rules.number("pantheon.bow_strength") else damage


def weapon_from(fields: Fields, row: Fields, rules: Rulebook) -> Weapon:
    """Read a weapon as its owner wields it, for the sheet, for paper and for the fight alike.

    Cells left empty come from the weapon list, and a typed damage stands. An unlisted weapon is one-handed.
    """
    name = str(row.get("name", ""))
    listed = {"size": UNARMED, "family": "Brawling"} if name == UNARMED else _listed_weapon(name, rules)
    known = listed | row
    size, family = str(known.get("size", "One-handed")), str(known.get("family", ""))
    ranged = rules.row("pantheon.skills", family).get("type") == "Ranged"
    damage = row["damage"] if type(row.get("damage")) is int else _listed_damage(fields, size, family, rules)
    lead = _attribute_named(known.get("lead"), "wits" if ranged else "strength")
    return Weapon(name, lead, family, size, None if damage is None else max(damage, 1), ranged)


def weapons(fields: Fields, rules: Rulebook) -> dict[str, Weapon]:
    """Return the weapons on the sheet, then bare hands, by action key."""
    table = keyed_rows(fields, "weapons")
    table.setdefault(f"weapons:{UNARMED}", {"name": UNARMED})
    return {key: weapon_from(fields, row, rules) for key, row in table.items()}


def max_health(fields: Fields, rules: Rulebook) -> int | None:
    factor = "pantheon.large_health_factor" if fields.get("large") is True else "pantheon.health_factor"
    endurance = attribute(fields, "endurance")
    return None if endurance is None else endurance * rules.number(factor)


def health(fields: Fields, rules: Rulebook) -> int | None:
    left = fields.get("health")
    return left if type(left) is int else max_health(fields, rules)


def fatigue_penalty(fields: Fields, rules: Rulebook) -> int:
    """Return what comes off each test: 1 for each point of Fatigue beyond Endurance."""
    fatigue, endurance = int_field(fields, "fatigue"), attribute(fields, "endurance")
    if not fatigue or endurance is None or rules.value("pantheon.fatigue") == "ignored":
        return 0
    return max(fatigue - endurance, 0)


def defence(fields: Fields, rules: Rulebook, in_hand: str = "", prone: bool = False) -> int | None:
    """Return Defence, or None without Agility. `in_hand` is a weapon's action key, the first weapon's by default."""
    agility = 0 if prone or fields.get("large") is True else attribute(fields, "agility")
    if agility is None:
        return None
    carried = weapons(fields, rules)
    held = carried.get(in_hand) or next(iter(carried.values()))
    shielded = fields.get("shield") is True or any(fold(w.name) == "buckler" for w in carried.values())
    bonus = rules.number("pantheon.shield_bonus") if shielded and held.size != "Two-handed" else 0
    return agility // 2 + bonus
