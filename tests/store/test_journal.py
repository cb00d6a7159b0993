import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.store import index
from tests.helpers import add, change


def test_undo_and_redo_survive_a_restart(campaign):
    note = add(campaign, "note", "Ion", "one")
    change(campaign, note, body="one two")
    campaign.undo()
    campaign.close()
    with Campaign.open(campaign.path) as reopened:
        assert reopened.next_redo(since=reopened.opened_at) is None
        assert reopened.redo().label == "Change Ion"
        assert reopened.record(note.id).body == "one two"
        reopened.undo()
        reopened.undo()
        assert reopened.read.get(note.id) is None
        with pytest.raises(UserError, match="nothing to undo"):
            reopened.undo()


def test_a_new_edit_ends_the_redo_line(campaign):
    add(campaign, "note", "A")
    campaign.undo()
    add(campaign, "note", "B")
    assert campaign.next_redo() is None


def test_undo_in_a_scope_skips_other_edits_and_explains_a_clash(campaign):
    hero = add(campaign, "character", "Hero")
    change(campaign, hero, {"health": 1}, scope="fight")
    change(campaign, hero, {"luck": 0})
    campaign.undo("fight")
    assert ("health" in campaign.record(hero.id).fields, campaign.record(hero.id).fields["luck"]) == (
        False,
        0,
    )
    campaign.redo("fight")
    with campaign.edit("Drink a potion") as edit:
        edit.set(hero.id, {"health": 5})
    with pytest.raises(UserError, match="Drink a potion"):
        campaign.undo("fight")
    assert campaign.record(hero.id).fields["health"] == 5


def test_making_a_record_cannot_be_undone_from_under_later_work(campaign):
    note = add(campaign, "note", "Ion")
    made = campaign.next_undo()
    change(campaign, note, {"mood": "calm"})
    with pytest.raises(UserError, match="Change Ion"):
        campaign.replay(made)


def test_log_rows_are_hidden_while_their_edit_is_undone(campaign):
    with campaign.edit("Roll") as edit:
        edit.log("roll", "a six")
    campaign.undo()
    assert campaign.read.log.latest() == []
    campaign.redo()
    assert [entry.text for entry in campaign.read.log.latest()] == ["a six"]


def test_a_typing_step_grows_in_place_and_stores_only_what_changed(campaign):
    long = "word " * 20_000
    note, step = add(campaign, "note", "Long", long), None
    for typed in ("a", "ab", "abc"):
        with campaign.edit("Type", "text", extends=step) as edit:
            records.update(edit, note.id, body=long + typed)
        step = campaign.journal.position()
    assert len(str(campaign.journal.changes(step))) < 200
    campaign.undo()
    assert campaign.record(note.id).body == long


def snapshot(campaign):
    return sorted(
        map(campaign.record, (row[0] for row in campaign.read.select("SELECT id FROM records"))),
        key=lambda r: r.id,
    )


def assert_indexes_equal_a_rebuild(campaign):
    everything, select = snapshot(campaign), campaign.read.select
    indexed = select(
        "SELECT r.id, names, s.fields, body FROM text_search s LEFT JOIN records r ON number = s.rowid"
    )
    rebuilt = ((r.id, index.search_rows(r).get("text_search")) for r in everything)
    assert set(indexed) == {(key, *map(index.search_text, texts)) for key, texts in rebuilt if texts}
    assert set(select("SELECT source, target FROM links")) == {
        (r.id, t) for r in everything for t in index.link_targets(r)
    }
    assert set(select("SELECT record, key, is_alias FROM names")) == {
        (r.id, *n) for r in everything for n in index.name_keys(r).items()
    }


def test_the_indexes_follow_any_change_of_a_field_or_of_the_sheet_that_reads_it(campaign):
    random, other = Random(1), "a" * 24
    values = [None, 1, "Ion", "[[Ion]]", other, ["Ion", other], [{"other": other, "name": "Arges"}]]
    keys = ["faction", "nation", "portrait", "relations", "clocks", "gear"]
    parts = {
        "kind": ["character", "character", "note", "imports"],
        "sheet": ["pantheon-character", "freeform-character", "note", "place", "unknown"],
        "aliases": [(), ("Ion",)],
        "tags": [(), ("Ion",)],
        "trashed": [False, False, True],
    }
    record = add(campaign, "character", "Zeus", "[[Arges]]")
    for key in random.choices([*keys, *parts, "sheet", "former_kinds"], k=300):
        if key in parts:
            record = replace(record, **{key: random.choice(parts[key])})
        else:
            record = record.with_fields({key: random.choice(values if key in keys else [None, None, []])})
        with campaign.store.transaction() as transaction:
            transaction.put(record)
        assert_indexes_equal_a_rebuild(campaign)


names = st.sampled_from(["Ion", "ion", "Arges", "Ζεύς", "A|B", ""])
bodies = st.lists(
    st.sampled_from(["[[Ion]]", "[[Arges|him]]", "😀", " text", "\n", "\u00a0"]), max_size=5
).map("".join)
changes = st.one_of(
    st.fixed_dictionaries(
        {},
        optional={
            "name": names,
            "body": bodies,
            "trashed": st.booleans(),
            "shared": st.booleans(),
            "aliases": st.tuples(names),
        },
    ),
    st.fixed_dictionaries(
        {"fields": st.dictionaries(st.sampled_from(["luck", "gear"]), st.none() | st.integers(0, 1) | bodies)}
    ),
)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 5), names, changes), max_size=14))
def test_undo_retraces_any_history_exactly_and_redo_repeats_it(script):
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "x.pantheon"), "pantheon") as campaign,
    ):
        made, states = [], [snapshot(campaign)]
        for at, name, parts in script:
            position = campaign.journal.position()
            if at < len(made):
                change(campaign, made[at], **parts)
            else:
                made.append(add(campaign, "character", name, parts.get("body", "")))
            if campaign.journal.position() != position:
                states.append(snapshot(campaign))
        assert_indexes_equal_a_rebuild(campaign)
        for step, expected in [(campaign.undo, s) for s in states[-2::-1]] + [
            (campaign.redo, s) for s in states[1:]
        ]:
            step()
            assert snapshot(campaign) == expected
        assert_indexes_equal_a_rebuild(campaign)
