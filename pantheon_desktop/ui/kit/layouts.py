"""Short functions that build, empty and order box layouts."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
MOST_PASSES = 5
FRAME_WIDTH, FRAME_HEIGHT = 8, 32  # a window's borders and title bar


Item = QWidget | QLayout | None


Margins = tuple[int, int, int, int]


def put(layout: QBoxLayout, *items: Item) -> None:
    """Append widgets, layouts or `STRETCH` to a layout."""
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: Item, spacing: int = 6, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 6, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QVBoxLayout(), items, spacing, margins)


def _box(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    put(layout, *items)
    return layout


def holder(layout: QLayout) -> QWidget:
    """Return a plain widget that has this layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def keep_room(widget: QWidget) -> None:
    """Let a widget keep its place in the layout while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def room_for(window: QWidget) -> QSize:
    """Return the largest size at which a window is wholly on its screen."""
    return window.screen().availableSize() - QSize(FRAME_WIDTH, FRAME_HEIGHT)


def clear(layout: QLayout) -> None:
    """Remove and delete everything in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def tab_stops(layout: QLayout) -> Iterator[QWidget]:
    """Yield the widgets in a layout that Tab can reach, in reading order."""
    for at in range(layout.count()):
        item = layout.itemAt(at)
        widget = item.widget() if item else None
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
            continue
        content = widget.widget() if isinstance(widget, QScrollArea) else widget
        owner = content or item
        if owner and (inner := owner.layout()):
            yield from tab_stops(inner)


def tab_in_reading_order(layout: QLayout) -> None:
    """Set the tab order from the layout. Qt uses the order of creation, and some widgets are made late."""
    for first, second in pairwise(tab_stops(layout)):
        QWidget.setTabOrder(first, second)


def activate_layouts(root: QWidget) -> None:
    """Lay out everything inside `root` now, and not when the event loop comes to it."""
    layouts: list[QLayout] = list(root.findChildren(QLayout))
    areas = [area for area in (root, *root.findChildren(QScrollArea)) if isinstance(area, QScrollArea)]
    # A new width changes a text's height, which outdates the layouts around it again.
    for _ in range(MOST_PASSES):
        changed = [layout for layout in reversed(layouts) if layout.activate()]
        for area in areas:
            area.setWidgetResizable(area.widgetResizable())  # This fits its content and its scroll bars.
        if not changed:
            return
