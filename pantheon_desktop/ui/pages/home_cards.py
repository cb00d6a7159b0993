"""The cards that answer "where were we?"."""

from collections.abc import Sequence

from pantheon_desktop.campaign import adventures, sessions
from pantheon_desktop.campaign.standing import OPEN
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.model.records import Record, is_id, rows, whole
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, fold, shortened
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.fight_state import DEPARTED
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.ui.layouts import STRETCH, put
from pantheon_desktop.ui.session import Session, at_record
from pantheon_desktop.ui.widgets import Card, Label, LinkLabel, caption

MOST_LISTED = 12
RECAP_LENGTH = 600


class HomeCards:
    def __init__(self, session: Session) -> None:
        self._session, self._campaign = session, session.campaign
        self.party = self._campaign.read.records(["party"])

    def _link(self, record: Record, before: str = "", after: str = "") -> LinkLabel:
        label = LinkLabel(self._session.go)
        label.show_links([(at_record(record.id), record.title)], before, after)
        return label

    def _card(self, heading: Sequence[Label], lines: Sequence[Label], if_empty: str = "") -> list[Card]:
        if not lines and not if_empty:
            return []
        card, more = (
            Card(),
            [Label(f"…and {len(lines) - MOST_LISTED} more", ink="muted")] * (len(lines) > MOST_LISTED),
        )
        put(
            card.body,
            *heading,
            *(lines[:MOST_LISTED] or [Label(if_empty, ink="muted", wrap=True)]),
            *more,
            STRETCH,
        )
        return [card]

    def _person(self, person: Record) -> Label:
        fields, reading = (
            person.fields,
            read_sheet(load_sheet(person.sheet), person.fields, self._campaign.rules),
        )
        god = fields.get("god")
        details = [
            fields.get("archetype") or fields.get("true_spirit") or fields.get("concept"),
            f"for {show_value(god, self._campaign.name_of)}" if god else "",
            f"Fate {whole(fields, 'fate')} of {reading.marks['fate'].limit}"
            if "fate" in reading.marks
            else "",
            f"Glory {fields['glory']}" if "glory" in fields else "",
            *(badge.text for badge in reading.badges),
        ]
        return self._link(person, after="".join(f" · {detail}" for detail in details if detail))

    def people(self) -> list[Card]:
        """The two teams of a Pantheon world, or else the party."""
        settings = self._campaign.settings.fields
        if not settings.get("team"):
            return self._card(
                [caption("The party")],
                [*map(self._person, self.party)],
                "No heroes yet. Make one, and they will appear here.",
            )
        return self._team(str(settings["team"]), self.party) + self._team(
            str(settings.get("rival_team", "")), []
        )

    def _team(self, team: str, members: list[Record]) -> list[Card]:
        campaign = self._campaign
        named = map(campaign.record, campaign.read.having(("party", "former", "character"), "team", team))
        champions = list({record.id: record for record in (*members, *named)}.values())
        living = [champion for champion in champions if champion.fields.get("status") not in DEPARTED]
        gods, ids = LinkLabel(self._session.go, "small"), campaign.read.having(["deity"], "pantheon", team)
        gods.show_links(
            ((at_record(god), campaign.name_of(god)) for god in ids[:MOST_LISTED]), "Gods: " * bool(ids)
        )
        heading = [
            Label(team, "heading", wrap=True),
            caption(f"{len(living)} of {counted(len(champions), 'champion')} standing"),
            gods,
        ]
        return self._card(heading, [*map(self._person, living[: MOST_LISTED + 1])], "No champions yet.")

    def sessions(self) -> list[Card]:
        campaign, cards = self._campaign, []
        if last := sessions.last_ended(campaign):
            lines = [
                line
                for line in str(last.fields.get("gm_recap") or last.body).splitlines()
                if not line.startswith("#")
            ]
            recap = "\n".join(
                "• " * line.startswith("- ") + words for line in lines[:40] if (words := flattened(line))
            )
            shown = shortened(recap, RECAP_LENGTH)
            cards += self._card(
                [caption("Last time"), self._link(last)],
                [Label(shown, wrap=True)] * bool(shown),
                "No recap yet.",
            )
        if (
            coming := campaign.record(campaign.session_id)
            if campaign.session_id
            else sessions.next_planned(campaign)
        ):
            prep = [self._prep(row) for row in rows(coming.fields, "prep") if not row.get("used")]
            cards += self._card(
                [caption("Tonight" if campaign.session_id else "Next time"), self._link(coming)],
                prep,
                "No prep is waiting.",
            )
        return cards

    def _prep(self, row: dict[str, object]) -> Label:
        words, page = plain_words(str(row.get("name", ""))), row.get("record")
        if is_id(page) and self._campaign.read.entry(page):
            return self._link(self._campaign.record(page), f"• {words} ")
        return Label(f"• {words or page}", wrap=True)

    def obligations(self) -> list[Card]:
        campaign = self._campaign
        goals, previous = list[Label](), None
        for adventure, goal in adventures.open_goals(campaign):
            goals += [self._link(adventure)] if adventure.id != previous else []
            goals.append(Label(f"• {plain_words(goal)}", wrap=True))
            previous = adventure.id
        promises = [
            self._link(
                hero, after=f" to {show_value(row.get('deity'), campaign.name_of)}: {row.get('pledge')}"
            )
            for hero in self.party
            for row in rows(hero.fields, "promises")
            if fold(str(row.get("state"))) == fold(OPEN)
        ]
        return self._card([caption("Open goals")], goals) + self._card([caption("Open promises")], promises)
