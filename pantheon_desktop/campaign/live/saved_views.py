"""A table's columns, filter and order, saved under a name. They are rows in the settings, so their links follow."""

from msgspec import Struct
from msgspec.structs import asdict

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import rows_field
from pantheon_desktop.model.text import name_key, sort_key

VIEWS = "views"


class SavedView(Struct, frozen=True):
    shelf: str
    name: str
    filter: str = ""  # as it was typed
    layout: str = ""  # a query of `show:` and `sort:` alone


def _all(campaign: Campaign) -> list[SavedView]:
    rows = rows_field(campaign.settings_record.fields, VIEWS)
    return [SavedView(*(str(row.get(key, "")) for key in SavedView.__struct_fields__)) for row in rows]


def views_of(campaign: Campaign, shelf: str) -> list[SavedView]:
    return sorted(
        (view for view in _all(campaign) if view.shelf == shelf), key=lambda view: sort_key(view.name)
    )


def _store(campaign: Campaign, label: str, view: SavedView, added: list[SavedView]) -> None:
    others = [v for v in _all(campaign) if (v.shelf, name_key(v.name)) != (view.shelf, name_key(view.name))]
    with campaign.edit(label) as edit:
        edit.set(SETTINGS_ID, {VIEWS: [*map(asdict, others + added)] or None})


def save_view(campaign: Campaign, view: SavedView) -> None:
    """Save a view, in place of any other of its name on its shelf."""
    if not view.name.strip():
        raise UserError("Give the view a name.")
    _store(campaign, f"Save the view {view.name}", view, [view])


def remove_view(campaign: Campaign, view: SavedView) -> None:
    _store(campaign, f"Remove the view {view.name}", view, [])
