"""Import Thellade into a new campaign: once beside the usual campaign, and ten times over beside the large one."""

import re
import time
import zipfile
from itertools import pairwise

from PySide6.QtCore import QTimer

from benchmarks.campaigns import THELLADE, is_large
from benchmarks.processes import whole_process
from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.ui.exchange.import_dialog import ImportDialog

IMPORT = "Import Thellade, whole process; large is ten times its size"
WAIT = "That import in the window: longest wait"
TARGETS = {IMPORT: (15, 150), WAIT: (1, 1)}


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


def longest_wait(path, source, seed):
    """The longest that the window goes without answering, from choosing the file until the report is shown."""
    app = application()
    probe, moments = Probe(path, seed), []
    dialog, timer = ImportDialog(probe.window, [source]), QTimer(interval=5)

    def tick():
        moments.append(time.perf_counter())
        if dialog.is_done or dialog.error.text():
            QTimer.singleShot(300, app.exit)
        elif dialog.ok.isEnabled():
            dialog.ok.click()

    dialog.open()
    timer.timeout.connect(tick)
    timer.start()
    app.exec()
    timer.stop()
    assert dialog.is_done, dialog.error.text()
    dialog.accept()
    probe.window.close()
    return max(later - earlier for earlier, later in pairwise(moments))


def measure(path, seed):
    if not THELLADE.exists():
        return {}
    source, runs = (tenfold(THELLADE, path.with_name("tenfold.zip")), 1) if is_large(path) else (THELLADE, 3)
    times, fresh = [], path.with_stem("imported")
    for _ in range(runs):
        Campaign.create(fresh, "pantheon").close()
        times.append(whole_process("import", fresh, source))
        fresh.unlink()
    Campaign.create(fresh, "pantheon").close()
    return {IMPORT: times, WAIT: [longest_wait(fresh, source, seed)]}
