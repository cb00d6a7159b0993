"""Adding a creature to an import, whichever format held it."""

from pantheon_desktop.campaign import designs
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_file
from pantheon_desktop.exchange.stat_blocks.creature import Creature
from pantheon_desktop.model.sheets import Sheet, learn_design, load_sheet
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.systems import GAMES

GROUP, KIND = "Stat blocks", "creature"
UNNAMED = "Unnamed creature"


class CreatureSheet:
    """Chooses the sheet for an import's creatures: the campaign's own if it has actions, or else the ready-made."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._sheet = batch.sheet_for(KIND)

    def _bring(self) -> Sheet:
        """Add the ready-made sheet. New creatures get it too, unless the campaign's are on another."""
        batch, campaign = self._batch, self._batch.campaign
        path = next(game.stat_block_sheet for game in GAMES.values() if game.stat_block_sheet)
        design = designs.read_file(path)
        learn_design(record := design.as_record())
        sheet = load_sheet(record.id)
        if not campaign.read.get(record.id):
            is_free = KIND not in campaign.designs and not campaign.read.on_sheet(self._sheet.id)
            is_current = (
                is_free and sheet.system == self._sheet.system and self._sheet == campaign.sheet_for(KIND)
            )
            is_current = is_current and all(own.own_sheet for own in batch.arrivals if own.kind == KIND)
            batch.setup[record.id] = record if is_current else record.with_fields({"current": None})
        return sheet

    def __call__(self, incoming: IncomingRecord) -> str:
        if incoming.existing and (own := load_sheet(incoming.existing.sheet)).with_role("actions"):
            return own.id
        if not self._sheet.with_role("actions"):
            self._sheet = self._bring()
        return self._sheet.id


def creature_fields(batch: Batch, file: SourceFile, name: str, creature: Creature) -> Parts:
    """Give a creature's fields, and report what needs a look."""
    if creature.unread:
        labels = listed(list(dict.fromkeys(label[:40] for label in creature.unread)), 8)
        batch.report.add_notice(file.title, "note", f"{name}: kept as text among its traits: {labels}.")
    return creature.finished()


def add_creature(batch: Batch, file: SourceFile, creature: Creature, secret_mark: str = "") -> None:
    name = creature.name or UNNAMED

    def fill(_: IncomingRecord) -> Parts:
        return creature_fields(batch, file, name, creature) | {"@body": "\n\n".join(creature.about)}

    # Each creature that is pasted is a new one, even if it has the same name as the last.
    origin, key = file.stem if file.origin else checksum([name, creature.fields]), name
    incoming = IncomingRecord(
        file.title,
        batch.group(GROUP, KIND, False),
        origin,
        key,
        KIND,
        name,
        fill,
        location=file.location.part(),
    )
    incoming.content, incoming.read_early = checksum(creature.fields), creature.finished
    incoming.own_sheet = batch.shared(CreatureSheet)
    incoming.secret_mark = secret_mark or mark_on_file(file, {}, ())
    batch.add(incoming)
