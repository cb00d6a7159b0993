"""Register the graph, the diplomacy grid, the pages of a faction and a nation, and their commands."""

from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place, record_page
from pantheon_desktop.ui.sheet.record_parts import FooterPart, footer_part


@place("relations", "Relations")
def _relations_page() -> type[Page]:
    from pantheon_desktop.ui.relations.graph_page import RelationsPage

    return RelationsPage


@place("diplomacy", "Diplomacy")
def _diplomacy_page() -> type[Page]:
    from pantheon_desktop.ui.relations.diplomacy_page import DiplomacyPage

    return DiplomacyPage


@record_page("faction")
def _faction_page() -> type[Page]:
    from pantheon_desktop.ui.relations.faction_page import FactionPage

    return FactionPage


@record_page("nation")
def _nation_page() -> type[Page]:
    from pantheon_desktop.ui.relations.nation_page import NationPage

    return NationPage


def _one(context: Context) -> Record | None:
    chosen = context.live_selection(*context.campaign.kinds)
    return chosen[0] if len(chosen) == 1 else None


@command(
    "World/Relations",
    "Add a relation…",
    "Ctrl+Shift+L",
    applies=lambda context: context.campaign.writable and bool(_one(context)),
)
def add_relation(context: Context) -> None:
    from pantheon_desktop.ui.relations.dialog import RelationDialog

    if record := _one(context):
        RelationDialog(context.widget, context.campaign, record.id).open()


@command("World/Relations", "Graph around this record", applies=lambda context: bool(_one(context)))
def graph_around(context: Context) -> None:
    if record := _one(context):
        context.bridge.go(f"relations:of-{record.id}")


@command("World/Relations", "Graph of relations")
def open_relations(context: Context) -> None:
    scheme, _, name = context.tabs.location.partition(":")
    context.bridge.go(f"relations:of-{name}" if scheme == "shelf" else "relations")


@command("World/Relations", "Diplomacy between nations")
def open_diplomacy(context: Context) -> None:
    context.bridge.go("diplomacy")


@footer_part(order=10)
def _relations_footer() -> type[FooterPart]:
    from pantheon_desktop.ui.relations.footer import RelationsFooter

    return RelationsFooter
