"""The dialog that builds a live list, with no syntax to learn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.live.choices import fields_on, title_of
from pantheon_desktop.campaign.live.lists import ListResult, ListRun, run_list
from pantheon_desktop.campaign.live.unknown_fields import players_warning
from pantheon_desktop.markup.live import list_source
from pantheon_desktop.markup.query import (
    Condition,
    Query,
    QueryColumn,
    QueryError,
    SortKey,
    Term,
    parse_query,
    write_query,
)
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row, tab_in_reading_order
from pantheon_desktop.ui.kit.widgets import (
    Button,
    Divider,
    Label,
    LineEdit,
    caption,
    combo,
    refill,
    spin,
    timer,
)
from pantheon_desktop.ui.text.list_rules import RuleRow
from pantheon_desktop.ui.text.live_panels import ROW, Rows

PREVIEWED, MOST_COLUMNS = 4, 12
_OWN_PARTS = [("Tags", "tag"), ("Also called", "aliases"), ("Inside", "inside"), ("Faction", "faction")]


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(ListResult())
        self.setFixedHeight(ROW * (PREVIEWED + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.rows.lay_out(self.width())
        self.rows.paint(QPainter(self), QPoint(), QRect(self.rect()))


class ListDialog(Dialog):
    """Asks which records a list holds and how it shows them, and previews it. `write` gets its line."""

    def __init__(self, parent: QWidget, binding: Binding, written: str, write: Callable[[str], None]) -> None:
        title, verb = ("Change the live list", "Save") if written else ("Add a live list", "Add")
        super().__init__(parent, title, verb, 700)
        self._campaign, self._holder, self._write = binding.campaign, binding.record, write
        try:
            query, unread = parse_query(written), ""
        except QueryError:
            query, unread = Query(), written
        self._columns, self._order = [*query.columns], query.order
        self._soon = timer(self, 120, self._preview)
        kinds = {kind: Condition("kind", "=", (kind,)) for kind in self._campaign.kinds}
        plurals = {shelf.kind: shelf.title for shelf in self._campaign.shelves.values()} | {
            "character": "Characters"
        }
        asked = [term for term in query.terms if isinstance(term, Condition) and term.field == "kind"]
        kind = next((k for k, term in kinds.items() if [one.values for one in asked] == [term.values]), "")
        self.kind = combo("List", [("Records of any kind", ""), *((plurals[k], k) for k in kinds)], kind)
        self.kind.setFixedWidth(180)
        self._adding = combo("Add a column", [])
        self._adding.setFixedWidth(180)
        self._adding.activated.connect(self._add_column)
        self.title = LineEdit("Heading", "None")
        self.title.setText(query.heading)
        self.sort = combo("Sorted by", [])
        descending = bool(query.order and query.order[0].descending)
        self.direction = combo(
            "Direction", [("Rising, A to Z", False), ("Falling, Z to A", True)], descending
        )
        self.limit = spin("At most", 0, max(query.limit, 999), query.limit)
        self.limit.setSpecialValueText("All")
        self._rules, self._rule_rows, self._chips = list[RuleRow](), column(spacing=4), row(spacing=4)
        self._count, self.preview = Label(role="small", ink="muted", wrap=True), _Preview()
        self.add(
            row(labelled("List", self.kind), labelled("Heading", self.title), spacing=12),
            column(
                caption("Only those where"),
                self._rule_rows,
                row(Button("Add a rule", self._add_rule, "link"), STRETCH),
                spacing=4,
            ),
            column(caption("Columns beside the name"), row(self._adding, self._chips), spacing=4),
            row(
                labelled("Sorted by", self.sort),
                labelled("Direction", self.direction),
                labelled("At most", self.limit),
                spacing=12,
            ),
            Divider(),
            column(self._count, self.preview, spacing=2),
        )
        self._offer_fields(query.order[0].field if query.order else "name")
        for term in query.terms:
            if not (kind and term in asked):
                self._add_rule(term)
        if unread or not written:
            self._add_rule(unread)
        self._show_columns()
        self.kind.currentIndexChanged.connect(self._kind_changed)
        for signal in (
            self.sort.currentIndexChanged,
            self.direction.currentIndexChanged,
            self.limit.valueChanged,
        ):
            signal.connect(self._changed)
        self._preview()

    def _changed(self) -> None:
        self._soon.start()

    def _shelves(self) -> list[str]:
        return self._campaign.shelves_of([self.kind.currentData()])

    def _offer_fields(self, sorted_by: str) -> None:
        own = {key for _, key in _OWN_PARTS}
        found = fields_on(self._campaign, self._shelves())
        self._fields = [*_OWN_PARTS, *((f.title, f.key) for f in found if f.key not in own)]
        offers = [("Name", "name"), *self._fields]
        if all(key != sorted_by for _, key in offers):
            offers.append((title_of(sorted_by), sorted_by))
        refill(self.sort, offers, sorted_by)

    def _kind_changed(self) -> None:
        self._offer_fields(self.sort.currentData())
        for rule in self._rules:
            rule.offer(self._fields, self._shelves())
        self._show_columns()
        self._changed()

    def _add_rule(self, term: Term | str = "") -> None:
        rule = RuleRow(self._campaign, term, self._fields, self._shelves())
        rule.changed.connect(self._changed)
        rule.removed.connect(self._remove_rule)
        self._rules.append(rule)
        put(self._rule_rows, rule)
        if self.isVisible():
            tab_in_reading_order(self._layout)
            rule.field.setFocus()

    def _remove_rule(self, rule: RuleRow) -> None:
        self._rules.remove(rule)
        rule.hide()
        rule.deleteLater()
        self._changed()

    def _show_columns(self) -> None:
        clear(self._chips)
        for shown in self._columns:
            if shown.field != "name":
                title = shown.label or title_of(shown.field)
                put(self._chips, Button(f"{title}  ×", partial(self._toggle, shown), hint=f"Remove {title}"))
        put(self._chips, STRETCH)
        taken = {shown.field for shown in self._columns}
        offers = (offer for offer in [("Kind", "kind"), *self._fields] if offer[1] not in taken)
        refill(self._adding, [("Add a column", ""), *offers])
        if self.isVisible():
            tab_in_reading_order(self._layout)

    def _add_column(self) -> None:
        if self._adding.currentData() and len(self._columns) < MOST_COLUMNS:
            self._toggle(QueryColumn(self._adding.currentData()))

    def _toggle(self, shown: QueryColumn) -> None:
        self._columns = (
            [c for c in self._columns if c != shown] if shown in self._columns else [*self._columns, shown]
        )
        self._show_columns()
        self._adding.setFocus()
        self._changed()

    def _written(self) -> str:
        kind = [Condition("kind", "=", (self.kind.currentData(),))] if self.kind.currentData() else []
        terms = (*kind, *(term for rule in self._rules for term in rule.terms()))
        first = SortKey(self.sort.currentData(), self.direction.currentData())
        order = self._order if self._order[:1] == (first,) else (first,)
        if terms and order == (SortKey("name"),):
            order = ()
        return write_query(
            Query(terms, order, self.limit.value(), tuple(self._columns), self.title.text().strip())
        )

    def _preview(self) -> None:
        def show() -> None:
            with ListRun(self._campaign.read, self._holder.id) as run:
                result = run_list(run, query := parse_query(self._written()), PREVIEWED)
                warning = players_warning(run, query)
            self.preview.rows = Rows(result)
            self.preview.update()
            now = f"{counted(result.total, 'record')} now." if result.total else "No record fits yet."
            self._count.setText(f"{now} {warning or 'Players see only the shared ones.'}")

        self.attempt(show)

    def perform(self) -> None:
        parse_query(written := self._written())
        self._write(list_source(written))
