"""A world's nations: their land, reputation and trouble."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pantheon_desktop.dice.sources import Dice, TypedDice, d66, shuffled
from pantheon_desktop.mapmaking.request import land_in
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, words_field
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.vocabulary import RATINGS
from pantheon_desktop.rules.worlds import Taken, WorldPart

_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_LIKE_A_PLAIN = ("grass", "ruins")


@lru_cache(maxsize=500)
def terrain_in(words: str) -> str:
    """Return the sort of land that the words name first, as the lists of creatures and rulers tell them apart."""
    land = land_in(words)
    return "plain" if land in _LIKE_A_PLAIN else land


def _read_faces(faces: str, dice: Dice) -> tuple[Dice, Dice]:
    """Return the dice for the d66 and for the ratings. Real ones may be run together, as a d66 usually is."""
    spaced, count = re.subn(r"([0-9])", r"\1 ", faces)
    typed = TypedDice.parse(spaced)
    if count not in (2, 2 + len(RATINGS)):
        raise UserError(
            f"A nation takes nine dice, not {count}: two for the d66, then one for each of the seven ratings."
            " The first two alone will also do."
        )
    return typed, dice if count == 2 else typed


def _lands_for(government: Fields, rules: Rulebook, land: str) -> list[str]:
    """List the descriptions of land that suit a government, and that a map would draw as `land` if it is given."""
    allowed = [
        terrain_in(word) for word in words_field(rules.row("world.rulers", government["name"]), "lands")
    ]
    suited = [line for line in rules.value("world.lands") if not allowed or terrain_in(line) in allowed]
    return [line for line in suited if not land or land_in(line) == land]


def _roll_government(rules: Rulebook, dice: Dice, taken: Taken, land: str) -> Fields:
    rows = [rules.rolled("pantheon.nations", roll) for roll in _D66]
    # Only a few governments limit their land, so only those need asking.
    landless = {
        row["name"]
        for row in rows
        if "lands" in rules.row("world.rulers", row["name"])
        and all(line in taken for line in _lands_for(row, rules, land))
    }
    return taken.pick(
        dice, [row for row in rows if row["name"] not in landless] or rows, lambda row: row["name"]
    )


def _roll_land(government: Fields, rules: Rulebook, dice: Dice, taken: Taken, land: str) -> str:
    """Choose a description, of a sort of land that no other nation has if there is one."""
    lines = (
        _lands_for(government, rules, land) or _lands_for(government, rules, "") or rules.value("world.lands")
    )
    unlike = [line for line in lines if f"land: {terrain_in(line)}" not in taken]
    line = taken.pick_unused(dice, unlike) or taken.pick(dice, lines)
    taken.add(f"land: {terrain_in(line)}")
    return line


def _first_line(
    table: str, ends: Sequence[tuple[str, str]], rules: Rulebook, dice: Dice, taken: Taken
) -> str:
    """Return an unused line for the first of these ratings that has one, at its "high" or "low" end."""
    for key, end in ends:
        rows = (row for row in rules.value(table) if fold(str(row.get("name"))) == fold(RATINGS[key]))
        if line := taken.pick_unused(dice, (row[end] for row in rows if row.get(end))):
            return line
    return ""


def roll_nation(rules: Rulebook, dice: Dice, taken: Taken, faces: str = "", land: str = "") -> WorldPart:
    """Roll a nation. `faces` are real dice, and `land` is what a locked map has in its place."""
    rating_dice = dice
    if faces.strip():
        typed, rating_dice = _read_faces(faces, dice)
        government = rules.rolled("pantheon.nations", d66(typed))
        taken.add(government["name"])
    else:
        government = _roll_government(rules, dice, taken, land)
    ratings = {key: rating_dice.roll(6) for key in RATINGS}
    ranked = sorted(shuffled(dice, RATINGS), key=ratings.__getitem__)

    def lowest(at_most: int) -> list[tuple[str, str]]:
        return [(key, "low") for key in ranked if ratings[key] <= at_most]

    def highest(at_least: int) -> list[tuple[str, str]]:
        return [(key, "high") for key in reversed(ranked) if ratings[key] >= at_least]

    reputations = (
        _first_line("world.reputations", ends, rules, dice, taken) for ends in (highest(5), lowest(2))
    )
    reputation = ", but ".join(filter(None, reputations))
    line = _roll_land(government, rules, dice, taken, land)
    trouble = _first_line("world.troubles", lowest(3) + highest(4), rules, dice, taken)
    species = government.get("species", "Human")
    names = rules.row("world.nation_names", species) or rules.rows("world.nation_names")[0]
    return WorldPart(
        taken.name(dice, words_field(names, "names") or ["Nowhere"]),
        {"species": species, "government": government["name"], **ratings, "trouble": trouble or None},
        f"{line}, where {reputation}." if reputation else f"{line}.",
        notes={"land": land_in(line), "quarrel": taken.pick(dice, rules.value("world.quarrels"))},
        seed=dice.roll(1_000_000),
        uses=taken.pop_recent(),
    )
