"""The campaign's current rules and their odds, as items to print."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.odds import notation_odds
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import signed
from pantheon_desktop.model.values import show_value
from pantheon_desktop.printing.layouts.blocks import Caption, Grid, Item, Prose, Terms, Text, plain
from pantheon_desktop.printing.layouts.edition import Edition
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.rules.divine.odds import standing_odds
from pantheon_desktop.rules.rulebook import Rule, Rulebook, book, setting
from pantheon_desktop.rules.systems.agon_d6.pool import LADDER, PoolCheck
from pantheon_desktop.rules.systems.pantheon.checks import TestCheck
from pantheon_desktop.rules.systems.pantheon.teamwork import team_odds

BOOK_OF = {"pantheon": "pantheon", "agon-d6": "agon"}
LONGEST_TABLE = 12  # rows of a table that prints beside its rule


def _number(value: object) -> str:
    return f"{value:,}".replace("-", "−") if type(value) is int else show_value(value)


def setting_grid(key: str, rows: list[Fields], columns: Iterable[str] = ()) -> Grid:
    shown = [column for column in setting(key).columns if column.key in columns or not columns]
    cells = [[plain(_number(row.get(column.key))) for column in shown] for row in rows]
    return Grid([column.title for column in shown], cells)


def _wrath(row: Fields) -> list[Text]:
    harm = [f"{row.get('harm')} harm".lower()] * (row.get("harm", "None") != "None") + ["lasting"] * (
        row.get("lasting") == "Yes"
    )
    told = plain(f"{row.get('name', '')}. ", bold=True) + plain(row.get("text", ""))
    return [plain(row.get("roll", "")), told + plain(f" ({', '.join(harm)})" * bool(harm), italic=True)]


def rule_items(name: str, rule: Rule, rules: Rulebook) -> list[Item]:
    """The rule, and what this campaign has set for it."""
    items: list[Item] = [Prose(parse_blocks(rule.text))]
    values, grids = [], list[Item]()
    for field in rule.settings:
        key = f"{name}.{field.key}"
        value, house = rules.value(key), " (house rule)" * (rules.value(key) != setting(key).default)
        if field.type != "table":
            values.append(
                (f"{field.title}:", plain(show_value(value), bold=True) + plain(house, italic=True))
            )
        elif key == "divine.wrath":
            grids.append(Grid(["Up\u00a0to", "Wrath"], [*map(_wrath, value)]))
        elif len(setting(key).default) <= LONGEST_TABLE:
            grids.append(setting_grid(key, value))
    return [*items, *[Terms(values, inline=True)] * bool(values), *grids]


def rules_on(
    name: str, rules: Rulebook, topics: Iterable[str] = (), titles: Iterable[str] = ()
) -> list[Item]:
    chosen = (rule for rule in book(name).rules if rule.topic in topics or rule.title in titles)
    return [item for rule in chosen for item in (Caption(rule.title), *rule_items(name, rule, rules))]


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible rounds to either end."""
    if chance in (0, 1):
        return "100" if chance else "–"
    return (
        "<1"
        if chance < Fraction(1, 200)
        else ">99"
        if chance >= Fraction(199, 200)
        else str(int(chance * 100 + Fraction(1, 2)))
    )


def _odds(
    title: str, corner: str, heads: Iterable[object], rows: Mapping[str, Iterable[Fraction]]
) -> list[Item]:
    cells = [
        [plain(name, bold=True), *(plain(percent(c)) for c in chances)] for name, chances in rows.items()
    ]
    return [Caption(f"{title}, in %"), Grid([corner, *map(str, heads)], cells)]


def _pantheon_odds() -> list[Item]:
    def passes(score: int, grade: str = "Unlikely", luck: int = 0, aided: bool = False) -> Fraction:
        return TestCheck("", [("", score)], grade, luck, aided).chances().get("success", Fraction())

    scores = range(7)
    tests = {"Plain": [passes(n) for n in scores], "Aided": [passes(n, aided=True) for n in scores]}
    teams = {
        _number(net): [team_odds(net, 0, [3] * helpers).get("success", Fraction()) for helpers in range(7)]
        for net in range(-3, 4)
    }
    return [
        *_odds("Passing a test", "Score", ("Unlikely", *scores[1:]), tests),
        *_odds(
            "An Improbable task", "Luck", scores, {"Passes": [passes(0, "Improbable", n) for n in scores]}
        ),
        *_odds("Teamwork, by helpers who score 3", "Net score", ("Alone", *range(1, 7)), teams),
    ]


def _agon_odds() -> list[Item]:
    pools = {str(dice): [bar.chance for bar in PoolCheck("", [("", dice)]).odds()] for dice in range(1, 13)}
    heads = (*range(1, len(LADDER)), f"{len(LADDER)}+")
    at_least = {
        dice: [sum(chances[at:], Fraction()) for at in range(3, 9)] for dice, chances in pools.items()
    }
    return [
        *_odds("Each result", "Dice", heads, pools),
        *_odds("This result or better", "Dice", (f"{result}+" for result in range(4, 10)), at_least),
    ]


def _freeform_odds() -> list[Item]:
    families = {
        "a d20": {"Plain": "d20", "Better of two": "2d20kh1", "Worse of two": "2d20kl1"},
        "six-sided dice": {dice: dice for dice in ("d6", "2d6", "3d6", "4d6kh3", "4d6")},
        "other dice": {dice: dice for dice in ("d8", "d10", "d12", "2d8", "2d10")},
    }
    items = []
    for title, rolls in families.items():
        odds = [notation_odds(notation.parse(dice)).items() for dice in rolls.values()]
        reaching = {
            f"{target}+": [
                sum((chance for total, chance in own if total >= target), Fraction()) for own in odds
            ]
            for target in range(2, 21)
        }
        items += _odds(f"On {title}", "Total", rolls, reaching)
    return items


def game_odds(edition: Edition) -> list[Item]:
    return {"pantheon": _pantheon_odds, "agon-d6": _agon_odds}.get(edition.system, _freeform_odds)()


def reaction_odds(rules: Rulebook) -> list[Item]:
    names = list(dict.fromkeys(band(value, rules) for value in range(2, 13)))
    rows = {}
    for adjustment in sorted({procedures.adjustment_for(charisma, rules) for charisma in range(3, 19)}):
        odds = standing_odds(partial(procedures.notice, procedures.Mortal(None, adjustment))).items()
        rows[signed(adjustment)] = [
            sum((c for v, c in odds if band(v, rules) == name), Fraction()) for name in names
        ]
    return _odds("A god’s first reaction", "Charisma", map(str.capitalize, names), rows)
