"""The four pillars of a ceremony, and the modifier that they give."""

from msgspec import Struct

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import int_field
from pantheon_desktop.model.text import fold, listed
from pantheon_desktop.rules.divine.bands import HIGHEST, UNFAVOURED_TOP
from pantheon_desktop.rules.rulebook import Rulebook


def house_tier(house: str, rules: Rulebook) -> int:
    names = [row["name"] for row in rules.rows("divine.tiers")]
    for tier, name in enumerate(names, 1):
        if fold(name) == fold(house.replace("-", " ")):
            return tier
    raise UserError(
        f"A house of worship is a {listed([name.lower() for name in names], last='or')}, not “{house}”."
    )


def house_cap(house: str, rules: Rulebook) -> int:
    """Return the highest standing that worship in this house can give."""
    cap = int_field(rules.rows("divine.tiers")[house_tier(house, rules) - 1], "cap", UNFAVOURED_TOP)
    return min(max(cap, UNFAVOURED_TOP), HIGHEST)


class Ceremony(Struct, frozen=True):
    """An act of worship, described by its four pillars."""

    house: str
    worshippers: int
    offerings: int
    priest: int

    def tiers(self, rules: Rulebook) -> dict[str, int]:
        table = rules.rows("divine.tiers")
        figures = {"worshippers": self.worshippers, "offerings": self.offerings, "priest": self.priest}
        reached = {key: sum(value >= int_field(row, key) for row in table) for key, value in figures.items()}
        return {"house": house_tier(self.house, rules), **reached}

    def modifier(self, rules: Rulebook) -> int:
        return min(self.tiers(rules).values())

    def advice(self, rules: Rulebook) -> str:
        """Say which pillars hold the modifier down, and what the next tier would take."""
        modifier, table = self.modifier(rules), rules.rows("divine.tiers")
        if modifier == len(table):
            return f"Modifier +{modifier}: no ceremony could be greater."
        row = table[modifier]
        needs = {
            "house": f"a {row['name'].lower()}",
            "worshippers": f"{int_field(row, 'worshippers'):,} worshippers",
            "offerings": f"{int_field(row, 'offerings'):,} silver",
            "priest": f"a priest with Charisma {int_field(row, 'priest')}",
        }
        short = [pillar for pillar, tier in self.tiers(rules).items() if tier == modifier]
        return (
            f"Modifier +{modifier}, held back by the {listed(short)}. "
            f"+{modifier + 1} would take {listed([needs[pillar] for pillar in short])}."
        )
