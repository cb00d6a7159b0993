import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.store import diff, schema
from pantheon_desktop.store.maintenance import checking, replaying
from tests.campaign.operations import Player
from tests.helpers import add, change

SPOILING = [
    "DELETE FROM changes WHERE rowid = :change",
    "DELETE FROM edits WHERE id = (SELECT edit FROM changes WHERE rowid = :change)",
    "UPDATE changes SET old = new, new = old WHERE rowid = :change",
    "UPDATE changes SET old = '7' WHERE rowid = :change",
    "UPDATE changes SET new = NULL WHERE rowid = :change",
    "UPDATE changes SET key = 'tags' WHERE rowid = :change AND key = 'name'",
    """UPDATE changes SET old = replace(old, '"at":[[', '"at":[[0,""],[') WHERE rowid >= :change AND rowid % 9 = 0""",
    "UPDATE bodies SET text = text || '!' WHERE id = (SELECT record FROM changes WHERE rowid = :change)",
    "DELETE FROM records WHERE id = (SELECT record FROM changes WHERE rowid = :change) AND id != 'settings'",
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with create_sample(tmp_path_factory.mktemp("played") / "Boar.pantheon", "ionian-boar") as boar:
        player, note = Player(boar, 3), add(boar, "note", "Diary", "The first day. " * 30)
        for day in range(12):
            player.play(("fight", "award", "write")[day % 3])
            note = change(boar, note, body=f"Day {day}. {note.body[:200]} Ζεύς {note.body[200:]}")
        boar.undo()
        return boar.path


def plainly_replayed(campaign):
    """Undo each record's edits on the record itself, as Undo would."""
    breaks = {}
    for (record_id,) in campaign.read.select("SELECT DISTINCT record FROM changes"):
        record = campaign.read.get(record_id)
        for step, changes in campaign.journal.of_record(record_id):
            try:
                record = diff.apply(record_id, record, changes, backwards=True)
            except replaying.NOT_ADDING_UP:
                breaks[record_id] = step.id
                break
    return breaks


@pytest.mark.parametrize("seed", range(12))
def test_one_pass_finds_the_same_breaks_as_undoing_each_record(original, tmp_path, seed):
    random, path = Random(seed), shutil.copy(original, tmp_path / "Spoilt.pantheon")
    with closing(sqlite3.connect(path)) as connection, connection:
        changes = [row[0] for row in connection.execute("SELECT rowid FROM changes WHERE edit > 1")]
        for sql in random.choices(SPOILING, k=seed and 5):
            connection.execute(sql, {"change": random.choice(changes)})
    with Campaign.open(path, write=False) as campaign:
        read, expected = campaign.read, plainly_replayed(campaign)
        everything = schema.all_records(read)
        assert replaying.history_breaks(everything, read.select(replaying.NEWEST_FIRST)) == expected
    assert bool(expected) == bool(seed)
    named = [record.title for record in everything if record.id in expected]
    assert sorted(checking.examine(path).broken_history) == sorted(named)
