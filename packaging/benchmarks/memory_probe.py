"""The most memory that is held for a campaign of 300 MB: a note that shows its 1,000 pictures, and its export."""

import io
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.processes import with_peak_memory
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.pictures import add_picture_data, thumbnail_of
from pantheon_desktop.markup.inline import picture_source

NOTE, PICTURES, PICTURE_BYTES = "A gallery", 1000, 300_000
READ, EXPORT = "Read through a note with 1,000 pictures, MB", "Export a 300 MB campaign as JSON, MB"
TARGETS = {READ: (300, 300), EXPORT: (300, 300)}


def make_gallery(path, random):
    encoded = io.BytesIO()
    Image.frombytes("RGB", (40, 30), random.randbytes(3600)).resize((1600, 1200)).save(encoded, "JPEG")
    picture = encoded.getvalue()
    thumbnail = thumbnail_of(picture, NOTE)
    with Campaign.create(path, "pantheon") as campaign, campaign.edit("Add pictures") as edit:
        # Bytes after its end make each a picture of its own, and are quicker to make than pixels.
        padded = (picture + random.randbytes(PICTURE_BYTES - len(picture)) for _ in range(PICTURES))
        digests = [add_picture_data(edit, data, NOTE, thumbnail) for data in padded]
        records.create(edit, "note", NOTE, body="\n\n".join(map(picture_source, digests)))


def read_through(path):
    from PySide6.QtWidgets import QAbstractScrollArea

    from benchmarks.window_probe import Probe, application

    application()
    probe = Probe(path, 0)
    page = probe.open(NOTE)
    bars = (area.verticalScrollBar() for area in page.findChildren(QAbstractScrollArea))
    bar = max(bars, key=lambda own: own.maximum())
    assert bar.maximum() >= PICTURES
    for step in range(301):
        bar.setValue(bar.maximum() * step // 300)
        probe.settle()
    probe.window.close()


def measure(path, seed):
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        make_gallery(gallery := Path(folder, "Gallery.pantheon"), Random(seed))
        export = ("export", gallery, Path(folder, "out"), "--format", "json")
        return {
            READ: [with_peak_memory(__name__, gallery)[1]],
            EXPORT: [with_peak_memory("pantheon_desktop", *export)[1]],
        }


if __name__ == "__main__":
    read_through(Path(sys.argv[1]))
