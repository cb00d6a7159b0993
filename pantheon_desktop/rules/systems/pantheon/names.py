"""Names that suit a species and an epoch."""

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields, int_field, words_field
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.worlds import Taken

FIRST_EPOCH_OF_FAMILY_NAMES = 4


def epoch_row(settings: Fields, rules: Rulebook) -> Fields:
    """Return the campaign's row in the list of epochs, or an empty one."""
    return rules.row("pantheon.epochs", settings.get("epoch"))


def epoch_number(settings: Fields, rules: Rulebook) -> int:
    """Return the epoch, from 1 to 6. One that is not set, or not in the list, is taken as Medieval."""
    return min(max(int_field(epoch_row(settings, rules), "roll", 3), 1), 6)


def person_name(
    species: object, gender: object, epoch: int, rules: Rulebook, dice: Dice, taken: Taken | None = None
) -> str:
    """Roll a given name and a byname. While the lists last, neither is one that is `taken`."""
    taken = taken or Taken()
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
    bynames = later or words_field(row, "bynames") or [""]
    return f"{taken.pick(dice, given)} {taken.pick(dice, bynames)}".strip()
