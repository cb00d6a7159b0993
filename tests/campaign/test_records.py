import io

import pytest
from PIL import Image

from pantheon_desktop.campaign import links, records
from pantheon_desktop.campaign.pictures import add_picture
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.systems.agon_d6.vocabulary import AGON_SKILLS
from tests.helpers import add, change, fields_of


def body(campaign, record):
    return campaign.record(record.id).body


def targets(campaign, record):
    return [entry.id for entry in links.outgoing(campaign.read, campaign.record(record.id))]


def test_a_rename_is_followed_everywhere_in_one_undo_step(campaign):
    place = add(campaign, "place", "St. Ion", shared=True)
    text = "[[St. Ion]], [[st. ion#Port|the isle]], Ionian St. Ion, `[[St. Ion]]`"
    note = add(campaign, "note", "Note", text)
    hero = add(campaign, "character", "Hero", promises=[{"pledge": "Walk to [[St. Ion]]"}])
    change(campaign, place, name="Ios")
    assert body(campaign, note) == "[[Ios]], [[Ios#Port|the isle]], Ionian St. Ion, `[[St. Ion]]`"
    assert campaign.record(hero.id).fields["promises"] == [{"pledge": "Walk to [[Ios]]"}]
    campaign.undo()
    assert body(campaign, note) == text


def test_renaming_a_hidden_record_keeps_the_words_that_players_read(campaign):
    stranger, note = (
        add(campaign, "character", "The stranger"),
        add(campaign, "note", "Recap", "[[The stranger]]", shared=True),
    )
    change(campaign, stranger, name="The lost king")
    assert body(campaign, note) == f"[[The stranger^{stranger.short_id}]]"
    change(campaign, stranger, name="The stranger")
    assert body(campaign, note) == "[[The stranger]]"


def test_links_stay_with_the_one_that_was_meant(campaign):
    second, first = add(campaign, "creature", "Brontes", shared=True), add(campaign, "creature", "Arges")
    note = add(campaign, "note", "Note", "[[Arges]] and [[Brontes]]")
    change(campaign, second, name="Arges")
    assert targets(campaign, note) == [first.id, second.id]
    with pytest.raises(UserError, match=first.id):
        records.find(campaign, "arges")
    change(campaign, first, trashed=True)
    assert targets(campaign, note) == [second.id]
    change(campaign, first, trashed=False)
    assert targets(campaign, note) == [first.id, second.id]


def test_a_name_does_not_steal_links_from_an_alias_and_a_lost_alias_breaks_none(campaign):
    god = change(campaign, add(campaign, "deity", "Selene"), aliases=("Moon", "Luna"))
    note = add(campaign, "note", "Note", "[[Moon]] [[Luna]]")
    add(campaign, "place", "Moon")
    change(campaign, god, aliases=())
    assert [campaign.read.resolve(link).id for link in find_links(body(campaign, note))] == [god.id, god.id]
    assert [entry.name for entry in campaign.read.backlinks(campaign.record(god.id))] == ["Note"]


def test_a_name_full_of_link_syntax_can_be_followed(campaign):
    sword, note = add(campaign, "item", "Sword", shared=True), add(campaign, "note", "Note", "[[Sword]]")
    for name in ("Sword [a|b]#1", "Blade"):
        change(campaign, sword, name=name)
        assert targets(campaign, note) == [sword.id]
    assert body(campaign, note) == "[[Blade]]"


def test_former_heroes_keep_their_sheets_and_leave_the_party(campaign):
    hero = add(campaign, "character", "Hero", player="Someone", luck=1)
    assert hero.shared and not add(campaign, "character", "Stranger").shared
    change(campaign, hero, {"status": "Retired"})
    assert campaign.read.summaries(["party"]) == [] and fields_of(campaign, "Hero")["luck"] == 1


def test_nothing_nests_inside_itself(campaign):
    outer = add(campaign, "place", "Outer")
    inner = change(campaign, add(campaign, "place", "Inner"), parent=outer.id)
    with pytest.raises(UserError, match="inside itself"):
        change(campaign, outer, parent=inner.id)
    change(campaign, outer, trashed=True)
    assert [entry.name for entry in campaign.read.roots("place", 9)] == ["Inner"]


def test_tables_sort_and_filter(bell):
    def names(needle, order, descending=False):
        return [bell.name_of(found) for found in bell.read.table("nation", needle, order, descending)]

    add(bell, "nation", "Hélisse 100%")
    assert names("", "wealth", True)[::5] == ["Serevane", "Hélisse 100%"]
    assert names("HELI %", "name") == ["Hélisse 100%"]
    assert names("paladin", "name") == ["Gharuun"]
    assert [bell.name_of(found) for found in bell.read.table("party", "thamok", "name", False)] == [
        "Ketil Plumbline"
    ]


def test_a_patrons_skills_follow_the_god(boar):
    change(boar, records.find(boar, "Artemis"), {"spheres": ["Lore"]})
    assert fields_of(boar, "Kallisto")["patron_skills"] == ["Lore"]


def test_a_picture_is_stored_upright_and_without_metadata(campaign, tmp_path):
    exif = Image.Exif()
    exif[0x010E], exif[0x0112] = "MARK", 6
    Image.new("RGB", (40, 20)).save(tmp_path / "a.jpg", exif=exif, comment="MARK")
    (tmp_path / "b.jpg").write_bytes((tmp_path / "a.jpg").read_bytes()[:200])
    with campaign.edit("Picture") as edit:
        thumbnail = campaign.read.thumbnail(add_picture(edit, tmp_path / "a.jpg"))
        with pytest.raises(UserError, match="not a whole"):
            add_picture(edit, tmp_path / "b.jpg")
    assert b"MARK" not in thumbnail and Image.open(io.BytesIO(thumbnail)).size == (20, 40)


@pytest.mark.parametrize("sample", ["boar", "bell"])
def test_a_sample_is_whole_and_within_the_rules(request, sample):
    campaign = request.getfixturevalue(sample)
    for record in campaign.read.records():
        sheet = load_sheet(record.sheet)
        assert all(campaign.read.resolve(link) for link in find_links(record.body)), record.name
        assert record.fields.keys() <= sheet.fields.keys(), record.name
        assert read_sheet(sheet, record.fields, campaign.rules).notes == [], record.name
    party = campaign.read.records(["party"])
    assert party and all(hero.shared and hero.fields["standing"] for hero in party)
    assert campaign.divine and campaign.next_undo() is None


def test_the_ionian_boars_four_heroes_have_50_dice(boar):
    assert [sum(hero.fields[skill] for skill in AGON_SKILLS) for hero in boar.read.records(["party"])] == [
        50
    ] * 4
