"""Whatever marks a whole record as the GM's, sharing several records passes it over."""

import pytest

from pantheon_desktop.campaign import records
from tests.exchange.players import players_get, share_everything
from tests.exchange.sources import bring_files, everything, png

OPEN = {
    "Inn.md": "Ale.",
    "Secret Garden/Roses.md": "---\ntags: [secret-society]\npublish: true\ntype: keeper\nvisibility: true\n---\nRed.",
}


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
        {"Act 2 DM notes.md": "HUSH"},
        {"DM prep/Heir.md": "HUSH"},
        {"Heir.md": "---\nvisibility: Keeper\n---\nHUSH"},
        {"Heir.md": "---\nvisibilidade: Mestre\n---\nHUSH"},
        {"DM Notes/HUSH.pdf": b"%PDF"},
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


PARTS = {
    "table": "`dice: [[Lair#^loot]]`\n\n| d4 | Loot |\n|---|---|\n| 1-2 | HUSH |\n| 3-4 | Rope |\n^loot",
    "creature": "```statblock\nname: HUSH\nac: 12\nhp: 9\n```",
    "map": "```leaflet\nimage: [[HUSH.png]]\n```",
}


@pytest.mark.parametrize("kind", PARTS)
@pytest.mark.parametrize(
    ("path", "above", "is_secret"),
    [
        ("Lair.md", "Damp.\n\n## GM Notes\nDry.\n\n## Inside", False),
        ("Lair.md", "Damp.\n\n## GM Notes", True),
        ("Lair.md", "---\ntags: [secret]\n---\nDamp.", True),
        ("GM only/Lair.md", "Damp.", True),
    ],
)
def test_what_is_made_from_a_part_of_a_note_is_as_secret_as_that_part(campaign, kind, path, above, is_secret):
    picture = {"HUSH.png": png()} if kind == "map" else {}
    bring_files(campaign, OPEN | picture | {path: f"{above}\n\n{PARTS[kind]}\n"})
    share_everything(campaign)
    (made,) = (record for record in everything(campaign) if record.kind == kind)
    assert made.shared != is_secret
    assert not is_secret or "HUSH" not in players_get(campaign)


def test_a_vaults_database_or_json_that_no_reader_knows_is_attached(campaign):
    bring_files(campaign, {"Inn.md": "Ale.", "loot.db": b"SQLite format 3\0", "tokens.json": '{"a": 1}'})
    assert sorted(record.kind for record in everything(campaign)) == [
        "attached-file",
        "attached-file",
        "note",
    ]
