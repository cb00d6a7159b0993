"""What stands out from running text: headings, rows of figures, faces and maps."""

import math
from collections.abc import Iterator
from functools import partial

from pantheon_desktop.model.political_map import BoxList
from pantheon_desktop.printing.layouts.blocks import Figures, Heading, Lineup, MapBlock, ScoreRows
from pantheon_desktop.printing.pdf.borders import draw_borders, draw_names
from pantheon_desktop.printing.pdf.fonts import BOLD, SANS, SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.lettering import Lettering
from pantheon_desktop.printing.pdf.pen import Pen, picture_size
from pantheon_desktop.printing.pdf.shaping import Style, width_of
from pantheon_desktop.printing.pdf.spans import Measure
from pantheon_desktop.printing.pdf.strips import Strip, draw_all, height_of, keep_together, set_lines, stacked
from pantheon_desktop.printing.pdf.wrapping import shortened, wrap

KICKER = Style(SANS, 6.8, "grey", 0.5)
FIGURES_ACROSS, SCORES_ACROSS = 5, 6
TALLEST_MAP = 470
PIN = 6.2


def titled(item: Heading, width: float, size: float, align: float = 0, ink: str = "ink") -> list[Strip]:
    """Set the kicker over the title, which shrinks a little rather than take many lines."""
    for own in (size, size * 0.82, size * 0.66):
        lines = wrap([(item.title, Style(BOLD, own, ink))], width)
        longest = max((width_of(word, Style(BOLD, own)) for word in item.title.split()), default=0)
        if len(lines) <= 2 and longest <= width:
            break
    kicker = wrap([(item.kicker.upper(), KICKER)], width) if item.kicker else []
    return set_lines(kicker, 9, align) + set_lines(lines, own * 1.12, align)


def heading(item: Heading, width: float, size: float = 15, face: float = 46) -> list[Strip]:
    if not item.portrait:
        face = 0
    words = titled(item, width - face - (7 if face else 0), size)
    height = max(height_of(words), face + 1) + 2

    def draw(pen: Pen, x: float, y: float) -> None:
        if item.anchor:
            pen.anchor(item.anchor, y, item.title, 1)
        draw_all(pen, stacked(words, x, y + height - 2 - height_of(words)))
        if item.portrait:
            pen.picture(x + width - face, y + height - 3 - face, face, face, item.portrait, cover=True)
        pen.line(x, y + height, x + width, y + height, "accent", 0.7)

    return [Strip(height + 3.5, draw, True, opens=item)]


def bare_name(item: Heading, width: float, measure: Measure) -> list[Strip]:
    """Set the name of a record that has nothing more, as a line that links can lead to."""
    lines = set_lines(wrap([(item.title, Style(SERIF, measure.size))], width), measure.step)

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.anchor(item.anchor, y, item.title, 1)
        draw_all(pen, stacked(lines, x, y))

    return [Strip(height_of(lines), draw, opens=item)]


def _tight_figures(item: Figures, width: float) -> Iterator[Strip]:
    small, bold = Style(SANS, min(width / 28, 7.4), "grey"), Style(BOLD, 10.5)
    needed = max(width_of(name, small) + width_of(value, bold) for name, value in item.cells) + 2.5
    across = next((count for count in (4, 2) if needed * count <= width + 4), 1)
    cell = width / across

    def draw(cells: list[tuple[str, str]], pen: Pen, x: float, y: float) -> None:
        pen.fill(x, y + 1.5, width, 11, "tint")
        for at, (name, value) in enumerate(cells):
            used = pen.text(x + at * cell, y + 10.3, value, bold)
            pen.text(x + at * cell + used + 1.5, y + 10, shortened(name, small, width - used), small)

    for start in range(0, len(item.cells), across):
        yield Strip(12.5, partial(draw, item.cells[start : start + across]))


def figures(item: Figures, width: float) -> Iterator[Strip]:
    if item.tight:
        yield from _tight_figures(item, width)
        return
    count = len(item.cells)
    across = count if item.framed else math.ceil(count / math.ceil(count / FIGURES_ACROSS))
    cell = width / max(across, 4)
    room = 21 if item.framed else 0

    def draw(columns: list[list[Strip]], height: float, pen: Pen, x: float, y: float) -> None:
        x += (width - cell * len(columns)) / 2
        for at, strips in enumerate(columns):
            draw_all(pen, stacked(strips, x + at * cell + 1, y + height - room - height_of(strips)))
            if item.framed:
                pen.frame(x + (at + 0.5) * cell - 14, y + height - room + 1, 28, room - 1)
            elif at:
                pen.line(x + at * cell, y + 3, x + at * cell, y + height - 2, "soft", 0.3)

    for start in range(0, count, across):
        columns = [
            set_lines(wrap([(name, Style(SANS, 7.2, "grey"))], cell - 2), 8.5, 0.5)
            + ([] if item.framed else set_lines(wrap([(value, Style(BOLD, 12.5))], cell - 2), 12.5, 0.5))
            for name, value in item.cells[start : start + across]
        ]
        height = max(map(height_of, columns)) + 2 + room
        yield Strip(height + 2.5, partial(draw, columns, height))


def score_rows(item: ScoreRows, width: float) -> Iterator[Strip]:
    """Set scores between two rules, with the first row of figures in bold."""
    small = Style(SANS, 7.2, "grey")
    left = min(max(width_of(heading, small) for heading, _ in item.lines) + 2, width / 4)
    cell, height = (width - left) / min(len(item.names), SCORES_ACROSS), 17 + 11 * len(item.lines)

    def draw(own: slice, pen: Pen, x: float, y: float) -> None:
        rows = [("", item.names, Style(SANS_BOLD, 7.2, "accent"))]
        rows += [(*line, Style(SERIF, 10) if at else Style(BOLD, 11)) for at, line in enumerate(item.lines)]
        for number, (title, texts, style) in enumerate(rows):
            pen.text(x, foot := y + 13 + 11 * number, shortened(title, small, left + 12), small)
            for at, text in enumerate(texts[own]):
                pen.text(x + left + (at + 0.5) * cell, foot, shortened(text, style, cell), style, 0.5)
        for rule in (y + 4, y + height):
            pen.line(x, rule, x + width, rule, "soft", 0.4)

    for start in range(0, len(item.names), SCORES_ACROSS):
        yield Strip(height + 1, partial(draw, slice(start, start + SCORES_ACROSS)))


def lineup(item: Lineup, width: float) -> list[Strip]:
    unit = width / sum(item.weights)
    cell = unit * item.weights[-1]
    face = min(cell - 16, 64) if any(person.portrait for person in item.people) else 0
    names = [titled(person, cell - 6, 14, 0.5) for person in item.people]
    height = face + 4 + max(map(height_of, names))

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.line(x, y + height + 3, x + width, y + height + 3, "accent", 1)
        for at, (person, name) in enumerate(zip(item.people, names, strict=True)):
            pen.subject, left = person.title, x + unit * item.weights[0] + at * cell
            if person.portrait:
                pen.picture(left + (cell - face) / 2, y, face, face, person.portrait, cover=True)
            if face:
                pen.frame(left + (cell - face) / 2, y, face, face, 0.1, "accent")
            draw_all(pen, stacked(name, left + 3, y + height - height_of(name)))
        pen.subject = ""

    return keep_together([Strip(height + 5, draw)], with_next=True)


def _spread(spots: list[tuple[float, float]], width: float, height: float) -> list[tuple[float, float]]:
    """Find a place for each number, as near its pin as it can be without covering another."""
    taken: dict[tuple[int, int], list[tuple[float, float]]] = {}
    apart, places = 2 * PIN + 1, []
    for x, y in spots:
        for turn in range(60):
            reach, angle = apart * math.sqrt(turn) * 0.9, turn * 2.4
            at = (
                min(max(x + reach * math.cos(angle), PIN + 1), width - PIN - 1),
                min(max(y + reach * math.sin(angle), PIN + 1), height - PIN - 1),
            )
            column, row = int(at[0] // apart), int(at[1] // apart)
            near = (
                p for dx in (-1, 0, 1) for dy in (-1, 0, 1) for p in taken.get((column + dx, row + dy), ())
            )
            if all(math.dist(at, other) >= apart for other in near):
                break
        taken.setdefault((column, row), []).append(at)
        places.append(at)
    return places


def _draw_numbers(pen: Pen, item: MapBlock, width: float, height: float) -> None:
    spots = [(x * width, y * height) for x, y in item.pins]
    places = _spread(spots, width, height)
    taken = BoxList((left - PIN, top - PIN, 2 * PIN, 2 * PIN) for left, top in places)
    draw_names(pen, item.political.names, width, height, taken.take)
    for spot, place in zip(spots, places, strict=True):
        if math.dist(spot, place) > 1:
            pen.line(*spot, *place, "accent", 0.8)
            pen.disc(*spot, 1.5, "accent", "white", 0.4)
    for number, (left, top) in enumerate(places, 1):
        pen.disc(left, top, PIN, "accent", "white", 0.9)
        size = 7.5 if number < 100 else 5.8
        pen.text(left, top + size * 0.33, str(number), Style(SANS_BOLD, size, "white"), 0.5)


def pinned_map(item: MapBlock, room: float) -> list[Strip]:
    across, down = picture_size(item.jpeg)
    scale = min(room / across, TALLEST_MAP / down)
    width, height = across * scale, down * scale
    lettering = Lettering(item.lettered, item.political.names, width, height) if item.lettered else None

    def draw(pen: Pen, x: float, y: float) -> None:
        with pen.moved(x + (room - width) / 2, y + 5):
            pen.picture(0, 0, width, height, item.jpeg)
            pen.frame(0, 0, width, height, 0.1, "accent")
            draw_borders(pen, item.political, width, height)
            if lettering:
                lettering.draw(pen)
            else:
                _draw_numbers(pen, item, width, height)
            if item.bar:
                length, foot = item.bar[0] * width, height + 9
                pen.path(
                    [(width - length, foot - 4), (width - length, foot), (width, foot), (width, foot - 4)]
                )
                pen.text(width - length - 5, foot + 0.5, item.bar[1], Style(SANS, 7.5, "grey"), 1)

    numbered = enumerate(lettering.numbered if lettering else (), 1)
    key = " · ".join(f"{number}\N{NO-BREAK SPACE}{pin.title}" for number, pin in numbered)
    lines = set_lines(wrap([(key, Style(SANS, 7.5, "grey"))], room), 10) if key else []
    return [Strip(height + 13 + (7 if item.bar else 0), draw, wide=True), *lines]
