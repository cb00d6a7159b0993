import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pantheon_desktop.campaign import designs, factions, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import differences, past
from pantheon_desktop.campaign.history.value_history import value_history_of
from pantheon_desktop.campaign.play import game_sessions, ledgers
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.model.designs import Design
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.sheets import Field, Section
from tests.helpers import add, change

NAMES = st.sampled_from(["Ion", "Arges", "Ζεύς", ""])
BODIES = st.lists(st.sampled_from(["[[Ion]]", "[[Arges|him]]", "😀", " moon", "\n", "`"]), max_size=4).map(
    "".join
)
STEPS = st.one_of(
    st.tuples(st.sampled_from(["add", "name", "ruler"]), NAMES),
    st.tuples(st.sampled_from(["body", "type"]), BODIES),
    st.tuples(st.sampled_from(["wealth", "log", "design", "wait"]), st.integers(0, 3)),
    st.tuples(st.sampled_from(["shared", "trashed"]), st.booleans()),
    st.tuples(st.sampled_from(["undo", "undo", "redo", "play"]), st.none()),
)


def play(campaign):
    session = game_sessions.start(campaign, None, [])
    game_sessions.end(campaign, session.id)
    return session


def take_step(campaign, what, value, pick):
    ids = [
        row[0] for row in campaign.read.select("SELECT id FROM records WHERE kind = 'nation' ORDER BY number")
    ]
    if what in ("undo", "redo"):
        getattr(campaign, what)()
    elif what == "play":
        play(campaign)
    elif what == "wait":
        clock.go_to(campaign, campaign.day + value)
    elif what == "log":
        game_sessions.write_entry(
            campaign, None, "x" * value, bool(value % 2), next(iter(campaign.read.log.latest()), None)
        )
    elif what == "design":
        own = (Section("facts", (Field(f"own_{value}", listed=True),)),) * bool(value)
        designs.save(campaign, Design("nation", "Nation", "nation", "", own))
    elif what == "add" or not ids:
        add(campaign, "nation", value if what == "add" else "First")
    elif what == "type":
        record = campaign.record(ids[pick % len(ids)])
        change(campaign, record, body=record.body[:pick] + value + record.body[pick:])
    else:
        given = {"fields": {what: value or None}} if what in ("wealth", "ruler") else {what: value}
        change(campaign, campaign.record(ids[pick % len(ids)]), **given)


def everything(read):
    return sorted(read.several(row[0] for row in read.select("SELECT id FROM records")), key=lambda r: r.id)


def nations(read):
    return sorted(entry.id for entry in read.summaries(["nation"]))


QUESTIONS = [
    lambda c: everything(c.read),
    lambda c: [c.record(key) for key in nations(c.read)[:1]],
    lambda c: [{e.id for e in c.read.backlinks(r)} for r in everything(c.read) if not r.name],
    lambda c: sorted(c.read.sources(["n:ion", "n:arges"])),
    lambda c: sorted(c.read.sources(["w:faction:ion", *(f"r:{key}" for key in nations(c.read))])),
    lambda c: c.read.dangling(),
    lambda c: sorted(c.read.select("SELECT source, target FROM links")),
    lambda c: sorted(c.read.select("SELECT id, text FROM bodies WHERE text != ''")),
    lambda c: sorted(c.read.select("SELECT key, record, is_alias FROM names")),
    lambda c: sorted(c.read.select("SELECT id, shelf, sort_key, words, tag_keys FROM records")),
    lambda c: [sorted(e.id for e in c.read.search.everything(q)) for q in ("moon", "ion", "argez", "ζευς")],
    lambda c: sorted(c.read.table("nation", "", "name", False)),
    lambda c: (c.read.log.latest(), c.journal.history(1000)),
    lambda c: (c.today, c.sheet_for("nation"), past.moments(c)),
]


@settings(max_examples=40)
@given(
    st.lists(st.tuples(STEPS, st.integers(0, 5), st.booleans()), min_size=4, max_size=16),
    st.permutations(range(len(QUESTIONS))),
)
def test_as_of_equals_a_copy_saved_at_that_moment(steps, order):
    """Much of the past is worked out late, so it is asked in any order, and some while the present moves on."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "C"), "pantheon") as campaign,
        ExitStack() as opened,
    ):
        copies, pasts = {}, []
        for (what, value), pick, keep in steps:
            try:
                take_step(campaign, what, value, pick)
            except UserError:
                continue
            if keep:
                position = campaign.journal.position()
                copies[position] = shutil.copy(campaign.path, Path(folder, str(position)))
                pasts.append((min(copies), opened.enter_context(past.as_of(campaign, min(copies)))))
        pasts += [(position, opened.enter_context(past.as_of(campaign, position))) for position in copies]
        for position, then in pasts:
            with Campaign.open(copies[position], write=False) as copy:
                for at in order:
                    assert QUESTIONS[at](then) == QUESTIONS[at](copy), at


def test_the_past_puts_off_what_no_one_has_asked_for_and_catches_up_a_little_at_a_time(campaign, monkeypatch):
    monkeypatch.setattr("pantheon_desktop.store.past.RECORDS_AT_ONCE", 2)
    team = add(campaign, "faction", "The Team")
    notes = [add(campaign, "note", f"Note {at}", "Of [[The Team]].") for at in range(5)]
    position = campaign.journal.position()
    for note in notes:
        change(campaign, note, body="Of no one.")
    with past.as_of(campaign, position) as then:
        assert then.record(notes[0].id) == notes[0] and factions.members(then, team) == []
        steps = 0
        while not then.read.links_are_ready:
            past.catch_up(then)
            steps += 1
        assert steps == 3 and len(then.read.backlinks(team)) == 5
        assert not past.catch_up(then)  # Part of the search index is built, and a search completes it.
        assert len(then.read.search.everything("team")) == 6 and past.catch_up(then)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT b.id FROM records r JOIN bodies b USING (id) WHERE text = 'Of [[Ion]].'",
        "select id from main.BODIES where text = 'Of [[Ion]].'",
        "SELECT source FROM records, Links WHERE source = id AND name = 'Note'",
        "SELECT id FROM records WHERE number IN (SELECT rowid FROM TEXT_SEARCH('ion'))",
    ],
)
def test_the_past_answers_a_query_however_it_names_its_tables(campaign, sql):
    note = add(campaign, "note", "Note", "Of [[Ion]].")
    position = campaign.journal.position()
    change(campaign, note, body="Of no one.")
    with past.as_of(campaign, position) as then:
        assert then.read.select(sql) == [(note.id,)]


def test_the_past_is_read_only_and_knows_what_the_players_knew(boar):
    first, lair = play(boar), records.find(boar, "The Boar's Lair")
    change(boar, lair, shared=True, name="The den")
    with past.as_of(boar, past.end_of(boar, first.id)) as then:
        assert then.record(lair.id) == lair and not lair.shared
        with pytest.raises(FileError, match="reading only"):
            add(then, "note", "No")


def test_an_ending_that_was_undone_is_no_moment(campaign):
    session = play(campaign)
    ended = campaign.journal.position()
    campaign.undo()
    assert past.moments(campaign) == []
    campaign.redo()
    assert past.end_of(campaign, session.id) == ended


def test_what_changed_since_lists_the_new_the_changed_and_the_removed(campaign):
    kept, gone = add(campaign, "note", "Kept", "The moon is full."), add(campaign, "note", "Gone")
    add(campaign, "note", "Same")
    position = campaign.journal.position()
    change(campaign, kept, body="The moon is new.", shared=True)
    change(campaign, gone, trashed=True)
    add(campaign, "nation", "Ion")
    change(campaign, add(campaign, "note", "Brief"), trashed=True)
    pairs = past.changed_since(campaign, position)
    assert [(then and then.name, now and now.name) for then, now in pairs] == [
        (None, "Ion"), ("Gone", None), ("Kept", "Kept"),
    ]  # fmt: skip
    players, text = differences.between(campaign, *pairs[-1])
    assert players.pieces == [("new", "Shared with them")]
    assert text.pieces == [("same", "The moon is "), ("gone", "full"), ("new", "new"), ("same", ".")]


@given(*[st.lists(st.sampled_from(["a", "b", " ", "\n", "é."]), max_size=12).map("".join)] * 2)
def test_a_difference_holds_both_texts(old, new):
    pieces = differences.in_text(old, new)
    assert ["".join(text for kind, text in pieces if kind != left) for left in ("new", "gone")] == [old, new]


def test_one_record_is_restored_alone_and_links_follow(campaign):
    ion = add(campaign, "nation", "Ion", "Old words", wealth=2)
    change(campaign, ion, {"wealth": 5, "stability": 1}, name="Ionia", body="New words", shared=True)
    note = add(campaign, "note", "Note", "[[Ionia]]")
    past.restore(campaign, list(past.versions(campaign, ion.id))[-1].after, keep_shared=True)
    restored = campaign.record(ion.id)
    assert (restored.name, restored.body, restored.fields, restored.shared) == (
        "Ion",
        "Old words",
        {"wealth": 2},
        True,
    )
    assert campaign.record(note.id).body == "[[Ion]]"
    campaign.undo()
    assert campaign.record(ion.id).name == "Ionia"


def test_glory_plots_by_game_session(boar):
    hero = records.find(boar, "Theron")
    for glory in (3, 4):
        ledgers.award(boar, [hero.id], "glory", glory, "Deeds")
        play(boar)
    ledgers.award(boar, [hero.id], "glory", -5, "A rank")
    course = value_history_of(boar, hero.id, list(past.versions(boar, hero.id)))
    assert (course.labels, course.lines["Glory"]) == (["Start", "1", "2", "Now"], [0, 3, 7, 2])


def test_ratings_plot_by_change_until_a_game_session_has_ended(campaign):
    ion = add(campaign, "nation", "Ion", wealth=2)
    for wealth in (3, 3, 6):
        change(campaign, ion, {"wealth": wealth}, body=str(campaign.journal.position()))
    assert value_history_of(campaign, ion.id, list(past.versions(campaign, ion.id))).lines == {
        "Wealth": [2, 3, 6]
    }


@pytest.mark.parametrize(
    ("then", "now", "stays_shared"),
    [
        ({"body": "A traitor"}, {"body": "%%A traitor%%"}, False),
        ({"name": "The traitor"}, {"name": "Ion"}, False),
        ({"fields": {"relations": [{"other": "Spies"}]}}, {"fields": {"relations": None}}, False),
        ({"fields": {"wealth": 1}}, {"fields": {"wealth": 5}}, True),
        ({"body": "Rich. %%Lies%%"}, {"body": "Rich. %%True%%\n\nAnd proud."}, True),
    ],
)
def test_restoring_tells_players_nothing_new(campaign, then, now, stays_shared):
    ion = add(campaign, "nation", "Ion")
    change(campaign, ion, **then)
    version = campaign.record(ion.id)
    change(campaign, ion, shared=True, **now)
    past.restore(campaign, version)
    assert campaign.record(ion.id) == replace(version, shared=stays_shared)


def test_a_restored_date_reads_as_the_calendar_now_does(campaign):
    feast = add(campaign, "event", "Feast", "Wine", date="3 January 5")
    first, *others = campaign.calendar.months
    renamed = replace(campaign.calendar, months=(replace(first, name="Hammer"), *others))
    clock.set_calendar(campaign, renamed, {at: at for at in range(1, 13)})
    change(campaign, feast, body="Water")
    past.restore(campaign, feast)
    assert campaign.record(feast.id) == feast.with_fields({"date": "3 Hammer 5"})


def test_an_empty_new_record_is_said_to_be_empty(campaign):
    (found,) = differences.between(campaign, None, add(campaign, "note", ""))
    assert found.pieces == [("same", "Nothing was filled in")]
