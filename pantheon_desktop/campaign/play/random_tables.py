"""Rolling on tables, and on dice written in a text."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import rolls
from pantheon_desktop.dice import notation
from pantheon_desktop.dice.in_text import find_dice
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.markup.inline import is_dice
from pantheon_desktop.markup.links import WIKILINK, parse_link, plain_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.tables import RandomTable, read_table

MAX_DEPTH = 20
MAX_NESTED_ROLLS = 200


class _Expansion:
    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self._campaign, self._dice = campaign, dice
        self._rolls = 0

    def of(self, text: str, depth: int = 0) -> str:
        """Return the text with its dice rolled, and its links to tables replaced by rolls on them."""

        def follow(inside: str) -> str:
            link = parse_link(inside)
            if is_dice(link):
                return self._with_totals(link.name)
            entry = self._campaign.read.resolve(link)
            if entry is None or entry.kind != "table":
                return f"[[{inside}]]"
            self._rolls += 1
            if depth == MAX_DEPTH or self._rolls > MAX_NESTED_ROLLS:
                raise UserError(
                    f"The tables keep rolling on one another, around “{entry.title}”. Give it a way out."
                )
            return self.of(read_table(self._campaign.record(entry.id).fields).roll(self._dice)[1], depth + 1)

        pieces = enumerate(WIKILINK.split(text))
        return "".join(follow(piece) if at % 2 else self._with_totals(piece) for at, piece in pieces)

    def _with_totals(self, text: str) -> str:
        pieces, done = [], 0
        for start, end in find_dice(text):
            total = notation.roll(notation.parse(text[start:end]), self._dice).total
            pieces += [text[done:start], f"{total:,}" if "," in text[start:end] else str(total)]
            done = end
        return "".join(pieces) + text[done:]


def _logged(campaign: Campaign, name: str, result: str, record_id: str | None = None) -> None:
    rolls.log_roll(campaign, f"Roll {name}", f"{name}: {plain_words(result)}", record_id)


def roll_table(
    campaign: Campaign, name: str, table: RandomTable, dice: Dice, record_id: str | None = None
) -> str:
    """Roll on a table and log the result.

    `dice` decide the row. Whatever that row rolls in turn is rolled on screen.
    """
    total, result = table.roll(dice)
    dice.finish()
    result = _Expansion(campaign, RandomDice()).of(result)
    _logged(campaign, name if table.by_weight else f"{name} ({total})", result, record_id)
    return result


def roll_record(campaign: Campaign, record_id: str, dice: Dice) -> str:
    record = campaign.record(record_id)
    return roll_table(campaign, record.title, read_table(record.fields), dice, record_id)


def roll_inline(campaign: Campaign, source: str) -> str:
    """Roll dice, or a link to a table, as written in a text."""
    result = _Expansion(campaign, RandomDice()).of(source)
    _logged(campaign, plain_words(source), result)
    return result
