"""Qt's model tester sees every model, and the views keep their place through a change."""

import importlib
import pkgutil

import pytest
from PySide6.QtCore import QAbstractItemModel, Qt, qInstallMessageHandler
from PySide6.QtTest import QAbstractItemModelTester

from pantheon_desktop import ui
from pantheon_desktop.campaign import records
from pantheon_desktop.ui.history.dialogs import HistoryDialog
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.maintenance.backups_dialog import BackupsDialog
from pantheon_desktop.ui.party.ledger_dialogs import AwardDialog


def model_classes():
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        for thing in vars(importlib.import_module(module.name)).values():
            is_own = isinstance(thing, type) and thing.__module__ == module.name
            if is_own and issubclass(thing, QAbstractItemModel):
                yield thing


def go(gm, location):
    gm.window.bridge.go(location)
    gm.settle()
    return gm.page


def test_every_model_class_meets_the_tester(gm):
    tested = set()

    def note():
        gm.settle()
        tested.update(type(tester.model()) for tester in gm.window.findChildren(QAbstractItemModelTester))

    gm.sample("ionian-boar").open("Theron")
    gm.command("add_party")
    note()
    for location in ("shelf:party", "standing", "diplomacy", "broken-links", "trash"):
        go(gm, location)
        note()
    HistoryDialog(gm.window, gm.window.bridge)
    AwardDialog(gm.window, gm.campaign)
    BackupsDialog(gm.launcher)
    go(gm, "shelf:party")
    gm.command("print_sheets")
    note()
    gm.dialog.reject()
    assert set(model_classes()) == tested


@pytest.mark.no_qt_log
def test_the_tester_notices_a_model_that_miscounts(qapp, request):
    said = []
    qInstallMessageHandler(lambda _kind, _context, message: said.append(message))
    request.addfinalizer(lambda: qInstallMessageHandler(None))
    model = (view := ListView("Test", ListModel())).listing
    model.beginInsertRows(view.rootIndex(), 0, 0)
    model.endInsertRows()
    assert any("FAIL!" in message for message in said)


def test_a_table_keeps_its_selection_through_a_sort_and_a_new_record(gm):
    page = go(gm.sample("ionian-boar"), "shelf:nation")
    page.view.selectRow(0)
    chosen = page.selection()
    page.view.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    assert page.selection() == chosen == page.model.ids[-1:]
    records.add(gm.campaign, "nation", "Zzz")
    gm.settle()
    assert page.selection() == chosen and page.model.index(0, 0).data() == "Zzz"
    gm.command("undo")
    assert page.selection() == chosen and page.model.index(0, 0).data() != "Zzz"


def test_an_edit_through_the_table_marks_only_its_row(gm):
    model, rows = go(gm.sample("ionian-boar"), "shelf:nation").model, []
    model.dataChanged.connect(lambda first, last: rows.append((first.row(), last.row())))
    wealth = model.index(1, [field.key for field in model.columns].index("wealth"))
    assert model.setData(wealth, 6)
    gm.settle()
    assert (rows, wealth.data(), gm.campaign.record(model.ids[1]).fields["wealth"]) == ([(1, 1)], "6", 6)


@pytest.mark.parametrize(("location", "kind"), [("standing", "deity"), ("diplomacy", "nation")])
def test_a_grid_follows_its_cell_and_survives_losing_it(gm, location, kind):
    page = go(gm.sample("ionian-boar"), location)
    page.grid.setCurrentIndex(page.model.index(0, 1))
    pair = page.pair()
    records.add(gm.campaign, kind, "Aaa")
    gm.settle()
    assert page.pair() == pair
    titles = [page.model.headerData(at, Qt.Orientation.Horizontal) for at in range(page.model.columnCount())]
    page.grid.setCurrentIndex(page.model.index(1, titles.index("Aaa")))
    gm.command("undo")
    assert page.pair() and "Aaa" not in page.summary.text()
