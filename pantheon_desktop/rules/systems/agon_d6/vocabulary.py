"""AGON D6's skills, which sheets offer as choices and rules look for."""

AGON_GROUPS = {
    "Arete": ("insight", "grace", "might", "spirit"),
    "Battle": ("aim", "shield", "spear", "sword"),
    "Craft": ("lore", "music", "orate", "heal"),
    "Sport": ("athletics", "cunning", "hunt", "wrestle"),
}
AGON_SKILLS = tuple(skill for group in AGON_GROUPS.values() for skill in group)
