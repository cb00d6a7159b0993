"""A fighter's stat block on screen, with every roll clickable."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QTextBrowser

from pantheon_desktop.campaign.play.rolls import FreeRoll
from pantheon_desktop.markup.blocks import Span
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.model.values import map_values, show_value
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.stat_blocks import (
    Abilities,
    Scores,
    Stat,
    StatBlock,
    StatLine,
    StatPart,
    describe,
)
from pantheon_desktop.rules.stat_words import ROLLS_ACTION, ROLLS_DICE, Words
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import SERIF, colours, font, load_italics
from pantheon_desktop.ui.kit.widgets import escape, make_transparent
from pantheon_desktop.ui.text.html import coloured, markdown_html

_ROLL = "roll:"  # and a span's target, in hexadecimal
ROOMY = 520  # pixels, from which scores have their whole names
MOST_ACROSS, NARROW_LETTERS = 6, 38


def _anchor(html: str, target: str, style: str = "") -> str:
    return f'<a href="{_ROLL}{target.encode().hex()}" style="text-decoration: none; {style}">{html}</a>'


def _words(words: Words) -> str:
    def marked(span: Span) -> str:
        text = escape(span.text).replace("\n", "<br>")
        if not span.target.startswith((ROLLS_ACTION, ROLLS_DICE)):
            return f"<i>{text}</i>" if span.italic else text
        style = f"font-weight: bold; background: {colours['plain_wash'].name()}"
        return _anchor(text.replace(" ", "&nbsp;"), span.target, style)

    return "".join(map(marked, words))


def _rule() -> str:
    style = f"font-size: 1px; line-height: 1px; margin: 5px 0 0 0; background: {colours['amber'].name()}"
    return f'<p style="{style}">&nbsp;</p>'


def _caption(title: str, note: str = "") -> str:
    aside = coloured(f"&nbsp; {escape(note)}", "muted", 12) if note else ""
    words = (
        f"<span style=\"font-family: '{SERIF}'; font-size: 19px; font-weight: bold\">{escape(title)}</span>"
    )
    return f'<p style="margin: 10px 0 0 0">{words}{aside}</p>' + _rule().replace("5px", "0")


def _scores(scores: Scores, roomy: bool) -> str:
    """Return a table in which no word is broken. Where it is narrow, long names stand fewer to a row."""
    names = scores.names if roomy else scores.short_names
    fits = roomy or sum(map(len, names[:MOST_ACROSS])) <= NARROW_LETTERS
    across = MOST_ACROSS if fits else MOST_ACROSS // 2
    if not (has_headings := any(heading for heading, _ in scores.lines)):
        across = -(-len(names) // -(-len(names) // across))  # so that the rows are even
    rows = []
    for start in range(0, len(names), across):
        own = slice(start, start + across)
        rows.append(["", *(coloured(escape(name), "muted", 12) for name in names[own])])
        for heading, cells in scores.lines:
            shown = (_words([span]) if heading else f"<b>{_words([span])}</b>" for span in cells[own])
            rows.append([coloured(escape(heading), "muted", 12 if roomy else 11), *shown])
    cell = 'valign="middle" style="white-space: nowrap"'
    width = f'width="{(84 if has_headings else 100) // min(len(names), across)}%"' if roomy else ""
    body = "".join(
        (f"<tr><td {cell}>{heading}</td>" if has_headings else "<tr>")
        + "".join(f'<td align="center" {width} {cell}>{figure}</td>' for figure in figures)
        + "</tr>"
        for heading, *figures in rows
    )
    look = f'bgcolor="{colours["bar"].name()}" style="margin: 6px 0 2px 0"'
    return f'<table width="100%" cellspacing="0" cellpadding="2" {look}>{body}</table>'


def _run_in(stat: Stat, actions: Collection[str]) -> str:
    name = escape(stat.run_in)
    return f"<b>{_anchor(name, ROLLS_ACTION + stat.action) if stat.action in actions else name}</b>"


def _part(part: StatPart, roomy: bool, actions: Collection[str]) -> str:
    match part:
        case Scores():
            return _scores(part, roomy)
        case StatLine():
            named = (
                f"<b>{escape(s.name).replace(' ', '&nbsp;')}</b>&nbsp;{_words(s.words)}" for s in part.stats
            )
            return f'<p style="margin: 4px 0 0 0">{coloured("&nbsp;· ", "muted").join(named)}</p>'
        case Abilities():
            return _caption(part.title, part.note) + "".join(
                f'<p style="margin: 5px 0 0 0">{_run_in(stat, actions)} {_words(stat.words)}</p>'
                for stat in part.stats
            )


def stat_block_html(
    name: str, block: StatBlock, fields: Fields, actions: Collection[str], roomy: bool
) -> str:
    """Return a stat block as Qt rich text. Every word of the GM's is escaped."""
    serif = f"font-family: '{SERIF}'; margin: 0"
    html = f'<p style="{serif}; font-size: 22px; font-weight: bold">{escape(name)}</p>' if name else ""
    if block.subtitle:
        html += f'<p style="{serif}; font-size: 16px"><i>{escape(block.subtitle)}</i></p>'
    html += _rule() if html else ""
    html += "".join(_part(part, roomy, actions) for part in block.parts)
    texts = (field for field in block.others if field.type == "prose")
    return html + "".join(_caption(f.title) + markdown_html(show_value(fields[f.key])) for f in texts)


class StatBlockView(QTextBrowser):
    """A stat block. Tab and Enter reach its rolls. If it `grows`, it is as tall as its text and never scrolls."""

    rolled = Signal(str)  # an action's key; loose dice go straight to the dice dock

    def __init__(self, bridge: CampaignBridge, grows: bool = False) -> None:
        super().__init__()
        self._bridge, self._grows = bridge, grows
        self._shown: tuple[str, StatBlock, Fields, Collection[str]] | None = None
        self._html, self._is_roomy = "", False
        self._scrolled: dict[str, int] = {}  # by name, so that a dragon's turn opens at its actions again
        load_italics()
        make_transparent(self)
        self.setAccessibleName("Stat block")
        self.setFont(font("text"))
        unframe(self)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.anchorClicked.connect(self._follow)
        if grows:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_stats(self, sheet: Sheet, fields: Fields, name: str = "", actions: Collection[str] = ()) -> None:
        """Show these stored fields, and with a `name` the header too. Each name keeps its scroll.

        The names of rows whose keys are among `actions` can be clicked, whether or not they have dice.
        """
        campaign = self._bridge.campaign
        if self._shown:
            self._scrolled[self._shown[0]] = self.verticalScrollBar().value()
        stored = map_values(sheet, fields, lambda _, text: plain_words(show_value(text, campaign.name_of)))
        sections = [
            (section, [*section.fields])
            for section in sheet.sections
            if section.printed and not section.after_body and section.applies(fields, campaign.divine)
            if name or section.layout != "header"
        ]
        reading = read_sheet(sheet, stored, campaign.rules)
        self._shown = name, describe(sheet, sections, stored, reading), stored, actions
        self._render()
        self.verticalScrollBar().setValue(self._scrolled.get(name, 0))

    def _render(self) -> None:
        self._is_roomy = self.width() >= ROOMY
        if self._shown and (html := stat_block_html(*self._shown, self._is_roomy)) != self._html:
            self._html, scrolled = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(scrolled)
            self._fit()

    def _fit(self) -> None:
        if self._grows:
            self.setFixedHeight(int(self.document().size().height()))

    def _follow(self, url: QUrl) -> None:
        target = bytes.fromhex(url.toString().removeprefix(_ROLL)).decode()
        if target.startswith(ROLLS_ACTION):
            self.rolled.emit(target.removeprefix(ROLLS_ACTION))
        else:
            self._bridge.roll_wanted.emit(FreeRoll(target.removeprefix(ROLLS_DICE)))

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Load nothing: never a file or an address."""
        return None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (self.width() >= ROOMY) != self._is_roomy:
            self._render()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "_shown", None):
            self._render()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._grows:
            event.ignore()
        else:
            super().wheelEvent(event)
