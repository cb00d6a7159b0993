"""The descriptor of a game: all that the rest of the program may know of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from pantheon_desktop.model.records import Fields
from pantheon_desktop.resource_files import resource

if TYPE_CHECKING:
    from pantheon_desktop.rules.adventures.game_part import AdventureRules
    from pantheon_desktop.rules.contract import SheetReading, System
    from pantheon_desktop.rules.creation import Creator
    from pantheon_desktop.rules.odds_commands import OddsCommand
    from pantheon_desktop.rules.print_matter import PrintMatter
    from pantheon_desktop.rules.rulebook import Rulebook
    from pantheon_desktop.rules.tables import RandomTable
    from pantheon_desktop.rules.teamwork import Teamwork
    from pantheon_desktop.rules.worlds import WorldGenerator


class ReadyMadeSheet(NamedTuple):
    """Sheet files that a new campaign can start with."""

    name: str  # as in "the old-school sheet"
    title: str
    blurb: str
    paths: Mapping[str, Path]  # by kind


class Game(ABC):
    """Describes one game. Every game's is loaded at start, so each method imports its part when it is called."""

    id: ClassVar[str]  # stored in campaigns
    title: ClassVar[str]
    blurb: ClassVar[str]
    folder: ClassVar[Path] = resource()  # holds sheets/ID-KIND.toml and rules/BOOK.toml
    book: ClassVar[str] = ""  # its rule text, whose settings are named BOOK.KEY
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # fixed lists for a field's `choices_from`
    samples: ClassVar[Mapping[str, tuple[str, str]]] = {}  # a title and a blurb, by file name

    starts_with_world: ClassVar[bool] = False  # the first step of a campaign is to make a world
    unused_settings: ClassVar[tuple[str, ...]] = ()  # fields that Home shows only once they are filled in
    plan_roll: ClassVar[str] = ""  # the action that the party's best planner rolls
    has_teamwork: ClassVar[bool] = False

    allows_bare_sheets: ClassVar[bool] = False  # its rules can run a sheet that the GM builds from nothing
    fight_sections: ClassVar[
        Mapping[str, str]
    ] = {}  # the titles of shared sections that such a sheet can use
    ready_made_sheets: ClassVar[tuple[ReadyMadeSheet, ...]] = ()
    stat_block_sheet: ClassVar[Path | None] = None  # for imported creatures, in a campaign of any game

    # What its fields mean. A GM's own sheet may borrow any game's field, so these hold in every campaign.
    taglines: ClassVar[tuple[str, ...]] = ()  # say in a word who someone is, the best first
    tent_figures: ClassVar[tuple[str, ...]] = ()  # what the GM looks up most in a fight
    harm_limit: ClassVar[str] = ""  # how much harm a foe can take
    finish_reward: ClassVar[str] = ""  # gains 1 when an adventure is finished
    ledger_buttons: ClassVar[Mapping[str, str]] = {}  # the button on a card that begins with the field
    lent_by_gods: ClassVar[tuple[str, ...]] = ()  # a god's fields that `System.follow` copies to followers
    fixed_keys: ClassVar[tuple[str, ...]] = ()  # keep their key when the designer renames them
    import_words: ClassVar[Mapping[str, str]] = {}  # other names that files give a field
    full_figures: ClassVar[Mapping[str, str]] = {}  # the field to fill where a file gives only one of a pair

    forecast_note: ClassVar[str] = ""  # a sentence on how a forecast plays this game
    forecast_omits: ClassVar[tuple[str, ...]] = ()  # each completes "Nobody…"

    @abstractmethod
    def system(self) -> "type[System]":
        """Return the rules for sheets, rolls and fights."""

    @abstractmethod
    def print_matter(self) -> "type[PrintMatter]":
        """Return its worksheet, its odds, its ornament, and what it puts on the screen and in the primer."""

    def creator(self) -> "type[Creator]":
        """Return what rolls a character. With a draft sheet, it also guides the GM step by step."""
        from pantheon_desktop.rules.creation import Creator

        return Creator

    def world_generator(self) -> "type[WorldGenerator] | None":
        """Return what rolls worlds, nations and names. A game with none borrows the default game's."""
        return None

    def adventure_rules(self) -> "type[AdventureRules]":
        """Return what gives a generated adventure its rolls and statistics."""
        from pantheon_desktop.rules.adventures.game_part import AdventureRules

        return AdventureRules

    def teamwork(self) -> "Teamwork":
        """Return the rules for a joint effort. Only a game that `has_teamwork` is asked."""
        raise NotImplementedError

    def random_tables(self, rules: "Rulebook") -> "dict[str, RandomTable]":
        """Return its own tables to roll on, by title."""
        return {}

    def odds_commands(self) -> "list[OddsCommand]":
        """Return what it adds to the command line's `odds`."""
        return []

    def summary(self, fields: Fields, reading: "SheetReading", name_of: Callable[[str], str]) -> list[str]:
        """Return what the home page says of these fields, after someone's name and tagline."""
        return []
