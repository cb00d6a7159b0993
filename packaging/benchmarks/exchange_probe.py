"""Import Thellade into a new campaign: once beside the usual campaign, and ten times over beside the large one."""

import re
import zipfile

from benchmarks.run import whole_process
from pantheon_desktop.campaign.campaign import Campaign
from tests.paths import SAMPLES

IMPORT = "Import Thellade, whole process; large is ten times its size"
TARGETS = {IMPORT: (20, 200)}


def tenfold(source, target):
    """Each copy has its own names, links and pictures."""
    with zipfile.ZipFile(source) as one, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as many:
        for copy in range(10):
            for name in (name for name in one.namelist() if not name.endswith("/")):
                data, (stem, _, ending) = one.read(name), name.rpartition(".")
                if ending == "md":
                    data = re.sub(rb"(?m)(\[\[[^\]|#\n]+|^art: .+(?=\.))", rb"\1 %d" % copy, data)
                many.writestr(f"{stem} {copy}.{ending}", data + b"\n" * copy)
    return target


def measure(path, seed):
    if not (source := SAMPLES / "thellade.zip").exists():
        return {}
    with Campaign.open(path, write=False) as campaign:
        is_large = len(campaign.read.summaries(list(campaign.shelves))) > 10_000
    if is_large:
        source = tenfold(source, path.with_name("tenfold.zip"))
    times, fresh = [], path.with_stem("imported")
    for _ in range(3 if is_large else 5):
        Campaign.create(fresh, "pantheon").close()
        times.append(whole_process("import", fresh, source))
        fresh.unlink()
    path.with_name("tenfold.zip").unlink(missing_ok=True)
    return {IMPORT: times}
