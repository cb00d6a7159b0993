"""Foundry's journals."""

import base64
import json

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.errors import UserError
from tests.exchange.players import players_get, share_everything, share_one_by_one
from tests.exchange.sources import bring_files, everything, links_of, png, said

ION, INN, WELL, CRYPT, OTHER = (letter * 16 for letter in "abcde")


def page(page_id, name, html, sort=0, seen=-1, **more):
    text = {"content": html, "format": 1}
    return {
        "_id": page_id,
        "name": name,
        "type": "text",
        "text": text,
        "sort": sort,
        "ownership": {"default": seen},
    } | more


TOWN = {
    "_id": ION,
    "name": "Ion",
    "ownership": {"default": 2},
    "pages": [
        page(WELL, "Well", f"<p>Near @UUID[.{INN}#beds]{{the inn}}, over @UUID[.{CRYPT}].</p>", 2),
        page(
            INN,
            "Inn",
            '<p>[[/r 2d6 + 1 # guests]] guests, [[/r 1d4[fire]]]{burns}.</p><section class="secret" id="s1">'
            '<p>HUSH1</p></section><section class="secret revealed"><p>Rats.</p></section>',
            1,
            flags={"gm-notes": {"notes": "<p>HUSH2</p>"}},
        ),
        page(CRYPT, "HUSH crypt", "<p>HUSH3</p><h1>HUSH4</h1>", 3, seen=0),
    ],
}
OLD = {
    "_id": OTHER,
    "name": "Road",
    "permission": {"default": 2},
    "img": "worlds/coast/the%20road.png",
    "content": f"<p>To @JournalEntry[{ION}]{{town}}, @JournalEntry[Ion], @Compendium[coast.notes.{ION}]{{home}} and "
    f"@UUID[JournalEntry.{ION}.JournalEntryPage.{WELL}]. @Actor[{'f' * 16}]{{Wolves}} roam "
    f"@JournalEntry[{'g' * 16}]{{the moor}}.</p>",
}


def lines(*documents):
    return "".join(f"{json.dumps(document)}\n" for document in documents)


def test_pages_are_notes_inside_their_journal_with_links_and_dice(campaign):
    bring_files(campaign, {"ion.json": json.dumps(TOWN)})
    ion, inn, well = (records.find(campaign, name) for name in ("Ion", "Inn", "Well"))
    assert inn.parent == well.parent == ion.id and ion.body.startswith("- [[Inn]]\n- [[Well]]\n")
    assert public_text(inn.body) == "2d6+1 guests, burns (1d4).\n\nRats."
    assert well.body == "Near [[Inn|the inn]], over %%[[HUSH crypt]]%%."


def test_older_links_lead_from_file_to_file(campaign):
    report = bring_files(
        campaign, {"a.db": lines(OLD), "b.json": json.dumps(TOWN), "art/the road.png": png()}
    )
    body = records.find(campaign, "Road").body
    assert body.startswith("![](picture:") and set(links_of(campaign, "Road")) == {"Ion", "Well"}
    assert body.endswith("To [[Ion|town]], [[Ion]], [[Ion|home]] and [[Well]]. Wolves roam the moor.")
    assert "“the moor” is a journal that is not among the files" in said(report, "link")


def test_nothing_hidden_reaches_players(campaign):
    unseen = OLD | {"name": "HUSH plans", "content": "<p>HUSH5</p>", "permission": {"default": 0, "gm": 3}}
    bring_files(campaign, {"journal.db": lines(TOWN, unseen)})
    assert all(f"HUSH{number}" in str(everything(campaign)) for number in range(1, 6))
    share_everything(campaign)
    got = players_get(campaign)
    assert "guests" in got and "HUSH" not in got
    share_one_by_one(campaign)
    got = players_get(campaign, "again")
    assert "HUSH5" in got and not any(f"HUSH{number}" in got for number in range(1, 5))


def test_the_last_line_for_a_journal_counts(campaign):
    table = {"_id": INN, "name": "Finds", "formula": "1d1", "results": [{"range": [1, 1], "text": "Ash"}]}
    written = lines(OLD, TOWN, OLD | {"content": "Mended."}, {"$$deleted": True, "_id": ION}, table)
    bring_files(campaign, {"journal.db": written})
    assert {record.name: record.body for record in everything(campaign)} == {"Road": "Mended.", "Finds": ""}


def test_a_journal_is_known_again_by_its_id_in_any_file(campaign):
    bring_files(campaign, {"journal.db": lines(TOWN)})
    (campaign.path.parent / "Vault" / "journal.db").unlink()
    exported = {key: value for key, value in TOWN.items() if key != "_id"} | {"name": "Old Ion"}
    report = bring_files(campaign, {f"fvtt-JournalEntry-old-ion-{ION}.json": json.dumps(exported)})
    assert (report.count("updated"), report.count("unchanged"), len(everything(campaign))) == (1, 3, 4)


def test_one_page_is_the_journal_itself_and_may_hold_its_picture(campaign):
    html = f'<img src="data:image/png;base64,{base64.b64encode(png()).decode()}"><img src="https://x.example/a.png">'
    report = bring_files(campaign, {"a.json": json.dumps({"name": "Ion", "pages": [page(INN, "Ion", html)]})})
    [note] = everything(campaign)
    assert note.body.count("picture:") == 1 and "on the web" in said(report, "picture")


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"SQLite format 3\0\xff", "no Foundry journals"), (lines(OLD) + '{"name": ', "at line 2")],
)
def test_another_database_or_a_damaged_one_is_refused(campaign, content, why):
    with pytest.raises(UserError, match=why):
        bring_files(campaign, {"a.db": content})


def test_links_that_touch_keep_their_words_apart(campaign):
    text = f"<p>@Scene[{INN}]{{Quay}}@Macro[{WELL}]{{Ring}}</p>"
    bring_files(campaign, {"road.json": json.dumps({**OLD, "img": "", "content": text})})
    assert [record.body for record in everything(campaign)] == ["Quay Ring"]
