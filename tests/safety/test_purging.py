"""Purged means gone from every byte of the file."""

import hashlib
from random import Random

import pytest

from pantheon_desktop.campaign import backups, combat, pictures, purging, records, relations, sessions
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.model.errors import UserError
from tests.helpers import add, change, fields_of, id_of
from tests.safety.looking import assert_sound, visible
from tests.safety.operations import Player, jpeg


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
    combat.end(boar, "Victory")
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
    sessions.write_entry(campaign, None, "The Silver Boar met Boar at the Boarding", True)
    trash(campaign, gone)
    campaign.close()
    purging.purge_trash(campaign.path, [gone.id], False)
    with Campaign.open(campaign.path) as purged:
        assert purged.read.log.latest()[0].text == "The Silver Boar met (purged) at the Boarding"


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
    sessions.write_entry(campaign, None, "zqslip", False)
    sessions.write_entry(campaign, None, "corrected", False, campaign.read.log.latest()[0])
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
