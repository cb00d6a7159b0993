"""What players get of an import, once everything is shared."""

from pantheon_desktop.campaign import records
from pantheon_desktop.exchange.formats import FORMATS
from tests.exchange.sources import everything, send


def share_everything(campaign):
    records.change_all(campaign, "Share", [record.id for record in everything(campaign)], shared=True)


def share_one_by_one(campaign):
    for record in everything(campaign):
        records.change_all(campaign, "Share", [record.id], shared=True)


def players_get(campaign, name="players"):
    """The names and contents of the files of every export for players."""
    forms = (form for form, exporter in FORMATS.items() if exporter.for_players)
    folders = [send(campaign, form, f"{name} {form}", players=True) for form in forms]
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return "\n".join(f"{path.name}\n{path.read_text('utf-8', 'ignore')}" for path in files)
