"""Pantheon's tables, to roll on outside creation."""

from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.vocabulary import AGES, BACKGROUNDS, CLASSES, SPECIES
from pantheon_desktop.rules.tables import RandomTable, read_table, rulebook_table


def random_tables(rules: Rulebook) -> dict[str, RandomTable]:
    origins = {"Species": SPECIES, "Age": AGES, "Class": CLASSES, "Background": BACKGROUNDS}
    return {
        "Epoch": rulebook_table(rules, "pantheon.epochs", "d6", "name"),
        "Nation": rulebook_table(rules, "pantheon.nations", "d66", "species", "name"),
        "True Spirit": rulebook_table(rules, "pantheon.spirits", "d66", "name"),
        "Villain": rulebook_table(rules, "pantheon.villains", "d66", "name", "drive"),
        **{
            name: read_table({"rows": [{"name": result} for result in results]})
            for name, results in origins.items()
        },
    }
