"""Whatever marks a whole record as the GM's, sharing several records passes it over."""

import pytest

from pantheon_desktop.campaign import records
from tests.exchange.players import players_get, share_everything
from tests.exchange.sources import bring_files, everything

OPEN = {"Inn.md": "Ale.", "Secret Garden/Roses.md": "---\ntags: [secret-society]\npublish: true\n---\nRed."}


@pytest.mark.parametrize(
    "files",
    [
        {"Heir.md": "---\ntags: [secret]\n---\nHUSH"},
        {"Heir.md": "---\ntags: [npc/dm-only]\n---\nHUSH"},
        {"Heir.md": "---\npublish: false\n---\nHUSH"},
        {"Heir.md": "---\nvisibility: private\n---\nHUSH"},
        {"DM Notes/Act 1/Heir.md": "HUSH"},
        {"private/Heir.html": "<p>HUSH</p>"},
        {"GM Notes.md": "HUSH"},
        {"NPCs.csv": "Name,GM only\nHUSH,yes\n"},
    ],
    ids=str,
)
def test_it_is_shared_only_by_itself(campaign, files):
    bring_files(campaign, OPEN | files)
    share_everything(campaign)
    (hidden,) = (record for record in everything(campaign) if not record.shared)
    seen = players_get(campaign)
    assert "HUSH" not in seen and "Ale." in seen and "Red." in seen
    records.change_all(campaign, "Share", [hidden.id], shared=True)
    assert {line.outcome for line in bring_files(campaign, OPEN | files).lines} == {"unchanged"}
    assert campaign.record(hidden.id).shared


def test_a_vaults_database_or_json_that_no_reader_knows_is_attached(campaign):
    bring_files(campaign, {"Inn.md": "Ale.", "loot.db": b"SQLite format 3\0", "tokens.json": '{"a": 1}'})
    assert sorted(record.kind for record in everything(campaign)) == [
        "attached-file",
        "attached-file",
        "note",
    ]
