"""Taking the attached files out of a JSON export without holding them in memory."""

import re
from base64 import b64decode
from io import BytesIO

from pantheon_desktop.exchange.json.writer import FILES_LINE
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.incoming_files import IncomingFile, incoming_file
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.model.errors import UserError

_PART_START = re.compile(rb'   "[A-Za-z0-9+/]')


def without_parts(batch: Batch, file: SourceFile) -> bytes:
    """Read the JSON, with each part of an attached file replaced by the number of the byte where it begins."""
    kept, at, in_files = BytesIO(), 0, False
    with batch.files.opener.open(incoming_file(file)) as stream:
        for line in stream:
            if in_files and _PART_START.match(line):
                kept.write(b"%d%s\n" % (at, line.rstrip().rpartition(b'"')[2]))
            else:
                kept.write(line)
                in_files = line == FILES_LINE or (in_files and line.startswith(b"  "))
            at += len(line)
    return kept.getvalue()


def add_files(batch: Batch, file: SourceFile, files: dict[str, list[int | str]]) -> None:
    """Keep the files. Parts that are still text are those of an export that another program has laid out anew."""
    source = incoming_file(file)
    for digest, parts in files.items():
        try:
            if lines := tuple(part for part in parts if isinstance(part, int)):
                found = IncomingFile(file.name, source.on_disk, source.data, lines)
            else:
                found = IncomingFile(file.name, data=b"".join(b64decode(str(part)) for part in parts))
            is_intact = batch.files.add(found).digest == digest
        except (UserError, ValueError):
            is_intact = False
        if not is_intact:
            batch.report.skipped(file.path, f"The attached file {digest[:8]} has been altered.")
