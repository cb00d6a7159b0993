"""Pantheon's fixed names, which sheets offer as choices and rules look for."""

PLAN_ROLL = "plan"  # the key of the action

ATTRIBUTES = {
    "strength": "Strength",
    "endurance": "Endurance",
    "agility": "Agility",
    "coordination": "Coordination",
    "intellect": "Intellect",
    "will": "Will",
    "social_skills": "Social Skills",
    "wits": "Wits",
    "luck": "Luck",
}
RATINGS = {  # of a nation
    "wealth": "Wealth",
    "stability": "Stability",
    "military_power": "Military Power",
    "decency": "Decency",
    "tolerance": "Tolerance",
    "nobility": "Nobility",
    "capability": "Capability",
}
# Indexed by a d6.
SPECIES = ("Human", "Human", "Elf", "Dwarf", "Halfling", "Orc")
AGES = ("Youth", "Youth", "Adult", "Adult", "Mature", "Mature")
CLASSES = ("Servant or Serf", "Working", "Working", "Middle", "Middle", "Upper")
BACKGROUNDS = (
    "Tragic past",
    "No ties",
    "Stable family",
    "Legendary ancestor",
    "Already famous",
    "Great love",
)

CHOICES = {
    "attributes": tuple(ATTRIBUTES.values()),
    "species": tuple(dict.fromkeys(SPECIES)),
    "classes": tuple(dict.fromkeys(CLASSES)),
    "backgrounds": BACKGROUNDS,
}


def attribute_key(label: object) -> str:
    return str(label).strip().lower().replace(" ", "_")
