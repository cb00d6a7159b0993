"""The adventure tables, to roll on alone."""

from pantheon_desktop.rules.adventures.cards import BOOK, deck, fill
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.tables import RandomTable, read_table

COMPLICATION = "Complication"
# Each title, with its table and the parts that describe an entry.
_DECKS = {
    "Quest": ("quests", "prize is", "terms"),
    "Plot": ("plots", "sign", "plan"),
    "Day in town": ("towns", "sight"),
    "Informant": ("contacts", "sight", "wants"),
    "Hard road": ("roads", "sight"),
    "Strange people": ("peoples", "is", "custom"),
    "Guardian": ("guardians", "is", "truth"),
    "Hideout": ("hideouts", "sight"),
    "Hirelings": ("hirelings", "is"),
}
_LISTS = {
    COMPLICATION: ("complications",),
    "Stranger": ("strangers", "wants"),
    "Treasure": ("treasures", "text"),
}
_UNNAMED = {
    "people": "the locals",
    "land": "the country",
    "neighbour": "the next nation",
    "contact": "someone",
}


def _table(results: list[str]) -> RandomTable:
    return read_table({"rows": [{"name": result} for result in results]})


def adventure_tables(rules: Rulebook) -> dict[str, RandomTable]:
    """Return each table by its title, with plain words in place of the names that an adventure would give."""
    tables = {}
    for title, (key, *columns) in _LISTS.items():
        rows = rules.rows(f"{BOOK}.{key}")
        tables[title] = _table([". ".join(str(r[c]) for c in ("name", *columns) if r.get(c)) for r in rows])
    for title, (key, *parts) in _DECKS.items():
        results = []
        for card in deck(rules, key):
            names = _UNNAMED | card.words | ({"guardian": card.name} if key == "guardians" else {})
            words = fill(" ".join(card[part] for part in parts), lambda role: names.get(role, f"the {role}"))  # noqa: B023
            results.append(f"{card.name}. {words}".strip())
        tables[title] = _table(results)
    return tables
