"""Making a Pantheon character."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from pantheon_desktop.dice.sources import Dice, d66, pick
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.creation import Creator, Person, StepReview
from pantheon_desktop.rules.systems.pantheon import attributes
from pantheon_desktop.rules.systems.pantheon import statistics as stats
from pantheon_desktop.rules.systems.pantheon.names import epoch_number
from pantheon_desktop.rules.systems.pantheon.vocabulary import (
    AGES,
    ATTRIBUTES,
    BACKGROUNDS,
    CLASSES,
    SPECIES,
    attribute_key,
)

PICKS = 4
MOST_LEVELS = 2
_TABLES = {"species": SPECIES, "age": AGES, "class": CLASSES, "background": BACKGROUNDS}
_FEMALE_FROM = {"Dwarf": 6, "Elf": 4, "Orc": 7}
_CARRIED_OVER = (
    *_TABLES,
    "gender",
    "true_spirit",
    "skills",
    "weapons",
    "player",
    "god",
    "team",
    "home_nation",
)


class PantheonCreator(Creator):
    """The steps of making a champion."""

    steps = (
        *("species", "age", "gender", "class", "background", "true_spirit"),
        *("attributes", "skills", "adjustment", "weapons", "name"),
    )
    villains_skip = ("true_spirit",)
    chosen_for_batches = ("species",)
    god_field, team_field, home_field = "god", "team", "home_nation"
    shared_with_home = "species"

    @property
    def epoch(self) -> int:
        return epoch_number(self.world.settings, self.rules)

    def _contradictions(self, draft: Fields) -> Fields:
        """Return the origins that the True Spirit needs in place of the draft's."""
        spirit = self.rules.row("pantheon.spirits", draft.get("true_spirit"))
        needed = {key: spirit[key] for key in ("age", "class") if spirit.get(key)}
        if spirit.get("excludes") and draft.get("background") == spirit["excludes"]:
            needed["background"] = BACKGROUNDS[0]
        return {key: value for key, value in needed.items() if draft.get(key) != value}

    def roll(self, step: str, draft: Fields, dice: Dice) -> Fields:
        if step in _TABLES:
            rolled = {step: pick(dice, _TABLES[step])}
            return {step: self._contradictions(draft | rolled).get(step, rolled[step])}
        match step:
            case "gender":
                female = dice.roll(6) >= _FEMALE_FROM.get(str(draft.get("species")), 5)
                return {step: "Female" if female else "Male"}
            case "true_spirit":
                spirit = {step: self.rules.rolled("pantheon.spirits", d66(dice))["name"]}
                return spirit | self._contradictions(draft | spirit)
            case "attributes":
                return attributes.roll(draft.get("method"), dice)
            case "skills":
                return {step: self._roll_skills(draft, dice)}
            case "adjustment":
                return {"human_gift": "Will" if dice.roll(6) <= 3 else "Luck"}
            case "weapons":
                known = {skill.name for skill in stats.skills(draft, self.rules)}
                on_sale = self._weapons_of_the_epoch()
                trained = [row for row in on_sale if row.get("family") in known]
                return {step: [{"name": pick(dice, trained or on_sale)["name"]}]}
        return super().roll(step, draft, dice)

    def _weapons_of_the_epoch(self) -> list[Fields]:
        listing, epoch = self.rules.rows("pantheon.weapons"), self.epoch
        portable = (row for row in listing if row.get("size") != "Artillery" and row["name"] != "Buckler")
        return [
            row for row in portable if int_field(row, "from", 1) <= epoch <= int_field(row, "to", 6)
        ] or listing

    def _roll_skills(self, draft: Fields, dice: Dice) -> list[Fields]:
        """Pick one weapon skill, and the rest leaning toward the character's best attributes."""

        def lean(options: list[Fields], key: str) -> Fields:
            return max(
                pick(dice, options),
                pick(dice, options),
                key=lambda row: int_field(draft, attribute_key(row.get(key))),
            )

        family = lean(self._weapons_of_the_epoch(), "lead").get("family")
        levels = Counter({str(family): dice.roll(MOST_LEVELS)} if family else {})
        others = [
            row for row in self.rules.rows("pantheon.skills") if row.get("type") not in ("Weapon", "Ranged")
        ]
        while levels.total() < PICKS and (
            open_to := [row for row in others if levels[row["name"]] < MOST_LEVELS]
        ):
            levels[lean(open_to, "attribute")["name"]] += 1
        return [{"name": name, "level": level} for name, level in levels.items()]

    def review(self, step: str, draft: Fields) -> StepReview:
        match step:
            case "true_spirit":
                needs = [
                    f"{key} {value}" for key, value in self._contradictions(draft).items() if draft.get(key)
                ]
                text = f"This one needs {listed(needs)}." if needs else "A rolled one overrides steps 2 to 5."
                return StepReview(bool(draft.get(step)), text, not needs, "d6 d6")
            case "attributes":
                return replace(attributes.review(draft), begun=any(key in draft for key in ATTRIBUTES))
            case "skills":
                levels = Counter[str]()
                for skill in stats.skills(draft, self.rules):
                    levels[skill.name] += skill.level
                if high := [name for name, level in levels.items() if level > MOST_LEVELS]:
                    return StepReview(
                        True, f"A new character has at most {MOST_LEVELS} levels in {listed(high)}.", False
                    )
                left = PICKS - levels.total()
                text = (
                    f"{counted(abs(left), 'pick')} {'left' if left > 0 else 'too many'}."
                    if left
                    else "All four picks are spent."
                )
                return StepReview(bool(levels), text, left >= 0)
            case "adjustment":
                human = draft.get("species") == "Human"
                changed = attributes.adjusted(draft, self.rules)
                text = ", ".join(
                    f"{ATTRIBUTES[k]} {draft[k]} → {v}" for k, v in changed.items() if k in draft
                )
                return StepReview(
                    bool(changed),
                    text or "Applied last, when you finish.",
                    dice="d6" if human else "",
                    may_roll=human,
                )
            case "weapons":
                return StepReview(bool(rows_field(draft, step)))
            case "name":
                return super().review(step, draft)
        return StepReview(bool(draft.get(step)), dice="d6")

    def tidied(self, changes: Fields) -> Fields:
        picks = rows_field(changes, "skills")
        return changes | {"skills": stats.merged_skills(picks)} if picks else changes

    def finish(self, draft: Fields) -> Fields:
        base = {key: int_field(draft, key, 3) for key in attributes.EIGHT} | {
            "luck": int_field(draft, "luck")
        }
        unspent = PICKS - sum(skill.level for skill in stats.skills(draft, self.rules))
        carried = {key: draft[key] for key in _CARRIED_OVER if draft.get(key)}
        return (
            self.tidied(carried)
            | base
            | attributes.adjusted(draft, self.rules)
            | ({"skill_picks": unspent} if unspent > 0 else {})
        )

    def generate(
        self, dice: Dice, given: Fields, taken: Container[str] = (), villain: bool = False
    ) -> Person:
        return super().generate(dice, {"method": "Points"} | given, taken, villain)
