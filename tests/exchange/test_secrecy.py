"""What a source marks as secret is a secret here, whichever importer reads it."""

import json

import pytest

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import records
from pantheon_desktop.markup.secrets import public_text
from tests.exchange.sources import bring, bring_files, everything, said, send
from tests.helpers import add

WARDEN = """---
type: npc
---
The warden keeps the east gate.

She owes the guild money ||and sold the gate key last winter MARKA||.

>! She has a twin in the cells MARKB !<

<section class="secret" id="secret-a1">
<p>She poisoned the old warden MARKC.</p>
</section>

<details><summary>GM only</summary>
The key is under the font MARKD.
</details>

<div class="gm-only">She reports to the duke MARKE.</div>

<span class="secret">She is a changeling MARKF.</span>

[secret]She fears dogs MARKG[/secret]

[spoiler]She is the heir MARKH[/spoiler]

## Hidden Knowledge
She knows the tunnel MARKK.

## Geheimnisse
Sie ist eine Spionin MARKL.

## Notes du MJ
Elle ment MARKM.

## Appearance
Tall.
"""
TABLE = {
    "name": "Finds",
    "formula": "1d2",
    "description": '<p>Open.</p><div class="gm-only"><p>MARK</p></div>',
    "results": [
        {"text": 'A key <span style="display:none">MARK</span>', "range": [1, 1], "weight": 1},
        {"text": "<p>A ring</p><h3>GM Notes</h3><p>MARK</p>", "range": [2, 2], "weight": 1},
    ],
}


def seen_by_players(campaign):
    return str([PlayerFilter(campaign.read).record(record) for record in everything(campaign)])


def test_every_mark_in_a_note_is_hidden_and_reported(campaign):
    report = bring_files(campaign, {"Warden.md": WARDEN})
    body = records.find(campaign, "Warden").body
    assert body.count("MARK") == WARDEN.count("MARK") == 11
    assert public_text(body) == (
        "The warden keeps the east gate.\n\nShe owes the guild money .\n\n## Appearance\nTall."
    )
    for label in (
        "||spoiler||",
        ">!",
        "“secret”",
        "GM only",
        "gm-only",
        "[spoiler]",
        "Geheimnisse",
        "Notes du MJ",
    ):
        assert label in said(report, "secret")
    assert bring_files(campaign, {"Warden.md": WARDEN}).count("unchanged") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Mara.txt", "A cook.\n\nGM NOTES\nMARK"),
        (
            "Mara.md",
            "---\ntype: npc\nbackground: Cook ||MARK||\nsecret: MARK\n---\nA `=this.background`, `=this.secret`.",
        ),
        ("Mara.md", "A cook. #MARK"),
        (
            "npcs.csv",
            "Name,Background,Description,GM notes,Secret\nMara,Cook (GM: MARK),Tall. Secret: MARK,MARK,MARK\n",
        ),
        ("Finds.txt", "d2 Finds\n1 A key [spoiler]MARK[/spoiler]\n2 A ring. GM note: MARK\n"),
        ("Finds.csv", "d2,Result,GM notes\n1,A key,MARK\n2,A ring,MARK\n"),
        ("finds.json", json.dumps(TABLE)),
    ],
)
def test_every_importer_hides_and_reports(campaign, name, text):
    report = bring_files(campaign, {name: text})
    assert str(everything(campaign)).count("MARK") >= text.count("MARK")
    assert "MARK" not in seen_by_players(campaign) and said(report, "secret")


def test_a_title_that_holds_the_word_hides_nothing(campaign):
    report = bring_files(campaign, {"wand-of-secrets.md": "# Wand of Secrets\nIt hums near hidden doors."})
    assert "It hums" in seen_by_players(campaign) and not said(report)


@pytest.mark.parametrize(("format_id", "ending"), [("markdown", "md"), ("csv", "csv")])
def test_mending_a_typo_in_an_export_changes_only_the_typo(campaign, format_id, ending):
    body = "\n## The Secret Garden\nRoses adn <b>thorns</b>. #bed `dice: 1d6`\n\n## Secrets\nRevealed.\n"
    note = add(campaign, "note", "Garden", body)
    out = send(campaign, format_id)
    [file] = [path for path in out.rglob(f"*.{ending}") if b"adn" in path.read_bytes()]
    file.write_bytes(file.read_bytes().replace(b"adn", b"and"))
    assert not said(bring(campaign, out), "secret")
    assert campaign.record(note.id).body == body.replace("adn", "and")
