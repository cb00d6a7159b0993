"""What follows from a Pantheon sheet: Health, Defence, skills and weapons."""

from msgspec import Struct

from pantheon_desktop.model.records import Fields, rows, whole
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.vocabulary import ATTRIBUTES, attribute_key

UNARMED = "Unarmed"


class Skill(Struct, frozen=True):
    name: str
    attribute: str
    level: int
    type: str

    @property
    def cap(self) -> int:
        return 2 if self.type == "General" else 5


class Weapon(Struct, frozen=True):
    name: str
    lead: str
    family: str
    size: str
    damage: int
    ranged: bool


def attribute(fields: Fields, key: str) -> int:
    return whole(fields, key, 2 if key == "luck" else 3)


def _attribute_named(label: object, default: str) -> str:
    return key if (key := attribute_key(label)) in ATTRIBUTES else default


def skill_from(row: Fields, rules: Rulebook) -> Skill:
    known = rules.row("pantheon.skills", row.get("name")) | row
    lead = _attribute_named(known.get("attribute"), "wits")
    return Skill(str(row.get("name", "")), lead, whole(row, "level", 1), str(known.get("type", "General")))


def skills(fields: Fields, rules: Rulebook) -> list[Skill]:
    return [skill_from(row, rules) for row in rows(fields, "skills") if row.get("name")]


def skill_level(fields: Fields, name: str) -> int:
    wanted = fold(name)
    return next(
        (whole(row, "level", 1) for row in rows(fields, "skills") if fold(str(row.get("name"))) == wanted), 0
    )


def _listed_weapon(name: object, rules: Rulebook) -> Fields:
    """The list's row, found by its whole name or by either side of one like "Dagger/Knife"."""
    halves = (
        row for row in rules.rows("pantheon.weapons") if fold(str(name)) in fold(row["name"]).split("/")
    )
    return rules.row("pantheon.weapons", name) or next(halves, {})


def weapon_from(row: Fields, rules: Rulebook) -> Weapon:
    """Cells left empty come from the weapon list. An unlisted weapon is a one-handed one."""
    name = str(row.get("name", ""))
    listed = {"size": UNARMED, "family": "Brawling"} if name == UNARMED else _listed_weapon(name, rules)
    known = listed | row
    size, family = str(known.get("size", "One-handed")), str(known.get("family", ""))
    ranged = rules.row("pantheon.skills", family).get("type") == "Ranged"
    damage = whole(row, "damage", whole(rules.row("pantheon.sizes", size), "damage", 3))
    lead = _attribute_named(known.get("lead"), "wits" if ranged else "strength")
    return Weapon(name, lead, family, size, damage, ranged)


def weapons(fields: Fields, rules: Rulebook) -> list[Weapon]:
    """Those on the sheet, then bare hands."""
    return [
        weapon_from(row, rules) for row in (*rows(fields, "weapons"), {"name": UNARMED}) if row.get("name")
    ]


def max_health(fields: Fields, rules: Rulebook) -> int:
    factor = "pantheon.large_health_factor" if fields.get("large") is True else "pantheon.health_factor"
    return attribute(fields, "endurance") * rules.number(factor)


def health(fields: Fields, rules: Rulebook) -> int:
    left = fields.get("health")
    return left if type(left) is int else max_health(fields, rules)


def defence(fields: Fields, rules: Rulebook, in_hand: str = "", prone: bool = False) -> int:
    carried = weapons(fields, rules)
    held = next((weapon for weapon in carried if weapon.name == in_hand), carried[0])
    shielded = fields.get("shield") is True or any(fold(weapon.name) == "buckler" for weapon in carried)
    dodge = 0 if prone or fields.get("large") is True else attribute(fields, "agility") // 2
    return dodge + (rules.number("pantheon.shield_bonus") if shielded and held.size != "Two-handed" else 0)
