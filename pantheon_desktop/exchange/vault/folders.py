"""Where a note lies in its vault, as its record's folder and parent."""

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts, parts_of
from pantheon_desktop.exchange.pipeline.provenance import token
from pantheon_desktop.exchange.vault.chapters import Chapters
from pantheon_desktop.exchange.vault.links import Vault
from pantheon_desktop.model.values import FOLDER


def add_place(batch: Batch, file: SourceFile, incoming: IncomingRecord, parts: Parts) -> None:
    """Add a note's folder, and put it inside the note that the folder is named after."""
    provenance = incoming.provenance
    seen_from_elsewhere = (
        provenance
        and provenance.place == token(file.location.place)
        and provenance.root != token(file.location.root)
    )
    if incoming.existing and (file.alone or seen_from_elsewhere):
        had = parts_of(incoming.existing).keys()
        incoming.untouched_parts |= {FOLDER, "@parent"} & had - parts.keys()
    if file.folder and not incoming.for_players:
        parts.setdefault(FOLDER, file.folder)
        above = batch.shared(Vault).notes_above(file.location.root, file.folder)
        above = [*filter(None, [batch.shared(Chapters).adventure_of(file)]), *above]
        parts["@parent"] = parts.get("@parent") or next((key for key in above if key != incoming.id), None)
