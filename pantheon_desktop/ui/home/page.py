"""Home: where things stand, and what to do next."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from pantheon_desktop.campaign import factions
from pantheon_desktop.model.factions import OUR_TEAM, RIVAL_TEAM
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.home.cards import HomeCards
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.widgets import Button, Card
from pantheon_desktop.ui.kit.wrapping_row import WrappingRow
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.record_page import RecordPage


class _HomeBinding(Binding):
    """A binding in which typing over a team's name renames it, and choosing another faction replaces it."""

    offers_new_records = False

    def save(self, field: Field, value: Any, typing: bool = False) -> None:
        if field.key in (OUR_TEAM, RIVAL_TEAM) and value and not is_id(value):
            with self.campaign.edit(f"Name {field.title.lower()}") as edit:
                factions.name_team(edit, field.key, value)
        else:
            super().save(field, value, typing)


class HomePage(RecordPage):
    """The campaign's own page, with its overview and the next steps."""

    binding_type = _HomeBinding
    has_own_parts = False
    tab_skips_to_text = False

    def sheet_to_show(self, record: Record) -> Sheet:
        sheet, unused = super().sheet_to_show(record), self.campaign.game.unused_settings
        sections = (
            replace(section, layout="facts", when="filled") if section.fields[0].key in unused else section
            for section in sheet.sections
        )
        return replace(sheet, sections=tuple(sections))

    def add_actions(self) -> None:
        self._overview = column(spacing=12)
        put(self.scroll_area.body, self._overview)

    def add_footer(self) -> None:
        self.body.setPlaceholderText("Your own notes on the campaign.")

    def decorate(self, card: SectionCard) -> None:
        pass

    def _contest_bands(self) -> list[list[Card]]:
        if not any(key in self.campaign.settings.fields for key in ("goal", "progress", "world_turn")):
            return []
        from pantheon_desktop.ui.home.race import RaceCards

        cards = RaceCards(self.bridge)
        return [[cards.race()], cards.under_way()]

    def update_own_parts(self) -> None:
        campaign, cards = self.campaign, HomeCards(self.bridge)
        steps = (
            {"make_world": "Make a world"}
            if campaign.game.starts_with_world and not campaign.settings.team(OUR_TEAM)
            else {}
        )
        steps |= {
            "guided_character": "Make a hero",
            "new_session": "New game session",
            "new_note": "New note",
        }
        if cards.party:
            steps |= {"make_adventure": "Make an adventure", "print_party": "Print the party"}
        buttons = (
            Button(text, partial(self._command, key), "plain" if at or cards.party else "primary")
            for at, (key, text) in enumerate(steps.items())
        )
        with rebuilding(self._overview, self.scroll_area.body):
            put(bar := WrappingRow(6), *buttons, STRETCH)
            put(self._overview, bar)
            bands = cards.sessions(), cards.clocks(), cards.people(), cards.obligations()
            for band in filter(None, (*self._contest_bands(), *bands)):
                put(self._overview, line := row(spacing=12))
                for card in band:
                    line.addWidget(card, 1)
