"""Cutting any item into strips."""

from collections.abc import Iterable

from msgspec.structs import replace

from pantheon_desktop.printing.layouts import blocks
from pantheon_desktop.printing.layouts.blocks import Item
from pantheon_desktop.printing.pdf import displays, grids, panels, prose, strips
from pantheon_desktop.printing.pdf.clocks import clocks
from pantheon_desktop.printing.pdf.spans import Measure
from pantheon_desktop.printing.pdf.strips import Strip

BOX_PAD = 7
OPENING, ENDING = 140, 60  # points of a stat block that stay together at each end
WHOLE = 420  # points; a stat block no taller than this is never split


def is_wide(item: Item) -> bool:
    return isinstance(item, blocks.MapBlock) or (isinstance(item, blocks.Grid) and item.wide)


def cut(item: Item, width: float, measure: Measure) -> Iterable[Strip]:
    """Return an item as strips of this width."""
    match item:
        case blocks.ScoreBlock():
            return panels.scores(item, width)
        case blocks.Rating():
            return panels.rating(item, width)
        case blocks.TrackBlock():
            return panels.track(item, width)
        case blocks.ClockBlock():
            return clocks(item, width)
        case blocks.Facts():
            return panels.facts(item, width, max(int(width // 120), 1))
        case blocks.TableBlock():
            return panels.table(item, width)
        case blocks.ChoiceList():
            return panels.choices(item, width)
        case blocks.Prose():
            return prose.prose(item, width, measure)
        case blocks.Terms():
            return prose.terms(item, width, measure)
        case blocks.Grid():
            return grids.grid(item, width, measure)
        case blocks.Caption():
            return [Strip(9), *strips.label(item.title, width), Strip(1.5, None, True)]
        case blocks.Heading(bare=True):
            return displays.bare_name(item, width, measure)
        case blocks.Heading():
            return [Strip(15), *displays.heading(item, width)]
        case blocks.Figures():
            return displays.figures(item, width)
        case blocks.ScoreRows():
            return displays.score_rows(item, width)
        case blocks.Lineup():
            return displays.lineup(item, width)
        case blocks.MapBlock():
            return displays.pinned_map(item, width)
        case blocks.Box():
            return _box(item, width, measure)


def _box(item: blocks.Box, width: float, measure: Measure) -> list[Strip]:
    """Set a box. A stat block's opening stays in one piece, and its name stands over whatever runs on."""
    measure = replace(measure, page_width=0)
    inside = cut_all(item.items, width - 2 * BOX_PAD, measure)
    if item.name:
        again = [*cut(blocks.Terms([(f"{item.name}, continued", [])]), width - 2 * BOX_PAD, measure)]
        again, used = [Strip(s.height + 2, s.draw) for s in again[:2]], 0.0
        height = strips.height_of(inside)
        for strip in inside[:-1]:
            used += strip.height
            strip.keep_with_next |= height <= WHOLE or used < OPENING or height - used < ENDING
            strip.above = again if used >= OPENING else strip.above
    return strips.boxed(inside, width, BOX_PAD, "tint", "ends")


def cut_all(items: Iterable[Item], width: float, measure: Measure) -> list[Strip]:
    return [strip for item in items for strip in cut(item, width, measure)]
