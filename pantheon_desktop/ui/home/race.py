"""The contest on Home: the race, the schemes, and the map by Leaning."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from pantheon_desktop.campaign import clocks, factions
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.contest.race import DEFEAT, LAST_CHANCE, VICTORY
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.clocks import REPLACEMENT, SCHEME, clock_ticked_by
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Record, int_field
from pantheon_desktop.model.text import counted
from pantheon_desktop.rules.contest.state import OURS, THEIRS
from pantheon_desktop.ui.common.clock_list import ClockRow
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.clock_face import ClockFace
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LinkLabel, plain_tooltip

MOST_SCHEMES = 12


class RaceCards:
    """Builds the cards of a campaign that has a goal, or a contest under way."""

    def __init__(self, bridge: CampaignBridge) -> None:
        self._bridge, self._campaign = bridge, bridge.campaign
        self._is_started = storage.is_started(self._campaign)
        self._outcome = race.outcome(self._campaign) if self._is_started else ""
        self._is_live = self._campaign.writable and not self._campaign.is_copy

    def _button(self, text: str, command_id: str, look: str = "link") -> Button:
        return Button(text, partial(self._bridge.command_wanted.emit, command_id), look)

    def _link(self, record: Record, role: str = "text", before: str = "") -> LinkLabel:
        label = LinkLabel(self._bridge.go, role)
        label.show_links([(record_location(record.id), record.title)], before)
        return label

    def race(self) -> Card:
        campaign, card = self._campaign, Card()
        turn = int_field(campaign.settings.fields, storage.TURN)
        title = (
            f"The contest · after turn {turn}" if turn else "The contest" if self._is_started else "The goal"
        )
        top = row(Label(title, "caption", "muted", wrap=True), spacing=0)
        top.setStretch(0, 1)
        if news := race.latest_news(campaign):
            put(top, Button("Latest news", partial(self._bridge.go, record_location(news.id)), "link"))
        if self._is_live:
            put(top, MenuButton("More", self._fill_menu, "link"))
        goal = plain_words(str(campaign.settings.fields.get("goal") or ""))
        line = row(Label(goal or "The race to the last milestone", "heading", wrap=True))
        line.setStretch(0, 1)
        if self._is_live and race.is_running(campaign):
            put(line, self._button("Play the world’s turn…", "play_world_turn", "plain"))
        elif self._is_live and not self._outcome:
            put(line, self._button("Start the contest…", "start_contest", "plain"))
        card.body.setSpacing(6)
        put(card.body, top, line, *([self._verdict()] if self._outcome else []))
        put(card.body, sides := row(spacing=20))
        for side in (self._side(OURS), self._side(THEIRS)) if self._is_started else (self._progress(),):
            sides.addLayout(side, 1)
        return card

    def _fill_menu(self, menu: QMenu) -> None:
        command = self._bridge.command_wanted.emit
        if race.is_running(self._campaign):
            add_item(menu, "Award a milestone…", partial(command, "award_milestone"))
        for side in (OURS, THEIRS):
            if storage.milestone_count(team := storage.team(self._campaign, side)) and team:
                take_back = partial(self._bridge.run, race.take_back, self._campaign, side)
                add_item(menu, f"Take back the last milestone of {team.title}", take_back)
        add_item(menu, "Award the party…", partial(command, "award_party"))

    def _verdict(self) -> Card:
        tone = {VICTORY: "good", DEFEAT: "hurt", LAST_CHANCE: "mixed"}[self._outcome]
        card, words = Card(f"{tone}_wash", tone), Label(race.VERDICTS[self._outcome], wrap=True)
        put(card.body, Label(self._outcome, "heading"), words)
        rivals = storage.team(self._campaign, THEIRS)
        if self._outcome == LAST_CHANCE and rivals and self._is_live:
            endings = (("They stopped it", VICTORY), ("It came to pass", DEFEAT))
            buttons = [
                Button(text, partial(self._bridge.run, self._decide, ending)) for text, ending in endings
            ]
            put(card.body, *(self._link(a, before="The last adventure: ") for a in self._adventures(rivals)))
            make = partial(self._bridge.go, f"make-adventure:{rivals.id}")
            put(card.body, row(Button("Make the last adventure", make, "primary"), *buttons, STRETCH))
        return card

    def _decide(self, ending: str) -> None:
        with self._campaign.edit(f"End the contest in {ending.lower()}") as edit:
            race.decide(edit, ending)

    def _adventures(self, target: Record) -> list[Record]:
        return race.adventures_against(self._campaign, target.id)

    def _progress(self) -> QBoxLayout:
        """Show the milestones of a campaign that counts them by hand, without rivals who play back."""
        size = self._campaign.rules.number("contest.milestones")
        count = min(max(int_field(self._campaign.settings.fields, "progress"), 0), size)

        def tick(step: int) -> None:
            with self._campaign.edit("Change Milestones reached") as edit:
                edit.set(SETTINGS_ID, {"progress": min(max(count + step, 0), size)})

        face = ClockFace((lambda step: self._bridge.run(tick, step)) if self._is_live else None, 44)
        face.show_clock("Milestones reached", size, count)
        return row(face, Label(f"{count} of {counted(size, 'milestone')} reached"), STRETCH, spacing=10)

    def _side(self, side: str) -> QBoxLayout:
        campaign = self._campaign
        if not (team := storage.team(campaign, side)):
            return column(Label("This team’s faction is in the trash.", ink="muted", wrap=True), STRETCH)
        reached, size = race.milestones(team), campaign.rules.number("contest.milestones")
        face = ClockFace(side=58)
        face.show_clock(
            f"Milestones of {team.title}", size, min(len(reached), size), "accent" if side == OURS else "hurt"
        )
        members = (member.record for member in factions.members(campaign, team))
        champions = {one.id: one for one in members if one.kind == "character"}
        if side == OURS:
            turned = {
                one.record.id for one in factions.members(campaign, storage.team(campaign, THEIRS) or team)
            }
            champions |= {hero.id: hero for hero in campaign.read.records(["party"]) if hero.id not in turned}
        standing = sum(not factions.why_not_standing(campaign, one) for one in champions.values())
        standing_words = f"{standing} of {counted(len(champions), 'champion')} standing"
        score = Label(f"{len(reached)} of {counted(size, 'milestone')}", wrap=True)
        stands = Label(standing_words if champions else "No champions yet", "small", "muted", True)
        head = row(face, column(self._link(team, "strong"), score, stands, spacing=0), spacing=10)
        head.setStretch(1, 1)
        lines = column(head, spacing=3)
        for number, milestone in enumerate(reached, 1):
            what = Label(plain_words(str(milestone.get("name") or "A milestone")), "small", wrap=True)
            what.setToolTip(plain_tooltip(str(milestone.get("date") or "")))
            put(
                lines,
                line := row(
                    column(Label(f"{number}.", "small", "muted"), STRETCH), what, margins=(4, 0, 0, 0)
                ),
            )
            line.setStretch(1, 1)
        put(lines, STRETCH)
        return lines

    def under_way(self) -> list[Card]:
        """Return the cards of the schemes and of the nations, while the race goes on."""
        if not self._is_started:
            return []
        from pantheon_desktop.ui.home.leaning import leaning_card

        return [*([] if self._outcome else [self._schemes()]), leaning_card(self._bridge)]

    def _schemes(self) -> Card:
        card, campaign = Card(), self._campaign
        schemes = race.schemes(campaign)
        put(card.body, Label("The rivals’ schemes · GM only", "caption", "gm", wrap=True))
        for scheme in schemes[:MOST_SCHEMES]:
            put(card.body, self._clock(scheme.champion, SCHEME))
            links = [(record_location(one.id), one.title) for one in self._adventures(scheme.champion)]
            foiling = LinkLabel(self._bridge.go, "small")
            if links:
                foiling.show_links(links, "To foil it: ")
            elif self._is_live:
                foiling.show_links([(f"make-adventure:{scheme.champion.id}", "Make an adventure of it")])
            put(card.body, row(foiling, margins=(47, 0, 0, 3)))
        if len(schemes) > MOST_SCHEMES:
            put(card.body, Label(f"…and {len(schemes) - MOST_SCHEMES} more", ink="muted"))
        champions = storage.rival_champions(campaign)
        awaited = [one for one in champions if clock_ticked_by(one.fields, REPLACEMENT)]
        put(card.body, *(self._clock(one, REPLACEMENT) for one in awaited[:MOST_SCHEMES]))
        if not schemes:
            words = "None. Each free character on the rival team begins one at the next turn."
            put(card.body, Label(words, ink="muted", wrap=True))
        put(card.body, STRETCH)
        return card

    def _clock(self, champion: Record, ticks: str) -> QWidget:
        owned = next(one for one in clocks.of_record(champion) if one.clock.ticks == ticks)
        line = ClockRow(self._bridge, owned, names_owner=True)
        line.show_clock(owned)
        return line
