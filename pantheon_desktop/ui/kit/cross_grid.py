"""A grid of records against records, in which one cell is chosen."""

from PySide6.QtCore import QAbstractTableModel
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QHeaderView, QTableView

from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.table_parts import FlatHeader, TableView


def cross_grid(name: str, model: QAbstractTableModel, heading_height: int, row_height: int) -> QTableView:
    """Return a table view with fixed cells and flat headers on both axes."""
    grid = TableView(model)
    grid.setAccessibleName(name)
    unframe(grid, sideways=True)
    grid.setShowGrid(False)
    grid.setCornerButtonEnabled(False)
    if corner := grid.findChild(QAbstractButton):  # type: ignore[var-annotated]
        corner.setMaximumSize(0, 0)
    grid.setTabKeyNavigation(False)
    grid.setHorizontalHeader(FlatHeader(grid, heading_height, 8))
    grid.setVerticalHeader(FlatHeader(grid, 30, 2, across=False))
    grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    for header, size in ((grid.horizontalHeader(), 100), (grid.verticalHeader(), row_height)):
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setDefaultSectionSize(size)
    return grid
