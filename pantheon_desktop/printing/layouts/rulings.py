"""The campaign's current rules and their odds, as items to print."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.text import signed
from pantheon_desktop.model.values import show_value
from pantheon_desktop.printing.layouts.blocks import Caption, Grid, Item, Prose, Terms, Text, plain
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.rules.divine.odds import standing_odds
from pantheon_desktop.rules.print_matter import OddsTable, TextTable
from pantheon_desktop.rules.rulebook import Rule, Rulebook, book, setting

LONGEST_TABLE = 12  # rows of a table that prints beside its rule


def _number(value: object) -> str:
    return f"{value:,}".replace("-", "−") if type(value) is int else show_value(value)


def setting_grid(key: str, rows: list[Fields]) -> Grid:
    shown = setting(key).columns
    cells = [[plain(_number(row.get(column.key))) for column in shown] for row in rows]
    return Grid([column.title for column in shown], cells)


def _wrath(row: Fields) -> list[Text]:
    harm = []
    if row.get("harm", "None") != "None":
        harm.append(f"{row.get('harm')} harm".lower())
    if row.get("lasting") == "Yes":
        harm.append("lasting")
    text = plain(f"{row.get('name', '')}. ", bold=True) + plain(row.get("text", ""))
    return [plain(row.get("roll", "")), text + plain(f" ({', '.join(harm)})" if harm else "", italic=True)]


def rule_items(name: str, rule: Rule, rules: Rulebook) -> list[Item]:
    """Lay out the rule, and what this campaign has set for it."""
    items: list[Item] = [Prose(parse_blocks(rule.text))]
    values, grids = [], list[Item]()
    for field in rule.settings:
        key = f"{name}.{field.key}"
        value = rules.value(key)
        house = " (house rule)" if value != setting(key).default else ""
        if field.type != "table":
            values.append(
                (f"{field.title}:", plain(show_value(value), bold=True) + plain(house, italic=True))
            )
        elif key == "divine.wrath":
            grids.append(Grid(["Up\u00a0to", "Wrath"], [*map(_wrath, value)]))
        elif len(setting(key).default) <= LONGEST_TABLE:
            grids.append(setting_grid(key, value))
    if values:
        items.append(Terms(values, inline=True))
    return items + grids


def rules_on(
    name: str, rules: Rulebook, topics: Iterable[str] = (), titles: Iterable[str] = ()
) -> list[Item]:
    """Lay out the rules of a rule book that have one of these topics or titles."""
    chosen = (rule for rule in book(name).rules if rule.topic in topics or rule.title in titles)
    return [item for rule in chosen for item in (Caption(rule.title), *rule_items(name, rule, rules))]


def percent(chance: Fraction) -> str:
    """Format a chance as a percentage. Only what is certain or impossible rounds to either end."""
    if chance in (0, 1):
        return "100" if chance else "–"
    return (
        "<1"
        if chance < Fraction(1, 200)
        else ">99"
        if chance >= Fraction(199, 200)
        else str(int(chance * 100 + Fraction(1, 2)))
    )


def odds_items(table: OddsTable) -> list[Item]:
    cells = [
        [plain(name, bold=True), *(plain(percent(c)) for c in chances)]
        for name, chances in table.rows.items()
    ]
    return [Caption(f"{table.title}, in %"), Grid([table.corner, *map(str, table.headings)], cells)]


def text_grid(table: TextTable) -> Grid:
    return Grid(table.headings, [[*map(plain, row)] for row in table.rows], table.weights)


def reaction_odds(rules: Rulebook) -> list[Item]:
    names = list(dict.fromkeys(band(value, rules) for value in range(2, 13)))
    rows = {}
    for adjustment in sorted({procedures.adjustment_for(charisma, rules) for charisma in range(3, 19)}):
        odds = standing_odds(partial(procedures.notice, procedures.Mortal(None, adjustment))).items()
        rows[signed(adjustment)] = [
            sum((c for v, c in odds if band(v, rules) == name), Fraction()) for name in names
        ]
    return odds_items(OddsTable("A god’s first reaction", "Charisma", [*map(str.capitalize, names)], rows))
