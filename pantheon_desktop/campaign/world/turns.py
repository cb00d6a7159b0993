"""Proposing the world's turn, and accepting it: the changes, the events and the page of news."""

from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import clocks, records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.clocks import OwnedClock
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.contest.telling import Teller, Told, link_to
from pantheon_desktop.campaign.news_events import BEHIND_THE_NEWS, event_name
from pantheon_desktop.campaign.world import drafts, provinces
from pantheon_desktop.campaign.world.nations import SCHEME_TAG
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import GM_ONLY_TAG, Record, int_field
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import SECRET_FIELDS, secret_fields
from pantheon_desktop.rules.contest.results import (
    Choices,
    Miracle,
    Result,
    RivalChanged,
    SchemeTested,
    WarFought,
)
from pantheon_desktop.rules.contest.state import THEIRS
from pantheon_desktop.rules.contest.turn import Step, play_turn, successor_key

NEWS_FOLDER = "News of the world"
REMEMBERED_PAGES = 8


class Line(Struct, frozen=True):
    """A step of the turn, and how it is told."""

    step: Step
    told: Told


class Proposal:
    """The next turn as it would go. Change `choices` or `held_clocks`, and then `replay`."""

    def __init__(self, campaign: Campaign, dice: Dice, miracle: Miracle | None = None) -> None:
        self.campaign = campaign
        self.choices = Choices(dice.roll(2**48), miracle)
        self._wordings: dict[str, tuple[Result, str]] = {}  # by a step's key
        self.clocks = clocks.due_each_turn(campaign)
        self.held_clocks: list[OwnedClock] = []
        self.has_contest = race.is_running(campaign)  # Without one, a turn only ticks clocks.
        self.before = storage.load(campaign)
        if self.has_contest:
            provinces.add_provinces(campaign, self.before)
        last = race.latest_news(campaign)
        pages = campaign.read.children(last.parent)[-REMEMBERED_PAGES:] if last and last.parent else []
        self._told_lately = " ".join(campaign.record(page.id).body for page in pages)
        self.replay()

    def replay(self) -> None:
        self.after, teller = deepcopy(self.before), Teller(self.campaign, self._told_lately)
        self.lines: list[Line] = []
        for step in play_turn(self.after, self.campaign.rules, self.choices) if self.has_contest else ():
            told = teller.tell(step.result, self.choices.dice(step.key, "words"))
            result, own = self._wordings.get(step.key, (None, ""))
            self.lines.append(Line(step, replace(told, news=own) if result == step.result else told))

    def reword(self, line: Line, news: str) -> None:
        """Use the GM's own words for as long as the step's result stays what it is."""
        self._wordings[line.step.key] = line.step.result, " ".join(news.split())
        self.replay()

    @property
    def kept(self) -> list[Line]:
        return [line for line in self.lines if not line.step.is_dropped]

    def hidden_names(self, lines: list[Line] | None = None) -> list[str]:
        """List what the news names that is not shared."""
        named = {key for line in lines or self.kept if line.told.news for key in line.told.named}
        return sorted(record.title for record in self.campaign.read.several(named) if not record.shared)


def _add_successor(edit: Edit, proposal: Proposal, line: Line, fallen_id: str) -> str:
    """Roll the champion whom a fallen one's god chooses, and return a link to them."""
    campaign, fallen, rivals = (
        edit.campaign,
        edit.campaign.record(fallen_id),
        storage.team(edit.campaign, THEIRS),
    )
    assert rivals
    creator = drafts.creator(campaign)
    taken = {entry.name for entry in campaign.read.summaries(campaign.shelves_of(["character"]))}
    person = creator.generate(proposal.choices.dice(line.step.key), {}, taken, villain=True)
    god, home = (fallen.fields.get(key) for key in (creator.god_field, creator.home_field))
    ties = {
        key: value for key, value in creator.allegiance(god or "", rivals.id, home or "").items() if value
    }
    record = records.create(edit, "character", person.name, person.fields | ties, person.body)
    race.enlist(edit, [record.id])
    proposal.after.rivals[successor_key(fallen_id)].id = record.id
    return link_to(campaign, record.id)


def _reward(edit: Edit, champion: Record) -> None:
    """Give a champion 1 of what their game's heroes earn. Players must not learn from it who to blame."""
    key = edit.campaign.system.currency
    if key in load_sheet(champion.sheet).fields:
        edit.set(champion.id, {key: int_field(champion.fields, key) + 1})
        if champion.shared and key not in (hidden := secret_fields(champion.fields)):
            edit.set(champion.id, {SECRET_FIELDS: [*hidden, key]})


def _apply(edit: Edit, proposal: Proposal, line: Line) -> Told:
    """Do what a result asks beyond the contest's own state, and return how it is finally told."""
    told = line.told
    match line.step.result:
        case SchemeTested(lands=True) as result:
            _reward(edit, edit.campaign.record(result.champion))
            race.release_adventures(edit, result.champion)
        case RivalChanged(change="replaced") as result:
            successor = _add_successor(edit, proposal, line, result.champion)
            told = replace(told, truth=told.truth.replace("A new champion", successor, 1))
        case RivalChanged(change="begins") as result if proposal.before.rivals[
            result.champion
        ].scheme:  # Its nation is gone.
            race.release_adventures(edit, result.champion)
        case WarFought() as result if result.province:
            provinces.cede(edit, result.province, result.loser, result.winner)
    if told.milestone:
        race.award(edit, THEIRS, told.milestone)
    return told


def _add_event(edit: Edit, told: Told, shared: bool) -> None:
    fields = {
        **edit.campaign.stamp,
        "place": told.nations[0] if told.nations else None,
        "involves": [{"who": nation} for nation in told.nations[1:]] or None,
    }
    name = event_name(told.news or told.truth)
    tags = ("rumour",) if told.is_rumour else ("news",) if told.news else (SCHEME_TAG, GM_ONLY_TAG)
    records.create(edit, "event", name, fields, f"> [!secret] {told.truth}", tags=tags, shared=shared)


def _add_news_page(edit: Edit, turn: int, everything: list[Told], shared: bool) -> Record:
    campaign = edit.campaign
    news = [told.news for told in everything if told.news and not told.is_rumour]
    parts = [
        f"*{campaign.stamp['date']}*",
        "> [!read-aloud]\n> " + "\n>\n> ".join(news or ["All was quiet."]),
    ]
    if rumours := [f"- {told.news}" for told in everything if told.news and told.is_rumour]:
        parts.append("## Rumours\n\n" + "\n".join(rumours))
    if everything:
        parts.append(f"{BEHIND_THE_NEWS}\n" + "\n".join(f"> - {told.truth}" for told in everything))
    last = race.latest_news(campaign)
    folder = last.parent if last else records.create(edit, "note", NEWS_FOLDER).id
    body = "\n\n".join(parts)
    return records.create(edit, "note", f"News of turn {turn}", body=body, parent=folder, shared=shared)


def accept(edit: Edit, proposal: Proposal, share: bool | None = None) -> Record | None:
    """Carry out all that was not dropped, and return the page of news, if there is a contest.

    Unless `share` says, the page and each public event are shared if all that they name is.
    """
    page = None
    if proposal.has_contest:
        everything = [_apply(edit, proposal, line) for line in proposal.kept]
        storage.save(edit, proposal.before, proposal.after)
        for line, told in zip(proposal.kept, everything, strict=True):
            if told.is_event:
                is_known = not proposal.hidden_names([line]) if share is None else share
                _add_event(edit, told, is_known and bool(told.news))
        is_known = not proposal.hidden_names() if share is None else share
        page = _add_news_page(edit, proposal.after.turn, everything, is_known)
        edit.set(SETTINGS_ID, {storage.NEWS: page.id})
    clocks.advance_all(edit, [(owned, 1) for owned in proposal.clocks if owned not in proposal.held_clocks])
    return page


def play(edit: Edit, dice: Dice, miracle: Miracle | None = None) -> list[Told]:
    """Play a turn and accept all of it."""
    proposal = Proposal(edit.campaign, dice, miracle)
    accept(edit, proposal)
    return [line.told for line in proposal.lines]


def play_several(campaign: Campaign, count: int, dice: Dice) -> list[Told]:
    """Play up to `count` turns as one undo step, and stop when the race is decided.

    A campaign that has a rival team and nations joins the contest first.
    """
    if not storage.is_started(campaign) and (lack := race.what_is_lacking(campaign)):
        raise UserError(
            f"This campaign has no contest: {lack}. Make a world, or start the contest in the window."
        )
    told: list[Told] = []
    with campaign.edit("Play the world’s turn" if count == 1 else "Play the world’s turns") as edit:
        if not storage.is_started(campaign):
            race.start(edit, dice)
        for _ in range(count):
            if race.outcome(campaign):
                break
            told += play(edit, dice)
    return told
