"""Why a list may hold less for players: the fields that it asks about and they cannot see."""

from pantheon_desktop.campaign.live.lists import SAMPLE, UNLISTED, ListRun
from pantheon_desktop.markup.query import Condition, Query
from pantheon_desktop.model.text import listed
from pantheon_desktop.store.query.fields import HAS, query_field


def _asked(query: Query) -> list[str]:
    conditions = [leaf for leaf in query.leaves() if isinstance(leaf, Condition)]
    return [str(name) for one in conditions for name in (one.values if one.field == HAS else [one.field])]


def _unknown_to_players(run: ListRun, query: Query) -> list[str]:
    """Return the titles of the fields in a query's rules that are empty for players on the records that it lists."""
    sheets = run.sheets_of(run.ids(run.where(query.terms, UNLISTED))[:SAMPLE])
    titles = []
    for field in map(query_field, _asked(query)) if sheets else ():
        is_on_sheet = any(sheet in sheets and not one.gm_only for sheet, one in field.defined)
        is_known = field.name not in ("tag", "aliases") if field.is_part else is_on_sheet
        if not (is_known or field.name == "faction"):
            titles.append(field.title_on(sheets))
    return sorted(set(titles))


def players_warning(run: ListRun, query: Query) -> str:
    """Say which of a list's rules find nothing for players, if any."""
    titles = _unknown_to_players(run, query)
    return (
        f"Players cannot see {listed(titles, 4, 'or')}, so their list differs or is empty." if titles else ""
    )
