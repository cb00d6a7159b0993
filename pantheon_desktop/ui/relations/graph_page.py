"""The graph of relations around a record, or of a kind."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog, QMenu

from pantheon_desktop.campaign.world import relation_graph
from pantheon_desktop.campaign.world.relation_graph import EVERYTHING, GraphOptions
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.graph import Graph
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item, popup_menu
from pantheon_desktop.ui.kit.row_list import ListRow, RowList
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, combo, refill
from pantheon_desktop.ui.relations.graph_view import GraphView
from pantheon_desktop.ui.relations.relation_list import RelationList

SIDE_WIDTH = 196
_STEPS = (("1 step away", 1), ("2 steps away", 2), ("3 steps away", 3))
_REACH = (("Among themselves", 0), ("With anyone", 1))


class RelationsPage(Page):
    """The graph's page. Its location is "relations:of-" and then a record's id, a shelf, or "everything"."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.choice, self.graph, self._chosen = GraphOptions(""), Graph(), ""
        self.title, self.count = Label(role="heading"), Label(role="small", ink="muted")
        self.title.setMinimumWidth(1)
        self.subject, self.steps = combo("Show", ()), combo("How far", ())
        self.subject.setMinimumWidth(150)
        self.steps.setMinimumWidth(150)
        self.subject.activated.connect(lambda _: self._go(self.subject.currentData()))
        self.steps.activated.connect(
            lambda _: self._show(replace(self.choice, steps=self.steps.currentData()))
        )
        self.types = MenuButton("All types", self._fill_types)
        self.view, self.list = GraphView(), RowList("Records in the graph")
        for part in (self.view, self.list):
            part.picked.connect(self.choose)
            part.opened.connect(lambda key: bridge.go(record_location(key)))
            part.menu_wanted.connect(self._menu)
        self.relations = RelationList(bridge, 5, is_narrow=True)
        self.view.relation_opened.connect(lambda relation: self.relations.change(relation, relation.source))
        self.name, self.card = Label(role="strong", wrap=True), Card()
        links = [Button(words, action, "link", hint) for words, hint, action in self._actions()]
        self.card.body.setContentsMargins(4, 6, 4, 6)
        put(
            self.card.body,
            row(self.name, margins=(6, 0, 0, 0)),
            self.relations,
            row(*links, STRETCH, spacing=0),
        )
        side = column(self.list, self.card)
        side.setStretch(0, 1)
        self.side = holder(side)
        self.side.setFixedWidth(SIDE_WIDTH)
        tools = row(
            self.subject, self.steps, self.types, STRETCH, MenuButton("Save a picture", self._fill_saving)
        )
        layout = column(
            row(self.title, STRETCH, self.count),
            tools,
            row(self.view, self.side),
            spacing=8,
            margins=(16, 10, 8, 8),
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _actions(self) -> list[tuple[str, str, Callable[[], object]]]:
        """Return the actions on the chosen record, each with a short and a full title."""
        add = "Add…", "Add a relation…", partial(self.bridge.command_wanted.emit, "add_relation")
        return [
            ("Open", "Open its page", lambda: self.bridge.go(record_location(self._chosen))),
            ("Around it", "Draw the relations around it", lambda: self._go(self._chosen)),
            *([add] if self.campaign.writable else []),
        ]

    def _go(self, subject: str) -> None:
        self.bridge.go(f"relations:of-{subject}")

    def display(self, name: str) -> None:
        subject = name.removeprefix("of-")
        if not (self.campaign.read.summary(subject) if is_id(subject) else subject in self.campaign.shelves):
            subject = EVERYTHING
        if subject == self.choice.subject:
            self._show(self.choice)
            return
        self._chosen, alike = "", is_id(subject) == is_id(self.choice.subject) and self.choice.subject
        usual_steps = 2 if is_id(subject) else 1
        self._show(GraphOptions(subject, self.choice.steps if alike else usual_steps))

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() - set(INTERNAL):
            self._show(self.choice)

    def selection(self) -> list[str]:
        return [
            key
            for key in [self._chosen or self.choice.subject]
            if is_id(key) and self.campaign.read.summary(key)
        ]

    def _heading(self) -> str:
        subject, shelves = self.choice.subject, self.campaign.shelves
        if is_id(subject):
            return f"Around {self.campaign.name_of(subject)}"
        return f"Relations of {shelves[subject].title.lower()}" if subject in shelves else "All relations"

    def _show(self, choice: GraphOptions) -> None:
        self.choice, self.graph = choice, relation_graph.build_graph(self.campaign, choice)
        campaign, graph, centre = self.campaign, self.graph, choice.subject if is_id(choice.subject) else ""
        self.title.setText(self._heading())
        shelves = [
            s for s in campaign.shelves.values() if s.kind in campaign.kinds and campaign.read.count(s.id)
        ]
        subjects = [("Everything", EVERYTHING), *((shelf.title, shelf.id) for shelf in shelves)]
        if centre:
            subjects.insert(0, (campaign.name_of(centre), centre))
        refill(self.subject, subjects, choice.subject)
        refill(self.steps, _STEPS if centre else _REACH, choice.steps)
        self.steps.setVisible(choice.subject != EVERYTHING)
        shown = len(set(graph.types) - choice.hidden_types)
        self.types.setText(
            "All types" if shown == len(graph.types) else f"{shown} of {counted(len(graph.types), 'type')}"
        )
        more = f". {graph.left_out:,} more would not fit" if graph.left_out else ""
        self.count.setText(
            f"{counted(len(graph.nodes), 'record')}, {counted(len(graph.relations), 'relation')}{more}"
        )
        advice = (
            "No relation is of those types."
            if graph.types
            else "No relations yet. Add one at the foot of any record."
        )
        self.view.show_graph(graph, centre, advice)
        self.list.show_rows(
            [ListRow(node.id, node.title, node.icon, hidden=node.hidden) for node in graph.nodes]
        )
        self.side.setVisible(bool(graph.nodes))
        self.choose(self._chosen)

    def choose(self, node_id: str | None) -> None:
        node = next((node for node in self.graph.nodes if node.id == node_id), None)
        self._chosen = node.id if node else ""
        self.view.choose(self._chosen)
        self.list.point_at(self._chosen)
        self.card.setVisible(node is not None)
        if node:
            self.name.setText(node.title)
            own = [
                relation for relation in self.graph.relations if node.id in (relation.source, relation.other)
            ]
            self.relations.show_relations(node.id, own)

    def _menu(self, node_id: str, point: QPoint) -> None:
        self.choose(node_id)
        menu = popup_menu(self)
        for _, words, action in self._actions():
            add_item(menu, words, action)
        menu.popup(point)

    def _fill_types(self, menu: QMenu) -> None:
        """Fill the menu of relation types.

        From all, choosing one shows it alone; after that each is put in or taken out.
        """
        every, hidden = frozenset(self.graph.types), self.choice.hidden_types
        add_item(menu, "All types", partial(self._hide_types, frozenset()), not hidden)
        menu.addSeparator()
        for name in self.graph.types:
            changed = (hidden or every) ^ {name}
            add_item(menu, name, partial(self._hide_types, changed), bool(hidden) and name not in hidden)

    def _hide_types(self, hidden: frozenset[str]) -> None:
        self._show(replace(self.choice, hidden_types=hidden))

    def _fill_saving(self, menu: QMenu) -> None:
        add_item(menu, "For the players…", partial(self.bridge.run, self._save, True))
        add_item(menu, "With my secrets…", partial(self.bridge.run, self._save, False))

    def _save(self, for_players: bool) -> None:
        from pantheon_desktop.ui.relations.graph_picture import PictureSaver

        graph = relation_graph.build_graph(self.campaign, self.choice, for_players)
        if not graph.nodes:
            raise UserError(
                "Players know none of these relations." if self.graph.nodes else "There is nothing to draw."
            )
        title, whose = public_text(self._heading()), "players" if for_players else "GM’s copy"
        suggested = self.campaign.path.with_name(f"{preferences.safe_file_name(title)} ({whose}).png")
        chosen, _ = QFileDialog.getSaveFileName(self, "Save a picture", str(suggested), "Pictures (*.png)")
        if chosen:
            path = preferences.with_suffix(Path(chosen), ".png")
            saver = PictureSaver(self.bridge, graph, title if for_players else f"{title} · GM only", path)
            # The players' is laid out afresh, or its gaps would show where the secrets were.
            self.bridge.run(saver.start, {} if for_players else self.view.drawing.places)
