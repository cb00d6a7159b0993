"""Proposing an adventure from a campaign, and adding one to it as ordinary records."""

from typing import Any

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.world import drafts
from pantheon_desktop.campaign.world.adventure_setting import read_setting
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.markup.links import link_to
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Fields, Record, new_id
from pantheon_desktop.model.text import counted, name_key
from pantheon_desktop.rules.adventures.cards import fill
from pantheon_desktop.rules.adventures.draft import ADVENTURE, Draft, Reference
from pantheon_desktop.rules.adventures.game_part import AdventureRules
from pantheon_desktop.rules.adventures.plot import write_plot
from pantheon_desktop.rules.adventures.quest import write_quest
from pantheon_desktop.rules.adventures.rolling import PLOT_PARTS, QUEST_PARTS, Roller
from pantheon_desktop.rules.adventures.setting import Part, Parts, Setting
from pantheon_desktop.rules.worlds import unused_name

MOST_AT_ONCE = 100


def adventure_rules(campaign: Campaign) -> AdventureRules:
    return campaign.game.adventure_rules()(drafts.creator(campaign))


def propose(
    campaign: Campaign, setting: Setting, is_plot: bool, dice: Dice, keep: Parts | None = None
) -> Parts:
    """Roll every part of a plot, or of a god's quest, that is not in `keep`."""
    return Roller(adventure_rules(campaign), setting, dice, keep).roll(PLOT_PARTS if is_plot else QUEST_PARTS)


def write(campaign: Campaign, parts: Parts) -> Draft:
    """Write out the adventure that these parts make."""
    draft = Draft(adventure_rules(campaign), parts)
    (write_plot if "plot" in parts else write_quest)(draft)
    return draft


def _create(edit: Edit, kind: str, name: str, fields: Fields, body: str, **parts: Any) -> Record:
    """Create a record with only the fields that its sheet has, and no statistics where the game gives none."""
    sheet = edit.campaign.sheet_for(kind)
    unknown: Fields = {}
    if not edit.campaign.game.adventure_rules().has_statistics:
        unknown = {key: None for key in sheet.defaults() if key != "status"}
    known = {key: value for key, value in fields.items() if key in sheet.fields}
    return records.create(edit, kind, name, unknown | known, body, **parts)


class _Names:
    """The names and ids that a draft's roles get in a campaign."""

    def __init__(self, campaign: Campaign, draft: Draft) -> None:
        self._campaign = campaign
        if lost := [role for role, key in draft.own.items() if not campaign.read.summary(key)]:
            raise UserError(f"{draft.name_of(lost[0])} is no longer in the campaign. Reroll, and try again.")
        self.ids = draft.own | {role: new_id() for role in draft.records}
        self.names = {role: campaign.name_of(key) for role, key in draft.own.items()}
        self._ambiguous = {role for role, name in self.names.items() if len(campaign.read.named(name)) > 1}
        self._keys: set[str] = set()
        where = draft.name_of("town")
        for role, record in draft.records.items():
            name = record.name
            if name in self and record.kind in ("scene", "encounter"):
                name += f" ({where})"
            self.names[role] = unused_name(name.strip, self)
            self._keys.add(name_key(self.names[role]))

    def __contains__(self, name: object) -> bool:
        """Tell whether a name is taken. A namesake would make the GM's links to the first one ambiguous."""
        return name_key(str(name)) in self._keys or bool(self._campaign.read.named(str(name)))

    def _link(self, role: str, words: str) -> str:
        return link_to(words, self.ids[role][:SHORT_ID_LENGTH], role in self._ambiguous).source()

    def resolve(self, value: Any) -> Any:
        """Return a text or a field with links in its slots, and ids for its references."""
        if isinstance(value, Reference):
            return self.ids[value.role]
        if isinstance(value, str):
            return fill(value, self.names.get, self._link)
        if isinstance(value, list):
            return [self.resolve(item) for item in value]
        if isinstance(value, dict):
            return {key: self.resolve(item) for key, item in value.items()}
        return value


def add_adventure(edit: Edit, parts: Parts) -> Record:
    """Create the adventure, its scenes, and whoever and whatever the campaign lacks. All of it is GM only."""
    draft = write(edit.campaign, parts)
    names = _Names(edit.campaign, draft)
    for role, record in sorted(draft.records.items(), key=lambda pair: pair[0] != ADVENTURE):
        fields, body = names.resolve(record.fields), names.resolve(record.body)
        parent = names.ids.get(record.parent)
        _create(edit, record.kind, names.names[role], fields, body, id=names.ids[role], parent=parent)
    return edit.campaign.record(names.ids[ADVENTURE])


def accept(campaign: Campaign, parts: Parts) -> Record:
    with campaign.edit("Make an adventure") as edit:
        return add_adventure(edit, parts)


def first_adventure(edit: Edit, dice: Dice, is_plot: bool | None = None) -> Record:
    """Roll an adventure and add it, within a larger edit. It is of the game's usual kind unless one is given."""
    campaign = edit.campaign
    if is_plot is None:
        is_plot = campaign.game.adventure_rules().grows_from_nations
    return add_adventure(edit, propose(campaign, read_setting(campaign, is_plot), is_plot, dice))


def generate(campaign: Campaign, count: int, dice: Dice) -> list[Record]:
    if not 1 <= count <= MOST_AT_ONCE:
        raise UserError(f"Generate from 1 to {MOST_AT_ONCE} adventures at a time, not {count:,}.")
    with campaign.edit(f"Generate {counted(count, 'adventure')}") as edit:
        return [first_adventure(edit, dice) for _ in range(count)]


def _roller(campaign: Campaign, dice: Dice) -> Roller:
    setting = Setting(lambda name: bool(campaign.read.named(name)), lambda _: "")
    return Roller(adventure_rules(campaign), setting, dice)


def _add_alone(campaign: Campaign, label: str, kind: str, part: Part) -> Record:
    with campaign.edit(label) as edit:
        return _create(edit, kind, part.name, drafts.link_gods(campaign, part.fields), part.text)


def add_stranger(campaign: Campaign, dice: Dice) -> Record:
    return _add_alone(campaign, "Roll a stranger", "character", _roller(campaign, dice).stranger())


def add_treasure(campaign: Campaign, dice: Dice) -> Record:
    return _add_alone(campaign, "Roll a treasure", "item", _roller(campaign, dice).treasure())
