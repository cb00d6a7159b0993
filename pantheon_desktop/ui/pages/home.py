"""Home: the campaign's own notes, the party or the two teams, and what to do next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.ui.pages.record import RecordPage
from pantheon_desktop.ui.session import at_record
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.widgets import STRETCH, Button, Card, Label, LinkLabel, caption, clear, put, row

MOST_LISTED = 12
_FALLEN = ("Dead", "Retired", "Left")


class HomePage(RecordPage):
    has_own_parts = False

    def add_actions(self) -> None:
        self._steps, self._teams = row(), row(spacing=12)
        put(self.paper.body, self._steps, self._teams)
        self.parts.append(_Overview(self))

    def add_closing(self) -> None:
        self.body.setPlaceholderText(
            "Your own notes on the campaign: its premise, loose threads, what comes next."
        )

    def decorate(self, card: SectionCard) -> None:
        if card.section.fields[0].key == "progress":
            put(card.top, Button("Award the party…", partial(self._command, "award_party"), "link"))

    def show_overview(self) -> None:
        campaign, read = self.campaign, self.campaign.read
        clear(self._steps)
        clear(self._teams)
        settings = campaign.settings.fields
        steps = {"guided_character": "Make a hero", "new_note": "Write a note"}
        if campaign.system_id == "pantheon" and not settings.get("team"):
            steps = {"make_world": "Make a world", **steps}
        if read.count("party"):
            steps["print_party"] = "Print the party"
        for at, (command_id, text) in enumerate(steps.items()):
            first = not at and not read.count("party")
            put(
                self._steps, Button(text, partial(self._command, command_id), "primary" if first else "plain")
            )
        put(self._steps, STRETCH)
        party = read.records(["party"])
        if not settings.get("team"):
            put(
                self._teams,
                self._card("The party", party, "No heroes yet. Make one, and they will appear here."),
            )
            return
        ours, theirs = (str(settings.get(key, "")) for key in ("team", "rival_team"))
        gods = read.records(["deity"])
        for team, members in ((ours, party), (theirs, [])):
            own_gods = [god for god in gods if fold(str(god.fields.get("pantheon"))) == fold(team)]
            named = map(campaign.record, read.having(("party", "former", "character"), "team", team))
            champions = list({record.id: record for record in (*members, *named)}.values())
            living = [champion for champion in champions if champion.fields.get("status") not in _FALLEN]
            tally = f"{len(living)} of {counted(len(champions), 'champion')} standing" if champions else ""
            self._teams.addWidget(self._card(team, living, "No champions yet.", tally, own_gods), 1)

    def _card(
        self, title: str, people: list[Record], if_empty: str, tally: str = "", gods: Sequence[Record] = ()
    ) -> QWidget:
        card = Card()
        put(card.body, Label(title, "heading", wrap=True), *[caption(tally)] * bool(tally))
        if gods:
            put(card.body, label := LinkLabel(self.session.go, "small"))
            label.show_links(((at_record(god.id), god.title) for god in gods[:MOST_LISTED]), "Gods: ")
        for person in people[:MOST_LISTED]:
            fields = person.fields
            god = fields.get("god") or fields.get("patron")
            details = [
                fields.get("true_spirit") or fields.get("trait") or fields.get("concept"),
                f"for {self.campaign.name_of(god) if is_id(god) else god}" if god else "",
                *(
                    badge.text
                    for badge in read_sheet(
                        load_sheet(person.sheet), person.kind, fields, self.campaign.rules
                    ).badges
                ),
            ]
            put(card.body, label := LinkLabel(self.session.go))
            label.show_links(
                [(at_record(person.id), person.title)], after="".join(f" · {d}" for d in details if d)
            )
        if not people:
            put(card.body, Label(if_empty, ink="muted", wrap=True))
        put(card.body, STRETCH)
        return card


class _Overview:
    def __init__(self, page: HomePage) -> None:
        self.display = page.show_overview
