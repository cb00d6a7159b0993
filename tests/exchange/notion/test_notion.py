import re

import pytest

from pantheon_desktop.campaign import records
from tests.exchange.notion.exports import HTML, ION, MARKDOWN, download
from tests.exchange.players import players_get, share_one_by_one
from tests.exchange.sources import bring, bring_files, everything, links_of, said, write
from tests.paths import SAMPLES

both = pytest.mark.parametrize("files", [MARKDOWN, HTML], ids=["markdown", "html"])


def bring_download(campaign, files, name="Export-1"):
    return bring(
        campaign, write(campaign.path.parent, {f"{name}.zip": download(files, name)}) / f"{name}.zip"
    )


@both
def test_a_row_is_one_record_with_its_properties(campaign, files):
    report = bring_download(campaign, files)
    mara, ion = records.find(campaign, "Mara: the Keeper"), records.find(campaign, "Ion")
    assert (mara.kind, mara.tags, mara.body) == ("character", ("old", "kind"), "She keeps the light.")
    assert (mara.fields["debt"], mara.fields["secret"]) == (12, False)
    assert (
        mara.parent == records.find(campaign, "NPCs").id and ion.parent == records.find(campaign, "Coast").id
    )
    assert (
        links_of(campaign, mara.name) == ["Ion"] and not said(report, "skipped") and not said(report, "link")
    )
    assert "(picture:" in str(everything(campaign))


@both
def test_nothing_private_reaches_players_and_the_gm_keeps_it(campaign, files):
    bring_download(campaign, files)
    private = set(re.findall(r"zz[a-z]+", str([text for text in files.values() if isinstance(text, str)])))
    assert set(re.findall(r"zz[a-z]+", str(everything(campaign)))) == private - {"zzcontents"}
    share_one_by_one(campaign)
    seen = players_get(campaign)
    assert (
        not [word for word in private if word in seen] and "Open again" in seen and "keeps the light" in seen
    )


def test_pages_rows_and_files_have_clean_names_and_working_links(campaign):
    bring_download(campaign, MARKDOWN)
    names = [
        "Coast",
        "Deed.pdf",
        "GM Notes",
        "Ion",
        "Mara: the Keeper",
        "NPCs",
        "Odo",
        "Pageless",
        "View",
        "Wreck",
    ]
    assert sorted(record.name for record in everything(campaign)) == names
    assert sorted(links_of(campaign, "Coast")) == ["Deed.pdf", "Ion", "NPCs"]
    assert "\n\n> 💡 Low tide.\n\n> [!secret]\n" in records.find(campaign, "Coast").body
    assert links_of(campaign, "Ion") == ["Mara: the Keeper"]
    assert records.find(campaign, "Ion").body.startswith("Ruler: none")
    assert records.find(campaign, "Pageless").fields["debt"] == 3
    assert "gm-only" in records.find(campaign, "Wreck").tags


def test_a_later_download_updates_a_page_that_was_renamed_and_rewritten(campaign):
    bring_download(campaign, MARKDOWN)
    ion = records.find(campaign, "Ion")
    later = {path.replace("Ion ", "Sel "): content for path, content in MARKDOWN.items()}
    report = bring_download(campaign, later | {f"Coast/Sel {ION}.md": "# Sel\n\nAll new."}, "Export-2")
    assert not report.count("added") and not report.count("kept")
    assert (campaign.record(ion.id).name, campaign.record(ion.id).body) == ("Sel", "All new.")


def test_a_table_that_was_edited_in_a_spreadsheet_gives_the_same_rows(campaign):
    table = "Our people,,\nDebt,Name,Rent\n12,Mara,1.500\n12,Total,\n"
    report = bring_files(campaign, {f"NPCs {ION}.csv": table})
    assert {r.name: r.fields for r in everything(campaign)} == {
        "NPCs": {},
        "Mara": {"debt": 12, "rent": "1.500"},
    }
    assert "is a total" in said(report, "skipped") and "thousands or decimals" in said(report, "value")


def test_a_vaults_note_that_kept_its_name_from_notion_is_still_a_note(campaign):
    bring_files(campaign, {f"Ion {ION}.md": "---\ntags: [place]\n---\nA port."})
    assert [(record.kind, record.body) for record in everything(campaign)] == [("place", "A port.")]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="The samples are not part of the project.")
def test_a_real_download(campaign):
    report = bring(campaign, SAMPLES / "journals" / "notion.zip")
    assert report.groups["Habit Tracker"].size == 270 and not said(report, "skipped")
    assert not any(re.search("[0-9a-f]{32}", record.name + record.body) for record in everything(campaign))
    assert records.find(campaign, "@May 1, 2025").fields["ran_today"] is False
