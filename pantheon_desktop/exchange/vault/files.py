"""A vault's files that are not notes."""

from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.attaching import attach
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.vault.links import NoteLinker, Vault
from pantheon_desktop.exchange.vault.properties import Properties
from pantheon_desktop.model.attached_files import FILE
from pantheon_desktop.model.errors import UserError


def keep(batch: Batch, file: SourceFile) -> None:
    """Attach a file. Links find it by its path, as they do a note."""
    batch.shared(Vault).notes.append((replace(file, path=f"{file.path}.md"), attach(batch, file)))


def take_original(batch: Batch, note: SourceFile, values: Properties) -> bool:
    """Keep the file that an attached file's note links to, and add its fields. Return False if it names none."""
    written = str(values.get(FILE, ""))
    name = NoteLinker.picture_name(written)
    if original := batch.pictures.original(name, note):
        values.update(batch.files.take(original).fields)
    elif written.startswith("[["):
        raise UserError(f"Its file, “{name}”, is not among the files.")
    return original is not None
