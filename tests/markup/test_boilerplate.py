import random

import pytest

from pantheon_desktop.markup.boilerplate import Boilerplate
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.unset_statistics import unset_statistics
from tests.helpers import add

TEMPLATE = """> [!quote] Motto
> Write what the townsfolk say here.

# Town page

## Sights
- **Founding**
- What a visitor sees first

## Prices
| Ware | Cost |
|---|---|
| | |

## Notes
"""


def words(text):
    return [line for line in text.splitlines() if line.strip("> ")]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("## A\n\n## B\nb\n### C\n\n## D", ["## B", "b"]),
        ("## A\n### B\nb", ["## A", "### B", "b"]),
        ("## A\n-\n---\n## B\n> [!note]\n>\n\n| a | b |\n|-|-|\n| | |", []),
        ("a\n\n---\n\nb\n\n---\n", ["a", "---", "b"]),
        ("- **Age:**\n- **Eyes:** grey", ["- **Eyes:** grey"]),
        ("- *Age:* \n- *Eyes:*\n\tgrey\n- *Tall*", ["- *Eyes:*", "\tgrey", "- *Tall*"]),
        ("> [!secret]\n> ## A\n> ## B\n> b", ["> [!secret]", "> ## B", "> b"]),
        ("> [!warning] The bridge is out", None),
        ("## A\n> [!loot]- Loot\n> ", []),
        ("```\n# a\n\n-\n```", None),
        ("%%\n# a\n%%", None),
        ("Title\n---\na", None),
        ("## [[Selinus]]", None),
        ("Ware | Cost\n---|---\nAle | 2", None),
        ("## A\n |\n---|---|\n**Owner** | |\n**Age** |", []),
        ("- **Foes:**\n    \n    - Wolves\n\n    - Debt", None),
        ("## Allies\n- [[]]\n## Foes\nWolves", ["## Foes", "Wolves"]),
        ("| Wanted |\n|---|", None),
    ],
)
def test_what_is_empty_goes(text, left):
    assert words(Boilerplate().trim(text)) == (words(text) if left is None else left)


def test_a_templates_words_go_and_the_writers_stay():
    filled = TEMPLATE.replace("**Founding**", "**Founding**\n  - By exiles").replace("| | |", "| Ale | 2 |")
    boilerplate = Boilerplate([TEMPLATE] * 4 + [filled])
    assert boilerplate.trim(TEMPLATE) == ""
    assert words(boilerplate.trim(filled)) == [
        *("## Sights", "- **Founding**", "  - By exiles"),
        *("## Prices", "| Ware | Cost |", "|---|---|", "| Ale | 2 |"),
    ]


def test_a_templates_heading_does_not_call_the_first_words_an_overview():
    form = "## Overview\n{}\n## History\n{}\n## Notes"
    boilerplate = Boilerplate([form.format("", "")] * 5)
    assert words(boilerplate.trim(form.format("A ford.", "Old."))) == ["A ford.", "## History", "Old."]
    assert words(boilerplate.trim(form.format("", "Old."))) == ["## History", "Old."]
    assert words(Boilerplate().trim(form.format("A ford.", ""))) == ["## Overview", "A ford."]


def test_a_templates_table_of_noughts_goes_until_one_changes():
    table = (
        "## Favour\n| Guild | Standing | Note |\n|-|-|-|\n| Smiths |{}| None |\n| Dyers |{}| None |\n## Notes"
    )
    boilerplate = Boilerplate([table.format(" ", " ")] * 5)
    assert boilerplate.trim(table.format(0, 0)) == ""
    assert "| Smiths |0|" in boilerplate.trim(table.format(0, 2))


def test_facts_that_many_records_share_stay():
    trait = "It has the advantage when its pack is near."
    beasts = [f"## Traits\n{trait}\n\nBeast number {n}.\n\n## Notes" for n in range(30)]
    guards = ["A guard of the harbour watch."] * 30
    listed = [f"{TEMPLATE}- [[Selinus]]"] * 30 + [TEMPLATE] * 5
    boilerplate = Boilerplate(beasts + guards + listed)
    assert trait in boilerplate.trim(beasts[0])
    assert boilerplate.trim(guards[0]) == guards[0]
    assert words(boilerplate.trim(listed[0])) == ["## Notes", "- [[Selinus]]"]


def test_trimming_keeps_the_writers_words_and_opens_no_secret():
    pieces = [
        "",
        "",
        "# H",
        "## H",
        "> [!secret]",
        ">",
        "> ## H",
        "> w",
        "> > w",
        "w",
        "- w",
        "-",
        "---",
        "| w |",
        "%% w %%",
    ]
    for seed in range(1500):
        dice = random.Random(seed)
        text = "\n".join(dice.choice(pieces).replace("w", f"w{n}.") for n in range(dice.randint(1, 9)))
        trimmed = Boilerplate().trim(text)
        for word in (f"w{n}." for n in range(9)):
            assert (word in trimmed) == (word in text), text
            assert (word in without_secrets(trimmed)) <= (word in without_secrets(text)), text


@pytest.mark.parametrize("kind", ["character", "creature", "nation"])
def test_statistics_are_unset_until_one_changes(campaign, kind):
    record = add(campaign, kind, "Someone")
    sheet = load_sheet(record.sheet)
    unset = unset_statistics(sheet, record.fields, campaign.rules)
    key = next(key for key in sorted(unset) if sheet.fields[key].type in ("rating", "number"))
    assert unset_statistics(sheet, record.fields | {key: 17}, campaign.rules) == set()
    assert unset_statistics(sheet, record.fields | {"player": "Ann"}, campaign.rules) == set()


def test_a_repeated_prompt_is_a_templates_even_where_no_copy_is_blank():
    texts = [
        f"Room {n}.\n\n## Smell\n- [What is it?]\n\n*(Say more.)*\n\nHot [fire]\n\n[Locked {n}]"
        for n in range(5)
    ]
    assert words(Boilerplate(texts).trim(texts[0])) == ["Room 0.", "## Smell", "Hot [fire]", "[Locked 0]"]
