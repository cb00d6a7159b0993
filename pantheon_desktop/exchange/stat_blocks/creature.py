"""A creature as it is read, a labelled line at a time, into the fields of the d20 creature's sheet."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pantheon_desktop.exchange.stat_blocks.actions import DICE, read_rolls, split_uses
from pantheon_desktop.exchange.stat_blocks.wording import signed_number, spaced_dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.model.values import parse_decimal

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
BY_INITIALS = {ability[:3]: ability for ability in ABILITIES}
TRAITS, LEGENDARY = "traits", "legendary_actions"
_SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
KIND_LINE = re.compile(rf"({_SIZE}(?: or (?:{_SIZE}|smaller))?)\b,? ?(.*)", re.IGNORECASE)
_TABLES = {
    **dict.fromkeys(("traits", "specialabilities", "specialtraits", "features"), TRAITS),
    **dict.fromkeys(("actions", "attacks"), "actions"),
    "bonusactions": "bonus_actions",
    "reactions": "reactions",
    "legendaryactions": LEGENDARY,
}
_CONDITIONS = re.compile(
    "(?:blinded|charmed|deafened|exhaust|frightened|grappled|incapacitated|paraly|petrified|poisoned|prone"
    "|restrained|stunned|unconscious)"
)
_NOTHING = ("", "-", "--", "—", "–", "⏤", "none", "n/a")
_BONUS = re.compile(r"([^\W\d][^,;:+−–]{0,40}?)(?::? |:|(?=\+))([-+−–] ?[0-9]{1,2})")  # "Work-3" is a rank.
_FIGURE = re.compile(r"([0-9]{1,6})(?![0-9d/]|[.,][0-9]),? ?(.*)", re.DOTALL)
_PASSIVE = re.compile(r"[,; ]{0,3}passive (?:Wisdom \()?Perception\)?:? ([0-9]{1,2})\b\.?", re.IGNORECASE)
_EXPERIENCE = re.compile(r"([0-9][0-9,]{0,8}) ?XP|XP ([0-9]{1,3}(?:,?[0-9]{3}){0,2})", re.IGNORECASE)
_PROFICIENCY = re.compile(r"(?:PB|Proficiency Bonus):? \+([0-9]{1,2})", re.IGNORECASE)
_LEGENDARY_USES = re.compile(r"take ([0-9]) legendary actions|Action Uses: ([0-9])", re.IGNORECASE)
_SLOTS = re.compile(r"([1-9](?:st|nd|rd|th))[ -]level \(([1-9]) slots?\)", re.IGNORECASE)
_QUALIFIED = re.compile(r"\b(?:from|that|while|with|except|not|by)\b|\(")


def squeezed(label: str) -> str:
    """Return a label as it is looked up, so that "Armor Class" and "armor_class" are one."""
    return re.sub("[^a-z0-9]", "", label.lower()).replace("armour", "armor")


def table_for(heading: str) -> str | None:
    return _TABLES.get(squeezed(heading))


def _unbracketed(text: str) -> str:
    return re.sub(r"\A\(([^()]*)\)", r"\1", text)


def _items(text: str) -> list[str]:
    """Split a list. "Piercing and slashing from nonmagical attacks" stays whole, as its ending qualifies it all."""
    groups = [group.strip() for group in text.lower().split(";")]
    split = (
        [group] if _QUALIFIED.search(group) else re.split(", ?(?:and )?| and ", group) for group in groups
    )
    return list(dict.fromkeys(item.strip() for items in split for item in items if item.strip()))


class Creature:
    """What has been read of one creature. Whatever has no field becomes a trait, so that it stays in the block."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.fields: Fields = {}
        self.about: list[str] = []  # paragraphs of Markdown
        self.unread: list[str] = []  # the labels that were kept as text

    def add_stat(self, label: str, text: str) -> None:
        """Take a line such as "Armor Class" and "15 (leather)"."""
        if text.lower() in _NOTHING:
            return
        read = STATS.get(squeezed(label))
        if not (read and read(self, text)):
            self.unread.append(label)
            self.fields.setdefault(TRAITS, []).append({"name": label, "text": text})

    def add_ability(self, heading: str, name: str, text: str, known: Fields | None = None) -> None:
        """Take a trait or an action. `known` are cells that the file gives apart, for a text that lacks them."""
        table, (name, uses) = table_for(heading), split_uses(name.rstrip(".:"))
        if not name and not text:
            return
        if not table and heading:
            name = f"{heading}: {name}" if name else heading
        row = {key: cell for key, cell in (("name", name), ("uses", uses), ("text", text)) if cell}
        known = known or {}
        if table and table != TRAITS and name:
            row |= read_rolls(text) or known
        if "uses" in known:
            row["uses"] = known["uses"]
        if table == LEGENDARY and (count := _LEGENDARY_USES.search(f"{name}: {text}")):
            self.fields.setdefault("legendary_uses", int(count[1] or count[2]))
        for level, slots in _SLOTS.findall(text):
            self.fields.setdefault("spell_slots", []).append({"name": level, "uses": f"{slots}/day"})
        self.fields.setdefault(table or TRAITS, []).append(row)

    def finished(self) -> Fields:
        """Return the fields, with those that the game's rules give and most stat blocks leave unsaid."""
        fields = dict(self.fields)
        if "max_hit_points" in fields:
            fields["stock"] = True  # Killing one wolf must not leave the bestiary's wolf dead.
        if "dexterity" in fields:
            fields.setdefault("initiative", "1d20 + Dexterity modifier")
        for row in rows_field(fields, "skills"):
            if row["name"] == "Perception":
                fields.setdefault("passive_perception", 10 + row["bonus"])
        return fields

    def put(self, key: str, value: object) -> bool:
        """Fill in a field. Return False if it holds something else already."""
        return bool(self.fields.setdefault(key, value) == value)

    def read_kind(self, text: str) -> bool:
        """Read a line such as "Huge dragon, chaotic evil", of which any part may be missing."""
        if sized := KIND_LINE.fullmatch(text):
            self.put("size", sized[1].capitalize())
            text = sized[2]
        kind, *alignment = re.split(r", ?(?![^()]{0,80}\))", text.lower(), maxsplit=1)
        return (not kind or self.put("type", kind)) and all(self.put("alignment", a) for a in alignment)


def _text(key: str, creature: Creature, text: str) -> bool:
    return creature.put(key, text)


def _number(key: str, creature: Creature, text: str) -> bool:
    found = re.fullmatch(r"[-+−]?[0-9]{1,7}", text.replace(",", ""))
    return bool(found and creature.put(key, signed_number(found[0])))


def _armour_class(creature: Creature, text: str) -> bool:
    if not (found := _FIGURE.fullmatch(text)) or not creature.put("armour_class", int(found[1])):
        return False
    return not found[2] or creature.put("armour", _unbracketed(found[2].lstrip("; ")))


def _hit_dice(creature: Creature, text: str) -> bool:
    if not re.fullmatch(DICE, dice := _unbracketed(text)):
        return False
    dice, held = spaced_dice(dice), creature.fields.get("hit_dice", "")
    if dice.startswith(held):  # One file gives them both with their bonus and without.
        creature.fields["hit_dice"] = dice
    return bool(dice.startswith(held) or held.startswith(dice))


def _hit_points(creature: Creature, text: str) -> bool:
    if not (found := _FIGURE.fullmatch(text)) or not creature.put("max_hit_points", int(found[1])):
        return False
    return not found[2] or _hit_dice(creature, found[2])


def _initiative(creature: Creature, text: str) -> bool:
    found = re.fullmatch(r"([-+−–]?[0-9]{1,2})(?: \([0-9]{1,2}\))?", text)
    return bool(found and creature.put("initiative", spaced_dice(f"1d20{signed_number(found[1]):+}")))


def _bonuses(text: str) -> list[tuple[str, int]]:
    """Read "Dex +7, Con +10", or else nothing at all."""
    found = [_BONUS.fullmatch(part.strip()) for part in re.split("[,;\n]", text.rstrip(".,"))]
    return [(one[1].strip(), signed_number(one[2])) for one in found if one] if all(found) else []


def _saves(creature: Creature, text: str) -> bool:
    saves = [(BY_INITIALS.get(name[:3].lower()), bonus) for name, bonus in _bonuses(text)]
    return bool(saves) and all(key and creature.put(f"{key}_save", bonus) for key, bonus in saves)


def _skills(creature: Creature, text: str) -> bool:
    skills, known = (
        _bonuses(text),
        {row["name"]: row["bonus"] for row in rows_field(creature.fields, "skills")},
    )
    if skills:
        known |= {name.replace("_", " ").title().replace(" Of ", " of "): bonus for name, bonus in skills}
        creature.fields["skills"] = [{"name": name, "bonus": known[name]} for name in sorted(known)]
    return bool(skills)


def _senses(creature: Creature, text: str) -> bool:
    if (passive := _PASSIVE.search(text)) and creature.put("passive_perception", int(passive[1])):
        text = (text[: passive.start()] + text[passive.end() :]).strip(",; ")
    return not text or creature.put("senses", text)


def _challenge(creature: Creature, text: str) -> bool:
    rating, _, rest = text.replace("½", "1/2").replace("¼", "1/4").replace("⅛", "1/8").partition(" ")
    is_read = False
    with suppress(UserError):
        is_read = creature.put("challenge", parse_decimal(rating, ""))
    if experience := _EXPERIENCE.search(rest):
        creature.put("experience", int((experience[1] or experience[2]).replace(",", "")))
    if bonus := _PROFICIENCY.search(rest):
        creature.put("proficiency_bonus", int(bonus[1]))
    return is_read and not _PROFICIENCY.sub("", _EXPERIENCE.sub("", rest, 1)).strip("();, ")


def _listed(key: str, creature: Creature, text: str) -> bool:
    for item in _items(text):
        own = "condition_immunities" if key == "immunities" and _CONDITIONS.match(item) else key
        creature.fields.setdefault(own, []).append(item)
    return True


_READERS: dict[str, Callable[[Creature, str], bool]] = {
    "armorclass ac": _armour_class,
    "armordesc armordetail": partial(_text, "armour"),
    "hitpoints hp": _hit_points,
    "hitdice hitpointsroll": _hit_dice,
    "speed": partial(_text, "speed"),
    "initiative modifier initiativebonus": _initiative,
    "savingthrows saves": _saves,
    "skills skillsaves skillbonuses": _skills,
    "senses": _senses,
    "passive passiveperception": partial(_number, "passive_perception"),
    "languages": partial(_text, "languages"),
    "challenge cr challengerating": _challenge,
    "xp experiencepoints": partial(_number, "experience"),
    "proficiencybonus pb": partial(_number, "proficiency_bonus"),
    "size": lambda creature, text: creature.put("size", text.capitalize()),
    "type": Creature.read_kind,
    "alignment": lambda creature, text: creature.put("alignment", text.lower()),
    "conditionimmunities conditionimmunity": partial(_listed, "condition_immunities"),
    "damageresistance": partial(_listed, "resistances"),
    "damageimmunity": partial(_listed, "immunities"),
    "damagevulnerability": partial(_listed, "vulnerabilities"),
    **{
        f"{key} damage{key}": partial(_listed, key)
        for key in ("resistances", "immunities", "vulnerabilities")
    },
    **{f"{key} {key[:3]}": partial(_number, key) for key in ABILITIES},
    **{f"{key}save": partial(_number, f"{key}_save") for key in ABILITIES},
}
STATS = {label: read for labels, read in _READERS.items() for label in labels.split()}
