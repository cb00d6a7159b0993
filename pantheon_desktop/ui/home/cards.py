"""The cards that answer "where were we?"."""

from collections.abc import Sequence

from pantheon_desktop.campaign import clocks, factions
from pantheon_desktop.campaign.play import adventures, attendance, game_sessions, prep
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.opening import NOT_PROSE
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.model.clocks import CONTEST_CLOCKS
from pantheon_desktop.model.factions import OUR_TEAM, RIVAL_TEAM
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.standings import OPEN, promises_in
from pantheon_desktop.model.text import counted, fold, shortened
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.fight_state import DEPARTED
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, put
from pantheon_desktop.ui.kit.widgets import Card, Label, LinkLabel, caption

MOST_LISTED = 12
RECAP_LENGTH = 600


class HomeCards:
    """Builds the Home page's cards: game sessions, people, and open goals and promises."""

    def __init__(self, bridge: CampaignBridge) -> None:
        self._bridge, self._campaign = bridge, bridge.campaign
        self.party = self._campaign.read.records(["party"])
        if len(self.party) > MOST_LISTED:
            here = set(attendance.present(self._campaign))
            self.party.sort(key=lambda hero: hero.id not in here)

    def _link(self, record: Record, before: str = "", after: str = "") -> LinkLabel:
        label = LinkLabel(self._bridge.go)
        label.show_links([(record_location(record.id), record.title)], before, after)
        return label

    def _card(
        self, heading: Sequence[Label], lines: Sequence[Label], if_empty: str = "", count: int = 0
    ) -> list[Card]:
        """Return one card, or none if there are no lines and no `if_empty` text.

        `count` says how many lines there would be, if only the first were made.
        """
        if not lines and not if_empty:
            return []
        card, more = Card(), []
        if (count := count or len(lines)) > MOST_LISTED:
            more.append(Label(f"…and {count - MOST_LISTED} more", ink="muted"))
        put(
            card.body,
            *heading,
            *(lines[:MOST_LISTED] or [Label(if_empty, ink="muted", wrap=True)]),
            *more,
            STRETCH,
        )
        return [card]

    def _person(self, person: Record) -> Label:
        fields, sheet_values = (
            person.fields,
            read_sheet(load_sheet(person.sheet), person.fields, self._campaign.rules),
        )
        taglines = (fields.get(key) for game in GAMES.values() for key in game.taglines)
        summaries = (game.summary(fields, sheet_values, self._campaign.name_of) for game in GAMES.values())
        details = [
            fields.get("status") if fields.get("status") in (*DEPARTED, factions.CAPTURED) else "",
            next(filter(None, taglines), ""),
            *(detail for summary in summaries for detail in summary),
            *(badge.text for badge in sheet_values.badges),
        ]
        return self._link(person, after="".join(f" · {detail}" for detail in details if detail))

    def people(self) -> list[Card]:
        """Return cards for the two teams of a world, or else for the party."""
        ours, theirs = map(self._team_of, (OUR_TEAM, RIVAL_TEAM))
        if ours:
            turned = {record.id for record in theirs[1]} if theirs else set()
            cards = self._team(ours[0], [hero for hero in self.party if hero.id not in turned] + ours[1])
        else:
            cards = self._card(
                [caption("The party")],
                [*map(self._person, self.party[:MOST_LISTED])],
                "No heroes yet. Make one, and they will appear here.",
                len(self.party),
            )
        return cards + self._team(*theirs) if theirs else cards

    def _team_of(self, key: str) -> tuple[Label, list[Record]] | None:
        """Give the heading and the members of the team that this setting names."""
        campaign, named = self._campaign, self._campaign.settings.team(key)
        if team := factions.team(campaign, key):
            heading = LinkLabel(self._bridge.go, "heading")
            heading.show_links([(record_location(team.id), team.title)])
            return heading, [member.record for member in factions.members(campaign, team)]
        if named and not is_id(named):
            return Label(named, "heading", wrap=True), factions.records_naming(campaign, named)
        return None

    def _team(self, name: Label, members: list[Record]) -> list[Card]:
        champions = list({record.id: record for record in members if record.kind == "character"}.values())
        standing = {one.id for one in champions if not factions.why_not_standing(self._campaign, one)}
        champions.sort(key=lambda champion: champion.id not in standing)
        gods = LinkLabel(self._bridge.go, "small")
        links = [(record_location(god.id), god.title) for god in members if god.kind == "deity"]
        gods.show_links(links[:MOST_LISTED], "Gods: " if links else "")
        count = caption(f"{len(standing)} of {counted(len(champions), 'champion')} standing")
        lines = [*map(self._person, champions[:MOST_LISTED])]
        if len(champions) > MOST_LISTED:
            lines[-1] = Label(f"…and {len(champions) - MOST_LISTED + 1} more", ink="muted")
        return self._card([name, count, gods], lines, "No champions yet.")

    def sessions(self) -> list[Card]:
        """Return cards for the last game session and for the running or next one."""
        campaign, cards = self._campaign, []
        if last := game_sessions.last_ended(campaign):
            lines = [
                line
                for line in without_code(str(last.fields.get("gm_recap") or last.body)).splitlines()
                if line.strip() and not NOT_PROSE.match(line)
            ]
            recap = "\n".join(
                f"• {words}" if line.startswith("- ") else words
                for line in lines[:40]
                if (words := flattened(line))
            )
            shown = shortened(recap, RECAP_LENGTH)
            cards += self._card(
                [caption("Last time"), self._link(last)],
                [Label(shown, wrap=True)] if shown else [],
                "No recap yet.",
            )
        if (
            coming := campaign.record(campaign.session_id)
            if campaign.session_id
            else game_sessions.next_planned(campaign)
        ):
            waiting = [*map(self._prep, prep.waiting(campaign, coming))]
            cards += self._card(
                [caption("Tonight" if campaign.session_id else "Next time"), self._link(coming)],
                waiting,
                "No prep is waiting.",
            )
        return cards

    def _prep(self, row: dict[str, object]) -> Label:
        words, page = plain_words(str(row.get("name", ""))), row.get("record")
        if is_id(page) and self._campaign.read.summary(page):
            return self._link(self._campaign.record(page), f"• {words} ")
        return Label(f"• {words or page}", wrap=True)

    def clocks(self) -> list[Card]:
        """Return a card of the clocks that are not the contest's. Of many, it has those that will fill soonest."""
        own = [one for one in clocks.all_clocks(self._campaign) if one.clock.ticks not in CONTEST_CLOCKS]
        if not own:
            return []
        from pantheon_desktop.ui.common.clock_list import ClockList

        card, shown = Card(), ClockList(self._bridge, names_owners=True)
        nearest = sorted(own, key=lambda one: (one.clock.is_full, one.clock.size - one.clock.count))
        shown.show_clocks([one for one in own if one in nearest[:MOST_LISTED]])
        put(card.body, caption("Clocks"), shown)
        if own[MOST_LISTED:]:
            put(card.body, Label(f"…and {len(own) - MOST_LISTED} more, further from full", ink="muted"))
        return [card]

    def obligations(self) -> list[Card]:
        """Return cards for the open goals and the open promises."""
        campaign = self._campaign
        goals, previous = list[Label](), None
        for adventure, goal in adventures.open_goals(campaign):
            if adventure.id != previous:
                goals.append(head := LinkLabel(self._bridge.go))
                head.show_links(
                    [(record_location(adventure.id), adventure.title), (f"run:{adventure.id}", "Run it")]
                )
            goals.append(Label(f"• {plain_words(goal)}", wrap=True))
            previous = adventure.id
        promises = [
            self._link(hero, after=f" to {show_value(promise.deity, campaign.name_of)}: {promise.pledge}")
            for hero in self.party
            for promise in promises_in(hero.fields)
            if fold(promise.state) == fold(OPEN)
        ]
        return self._card([caption("Open goals")], goals) + self._card([caption("Open promises")], promises)
