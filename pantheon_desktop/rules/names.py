"""Names that suit a species and an epoch."""

from collections.abc import Callable, Container

from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.records import int_field, words_field
from pantheon_desktop.rules.rulebook import Rulebook

FIRST_EPOCH_OF_FAMILY_NAMES = 4


def epoch_number(epoch: object, rules: Rulebook) -> int:
    """An epoch that is not set, or not in the list, is taken as Medieval."""
    return min(max(int_field(rules.row("pantheon.epochs", epoch), "roll", 3), 1), 6)


def person_name(species: object, gender: object, epoch: int, rules: Rulebook, dice: Dice) -> str:
    lists = rules.rows("world.names")
    human = (
        rules.row("world.names", rules.rolled("pantheon.epochs", epoch)["name"])
        or lists[min(epoch, len(lists)) - 1]
    )
    row = rules.row("world.names", species) or human
    given = (
        words_field(row, str(gender).lower())
        or words_field(row, "female") + words_field(row, "male")
        or ["Nameless"]
    )
    later = words_field(row, "families") if epoch >= FIRST_EPOCH_OF_FAMILY_NAMES else []
    return f"{pick(dice, given)} {pick(dice, later or words_field(row, 'bynames') or [''])}".strip()


def fresh(make: Callable[[], str], taken: Container[str]) -> str:
    """A name not yet taken, numbered if the lists have run dry."""
    for _ in range(30):
        if (name := make()) not in taken:
            return name
    number = 2
    while f"{name} {number}" in taken:
        number += 1
    return f"{name} {number}"
