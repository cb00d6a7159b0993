"""Attaching files in the window, and reading a PDF there."""

import io
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog
from reportlab.pdfgen.canvas import Canvas

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import attached_files
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.ui.files import actions
from pantheon_desktop.ui.files.pdf_document import PdfDocument
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from tests.helpers import add, change, printed, text_of


def book(pages=30, password=None):
    canvas = Canvas(made := io.BytesIO(), encrypt=password)
    for page in range(1, pages + 1):
        canvas.drawString(
            72, 700, f"Page {page}" + (" has a hydra, and another Hydra" if page % 10 == 0 else "")
        )
        canvas.showPage()
    canvas.save()
    return made.getvalue()


@pytest.fixture
def attach(gm, tmp_path, monkeypatch):
    add(gm.blank("freeform").campaign, "place", "Port", "See [[Book.pdf#page=12]].", shared=True)

    def attach(name, data):
        (path := tmp_path / name).write_bytes(data)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        gm.open("Port")
        gm.choose("More", "Attach a file")
        gm.qtbot.waitUntil(lambda: bool(gm.campaign.read.named(name)))
        return gm.record(name)

    return attach


def test_a_link_leads_to_a_page_and_zoom_and_find_work_from_there(gm, attach):
    attach("Book.pdf", book())
    gm.window.bridge.go(f"record:{gm.record('Book.pdf').id}")
    gm.window.bridge.heading_wanted.emit("page=12")
    gm.settle()
    reader = gm.page.viewer.reader
    assert reader.number.value() == 12
    gm.click("Zoom in")
    assert reader.view.zoom > 1 and reader.number.value() == 12
    gm.choose("More", "Copy a link")
    assert QApplication.clipboard().text() == "[[Book.pdf#page=12]]"
    gm.press("Ctrl+F")
    gm.type("hydra")
    for keys, page, match in (
        ("Return", 20, 1),
        ("Return", 20, 2),
        ("Return", 30, 1),
        ("Shift+Return", 20, 2),
    ):
        gm.press(keys)
        gm.qtbot.waitUntil(lambda: "Searching" not in reader.outcome.text())
        assert (reader.number.value(), reader.outcome.text()) == (page, f"{match} of 2 on this page")
    gm.type("x")
    gm.press("Return")
    gm.qtbot.waitUntil(lambda: reader.outcome.text() == "Not found")


@pytest.mark.parametrize(
    ("data", "said"),
    [(book(1, "word"), "password"), (b"%PDF-1.4 torn", "damaged"), (b"", "damaged")],
    ids=["locked", "torn", "empty"],
)
def test_a_pdf_that_cannot_be_read_says_why(gm, attach, data, said):
    attach("Book.pdf", data)
    assert said in gm.open("Book.pdf").viewer.message.text() and gm.find("Save a copy…")


def test_a_page_goes_to_the_player_screen_and_the_book_stays_private(gm, attach):
    record = attach("Book.pdf", book(2))
    gm.open("Book.pdf")
    gm.press("F8")
    controller = SCREEN_CONTROLLER.of(gm.window)
    gm.qtbot.waitUntil(lambda: bool(controller.screen.map.levels))
    assert "Book" not in repr(controller.screen.content) and not gm.record("Book.pdf").shared
    change(gm.campaign, record, trashed=True)
    assert controller.screen.content.exhibit is None
    controller.screen.close()


def test_only_a_click_opens_a_file_and_never_one_that_could_run(gm, attach, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(Path(url.toLocalFile())))
    attach("Song.mp3", b"la")
    gm.open("Song.mp3")
    assert not opened
    gm.click("Open")
    gm.qtbot.waitUntil(lambda: [(path.name, path.read_bytes()) for path in opened] == [("Song.mp3", b"la")])
    change(gm.campaign, attach("Setup.exe", b"MZ"), name="Safe.mp3")
    viewer = gm.open("Safe.mp3").viewer
    viewer.open_outside()
    assert len(opened) == 1 and "could run" in viewer.message.text()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "copy"), ""))
    gm.click("Save a copy…")
    gm.qtbot.waitUntil(lambda: (tmp_path / "copy").exists())
    assert (tmp_path / "copy").read_bytes() == b"MZ"


def test_a_dropped_file_is_attached_behind_a_progress_bar(gm, attach, tmp_path, monkeypatch):
    monkeypatch.setattr(actions, "FRAME", 0)
    (path := tmp_path / "Rain.ogg").write_bytes(bytes(5_000_000))
    gm.open("Port")
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(600, 300), Qt.DropAction.CopyAction, data, *keys))
    gm.qtbot.waitUntil(lambda: bool(attached_files.attached_to(gm.campaign, gm.record("Port").id)))


def test_players_read_a_shared_pdf_in_their_own_window(gm, attach):
    change(gm.campaign, attach("Book.pdf", book(3)), shared=True)
    attach("Plot.pdf", book(4))
    gm.press("F12")
    gm.qtbot.waitUntil(lambda: gm.window.is_filled)
    viewer = gm.open("Book.pdf").viewer
    assert viewer.reader.view.count == 3 and not viewer.can_save and not gm.campaign.read.named("Plot.pdf")
    gm.press("Shift+F12")


def test_pages_are_drawn_off_the_windows_thread(gm, attach, monkeypatch):
    drawn, render = [], PdfDocument.render

    def watched(*arguments):
        drawn.append((threading.current_thread(), image := render(*arguments)))
        return image

    monkeypatch.setattr(PdfDocument, "render", watched)
    attach("Book.pdf", book(3))
    view = gm.open("Book.pdf").viewer.reader.view
    gm.qtbot.waitUntil(lambda: 0 in view._drawn)
    assert all(thread is not threading.main_thread() and not image.isNull() for thread, image in drawn)


def test_an_embedded_file_is_a_link_that_players_get_once_it_is_shared(gm, attach):
    file = attach("Book.pdf", book(3))
    note = add(
        gm.campaign, "note", "Rules", "Read:\n\n![[Book.pdf#page=2]]\n\nOr ![[Book.pdf]].", shared=True
    )

    def for_players():
        read = gm.campaign.read
        return PlayerFilter(read, read.resolve, fill_for(gm.campaign)).record(note).body

    assert "Book" not in for_players()
    assert "!" not in (page := text_of(printed(gm.campaign, note, for_gm=True).pdf)) and "Or Book.pdf" in page
    change(gm.campaign, file, shared=True)
    assert "#page=2|Book.pdf, page 2]]" in for_players()


def test_the_reader_takes_the_keys_when_a_link_leads_to_it(gm, attach):
    file = attach("Book.pdf", book(3))
    gm.page.focus_first()
    gm.window.bridge.go(f"record:{file.id}")
    assert gm.window.focusWidget() is gm.page.viewer.reader.view
