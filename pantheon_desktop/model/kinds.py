"""The kinds of record, and the shelves that list them."""

from msgspec import Struct

# Singletons that hold a campaign's own state. As records they get undo and history for free.
SETTINGS_ID = "settings"
FIGHT_ID = "fight"
DESIGN = "sheet"  # the kind of the records that hold the GM's own sheets
IMPORTS_ID = "imports"  # where each imported record came from
INTERNAL = (SETTINGS_ID, FIGHT_ID, IMPORTS_ID, DESIGN)
FACTION = "faction"
ATTACHED_FILE = "attached-file"  # No kind that a GM designs has a hyphen.


class Shelf(Struct, frozen=True):
    """One list of records in the navigator."""

    id: str
    group: str
    title: str
    singular: str
    hint: str
    hide_when_empty: bool = False

    @property
    def kind(self) -> str:
        return "character" if self.id in ("party", "former") else self.id


SHELVES = {
    shelf.id: shelf
    for shelf in (
        Shelf("party", "People", "Heroes", "hero", "The characters that your players run."),
        Shelf("draft", "People", "In the making", "draft", "Characters not yet finished.", True),
        Shelf("former", "People", "Former heroes", "hero", "Heroes who are away, retired or dead.", True),
        Shelf("character", "People", "Other characters", "character", "Allies, rivals and passers-by."),
        Shelf("creature", "People", "Creatures", "creature", "Beasts, monsters and nameless foes."),
        Shelf("deity", "World", "Gods", "god", "The powers that watch, help and take offence."),
        Shelf("nation", "World", "Nations", "nation", "Peoples and their rulers, side by side."),
        Shelf(FACTION, "World", "Factions", "faction", "Guilds, cults and teams, with their members.", True),
        Shelf("place", "World", "Places", "place", "Towns, wilds, lairs and temples."),
        Shelf("map", "World", "Maps", "map", "Any picture, with your records pinned on it."),
        Shelf(
            "event", "World", "Events", "event", "Battles, births and festivals, each with its date.", True
        ),
        Shelf("item", "World", "Items", "item", "Treasures, relics and tools that matter."),
        Shelf("spell", "World", "Spells", "spell", "Magic with a name of its own.", True),
        Shelf("adventure", "Play", "Adventures", "adventure", "A quest with its rumours and goals."),
        Shelf("scene", "Play", "Scenes", "scene", "The parts of an adventure.", True),
        Shelf("encounter", "Play", "Encounters", "encounter", "Fights prepared ahead, ready to start."),
        Shelf("session", "Play", "Game sessions", "game session", "Each evening’s prep, log and recap."),
        Shelf("table", "Play", "Tables", "random table", "Lists to roll on."),
        Shelf("note", "Play", "Notes", "note", "Anything else worth remembering."),
        Shelf(
            ATTACHED_FILE,
            "Play",
            "Attached files",
            "attached file",
            "Books, sounds and any other file.",
            True,
        ),
        Shelf("template", "Play", "Templates", "template", "Records to start others from.", True),
    )
}
KINDS = tuple(
    dict.fromkeys(
        shelf.kind for shelf in SHELVES.values() if shelf.id not in ("draft", "template", ATTACHED_FILE)
    )
)
