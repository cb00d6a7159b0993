"""A fighter's stat block as HTML."""

from collections.abc import Callable
from html import escape

from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.rules.stat_blocks import Abilities, Scores, Stat, StatBlock, StatLine, StatPart

SHORT_NAME = 4  # letters, of which six fit across a phone


def _scores(part: Scores) -> str:
    def column(at: int, name: str) -> str:
        figures = (
            tag("dd", tag("small", escape(heading if row else "")) + f" {escape(cells[at].text)}")
            for row, (heading, cells) in enumerate(part.lines)
            if cells[at].text
        )
        return tag("div", tag("dt", escape(name)) + "".join(figures))

    names = part.short_names if part.lines[1:] else part.names
    css = "scores" if max(map(len, names), default=0) <= SHORT_NAME else "scores long"
    return tag("dl", "".join(column(at, name) for at, name in enumerate(names)), css)


def _part(part: StatPart, line: Callable[[str], str]) -> str:
    def paragraph(name: str, stat: Stat) -> str:
        words = line("".join(span.text for span in stat.words)).replace("\n", "<br>")
        return tag("p", f"{tag('b', line(name))} {words}".strip(), dir="auto")

    match part:
        case StatLine():
            return tag("div", "".join(paragraph(stat.name, stat) for stat in part.stats), "lines")
        case Scores():
            return _scores(part)
        case Abilities():
            heading = tag("h2", escape(" · ".join(filter(None, (part.title, part.note)))), "label")
            return tag("div", heading + "".join(paragraph(s.run_in, s) for s in part.stats), "abilities")


def stat_block_html(block: StatBlock, line: Callable[[str], str]) -> str:
    """Return the block. `line` renders words that may hold links."""
    return tag("section", "".join(_part(part, line) for part in block.parts), "panel statblock")
