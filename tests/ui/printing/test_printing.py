import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QFileDialog

from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.ui.shell.window import MainWindow
from tests.helpers import change, pages_of, text_of

# Windows' print dialog warns when the computer has no real printer.
pretends_a_printer = pytest.mark.qt_log_ignore("QPrintDialog: Cannot be used on non-native", extend=True)


def previewed(gm):
    gm.qtbot.waitUntil(lambda: gm.dialog.printed is not None, timeout=60_000)
    gm.settle()
    return gm.dialog.printed


@pretends_a_printer
def test_tonights_pack_is_saved_as_two_files_and_the_marks_come_back(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, __, name, ___: (name, ""))
    gm.sample("ionian-boar").command("print_pack")
    assert previewed(gm).for_gm
    gm.click("The players’", gm.dialog)
    assert not gm.dialog.printed.for_gm
    gm.click("Save both PDFs…", gm.dialog)
    gms, theirs = (text_of(path.read_bytes()) for path in sorted((tmp_path / "Documents").glob("*.pdf")))
    assert "Arges" in gms and "Arges" not in theirs and "Theron" in theirs
    gm.click("Close", gm.dialog)

    gm.command("take_in_pencil")
    gm.fill("Theron: Glory", "+3\n", gm.dialog)
    gm.type("many")
    gm.click("Take them in", gm.dialog)
    assert (
        "Theron: Light needs a whole number" in gm.dialog.error.text()
        and gm.record("Theron").fields["glory"] == 0
    )
    gm.fill("Theron: Light", "1", gm.dialog)
    gm.click("Melanthe: Dying", gm.dialog)
    assert gm.dialog.summary.text() == "Melanthe: Dying.  Theron: Glory 0 → 3, Light 0 → 1."
    gm.click("Take them in", gm.dialog)

    def to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "spool.pdf"))
        return 1

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Study"])
    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    gm.command("print_pack")
    pages = previewed(gm).pages
    [sheet] = pages_of(gm.dialog.run.files[1].pdf)
    assert "Theron" in sheet and "Unchanged since" in gm.dialog.notices.text()
    gm.click("Print…", gm.dialog)
    assert [
        len(pages_of((tmp_path / name).read_bytes())) for name in ("spool.pdf", "spool (players).pdf")
    ] == [pages, 1]


def test_turning_to_the_players_copy_unticks_what_the_gms_had_ticked(gm):
    gm.sample("ionian-boar").command("print_cards")
    dialog, arges = gm.dialog, gm.record("Arges").id
    assert arges not in dialog.options.request().ids
    dialog.copy.setCurrentIndex(1)
    assert arges in dialog.options.request().ids
    dialog.copy.setCurrentIndex(0)
    assert arges not in dialog.options.request().ids
    gm.click_row(dialog.layouts, 6)
    dialog.options.scope.setCurrentIndex(1)
    assert len(dialog.options.request().ids) == 2
    dialog.copy.setCurrentIndex(0)
    assert (
        "Treetop" not in text_of(previewed(gm).pdf)
        and "not shared: The Treetop Clans" in dialog.notices.text()
    )


def test_cancel_stops_the_work_and_nothing_can_be_saved(gm):
    gm.sample("ionian-boar").open("The Ionian Boar")
    gm.command("print_book")
    dialog = gm.dialog
    gm.qtbot.waitUntil(lambda: dialog.task.is_running)
    dialog.stop.click()
    assert not (dialog.task.is_running or dialog.save.isEnabled() or dialog.ok.isEnabled())
    gm.click("Try again", dialog)
    assert "An adventure" in pages_of(previewed(gm).pdf)[0] and dialog.progress.value() == 100
    dialog.preview.setFocus()
    gm.press("End")
    assert dialog.page.value() == dialog.printed.pages > 5


def test_a_past_campaign_prints_as_it_was(gm):
    campaign = gm.sample("ionian-boar").campaign
    session = gm.record("Game session 1")
    game_sessions.end(campaign, session.id)
    change(campaign, gm.record("Theron"), name="Renamed since")
    gm.window.bridge.go(f"past:{session.id}")
    gm.settle()
    gm.window.findChild(MainWindow).run_command("print_party")
    text = text_of(previewed(gm).pdf)
    assert "Theron" in text and "Renamed" not in text
    gm.dialog.reject()


def test_cards_start_from_the_open_creature_for_either_copy(gm):
    gm.sample("ionian-boar").open("Arges")
    gm.command("print_sheets")
    dialog, arges = gm.dialog, gm.record("Arges").id
    dialog.layouts.set_current_where(lambda layout: layout.id == "cards")
    assert dialog.options.request().ids == (arges,)
    dialog.copy.setCurrentIndex(1)
    assert dialog.options.request().ids == (arges,)
    dialog.choice.listing.set_ticked({arges}, False)
    gm.qtbot.waitUntil(dialog.stop.parentWidget().isHidden)
    with pytest.raises(AssertionError):
        gm.find("Try again", dialog)


def test_cards_start_from_the_table_that_is_open(gm):
    gm.sample("ionian-boar").navigate("Gods")
    gm.command("print_cards")
    gm.dialog.copy.setCurrentIndex(1)
    assert set(gm.dialog.options.request().ids) == {god.id for god in gm.campaign.read.summaries(["deity"])}
