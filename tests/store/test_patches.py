"""The journal grows with the edit, and every way of reading it follows its patches."""

import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.maintenance import checking, purging
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.store import diff
from tests.campaign.looking import assert_sound
from tests.helpers import add, change
from tests.paths import FORMATS
from tests.store.test_file import run_sql


def prose(random, count, between=" "):
    return between.join(
        f"{random.choice(['oak', 'Ζεύς', '😀', 'a}'])}{random.randrange(999)}" for _ in range(count)
    )


pieces = st.sampled_from(["word ", "}", "\n", "😀", '"', "abc123" * 5, "x" * 90, '{"@crc":'])
texts = st.lists(pieces, max_size=40).map("".join)
values = st.recursive(
    texts | st.integers(-9, 9),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["@crc", "at", "x"]), inner),
    max_leaves=8,
)
notes = st.builds(
    lambda body, fields: Record("id", "note", "note", body=body, fields=fields),
    texts,
    st.dictionaries(st.just("a"), values),
)


@settings(derandomize=True, max_examples=200)
@given(st.none() | notes, st.none() | notes)
def test_a_difference_leads_both_ways(old, new):
    changes = diff.difference(old, new)
    assert diff.apply("id", old, changes, backwards=False) == new
    assert diff.apply("id", new, changes, backwards=True) == old


ROWS = [{"name": f"Result {at}", "roll": str(at)} for at in range(10_000)]
LINE, LINES = prose(Random(1), 20_000), prose(Random(1), 20_000, "\n")
WORDS = LINE.split()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ROWS, [*ROWS[:5000], {"name": "Other", "roll": "5000"}, *ROWS[5001:]]),
        (ROWS, [*ROWS[1:], ROWS[0]]),
        (ROWS, [*ROWS[:9], *ROWS[10:9000], *ROWS[9001:]]),
        (WORDS, ["first", *WORDS, "last"]),
        (LINE, f"First {LINE} last"),
        (LINES, f"First {LINES} last"),
        ("word " * 20_000, "First " + "word " * 20_000 + "last"),
        ("山は高い。" * 9000, "朝" + "山は高い。" * 9000 + "夜"),
        (
            {"fields": {"gear": ROWS, "health": 5}, "acted": 0},
            {"fields": {"gear": ROWS, "health": 4}, "acted": 1},
        ),
    ],
    ids=["cell", "moved", "removed", "words", "line", "lines", "repeats", "unspaced", "combatant"],
)
def test_a_small_edit_of_a_long_value_is_small(old, new):
    was, now = (
        Record("id", "note", "note", body=value if isinstance(value, str) else "", fields={"a": value})
        for value in (old, new)
    )
    changes = diff.difference(was, now)
    assert len(str(changes)) < 600
    assert diff.apply("id", now, changes, backwards=True) == was


def test_each_pin_costs_the_same(campaign):
    chart, sizes = add(campaign, "map", "Coast"), []
    for at in range(120):
        maps.add_pin(campaign, chart.id, (at / 200, 0.5), label=f"Cove {at}")
        sizes.append(len(str(campaign.journal.changes(campaign.journal.position()))))
    assert max(sizes) < 350


def test_a_patch_is_not_undone_from_under_a_later_one(campaign):
    table = add(campaign, "note", "Table", rows=ROWS[:50])
    change(campaign, table, {"rows": ROWS[:51]})
    earlier = campaign.next_undo()
    change(campaign, table, {"rows": ROWS[1:51]})
    with pytest.raises(UserError, match="a later edit changed the same thing"):
        campaign.replay(earlier)


def play(campaign, random, chart, places):
    """Edit pins and a text at random. Gives the record at each place in the journal."""
    states = {campaign.journal.position(): campaign.record(chart.id)}
    for _ in range(25):
        now = campaign.record(chart.id)
        pins, words = list(now.fields.get("pins", [])), now.body.split(" ")
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(pins))
            pin = {"record": random.choice(places).id, "x": random.randrange(999), "y": 1}
            pins[at : at + random.randint(0, 1)] = [pin] * random.randint(0, 2)
            words.insert(random.randint(0, len(words)), prose(random, 2))
        change(
            campaign, now, {"pins": pins if pins and random.random() < 0.95 else None}, body=" ".join(words)
        )
        states[campaign.journal.position()] = campaign.record(chart.id)
    return states


def assert_retraces(campaign, chart, states):
    assert [one.after for one in past.versions(campaign, chart.id)][: len(states)] == [*states.values()][::-1]
    for position, state in list(states.items())[::5]:
        with past.as_of(campaign, position) as then:
            assert then.record(chart.id) == state
    for position in list(states)[:0:-1]:
        assert campaign.record(chart.id) == states[position]
        campaign.replay(campaign.journal.step(position))
    for position in list(states)[1:]:
        campaign.replay(campaign.journal.step(position))
        assert campaign.record(chart.id) == states[position]


@pytest.mark.parametrize("seed", range(4))
def test_versions_the_past_undo_purge_and_salvage_all_follow_patches(tmp_path, seed):
    path, random = Path(shutil.copy(FORMATS / f"{1 + seed % 2}.pantheon", tmp_path)), Random(seed)
    with Campaign.open(path) as campaign:
        places = [add(campaign, "place", f"Cove {at}") for at in range(4)]
        chart = add(campaign, "map", "Coast", prose(random, 200))
        states = play(campaign, random, chart, places)
        assert any(
            diff.is_patch(*row)
            for row in campaign.read.select("SELECT key, old FROM changes WHERE key = 'field:pins'")
        )
        records.change_all(campaign, "Trash", [places[0].id], trashed=True)
    other = Path(shutil.copy(path, tmp_path / "Other.pantheon"))
    with Campaign.open(other) as campaign:
        assert_retraces(campaign, chart, states)
    assert_sound(other)

    purging.purge_trash(path, [places[0].id], False)
    assert not any(half.encode() in path.read_bytes() for half in (places[0].id[:12], places[0].id[12:]))
    for position, state in states.items():
        kept = [pin for pin in state.fields.get("pins", []) if pin["record"] != places[0].id]
        states[position] = state.with_fields({"pins": kept or None})
    with Campaign.open(path) as campaign:
        assert_retraces(campaign, chart, states)
    assert_sound(path)

    for table in ("records", "bodies"):
        run_sql(path, f"PRAGMA secure_delete = ON; DELETE FROM {table} WHERE id = '{chart.id}'")
    checking.salvage(path, tmp_path / "Salvaged.pantheon")
    with Campaign.open(tmp_path / "Salvaged.pantheon") as salvaged:
        assert salvaged.record(chart.id) == states[max(states)]
