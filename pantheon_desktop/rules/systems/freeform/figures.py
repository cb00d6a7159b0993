"""What a fight reads from one combatant's sheet, by the roles that the designer gave its fields."""

import re
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.formulas import SAVE
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.sheets import USES, Role, load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules import sheet_rolls
from pantheon_desktop.rules.action_keys import row_keys
from pantheon_desktop.rules.actions import Action, ActionRow
from pantheon_desktop.rules.blows import HEALING, Save, does_good, read_save
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.formulas import PLUS, Calculation, with_numbers
from pantheon_desktop.rules.purposes import guess_purpose, name_words
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.sheet_rolls import DAMAGE, TO_HIT
from pantheon_desktop.rules.systems.freeform.routines import read_routine

ACTION_ROLES: tuple[Role, ...] = (
    "actions", "bonus actions", "reactions", "legendary actions", "spell list", "traits",
)  # fmt: skip
DAMAGE_TYPE = "damage_type"  # a column of a table of actions
CONDITIONS = "fights.conditions"  # the house rule that lists them
_ARMOUR_CLASS = ("armour class", "armor class", "ac")
_SAMPLES = 40  # rolls from which a forecast judges how much some dice do


def _damage_parts(row: Fields, name: str) -> tuple[tuple[str, str], ...]:
    """Pair each part of the damage with its type. Parts beyond the last type are of that type."""
    if not row.get(DAMAGE):
        return ()
    kinds = [kind.strip() for kind in re.split("[,;]", str(row.get(DAMAGE_TYPE) or ""))]
    if kinds == [""] and not row.get(SAVE) and guess_purpose(name, "", among_attacks=False) == "care":
        kinds = [HEALING]
    parts = str(row[DAMAGE]).split(PLUS)
    return tuple((dice, kinds[min(at, len(kinds) - 1)]) for at, dice in enumerate(parts))


class Figures:
    """One combatant's defence, saves, resistances and actions. Each is worked out when it is first wanted."""

    def __init__(self, combatant: Combatant, rules: Rulebook) -> None:
        self._combatant = replace(combatant, fields=dict(combatant.fields))
        self.sheet = load_sheet(combatant.sheet)
        self.rules = rules
        self._saves: dict[str, str] = {}
        self._averages: dict[str, float] = {}

    @cached_property
    def calculation(self) -> Calculation:
        return Calculation(self.sheet, self._combatant.fields)

    def number(self, role: Role) -> int | None:
        for field in self.sheet.with_role(role):
            value = (self.calculation.fields if field.formula else self._combatant.fields).get(field.key)
            if type(value) is int:
                return value
        return None

    @cached_property
    def armour_class(self) -> object:
        """Find it by name, in a field of the sheet, an imported one, or a row of the stats."""
        fields = self.calculation.fields
        stats = ((str(row.get("name", "")), row.get("value")) for row in rows_field(fields, "stats"))
        named = (v for name, v in (*fields.items(), *stats) if " ".join(name_words(name)) in _ARMOUR_CLASS)
        return next((value for value in named if value is not None), None)

    @cached_property
    def initiative(self) -> notation.Node | None:
        """Their own dice, or else those that the sheet starts with, which an import leaves out."""
        fields, usual = self._combatant.numbers, self.sheet.fields.get("initiative")
        dice = fields.get("initiative", (usual and usual.default) or "")
        with suppress(UserError):
            return notation.parse(with_numbers(str(dice), fields))
        return None

    @cached_property
    def legendary_uses(self) -> int:
        """How many they have in a round: the usual number, if the sheet lists some and gives none."""
        if (given := self.number("legendary uses")) is not None:
            return given
        has_any = any(self._combatant.fields.get(f.key) for f in self.sheet.with_role("legendary actions"))
        return self.rules.number("fights.legendary_uses") if has_any else 0

    def words(self, role: Role) -> set[str]:
        values = [self._combatant.fields.get(field.key) for field in self.sheet.with_role(role)]
        return {word for value in values if value for word in name_words(str(value))}

    @cached_property
    def _treatments(self) -> dict[Role, set[str]]:
        roles: tuple[Role, ...] = ("immunities", "resistances", "vulnerabilities")
        return {role: words for role in roles if (words := self.words(role))}

    def treats(self, kind: str) -> list[Role]:
        """List which of immunities, resistances and vulnerabilities cover a type of damage."""
        if not self._treatments:
            return []
        own = set(name_words(kind)) - {"and", "damage"}
        is_magical = bool(own & {"magic", "magical"})
        return [
            role
            for role, words in self._treatments.items()
            if ("all" in words or (own - {"magic", "magical"}) & words)
            and not (is_magical and words & {"nonmagical", "non"})
        ]

    def resists_condition(self, name: str) -> bool:
        words = set(name_words(name))
        return bool(words) and words <= self.words("condition immunities")

    def save_dice(self, name: str) -> str:
        """Return the dice of the save whose name has a word that starts so, as Dex does Dexterity."""
        if name not in self._saves:
            self._saves[name] = ""
            start = next(iter(name_words(name)), "")
            for field in self.sheet.with_role("save"):
                if start and any(word.startswith(start) for word in name_words(field.title)):
                    with suppress(UserError):
                        self._saves[name] = self.calculation.roll(field.dice or f"1d20 + {field.key}")
                    break
        return self._saves[name]

    def _with_borrowed_rolls(self) -> Fields:
        """Give a row without dice, such as "Tail attack", those of the action that it names."""
        fields = dict(self._combatant.fields)
        rolled = [
            (set(name_words(str(row.get(table.columns[0].key, "")))), row)
            for table in self.sheet.with_role("actions")
            for row in rows_field(fields, table.key)
            if table.columns and row.get(TO_HIT) is not None
        ]

        def lent(row: Fields, name: object) -> Fields:
            if row.get(TO_HIT) is not None or row.get(DAMAGE):
                return row
            own = set(name_words(str(name))) - {"attack"}
            lender = next((other for words, other in rolled if words and words == own), {})
            return row | {key: lender[key] for key in (TO_HIT, DAMAGE, DAMAGE_TYPE, SAVE) if key in lender}

        for table in self.sheet.with_role("legendary actions"):
            if table.columns:
                rows = rows_field(fields, table.key)
                fields[table.key] = [lent(row, row.get(table.columns[0].key)) for row in rows]
        return fields

    def _save(self, cell: object) -> Save | None:
        text = self.calculation.save(str(cell)) if cell else ""
        return read_save(text, self.rules.number("fights.save_difficulty"))

    def _row_actions(self, row: ActionRow, cells: Fields, rolled: dict[str, Action]) -> list[Action]:
        first, damage = rolled.pop(row.key, None), rolled.pop(f"{row.key} damage", None)
        if first is None and row.save and row.role != "traits":  # It harms nobody, but calls for saves.
            first = sheet_rolls.dice_action(row.key, row.name, "0", "damage")
        if first is None:
            is_used = cells.get(USES) or (row.role != "traits" and not read_routine(row.text, []))
            return [Action(row.key, row.name, rolls=False, full=False, row=row)] if is_used else []
        if first.purpose == "damage":
            purpose = "care" if row.damage and does_good(row.damage[0][1]) else first.purpose
            first = replace(first, label=row.name, purpose=purpose)
        return [replace(action, row=row) for action in (first, damage) if action]

    @cached_property
    def actions(self) -> list[Action]:
        """Every roll that the sheet spells out, and each row without dice that can be used."""
        fields = self._with_borrowed_rolls()
        rolled = {a.key: a for a in sheet_rolls.sheet_actions(replace(self._combatant, fields=fields))}
        found = []
        for role in ACTION_ROLES:
            for table in self.sheet.with_role(role):
                if not table.columns or table.key == sheet_rolls.ROLLS:
                    continue
                rows, naming = rows_field(fields, table.key), table.columns[0].key
                for at, key in enumerate(row_keys(table.key, rows, naming)):
                    if name := str((cells := rows[at]).get(naming) or ""):
                        level = (
                            int_field(cells, "level") if role == "spell list" and not cells.get(USES) else 0
                        )
                        parts, save = _damage_parts(cells, name), self._save(cells.get(SAVE))
                        row = ActionRow(
                            key, name, table.key, at, role, parts, save, level, str(cells.get("text") or "")
                        )
                        found += self._row_actions(row, cells, rolled)
        return [*found, *rolled.values()]

    @cached_property
    def by_key(self) -> dict[str, Action]:
        return {action.key: action for action in self.actions}

    @cached_property
    def routine(self) -> list[Action | None]:
        """The attacks of one turn. None stands for whichever they like."""
        attacks = [a for a in self.actions if a.purpose == "attack" and a.row and a.row.role == "actions"]
        texts = (
            str(row.get("text") or "")
            for table in self.sheet.with_role("actions") + self.sheet.with_role("traits")
            for row in rows_field(self._combatant.fields, table.key)
            if row.get(TO_HIT) is None and not row.get(DAMAGE) and not row.get(USES)
        )
        return next(filter(None, (read_routine(text, attacks) for text in texts)), [None])

    def comes_with_attacks(self, row: ActionRow) -> bool:
        """Tell whether a harmless action is named in the words that give a turn's attacks, as a roar may be."""
        rows = rows_field(self._combatant.fields, row.table)
        texts = (fold(str(other.get("text") or "")) for at, other in enumerate(rows) if at != row.at)
        return not row.damage and any(fold(row.name) in text and read_routine(text, []) for text in texts)

    def average(self, action: Action) -> float:
        """Estimate the damage of an action's row. Dice that cannot be rolled do none."""
        if action.key not in self._averages:
            total, dice = 0, RandomDice(0)
            with suppress(UserError):
                for text, _ in action.row.damage if action.row else ():
                    node = notation.parse(self.calculation.roll(text))
                    total += sum(notation.roll(node, dice).total for _ in range(_SAMPLES))
            self._averages[action.key] = total / _SAMPLES
        return self._averages[action.key]
