"""From Print… to the printer. The system's dialog is answered here, and a stand-in for `lp` keeps each job."""

import json
import os
import runpy
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter, QPrinterInfo

from pantheon_desktop.ui.printing import cups
from tests.helpers import pages_of
from tests.ui.printing.test_printing import pretends_a_printer, previewed

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux prints through lp")

LP = """\
import json, os, pathlib, sys, time
folder = pathlib.Path(__file__).parent
while (folder / "slow").exists():
    time.sleep(0.02)
number = len(list(folder.glob("*.pdf")))
if (folder / f"refuse {number}").exists():
    sys.exit('/usr/bin/lp: Destination "Study" is not accepting jobs.')
(folder / f"{number}.pdf").write_bytes(sys.stdin.buffer.read())
(folder / f"{number}.json").write_text(json.dumps([sys.argv[1:], os.environ.get("LD_LIBRARY_PATH")]))
"""


@pytest.fixture
def queue(tmp_path, monkeypatch):
    (folder := tmp_path / "queue").mkdir()
    (folder / "lp").write_text(f"#!{sys.executable}\n{LP}")
    (folder / "lp").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def press_print(gm, monkeypatch):
    """Open tonight's pack, and give a function that prints it with some choices."""
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Study"])
    gm.sample("ionian-boar").command("print_pack")
    previewed(gm)

    def press(choose=lambda printer: None):
        def answer(dialog):
            printer = dialog.printer()
            printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)  # never this computer's own printer
            printer.printEngine().setProperty(QPrintEngine.PrintEnginePropertyKey.PPK_PrinterName, "Study")
            choose(printer)
            return 1

        monkeypatch.setattr(QPrintDialog, "exec", answer)
        gm.click("Print…", gm.dialog)

    return press


def pick(printer, pages):
    printer.setPrintRange(QPrinter.PrintRange.PageRange)
    printer.setPageRanges(QPageRanges.fromString(pages))


def jobs(gm, queue, count):
    gm.qtbot.waitUntil(lambda: not any(task.is_running for task in gm.window.findChildren(cups.LpTask)))
    gm.settle()
    assert len(list(queue.glob("*.pdf"))) == count
    return [
        ((queue / f"{at}.pdf").read_bytes(), *json.loads((queue / f"{at}.json").read_text()))
        for at in range(count)
    ]


def has_unchanged_sheets(gm):
    gm.command("print_pack")
    previewed(gm)
    return "Unchanged since" in gm.dialog.notices.text()


def test_with_no_printer_print_says_so_and_offers_to_save(gm, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: pytest.fail("the system's dialog opened"))
    gm.sample("ionian-boar").command("print_cards")
    previewed(gm)
    gm.click("Print…", gm.dialog)
    assert "No printer is installed" in gm.dialog.error.text() and "Save PDF…" in gm.dialog.error.text()
    assert gm.dialog.focusWidget() is gm.dialog.save


@linux_only
def test_a_pack_goes_as_its_two_pdfs_with_the_gms_choices(gm, queue, press_print, monkeypatch):
    def choose(printer):
        printer.setCopyCount(3)
        printer.setCollateCopies(False)
        printer.setColorMode(QPrinter.ColorMode.GrayScale)
        printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)

    monkeypatch.setattr(QPrinter, "duplex", lambda _: QPrinter.DuplexMode.DuplexShortSide)
    files, paper = gm.dialog.run.files, gm.dialog.options.paper.currentData().title()
    press_print(choose)
    for file, (pdf, arguments, _) in zip(files, jobs(gm, queue, 2), strict=True):
        assert pdf == file.pdf
        assert arguments[:6] == ["-d", "Study", "-t", file.name, "-n", "3"]
        assert set(arguments[7::2]) == {
            f"media={paper}",
            "print-scaling=none",
            "sides=two-sided-short-edge",
            "collate=false",
            "print-color-mode=monochrome",
            "outputorder=reverse",
        }
    assert has_unchanged_sheets(gm)


@linux_only
def test_a_range_is_cut_from_the_part_on_show_and_other_paper_is_fitted(gm, queue, press_print):
    def choose(printer):
        pick(printer, "1,3")
        printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))

    gm.click("The players’", gm.dialog)
    pages = pages_of(gm.dialog.printed.pdf)
    press_print(lambda printer: pick(printer, "90-91"))
    assert gm.dialog.error.text() == f"There is no page 90: the last is {len(pages)}."
    press_print(choose)
    [(pdf, arguments, _)] = jobs(gm, queue, 1)
    assert pages_of(pdf) == [pages[0], pages[2]]
    assert {"media=A5", "print-scaling=fit"} <= set(arguments)
    assert not has_unchanged_sheets(gm)


@linux_only
def test_a_list_of_pages_is_applied_once_and_the_drivers_options_pass(gm, queue, press_print):
    def listing(pages):
        engine = CupsEngine(["page-ranges", pages, "number-up", "2", "InputSlot", "Tray2"])
        return lambda printer: setattr(printer, "printEngine", lambda: engine)

    class CupsEngine:
        def __init__(self, further):
            self.values = {cups.FURTHER_OPTIONS: further}
            self.property, self.setProperty = self.values.get, self.values.__setitem__

    pages = pages_of(gm.dialog.printed.pdf)
    press_print(listing(""))  # as Qt hands on a list that it cannot read
    assert "List the pages as numbers" in gm.dialog.error.text()
    press_print(listing("2,4"))
    [(pdf, arguments, _)] = jobs(gm, queue, 1)
    assert pages_of(pdf) == [pages[1], pages[3]] and "page-ranges" not in " ".join(arguments)
    assert {"number-up=2", "InputSlot=Tray2", "print-scaling=fit"} <= set(arguments)


@linux_only
def test_a_refused_job_is_named_with_its_cause_and_does_not_count_as_printed(gm, queue, press_print):
    (queue / "refuse 1").touch()
    dialog = gm.dialog
    press_print()
    gm.qtbot.waitUntil(dialog.error.isVisible)
    assert f'“{dialog.run.files[1].name}”: Destination "Study" is not accepting jobs.' in dialog.error.text()
    (queue / "lp").write_text("#!/no/such/program\n")
    press_print()
    gm.qtbot.waitUntil(lambda: f"did not take “{dialog.run.files[0].name}”" in dialog.error.text())
    gm.click("Close", dialog)
    assert not has_unchanged_sheets(gm)


@linux_only
def test_the_window_does_not_wait_for_a_slow_queue_and_close_stops_the_sending(gm, queue, press_print):
    (queue / "slow").touch()
    press_print()
    assert "Sending to the printer…" in gm.dialog.notices.text()
    gm.click("Close", gm.dialog)
    assert jobs(gm, queue, 0) == [] and not has_unchanged_sheets(gm)


@linux_only
def test_the_frozen_app_gives_lp_the_systems_libraries(gm, queue, press_print, monkeypatch):
    theirs = os.environ.get("LD_LIBRARY_PATH", "/usr/local/lib")
    monkeypatch.setenv("LD_LIBRARY_PATH", "/opt/pantheon-desktop/_internal")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", theirs)
    monkeypatch.setenv("PYINSTALLER_RESET_ENVIRONMENT", "")
    start = runpy.run_path(str(Path(__file__).parents[3] / "packaging/frozen/start.py"))
    start["keep_libraries_to_ourselves"]()
    press_print()
    assert [libraries for _, _, libraries in jobs(gm, queue, 2)] == [theirs, theirs]


@pretends_a_printer
def test_printing_to_a_file_writes_the_pdf_itself_and_never_over_a_campaign(gm, tmp_path, press_print):
    files = gm.dialog.run.files
    press_print(lambda printer: printer.setOutputFileName(str(gm.campaign.path)))
    assert "is a campaign" in gm.dialog.error.text()
    press_print(lambda printer: printer.setOutputFileName(str(tmp_path / "pack.pdf")))
    written = [(tmp_path / name).read_bytes() for name in ("pack.pdf", "pack (players).pdf")]
    assert written == [file.pdf for file in files]


@pretends_a_printer
def test_without_lp_the_pages_go_as_pictures(gm, tmp_path, press_print, monkeypatch):
    def choose(printer):
        printer.setOutputFileName(str(tmp_path / "spool.pdf"))
        printer.setResolution(30)
        pick(printer, "2-3")

    monkeypatch.setattr(cups, "is_usable", lambda: False)
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.NativeFormat)
    press_print(choose)
    spooled = (tmp_path / "spool.pdf").read_bytes()
    assert pages_of(spooled) == ["", ""] and b"/Subtype /Image" in spooled
