"""Changing kinds, fields of several records, joining the sheet, and folders."""

from random import Random

import pytest

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import browsing, designs, factions, merging, records, relations
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.joining_fields import join_sheet
from pantheon_desktop.campaign.kind_changes import as_kind, change_kind
from pantheon_desktop.model.designs import Design
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section
from tests.exchange.sources import send
from tests.helpers import add, change, printed, text_of

HAUNTS = Field("haunts", "references", kinds=("place",))


def seen(campaign, record):
    return PlayerFilter(campaign.read).record(campaign.record(record.id)).fields


def test_there_and_back_gives_the_same_record_and_players_never_gain(bell):
    random, visible = Random(1), PlayerFilter(bell.read)
    for record in (r for r in bell.read.records() if r.kind in bell.kinds):
        before, changed = visible.record(record).fields, record
        for kind in (*random.sample([k for k in bell.kinds if k != record.kind], 3), record.kind):
            changed = as_kind(bell, changed, kind)
            assert visible.record(changed).fields.keys() <= before.keys()
        assert changed == record


def test_many_change_in_one_undo_step(campaign):
    notes = [add(campaign, "note", name, leader="[[Ion]]") for name in "AB"]
    add(campaign, "character", "Ion")
    change_kind(campaign, [note.id for note in notes], "faction")
    assert campaign.read.count("faction") == 2
    campaign.undo()
    assert [campaign.record(note.id) for note in notes] == notes
    campaign.redo()
    change_kind(campaign, [note.id for note in notes], "note")
    assert [campaign.record(note.id) for note in notes] == notes


def test_an_other_field_stays_hidden_on_a_sheet_that_shows_it(campaign):
    note = add(campaign, "note", "Owls", shared=True, aim="Regicide")
    change_kind(campaign, [note.id], "faction")
    assert campaign.record(note.id).fields["aim"] == "Regicide"
    assert seen(campaign, note) == {}


def test_what_was_typed_while_hidden_stays_hidden_on_the_way_back(campaign):
    guild = add(campaign, "faction", "Owls", shared=True, aim="Wisdom", type="Guild")
    change_kind(campaign, [guild.id], "note")
    change(campaign, guild, {"aim": "Regicide"})
    change_kind(campaign, [guild.id], "faction")
    assert seen(campaign, guild) == {"type": "Guild"}


def test_relations_in_the_old_sheets_fields_hold_and_follow_a_merge(campaign):
    guild, twin = add(campaign, "faction", "Owls"), add(campaign, "faction", "Night Owls")
    ion = add(campaign, "character", "Ion", team=twin.id)
    change_kind(campaign, [ion.id], "item")
    merging.merge(campaign, twin.id, guild.id)
    assert [member.record.name for member in factions.members(campaign, guild)] == ["Ion"]
    assert [(r.source, r.secret) for r in relations.of(campaign, guild.id)] == [(ion.id, True)]


def test_an_alias_in_a_field_still_leads_to_a_record_of_another_kind(campaign):
    ion = change(campaign, add(campaign, "character", "Ion"), aliases=("The Mask",))
    guild = add(campaign, "faction", "Owls", shared=True, leader="The Mask")
    change_kind(campaign, [ion.id], "item")
    assert [entry.id for entry in campaign.read.backlinks(campaign.record(ion.id))] == [guild.id]
    assert not campaign.read.dangling()
    assert seen(campaign, guild)["leader"] == "The Mask"


def test_the_past_keeps_its_kind_and_a_version_returns_whole(campaign):
    note = add(campaign, "note", "Owls", body="Old", type=["Guild", "Cult"])
    change_kind(campaign, [note.id], "faction")
    position = campaign.journal.position()
    change(campaign, note, body="New")
    change_kind(campaign, [note.id], "note")
    with past.as_of(campaign, position) as then:
        assert then.record(note.id).kind == "faction"
    past.restore(campaign, note)
    assert campaign.record(note.id) == note


def test_a_fogged_map_keeps_its_kind(campaign):
    chart = add(campaign, "map", "Coast", fog=[{"points": "0,0 1,0 1,1"}])
    with pytest.raises(UserError, match="Coast has fog"):
        change_kind(campaign, [chart.id], "place")


def test_several_records_through_rename_trash_merge_print_and_the_filter(campaign):
    designs.save(campaign, Design("item", "Item", "item", sections=(Section("facts", (HAUNTS,)),)))
    inn, lair = add(campaign, "place", "Salt, Rope and Tar", shared=True), add(campaign, "place", "Lair")
    value = records.parse_field(campaign, HAUNTS, "Lair, Salt, Rope and Tar; Mill, Lair")
    assert value == [lair.id, inn.id, "Mill"]
    ghost = add(campaign, "item", "Ghost", shared=True, haunts=value)
    mill = add(campaign, "place", "Mill", shared=True)
    change(campaign, mill, name="Old Mill")
    assert seen(campaign, ghost)["haunts"] == [inn.id, mill.id]
    assert campaign.read.table("item", 'haunts:"Old Mill"') == [ghost.id]
    paper = text_of(printed(campaign, ghost, for_gm=False).pdf)
    assert "Salt, Rope and Tar, Old Mill" in paper and "Lair" not in paper
    merging.merge(campaign, mill.id, inn.id)
    assert campaign.record(ghost.id).fields["haunts"] == [lair.id, inn.id]
    change(campaign, inn, trashed=True)
    assert "haunts" not in seen(campaign, ghost)


def test_a_comment_across_names_stays_hidden(campaign):
    shown = PlayerFilter(campaign.read).value(
        add(campaign, "note", "Haunts"), HAUNTS, ["Mill", "%%Lair", "Crypt%%"]
    )
    assert shown == ["Mill"]


def test_an_imported_field_joins_with_its_type_and_stays_gm_only(campaign):
    town = add(campaign, "place", "Kanda", shared=True)
    ion = add(campaign, "item", "Lamp", shared=True, found=["[[Kanda]]", "[[Lost]]"], weight=3)
    other = add(campaign, "item", "Rope", found="[[Kanda]]")
    assert [join_sheet(campaign, ion.id, key).type for key in ("found", "weight")] == ["references", "number"]
    assert campaign.record(ion.id).fields["found"] == [town.id, "[[Lost]]"]
    assert campaign.record(other.id).fields["found"] == [town.id]
    assert seen(campaign, ion) == {}
    assert campaign.read.table("item", "found:[[Kanda]]") == [ion.id, other.id]
    campaign.undo()
    campaign.undo()
    assert campaign.record(ion.id) == ion


def test_folders_and_nested_tags(campaign):
    assert browsing.groupings_in_use(campaign.read) == []
    one, two = add(campaign, "note", "One"), add(campaign, "place", "Two")
    browsing.move_to_folder(campaign, [one.id], " World / Towns/")
    browsing.move_to_folder(campaign, [two.id], "world")
    records.tag_all(campaign, [one.id], ["npc/drow", "NPC/elf"], True)
    assert browsing.groupings_in_use(campaign.read) == ["folder", "tag"]

    def listed(grouping):
        return [(b.path, len(b.ids), len(b.records)) for b in browsing.tree(campaign.read, grouping).walk()]

    assert listed("folder") == [("World", 2, 1), ("World/Towns", 1, 1)]
    assert listed("tag") == [("npc", 1, 0), ("npc/drow", 1, 1), ("npc/elf", 1, 1)]


def test_several_records_in_the_designer_the_wiki_and_a_spreadsheet(campaign):
    from pantheon_desktop.ui.designer import rows

    typed = {"name": "Haunts", "type": "Several records", "details": "Places"}
    field = rows.from_row(campaign, typed, "facts")[0]
    assert (field.type, field.kinds) == ("references", ("place",))
    designs.save(campaign, Design("item", "Item", "item", sections=(Section("facts", (field,)),)))
    places = [add(campaign, "place", name, shared=name != "Lair") for name in ("Mill", "Lair", "Well")]
    add(campaign, "item", "Ghost", shared=True, haunts=[place.id for place in places])
    pages = [path.read_text("utf-8") for path in send(campaign, "html", "site").rglob("*.html")]
    haunts = next(page for page in pages if "Haunts" in page).partition("Haunts")[2]
    assert ">Mill</a>, <a" in haunts and not any("Lair" in page for page in pages)
    tables = [path.read_text("utf-8") for path in send(campaign, "csv").rglob("*.csv")]
    assert any('"Mill, Lair, Well"' in table for table in tables)
