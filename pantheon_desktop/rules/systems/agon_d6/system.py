"""AGON D6 heroes and their opponents."""

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.model.records import Fields, RecordReader, int_field, is_id, words_field
from pantheon_desktop.model.text import counted, signed
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, MissingNumber, Options, Outcome
from pantheon_desktop.rules.contract import (
    Advance,
    Badge,
    Crib,
    FieldNote,
    Harm,
    HeroPoints,
    SheetReading,
    Status,
    System,
)
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.systems.agon_d6.foe_traits import (
    FEARSOME,
    RELENTLESS,
    harm_to_hero,
    has,
    trait_names,
)
from pantheon_desktop.rules.systems.agon_d6.pool import LADDER, PoolCheck, add_five, rung
from pantheon_desktop.rules.systems.agon_d6.vocabulary import AGON_SKILLS

PENALTY = "−1 next"
_WEAPONS = ("spear", "sword", "aim")
_PURPOSES: dict[str, Purpose] = {
    "spear": "attack",
    "sword": "attack",
    "aim": "attack",
    "wrestle": "attack",
    "heal": "care",
}
CARE_WORKS_ON = 5  # the lowest yes that has no condition


class Agon(System):
    """The rules of AGON D6."""

    id = "agon-d6"
    has_initiative = False
    options = ("modifier", "bonus", "advantage")
    bonus = ("Trait", "The heroic trait suits this roll")
    hero_points = HeroPoints(
        field="fate",
        limit="legend",
        title="Fate",
        reroll="Reroll the pool",
        boost="Add a 5",
        favour="Find a needed item",
        boost_reason="Added a 5 to",
        favour_reason="Found a needed item",
        exhausted="Fate has reached Legend, and the hero retires",
        retirement="has met their Fate, and retires",
    )
    god_followed = "patron"
    conditions = (PENALTY, "Pinned", "Blinded", "Entangled")
    quick_fields = ("toughness", "minor", "immune")
    sleep_does = "Sleep clears every light wound, and 1 of an opponent’s harm."
    rewards = "Goals that the gods set earn Glory. A finished adventure adds 1 to Legend."
    currency = "glory"
    costs = ("fate",)
    charisma_field = "grace"
    crib = Crib(
        "Take the highest die · each further six adds one",
        tuple(("9+" if at == 8 else str(at + 1), *LADDER[at][:2]) for at in range(9)),
    )

    def favoured_skills(self, fields: Fields, source: str) -> list[str]:
        """Return the skills that the "trait" or the "patron" helps: as on the sheet, or else from the list."""
        listing = "agon.traits" if source == "trait" else "agon.gods"
        return words_field(fields, f"{source}_skills") or words_field(
            self.rules.row(listing, fields.get(source)), "skills"
        )

    def follow(self, changes: Fields, reader: RecordReader) -> Fields:
        """Copy a patron's skills to the hero, whose pools must be right even while the god is hidden."""
        followed: Fields = {}
        if "trait" in changes and self.rules.row("agon.traits", changes["trait"]):
            followed["trait_skills"] = None
        if "patron" in changes:
            god = reader.get(changes["patron"]) if is_id(changes["patron"]) else None
            own = {"patron": god.name, "patron_skills": god.fields.get("spheres")} if god else {}
            followed["patron_skills"] = self.favoured_skills(own, "patron") or None
        return followed

    def listed_god(self, name: str) -> Fields:
        row = self.rules.row("agon.gods", name)
        listed = {"domains": words_field(row, "domains"), "spheres": words_field(row, "skills")}
        return {key: value for key, value in listed.items() if value}

    def starting_fields(self, kind: str) -> Fields:
        return {"legend": self.legend({})} if kind == "character" else {}

    def _bonuses(self, fields: Fields) -> dict[str, list[str]]:
        return {s: [skill.lower() for skill in self.favoured_skills(fields, s)] for s in ("trait", "patron")}

    def wound_penalty(self, fields: Fields) -> int:
        light, serious = (
            max(int_field(fields, "light_wounds"), 0),
            max(int_field(fields, "serious_wounds"), 0),
        )
        if self.rules.value("agon.wounds") == "worst":
            return 2 if serious else min(light, 1)
        return light + 2 * serious

    def legend(self, fields: Fields) -> int:
        return int_field(fields, "legend", self.rules.number("agon.starting_legend"))

    def _toughness(self, fields: Fields) -> int:
        return (
            1
            if fields.get("minor") is True
            else int_field(fields, "toughness", self.rules.number("agon.toughness"))
        )

    def _wound_badges(self, fields: Fields) -> list[Badge]:
        if fields.get("dying") is True:
            return [Badge("Dying", "hurt")]
        wounds = {"Light": int_field(fields, "light_wounds"), "Serious": int_field(fields, "serious_wounds")}
        return [Badge(name if n == 1 else f"{name} ×{n}", "hurt") for name, n in wounds.items() if n > 0]

    def read(self, fields: Fields, kind: str) -> SheetReading:
        toughness = self._toughness(fields)
        harm = FieldNote(limit=toughness, counts_up=True)
        if kind == "creature":
            badges = [Badge("Fallen", "hurt")] if int_field(fields, "harm") >= toughness else []
            return SheetReading({"toughness": toughness, "harm": 0, **fields}, {"harm": harm}, badges)
        legend, penalty, bonuses = self.legend(fields), self.wound_penalty(fields), self._bonuses(fields)
        filled = {f"{source}_skills": self.favoured_skills(fields, source) for source in bonuses}
        reading = SheetReading(filled | fields, {"harm": harm})
        if fields.keys() & {"player", "fate", "legend"}:  # Someone who is only a name has no Legend yet.
            reading.fields.setdefault("legend", legend)
            reading.marks["fate"] = FieldNote(limit=legend)
        for skill in AGON_SKILLS:
            sources = [source for source, skills in bonuses.items() if skill in skills]
            pool = max(int_field(fields, skill) + len(sources) - penalty, 0)
            reading.marks[skill] = FieldNote(" · ".join(sources), pool if skill in fields else None)
        if fields.get("dying") is True:
            reading.badges.append(Badge("Dying", "hurt"))
        elif penalty:
            reading.badges.append(Badge(f"Wounded {signed(-penalty)}", "hurt"))
        if int_field(fields, "fate") >= legend and fields.get("status", "Active") == "Active":
            reading.notes.append("Fate has reached Legend: it is time for this hero to retire.")
        for source, skills in bonuses.items():
            if strange := [skill for skill in skills if skill not in AGON_SKILLS]:
                reading.notes.append(f"The {source} names “{strange[0]}”, which is not a skill.")
        return reading

    def actions(self, fields: Fields) -> list[Action]:
        bonuses = self._bonuses(fields).values()
        best = max(_WEAPONS, key=lambda s: int_field(fields, s) + sum(s in skills for skills in bonuses))
        skills = dict.fromkeys((best, *_PURPOSES, *AGON_SKILLS))
        return [Action(skill, skill.title(), _PURPOSES.get(skill, "test")) for skill in skills]

    def missing(self, combatant: Combatant) -> list[str]:
        armed = any(type(combatant.fields.get(skill)) is int for skill in _WEAPONS)
        return [] if armed or combatant.side == "foes" else ["Spear, Sword or Aim"]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        if type(actor.fields.get(action)) is not int and options.modifier < 1:
            raise MissingNumber(
                f"{actor.name} has no dice in {action.title()}. Fill them in, or give them as the modifier."
            )
        bonuses = self._bonuses(actor.fields)
        terms = {
            "trait": 1 if options.bonus or action in bonuses["trait"] else 0,
            "patron": 1 if action in bonuses["patron"] else 0,
            "divine aid": 1 if options.advantage else 0,
            "wounds": -self.wound_penalty(actor.fields),
            "fearsome foe": -1 if has(target, FEARSOME) else 0,
            "last action": -1 if actor.has(PENALTY) else 0,
            "modifier": options.modifier,
        }
        extra = [(label, value) for label, value in terms.items() if value]
        return PoolCheck(
            action.title(),
            [("skill", int_field(actor.fields, action)), *extra],
            5 if self.rules.value("agon.fate_five") == "plus" else 0,
        )

    def settle(
        self,
        fight: Fight,
        actor: Combatant,
        action: Action,
        target: Combatant | None,
        outcome: Outcome | None,
    ) -> str:
        actor.remove_condition(PENALTY)
        if outcome is None or target is None:
            return ""
        if action.purpose == "care":
            return self._care(target, outcome.result)
        return self._attack(fight, actor, target, rung(outcome.result))

    def boost(self, outcome: Outcome) -> Outcome:
        return add_five(outcome, self.rules.value("agon.fate_five"))

    def _care(self, patient: Combatant, result: int) -> str:
        if result < CARE_WORKS_ON:
            return f"{patient.name} got no better" + (
                " yet: the GM names what it takes" if result == 4 else ""
            )
        effects = [self.harm(patient, "tend", 1)] if int_field(patient.fields, "light_wounds") else []
        if patient.fields.get("dying") is True or int_field(patient.fields, "serious_wounds"):
            effects.append(f"{patient.name} had help, and will need long care")
        return "; ".join(effects) or f"{patient.name} had no wound to tend"

    def _attack(self, fight: Fight, actor: Combatant, target: Combatant, result: int) -> str:
        in_play = [c for c in fight.combatants if not c.gone and not self.is_out(c)]
        standing = [c for c in in_play if c.side != actor.side]
        if result < 6:
            outnumbered = sum(c.count for c in standing) > len(in_play) - len(standing)
            hurt = [self.harm(actor, harm, 1)] if (harm := harm_to_hero(result, target, outnumbered)) else []
            if result == 5:
                fight.add_condition(actor, PENALTY, 1)
                hurt.append("−1 die on the next action")
            return "; ".join(hurt) or "nothing came of it"
        is_immune, holds_on = target.fields.get("immune") is True, has(target, RELENTLESS)
        if result == 9:
            routed = [c for c in standing if not has(c, RELENTLESS)]
            for opponent in routed:
                opponent.gone = True
            if len(routed) == len(standing):
                return "total victory: the survivors fled or surrendered"
            if not holds_on:
                return "all but the relentless fled or surrendered"
        if is_immune:
            return f"no weapon can hurt {target.name}"
        if holds_on:
            result = min(result, 7)
        if not self.fights_in_groups(target.fields):
            return self.harm(target, ("wound", "wound badly", "kill")[result - 6], 1)
        kills = 1 if result == 6 else self.rules.number(f"agon.kills_on_{result}")
        others = (
            c for c in standing if c is not target and not c.hidden and c.fields.get("immune") is not True
        )
        effects = []
        for group in (target, *(other for other in others if self.fights_in_groups(other.fields))):
            if fallen := min(kills, group.count):
                kills -= fallen
                effects.append(self.harm(group, "fell", fallen))
        return "; ".join(effects)

    def situation(self, actor: Combatant) -> object:
        return self.wound_penalty(actor.fields), actor.has(PENALTY)

    def takes_turns(self, combatant: Combatant) -> bool:
        return combatant.side == "party"

    def fights_in_groups(self, fields: Fields) -> bool:
        return fields.get("minor") is True

    def is_out(self, combatant: Combatant) -> bool:
        fields = combatant.fields
        if combatant.side == "party":
            return fields.get("dying") is True
        return combatant.count <= 0 or int_field(fields, "harm") >= self._toughness(fields)

    def status(self, combatant: Combatant) -> Status:
        fields = combatant.fields
        if combatant.side == "party":
            return Status(self._wound_badges(fields))
        if self.is_out(combatant):
            return Status([Badge("Fallen", "hurt")])
        traits = [Badge(name, "mixed") for name in trait_names(fields)]
        if fields.get("immune") is True:
            return Status([Badge("Immune"), *traits])
        if self.fights_in_groups(fields):
            return Status([Badge("Minor"), *traits])
        return Status(traits, (self._toughness(fields) - int_field(fields, "harm"), self._toughness(fields)))

    def harms(self, combatant: Combatant) -> list[Harm]:
        if combatant.side == "party":
            return [
                Harm("light", "Light wound"),
                Harm("serious", "Serious wound"),
                Harm("dying", "Dying"),
                Harm("tend", "Tend light wounds"),
                Harm("revive", "Pull back from death"),
            ]
        if self.fights_in_groups(combatant.fields):
            return [Harm("fell", "Kill", True), Harm("reinforce", "Reinforce", True)]
        return [
            Harm("wound", "Wound"),
            Harm("wound badly", "Serious wound"),
            Harm("kill", "Kill"),
            Harm("mend", "Heal"),
        ]

    def harm(self, combatant: Combatant, key: str, amount: int) -> str:
        fields, name = combatant.fields, combatant.name
        match key:
            case "light" | "serious":
                fields[f"{key}_wounds"] = int_field(fields, f"{key}_wounds") + 1
                return f"{name} took a {key} wound"
            case "dying" | "revive":
                fields["dying"] = key == "dying"
                return f"{name} lay dying" if fields["dying"] else f"{name} came back from the brink"
            case "tend":
                fields["light_wounds"] = 0
                return f"{name} had their light wounds tended"
            case "fell":
                fallen = min(amount, combatant.count)
                combatant.count -= fallen
                return f"{name}: {fallen} killed, {combatant.count or 'none'} left"
            case "reinforce":
                combatant.count += amount
                return f"{name}: {amount} more arrived"
        toughness = self._toughness(fields)
        change = {"wound": 1, "wound badly": 2, "kill": toughness, "mend": -1}[key]
        fields["harm"] = min(max(int_field(fields, "harm") + change, 0), toughness)
        if fields["harm"] == toughness:
            return f"{name} fell"
        left = counted(toughness - fields["harm"], "Toughness", "Toughness")
        return f"{name} {'recovered' if change < 0 else 'took a wound'}, {left} left"

    def rest(self, fields: Fields, long: bool) -> Fields:
        if long:
            return dict.fromkeys(("light_wounds", "serious_wounds", "dying", "harm"))
        harm = min(int_field(fields, "harm"), self._toughness(fields))
        return {"light_wounds": None, "harm": harm - 1 if harm > 1 else None}

    def is_dying(self, fields: Fields) -> bool:
        return fields.get("dying") is True

    def pull_back(self, fields: Fields) -> Fields:
        return {"dying": None}

    def recovers(self, fields: Fields, kind: str) -> bool:
        """Tell whether rest can help.

        A fallen creature is slain, but a character is dead only once their status says so.
        """
        return kind != "creature" or int_field(fields, "harm") < self._toughness(fields)

    def smite(self, fields: Fields, severity: int) -> Fields:
        victim = Combatant(0, "", "party", dict(fields))
        self.harm(victim, ("light", "serious", "dying")[severity - 1], 1)
        return victim.fields

    def advances(self, fields: Fields) -> list[Advance]:
        dice = {skill: fields[skill] for skill in AGON_SKILLS if type(fields.get(skill)) is int}
        return [
            Advance(f"{skill.title()} {now} → {now + 1}", now + 1, {skill: now + 1})
            for skill, now in dice.items()
        ]
