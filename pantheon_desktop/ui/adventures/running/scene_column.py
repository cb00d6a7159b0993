"""The wide column of the evening's page: a scene with its place, cast and ways through, or else the recap."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from pantheon_desktop.campaign.play import adventures, game_sessions
from pantheon_desktop.campaign.world import timings
from pantheon_desktop.model.records import Fields, Record, is_id, rows_field
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.rules.fight_state import DEPARTED
from pantheon_desktop.rules.timing import EFFECT_FIELD
from pantheon_desktop.ui.adventures.running.parts import Column
from pantheon_desktop.ui.core.binding import BODY, Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption, escape
from pantheon_desktop.ui.text.html import coloured
from pantheon_desktop.ui.text.reader import ReadingView


class SceneColumn(Column):
    """Shows one text to read from, between lines that are rebuilt as play goes on."""

    skill_wanted = Signal(str)  # words that name a skill

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__(bridge, "The scene", (16, 4, 2, 10))
        self._above, self._middle, self._below = column(spacing=4), column(), column(spacing=4)
        put(self.body, self._above, self._middle, self._below, STRETCH)
        self._readers: dict[str, ReadingView] = {}  # by field
        self.reader: ReadingView | None = None

    def _show_text(self, record: Record | None, field: Field = BODY) -> None:
        if record and field.key not in self._readers:
            self._readers[field.key] = ReadingView(Binding(self.bridge, record), field)
            put(self._middle, self._readers[field.key])
        before, self.reader = self.reader, self._readers[field.key] if record else None
        for reader in self._readers.values():
            reader.setVisible(reader is self.reader)
        if record and self.reader:
            if self.reader is not before or record.id != self.reader.binding.record.id:
                self.verticalScrollBar().setValue(0)
            self.reader.binding.bind(record)
            self.reader.display()

    def _fill(self, above: list[QWidget | QLayout], below: list[QWidget | QLayout]) -> None:
        for part, items in ((self._above, above), (self._below, below)):
            with rebuilding(part, self.body):
                put(part, *items)

    def show_advice(self, advice: str, record: Record | None = None) -> None:
        """Say what to do next, above the record's text if there is one."""
        self._fill([Label(advice, ink="muted", wrap=True)], [])
        self._show_text(record)

    def show_recap(self, session: Record, for_players: bool, switch: Button) -> None:
        whose = "The players’ recap" if for_players else "Your recap · GM only"
        about = f"Edit or share it on the page of {self.anchor(session.id)}."
        head = row(caption(whose, "muted" if for_players else "gm"), STRETCH, switch)
        above: list[QWidget | QLayout] = [head, self.line(about, "small")]
        if for_players:
            naming = QCheckBox("Name the scenes, even those that are not shared")
            naming.setChecked(bool(session.fields.get("names_scenes")))
            naming.clicked.connect(
                lambda is_named: self.bridge.run(
                    game_sessions.name_scenes, self.campaign, session.id, is_named
                )
            )
            above.append(naming)
        self._fill(above, [])
        self._show_text(session, BODY if for_players else load_sheet(session.sheet).fields["gm_recap"])

    def show_scene(self, scene: Record) -> None:
        fields = self.resolved(scene).fields
        cast = [one for one in rows_field(fields, "cast") if one.get("who")]
        above: list[QWidget | QLayout] = []
        if advice := " ".join(adventures.advice(self.campaign, scene)):
            above.append(Label(advice, "small", "gm", wrap=True))
        if fields.get("place") or cast:
            above.append(card := Card())
            card.body.setContentsMargins(10, 6, 10, 6)
            if place := fields.get("place"):
                put(card.body, self.line(f"{coloured('At', 'muted')} {self.anchor(place)}"))
            put(card.body, *self._cast(cast))
        foes = self.linked(fields.get("encounter"))
        involved = [scene.id, fields.get("place"), *(one["who"] for one in cast)]
        involved += [one.get("who") for one in rows_field(self.resolved(foes).fields, "foes")] if foes else []
        above += self._timings(
            [record for key in dict.fromkeys(filter(is_id, involved)) if (record := self.linked(key))]
        )
        self._fill(above, list(self._ways(rows_field(fields, "ways"))))
        self._show_text(scene)

    def _member(self, who: object) -> str:
        status = record.fields.get("status") if (record := self.linked(who)) else None
        return self.anchor(who) + (
            f" {coloured(f'({status})'.lower(), 'hurt')}" if status in DEPARTED else ""
        )

    def _cast(self, cast: list[Fields]) -> Iterator[QWidget]:
        if plain := [self._member(one["who"]) for one in cast if not one.get("wants")]:
            yield self.line(f"{coloured('With', 'muted')} {' · '.join(plain)}")
        for one in cast:
            if one.get("wants"):
                yield self.line(
                    f"{self._member(one['who'])} {coloured('· Wants:', 'muted')} {self.words(one['wants'])}"
                )

    def _timings(self, involved: list[Record]) -> Iterator[QWidget]:
        for record in involved:
            if timing := timings.of(self.campaign, record):
                effect = (
                    f": {self.words(record.fields[EFFECT_FIELD])}" if record.fields.get(EFFECT_FIELD) else ""
                )
                verdict = escape(timings.verdict(self.campaign, record, timing))
                verdict = coloured(f"<b>{verdict}</b>", "good" if timing.holds else "muted")
                card = Card("gm_wash", "")
                card.body.setContentsMargins(10, 4, 10, 4)
                put(card.body, self.line(f"{escape(record.title)}{effect.rstrip('.')}. {verdict}", "small"))
                yield card

    def _ways(self, ways: list[Fields]) -> Iterator[QWidget | QLayout]:
        if ways:
            yield caption("Ways through", "gm")
        for way in ways:
            cost = f"<br>If it goes badly: {self.words(way['cost'])}" if way.get("cost") else ""
            line = row(self.line(self.words(way.get("name")) + coloured(cost, "muted", 12)))
            line.setStretch(0, 1)
            if test := str(way.get("test") or ""):
                put(
                    line,
                    Button(shortened(test, 24), partial(self.skill_wanted.emit, test), hint=f"Roll {test}"),
                )
            yield line
