import csv

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog

from pantheon_desktop.ui.kit.widgets import Button
from tests.exchange.sources import bring, bring_files, everything, send, write, zipped
from tests.exchange.test_contract import furnish
from tests.exchange.vault.test_vaults import QUERY
from tests.exchange.word.documents import GAZETTEER

VAULT = {
    "Ion.md": f"---\ntags: [place]\nrulers: ['[[Smiths]]']\n---\nA port.\n\n{QUERY}\n## Docks\nBy [[Nowhere]].",
    "Smiths.md": "---\ntags: [guild]\ncoffers: 4\n---\n",
    "Tinkers.md": "---\ntags: [guild]\n---\n",
    "Theron.md": "---\ntags: [npc]\nrace: Elf\nmood: Grim\n---\nA runner.",
}


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    details = actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPoint(20, 20), *details), QDropEvent(QPoint(20, 20), *details)):
        QApplication.sendEvent(widget, event)
    return event


def wait(gm, condition):
    gm.qtbot.waitUntil(condition, timeout=60_000)
    gm.settle()


def test_a_dropped_vault_is_previewed_adjusted_imported_reported_and_undone(gm, tmp_path):
    gm.blank("pantheon")
    assert drop(gm.window, write(tmp_path / "Vault", VAULT)).dropAction() == Qt.DropAction.CopyAction
    gm.settle()
    dialog, preview = gm.dialog, gm.dialog.preview
    wait(gm, dialog.ok.isEnabled)
    assert dialog.status.text() == "This will add 4 records." and not everything(gm.campaign)
    preview.kind.setCurrentIndex(at := preview.kind.findData("nation"))
    preview.kind.activated.emit(at)
    wait(gm, dialog.ok.isEnabled)
    gm.click("Columns", dialog)
    gm.click_row(preview.columns, 0)
    menu = QApplication.activePopupWidget()
    gm.click(menu, at=menu.actionGeometry(next(a for a in menu.actions() if a.text() == "Wealth")).center())
    wait(gm, dialog.ok.isEnabled)
    gm.click(dialog.ok)
    wait(gm, lambda: dialog.is_done)
    assert (gm.record("Smiths").kind, gm.record("Smiths").fields) == ("nation", {"wealth": 4})
    assert (
        "Ion.md" in (report := preview.report.text.toPlainText()) and "Nothing is called “Nowhere”" in report
    )
    gm.click("Done", dialog)
    assert gm.window.tabs.location == "shelf:nation"
    gm.press("Ctrl+Z")
    assert not everything(gm.campaign)


def test_a_dropped_document_is_split_in_the_preview(gm, tmp_path):
    gm.blank("pantheon")
    drop(gm.window, write(tmp_path, {"Coast.docx": zipped(GAZETTEER)}) / "Coast.docx")
    gm.settle()
    dialog, split = gm.dialog, gm.dialog.preview.split
    wait(gm, dialog.ok.isEnabled)
    assert split.isVisible() and dialog.status.text() == "This will add 1 record."
    split.setCurrentIndex(at := split.findText("At heading 2: 4 records"))
    split.activated.emit(at)
    wait(gm, dialog.ok.isEnabled)
    assert split.currentIndex() == at and dialog.preview.kind.currentData() == "character"
    gm.click(dialog.ok)
    wait(gm, lambda: dialog.is_done)
    gm.click("Done", dialog)
    assert gm.record("Mara").parent == gm.record("NPCs").id
    gm.press("Ctrl+Z")
    assert not everything(gm.campaign)


def test_cancel_in_the_middle_of_writing_changes_nothing(gm, tmp_path):
    gm.blank("pantheon")
    gm.command("import_files")
    dialog, written = gm.dialog, []
    dialog.begin([write(tmp_path / "Vault", {f"{number}.md": "x" for number in range(3000)})])
    wait(gm, dialog.ok.isEnabled)

    def cancel_once_begun(value):
        if dialog.status.text() == "Importing…" and value > 0:
            written.append(gm.campaign.read.count("note"))
            dialog.cancel.click()

    dialog.meter.valueChanged.connect(cancel_once_begun)
    with gm.qtbot.waitSignal(dialog.rejected, timeout=60_000):
        gm.click(dialog.ok)
    assert written[0] == 0 and not everything(gm.campaign) and not gm.campaign.next_undo()
    bring_files(gm.campaign, VAULT)
    assert gm.record("Ion")


def test_a_bad_file_says_why_and_a_pasted_table_then_opens(gm, tmp_path):
    gm.blank("pantheon").command("import_files")
    dialog = gm.dialog
    drop(dialog, write(tmp_path, {"notes.docx": "x"}) / "notes.docx")
    wait(gm, dialog.error.isVisible)
    assert "not a whole Word document" in dialog.error.text()
    dialog.pasted.setPlainText("d2 Coin\n1 Heads\n2 Tails")
    gm.click("Preview", dialog)
    wait(gm, lambda: dialog.plan is not None)
    with gm.qtbot.waitSignal(dialog.accepted, timeout=60_000):
        gm.click(dialog.ok)
    assert gm.page.binding.record.name == "Coin"


def test_the_table_in_view_is_exported_as_it_is_filtered_and_sorted(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "gods"), ""))
    gm.sample("ionian-boar").navigate("Gods")
    gm.fill("Filter", "he")
    gm.page.model.sort(0, Qt.SortOrder.DescendingOrder)
    names = [gm.campaign.name_of(key) for key in gm.page.model.ids]
    gm.command("export_table")
    with gm.qtbot.waitSignal(gm.dialog.accepted, timeout=60_000):
        gm.click("Export…", gm.dialog)
    with (tmp_path / "gods.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Name"] for row in csv.DictReader(file)] == names != sorted(names)


def test_the_website_is_always_for_players(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    gm.sample("ionian-boar").command("export_campaign")
    gm.click("Website for players", dialog := gm.dialog)
    assert dialog.audience.currentData() is True and not dialog.audience.isEnabled()
    with gm.qtbot.waitSignal(dialog.accepted, timeout=60_000):
        gm.click("Export…", dialog)
    assert len(list(tmp_path.glob("* website for players/index.html"))) == 1


@pytest.fixture
def ion(gm):
    bring_files(gm.blank("pantheon").campaign, VAULT)
    return gm.open("Ion")


def shown_lines(editor):
    blocks = map(editor.document().findBlockByNumber, range(editor.document().blockCount()))
    return [block.text() for block in blocks if block.isVisible() and block.text()]


def test_plugin_code_is_folded_until_clicked_and_survives_typing(gm, ion):
    body, folded = ion.body, ["A port.", "%%plugin", "## Docks", "By [[Nowhere]]."]
    assert shown_lines(body) == folded
    for expected in (len(folded) + 4, len(folded)):
        gm.click(body.viewport(), at=gm.point_of("%%plugin"))
        assert len(shown_lines(body)) == expected
    body.moveCursor(QTextCursor.MoveOperation.Start)
    gm.type("Once.\n")
    gm.window.bridge.flush()
    assert shown_lines(body) == ["Once.", *folded] and QUERY in gm.record("Ion").body
    gm.command("toggle_reading")
    assert "dataview" not in ion.text_box.reader.toPlainText()


def test_files_can_be_dropped_on_any_part_of_the_window(gm, ion, tmp_path):
    for part in (ion.body.viewport(), gm.window.navigator.viewport(), gm.window.combat, ion.name):
        drop(part, tmp_path / "Vault" / "Ion.md")
        gm.settle()
        assert gm.dialog.heading.text() == "Import Ion.md"
        gm.dialog.reject()


def test_front_matter_links_can_be_followed_and_an_unrated_sheet_gives_way_to_the_story(gm, ion):
    gm.click(next(b for b in gm.page.findChildren(Button) if b.text().removeprefix("Show ").isdigit()))
    others = gm.find("Other fields")
    assert f'href="record:{gm.record("Smiths").id}"' in others.text()
    page = gm.open("Theron")
    gm.qtbot.waitUntil(lambda: not page.form.isVisible())
    gm.click("Elf · Show the whole sheet")
    assert page.form.isVisible()


def test_an_imported_heros_story_comes_first_until_someone_plays_them(gm):
    bring_files(
        gm.blank("freeform").campaign,
        {"Ann.md": "---\ntags: [Character, Player]\nlikes: figs\n---\nA smith."},
    )
    page = gm.open("Ann")
    gm.qtbot.waitUntil(lambda: not page.form.isVisible())
    gm.fill("Player", "Sam")
    gm.qtbot.waitUntil(page.form.isVisible)


def test_a_blank_window_becomes_the_exported_campaign_with_its_own_kinds(gm, boar):
    furnish(boar)
    bring(gm.blank("pantheon").campaign, send(boar, "json", "Boar.json"))
    gm.settle()
    gm.navigate("Ships")
    assert gm.page.model.rowCount() == 1 and gm.window.windowTitle().startswith(boar.title)
    gm.press("Ctrl+Z")
    assert "ship" not in gm.campaign.kinds and gm.campaign.system_id == "pantheon"
