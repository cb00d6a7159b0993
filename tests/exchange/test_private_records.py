"""Whatever marks a whole record as the GM's, sharing several records passes it over."""

import pytest

from pantheon_desktop.campaign import records
from tests.exchange.players import players_get, share_everything
from tests.exchange.sources import bring, bring_files, everything, png, write

OPEN = {
    "Inn.md": "---\ndraft: false\n---\nAle.",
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
        {"Heir.md": "---\ndraft: true\n---\nHUSH"},
        {"heir.md": "---\ntitle: GM notes\n---\nHUSH"},
        {"GMEyesOnly/Heir.md": "HUSH"},
        {"03_Guide_for_the_GM/Heir.md": "HUSH"},
        {"Harbour_Secrets.md": "HUSH"},
        {"NPCs/Heir (GM notes).md": "HUSH"},
        {"GM only/NPCs.csv": "Name,Age\nHUSH,9\n"},
        {"NPCs (GM).csv": "Name,Age\nHUSH,9\n"},
        {"HUSH.md": "# The harbour: GM secrets\nHUSH"},
        {"Heir.md": "{{note\n##### GM EYES ONLY\nKeep out.\n}}\n\n# The heir\nHUSH"},
        {"Heir.md": "# The heir\n\n**GM only**\n\n## Youth\nHUSH"},
        {"Heir.md": "# The heir\n## GM only\n## Youth\nHUSH"},
        {"Heir.md": "> [!warning] Spoilers\n> Players should close this page.\n\nHUSH"},
        {"Heir.md": "# The heir\nThis file is for the GM only. Turn back.\n\n## Youth\nHUSH"},
        {"Heir.html": "<p><b>For the GM's eyes only</b></p><p>Draft.</p><h1>Youth</h1><p>HUSH</p>"},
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


@pytest.mark.parametrize(
    "top",
    [
        "## GM only\nHUSH\n\n## Looks",
        "> [!warning] GM only\n> HUSH",
        "**GM only:** HUSH",
        "This page contains no spoilers.",
        "This page is spoiler-free.",
    ],
)
def test_a_secret_at_the_top_does_not_keep_the_whole_note(campaign, top):
    bring_files(campaign, {"Inn.md": f"# Inn\n{top}\n\nAle."})
    share_everything(campaign)
    seen = players_get(campaign)
    assert "Ale." in seen and "HUSH" not in seen


@pytest.mark.parametrize(("folder", "is_shared"), [("GM only", False), ("DM Notes", True)])
def test_the_chosen_folder_counts_only_if_it_warns_players_off(campaign, tmp_path, folder, is_shared):
    report = bring(campaign, write(tmp_path / folder, OPEN))
    share_everything(campaign)
    assert {record.shared for record in everything(campaign)} == {is_shared}
    assert any("tagged gm-only" in notice.text for notice in report.notices) != is_shared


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
        ("Lair.md", "**GM only**\n\n# Lair\nDamp.", True),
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
