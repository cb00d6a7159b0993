"""Purged means gone from every byte of the file."""

import hashlib
from random import Random

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import merging, pictures, records, relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import backups, purging
from pantheon_desktop.campaign.play import aftermath, combat, game_sessions
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.model.errors import UserError
from tests.campaign.looking import assert_sound, visible
from tests.campaign.operations import Player, jpeg
from tests.helpers import add, change, fields_of, id_of


def trash(campaign, record):
    records.change_all(campaign, "Trash", [record.id], trashed=True)


def test_a_purged_record_leaves_nothing_in_the_file_or_its_backups(boar, data_folder):
    own, shared = (pictures.keep_picture(boar, jpeg(Random(seed))) for seed in (1, 2))
    beast = add(
        boar, "creature", "Zqfirst", f"zqbody {picture_source(shared)}", portrait=own, tactics="zqfield"
    )
    change(boar, records.find(boar, "Theron"), {"portrait": shared})
    change(
        boar,
        beast,
        name="Zqsecond",
        body=f"zqlater {picture_source(shared)}",
        aliases=("Zqalias",),
        tags=("zqtag",),
    )
    with boar.edit("Relate") as edit:
        relations.add(edit, id_of(boar, "Theron"), beast.id, "Enemy", note="zqnote")
        relations.add(edit, id_of(boar, "Theron"), id_of(boar, "Selene"), "Ally", note="stays")
    combat.add_party(boar, RandomDice(1))
    combat.add_record(boar, beast.id, RandomDice(1))
    for seed in range(6):
        Player(boar, seed).play("fight")
    trash(boar, beast)
    with pytest.raises(UserError, match="End the fight first"):
        purging.loss_of_records(boar.read, {beast.id})
    aftermath.end_fight(boar, "Victory")
    boar.marks.update(
        {f"printed {beast.id}": "today", "typing": f'{{"text":"zqfield","record":"{beast.id}"}}'}
    )
    loss = purging.loss_of_records(boar.read, {beast.id})
    assert loss.pointing == ("Theron",) and loss.edits >= 3
    backups.back_up(boar.path, "working")
    boar.close()
    assert "One new backup" in purging.purge_trash(boar.path, [beast.id], True)
    files = [boar.path, *data_folder.rglob("*.pantheon-backup")]
    assert len(files) == 2
    for data in (path.read_bytes().lower() for path in files):
        words = ("first", "second", "body", "later", "field", "alias", "tag", "note")
        assert [word for word in words if f"zq{word}".encode() in data] == []
        assert beast.id.encode() not in data and own.encode() not in data
    assert_sound(boar.path)
    with Campaign.open(boar.path) as purged:
        assert purged.read.picture(shared) and fields_of(purged, "Theron")["relations"][-1]["note"] == "stays"
        while purged.next_undo():
            purged.undo()
        assert not purged.read.named("Zqfirst")


def test_a_living_namesake_keeps_its_name_in_the_log(campaign):
    gone, _ = add(campaign, "creature", "Boar"), add(campaign, "creature", "The Silver Boar")
    game_sessions.write_entry(campaign, None, "The Silver Boar met Boar at the Boarding", True)
    trash(campaign, gone)
    campaign.close()
    purging.purge_trash(campaign.path, [gone.id], False)
    with Campaign.open(campaign.path) as purged:
        assert purged.read.log.latest()[0].text == "The Silver Boar met (purged) at the Boarding"


def purge_and_compare(campaign, *gone):
    """The log's texts afterwards, earliest first. The warning must have counted just those that changed."""
    ids = {record.id for record in gone}
    loss, before = purging.loss_of_records(campaign.read, ids), campaign.read.log.latest()
    campaign.close()
    purging.purge_trash(campaign.path, list(ids), False)
    with Campaign.open(campaign.path) as purged:
        after = purged.read.log.latest()
    assert loss.log_entries == len([entry for entry in before if entry not in after])
    assert loss.reworded == len([entry for entry in after if entry not in before])
    return [entry.text for entry in reversed(after)]


def write(campaign, *texts):
    for text in texts:
        game_sessions.write_entry(campaign, None, text, True)


def test_a_merged_or_former_name_stays_in_entries_about_others(campaign):
    bors, knight, hob = (add(campaign, "character", name) for name in ("Bors", "Sir Bors", "Guard"))
    texts = ["Bors holds the bridge", "A Guard waves them in", "Sir Bors bribes the Guard"]
    write(campaign, *texts[:2])
    change(campaign, hob, name="Hob")
    write(campaign, texts[2], "Hob falls")
    with campaign.edit("Roll") as edit:
        edit.log("roll", "Hob rolls 4", hob.id)
    merging.merge(campaign, bors.id, knight.id)
    trash(campaign, hob)
    assert purge_and_compare(campaign, bors, hob) == [*texts, "(purged) falls"]


def test_a_name_stays_where_another_record_had_it_or_before_this_one_did(campaign):
    write(campaign, "A Wolf howls")
    wat, guard, wolf = (add(campaign, "creature", name) for name in ("Guard", "guard", "Wolf"))
    alpha = add(campaign, "creature", "Grey Wolf")
    write(campaign, "The guard naps", "Grey Wolf leads", "Wolf follows")
    change(campaign, wat, name="Wat")
    change(campaign, alpha, name="Fenrir")
    trash(campaign, guard), trash(campaign, wolf)
    assert purge_and_compare(campaign, guard, wolf) == [
        "A Wolf howls",
        "The guard naps",
        "Grey Wolf leads",
        "(purged) follows",
    ]


def test_a_former_name_goes_from_the_fight_that_it_was_used_in(campaign):
    hob = add(campaign, "creature", "Guard")
    combat.add_record(campaign, hob.id, RandomDice(1))
    with combat.step(campaign, "Attack") as (edit, _):
        edit.log("fight", "Mara hits Guard")
    aftermath.end_fight(campaign, "")
    write(campaign, "Another Guard comes")
    change(campaign, hob, name="Hob")
    trash(campaign, hob)
    texts = purge_and_compare(campaign, hob)
    assert (texts[0], texts[-1]) == ("Mara hits (purged)", "Another Guard comes")


def test_an_entry_that_was_corrected_to_be_about_someone_else_stays(campaign):
    gone, kept = add(campaign, "character", "Ion"), add(campaign, "character", "Arges")
    with campaign.edit("Roll") as edit:
        edit.log("roll", "A six", gone.id)
    with campaign.edit("Correct") as edit:
        edit.rewrite_log(replace(campaign.read.log.latest()[0], record=kept.id))
    trash(campaign, gone)
    assert purge_and_compare(campaign, gone) == ["A six"]


def test_only_the_trash_can_be_purged(campaign):
    note = add(campaign, "note", "Alive")
    campaign.close()
    with pytest.raises(UserError, match="Only what is in the trash"):
        purging.purge_trash(campaign.path, [note.id], False)


@pytest.mark.parametrize("log_too", [False, True])
def test_old_history_goes_and_the_present_and_later_history_stay(campaign, log_too):
    old_picture = pictures.keep_picture(campaign, jpeg(Random(1)))
    note = add(campaign, "note", "Zqname", f"zqdraft {picture_source(old_picture)}")
    add(campaign, "note", "Zqundone")
    campaign.undo()
    game_sessions.write_entry(campaign, None, "zqslip", False)
    game_sessions.write_entry(campaign, None, "corrected", False, campaign.read.log.latest()[0])
    change(campaign, note, name="Ion", body="fair copy")
    until, note = campaign.journal.position(), campaign.record(note.id)
    change(campaign, note, body="final")
    before = visible(campaign)
    campaign.close()
    purging.purge_history(campaign.path, until, log_too, False)
    data = campaign.path.read_bytes().lower()
    assert b"zq" not in data and old_picture.encode() not in data and (b"corrected" in data) != log_too
    with Campaign.open(campaign.path) as purged:
        assert visible(purged) == (before[0], [] if log_too else before[1])
        assert purged.undo().label == "Change Ion" and purged.record(note.id).body == "fair copy"
        assert purged.next_undo() is None


def test_a_picture_that_undo_would_bring_back_is_kept(campaign):
    """The journal holds only what differs between two pictures' names, and these two begin alike."""
    alike = [data for seed in range(300) if hashlib.sha256(data := jpeg(Random(seed))).hexdigest()[0] == "a"]
    first, second = (pictures.keep_picture(campaign, data) for data in alike[:2])
    note = add(campaign, "note", "A", picture_source(first))
    until = campaign.journal.position()
    change(campaign, note, body=picture_source(second))
    campaign.close()
    purging.purge_history(campaign.path, until, False, False)
    with Campaign.open(campaign.path) as purged:
        assert purged.read.picture(first)
