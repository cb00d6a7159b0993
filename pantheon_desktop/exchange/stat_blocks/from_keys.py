"""Creatures given as keys and values: 5e-database, Open5e, Improved Initiative and Fantasy Statblocks."""

import json
import re
from contextlib import suppress
from typing import Any

from pantheon_desktop.exchange.stat_blocks.actions import DICE
from pantheon_desktop.exchange.stat_blocks.creature import ABILITIES, STATS, Creature, squeezed, table_for
from pantheon_desktop.exchange.stat_blocks.wording import plain_text, spaced_dice
from pantheon_desktop.model.records import Fields, as_rows

# What only the other program needs: its ids, addresses and ways of laying out.
_MACHINERY = {
    "index", "slug", "key", "id", "url", "route", "document", "documentslug", "documenturl", "v2convertedpath",
    "updatedat", "createdat", "lastupdatems", "version", "layout", "columns", "forcecolumns", "columnwidth",
    "columnheight", "dice", "render", "bestiary", "export", "statblock",
}  # fmt: skip
_PICTURES = {"image", "imageurl", "imgmain", "token"}
_DESCRIPTIONS = {"desc", "description", "shortdesc"}
_NO_STATS = {"source", "sourcebook", "pageno", "group", "environments", "forms", "path", "documenttitle"}
_NO_STATS |= {"documentlicenseurl", "player"}
_INTRODUCTIONS = {"legendarydesc": "Legendary actions", "legendarydescription": "Legendary actions"}
_INTRODUCTIONS |= {"mythicdescription": "Mythic actions"}
_POSITIONS = ("abilitiestop", "abilitiesmid", "abilitiesbot")  # Their names say only where they stand.
_TEXT_KEYS = ("desc", "content", "description", "text")
# An action's keys that only say again what its text does.
_RESTATED = {
    "attackbonus", "damagedice", "damagebonus", "damage", "dc", "usage", "actions", "actionoptions", "options",
    "multiattacktype", "spellcasting", "attacks", "actiontype", "orderinstatblock", "name", *_TEXT_KEYS,
}  # fmt: skip
DEEPEST = 12


def _title(key: str) -> str:
    return (
        " ".join(re.sub("(?<=[a-z])(?=[A-Z])", " ", key.removesuffix("_json")).split("_"))
        .strip()
        .capitalize()
    )


def _lowered(values: Fields) -> Fields:
    return {squeezed(key): value for key, value in values.items()}


def words(value: Any, depth: int = 0) -> str:
    """Return any value as plain words."""
    if depth > DEEPEST or value is None or value is False:
        return ""
    if isinstance(value, list):
        items = [text for item in value if (text := words(item, depth + 1))]
        return ("; " if any("," in item for item in items) else ", ").join(items)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if not isinstance(value, dict):
        return "yes" if value is True else plain_text(str(value))
    own = {key: item for key, item in value.items() if squeezed(key) not in ("index", "url", "key")}
    unlabelled = ("name", "value", "notes", "modifier", *_TEXT_KEYS)
    texts = ((key, words(item, depth + 1)) for key, item in own.items())
    parts = [
        text if key.lower() in unlabelled else f"{key.replace('_', ' ')} {text}"
        for key, text in texts
        if text
    ]
    return (" " if all(key.lower() in unlabelled for key in own) else ", ").join(parts)


def _bonuses(value: Any) -> str:
    """Return saves or skills as in "Dex +7, Con +10", from any of the shapes that they are given in."""
    pairs: list[tuple[Any, Any]] = []
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            return words(value)
        own = _lowered(item)
        pairs += [(own["name"], own.get("modifier", own.get("desc")))] if "name" in own else item.items()
    texts = ((words(name), words(bonus)) for name, bonus in pairs)
    signed = ((name, f"+{bonus}" if bonus.isdigit() else bonus) for name, bonus in texts if bonus)
    return ", ".join(
        bonus if squeezed(name) in STATS and ":" in bonus else f"{name} {bonus}" for name, bonus in signed
    )


def _armour(entries: list[Fields]) -> str:
    """Word 5e-database's list of armour classes as a book does: "12 (15 with mage armor)"."""
    notes = []
    for entry in entries:
        worn = words([entry.get(key) for key in ("armor", "spell", "condition", "desc")]).lower()
        worn = worn or ("natural armor" if entry.get("type") == "natural" else "")
        link = "while" if "condition" in entry else "with"
        notes.append(worn if entry is entries[0] else f"{words(entry.get('value'))} {link} {worn}")
    note = ", ".join(filter(None, notes))
    return words(entries[0].get("value")) + (f" ({note})" if note else "")


def _speed(value: Fields) -> str:
    unit = words(value.get("unit")).replace("feet", "") or "ft."
    ways = {
        way: f"{words(far)} {unit}" if type(far) in (int, float) else words(far) for way, far in value.items()
    }
    order = sorted(ways.keys() - {"unit", "hover"}, key=lambda way: (way != "walk", list(ways).index(way)))
    text = ", ".join(ways[way] if way == "walk" else f"{way} {ways[way]}" for way in order if ways[way])
    return f"{text} (hover)" if value.get("hover") else text


def _uses(usage: Any) -> str:
    if not isinstance(usage, dict):
        return words(usage)
    match usage.get("type"):
        case "per day":
            lair = f", or {words(usage['times_in_lair'])}/day in lair" if "times_in_lair" in usage else ""
            return f"{words(usage.get('times'))}/day{lair}"
        case "recharge on roll":
            return f"Recharge {words(usage.get('min_value'))}–6".replace("6–6", "6")
        case "recharge after rest":
            return "1/short rest" if "short" in words(usage.get("rest_types")) else "1/long rest"
    return words(usage)


def _add_abilities(creature: Creature, heading: str, items: list[Any]) -> None:
    for item in items:
        if not isinstance(item, dict):  # Fantasy Statblocks also takes "[Bite, It hurts.]".
            is_named = isinstance(item, list) and len(item) > 1
            name, *rest = map(words, item if is_named else ["", item])
            creature.add_ability(heading, name, ", ".join(rest))
            continue
        own, known = _lowered(item), Fields()
        texts = [words(own.get(key)) for key in _TEXT_KEYS]
        restated = _RESTATED if any(texts) else {"name", "usage"}
        texts += [
            f"{_title(k)}: {t}" for k, v in item.items() if squeezed(k) not in restated and (t := words(v))
        ]
        if uses := _uses(own.get("usage")):
            known["uses"] = uses
        if type(bonus := own.get("attackbonus")) is int and 0 < abs(bonus) < 100:
            known["to_hit"] = bonus
            extra = own.get("damagebonus")
            dice = words(own.get("damagedice")) + (f"{extra:+}" if type(extra) is int and extra else "")
            known |= {"damage": spaced_dice(dice)} if re.fullmatch(DICE, dice) else {}
        sort = f"{words(own.get('actiontype'))}s"
        text = "\n".join(filter(None, texts))
        creature.add_ability(sort if table_for(sort) else heading, words(own.get("name")), text, known)


def _add_scores(creature: Creature, label: str, value: Any, is_d20: bool) -> None:
    """Take six scores. Another game's stay as text, since its modifiers are not the sheet's."""
    if isinstance(value, list) and len(value) == len(ABILITIES):
        value = dict(zip((ability[:3].title() for ability in ABILITIES), value, strict=True))
    if isinstance(value, dict) and is_d20:
        for ability, score in value.items():
            creature.add_stat(ability, words(score))
    else:
        creature.add_stat(label, words(value))


def _add_proficiencies(creature: Creature, rows: list[Fields]) -> None:
    for row in rows:
        sort, _, name = words(row.get("proficiency")).partition(": ")
        creature.add_stat(f"{sort}s", _bonuses({name: row.get("value")}))


def _add(creature: Creature, key: str, label: str, value: Any, values: Fields) -> None:
    rows = as_rows(value)
    if key in ("stats", "abilities", "abilityscores", "abilitymods") and not rows:
        is_d20 = bool(values.keys() & {"cr", "challenge", "challengerating", "size", "actions"})
        _add_scores(creature, label, value, is_d20 and key != "abilitymods")
    elif key == "armorclass" and rows and "value" in rows[0]:
        creature.add_stat(label, _armour(rows))
    elif key == "proficiencies" and rows:
        _add_proficiencies(creature, rows)
    elif key in ("saves", "savingthrows", "skills", "skillsaves", "skillbonuses"):
        creature.add_stat(label, _bonuses(value))
    elif key == "speed" and isinstance(value, dict):
        creature.add_stat(label, _speed(value))
    elif key == "perception" and type(value) is int and "skills" in values:
        creature.add_stat("Skills", _bonuses({label: value}))
    elif key == "initiativemodifier" and type(value) is int and abs(value) < 100:
        if value:  # Improved Initiative adds it to the modifier of Dexterity.
            creature.put("initiative", f"1d20 + Dexterity modifier {spaced_dice(f'{value:+}').strip()}")
    elif key in _INTRODUCTIONS:
        creature.add_ability(_INTRODUCTIONS[key], "", words(value))
    elif key in ("health", "armorclass") and rows and all(row.keys() <= {"name", "desc"} for row in rows):
        for row in rows:
            creature.add_stat(words(row.get("name")), words(row.get("desc")))
    elif isinstance(value, list) and table_for(key):
        _add_abilities(creature, label, value)
    elif key not in STATS and any(_lowered(row).keys() & set(_TEXT_KEYS) for row in rows):
        is_own_name = len(rows) == 1 and squeezed(words(rows[0].get("name"))) == key
        _add_abilities(creature, "" if key in _POSITIONS or is_own_name else label, value)
    elif key == "spells" and isinstance(value, list):
        text = "\n".join(words(item) if isinstance(item, str) else _spell_line(item) for item in value)
        said = " ".join(row.get("text", "") for row in creature.fields.get("traits", ())).lower()
        if any(words(item).lower() not in said for item in value):
            creature.add_ability("", label, text)
    else:
        creature.add_stat(label, words(value))


def _spell_line(item: Any) -> str:
    return "\n".join(f"{k}: {words(v)}" for k, v in item.items()) if isinstance(item, dict) else words(item)


def _unpacked(value: Any) -> Any:
    """Open JSON that is held in a string, as Open5e and Improved Initiative hold some."""
    if isinstance(value, str) and (value == "null" or value.startswith(("{", "["))):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def from_keys(given: Fields) -> Creature:
    """Read one creature. A key that is not known keeps its name, and its value becomes words."""
    creature, facts = Creature(), []
    labels = {squeezed(key.removesuffix("_json")): _title(key) for key in given}
    values = {
        squeezed(key.removesuffix("_json")): _unpacked(value) if key.endswith("_json") else value
        for key, value in given.items()
    }
    if (subtype := words(values.get("subtype"))) and words(values.get("type")):
        values |= {"type": f"{words(values['type'])} ({subtype})", "subtype": None}
    # What introduces a list goes before it, and spells after the traits that may name them.
    for key in sorted(values, key=lambda key: (key not in _INTRODUCTIONS, key == "spells")):
        value = values[key]
        if key in _MACHINERY or value in (None, "", [], {}):
            continue
        if key == "name":
            creature.name = " ".join(words(value).split())
        elif key in _DESCRIPTIONS:
            creature.about.append(value.strip() if isinstance(value, str) else words(value))
        elif key in _PICTURES and isinstance(value, str) and value.startswith(("[[", "![[")):
            creature.about.append(f"!{value.lstrip('!')}")
        elif key in _NO_STATS or key in _PICTURES:
            text = value if key in _PICTURES and isinstance(value, str) else words(value)
            facts += [f"- {labels[key]}: {text}"] if text and not text.startswith("/api/") else []
        else:
            _add(creature, key, labels[key] or "Other", value, values)
    creature.about += ["\n".join(facts)] if facts else []
    return creature


def _is_creature(values: Fields) -> bool:
    keys = {squeezed(key) for key in values}
    return "name" in keys and bool(keys & {"hitpoints", "hp"}) and bool(keys & {"armorclass", "ac"})


def creatures_in(parsed: Any) -> list[Fields]:
    """Return the creatures in a parsed JSON file: one, a list, a page of results, or a library by ids."""
    if isinstance(parsed, dict) and not _is_creature(parsed):
        lists = (value if isinstance(value, list) else [_unpacked(value)] for value in parsed.values())
        parsed = [item for items in lists for item in items]
    rows = as_rows(parsed if isinstance(parsed, list) else [parsed])
    own = (row["fields"] if isinstance(row.get("fields"), dict) else row for row in rows)
    return [row for row in own if _is_creature(row)]
