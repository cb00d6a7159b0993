"""A vault's files that are not notes."""

from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.attaching import attach
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.vault.links import Vault


def keep(batch: Batch, file: SourceFile) -> None:
    """Attach a file. Links find it by its path, as they do a note."""
    batch.shared(Vault).notes.append((replace(file, path=f"{file.path}.md"), attach(batch, file)))
