"""What kind of record a note suggests, and what role it has there."""

from pantheon_desktop.exchange.calendars.note_dates import is_on_calendar
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields import guesses, roles
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.vault.chapters import CHAPTERS, Chapters
from pantheon_desktop.exchange.vault.links import Vault
from pantheon_desktop.exchange.vault.properties import KIND_KEYS, Properties
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import show_value

TEMPLATES = "Templates"  # a group's title


def suggested_group(batch: Batch, file: SourceFile, values: Properties, tags: list[str]) -> tuple[str, str]:
    """Return the title of a note's group, and the kind that it suggests. A `kind` that settles it is taken out."""
    vault, folders = batch.shared(Vault), (file.folder or file.origin).split("/")
    if guesses.is_template(file.folder.split("/")):
        return TEMPLATES, "note"
    for word in KIND_KEYS:
        value = show_value(values.called(word))
        if kind := (value if word == "kind" and value in batch.kinds else vault.kind_named(value)):
            if word == "kind":
                del values[values.titles[word]]
            return f"{word.capitalize()}: {value}", kind
    if roles.names_game_session(values.types()):
        return "Session notes", "session"
    if found := guesses.kind_tagged(tags, folders, vault.kind_named):
        title, kind = found
        is_filed = kind == "adventure" and title.startswith(guesses.IN_FOLDER)
        return (CHAPTERS, "scene") if is_filed and batch.shared(Chapters).is_chapter(file) else found
    if roles.names_game_session(tags) and not guesses.is_prep(f"{file.stem} {folders[-1]}"):
        return "Session notes", "session"
    if guesses.is_game_session(file.stem, folders):
        return "Numbered sessions", "session"
    if is_on_calendar(values):
        return "Dated for Calendarium", "event"
    if tags:
        return f"Tagged {tags[0].partition('/')[0]}", "note"
    return "Other notes", "note"


def add_role(
    file: SourceFile, incoming: IncomingRecord, values: Properties, tags: list[str], body: str, parts: Parts
) -> None:
    """Add what makes a note a hero or a played game session, unless its front matter has said so."""
    found = {}
    if incoming.kind == "character":
        found = roles.hero_fields([*tags, *values.types()], file.folder.split("/"))
    elif incoming.kind == "session":
        found = roles.game_session_fields(file.stem, [*tags, *values.types()], values, body)
    if file.alone and incoming.existing:  # Without its folder, it may not say all that it did.
        incoming.untouched_parts |= {"player", "status"} - parts.keys() - found.keys()
    for key in found.keys() & load_sheet(incoming.sheet).fields.keys() - parts.keys():
        parts[key] = found[key]
