"""Slips in typing that are read as they were meant."""

import pytest

from pantheon_desktop.markup.blocks import by_box, parse_blocks
from pantheon_desktop.markup.lines import StyledLines


def shown(text):
    """The words as they read, with braces round what is bold."""
    spans = (span for block in parse_blocks(text) for own in (block.spans, *block.cells) for span in own)
    return "".join(f"{{{span.text}}}" if span.bold else span.text for span in spans).replace("}{", "")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("**Toll: **two pence", "{Toll: }two pence"),
        ("**Toll:**two pence", "{Toll:}two pence"),
        ("a ** steep ** toll", "a { steep } toll"),
        ("## ** `Weir` gate**", "{Weir gate}"),
        ("**Toll: **two and **six** pence", "{Toll: }two and {six} pence"),
        ("é **[[Ford]]: **2d6 **Weir: **1", "é {Ford: }2d6 {Weir: }1"),
        ("- **Never closed\n- plain", "{Never closed}plain"),
        ("| a | b |\n|-|-|\n| **one | two |", "ab{one}two"),
        ("| a | b |\n|-|-|\n| **one | two** |", "ab{one}two**"),
        ("[The Weir]] and [[Ford]]", "The Weir and Ford"),
        ("at [[The Weir] by night", "at The Weir by night"),
        ("ruled by [[]].", "ruled by ."),
        ("from [[Ford]]] today\n\nto [[[Weir]]", "from Ford todayto Weir"),
        ("[see [[Ford]]]", "[see Ford]"),
        ("> It was lost.  ---`", "It was lost."),
    ],
)
def test_a_slip_is_read_as_it_was_meant(text, read):
    assert shown(text) == read


@pytest.mark.parametrize(
    "text",
    [
        "2**8",
        "2 ** 8 or 3 ** 2",
        "a sword** of note",
        "the **** fool",
        "grid[a[1]]",
        "[aside]",
        "press `",
        "Ka`thar",
    ],
)
def test_other_marks_stay(text):
    assert shown(text) == text


def test_marks_in_code_or_escaped_stay():
    assert shown(r"`**a: **b [c]]` \*\*d \[e]]") == "**a: **b [c]] **d [e]]"
    assert shown("```\n**a: **b\n```") == "**a: **b\n"


def test_the_editor_reads_loose_bold_alike_and_shows_a_broken_link():
    styles = StyledLines("**Toll: **at [Ford]]")[0].line_styles
    assert [(s.kind, s.start, s.end) for s in styles] == [("Strong", 2, 8), ("mark", 0, 2), ("mark", 8, 10)]


def test_a_callout_straight_after_another_begins_a_box():
    boxes = by_box(parse_blocks("> [!info] Road\n> - mud\n>   - deep\n> [!tip]- **River**\n> - ice"))
    assert [(box[0].callout, box[0].caption) for box in boxes] == [("info", "Road"), ("tip", "River")]
    assert [span.text for block in boxes[1] for span in block.spans] == ["ice"]


def test_a_callout_in_a_secret_has_its_title_in_bold():
    assert shown("> [!secret]\n> > [!note]+ Clues\n> > mud") == "{Clues}\nmud"


@pytest.mark.parametrize(
    ("first", "caption", "read"),
    [
        (" Arrival", "Read aloud: Arrival", "Mud."),
        (" You wake.", "Read aloud", "You wake.\nMud."),
        ("\n> Rain", "Read aloud", "Rain\nMud."),
    ],
)
def test_a_label_on_a_box_to_read_aloud_is_not_read(first, caption, read):
    text = f"> [!read-aloud]{first}\n> Mud."
    assert (parse_blocks(text)[0].caption, shown(text)) == (caption, read)
