"""Pantheon characters and creatures, on the sheet and in a fight."""

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields, rows, whole
from pantheon_desktop.rules.checks import Check, Options, Outcome, Terms
from pantheon_desktop.rules.contract import (
    OWED_TEST,
    Action,
    Advance,
    Badge,
    Crib,
    Harm,
    Mark,
    Reading,
    Status,
    System,
)
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.pantheon import statistics as stats
from pantheon_desktop.rules.pantheon.tests import TestCheck
from pantheon_desktop.rules.vocabulary import ATTRIBUTES

PRONE, AIMING = "Prone", "Aiming"
PLAN_ROLL = "plan"
_UNROLLED = {
    "aim": ("Aim", True, "takes aim"),
    "sprint": ("Sprint", True, "sprints"),
    "stand": ("Stand Up", True, "stands up"),
    "draw": ("Draw Weapon", True, "draws a weapon"),
    "move": ("Move", False, "moves"),
    "shout": ("Shout", False, "shouts"),
    "drop": ("Drop Weapon", False, "drops a weapon"),
}


def _nonzero(terms: dict[str, int]) -> Terms:
    return [(label, value) for label, value in terms.items() if value]


class Pantheon(System):
    id = "pantheon"
    options = ("modifier", "grade", "advantage")
    conditions = (PRONE, AIMING, "Stunned", "Blinded", "Entangled")
    quick_fields = ("strength", "endurance", "agility", "wits", "armour", "large")
    sleep_does = "Sleep restores Health equal to Endurance."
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

    def read(self, fields: Fields, kind: str) -> Reading:
        rules = self.rules
        reading = Reading(dict(fields))
        if "endurance" in fields:
            most, left = stats.max_health(fields, rules), stats.health(fields, rules)
            reading.fields = {"health": left, "defence": stats.defence(fields, rules), **fields}
            reading.marks["health"] = Mark(limit=most)
            if fields.get("down") is True or left < most:
                reading.badges.append(
                    Badge("Down" if fields.get("down") else f"Health {left} of {most}", "hurt")
                )
            if left > most:
                reading.notes.append(f"Health is {left}; this Endurance gives {most}.")
        if rows(fields, "weapons"):
            reading.fields["weapons"] = [self._weapon_row(fields, row) for row in rows(fields, "weapons")]
        if rows(fields, "skills"):
            reading.fields["skills"] = [self._skill_row(row) for row in rows(fields, "skills")]
        for skill in stats.skills(fields, rules):
            if skill.level > skill.cap:
                reading.notes.append(
                    f"{skill.name} is at level {skill.level}; the rules stop at {skill.cap}."
                )
        if kind == "character":
            high = (label for key, label in ATTRIBUTES.items() if whole(fields, key) > 6)
            reading.notes += [f"{label} is above 6, where the five species stop." for label in high]
        if fields.get("shield") is True and stats.weapons(fields, rules)[0].size == "Two-handed":
            reading.notes.append("The first weapon takes two hands, so the shield adds no Defence with it.")
        return reading

    def _weapon_row(self, fields: Fields, row: Fields) -> Fields:
        weapon = stats.weapon_from(row, self.rules)
        score = stats.attribute(fields, weapon.lead) + stats.skill_level(fields, weapon.family)
        return {
            "lead": ATTRIBUTES[weapon.lead],
            "family": weapon.family,
            "damage": weapon.damage,
            **row,
            "attack": score,
        }

    def _skill_row(self, row: Fields) -> Fields:
        skill = stats.skill_from(row, self.rules)
        return {"attribute": ATTRIBUTES[skill.attribute], "level": skill.level, **row}

    def actions(self, fields: Fields) -> list[Action]:
        skills = stats.skills(fields, self.rules)
        return [
            *(Action(f"weapons:{w.name}", w.name, attack=True) for w in stats.weapons(fields, self.rules)),
            *(Action(f"skills:{s.name}", f"Spell: {s.name}") for s in skills if s.type == "Magic"),
            *(Action(key, label, rolls=False, full=full) for key, (label, full, _) in _UNROLLED.items()),
            *(Action(f"skills:{s.name}", s.name, full=False) for s in skills if s.type == "General"),
            *(Action(key, label, full=False) for key, label in ATTRIBUTES.items()),
            Action(PLAN_ROLL, "Plan Roll", full=False),
        ]

    def score_terms(self, fields: Fields, action: str) -> tuple[str, Terms]:
        """The title of a test that is not an attack, and the attribute and skill behind it."""
        key, _, name = action.partition(":")
        if key == "skills":
            own = next(
                (row for row in rows(fields, key) if row.get("name") == name), {"name": name, "level": 0}
            )
            title, lead, skill = name, stats.skill_from(own, self.rules).attribute, name
        else:
            special = {
                PLAN_ROLL: ("Plan Roll", "intellect", "Strategy"),
                OWED_TEST: ("Stay up", "will", "Last Stand"),
            }
            title, lead, skill = special.get(key) or (ATTRIBUTES[key], key, "")
        level = stats.skill_level(fields, skill) if skill else 0
        return title, [(ATTRIBUTES[lead], stats.attribute(fields, lead)), *_nonzero({skill: level})]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        if action.startswith("weapons:"):
            return self._attack(actor, action.removeprefix("weapons:"), target, options)
        title, terms = self.score_terms(actor.fields, action)
        terms += _nonzero(
            {"earlier tests": -actor.tests_made * (action == OWED_TEST), "modifier": options.modifier}
        )
        return TestCheck(
            title, terms, options.grade, stats.attribute(actor.fields, "luck"), options.advantage
        )

    def _attack(self, actor: Combatant, name: str, target: Combatant | None, options: Options) -> Check:
        rules, fields = self.rules, actor.fields
        weapon = stats.weapon_from(
            next((r for r in rows(fields, "weapons") if r.get("name") == name), {"name": name}), rules
        )
        defence = armour = 0
        if target:
            defence = stats.defence(
                target.fields, rules, target.action.removeprefix("weapons:"), target.has(PRONE)
            )
            armour = whole(target.fields, "armour")
        terms = {
            weapon.family: stats.skill_level(fields, weapon.family),
            "aim": rules.number("pantheon.aim_bonus") * (weapon.ranged and actor.has(AIMING)),
            "Defence": -defence,
            "modifier": options.modifier,
        }
        weak = weapon.size == "Bow" and stats.attribute(fields, "strength") < rules.number(
            "pantheon.bow_strength"
        )
        base, telling = weapon.damage - weak - armour, rules.number("pantheon.telling_blow")
        return TestCheck(
            weapon.name,
            [(ATTRIBUTES[weapon.lead], stats.attribute(fields, weapon.lead)), *_nonzero(terms)],
            advantage=options.advantage,
            damage=lambda total: max(base + (total >= telling), 1),
        )

    def settle(
        self, fight: Fight, actor: Combatant, action: str, target: Combatant | None, outcome: Outcome | None
    ) -> str:
        if outcome is None:
            return self._perform(fight, actor, action)
        if action == OWED_TEST:
            actor.tests_owed = max(actor.tests_owed - 1, 0)
            actor.tests_made += 1
            if outcome.tone == "good":
                return f"{actor.name} fights on"
            actor.fields["down"] = True
            return f"{actor.name} is down"
        if actor.has(AIMING) and any(
            known.full for known in self.actions(actor.fields) if known.key == action
        ):
            actor.lose(AIMING)
        return self.harm(target, "damage", outcome.damage) if target and outcome.damage else ""

    def _perform(self, fight: Fight, actor: Combatant, action: str) -> str:
        _, full, told = _UNROLLED[action]
        if full:
            actor.lose(AIMING)
        if action == "aim":
            fight.impose(actor, AIMING)
        elif action == "stand":
            actor.lose(PRONE)
        elif action in ("draw", "drop"):
            names = [f"weapons:{weapon.name}" for weapon in stats.weapons(actor.fields, self.rules)]
            others = (name for name in names[:-1] if name != (actor.action or names[0]))
            actor.action = names[-1] if action == "drop" else next(others, names[0])
        return f"{actor.name} {told}"

    def initiative(self, fields: Fields, dice: Dice) -> int:
        return self.tiebreak(fields) + (
            dice.roll(6) if self.rules.value("pantheon.initiative") == "rolled" else 0
        )

    def situation(self, actor: Combatant) -> object:
        return actor.tests_made

    def tiebreak(self, fields: Fields) -> int:
        return stats.attribute(fields, "wits")

    def begin_turn(self, combatant: Combatant) -> None:
        if combatant.fields.get("health") == 0:
            combatant.tests_owed += 1

    def is_out(self, combatant: Combatant) -> bool:
        return combatant.fields.get("down") is True

    def status(self, combatant: Combatant) -> Status:
        if self.is_out(combatant):
            return Status([Badge("Down", "hurt")])
        meter = stats.health(combatant.fields, self.rules), stats.max_health(combatant.fields, self.rules)
        return Status([Badge("Will test", "mixed")] if combatant.tests_owed else [], meter)

    def harms(self, combatant: Combatant) -> list[Harm]:
        return [Harm("damage", "Damage", True), Harm("heal", "Heal", True), Harm("down", "Put down")]

    def harm(self, combatant: Combatant, key: str, amount: int) -> str:
        fields, name = combatant.fields, combatant.name
        left = stats.health(fields, self.rules)
        if key == "down":
            fields["down"] = True
            return f"{name} is down"
        if key == "heal":
            fields["health"] = healed = max(left, min(left + amount, stats.max_health(fields, self.rules)))
            fields.pop("down", None)
            combatant.tests_owed = combatant.tests_made = 0
            return f"{name} heals {healed - left}"
        fields["health"] = max(left - amount, 0)
        if fields["health"] or not amount or self.is_out(combatant):
            return f"{name} takes {amount} damage"
        combatant.tests_owed += 1
        return f"{name} takes {amount} damage and must test Will"

    def rest(self, fields: Fields, long: bool) -> Fields:
        rested = stats.health(fields, self.rules) + stats.attribute(fields, "endurance")
        return {
            "health": None if long or rested >= stats.max_health(fields, self.rules) else rested,
            "down": None,
        }

    def smite(self, fields: Fields, severity: int) -> Fields:
        left = max(stats.health(fields, self.rules) - stats.max_health(fields, self.rules) * severity // 3, 0)
        return {"health": left, "down": True} if severity == 3 else {"health": left}

    def advances(self, fields: Fields) -> list[Advance]:
        own = rows(fields, "skills")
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
