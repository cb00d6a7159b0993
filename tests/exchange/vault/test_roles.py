"""Heroes, members and played game sessions, from the signs that vaults give."""

import pytest

from pantheon_desktop.campaign import factions, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.kind_changes import change_kind
from pantheon_desktop.campaign.play import game_sessions
from tests.exchange.sources import bring, bring_files, everything, send

VAULT = {
    "Guilds/Owls.md": "---\nhead: ['[[Ion]]']\n---\n",
    "Guilds/Larks.md": "",
    "NPCs/Ion.md": "---\norganisation:\n  - '[[Guilds/Owls]]'\n  - '[[Lost]]'\n---\n",
    "People/Mara.md": "---\nfaction: '[[Owls]], [[Larks]]'\n---\n",
    "PCs/Tyra.md": "---\nfactions: Larks\n---\n",
    "Sessions/Arc 1/Isles - Session 10 - Ash.md": "They won.",
    "Log/The Light.md": "---\ntags: [SessionNote]\nsessionnumber: '09'\nsessiondate: 2025-05-12\n---\nThey lost.",
    "Log/Next.md": "---\ntype: session\nsession: 11\nstatus: planned\n---\nAn ambush.",
}


@pytest.mark.parametrize(
    ("path", "head", "shelf"),
    [
        ("A.md", "tags: ['#Character', '#Player']", "party"),
        ("A.md", "type: PC", "party"),
        ("02 Players/A.md", "age: 3", "party"),
        ("99 Retired/A.md", "tags: [player]", "former"),
        ("Players/A.md", "tags: [npc]", "character"),
        ("NPCs/A.md", "tags: [player/met]", "character"),
    ],
)
def test_a_players_character_is_a_hero(campaign, path, head, shelf):
    bring_files(campaign, {path: f"---\n{head}\n---\n", "Other/B.md": ""})
    record = records.find(campaign, "A")
    assert (record.shelf, record.shared) == (shelf, False)


def test_members_and_game_sessions(campaign):
    bring_files(campaign, VAULT)

    def members(name):
        return [
            (m.record.name, m.relation.secret)
            for m in factions.members(campaign, records.find(campaign, name))
        ]

    assert members("Owls") == [("Ion", True), ("Mara", True)]
    assert members("Larks") == [("Mara", True), ("Tyra", True)]
    assert records.find(campaign, "Owls").fields["leader"] == records.find(campaign, "Ion").id
    sessions = sorted(campaign.read.records(["session"]), key=game_sessions.number)
    assert [(s.fields["number"], s.fields.get("ended")) for s in sessions] == [
        (9, True),
        (10, True),
        (11, None),
    ]
    assert sessions[0].fields["date"] == "2025-05-12"
    assert game_sessions.last_ended(campaign) == sessions[1]


def test_a_second_import_keeps_a_changed_kind(campaign):
    bring_files(campaign, VAULT)
    change_kind(campaign, [records.find(campaign, "Ion").id], "deity")
    before = everything(campaign)
    bring_files(campaign, VAULT)
    assert everything(campaign) == before


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_an_export_comes_back_the_same(campaign, tmp_path, form):
    bring_files(campaign, VAULT)
    change_kind(campaign, [records.find(campaign, "Mara").id], "item")
    with Campaign.create(tmp_path / "Again.pantheon", "pantheon") as again:
        bring(again, send(campaign, form))
        assert again.read.records() == campaign.read.records()


@pytest.mark.parametrize(
    ("path", "head", "shelf"),
    [
        ("20_Orte/A.md", "", "place"),
        ("A.md", "tags: [Fraktion]", "faction"),
        ("A.md", "type: PNJ", "character"),
        ("Monde/Divinités/A.md", "", "deity"),
        ("Personagens/Jogadores/A.md", "", "party"),
        ("Города/A.md", "", "place"),
        ("Sessies/04 A.md", "", "session"),
        ("Sesión 4 A.md", "", "session"),
        ("Sitzung 4 Vorbereitung A.md", "", "note"),
        ("To sort/Sort/A.md", "", "note"),
        ("z_Templates/NPCs/A.md", "type: PC", "note"),
        ("03 Vorlagen/A.md", "tags: [session]", "note"),
    ],
)
def test_kinds_are_known_in_other_languages_and_a_blank_form_has_none(campaign, path, head, shelf):
    bring_files(campaign, {path: f"---\n{head}\n---\nWords.", "Other/B.md": ""})
    (record,) = (record for record in everything(campaign) if record.name != "B")
    assert record.shelf == shelf
    assert shelf != "session" or record.fields["number"] == 4


def test_a_blank_forms_stat_block_is_no_creature(campaign):
    bring_files(campaign, {"Templates/Foe.md": "```statblock\nname: Name\nac: 10\nhp: 1\n```", "B.md": ""})
    assert {record.kind for record in everything(campaign)} == {"note"}
