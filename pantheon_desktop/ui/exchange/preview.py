"""What an import will make, in groups whose kind and columns can be adjusted."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QButtonGroup, QMenu, QStackedWidget, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.pipeline.parts import PARTS
from pantheon_desktop.exchange.pipeline.planning.overview import ImportOverview
from pantheon_desktop.exchange.pipeline.report import (
    CALENDAR,
    LEAVE_OUT,
    OWN_FIELD,
    ImportChoices,
    ImportColumn,
    ImportGroup,
    ImportReport,
    ReportLine,
)
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.exchange.report_view import ReportView
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.widgets import Button, Card, Divider, Label, combo, refill

_OUTCOMES = {
    "added": ("New", "good"),
    "updated": ("Updated", "plain"),
    "unchanged": ("Here already", ""),
    "kept": ("Yours is kept", "mixed"),
}
_ELSEWHERE = {OWN_FIELD: "A field of its own", LEAVE_OUT: "Leave it out"}
_TARGET_WIDTH = 170
RECORDS, COLUMNS, REPORT = range(3)
T = TypeVar("T")


def _list(
    name: str, height: int, text: Callable[[T], str], draw: Callable[[QPainter, QRect, T], None]
) -> ListView[T]:
    view = ListView(name, ListModel(text))

    def paint_row(painter: QPainter, rect: QRect, shown: T, is_chosen: bool) -> None:
        if is_chosen:
            paint.box(painter, rect, "selected", "accent" if view.hasFocus() else "", 5)
        draw(painter, rect.adjusted(10, 0, -10, 0), shown)

    view.paint_rows(height, paint_row)
    return view


def _draw_line(painter: QPainter, rect: QRect, line: ReportLine) -> None:
    words, tone = _OUTCOMES[line.outcome]
    if tone:
        paint.pill(painter, rect.right(), rect.center().y() + 1, words, tone)
    else:
        paint.text(painter, rect, words, "small", "muted", paint.RIGHT)
    half = (rect.width() - 100) // 2
    paint.text(painter, QRect(rect.left(), rect.top(), half, rect.height()), line.name or "Unnamed")
    folder = "/".join(line.file.split("/")[-3:-1])
    paint.text(
        painter, QRect(rect.left() + half + 8, rect.top(), half - 8, rect.height()), folder, "small", "muted"
    )


class ImportPreview(QWidget):
    """An import's groups, beside the chosen group's records and columns and the report."""

    adjusted = Signal()
    _overview: ImportOverview

    def __init__(self, campaign: Campaign, choices: ImportChoices) -> None:
        super().__init__()
        self._campaign, self._choices = campaign, choices
        self._group = ImportGroup("", "note")
        self._titles = {kind: campaign.shelves[kind].title for kind in (*campaign.kinds, ATTACHED_FILE)}
        self._titles |= {
            "character": "Characters",
            "table": "Random tables",
            CALENDAR: "The campaign’s calendar",
            LEAVE_OUT: "Nothing: leave them out",
        }
        self.groups = _list("Groups", 44, lambda group: group.title, self._draw_group)
        self.groups.selectionModel().currentChanged.connect(lambda at, _: self._show_group(at.row()))
        self.kind = combo("Make them", [])
        self.kind.setFixedWidth(200)
        self.kind.activated.connect(self._choose_kind)
        self.records = _list("Records", 26, lambda line: line.name, _draw_line)
        self.columns = _list("Columns", 32, self._spoken_column, self._draw_column)
        self.columns.clicked.connect(self._offer_targets)
        self.columns.activated.connect(self._offer_targets)
        self.report = ReportView()
        self._pages, self._tabs, tabs = QStackedWidget(), QButtonGroup(self), row(spacing=4)
        pages: dict[str, QWidget] = {"Records": self.records, "Columns": self.columns, "Report": self.report}
        for at, (title, page) in enumerate(pages.items()):
            put(tabs, tab := Button(title, partial(self.show_page, at)))
            tab.setCheckable(True)
            self._tabs.addButton(tab, at)
            self._pages.addWidget(page)
        self._making = holder(row(Label("Make them", ink="muted"), self.kind))
        put(tabs, STRETCH, self._making)
        self._side, main = Card("page"), Card("page")
        self._side.setFixedWidth(250)
        self._side.body.setContentsMargins(6, 6, 6, 6)
        self.split = combo("Split documents", [])
        self.split.activated.connect(self._choose_split)
        self._splitting = holder(
            column(Divider(), Label("Split documents", ink="muted"), self.split, spacing=6)
        )
        self._splitting.setContentsMargins(4, 0, 4, 4)
        put(self._side.body, self.groups, self._splitting)
        main.body.setSpacing(8)
        put(main.body, tabs, Divider(), self._pages)
        self.setLayout(row(self._side, main, spacing=10))
        self.show_page(RECORDS)

    def show_page(self, page: int) -> None:
        self._tabs.button(page).setChecked(True)
        self._pages.setCurrentIndex(page)

    def display(self, overview: ImportOverview, done: bool = False) -> None:
        self._overview = overview
        report, notices = overview.report, overview.notice_counts.total()
        groups = sorted(report.groups.values(), key=lambda group: (group.guess != CALENDAR, -group.size))
        at = next((at for at, group in enumerate(groups) if group.title == self._group.title), 0)
        self._making.setVisible(not done)
        self._splitting.setVisible(not done and any(report.headings))
        self._offer_splits(report)
        self.columns.setEnabled(not done)
        self.groups.listing.reset(groups)
        self.groups.set_current(at)
        self.report.display(overview)
        self._tabs.button(REPORT).setText(f"Report ({notices:,})" if notices else "Report")

    def _offer_splits(self, report: ImportReport) -> None:
        used, levels = (
            set(report.splits.values()),
            [at + 1 for at, count in enumerate(report.headings) if count],
        )
        options = [("No: keep each whole", "0")]
        for level in levels:
            records = counted(len(report.splits) + sum(report.headings[:level]), "record")
            options.append((f"At heading {level}: {records}", str(level)))
        if len(used) > 1:
            options.append(("Each as last time", ""))
        nearest = max((level for level in levels if level <= max(used, default=0)), default=0)
        refill(self.split, options, "" if len(used) > 1 else str(nearest))

    def _choose_split(self) -> None:
        self._choices.split = int(level) if (level := self.split.currentData()) else None
        self._group = ImportGroup("", "note")  # so that the largest new group is shown
        self.adjusted.emit()

    def _title(self, kind: str) -> str:
        return self._titles.get(kind) or f"{kind.replace('_', ' ').capitalize()}s"

    def _draw_group(self, painter: QPainter, rect: QRect, group: ImportGroup) -> None:
        left_out = group.kind == LEAVE_OUT
        title = paint.metrics("strong").elidedText(group.title, self.groups.textElideMode(), rect.width())
        paint.text(painter, rect.adjusted(0, 3, 0, -21), title, "strong", "muted" if left_out else "text")
        becoming = "left out" if left_out else f"to {self._title(group.kind)}"
        what = "Months, weeks and moons" if group.guess == CALENDAR else counted(group.size, "record")
        words = what if group.kind == CALENDAR else f"{what} {becoming}"
        paint.text(painter, rect.adjusted(0, 22, 0, -4), words, "small", "muted")

    def _show_group(self, at: int) -> None:
        if at < 0:
            return
        group = self.groups.listing.rows[at]
        is_same_group = group.title == self._group.title
        if not group.columns and self._pages.currentIndex() == COLUMNS:
            self.show_page(RECORDS)
        self._group = group
        kinds = [*self._campaign.kinds] if group.adjustable else []
        refill(
            self.kind,
            [(self._title(k), k) for k in dict.fromkeys((*kinds, group.guess, LEAVE_OUT))],
            group.kind,
        )
        lines = self._overview.lines_of(group)
        if is_same_group:
            self.records.listing.set_rows(lines)
            self.columns.listing.set_rows(list(group.columns.values()))
        else:
            self.records.listing.reset(lines)
            self.columns.listing.reset(list(group.columns.values()))
        self._tabs.button(COLUMNS).setEnabled(bool(group.columns))

    def _choose_kind(self) -> None:
        if self.kind.currentData() != self._group.kind:
            self._choices.kinds[self._group.title] = self.kind.currentData()
            self._choices.columns[self._group.title] = {}
            self.adjusted.emit()

    def _targets(self) -> dict[str, str]:
        fields = self._campaign.sheet_for(self._group.kind).fields.values()
        own = {key: PARTS[key].title for key in self._group.parts}
        return _ELSEWHERE | own | {field.key: field.title for field in fields if field.type != "derived"}

    def _spoken_column(self, shown: ImportColumn) -> str:
        return f"{shown.title}: {self._targets().get(shown.target, shown.target)}"

    def _draw_column(self, painter: QPainter, rect: QRect, shown: ImportColumn) -> None:
        box = QRect(rect.right() - _TARGET_WIDTH, rect.top() + 3, _TARGET_WIDTH, rect.height() - 6)
        paint.text(painter, QRect(rect.left(), rect.top(), 150, rect.height()), shown.title, "strong")
        paint.text(painter, rect.adjusted(158, 0, -_TARGET_WIDTH - 12, 0), shown.sample, colour="muted")
        paint.box(painter, box, "page", "line", 5)
        ink = "muted" if shown.target in _ELSEWHERE else "accent"
        paint.text(
            painter, box.adjusted(8, 0, -22, 0), self._targets().get(shown.target, shown.target), colour=ink
        )
        paint.arrow(painter, box.right() - 12, box.center().y() + 2, "down")

    def _offer_targets(self) -> None:
        if (at := self.columns.currentIndex()).isValid() and not self.findChildren(QMenu):
            shown, menu, rect = (
                self.columns.listing.rows[at.row()],
                popup_menu(self),
                self.columns.visualRect(at),
            )
            for target, title in self._targets().items():
                add_item(
                    menu, title, partial(self._choose_target, shown.title, target), target == shown.target
                )
            menu.insertSeparator(menu.actions()[len(_ELSEWHERE)])
            rect.setLeft(rect.right() - _TARGET_WIDTH - 10)
            menu.popup(self.columns.viewport().mapToGlobal(rect.bottomLeft()))

    def _choose_target(self, title: str, target: str) -> None:
        chosen = self._choices.columns.get(self._group.title, {})
        others = {key: value for key, value in chosen.items() if value != target or value in _ELSEWHERE}
        self._choices.columns[self._group.title] = others | {title: target}
        self.adjusted.emit()
