"""Home: where things stand, and what to do next."""

from functools import partial

from pantheon_desktop.ui.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.pages.home_cards import HomeCards
from pantheon_desktop.ui.pages.rebuilding import rebuilding
from pantheon_desktop.ui.pages.record import RecordPage
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.widgets import Button


class HomePage(RecordPage):
    has_own_parts = False

    def add_actions(self) -> None:
        self._overview = column(spacing=12)
        put(self.paper.body, self._overview)

    def add_closing(self) -> None:
        self.body.setPlaceholderText("Your own notes on the campaign.")

    def decorate(self, card: SectionCard) -> None:
        if card.section.fields[0].key == "progress":
            put(card.top, Button("Award the party…", partial(self._command, "award_party"), "link"))

    def show_own(self) -> None:
        campaign, cards = self.campaign, HomeCards(self.session)
        steps = (
            {"make_world": "Make a world"}
            if campaign.system_id == "pantheon" and not campaign.settings.fields.get("team")
            else {}
        )
        steps |= {
            "guided_character": "Make a hero",
            "new_session": "Plan a game session",
            "new_note": "Write a note",
        }
        steps |= {"print_party": "Print the party"} if cards.party else {}
        buttons = (
            Button(text, partial(self._command, key), "plain" if at or cards.party else "primary")
            for at, (key, text) in enumerate(steps.items())
        )
        with rebuilding(self._overview, self.paper.body):
            put(self._overview, row(*buttons, STRETCH))
            for band in filter(None, (cards.sessions(), cards.people(), cards.obligations())):
                put(self._overview, line := row(spacing=12))
                for card in band:
                    line.addWidget(card, 1)
