"""JSON files: our own campaigns, Kanka's, calendars, creatures, and Foundry's documents."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from pantheon_desktop.exchange.calendars import reader as calendars
from pantheon_desktop.exchange.foundry import reader as foundry
from pantheon_desktop.exchange.json.files import add_files, without_parts
from pantheon_desktop.exchange.json.writer import FORMAT, SHEETS_OF_FORMAT, VERSION, JsonDocument
from pantheon_desktop.exchange.kanka import reader as kanka
from pantheon_desktop.exchange.leaflet import markers as leaflet
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile, decode
from pantheon_desktop.exchange.pipeline.loose_json import parse_json
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts, parts_of
from pantheon_desktop.exchange.pipeline.stamps import Stamp
from pantheon_desktop.exchange.stat_blocks.from_keys import creatures_in, from_keys
from pantheon_desktop.exchange.stat_blocks.reader import add_creature
from pantheon_desktop.model.designs import id_of, read_design
from pantheon_desktop.model.errors import UnknownFormatError, UserError
from pantheon_desktop.model.factions import factions_for_teams
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.kinds import DESIGN, FACTION, FIGHT_ID, INTERNAL, SETTINGS_ID
from pantheon_desktop.model.older_records import new_keys, with_keys
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.rules.systems import GAMES


def _parts(record: Record, _: IncomingRecord) -> Parts:
    return parts_of(record) | {"@shared": record.shared, "@trashed": record.trashed}


def _take_setup(batch: Batch, file: SourceFile, record: Record) -> None:
    """Check a sheet, the settings or the fight, and add it to the batch if the campaign should take it."""
    batch.had_setup = True
    if record.kind == DESIGN:
        read_design(definition := record.fields.get("design"))
        if id_of(definition) != record.id:
            raise UserError(
                f"The sheet “{record.name}” has been altered by hand, so its id no longer fits it."
            )
        batch.add_design(record)
    elif record.id not in (SETTINGS_ID, FIGHT_ID) or record.id != record.kind or record.trashed:
        raise UserError(f"A record of the kind “{record.kind}” cannot have the id “{record.id}”.")
    elif record.id == SETTINGS_ID and str(record.fields.get("system")) not in GAMES:
        raise UserError("The settings name a rule system that this version does not have.")
    elif record != batch.campaign.read.get(record.id):
        if batch.restores:
            batch.setup[record.id] = record
        elif record.id == SETTINGS_ID:
            why = "Your campaign keeps its own calendar, house rules and log. A new, empty one would take the file’s."
            batch.report.add_notice(file.path, "note", why)


def _records_in(batch: Batch, document: JsonDocument) -> Iterator[Record]:
    """Yield the sheets and settings first, since the rest cannot be read without them."""
    for record in sorted(document.records, key=lambda record: record.kind not in INTERNAL):
        is_older = document.sheets_of_format < SHEETS_OF_FORMAT
        yield with_keys(record, new_keys(record.sheet, record.fields)) if is_older else record
    if not document.has_factions:
        known = (*batch.campaign.read.records([FACTION]), *document.records)
        yield from factions_for_teams(document.records, batch.sheet_for(FACTION).id, known)


def _read_campaign(batch: Batch, file: SourceFile, parsed: dict[str, Any]) -> None:
    if type(parsed.get("version")) is int and parsed["version"] > VERSION:
        raise UserError(
            "It was exported by a newer version of Pantheon Desktop. Update the program to import it."
        )
    try:
        document = msgspec.convert(parsed, JsonDocument)
    except msgspec.ValidationError as error:
        raise UserError(f"It is not a whole Pantheon export: {error}.") from error
    batch.pictures.add_all(document.pictures, file.path)
    add_files(batch, file, document.files)
    for record in _records_in(batch, document):
        try:
            if record.kind in INTERNAL:
                _take_setup(batch, file, record)
                continue
            if not is_id(record.id) or not record.kind or any(key.startswith("@") for key in record.fields):
                raise UserError(
                    f"“{record.name}” needs a kind, an id of 24 hexadecimal digits, and no key with @."
                )
        except UserError as error:
            batch.report.skipped(file.path, str(error))
            continue
        shelf = batch.campaign.shelves.get(record.kind)
        group = batch.group(shelf.title if shelf else record.kind.capitalize(), record.kind, adjustable=False)
        record = msgspec.structs.replace(record, name=" ".join(record.name.split()))
        incoming = IncomingRecord(
            file.path, group, FORMAT, record.id, record.kind, record.name, partial(_parts, record)
        )
        incoming.aliases, incoming.as_exported = record.aliases, True
        incoming.stamp = Stamp(record.id, record.sheet, checksum(record), "")
        incoming.gone = record.trashed
        batch.add(incoming)
    if batch.restores and not batch.campaign.read.log.latest(1):
        batch.log += [LogEntry(**msgspec.structs.asdict(row)) for row in document.log]


def read(batch: Batch, file: SourceFile) -> None:
    """Add a campaign export, or a file of Kanka's or Foundry's, to the batch."""
    parsed = parse_json(decode(file.read(partial(without_parts, batch, file))))
    if isinstance(parsed, dict) and parsed.get("format") == FORMAT:
        _read_campaign(batch, file, parsed)
    elif calendars.read(batch, file, parsed) or leaflet.read_data(batch, file, parsed):
        return
    elif creatures := creatures_in(parsed):
        for values in creatures:
            add_creature(batch, file, from_keys(values))
    elif not (kanka.read(batch, file, parsed) or foundry.read(batch, file, parsed)):
        raise UnknownFormatError(
            "It is JSON, but neither a Pantheon export, a Kanka export, a calendar, creatures’ stat blocks, "
            "a Foundry journal nor a Foundry roll table."
        )
