"""The fixed names of the games, which sheets offer as choices and rules look for."""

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

AGON_GROUPS = {
    "Arete": ("insight", "grace", "might", "spirit"),
    "Battle": ("aim", "shield", "spear", "sword"),
    "Craft": ("lore", "music", "orate", "heal"),
    "Sport": ("athletics", "cunning", "hunt", "wrestle"),
}
AGON_SKILLS = tuple(skill for group in AGON_GROUPS.values() for skill in group)

CHOICES = {
    "attributes": tuple(ATTRIBUTES.values()),
    "species": tuple(dict.fromkeys(SPECIES)),
    "classes": tuple(dict.fromkeys(CLASSES)),
    "backgrounds": BACKGROUNDS,
    "agon skills": tuple(skill.title() for skill in AGON_SKILLS),
}


def attribute_key(label: object) -> str:
    return str(label).strip().lower().replace(" ", "_")
