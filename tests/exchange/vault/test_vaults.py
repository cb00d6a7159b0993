import zipfile
from contextlib import suppress

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.campaign.search import preview
from pantheon_desktop.exchange.pipeline.files import source
from pantheon_desktop.exchange.pipeline.texts.tidying import hide_and_tidy
from pantheon_desktop.exchange.vault import front_matter
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.errors import UserError
from tests.exchange.sources import bring, bring_files, everything, links_of, png, said, send, write, zipped
from tests.helpers import add, change, fields_of

SELENE = """---
tags:
  - "#Character"
  - #Deity
aliases: The Pale Lady, Mene
art: "[[moon.png]]"
Domains: [Moon, Tides]
seat: [[ion]]
kin:
  - "[[World/Places/Ion|the port]]"
  - "[The boar](../Beasts/Silver%20Boar.md)"
worshippers: 13,500
code: 007
sworn: no
empty: []
---
She sees [[Ion#Docks]], [[]], [[Nowhere/At/All]] and [the boar](Silver%20Boar.md). #night

![[moon.png|200]] ![[Ion]] `[[Code]]`
"""
QUERY = "> [!info|wide]- Who lives here\n> ```dataview\n> TASK FROM [[Hidden]]\n"


def test_a_vault_becomes_records_with_kinds_fields_links_and_pictures(campaign):
    files = {
        "World/Gods/Selene.md": SELENE,
        "World/Places/Ion.md": "Watched by [[the pale lady]].",
        "World/Places/Ion/Quay.md": "",
        "World/Beasts/Silver Boar.md": "![](../../art/moon.png) ![[gone.png]]",
        "art/moon.png": png(),
        "art/spare.png": png("blue"),
        ".obsidian/app.json": "{}",
    }
    report = bring_files(campaign, files)
    kinds = {record.name: record.kind for record in everything(campaign)}
    assert kinds == {
        "Selene": "deity",
        "Ion": "place",
        "Quay": "place",
        "Silver Boar": "creature",
        "spare.png": "attached-file",
    }
    selene = records.find(campaign, "Mene")
    picture = selene.fields["portrait"]
    assert selene.tags == ("Character", "Deity", "night") and campaign.read.picture(picture)[0] == png()
    assert selene.fields == {
        "portrait": picture,
        "domains": ["Moon", "Tides"],
        "seat": "[[ion]]",
        "kin": ["[[Ion|the port]]", "[[Silver Boar|The boar]]"],
        "worshippers": "13,500",
        "code": "007",
        "sworn": "no",
        "folder": "World/Gods",
    }
    assert selene.body == (
        "She sees [[Ion#Docks]], [[]], [[All]] and [[Silver Boar|the boar]]. %%#night%%\n\n"
        f"{picture_source(picture, 200)} [[Ion]] `[[Code]]`"
    )
    assert links_of(campaign, "Ion") == ["Selene"]
    assert records.find(campaign, "Quay").parent == records.find(campaign, "Ion").id
    assert {(notice.file, notice.topic) for notice in report.notices} == {
        ("World/Gods/Selene.md", "link"),
        ("World/Gods/Selene.md", "secret"),
        ("World/Beasts/Silver Boar.md", "picture"),
    }


def test_a_zip_and_its_folder_are_the_same_source_however_the_notes_were_saved(campaign, tmp_path):
    note = "---\naliases: [Hélène]\n---\nCafé [[B]]\n## GM Notes\nx\n"
    bring_files(campaign, {"A.md": note, "B.md": "b"})
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        files = {
            "Vault/A.md": note.replace("\n", "\r\n").encode(encoding),
            "Vault/B.md": "b",
            "__MACOSX/._A.md": "?",
        }
        report = bring(campaign, write(tmp_path, {"copy (1).zip": zipped(files)}) / "copy (1).zip")
        assert report.count("unchanged") == 2 and not said(report)


def test_notes_of_one_name_keep_their_own_links_and_do_not_capture_the_gms(campaign):
    own = add(campaign, "creature", "Arges")
    add(campaign, "note", "Mine", "[[Arges]]")
    files = {
        "a/Arges.md": "A",
        "b/Arges.md": "B",
        "b/Near.md": "[[Arges]]",
        "Far.md": "[[a/Arges]] [[Arges]]",
    }
    report = bring_files(campaign, files)

    def bodies(name):
        found = (campaign.read.resolve(link) for link in find_links(records.find(campaign, name).body))
        return [campaign.record(entry.id).body for entry in found]

    assert (bodies("Near"), bodies("Far"), bodies("Mine")) == (["B"], ["A", "A"], [own.body])
    assert said(report) == "Far.md: 2 notes answer to “Arges”. The link leads to the note nearest the top."


def test_another_vaults_note_of_the_same_name_overwrites_nothing(campaign, tmp_path):
    bring_files(campaign, {"Index.md": "First"})
    other = write(tmp_path / "Other", {"Index.md": "Second"})
    assert "in the campaign already" in said(bring(campaign, other), "kept")
    bring(campaign, other, on_clash="add")
    assert sorted(record.body for record in everything(campaign)) == ["First", "Second"]
    assert bring(campaign, other).count("unchanged") == 1


def test_a_moved_note_is_known_again_and_chosen_kinds_and_columns_are_remembered(campaign):
    note = "---\ntags: [Guild]\ncoffers: 4\nnoise: x\n---\n"
    columns = {"Tagged Guild": {"coffers": "wealth", "noise": "-"}}
    bring_files(campaign, {"Smiths.md": note}, kinds={"Tagged Guild": "nation"}, columns=columns)
    (campaign.path.parent / "Vault" / "Smiths.md").unlink()
    bring_files(campaign, {"Guilds/Smiths.md": note.replace("4", "5")})
    [record] = everything(campaign)
    assert (record.kind, record.fields) == ("nation", {"wealth": 5, "folder": "Guilds"})


@pytest.mark.parametrize("yaml", ["a: [One] [Two]", "a: &x 1\nb: *x", "a: 1\na: 2", "a: " + "[" * 9999])
def test_invalid_yaml_stays_as_text_that_players_never_see(campaign, yaml):
    report = bring_files(campaign, {"Note.md": f"---\n{yaml}\n---\nThe text."})
    body = records.find(campaign, "Note").body
    assert yaml.split("\n")[0] in body and public_text(body) == "The text."
    assert "not valid YAML" in said(report, "value")


def test_a_value_that_does_not_fit_is_kept_beside_the_sheet(campaign):
    report = bring_files(campaign, {"Karak.md": "---\ntype: Kingdom\nwealth: lots\nStability: '3'\n---\n"})
    assert fields_of(campaign, "Karak") == {"type": "Kingdom", "other_wealth": "lots", "stability": 3}
    assert "Wealth needs a whole number" in said(report, "value")


@pytest.mark.parametrize(
    "secret",
    [
        "## GM Notes\nMARK\n\n### Deeper\nMARK\n```\n# MARK\n```\n\n> quote MARK",
        "## 🔥 secrets and clues\n\n- MARK\n\n---\nMARK",
        "## DM’s eyes only\nMARK",
        "GM Notes\n--------\nMARK",
        "**GM Notes**\n\nMARK\n\nMARK",
        "**Secret:** MARK\nMARK",
        "- Secrets: MARK",
        "Keeper notes:\n\nMARK",
        "> [!note|toggle]+ Secrets List\n> MARK",
        "> [!gm-only|wide]\n> MARK",
        "> [!info]\n> ### GM Notes\n> MARK",
        "> [!column]\n>> [!secret]\n>> `VIEW[{x}]`\n>> MARK",
        "```ad-secret\ntitle: Psst\nMARK\n\nMARK\n```",
        f"## Spoilers\n{QUERY}\nMARK",
        "%% MARK\n```dataview\nMARK\n```\nMARK %%",
        "```mermaid\n%% MARK\n```",
    ],
)
def test_what_is_headed_as_the_gms_never_reaches_players(secret):
    text = hide_and_tidy(f"## Before\nOpen.\n\n{secret}\n\n## After\nAlso open.").text
    seen = public_text(text)
    assert "MARK" not in seen and text.count("MARK") == secret.count("MARK")
    assert seen.startswith("## Before\nOpen.") and seen.endswith("## After\nAlso open.")


@pytest.mark.parametrize(
    "text",
    [
        "# The Secret Door\nA way in.",
        "She keeps secrets: all of them do, in this part of the world.",
        "## Judgment\nx",
        "```python\nx = 1\n```",
    ],
)
def test_ordinary_text_is_left_as_it_is(text):
    assert hide_and_tidy(text, "The Secret Door").text == text


def test_plugin_code_is_kept_but_is_no_part_of_the_page_its_links_or_search(campaign):
    infobox = "> [!infobox]\n>  |\n> ---|---|\n> **Age** | `VIEW[{age}]` |\n>\n> <b>Tall</b> as a mast.\n"
    note = f"---\nage: 40\n---\n# `=this.file.name`\n{infobox}\n{QUERY}\n"
    note += "Aged `=this.age` <% tp.now() %>, for `dice: 1d6` days."
    report = bring_files(campaign, {"Theron.md": note})
    record = records.find(campaign, "Theron")
    assert all(
        code in record.body for code in (QUERY, "**Age** | `VIEW[{age}]`", "`=this.age`", "<% tp.now() %>")
    )
    page = ["".join(span.text for span in block.spans) for block in parse_blocks(record.body)]
    assert [line for line in page if line] == ["Tall as a mast.", "Aged 40 , for 1d6 days."]
    assert "dataview" not in public_text(record.body) + preview(record, 999) + without_code(record.body)
    assert (
        not campaign.read.dangling()
        and not campaign.read.search.everything("dataview", 9)
        and [notice.topic for notice in report.notices] == ["query"]
    )
    exported = (send(campaign, "markdown") / "Notes" / "Theron.md").read_text("utf-8")
    assert f"{QUERY}%%/plugin%%" in exported


def test_a_heading_over_nothing_but_code_is_folded_with_it():
    text = hide_and_tidy(
        f"## Folk\n{QUERY}\n## Shops\n\n{QUERY}\n## Lore\n{QUERY}\n### Old\nTales.\n## Empty\n## Last\n{QUERY}"
    ).text
    assert without_code(text).split() == ["##", "Lore", "###", "Old", "Tales.", "##", "Empty"]
    assert text.count("%%plugin") == 3 and text.count(QUERY) == 4 and "## Shops" in text


def test_links_in_a_folder_are_not_followed(campaign, tmp_path):
    write(tmp_path, {"outside.md": "Outside"})
    vault = write(tmp_path / "Vault", {"Note.md": "Inside"})
    with suppress(OSError):
        (vault / "link.md").symlink_to(tmp_path / "outside.md")
        (vault / "up").symlink_to(tmp_path, target_is_directory=True)
    if not (vault / "up").is_symlink():
        pytest.skip("Windows makes links only for those with the privilege")
    report = bring(campaign, [vault])
    assert [record.name for record in everything(campaign)] == ["Note"]
    assert len(report.by_file("skipped")) == 2


def test_nothing_outside_the_source_is_read_or_written(campaign, tmp_path):
    write(tmp_path, {"outside.png": png(), "outside.md": "Outside"})
    note = f"---\nart: ../outside.png\n---\n![[{tmp_path}/outside.png]] ![](../outside.png) ![x](https://example.org/a.png)"
    vault = write(tmp_path / "Vault", {"Note.md": note})
    link = zipfile.ZipInfo("zipped link.md")
    link.external_attr = 0o120777 << 16
    write(
        tmp_path,
        {"bad.zip": zipped({"../escaped.md": "x", "/rooted.md": "x", link: "../outside.md", "Fine.md": "x"})},
    )
    report = bring(campaign, [vault, tmp_path / "bad.zip"])
    assert sorted(record.name for record in everything(campaign)) == ["Fine", "Note"]
    assert len(report.by_file("skipped")) == 3 and said(report, "picture").count("\n") == 2
    assert not campaign.read.select("SELECT 1 FROM pictures") and not list(tmp_path.parent.glob("escaped*"))


def test_input_beyond_the_limits_is_refused(campaign, tmp_path, monkeypatch):
    deep = write(tmp_path, {"deep.zip": zipped({"a/" * 50 + "Note.md": ""})}) / "deep.zip"
    with pytest.raises(UserError, match="more than 40 deep"):
        bring(campaign, deep)
    big = write(tmp_path, {"big.zip": zipped({"Big.md": " " * (21 << 20), "Small.md": "x", "torn.png": ""})})
    assert said(bring(campaign, big / "big.zip"), "skipped").startswith("Big.md: It is larger than 20 MB")
    monkeypatch.setattr(source, "MOST_FILES", 2)
    with pytest.raises(UserError, match="at most 2 files"):
        bring(campaign, big / "big.zip")


def test_an_exported_vault_has_links_that_obsidian_can_follow(boar):
    add(boar, "note", "A/B", "[[Kallisto]]")
    add(boar, "note", "Index", "[[A/B]]")
    for players in (False, True):
        notes = list(send(boar, "markdown", f"out {players}", players=players).rglob("*.md"))
        stems = {note.stem.casefold() for note in notes}
        links = {link.name for note in notes for link in find_links(note.read_text("utf-8")) if link.name}
        assert len(stems) == len(notes) and links
        stems |= {path.name.casefold() for path in notes[0].parents[1].glob("Pictures/*")}
        assert {name.casefold().removesuffix(".md") for name in links} <= stems


def test_a_note_edited_in_obsidian_updates_its_record_unless_that_changed_too(boar):
    out = send(boar, "markdown")
    for name in ("Ion", "Selinus"):
        note = out / "Places" / f"{name}.md"
        note.write_text(note.read_text("utf-8") + "\n\nNew: [[Theron]].\n## GM Notes\nMARK", "utf-8")
    change(boar, records.find(boar, "Selinus"), body="Mine.")
    report = bring(boar, out)
    assert (report.count("updated"), report.count("kept")) == (1, 1)
    ion = records.find(boar, "Ion")
    assert ion.shared and "MARK" in ion.body and public_text(ion.body).endswith("New: Theron.")
    assert records.find(boar, "Selinus").body == "Mine." and "players will see" in said(report, "note")


def test_a_note_that_was_copied_renamed_or_sent_back_alone_is_still_understood(campaign):
    picture = keep_picture(campaign, png())
    ion, quay = (
        add(campaign, "place", "Ion", picture_source(picture), portrait=picture),
        add(campaign, "place", "Quay"),
    )
    folder = send(campaign, "markdown") / "Places"
    (folder / "Ion 1.md").write_bytes(text := (folder / "Ion.md").read_bytes())
    (folder / "Quay.md").rename(folder / "Docks.md")
    (folder / "Ion.md").write_bytes(text + b"\nMore.")
    for _ in range(2):
        bring(campaign, folder)
        assert sorted(record.name for record in everything(campaign)) == ["Docks", "Ion", "Ion 1"]
    assert campaign.record(quay.id).name == "Docks"
    assert campaign.record(ion.id) == replace(ion, body=f"{ion.body}\nMore.")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (":LiAnchor: Port | :FasCrown: Free", ["Port | Free"]),
        ("At 10:Fifteen: `:LiAnchor:` and :Finally:", ["At 10:Fifteen: :LiAnchor: and :Finally:"]),
        ("> Fog.\n>^opening", ["Fog."]),
        ("<h2 class='a'>Gifts</h2>\nNone.\n<hr>\nEnd.", ["Gifts", "None.", "", "End."]),
        ('<iframe height=9 src="https://example.org/a"></iframe>', ["https://example.org/a"]),
        ("A `$= dv.current().job` and `= link(this.job) `.", ["A cook and cook."]),
        ("*Job:* `=this.job`\n*Home:* `=this.home` \n*Age:* 3", ["Job: cook", "Age: 3"]),
        ("*Home:* `=this.home`\n\tA barge.", ["Home:\nA barge."]),
        ("> [!info]\n> Kept.\n>> [!note]\n>> ```dataview\n>> LIST\n> FROM #a\n>\n> Too.", ["Kept.", "Too."]),
    ],
)
def test_what_plugins_drew_leaves_no_debris(written, read):
    text = public_text(hide_and_tidy(written, value_of=lambda key: {"job": "cook"}.get(key, "")).text)
    words = ("".join(span.text for span in block.spans) for block in parse_blocks(text))
    assert [line.strip().replace(" \n", "\n") for line in words] == read


def test_a_query_whose_lines_lack_a_quote_mark_is_read_whole():
    written = "> [!info]\n> Kept.\n>> [!note]\n>> ```dataview\n>> LIST\n> FROM #a"
    assert "%%live-list tag:a " in hide_and_tidy(written).text


def test_links_may_stand_anywhere_in_front_matter_that_was_typed(campaign):
    head = "allies: [[Odo]], [[Mara#Youth|her]]\nowes: [ale, a song for [[Odo]]]\nseen:\n- ![[Odo]] once"
    assert front_matter.read(head) == {
        "allies": "[[Odo]], [[Mara#Youth|her]]",
        "owes": ["ale", "a song for [[Odo]]"],
        "seen": ["![[Odo]] once"],
    }
    report = bring_files(campaign, {"Ann.md": f"---\n{head}\n---\n", "Odo.md": "", "Mara.md": ""})
    assert sorted(links_of(campaign, "Ann")) == ["Mara", "Odo"] and "YAML" not in said(report)
