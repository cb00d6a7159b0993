"""Recognising the files of a Kanka export, and listing a record for each entity."""

import posixpath
import re

from msgspec.structs import replace

from pantheon_desktop.exchange.kanka.calendars import offer_calendar
from pantheon_desktop.exchange.kanka.entities import PRIVATE, Entity, KankaExport, is_private
from pantheon_desktop.exchange.kanka.fields import EntityFields
from pantheon_desktop.exchange.pipeline.attaching import attach
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.guesses import kind_named
from pantheon_desktop.exchange.pipeline.files.source import SourceFile, SourceLocation
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.model.errors import UserError

_ORIGIN = "Kanka"  # An entity's id is the same in every export, wherever the file lies.
# By an entity's `type_id`: the module, its folder, and the kind of record.
_MODULES = {
    "1": ("character", "characters", "character"),
    "2": ("family", "families", "faction"),
    "3": ("location", "locations", "place"),
    "4": ("organisation", "organisations", "faction"),
    "5": ("item", "items", "item"),
    "6": ("note", "notes", "note"),
    "7": ("event", "events", "event"),
    "8": ("calendar", "calendars", "note"),
    "9": ("race", "races", "note"),
    "10": ("quest", "quests", "adventure"),
    "11": ("journal", "journals", "note"),
    "12": ("tag", "tags", "note"),
    "16": ("ability", "abilities", "note"),
    "17": ("map", "maps", "map"),
    "18": ("timeline", "timelines", "note"),
    "20": ("creature", "creatures", "creature"),
}
_FILE, _ALIAS = "1", "3"  # types of asset


def _beside(export: KankaExport, file: SourceFile, path: str) -> SourceFile | None:
    """Find a file of the same source, by its path from this one's folder."""
    return export.files.get((file.location.root, posixpath.normpath(posixpath.join(file.folder, path))))


def _module(batch: Batch, file: SourceFile, common: JsonObject) -> tuple[str, str, str]:
    if known := _MODULES.get(common.text("type_id")):
        return known
    folder = re.sub("_[0-9]+$", "", file.folder.rpartition("/")[2]) or "entities"
    by_folder = (module for module in _MODULES.values() if module[1] == folder)
    return next(by_folder, (folder, folder, kind_named(folder, batch.kinds) or "note"))


def _attach_files(export: KankaExport, entity: Entity) -> None:
    for asset in entity.common.objects("assets"):
        if asset.text("type_id") != _FILE:
            continue
        uuid = asset.text("image_uuid")
        path = asset.object("metadata").text("path")
        if not (file := export.uploads.get(uuid) or _beside(export, entity.file, f"../{path}")):
            why = f"The file “{asset.line('name')}” of {entity.incoming.name} is not in the export."
            export.batch.report.add_notice(entity.file.title, "note", why)
            continue

        name = asset.line("name").removesuffix(f".{file.ending}").replace("/", " ") or file.stem
        named = replace(file, origin=_ORIGIN, path=f"{asset.text('id')}/{name}.{file.ending}")
        export.batch.files.claimed.add(file)
        try:
            attached = attach(export.batch, named, entity.incoming)
        except UserError as error:
            export.batch.report.skipped(file.title, str(error))
            continue
        attached.location = SourceLocation()
        if entity.is_private or is_private(asset) or export.is_private_picture(uuid):
            attached.secret_mark = PRIVATE


def _add_entity(export: KankaExport, file: SourceFile, own: JsonObject, module: tuple[str, str, str]) -> None:
    common = own.object("entity")
    group = export.batch.group(f"Kanka’s {module[1]}", module[2])
    group.parts = ()
    name = common.line("name") or own.line("name") or file.stem

    def fill(_: IncomingRecord) -> Parts:
        return EntityFields(export, entity).read()

    incoming = IncomingRecord(file.title, group, _ORIGIN, common.text("id"), group.kind, name, fill)
    entity = Entity(file, module[0], own, common, incoming)
    aliases = (row.line("name") for row in common.objects("assets") if row.text("type_id") == _ALIAS)
    incoming.aliases = tuple(dict.fromkeys(filter(None, aliases)))
    incoming.content = checksum([incoming.key, name, entity.entry])
    incoming.secret_mark = PRIVATE if entity.is_private else ""
    if incoming.key in export.entities:
        raise UserError(f"“{name}” is in this import twice, and is taken once.")
    export.add(entity)
    export.batch.add(incoming)
    _attach_files(export, entity)
    if entity.module == "calendar":
        offer_calendar(export.batch, entity)


def read(batch: Batch, file: SourceFile, parsed: object) -> bool:
    """Add one file of an export to the batch. Return False if it is not Kanka's."""
    own, folder = JsonObject(parsed), file.folder.rpartition("/")[2]
    common = own.object("entity")
    if common.text("id") and "is_private" in common and ("type_id" in common or "entity_id" in common):
        _add_entity(batch.shared(KankaExport), file, own, _module(batch, file, common))
        return True
    if "kanka_version" in own:
        return True
    if folder in ("gallery", "settings"):
        export = batch.shared(KankaExport)
        if folder == "gallery":
            export.gallery[file.stem] = own
            if upload := export.uploads.get(file.stem):
                name = own.line("name").removesuffix(f".{upload.ending}") or upload.stem
                batch.gallery[upload] = f"{name}.{upload.ending}", PRIVATE if is_private(own) else ""
        return _beside(export, file, "../campaign.json") is not None
    if file.name == "campaign.json" and "entity_visibility" in own:
        export = batch.shared(KankaExport)
        if about := _beside(export, file, "info.md"):  # Older exports explain themselves in it.
            batch.files.claimed.add(about)
        if own.text("entry").strip():
            entity = {
                "id": f"campaign {own.text('id')}",
                "name": own.text("name"),
                "entry": own.text("entry"),
            }
            _add_entity(export, file, JsonObject({"entity": entity}), ("campaign", "campaign", "note"))
        return True
    return False
