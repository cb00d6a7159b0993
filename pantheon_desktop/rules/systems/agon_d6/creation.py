"""Making an AGON D6 hero."""

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import Fields, is_id
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.creation import Creator, StepReview
from pantheon_desktop.rules.systems.agon_d6.system import Agon
from pantheon_desktop.rules.systems.agon_d6.vocabulary import AGON_GROUPS, AGON_SKILLS
from pantheon_desktop.rules.systems.pantheon.names import person_name

_GROUPS = {name.lower(): skills for name, skills in AGON_GROUPS.items()}
_LISTS = {"trait": "agon.traits", "patron": "agon.gods"}
_EXTRAS = ("extra_1", "extra_2")
CLASSICAL = 1


def _two(dice: Dice, skills: tuple[str, ...]) -> tuple[str, str]:
    first = pick(dice, skills)
    return first.title(), pick(dice, [skill for skill in skills if skill != first]).title()


def _dice(draft: Fields) -> dict[str, int]:
    dice = dict.fromkeys(AGON_SKILLS, 3)
    for group, skills in _GROUPS.items():
        giver, taker = (str(draft.get(f"{group}_{end}")).lower() for end in ("from", "to"))
        if giver in skills and taker in skills:
            dice[giver] -= 1
            dice[taker] += 1
    for skill in {str(draft.get(key)).lower() for key in _EXTRAS} & dice.keys():
        dice[skill] += 1
    return dice


class AgonCreator(Creator):
    """The steps of making a hero."""

    steps = ("trait", "patron", *_GROUPS, "extra", "name")
    god_field = "patron"
    rolls_god = True

    def roll(self, step: str, draft: Fields, dice: Dice) -> Fields:
        if step in _LISTS:
            return {step: pick(dice, self.rules.rows(_LISTS[step]))["name"]}
        if step in _GROUPS:
            return dict(zip((f"{step}_from", f"{step}_to"), _two(dice, _GROUPS[step]), strict=True))
        if step == "extra":
            return dict(zip(_EXTRAS, _two(dice, AGON_SKILLS), strict=True))
        return {"name": person_name("Human", None, CLASSICAL, self.rules, dice)}

    def review(self, step: str, draft: Fields) -> StepReview:
        if step in _LISTS:
            skills = Agon(self.rules).favoured_skills(draft, step)
            unlisted = (
                "Name its skills on the finished sheet." if draft.get(step) and not is_id(draft[step]) else ""
            )
            text = f"One more die in {listed(skills)}." if skills else unlisted
            count = len(self.rules.rows(_LISTS[step]))
            return StepReview(bool(draft.get(step)), text, dice="two d6" if 6 < count <= 36 else f"d{count}")
        if step in _GROUPS:
            giver, taker = draft.get(f"{step}_from"), draft.get(f"{step}_to")
            if bool(giver) != bool(taker) or (giver and giver == taker):
                return StepReview(False, "Name two different skills, or neither.", False, "d4 d3", begun=True)
            text = " · ".join(f"{skill.title()} {_dice(draft)[skill]}" for skill in _GROUPS[step])
            return StepReview(bool(giver), text, dice="d4 d3")
        if step == "extra":
            chosen = [draft[key] for key in _EXTRAS if draft.get(key)]
            if len(set(chosen)) < len(chosen):
                return StepReview(False, "The two dice go to different skills.", False, begun=True)
            left = 2 - len(chosen)
            return StepReview(
                not left,
                f"{counted(left, 'die', 'dice')} left to place." if left else "50 dice in all.",
                begun=bool(chosen),
            )
        return super().review(step, draft)

    def finish(self, draft: Fields) -> Fields:
        return {key: draft[key] for key in ("player", *_LISTS) if draft.get(key)} | _dice(draft)

    def villain_fields(self, dice: Dice) -> Fields:
        return {"toughness": self.rules.number("agon.toughness") + dice.roll(2)}

    def creature_fields(self, is_many: bool, is_large: bool) -> Fields:
        usual = self.rules.number("agon.toughness")
        return {"minor": True} if is_many else {"toughness": usual + 2 if is_large else usual}
