"""Every output for players, each as files by name. Layouts and formats come from the program's own lists."""

import io
import re
import tempfile
import zipfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pypdfium2
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QFileDialog, QMenu, QWidget

from pantheon_desktop.campaign.play import recaps
from pantheon_desktop.campaign.world import relation_graph
from pantheon_desktop.exchange.exports import FORMATS, ExportRequest, export
from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs
from pantheon_desktop.ui.core.bridge import HOME
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from pantheon_desktop.ui.shell.players.window import OPEN_PLACES
from pantheon_desktop.ui.shell.window import MainWindow
from tests.audience.planting import MARKER, OPEN

HYPHENATED = re.compile(r"[\x02\ufffe]|-\r?\n")  # PDFium marks some hyphens at a line's end itself
HELD = "held: "  # what a window holds out of sight: searched for markers, but free to contain store ids


def printed(layout, campaign, for_gm=False):
    files = make_pdfs(campaign, PrintRequest(layout, for_gm=for_gm)).files
    return {file.name: file.pdf for file in files}


def beside_the_gms_pack(campaign):
    files = make_pdfs(campaign, PrintRequest("pack", for_gm=True)).files
    return {file.name: file.pdf for file in files if not file.for_gm}


def exported(form, campaign, players=True):
    with tempfile.TemporaryDirectory() as folder:
        export(
            campaign,
            ExportRequest(form, out := Path(folder) / ("out.json" if form == "json" else "out.zip"), players),
        )
        return {out.name: out.read_bytes()}


def recap(campaign):
    return {"recap": recaps.draft(campaign, campaign.record(campaign.session_id))[1].encode()}


FILES = {
    **{f"pdf {key}": partial(printed, key) for key, layout in LAYOUTS.items() if layout.for_players},
    **{f"export {key}": partial(exported, key) for key, form in FORMATS.items() if form.for_players},
    "pdf beside the GM's pack": beside_the_gms_pack,
    "recap": recap,
}


def _pixels(widget):
    image = widget.grab().toImage()
    return str(hash(bytes(image.constBits()))).encode()


def words_in(window):
    """All that any widget says, hidden ones too."""
    said = []
    for thing in (window, *window.findChildren(QWidget), *window.findChildren(QAction)):
        names = ("windowTitle", "text", "plainText", "toolTip", "accessibleName", "placeholderText")
        said += [thing.property(name) for name in names]
        if isinstance(thing, QAbstractItemView | QComboBox) and (model := thing.model()):
            columns = 1 if model.inherits("QAbstractListModel") else model.columnCount()
            cells = (model.index(row, column) for row in range(model.rowCount()) for column in range(columns))
            said += [cell.data() for cell in cells]
            if columns > 1:
                said += [model.headerData(column, Qt.Orientation.Horizontal) for column in range(columns)]
    return re.sub(
        "picture:[0-9a-f]+", "", "\n".join(sorted({str(words) for words in said if words}))
    ).encode()


def _showcase(campaign):
    return [
        campaign.read.summaries(["party"])[0],
        # The log notes each showing, and the store's own order follows secrets.
        *sorted(
            (r for r in campaign.read.records() if r.name.startswith(OPEN) and r.shared), key=lambda r: r.id
        ),
    ]


def player_screen(gm):
    controller, made = SCREEN_CONTROLLER.of(gm.window), {}
    for record in _showcase(gm.campaign):
        controller.show(record.id)
        gm.qtbot.waitUntil(lambda: not controller.screen.map.decoder.is_running)
        made[f"{record.kind} {record.id}"] = _pixels(controller.screen) + words_in(controller.screen)
        made[f"{HELD}{record.id}"] = repr(controller.screen.content).encode()
    controller.screen.close()
    return made


def players_window(gm):
    # Which pages are built ahead of need would depend on the clock.
    with patch.object(MainWindow, "_warm_up", lambda window: None):
        gm.press("F12")
        gm.qtbot.waitUntil(lambda: gm.window.is_filled)
    window, campaign, made = gm.window, gm.campaign, {}
    assert [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [window]
    shelves = [f"shelf:{shelf}" for shelf in ("party", "creature", "guild")]
    for location in (HOME, *(f"record:{r.id}" for r in _showcase(campaign)), *shelves, *OPEN_PLACES):
        window.bridge.go(location)
        window.tabs.page.show_heading("")
        if connections := getattr(window.tabs.page, "connections", None):
            connections.display()
        made[location] = words_in(window.tabs.page)
    for menu in window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
    window.bridge.go(HOME)
    gm.settle()
    made["home"], made["all"] = _pixels(window), words_in(window)
    gm.command("open_palette")
    for typed in ("", "zq", OPEN, "leans"):
        gm.press("Ctrl+A")
        gm.type(typed)
        made[f"search {typed}"] = words_in(QApplication.activeWindow())
    gm.press("Escape")
    made[f"{HELD}database"] = campaign.read.connection.serialize()
    gm.press("Shift+F12")
    return made


def relations_picture(gm):
    made, saved = {}, []

    def accept(parent, title, suggested, kinds):
        saved.append(Path(suggested))
        return suggested, ""

    for subject in ("everything", gm.campaign.read.named(f"{OPEN} place")[0].id):
        gm.window.bridge.go(f"relations:of-{subject}")
        with patch.object(QFileDialog, "getSaveFileName", accept):
            gm.choose("Save a picture", "For the players")
        gm.qtbot.waitUntil(saved[-1].exists, timeout=30_000)
        made[saved[-1].name] = str(hash(saved[-1].read_bytes())).encode()
        made[f"{HELD}{subject}"] = repr(
            relation_graph.build_graph(gm.campaign, gm.page.choice, for_players=True)
        ).encode()
    return made


WINDOWS = {
    "picture of relations": relations_picture,
    "player screen": player_screen,
    "players' window": players_window,
}


def readable(name, data):
    """The name and the bytes, and all that can be unpacked from them."""
    texts = [name, data.decode("latin-1").replace("\0", "")]
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            texts += [
                readable(inner, archive.read(inner)) for inner in archive.namelist() if inner[-5:] != ".woff"
            ]
        texts[1] = ""  # Compressed bytes spell anything now and then.
    elif data.startswith(b"\xff\xd8"):
        # Likewise a JPEG's pixels, which run from its scan to its end. Whatever lies around them is read.
        texts[1] = re.sub(rb"(?s)\xff\xda.*?\xff\xd9", b"", data).decode("latin-1").replace("\0", "")
    elif data.startswith(b"%PDF"):
        texts[1] = re.sub(r"(?s)stream\r?\n.*?endstream", "", texts[1])
        with pypdfium2.PdfDocument(data) as document:
            texts += [
                *document.get_metadata_dict().values(),
                *(mark.get_title() for mark in document.get_toc()),
            ]
            for page in document:
                texts.append(said := page.get_textpage().get_text_range())
                texts.append(HYPHENATED.sub("", said))
                pictures = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                texts += [readable("", bytes(image.get_data(decode_simple=True))) for image in pictures]
    return "\n".join(texts)


def text_of(files):
    return "\n".join(readable(name, data) for name, data in files.items())


def markers_in(files):
    return {found.lower() for found in MARKER.findall(text_of(files))}


def differences(before, after):
    return sorted(
        name for name in before | after if not name.startswith(HELD) and before.get(name) != after.get(name)
    )
