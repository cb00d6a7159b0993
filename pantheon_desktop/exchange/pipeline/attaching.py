"""Making an attached file's record of one of an import's files."""

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_file
from pantheon_desktop.model.kinds import ATTACHED_FILE, SHELVES


def attach(
    batch: Batch, file: SourceFile, holder: IncomingRecord | None = None, title: str = ""
) -> IncomingRecord:
    """Add a file to the batch, inside `holder`. Links reach it by its name. `title` names its group.

    Call it while the files are read, and not from a `fill`. It raises UserError if the file cannot be kept.
    """
    group = batch.group(title or SHELVES[ATTACHED_FILE].title, ATTACHED_FILE, adjustable=False)
    fields = {} if group.kind == LEAVE_OUT else batch.files.take(file).fields

    def fill(_: IncomingRecord) -> Parts:
        return fields | ({"@parent": holder.id} if holder and holder.id else {})

    name = " ".join(file.name.split())
    incoming = IncomingRecord(file.title, group, file.origin, file.path, ATTACHED_FILE, name, fill)
    incoming.location, incoming.partial, incoming.read_early = file.location, True, fields.copy
    incoming.secret_mark = mark_on_file(file, {}, ())
    batch.add(incoming)
    return incoming
