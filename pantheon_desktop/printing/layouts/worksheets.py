"""One page on which a player makes a character with pencil and dice, under the campaign's own rules."""

from collections.abc import Sequence

from pantheon_desktop.model.kinds import SYSTEMS
from pantheon_desktop.model.records import words_field
from pantheon_desktop.model.text import fold, signed
from pantheon_desktop.printing.layouts.blocks import (
    ChoiceList,
    Document,
    Facts,
    Figures,
    Grid,
    Item,
    Panel,
    TableBlock,
    Terms,
    paragraph,
    plain,
)
from pantheon_desktop.printing.layouts.edition import Edition, Subject
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.attributes import POINTS, adjusted
from pantheon_desktop.rules.vocabulary import AGES, AGON_GROUPS, ATTRIBUTES, BACKGROUNDS, CLASSES, SPECIES

Bands = list[list[Panel]]
MIDDLING = 3


def _on_a_d6(results: Sequence[str]) -> ChoiceList:
    faces = {result: [at for at, own in enumerate(results, 1) if own == result] for result in results}
    return ChoiceList([(f"{at[0]}{f'–{at[-1]}' * bool(at[1:])}", result, "") for result, at in faces.items()])


def _pick(title: str, options: list[tuple[str, str]]) -> list[Panel]:
    """Numbered if there is a die for it."""
    rolled = len(options) in (4, 6, 8, 10, 12, 20)
    choices = ChoiceList([(str(at) * rolled, *option) for at, option in enumerate(options, 1)], 3)
    return [Panel(f"{title}: choose one" + f", or roll a d{len(options)}" * rolled, [choices])]


def _lines(count: int) -> list[Item]:
    return [TableBlock([], [1], [[""]] * count)]


def _agon(edition: Edition, gods: list[Subject]) -> Bands:
    rules = edition.rules
    traits = [(row["name"], ", ".join(words_field(row, "skills"))) for row in rules.rows("agon.traits")]
    patrons = {
        fold(row["name"]): (row["name"], ", ".join(words_field(row, "skills")))
        for row in rules.rows("agon.gods")
    }
    for god in (subject.view for subject in gods):
        if spheres := words_field(god.fields, "spheres"):
            patrons[fold(god.title)] = god.title, ", ".join(spheres)

    def group(name: str) -> Panel:
        rows = [
            [plain(skill.title()), plain("3"), *[plain("☐")] * 3, plain("____")]
            for skill in AGON_GROUPS[name]
        ]
        return Panel(
            "", [Grid([name.upper(), "Start", "Take 1", "Give 1", "Extra", "Dice"], rows, [3, *[2] * 5])], 3
        )

    groups, legend = [*map(group, AGON_GROUPS)], rules.number("agon.starting_legend")
    skills = (
        "Every skill starts at 3 dice. Within each group you may take one die from a skill and give it to another. "
        "Then add an extra die to each of two different skills, in any group. Your dice now come to 50."
    )
    last = (
        f"Fate and Glory start at 0, and Legend at {legend}. When you roll, add one die where your trait helps, "
        "and one where your patron does. Copy all this to your sheet."
    )
    return [
        _pick("1 · Heroic trait", traits),
        _pick("2 · Patron", [*patrons.values()]),
        [Panel("3 · Skills", [paragraph(skills)])],
        groups[:2],
        groups[2:],
        [Panel("4 · Gear", _lines(5), 3), Panel("5 · Where you come from, and why you left", _lines(5), 3)],
        [Panel("6 · To finish", [paragraph(last)])],
    ]


def _adjustments(species: str, rules: Rulebook) -> str:
    changed = adjusted({"species": species} | dict.fromkeys(ATTRIBUTES, MIDDLING), rules)
    changes = (f"{signed(value - MIDDLING)} {ATTRIBUTES[key]}" for key, value in changed.items())
    return ", ".join(changes) or "+1 Will or +1 Luck"


def _pantheon(edition: Edition, gods: list[Subject]) -> Bands:
    rules = edition.rules
    species = ChoiceList(
        [(roll, name, _adjustments(name, rules)) for roll, name, _ in _on_a_d6(SPECIES).options]
    )
    spirits = [
        (
            str(row.get("roll", "")),
            row["name"],
            ", ".join(str(row[key]) for key in ("age", "class") if row.get(key)),
        )
        for row in rules.rows("pantheon.spirits")
    ]
    methods = [
        ("Rolled", "Roll d3+1 eight times and place the results. Luck is a d3."),
        ("Points", f"Spend exactly {POINTS} on all nine, from 2 to 4 each. Luck may go down to 1."),
        ("Paired", "Of the four pairs below, one is at 4, two are at 3 and one is at 2. Luck is a d3."),
        ("Then", f"Apply your species. A penalty stops at {rules.value('pantheon.creation_floor')}."),
    ]
    skills: dict[str, list[str]] = {}
    for row in rules.rows("pantheon.skills"):
        group = row.get("attribute") if row.get("type", "General") == "General" else row.get("type")
        skills.setdefault(str(group), []).append(row["name"])
    weapons = [weapon["name"] for weapon in edition.weapons()]
    lists: list[tuple[str, Sequence[str]]] = [*skills.items()]
    half = -(-len(lists) // 2)
    last = (
        f"Health is {rules.number('pantheon.health_factor')} × Endurance. Defence is half of Agility, rounded down, "
        f"and {rules.number('pantheon.shield_bonus')} more with a shield."
    )
    gender = paragraph("Choose, or roll: 5–6 is female (a dwarf 6, an elf 4–6). An orc on adventure is male.")
    totals: list[Item] = [paragraph(last), Figures([("Health", ""), ("Defence", "")], framed=True)]
    return [
        [
            Panel("1 · Species: d6", [species], 3),
            Panel("2 · Age: d6", [_on_a_d6(AGES)], 1),
            Panel("3 · Class: d6", [_on_a_d6(CLASSES)], 2),
        ],
        [
            Panel("4 · Background: d6", [ChoiceList(_on_a_d6(BACKGROUNDS).options, 2)], 3),
            Panel("5 · Gender", [gender], 3),
        ],
        [
            Panel(
                "6 · True Spirit: d66. One that is rolled overrides your age and class",
                [ChoiceList(spirits, 4)],
            )
        ],
        [
            Panel(
                "7 · Attributes, in one of three ways",
                [
                    Terms([(name, plain(how)) for name, how in methods], inline=True),
                    Figures([(name, "") for name in ATTRIBUTES.values()], True),
                ],
            )
        ],
        [
            Panel(title, [Terms([(name, plain(", ".join(own))) for name, own in part])], 3)
            for title, part in (
                ("8 · Skills: circle four picks", lists[:half]),
                ("A pick is one level, and two is the most", lists[half:]),
            )
        ],
        [
            Panel("9 · Weapons: circle yours", [Terms([("", plain(", ".join(weapons)))])], 4),
            Panel("10 · To finish", totals, 2),
        ],
    ]


def _freeform(edition: Edition, gods: list[Subject]) -> Bands:
    asked = (
        "How do you look, and what do strangers notice first?",
        "Where do you come from, and why did you leave?",
        "What do you want, and what stands in the way?",
        "Whom do you trust at this table, and why?",
    )
    return [
        *([Panel(f"{at} · {question}", _lines(3))] for at, question in enumerate(asked, 1)),
        [
            Panel("5 · Stats", [TableBlock(["Name", "Value"], [3, 2], [[""]] * 6)], 3),
            Panel("6 · Attacks and rolls", [TableBlock(["Name", "Dice"], [3, 2], [[""]] * 6)], 3),
        ],
        [Panel("7 · Gear", _lines(4), 4), Panel("8 · Hit points", [Figures([("Full", "")], True)], 2)],
    ]


def worksheet(system: str, edition: Edition, gods: list[Subject]) -> Document:
    bands = {"agon-d6": _agon, "pantheon": _pantheon}.get(system, _freeform)(edition, gods)
    asked = ("Name", "Player", "Champion of") if system == "pantheon" else ("Name", "Player")
    title = {"pantheon": "Making a champion", "agon-d6": "Making a hero"}.get(system, "Making a character")
    header = Facts([(name, "") for name in asked])
    return Document(title, SYSTEMS.get(system, ""), header, bands, motif=edition.motif(system), one_page=True)
