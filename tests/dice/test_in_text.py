from random import Random

import pytest

from pantheon_desktop.campaign.play import random_tables
from pantheon_desktop.dice import notation
from pantheon_desktop.dice.in_text import find_dice
from pantheon_desktop.markup.blocks import parse_blocks


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        (
            "***Bite.*** Hit: 5 (1d6 + 2). Claw: 2d4 - 1. Sting: 2d6 + -2. Flame: 1d8+1d6. Purse: 1d10x10 coins.",
            ["1d6 + 2", "2d4 - 1", "2d6 + -2", "1d8+1d6", "1d10x10"],
        ),
        (
            "(1d6+2)×10, 2 × (1d4 + 1), 10 + 2D6, 1d4 – 1",
            ["(1d6+2)×10", "2 × (1d4 + 1)", "10 + 2D6", "1d4 – 1"],
        ),
        (
            "1d4×2,500 gp, 3d6x10gp, 1d6/2, 4d6k3, d%, 2d6!",
            ["1d4×2,500", "3d6x10", "1d6/2", "4d6k3", "d%", "2d6!"],
        ),
        ("Room 3 - 2d6 rats (1d4 + 1 if fed) and 1d6 + (2 if not)", ["2d6", "1d4 + 1", "1d6"]),
        ("1d8/1d10, 1/1d6, 1d6/10 ft, 1d6+1,2d4", ["1d8", "1d10", "1d6", "1d6", "1d6+1", "2d4"]),
        (
            "*1d6* 2 times, **2d6**, _1d4_, 1d6*10, 1d6×1.5, 1d6 + 2nd",
            ["1d6", "2d6", "1d4", "1d6*10", "1d6", "1d6"],
        ),
        ("Room D4, a 3d printer, 3d4f, hall-d6, https://a.example/d20, 2d0, 5000d6, 2d6kh3, 1 + 2", []),
    ],
)
def test_dice_in_prose_are_whole_expressions(text, dice):
    assert [text[start:end] for start, end in find_dice(text)] == dice
    spans = [span for block in parse_blocks(text) for span in block.spans]
    assert [span.text for span in spans if span.target] == dice


def test_any_expression_is_found_whole_and_all_that_is_found_rolls():
    random = Random(1)
    for _ in range(500):
        space = random.choice(["", " "])
        expression = random.choice(["d6", "2d10kh1", "(1d4+1)"])
        for _ in range(random.randint(1, 4)):
            operand = random.choice(["3", "1,000", "2d8", "d%", "(d4 - 1)", "-2"])
            expression += space + random.choice("+-−×x*") + space + operand
        text = f"Take {expression} coins."
        assert [text[start:end] for start, end in find_dice(text)] == [expression]
        junk = "".join(random.choices(["d6", "2", "(", ")", "+", " ", "x", ",", "/", "kh", "!", "000"], k=12))
        for start, end in find_dice(junk):
            notation.parse(junk[start:end])


@pytest.mark.parametrize(
    ("row", "result"),
    [("1d4×2,500 gp", "10,000 gp"), ("1d4 + 2 rats, [[1d4 x 10]] sp", "6 rats, 40 sp"), ("1d4×1.5", "4×1.5")],
)
def test_a_tables_row_rolls_whole_expressions(campaign, monkeypatch, row, result):
    monkeypatch.setattr(random_tables.RandomDice, "roll", lambda self, sides: 4)
    assert random_tables.roll_inline(campaign, row) == result
