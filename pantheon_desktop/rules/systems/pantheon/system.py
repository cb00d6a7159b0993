"""Pantheon characters and creatures, on the sheet and in a fight."""

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, MissingNumber, Options, Outcome
from pantheon_desktop.rules.contract import (
    OWED_TEST,
    Advance,
    Badge,
    Crib,
    FieldNote,
    Harm,
    SheetReading,
    Status,
    System,
)
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.systems.pantheon import scores
from pantheon_desktop.rules.systems.pantheon import statistics as stats
from pantheon_desktop.rules.systems.pantheon.checks import GRADES, TestCheck, who_may_try
from pantheon_desktop.rules.systems.pantheon.scores import AIMING, PRONE
from pantheon_desktop.rules.systems.pantheon.spells import (
    CASTING,
    DAMAGE,
    HEAL,
    SPELLS,
    Spell,
    spell_from,
    spells,
)
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES, PLAN_ROLL, RATINGS

_CARING_SKILLS = ("surgery", "mending magic")
_UNROLLED = {
    "aim": ("Aim", True, "took aim"),
    "sprint": ("Sprint", True, "sprinted"),
    "stand": ("Stand Up", True, "stood up"),
    "draw": ("Draw Weapon", True, "drew a weapon"),
    "move": ("Move", False, "moved"),
    "shout": ("Shout", False, "shouted"),
    "drop": ("Drop Weapon", False, "dropped a weapon"),
}


def _skill_action(skill: stats.Skill) -> Action:
    purpose: Purpose = "care" if fold(skill.name) in _CARING_SKILLS else "test"
    if skill.type == "Magic":
        return Action(f"skills:{skill.name}", f"{CASTING}{skill.name}", purpose)
    return Action(f"skills:{skill.name}", skill.name, purpose, full=purpose == "care")


def _rating_check(nation: Combatant, key: str, options: Options) -> Check:
    """Make a test of a nation's rating. A nation has no Luck, so an Improbable task is beyond it."""
    if type(rating := nation.fields.get(key)) is not int:
        raise MissingNumber(f"{nation.name} has no {RATINGS[key]} to test. Set it on the sheet.")
    terms = [(RATINGS[key], rating), *([("modifier", options.modifier)] if options.modifier else [])]
    return TestCheck(RATINGS[key], terms, options.grade, advantage=options.advantage, known=rating)


class Pantheon(System):
    """The rules of Pantheon."""

    id = "pantheon"
    options = ("modifier", "grade", "advantage")
    grades = GRADES
    dice_purposes = ("damage", "care", "test")
    conditions = (PRONE, AIMING, "Stunned", "Blinded", "Entangled")
    quick_fields = ("strength", "endurance", "agility", "wits", "armour", "large")
    sleep_does = "Sleep restores Health equal to Endurance, and clears Fatigue."
    rewards = "A finished goal earns each champion one skill pick."
    currency = "skill_picks"
    charisma_field = "social_skills"
    crib = Crib(
        "Attribute + skill + modifiers + d6 · reach 7",
        (
            ("6+", "Certain", "no die can fail"),
            ("1 to 5", "Roll", "score + d6 ≥ 7"),
            ("Below 1", "Unlikely", "needs a 6"),
            ("Below 1", "Improbable", "a 6, then test Luck"),
            ("Below 1", "Impossible", "no roll"),
        ),
    )

    def read(self, fields: Fields, kind: str) -> SheetReading:
        rules = self.rules
        reading = SheetReading(dict(fields))
        if (defence := stats.defence(fields, rules)) is not None:
            reading.fields.setdefault("defence", defence)
        most, left = stats.max_health(fields, rules), stats.health(fields, rules)
        if most is not None and left is not None:
            reading.fields.setdefault("health", left)
            reading.marks["health"] = FieldNote(limit=most)
            if fields.get("down") is True or left < most:
                reading.badges.append(
                    Badge("Down" if fields.get("down") else f"Health {left} of {most}", "hurt")
                )
            if left > most:
                reading.notes.append(f"Health is {left}; this Endurance gives {most}.")
        if penalty := stats.fatigue_penalty(fields, rules):
            reading.badges.append(Badge(f"Fatigued −{penalty}", "hurt"))
        if (endurance := stats.attribute(fields, "endurance")) and rules.value(
            "pantheon.fatigue"
        ) != "ignored":
            reading.marks["fatigue"] = FieldNote(f"−1 for each past {endurance}", free=endurance)
        if rows_field(fields, SPELLS):
            reading.fields[SPELLS] = [self._spell_row(fields, row) for row in rows_field(fields, SPELLS)]
        if rows_field(fields, "weapons"):
            reading.fields["weapons"] = [
                self._weapon_row(fields, row) for row in rows_field(fields, "weapons")
            ]
        if rows_field(fields, "skills"):
            reading.fields["skills"] = [self._skill_row(row) for row in rows_field(fields, "skills")]
        if len(stats.merged_skills(rows_field(fields, "skills"))) < len(rows_field(fields, "skills")):
            reading.notes.append("A skill is listed twice, so its levels add up.")
        for skill in stats.skills(fields, rules):
            if skill.level > skill.cap:
                reading.notes.append(
                    f"{skill.name} is at level {skill.level}; the rules stop at {skill.cap}."
                )
        if kind == "character":
            high = (label for key, label in ATTRIBUTES.items() if int_field(fields, key) > 6)
            reading.notes += [f"{label} is above 6, where the five species stop." for label in high]
        held = next(iter(stats.weapons(fields, rules).values()))
        if fields.get("shield") is True and held.size == "Two-handed":
            reading.notes.append("The first weapon takes two hands, so the shield adds no Defence with it.")
        return reading

    def _weapon_row(self, fields: Fields, row: Fields) -> Fields:
        weapon = stats.weapon_from(fields, row, self.rules)
        filled = {"lead": ATTRIBUTES[weapon.lead], "family": weapon.family, **row}
        if weapon.damage is not None:
            filled["damage"] = weapon.damage
        if (lead := stats.attribute(fields, weapon.lead)) is not None:
            filled["attack"] = lead + stats.skill_level(fields, weapon.family)
        return filled

    def _skill_row(self, row: Fields) -> Fields:
        skill = stats.skill_from(row, self.rules)
        filled = {"attribute": ATTRIBUTES[skill.attribute], "level": skill.level, **row}
        covers = self.rules.row("pantheon.skills", skill.name).get("covers")
        return {"covers": covers, **filled} if covers else filled

    def _spell_row(self, fields: Fields, row: Fields) -> Fields:
        spell = spell_from(row, self.rules)
        filled = {"target": spell.target, **row}
        if spell.amount:
            filled["amount"] = spell.amount
        if (intellect := stats.attribute(fields, "intellect")) is not None:
            filled["score"] = intellect + stats.skill_level(fields, spell.skill)
        return filled

    def actions(self, fields: Fields) -> list[Action]:
        skills = stats.skills(fields, self.rules)
        return [
            *(
                Action(key, weapon.name, "attack")
                for key, weapon in stats.weapons(fields, self.rules).items()
            ),
            *(spell.action(key) for key, spell in spells(fields, self.rules).items()),
            *(_skill_action(skill) for skill in skills if skill.type == "Magic"),
            *(Action(key, label, rolls=False, full=full) for key, (label, full, _) in _UNROLLED.items()),
            *(_skill_action(skill) for skill in skills if skill.type == "General"),
            *(Action(key, label, full=False) for key, label in ATTRIBUTES.items()),
            Action(PLAN_ROLL, "Plan Roll", full=False),
        ]

    def variants(self, action: Action) -> list[Action]:
        is_weapon = action.key.startswith("weapons:")
        return [other for other in super().variants(action) if not (is_weapon and other.purpose == "care")]

    def anyone_may_try(self, action: str) -> bool:
        return not action.startswith(("weapons:", f"{SPELLS}:"))

    def best_placed(self, scores: dict[str, int]) -> list[str]:
        return who_may_try(scores)

    def missing(self, combatant: Combatant) -> list[str]:
        weapon = next(iter(stats.weapons(combatant.fields, self.rules).values()))
        needed = dict.fromkeys((weapon.lead, "endurance", "agility", "will", "wits"))
        if weapon.damage is None:
            needed["strength"] = None
        return [ATTRIBUTES[key] for key in needed if stats.attribute(combatant.fields, key) is None]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        if action.startswith("weapons:"):
            return scores.weapon_check(actor, action, target, options, self.rules)
        if action in RATINGS:
            return _rating_check(actor, action, options)
        return scores.skill_check(actor, action, target, options, self.rules)

    def settle(
        self,
        fight: Fight,
        actor: Combatant,
        action: Action,
        target: Combatant | None,
        outcome: Outcome | None,
    ) -> str:
        if action.full:
            actor.remove_condition(AIMING)
        actor.fields.update(self.toll(actor.fields, action))
        if outcome is None:
            return self._perform(fight, actor, action.key) if action.key in _UNROLLED else ""
        if action.key == OWED_TEST:
            actor.tests_owed = max(actor.tests_owed - 1, 0)
            actor.tests_made += 1
            if outcome.tone == "good":
                return f"{actor.name} fought on"
            actor.fields["down"] = True
            return f"{actor.name} went down"
        if target is None:
            return ""
        if action.dice is not None:
            return self.harm(target, "heal" if action.purpose == "care" else "damage", max(outcome.result, 0))
        if action.key.startswith(f"{SPELLS}:") and outcome.tone == "good":
            spell = spells(actor.fields, self.rules).get(action.key)
            if spell and spell.effect:
                return self._take_effect(fight, spell, target)
        if outcome.damage:
            return self.harm(target, "damage", outcome.damage)
        return f"the GM says what it does to {target.name}" if outcome.tone == "good" else ""

    def _take_effect(self, fight: Fight, spell: Spell, target: Combatant) -> str:
        if fold(spell.effect) in (DAMAGE, HEAL):
            return self.harm(target, fold(spell.effect), spell.amount or 0)
        fight.add_condition(target, spell.effect, spell.amount)
        return f"{target.name}: {spell.effect}" + (
            f" for {counted(spell.amount, 'turn')}" if spell.amount else ""
        )

    def _tire(self, fields: Fields) -> Fields:
        if self.rules.value("pantheon.fatigue") == "ignored":
            return {}
        return {"fatigue": int_field(fields, "fatigue") + 1}

    def toll(self, fields: Fields, action: Action) -> Fields:
        return self._tire(fields) if action.key == "sprint" or action.label.startswith(CASTING) else {}

    def go_without_sleep(self, fields: Fields) -> Fields:
        return self._tire(fields)

    def _perform(self, fight: Fight, actor: Combatant, action: str) -> str:
        if action == "aim":
            fight.add_condition(actor, AIMING)
        elif action == "stand":
            actor.remove_condition(PRONE)
        elif action in ("draw", "drop"):
            keys = list(stats.weapons(actor.fields, self.rules))
            others = (key for key in keys[:-1] if key != (actor.action or keys[0]))
            actor.action = keys[-1] if action == "drop" else next(others, keys[0])
        return f"{actor.name} {_UNROLLED[action][2]}"

    def initiative(self, fields: Fields, dice: Dice) -> int | None:
        """Return Wits, plus a d6 if initiative is rolled. Without Wits it is left for the GM to type."""
        wits = stats.attribute(fields, "wits")
        if wits is None or self.rules.value("pantheon.initiative") != "rolled":
            return wits
        return wits + dice.roll(6)

    def situation(self, actor: Combatant) -> object:
        return actor.tests_made, actor.fields.get("fatigue")

    def tiebreak(self, fields: Fields) -> int:
        return int_field(fields, "wits")

    def begin_turn(self, combatant: Combatant) -> None:
        if combatant.fields.get("health") == 0:
            combatant.tests_owed += 1

    def is_out(self, combatant: Combatant) -> bool:
        return combatant.fields.get("down") is True

    def status(self, combatant: Combatant) -> Status:
        if self.is_out(combatant):
            return Status([Badge("Down", "hurt")])
        left, most = (
            stats.health(combatant.fields, self.rules),
            stats.max_health(combatant.fields, self.rules),
        )
        badges = [Badge("Will test", "mixed")] if combatant.tests_owed else []
        if penalty := stats.fatigue_penalty(combatant.fields, self.rules):
            badges.append(Badge(f"Fatigued −{penalty}", "mixed"))
        if left is None:
            return Status([Badge("No Endurance given", "mixed", for_gm=True)])
        return Status([*badges, Badge(f"Health {left}")]) if most is None else Status(badges, (left, most))

    def harms(self, combatant: Combatant) -> list[Harm]:
        return [Harm("damage", "Damage", True), Harm("heal", "Heal", True), Harm("down", "Put down")]

    def harm(self, combatant: Combatant, key: str, amount: int) -> str:
        fields, name = combatant.fields, combatant.name
        left = stats.health(fields, self.rules)
        if key == "down":
            fields["down"] = True
            return f"{name} went down"
        if key == "heal" and amount:
            fields.pop("down", None)
        if left is None:
            return f"The sheet of {name} has no Endurance, so the {amount} is not counted"
        if key == "heal":
            most = stats.max_health(fields, self.rules)
            fields["health"] = healed = left + amount if most is None else max(left, min(left + amount, most))
            if healed:
                combatant.tests_owed = combatant.tests_made = 0
            return f"{name} healed {healed - left}"
        fields["health"] = max(left - amount, 0)
        if fields["health"] or not amount or self.is_out(combatant):
            return f"{name} took {amount} damage"
        combatant.tests_owed += 1
        return f"{name} took {amount} damage and must test Will"

    def rest(self, fields: Fields, long: bool) -> Fields:
        left, most = stats.health(fields, self.rules), stats.max_health(fields, self.rules)
        if left is None or most is None:
            return {"down": None, "fatigue": None} if left != 0 else {"fatigue": None}
        rested = left + int_field(fields, "endurance")
        return {"health": None if long or rested >= most else rested, "down": None, "fatigue": None}

    def smite(self, fields: Fields, severity: int) -> Fields:
        left, most = stats.health(fields, self.rules), stats.max_health(fields, self.rules)
        changes: Fields = {"down": True} if severity == 3 else {}
        if left is not None:
            changes["health"] = max(left - (most or left) * severity // 3, 0)
        return changes

    def advances(self, fields: Fields) -> list[Advance]:
        own = stats.merged_skills(rows_field(fields, "skills"))
        known = {skill.name: skill for skill in stats.skills(fields, self.rules)}
        raised = [
            Advance(
                f"{name} {skill.level} → {skill.level + 1}",
                1,
                {
                    "skills": [
                        row | {"level": skill.level + 1} if row.get("name") == name else row for row in own
                    ]
                },
            )
            for name, skill in known.items()
            if skill.level < skill.cap
        ]
        new = (row["name"] for row in self.rules.rows("pantheon.skills") if row["name"] not in known)
        return raised + [
            Advance(f"Learn {name}", 1, {"skills": [*own, {"name": name, "level": 1}]}) for name in new
        ]
