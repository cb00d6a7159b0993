"""The three ways to a new character's attributes, and the species adjustment."""

from collections import Counter

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.creation import StepReview
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES, attribute_key

POINTS = 26
EIGHT = tuple(key for key in ATTRIBUTES if key != "luck")
PAIRS = (
    ("strength", "endurance"),
    ("agility", "coordination"),
    ("intellect", "will"),
    ("wits", "social_skills"),
)
_ADJUSTMENTS = {
    "Elf": {"wits": 1, "agility": 1, "endurance": -1},
    "Dwarf": {"endurance": 1, "intellect": 1},
    "Halfling": {"social_skills": 1, "coordination": 1, "strength": -1},
    "Orc": {"strength": 1, "endurance": 1, "coordination": -1},
}


def roll(method: object, dice: Dice) -> Fields:
    if method == "Points":
        values = dict.fromkeys(EIGHT, 2) | {"luck": 1}
        while sum(values.values()) < POINTS:
            values[pick(dice, [key for key, value in values.items() if value < 4])] += 1
        return values
    if method == "Paired":
        while (first := dice.roll(6)) > 4:
            pass
        free = list(PAIRS)
        order = [free.pop(first - 1), free.pop(dice.roll(3) - 1), free.pop(dice.roll(2) - 1), *free]
        return {key: value for pair, value in zip(order, (4, 3, 3, 2), strict=True) for key in pair} | {
            "luck": dice.roll(3)
        }
    rolled = [dice.roll(3) + 1 for _ in EIGHT] + [dice.roll(3)]
    return dict(zip(ATTRIBUTES, rolled, strict=True)) | {"rolled_set": rolled}


def review(draft: Fields) -> StepReview:
    values = {key: int_field(draft, key) for key in ATTRIBUTES}
    started = any(key in draft for key in ATTRIBUTES)
    if draft.get("method") == "Points":
        return _review_points(values, draft.get("luckless") is True)
    if draft.get("method") == "Paired":
        pairs = sorted((values[first], values[second]) for first, second in PAIRS)
        legal = pairs == [(2, 2), (3, 3), (3, 3), (4, 4)] and 1 <= values["luck"] <= 3
        text = "One pair at 4, two at 3 and one at 2, with Luck from 1 to 3. The pairs are " + listed(
            [f"{ATTRIBUTES[first]} + {ATTRIBUTES[second]}" for first, second in PAIRS]
        )
        return StepReview(legal, f"{text}.", legal or not started, "four d6")
    if not (rolled := draft.get("rolled_set")):
        return StepReview(
            False,
            "Roll d3+1 eight times and d3 for Luck. On a d6, the 4, 5 and 6 count as 1, 2 and 3. "
            "The set is kept, however it falls.",
            dice="nine d6",
        )
    unplaced = sorted((Counter(rolled[:8]) - Counter(values[key] for key in EIGHT)).elements(), reverse=True)
    if unplaced or values["luck"] != rolled[8]:
        text = (
            f"Still to place: {', '.join(map(str, unplaced))}."
            if unplaced
            else f"Luck was rolled as {rolled[8]}."
        )
        return StepReview(False, text, False, may_roll=False)
    faces = " ".join(map(str, sorted(rolled[:8], reverse=True)))
    return StepReview(True, f"Rolled {faces}. Rearrange them as you like; the set is kept.", may_roll=False)


def _review_points(values: dict[str, int], luckless: bool) -> StepReview:
    left = POINTS - sum(values.values())
    if left:
        return StepReview(
            False, f"{counted(abs(left), 'point')} {'left' if left > 0 else 'too many'}.", left > 0
        )
    if wrong := [ATTRIBUTES[key] for key in EIGHT if not 2 <= values[key] <= 4]:
        return StepReview(False, f"{listed(wrong)} must be from 2 to 4.", False)
    if not 0 <= values["luck"] <= 4:
        return StepReview(False, "Luck must be from 1 to 4.", False)
    if not values["luck"] and not luckless:
        return StepReview(False, "With Luck 0, anything may go wrong. Tick the box if that is meant.", False)
    return StepReview(True, f"All {POINTS} points are spent.")


def adjusted(draft: Fields, rules: Rulebook) -> dict[str, int]:
    """Return the attributes that the species changes, at their new values."""
    species = draft.get("species")
    changes = dict(_ADJUSTMENTS.get(str(species), {}))
    if species == "Dwarf":
        changes["agility"] = rules.number("pantheon.dwarf_agility")
    elif species == "Human" and (gift := attribute_key(draft.get("human_gift"))) in ATTRIBUTES:
        changes[gift] = 1
    floor = rules.number("pantheon.creation_floor")
    old = {key: int_field(draft, key, 0 if key == "luck" else 3) for key in changes}
    return {key: max(old[key] + change, min(floor, old[key])) for key, change in changes.items()}
